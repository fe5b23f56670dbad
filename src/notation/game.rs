//! Reading a game file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::layout::DeclaredInput;
use super::lex::{Cursor, more};
use super::limits::read_limits;
use super::moves::{MoveReader, is_at_parts};
use super::overrides::Overrides;
use super::parse::{Parser, new_name};
use super::piles::{DeclaredPiles, octal_digits};
use super::start::read_start;
use super::statement::{self, Statement};
use super::vocabulary::Vocabulary;
use super::whole::{MAX_TEXT, PARSE_TIME, clean};
use super::{definitions, ends, output, pasted, plain, roles};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::interval::Interval;
use crate::kernel::game::{
    Convention, Definition, Field, Game, ListMove, ListRules, PileList, Problem,
};

use crate::base::player::Names;
use crate::base::setting::Setting;
use crate::base::source::{Source, Span};
use crate::base::text::{self};
use crate::bounds::limits;
use crate::kernel::expr::Expr;

pub(super) fn read(source: Source<'_>, overrides: &[String]) -> Result<Game> {
    // A string may be a file's whole content, marks and all.
    let text = text::read(source.text.as_bytes(), MAX_TEXT)
        .map_err(|error| Error::io("read the game", &error))?;
    let source = Source {
        text: &clean(source.origin, &text)?,
        ..source
    };
    let file = File {
        source,
        statements: statement::split(source)?,
        definitions: Arc::default(),
        budget: Budget::new(PARSE_TIME),
    };
    file.game(overrides)
}

struct File<'a> {
    source: Source<'a>,
    statements: Vec<Statement>,
    definitions: Arc<[Definition]>,
    budget: Budget,
}

impl<'a> File<'a> {
    fn game(mut self, overrides: &[String]) -> Result<Game> {
        let declared = self.piles()?;
        let piles = declared.names();
        let has_overrides = !overrides.is_empty();
        let mut overrides = Overrides::read(overrides)?;
        self.definitions = self.read_definitions(&declared)?;
        let in_play = self.names_in_play()?;
        let mut constants = self.constants(&declared, &mut overrides)?;
        let roles::Roles {
            mut problem,
            parameters,
        } = match self.input(&declared, &constants)? {
            Some(input) => roles::assign(
                self.source,
                &input,
                &declared,
                &in_play.iter().map(String::as_str).collect(),
                &self.definitions,
                &mut constants,
                &mut overrides,
            )?,
            None => roles::without_input(&piles),
        };
        overrides.expect_used(&constants, &parameters, &problem)?;
        let width = piles.len() + parameters.len();
        let mut rules = declared.rules(&problem, &in_play);
        self.start_and_limits(
            &mut problem,
            &declared,
            &mut rules.lists,
            &constants,
            has_overrides,
        )?;
        let signed = declared.signed_fields(&rules);
        limits::narrow(&mut problem, piles.len(), width, &signed).map_err(|slip| {
            let span = self.find("limits").unwrap_or_default();
            self.source.mistake(span, &slip.message, &slip.help)
        })?;
        for (list, member) in rules.lists.iter().zip(declared.singles.len()..) {
            limits::bound_the_member(&mut problem, list, member);
        }
        self.expect_a_case(&problem, has_overrides)?;
        let mut vocabulary = Vocabulary::of_play(&problem, width, &constants)
            .with_definitions(&self.definitions)
            .with_lists(&piles, &rules.lists);
        if let Some(first) = declared
            .lists
            .first()
            .filter(|list| list.fixed_length().is_none())
            && self.splits_piles()?
        {
            vocabulary = vocabulary.without_length(first.named.name, first.length.name);
        }
        let legal = self
            .parse("where", &vocabulary, read_where)?
            .unwrap_or(Expr::TRUE);
        let names = self.names()?;
        rules.has_draws = names.draw().is_some();
        let condition = |span: Span| self.parse_span(span, &vocabulary, ends::whole_condition);
        let convention = self
            .find("play")
            .map(|span| ends::read_play(self.source, span, rules.has_draws, &condition));
        let convention = convention.transpose()?.unwrap_or(Convention::Normal);
        for span in self.all("end") {
            rules.ends.push(ends::read_end(
                self.source,
                span,
                rules.has_draws,
                &condition,
            )?);
        }
        let mut game = Game {
            piles,
            parameters,
            names,
            constants,
            definitions: Arc::clone(&self.definitions),
            legal,
            convention,
            moves: Default::default(),
            list: None,
            problem: Arc::new(problem),
            shape: Default::default(),
        };
        game.list = Some(Arc::new(
            self.with_moves(rules, &game, &signed, vocabulary)?,
        ));
        self.read_output(&mut game)?;
        self.check_definitions(&in_play, &game)?;
        Ok(plain::plainest(game))
    }

    fn read_output(&self, game: &mut Game) -> Result<()> {
        let vocabulary = output::vocabulary(game);
        for span in self.all("output") {
            let line = self.parse_tokens(
                output::cursor(self.source, span.clone())?,
                span,
                &vocabulary,
                output::read_line,
            )?;
            Arc::make_mut(&mut game.problem).output.push(line);
        }
        for pile in game.problem.open.clone() {
            let bounds = output::bounds_if_always_given(game, pile);
            let bounds = bounds
                .ok_or_else(|| self.without_a_value(&game.piles[pile], pile >= game.singles()))?;
            let problem = Arc::make_mut(&mut game.problem);
            problem.bounds[pile] = bounds;
            // No case has this pile, so none can break a limit on it.
            (problem.limits).retain(|limit| !limit.condition.mentions(|variable| variable == pile));
        }
        Ok(())
    }

    fn without_a_value(&self, name: &str, is_list: bool) -> Error {
        let mut help = format!(
            "name it in `input`, or work it out, as in `start: {name} = {}`",
            if is_list { "[m] * n" } else { "0" }
        );
        if self.find("output").is_some() {
            help += &format!(", or give it in each question of `output`, as in `wins({name}=...)`");
        }
        let span = self
            .find("input")
            .or(self.find("start"))
            .unwrap_or_default();
        self.source
            .mistake(span, &format!("the pile `{name}` gets no value"), &help)
    }

    /// The values of a key that may be repeated.
    fn all(&self, key: &str) -> impl Iterator<Item = Span> {
        let statements = self.statements.iter().filter(move |own| own.key == key);
        statements.map(|own| own.value.clone())
    }

    fn read_definitions(&self, piles: &DeclaredPiles<'_>) -> Result<Arc<[Definition]>> {
        let statements = self.statements.iter().filter(|own| own.key == "def");
        let spans: Vec<Span> = statements.map(|own| own.value.clone()).collect();
        if spans.is_empty() {
            return Ok(Arc::default());
        }
        let mut taken: BTreeSet<&str> = BTreeSet::new();
        if let Some(span) = self.find("input") {
            let input = DeclaredInput::read(Cursor::new(self.source, span)?)?;
            let lists = input.lists.iter().map(|list| &list.0);
            taken.extend(input.numbers.iter().chain(lists).map(|named| named.name));
        }
        definitions::read(self.source, spans.into_iter(), |name| {
            piles.has_name(name) || taken.contains(name)
        })
    }

    /// Shows the mistakes in the definitions that are not `in_play`, with the names that a case has at its start.
    fn check_definitions(&self, in_play: &BTreeSet<String>, game: &Game) -> Result<()> {
        let vocabulary = output::vocabulary(game).with_lists(&game.piles, game.lists());
        let mut unused = (0..self.definitions.len())
            .filter(|&number| !in_play.contains(&self.definitions[number].name));
        unused.try_for_each(|number| {
            self.parse_span(
                self.definitions[number].body.clone(),
                &vocabulary,
                |parser| {
                    // A limit may use it of each member.
                    parser.members = Some(Vec::new());
                    parser.check_definition(number)
                },
            )
        })
    }

    fn find(&self, key: &str) -> Option<Span> {
        let statement = self
            .statements
            .iter()
            .find(|statement| statement.key == key)?;
        Some(statement.value.clone())
    }

    /// Reads the value of `key`, if the file has it.
    fn parse<T>(
        &self,
        key: &str,
        vocabulary: &Vocabulary,
        read: impl FnOnce(&mut Parser<'a, '_>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.find(key)
            .map(|span| self.parse_span(span, vocabulary, read))
            .transpose()
    }

    fn parse_span<T>(
        &self,
        span: Span,
        vocabulary: &Vocabulary,
        read: impl FnOnce(&mut Parser<'a, '_>) -> Result<T>,
    ) -> Result<T> {
        self.parse_tokens(
            Cursor::new(self.source, span.clone())?,
            span,
            vocabulary,
            read,
        )
    }

    fn parse_tokens<T>(
        &self,
        cursor: Cursor<'a>,
        span: Span,
        vocabulary: &Vocabulary,
        read: impl FnOnce(&mut Parser<'a, '_>) -> Result<T>,
    ) -> Result<T> {
        let value = read(&mut Parser::new(cursor, vocabulary, &self.budget))?;
        self.budget.check().map_err(|_| {
            self.source
                .mistake(span, "the game takes too long to read", "")
        })?;
        Ok(value)
    }

    fn piles(&self) -> Result<DeclaredPiles<'a>> {
        let mut piles = match (self.find("piles"), self.find("octal")) {
            (Some(span), _) => DeclaredPiles::read(Cursor::new(self.source, span)?)?,
            (None, Some(span)) => DeclaredPiles::implied(span),
            (None, None) => {
                let help = "name the piles, as in `piles: x, y`, or a list, as in `piles: a[n]`";
                return Err(self.source.mistake(0..0, "the game has no `piles`", help));
            }
        };
        if let Some(span) = self.find("signed") {
            piles.read_signed(Cursor::new(self.source, span)?)?;
        }
        match self.find("octal") {
            Some(span)
                if piles.lists.len() != 1
                    || !piles.singles.is_empty()
                    || !piles.signed.is_empty() =>
            {
                Err(self.source.mistake(
                    span,
                    "an octal game is played on a list of piles alone",
                    "write `piles: a[n]`, or leave `piles` out",
                ))
            }
            _ => Ok(piles),
        }
    }

    fn input(
        &self,
        piles: &DeclaredPiles<'a>,
        constants: &BTreeMap<String, Expr>,
    ) -> Result<Option<DeclaredInput<'a>>> {
        if let Some(span) = self.find("input") {
            return DeclaredInput::read(Cursor::new(self.source, span)?).map(Some);
        }
        let start = Cursor::new(self.source, self.find("start").unwrap_or_default())?;
        let count = if piles.has_name("t") || constants.contains_key("t") {
            "_cases"
        } else {
            "t"
        };
        let implied = piles.implied_input(self.source, count, &start.before(&["="]).collect());
        implied.map(DeclaredInput::read).transpose()
    }

    /// Whether some move replaces a member by a list.
    fn splits_piles(&self) -> Result<bool> {
        if let Some(span) = self.find("octal") {
            return Ok(octal_digits(self.source, span)?
                .iter()
                .any(|digit| digit & 4 != 0));
        }
        for statement in self
            .statements
            .iter()
            .filter(|statement| statement.is_move())
        {
            let mut cursor = Cursor::new(self.source, statement.value.clone())?;
            while !cursor.peek().is_empty() {
                if cursor.advance() == "any" && is_at_parts(&cursor) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Reads `k = 3, m = k + 2`, taking what it uses out of `overrides`.
    fn constants(
        &self,
        piles: &DeclaredPiles<'_>,
        overrides: &mut Overrides,
    ) -> Result<BTreeMap<String, Expr>> {
        let vocabulary = Vocabulary::of_numbers(&piles.names(), &BTreeMap::new())
            .with_definitions(&self.definitions);
        let constants = self.parse("const", &vocabulary, |parser| {
            let mut constants: BTreeMap<String, Expr> = BTreeMap::new();
            while constants.is_empty() || more(&mut parser.cursor)? {
                let is_taken =
                    parser.is_taken(parser.cursor.peek()) || piles.has_name(parser.cursor.peek());
                let name = new_name(&mut parser.cursor, is_taken)?;
                parser.cursor.expect("=")?;
                let start = parser.cursor.at;
                let Expr::Const(value) = parser.one_value()? else {
                    return Err(parser.cursor.mistake(
                        start,
                        "a constant cannot depend on a pile",
                        "",
                    ));
                };
                let value = Expr::Const(overrides.number(name)?.unwrap_or(value));
                parser
                    .shared
                    .to_mut()
                    .numbers
                    .insert(name.into(), value.clone());
                constants.insert(name.into(), value);
            }
            Ok(constants)
        });
        Ok(constants?.unwrap_or_default())
    }

    /// The names that a move, `where` or the condition of `play` or `end` uses, itself or through a definition.
    fn names_in_play(&self) -> Result<BTreeSet<String>> {
        let moves = self
            .statements
            .iter()
            .filter(|statement| statement.is_move());
        let spans = moves
            .map(|statement| statement.value.clone())
            .chain(self.find("where"));
        let conditions = self
            .all("play")
            .chain(self.all("end"))
            .filter_map(|span| ends::result_and_condition(self.source, span));
        let spans = spans.chain(conditions.map(|(_, span)| span));
        let cursors = spans.map(|span| Cursor::new(self.source, span));
        definitions::names_read(cursors.collect::<Result<_>>()?, &self.definitions)
    }

    fn start_and_limits(
        &self,
        problem: &mut Problem,
        declared: &DeclaredPiles<'_>,
        lists: &mut [PileList],
        constants: &BTreeMap<String, Expr>,
        has_overrides: bool,
    ) -> Result<()> {
        if let (None, Some(span)) = (&problem.layout, self.find("start")) {
            return Err(self.source.mistake(
                span,
                "`start` needs `input`",
                "say what the judge gives, as in `input: t, t times (n)`",
            ));
        }
        let mut vocabulary =
            Vocabulary::of_case(problem, constants).with_definitions(&self.definitions);
        let (piles, singles) = (declared.names(), declared.singles.len());
        vocabulary
            .numbers
            .retain(|name, _| !piles[singles..].contains(name));
        let mut unknown: Vec<usize> = roles::piles_outside_input(problem, piles.len());
        unknown.retain(|&pile| pile < singles || lists[pile - singles].id >= problem.lists.len());
        self.parse("start", &vocabulary, |parser| {
            read_start(parser, problem, piles.len(), lists, &mut unknown)
        })?;
        if let Some(&pile) = unknown.first().filter(|_| self.find("output").is_none()) {
            return Err(self.without_a_value(&piles[pile], pile >= singles));
        }
        for &pile in unknown.iter().filter(|&&pile| pile >= singles) {
            lists[pile - singles].start = Some(output::stand_in(pile));
        }
        problem.open = unknown;
        for (list, declared) in lists.iter().zip(&declared.lists) {
            let starting = list
                .start
                .clone()
                .unwrap_or_else(|| vocabulary.lists[declared.named.name].clone());
            if !problem
                .open
                .iter()
                .any(|&pile| piles[pile] == declared.named.name)
            {
                roles::tie_length(self.source, problem, declared, &starting)?;
            }
            vocabulary
                .lists
                .insert(declared.named.name.into(), starting);
            vocabulary
                .lengths
                .entry(declared.named.name.into())
                .or_insert(declared.length.name.into());
        }
        for span in self.all("limits") {
            let cursor = pasted::cursor(self.source, span.clone(), problem, &vocabulary)?;
            self.parse_tokens(cursor, span, &vocabulary, |parser| {
                read_limits(parser, problem, has_overrides)?;
                parser.cursor.expect("")
            })?;
        }
        Ok(())
    }

    /// Refuses limits that plainly contradict each other.
    fn expect_a_case(&self, problem: &Problem, has_overrides: bool) -> Result<()> {
        let Some(variable) = problem.bounds.iter().position(Interval::is_empty) else {
            return Ok(());
        };
        let span = self
            .find("limits")
            .or(self.find("start"))
            .unwrap_or_default();
        let error = self.source.mistake(
            span,
            &format!("no value is left for `{}`", problem.variables[variable]),
            "",
        );
        Err(if has_overrides {
            error.with_setting(Setting::Overrides, "keep {} within the limits")
        } else {
            error
        })
    }

    fn names(&self) -> Result<Names> {
        let Some(span) = self.find("players") else {
            return Names::new("Left", "Right");
        };
        Names::parse(&self.source.text[span.clone()])
            .map_err(|error| self.source.mistake(span, &error.to_string(), ""))
    }

    /// `rules` with their moves. `signed` are the piles that may be negative.
    fn with_moves(
        &self,
        rules: ListRules,
        game: &Game,
        signed: &[Field],
        mut vocabulary: Vocabulary,
    ) -> Result<ListRules> {
        let Some(code) = self
            .statements
            .iter()
            .find(|statement| statement.key == "octal")
        else {
            if rules.fields() > 1 {
                vocabulary.fields =
                    game.piles[game.piles.len() - rules.lists.len()..][..rules.fields()].to_vec();
            }
            let signed = [signed, &game.problem.signed].concat();
            return Ok(ListRules {
                moves: self.moves(game, &rules.lists, &signed, &vocabulary)?,
                ..rules
            });
        };
        if let Some(other) = self.statements.iter().find(|statement| statement.is_move()) {
            return Err(self.source.mistake(
                other.value.clone(),
                "`octal` gives all the moves",
                "drop this move, or write out those of the code",
            ));
        }
        let digits = octal_digits(self.source, code.value.clone())?;
        let sees_empty_piles = game.legal != Expr::TRUE
            || !game.convention.conditions().is_empty()
            || !rules.ends.is_empty();
        let moves = ListMove::of_octal(&digits, game.variables(), sees_empty_piles, code.line);
        Ok(ListRules {
            moves: [moves.clone(), moves],
            octal: Some(digits),
            ..rules
        })
    }

    fn moves(
        &self,
        game: &Game,
        lists: &[PileList],
        signed: &[Field],
        vocabulary: &Vocabulary,
    ) -> Result<[Vec<ListMove>; 2]> {
        let known = Expr::And(vec![game.lasting_limits(), game.legal.clone()]);
        let mut moves: [Vec<ListMove>; 2] = Default::default();
        for statement in self.statements.iter().filter(|own| own.is_move()) {
            let copies = self.parse_span(statement.value.clone(), vocabulary, |parser| {
                MoveReader {
                    parser,
                    variables: game.variables(),
                    piles: game.piles.len(),
                    lists,
                    known: &known,
                    signed,
                    line: statement.line,
                }
                .copies()
            })?;
            for (moves, side) in moves.iter_mut().zip(["left", "right"]) {
                if ["both", side].contains(&statement.key) {
                    moves.extend(copies.iter().cloned());
                }
            }
        }
        Ok(moves)
    }
}

fn read_where(parser: &mut Parser<'_, '_>) -> Result<Expr> {
    let mut conditions = parser.conditions_on_members()?;
    if parser.cursor.peek() == "," {
        return Err(parser.cursor.mistake(
            parser.cursor.at,
            "`where` takes one condition",
            "join conditions with `and`",
        ));
    }
    parser.cursor.expect("")?;
    Ok(if conditions.len() > 1 {
        Expr::And(conditions)
    } else {
        conditions.pop().unwrap_or(Expr::TRUE)
    })
}
