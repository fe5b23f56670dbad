//! Reading the key `input`, and writing it back.

use super::lex::Cursor;
use super::parse::new_name;
use super::piles::Declared;
use crate::base::error::Result;
use crate::base::source::suggest;
use crate::base::text::quote;
use crate::kernel::game::{Field, Layout, Problem, Repetition};

/// The most numbers and lists that a layout names.
const MAX_FIELDS: usize = 24;

/// A layout whose fields are numbered in the order of reading, since the parameters are not known yet.
pub(super) struct DeclaredInput<'a> {
    pub layout: Layout,
    pub numbers: Vec<Declared<'a>>,
    /// Each with the number that is its length.
    pub lists: Vec<(Declared<'a>, usize)>,
}

impl<'a> DeclaredInput<'a> {
    pub fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        let layout = Layout {
            header: Vec::new(),
            repetition: Repetition::Once,
            case: Vec::new(),
        };
        let mut input = Self {
            layout,
            numbers: Vec::new(),
            lists: Vec::new(),
        };
        let header = input.lines(&mut cursor)?;
        if cursor.peek().is_empty() && !header.is_empty() {
            input.layout.case = header;
            return Ok(input);
        }
        let count = is_at_count(&cursor)
            .then(|| input.earlier_number(&mut cursor))
            .transpose()?;
        if count.is_some() {
            cursor.advance();
        }
        if !cursor.eat("(") {
            return Err(cursor
                .unexpected("a name or `(`")
                .with_fix("write, say, `n k` or `t, t times (n, a[n])`"));
        }
        let case = input.lines(&mut cursor)?;
        if case.is_empty() || cursor.peek() == "(" || is_at_count(&cursor) {
            let help = "a case is lines of numbers and lists, as in `(n k, a[n])`";
            return Err(cursor.mistake(cursor.at, "expected the names of a case", help));
        }
        cursor.expect(")")?;
        let repetition = match count {
            Some(count) => Repetition::Times(count),
            None => until(&mut cursor)?,
        };
        if repetition == Repetition::UntilZero
            && case[0].iter().any(|field| matches!(field, Field::List(_)))
            && case[0].len() == 1
        {
            return Err(cursor.mistake(
                cursor.at - 2,
                "a line of zeros needs a number in the case's first line",
                "",
            ));
        }
        cursor.expect("")?;
        input.layout = Layout {
            header,
            repetition,
            case,
        };
        Ok(input)
    }

    /// Reads lines up to the end, a parenthesis or a count.
    fn lines(&mut self, cursor: &mut Cursor<'a>) -> Result<Vec<Vec<Field>>> {
        let mut lines: Vec<Vec<Field>> = Vec::new();
        let mut line: Vec<Field> = Vec::new();
        while !matches!(cursor.peek(), "" | "(" | ")") && !is_at_count(cursor) {
            line.push(self.field(cursor)?);
            if cursor.eat(",") {
                lines.push(std::mem::take(&mut line));
            }
        }
        if !line.is_empty() {
            lines.push(line);
        }
        Ok(lines)
    }

    fn field(&mut self, cursor: &mut Cursor<'a>) -> Result<Field> {
        let start = cursor.at;
        let mut names = self
            .numbers
            .iter()
            .chain(self.lists.iter().map(|list| &list.0));
        let is_taken = names.any(|named| named.name == cursor.peek());
        let name = new_name(cursor, is_taken)?;
        if self.numbers.len() + self.lists.len() == MAX_FIELDS {
            return Err(cursor.mistake(
                start,
                &format!("the input is past the limit of {MAX_FIELDS} names"),
                "",
            ));
        }
        let named = Declared {
            name,
            place: cursor.span_from(start),
        };
        if !cursor.eat("[") {
            self.numbers.push(named);
            return Ok(Field::Number(self.numbers.len() - 1));
        }
        let length = self.earlier_number(cursor)?;
        cursor.expect("]").map_err(|error| {
            error.with_fix("a list's length is one earlier name, as in `n, a[n]`")
        })?;
        self.lists.push((named, length));
        Ok(Field::List(self.lists.len() - 1))
    }

    fn earlier_number(&self, cursor: &mut Cursor<'a>) -> Result<usize> {
        let name = cursor.peek();
        let Some(number) = self.numbers.iter().position(|named| named.name == name) else {
            let help = match &self.numbers[..] {
                [] => "read it first, as in `t, t times (n, a[n])`".into(),
                numbers => suggest(name, numbers.iter().map(|named| named.name)),
            };
            return Err(cursor.mistake(
                cursor.at,
                &format!("{} is not an earlier number of the input", quote(name)),
                &help,
            ));
        };
        cursor.advance();
        Ok(number)
    }
}

/// `times` means something only before a parenthesis, so it stays a good name.
fn is_at_count(cursor: &Cursor<'_>) -> bool {
    cursor.look(1) == "times" && cursor.look(2) == "("
}

fn until(cursor: &mut Cursor<'_>) -> Result<Repetition> {
    let repetition = match (cursor.peek(), cursor.look(1)) {
        ("until", "end") => Repetition::UntilEnd,
        ("until", "0") => Repetition::UntilZero,
        _ => {
            let help = "write `(x y) until end`, `(x y) until 0` or `t, t times (x y)`";
            return Err(cursor.mistake(cursor.at, "expected `until end` or `until 0`", help));
        }
    };
    cursor.at += 2;
    Ok(repetition)
}

impl Layout {
    /// The layout as the key `input` has it.
    pub fn show(&self, problem: &Problem) -> String {
        let field = |field: &Field| match *field {
            Field::Number(variable) => problem.variables[variable].clone(),
            Field::List(list) => {
                let list = &problem.lists[list];
                format!("{}[{}]", list.name, problem.variables[list.length])
            }
        };
        let line = |line: &Vec<Field>| line.iter().map(field).collect::<Vec<String>>().join(" ");
        let case = self
            .case
            .iter()
            .map(line)
            .collect::<Vec<String>>()
            .join(", ");
        let cases = match self.repetition {
            Repetition::Once => case,
            Repetition::Times(count) => format!("{} times ({case})", problem.variables[count]),
            Repetition::UntilEnd => format!("({case}) until end"),
            Repetition::UntilZero => format!("({case}) until 0"),
        };
        self.header
            .iter()
            .map(line)
            .chain([cases])
            .collect::<Vec<String>>()
            .join(", ")
    }
}
