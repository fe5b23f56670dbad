//! Reading a game file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::layout::DeclaredInput;
use super::lex::{Cursor, more};
use super::limits::{read_limits, read_start};
use super::moves::{MoveReader, is_at_parts};
use super::overrides::Overrides;
use super::parse::{Parser, new_name};
use super::piles::{DeclaredPiles, octal_digits};
use super::statement::{self, Statement};
use super::vocabulary::Vocabulary;
use super::whole::{MAX_TEXT, PARSE_TIME, clean};
use super::{definitions, pasted, roles};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::interval::Interval;

use crate::base::player::Names;
use crate::base::setting::Setting;
use crate::base::source::{Source, Span, suggest};
use crate::base::text::{self, quote};
use crate::bounds::limits;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Convention, Definition, Game, ListMove, ListRules, Problem};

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
                &mut constants,
                &mut overrides,
            )?,
            None => roles::without_input(&piles),
        };
        overrides.expect_used(&constants, &parameters, &problem)?;

        let width = piles.len() + parameters.len();
        let list = self.start_and_limits(&mut problem, &declared, &constants, has_overrides)?;
        limits::narrow(&mut problem, piles.len(), width).map_err(|slip| {
            let span = self.find("limits").unwrap_or_default();
            self.source.mistake(span, &slip.message, &slip.help)
        })?;
        if let Some(list) = &list {
            limits::bound_the_member(&mut problem, list, piles.len() - 1);
        }
        self.expect_a_case(&problem, has_overrides)?;

        let mut vocabulary =
            Vocabulary::of_play(&problem, width, &constants).with_definitions(&self.definitions);
        if let Some(list) = &list {
            vocabulary = vocabulary.with_list(
                &piles[piles.len() - 1],
                &list.length,
                list.id,
                self.changes_length()?,
            );
        }
        let legal = self
            .parse("where", &vocabulary, read_where)?
            .unwrap_or(Expr::TRUE);
        let mut game = Game {
            piles,
            parameters,
            names: self.names()?,
            constants,
            definitions: Arc::clone(&self.definitions),
            legal,
            convention: self.convention(&vocabulary)?,
            moves: Default::default(),
            list: None,
            problem: Arc::new(problem),
            shape: Default::default(),
        };

        match list {
            Some(list) => {
                game.list = Some(Arc::new(self.with_list_moves(list, &game, &vocabulary)?))
            }
            None => {
                game.moves = self
                    .moves(&game, None, &vocabulary)?
                    .map(|moves| moves.into_iter().map(|one| one.base).collect())
            }
        }
        self.check_definitions(&in_play, &game)?;
        Ok(game)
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
        let mut vocabulary =
            Vocabulary::of_case(&game.problem, &game.constants).with_definitions(&self.definitions);
        if let Some(list) = &game.list {
            vocabulary =
                vocabulary.with_list(&game.piles[game.member()], &list.length, list.id, false);
        }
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
        let piles =
            match (self.find("piles"), self.find("octal")) {
                (Some(span), _) => DeclaredPiles::read(Cursor::new(self.source, span)?)?,
                (None, Some(span)) => DeclaredPiles::implied(span),
                (None, None) => return Err(self.source.mistake(
                    0..0,
                    "the game has no `piles`",
                    "name one to four piles, as in `piles: x, y`, or a list, as in `piles: a[n]`",
                )),
            };
        match self.find("octal") {
            Some(span) if piles.list.is_none() || !piles.singles.is_empty() => {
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
        let Some(list) = &piles.list else {
            return Ok(None);
        };
        let start = Cursor::new(self.source, self.find("start").unwrap_or_default())?;
        Ok(Some(DeclaredInput::implied(
            piles,
            list,
            &start.before(&["="]).collect(),
            constants,
        )))
    }

    /// Whether some move replaces a member by a list.
    fn changes_length(&self) -> Result<bool> {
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

    /// The names that a move, `where` or the condition of `play` uses, itself or through a definition.
    fn names_in_play(&self) -> Result<BTreeSet<String>> {
        let moves = self
            .statements
            .iter()
            .filter(|statement| statement.is_move());
        let spans = moves
            .map(|statement| statement.value.clone())
            .chain(self.find("where"));
        let spans = spans.chain(self.winning_condition().map(|(_, span)| span));
        let cursors = spans.map(|span| Cursor::new(self.source, span));
        definitions::names_read(cursors.collect::<Result<_>>()?, &self.definitions)
    }

    /// Returns the list of piles without its moves, if the game has one.
    fn start_and_limits(
        &self,
        problem: &mut Problem,
        declared: &DeclaredPiles<'_>,
        constants: &BTreeMap<String, Expr>,
        has_overrides: bool,
    ) -> Result<Option<ListRules>> {
        if let (None, Some(span)) = (&problem.layout, self.find("start")) {
            return Err(self.source.mistake(
                span,
                "`start` needs `input`",
                "say what the judge gives, as in `input: t, t times (n)`",
            ));
        }
        let mut vocabulary =
            Vocabulary::of_case(problem, constants).with_definitions(&self.definitions);
        let piles = declared.names();
        let member = declared.list.as_ref().map(|_| piles.len() - 1);
        let in_input = member.and_then(|member| {
            problem
                .lists
                .iter()
                .position(|list| list.name == piles[member])
        });
        let mut unknown: Vec<usize> = roles::piles_outside_input(problem, piles.len());
        if let Some(member) = member {
            unknown.retain(|&pile| pile != member || in_input.is_none());
            vocabulary.numbers.remove(&piles[member]);
        }
        let start = self
            .parse("start", &vocabulary, |parser| {
                read_start(parser, problem, piles.len(), &mut unknown, member)
            })?
            .flatten();
        if let (Some(&pile), Some(span)) =
            (unknown.first(), self.find("input").or(self.find("start")))
        {
            let name = &piles[pile];
            let value = if Some(pile) == member { "[m] * n" } else { "0" };
            let help =
                format!("name it in `input`, or work it out, as in `start: {name} = {value}`");
            return Err(self.source.mistake(
                span,
                &format!("the pile `{name}` gets no value"),
                &help,
            ));
        }
        let mut rules: Option<ListRules> = None;
        if let Some(list) = &declared.list {
            let starting = start
                .clone()
                .unwrap_or_else(|| vocabulary.lists[list.named.name].clone());
            roles::tie_length(self.source, problem, list, &starting)?;
            vocabulary.lists.insert(list.named.name.into(), starting);
            rules = Some(ListRules {
                id: in_input.unwrap_or(problem.lists.len()),
                length: list.length.name.into(),
                start,
                place: list.place,
                moves: Default::default(),
                octal: None,
            });
        }
        for Statement { value, .. } in self.statements.iter().filter(|own| own.key == "limits") {
            let cursor = pasted::cursor(self.source, value.clone(), problem, &vocabulary)?;
            self.parse_tokens(cursor, value.clone(), &vocabulary, |parser| {
                read_limits(parser, problem, has_overrides)?;
                parser.cursor.expect("")
            })?;
        }
        Ok(rules)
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

    /// For `play: left wins if CONDITION`: whether it is Left, and the condition.
    fn winning_condition(&self) -> Option<(bool, Span)> {
        let span = self.find("play")?;
        let mut cursor = Cursor::new(self.source, span.clone()).ok()?;
        let [side, wins, when] = [(); 3].map(|()| cursor.advance().to_lowercase());
        let is_it = ["left", "right"].contains(&side.as_str()) && wins == "wins" && when == "if";
        is_it.then(|| (side == "left", cursor.span_from(2).end..span.end))
    }

    fn convention(&self, vocabulary: &Vocabulary) -> Result<Convention> {
        if let Some((is_left, span)) = self.winning_condition() {
            let condition = self.parse_span(span, vocabulary, |parser| {
                let condition = parser.expression()?;
                parser.cursor.expect("").map(|()| condition)
            })?;
            return Ok(Convention::LeftWinsIf(if is_left {
                condition
            } else {
                !condition
            }));
        }
        let Some(span) = self.find("play") else {
            return Ok(Convention::Normal);
        };
        match self.source.text[span.clone()].to_lowercase().as_str() {
            "normal" => Ok(Convention::Normal),
            "misere" | "misère" => Ok(Convention::Misere),
            word => {
                if word.contains("wins") {
                    // A stray character in the condition is the better message.
                    Cursor::new(self.source, span.clone())?;
                }
                let help = suggest(word, ["normal", "misere", "left wins if CONDITION"]);
                Err(self.source.mistake(
                    span,
                    &format!("unknown way to play {}", quote(word)),
                    &help,
                ))
            }
        }
    }

    fn with_list_moves(
        &mut self,
        mut list: ListRules,
        game: &Game,
        vocabulary: &Vocabulary,
    ) -> Result<ListRules> {
        let Some(code) = self
            .statements
            .iter()
            .find(|statement| statement.key == "octal")
        else {
            list.moves = self.moves(game, Some(list.id), vocabulary)?;
            return Ok(list);
        };
        if let Some(other) = self.statements.iter().find(|statement| statement.is_move()) {
            return Err(self.source.mistake(
                other.value.clone(),
                "`octal` gives all the moves",
                "drop this move, or write out those of the code",
            ));
        }
        let digits = octal_digits(self.source, code.value.clone())?;
        let sees_empty_piles =
            game.legal != Expr::TRUE || matches!(game.convention, Convention::LeftWinsIf(_));
        let moves = ListMove::of_octal(&digits, game.variables(), sees_empty_piles, code.line);
        Ok(ListRules {
            moves: [moves.clone(), moves],
            octal: Some(digits),
            ..list
        })
    }

    /// `list` is the number of the list of piles, if there is one.
    fn moves(
        &mut self,
        game: &Game,
        list: Option<usize>,
        vocabulary: &Vocabulary,
    ) -> Result<[Vec<ListMove>; 2]> {
        let known = Expr::And(vec![game.lasting_limits(), game.legal.clone()]);
        let mut moves: [Vec<ListMove>; 2] = Default::default();
        for statement in std::mem::take(&mut self.statements)
            .into_iter()
            .filter(Statement::is_move)
        {
            let copies = self.parse_span(statement.value, vocabulary, |parser| {
                MoveReader {
                    parser,
                    variables: game.variables(),
                    piles: game.piles.len(),
                    list,
                    known: &known,
                    signed: &game.problem.signed,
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
