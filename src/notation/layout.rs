//! Reading the key `input`, and writing it back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lex::Cursor;
use super::number::is_number;
use super::parse::{Parser, new_name};
use super::piles::Declared;
use super::token::is_name;
use super::vocabulary::Vocabulary;
use super::whole::PARSE_TIME;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::source::{Source, Span, suggest};
use crate::base::text::quote;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Definition, Field, Layout, Level, Limit, Line, Problem, Repetition};

/// The most numbers and lists that a layout names, and the most repetitions within one another.
const MAX_FIELDS: usize = 24;
const MAX_DEPTH: usize = 8;

/// A layout whose fields are numbered in the order of reading, since the parameters are not known yet.
pub(super) struct DeclaredInput<'a> {
    pub layout: Layout,
    pub numbers: Vec<Declared<'a>>,
    /// Each with the number that is its length.
    pub lists: Vec<(Declared<'a>, usize)>,
    formulas: Vec<Formula<'a>>,
}

/// A length or a count that is no earlier number. It is parsed once the variables are numbered.
struct Formula<'a> {
    /// The number that stands for it. Until then its name is its text and the mark after that, which is no user's name.
    number: usize,
    tokens: Vec<&'a str>,
    place: Span,
    /// How many lists come before it.
    lists: usize,
}

impl<'a> DeclaredInput<'a> {
    pub fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        let mut input = Self {
            layout: Layout {
                levels: Vec::new(),
                formulas: Vec::new(),
            },
            numbers: Vec::new(),
            lists: Vec::new(),
            formulas: Vec::new(),
        };
        input.lines(&mut cursor, Repetition::Once)?;
        if cursor.peek().is_empty() && !input.numbers.is_empty() {
            let header = Level {
                repetition: Repetition::Once,
                lines: Vec::new(),
                fields: Vec::new(),
            };
            input.layout.levels.insert(0, header);
        } else {
            input.repeated(&mut cursor)?;
            cursor.expect("")?;
        }
        Ok(input)
    }

    /// Reads `t times (...)` or `(...) until ...`, and the same within it.
    fn repeated(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let (start, depth) = (cursor.at, self.layout.levels.len());
        if depth > MAX_DEPTH {
            let message = format!("counts nest past the limit of {MAX_DEPTH}");
            return Err(cursor.mistake(start, &message, ""));
        }
        let count = is_at_count(cursor).then(|| self.count(cursor));
        if !cursor.eat("(") {
            return Err(cursor
                .unexpected("a name or `(`")
                .with_fix("write, say, `n k` or `t, t times (n, a[n])`"));
        }
        self.lines(
            cursor,
            count.map_or(Repetition::UntilEnd, Repetition::Times),
        )?;
        if is_at_count(cursor) || cursor.peek() == "(" {
            self.repeated(cursor)?;
        } else if self.layout.levels[depth].lines.is_empty() {
            let help = "a case is lines of numbers and lists, as in `(n k, a[n])`";
            return Err(cursor.mistake(cursor.at, "expected the names of a case", help));
        }
        cursor.expect(")")?;
        if count.is_none() {
            self.until(cursor, depth)?;
        }
        if cursor.peek() == "until" {
            let help = "keep the count or `until`";
            return Err(cursor.mistake(cursor.at, "these cases have an end already", help));
        }
        if cursor.eat(",") || is_name(cursor.peek()) {
            let help = "each round of the innermost count is a case; for lines within one case, write `(x y)[n]`";
            return Err(cursor.mistake(cursor.at, "nothing can follow the cases", help));
        }
        Ok(())
    }

    /// Reads how the level at `depth` ends.
    fn until(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Result<()> {
        let repetition = match (cursor.peek(), cursor.look(1)) {
            ("until", "end") => Repetition::UntilEnd,
            ("until", "0") => Repetition::UntilZero,
            _ => {
                let help = "write `(x y) until end`, `(x y) until 0` or `t, t times (x y)`; or for records, `(x y)[n]`";
                return Err(cursor.mistake(cursor.at, "expected `until end` or `until 0`", help));
            }
        };
        cursor.at += 2;
        let level = &mut self.layout.levels[depth];
        level.repetition = repetition;
        let (message, help) = match level.zero_line() {
            None if depth > 1 && repetition == Repetition::UntilEnd => (
                "only the outermost cases can go on to the end",
                "give these a count, as in `q, q times (n)`, or end them with `until 0`",
            ),
            None if level.lines.is_empty() => (
                "`until` needs a first line to look at",
                "start with a line of numbers, as in `(q, q times (n)) until 0`",
            ),
            Some(line) if line.is_records => (
                "a line of zeros cannot be told from a record",
                "start with a line of numbers, as in `(n, (x y)[n]) until 0`",
            ),
            Some(line) if depth > 1 && line.has_long_zeros(|list| self.lists[list].1) => (
                "within other cases, a lone 0 cannot be told from the start of this first line",
                "give the list a line of its own, as in `(n k, a[n]) until 0`",
            ),
            _ => return Ok(()),
        };
        Err(cursor.mistake(cursor.at - 2, message, help))
    }

    /// Reads the lines of a new level, up to the end, a count or a parenthesis that is no record's.
    fn lines(&mut self, cursor: &mut Cursor<'a>, repetition: Repetition) -> Result<()> {
        self.layout.levels.push(Level {
            repetition,
            lines: Vec::new(),
            fields: Vec::new(),
        });
        let is_at_a_field =
            |cursor: &Cursor<'_>| !matches!(cursor.peek(), "" | "(" | ")") && !is_at_count(cursor);
        loop {
            let line = if cursor.peek() == "(" && cursor.look(cursor.group_length(0)) == "[" {
                self.records(cursor)?
            } else if is_at_a_field(cursor) {
                let mut fields = vec![self.field(cursor)?];
                while cursor.peek() != "," && is_at_a_field(cursor) {
                    fields.push(self.field(cursor)?);
                }
                Line::plain(fields)
            } else {
                return Ok(());
            };
            self.level().lines.push(line);
            cursor.eat(",");
        }
    }

    fn level(&mut self) -> &mut Level {
        self.layout.levels.last_mut().expect("a level is open")
    }

    /// Reads `(x k)[n]`.
    fn records(&mut self, cursor: &mut Cursor<'a>) -> Result<Line> {
        cursor.advance();
        let mut columns: Vec<Declared<'a>> = Vec::new();
        while columns.is_empty() || !cursor.eat(")") {
            columns.push(self.name(cursor, &columns)?);
            let (message, help) = match cursor.peek() {
                "," => (
                    "a record is one line",
                    "part its names with blanks, as in `(x k)[n]`",
                ),
                "[" | "(" => (
                    "a record holds only numbers",
                    "name each of them, as in `(x y z)[n]`; or make each round a case, as in `n times (k a[k])`",
                ),
                _ => continue,
            };
            return Err(cursor.mistake(cursor.at, message, help));
        }
        let length = self.length(cursor)?;
        let fields = columns.into_iter().map(|named| self.list(named, length));
        Ok(Line {
            fields: fields.collect(),
            is_records: true,
        })
    }

    fn field(&mut self, cursor: &mut Cursor<'a>) -> Result<Field> {
        let mut end = cursor.find_outside_groups(&[",", "times"]);
        let is_old = is_number(cursor.peek()) || self.has_name(cursor.peek());
        if is_old && cursor.token(end) == "times" && cursor.token(end + 1) == "(" {
            std::mem::swap(&mut cursor.at, &mut end);
            let help = "for lines within one case, write records, as in `(u v)[n - 1]`";
            return Err(cursor.mistake(end, "a count of cases is one name or one number", help));
        }
        let named = self.name(cursor, &[])?;
        if cursor.peek() != "[" {
            return Ok(Field::Number(self.number(named)));
        }
        let length = self.length(cursor)?;
        Ok(self.list(named, length))
    }

    fn has_name(&self, name: &str) -> bool {
        let lists = self.lists.iter().map(|list| &list.0);
        self.numbers
            .iter()
            .chain(lists)
            .any(|named| named.name == name)
    }

    /// Reads a new name, which comes after those of its record that are `pending`.
    fn name(&self, cursor: &mut Cursor<'a>, pending: &[Declared<'a>]) -> Result<Declared<'a>> {
        let (start, name) = (cursor.at, cursor.peek());
        new_name(
            cursor,
            self.has_name(name) || pending.iter().any(|named| named.name == name),
        )?;
        if self.numbers.len() - self.formulas.len() + self.lists.len() + pending.len() == MAX_FIELDS
        {
            let message = format!("the input is past the limit of {MAX_FIELDS} names");
            return Err(cursor.mistake(
                start,
                &message,
                "read numbers of one kind as a list, as in `a[8]`",
            ));
        }
        let place = cursor.span_from(start);
        Ok(Declared { name, place })
    }

    fn number(&mut self, named: Declared<'a>) -> usize {
        let number = self.numbers.len();
        self.numbers.push(named);
        self.level().fields.push(Field::Number(number));
        number
    }

    fn list(&mut self, named: Declared<'a>, length: usize) -> Field {
        let list = Field::List(self.lists.len());
        self.lists.push((named, length));
        self.level().fields.push(list);
        list
    }

    /// Reads `[n]` or `[2*n]`.
    fn length(&mut self, cursor: &mut Cursor<'a>) -> Result<usize> {
        let start = cursor.at;
        let close = start + cursor.group_length(0) - 1;
        if cursor.token(close) != "]" || close == start + 1 {
            let help = "write it between brackets, as in `a[n]`, `a[2*n]` or `a[3]`";
            return Err(cursor.mistake(start, "expected the length of a list", help));
        }
        cursor.at = close;
        let place = cursor.span_from(start + 1);
        cursor.advance();
        if cursor.peek() == "[" {
            let help = "read a grid as one list, as in `a[n*m]`, or as records, as in `(x y)[n]`";
            return Err(cursor.mistake(cursor.at, "a list has one length", help));
        }
        let tokens = (start + 1..close).map(|at| cursor.token(at)).collect();
        Ok(self.amount(cursor, tokens, place))
    }

    /// Reads `t times`.
    fn count(&mut self, cursor: &mut Cursor<'a>) -> usize {
        let start = cursor.at;
        let tokens = vec![cursor.advance()];
        let place = cursor.span_from(start);
        cursor.advance();
        self.amount(cursor, tokens, place)
    }

    /// The number that `tokens` name, or that stands for them.
    fn amount(&mut self, cursor: &Cursor<'a>, tokens: Vec<&'a str>, place: Span) -> usize {
        let named = self.numbers.iter().position(|named| tokens == [named.name]);
        let same = self
            .formulas
            .iter()
            .find(|formula| formula.tokens == tokens);
        if let Some(number) = named.or(same.map(|formula| formula.number)) {
            return number;
        }
        let end = cursor.source.text.ceil_char_boundary(place.end + 1);
        let number = self.number(Declared {
            name: &cursor.source.text[place.start..end],
            place: place.clone(),
        });
        self.formulas.push(Formula {
            number,
            tokens,
            place,
            lists: self.lists.len(),
        });
        number
    }

    /// Gives `problem`, whose variables are numbered, its layout. `variable` gives the variable of each number.
    pub fn lay_out(
        &self,
        source: Source<'_>,
        problem: &mut Problem,
        variable: &[usize],
        definitions: &Arc<[Definition]>,
        constants: &mut BTreeMap<String, Expr>,
    ) -> Result<()> {
        let mut layout = self.layout.clone();
        for level in &mut layout.levels {
            if let Repetition::Times(count) = &mut level.repetition {
                *count = variable[*count];
            }
            let in_lines = level.lines.iter_mut().flat_map(|line| &mut line.fields);
            for field in in_lines.chain(&mut level.fields) {
                if let Field::Number(number) = field {
                    *number = variable[*number];
                }
            }
        }
        for formula in &self.formulas {
            let own = variable[formula.number];
            let value = self.value_of(
                formula,
                source,
                Vocabulary::of_case(problem, constants).with_definitions(definitions),
            )?;
            let name = match problem.lists.iter().find(|list| list.length == own) {
                Some(list) => format!("len({})", list.name),
                None => value.show(&problem.variables),
            };
            // A list that the user fixed has pinned its length under the passing name.
            let passing = std::mem::replace(&mut problem.variables[own], name.clone());
            constants.remove(&passing);
            for limit in &mut problem.limits {
                limit.text = limit.text.replace(&passing, &name);
            }
            layout.formulas.push((own, value));
        }
        problem.limits.extend(layout.ties().map(|condition| Limit {
            text: condition.show(&problem.variables),
            condition,
        }));
        problem.layout = Some(layout);
        Ok(())
    }

    fn value_of(
        &self,
        formula: &Formula<'_>,
        source: Source<'_>,
        mut vocabulary: Vocabulary,
    ) -> Result<Expr> {
        let numbers = self.numbers[..formula.number]
            .iter()
            .map(|named| named.name);
        let numbers: Vec<&str> = numbers.filter(|name| is_name(name)).collect();
        let is_earlier = |name: &str| {
            numbers.contains(&name)
                || self.lists[..formula.lists]
                    .iter()
                    .any(|list| list.0.name == name)
        };
        vocabulary.lists.retain(|name, _| is_earlier(name));
        vocabulary.numbers.retain(|name, meaning| {
            is_earlier(name) || (meaning.as_int().is_some() && !self.has_name(name))
        });
        let mut cursor = Cursor::new(source, formula.place.clone())?;
        let is_unknown = |name: &&str| {
            let is_lone = formula.tokens.len() == 1 && is_name(name);
            (is_lone && !vocabulary.names().any(|known| known == *name))
                || (self.has_name(name) && !is_earlier(name))
        };
        if let Some(name) = cursor.free_names().into_iter().find(is_unknown) {
            cursor.at = formula
                .tokens
                .iter()
                .position(|token| *token == name)
                .unwrap_or(0);
            let help = match numbers.is_empty() || self.has_name(name) {
                true => "read it first, as in `t, t times (n, a[n])`".into(),
                false => suggest(name, numbers),
            };
            let message = format!("{} is not an earlier number of the input", quote(name));
            return Err(cursor.mistake(cursor.at, &message, &help));
        }
        let budget = Budget::new(PARSE_TIME);
        let mut parser = Parser::new(cursor, &vocabulary, &budget);
        let value = parser.expression()?;
        let help = "a length is one number, as in `a[n]` or `a[n*m]`";
        parser
            .cursor
            .expect("")
            .map_err(|error| error.with_fix(help))?;
        if value.as_int().is_some_and(|value| value.is_negative()) {
            return Err(source.mistake(formula.place.clone(), "this is below zero", help));
        }
        Ok(value)
    }
}

/// `times` means something only before a parenthesis that is no record's, so it stays a good name.
fn is_at_count(cursor: &Cursor<'_>) -> bool {
    cursor.look(1) == "times"
        && cursor.look(2) == "("
        && cursor.look(2 + cursor.group_length(2)) != "["
}

impl Layout {
    /// The layout as the key `input` has it.
    pub fn show(&self, problem: &Problem) -> String {
        let amount = |variable: usize| self.as_written(variable).show(&problem.variables);
        let length = |list: usize| amount(problem.lists[list].length);
        let line = |line: &Line| {
            let field = |field: &Field| match *field {
                Field::Number(variable) => problem.variables[variable].clone(),
                Field::List(list) if line.is_records => problem.lists[list].name.clone(),
                Field::List(list) => format!("{}[{}]", problem.lists[list].name, length(list)),
            };
            let names = Vec::from_iter(line.fields.iter().map(field)).join(" ");
            match line.lists().next().filter(|_| line.is_records) {
                Some(list) => format!("({names})[{}]", length(list)),
                None => names,
            }
        };
        let around = |inner: Option<String>, level: &Level| {
            let round = Vec::from_iter(level.lines.iter().map(line).chain(inner)).join(", ");
            Some(match level.repetition {
                Repetition::Once => round,
                Repetition::Times(count) => format!("{} times ({round})", amount(count)),
                Repetition::UntilEnd => format!("({round}) until end"),
                Repetition::UntilZero => format!("({round}) until 0"),
            })
        };
        self.levels.iter().rfold(None, around).unwrap_or_default()
    }
}
