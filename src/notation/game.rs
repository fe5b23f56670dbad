//! Reading a game file.

use std::collections::BTreeMap;
use std::time::Duration;

use super::lex::Cursor;
use super::parse::{Parser, is_reserved};
use super::statement::{self, Statement};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::place::Origin;
use crate::base::player::Names;
use crate::base::setting::Setting;
use crate::base::source::{Source, suggest};
use crate::base::text::{self, quote};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, MAX_NAMES, MAX_PILES, Move, Range, Values, cutoff};

/// The longest game or claim, in bytes.
pub(crate) const MAX_TEXT: usize = 1 << 20;
/// The longest name of a pile, a constant or a range.
const MAX_NAME: usize = 64;
/// How long the constants of one text may take to work out.
const PARSE_TIME: Duration = Duration::from_secs(2);

type Scope = BTreeMap<String, Expr>;

/// The text with LF line ends and no marks at its ends.
fn clean(origin: &Origin, text: &str) -> Result<String> {
    if text.len() > MAX_TEXT {
        return Err(Error::input("the text is past the limit of 1 MiB").at(origin.clone()));
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    Ok(text
        .trim_end()
        .trim_end_matches(char::from(text::CTRL_Z))
        .into())
}

pub(super) fn expression(origin: &Origin, text: &str, scope: &Scope) -> Result<Expr> {
    Parser::whole(
        Source {
            origin,
            text: &clean(origin, text)?,
        },
        scope,
        &Budget::new(PARSE_TIME),
    )
}

pub(super) fn read(source: Source<'_>, settings: &[String]) -> Result<Game> {
    let source = Source {
        text: &clean(source.origin, source.text)?,
        ..source
    };
    let (statements, budget) = (statement::split(source)?, Budget::new(PARSE_TIME));
    let find = |key: &str| {
        statements
            .iter()
            .find(|statement| statement.key == key)
            .map(|statement| statement.value.clone())
    };
    let mut scope = Scope::new();

    let missing = || {
        source.mistake(
            0..0,
            "the game has no `piles`",
            "name one to four piles, as in `piles: x, y`",
        )
    };
    let piles = piles(
        Cursor::new(source, find("piles").ok_or_else(missing)?)?,
        &mut scope,
    )?;
    let mut settings = overrides(settings)?;
    if let Some(span) = find("const") {
        let constants = constants(
            Parser::new(Cursor::new(source, span)?, &scope, &budget),
            &mut settings,
        )?;
        scope.extend(constants);
    }
    if let Some((name, _)) = settings.first_key_value() {
        let constants = scope
            .iter()
            .filter(|(_, value)| value.as_int().is_some())
            .map(|(name, _)| name.as_str());
        return Err(Error::input(format!(
            "the game has no constant {}; {}",
            quote(name),
            suggest(name, constants)
        ))
        .at(Setting::Overrides));
    }
    let names = match find("players") {
        Some(span) => Names::parse(&source.text[span.clone()])
            .map_err(|error| source.mistake(span, &error.to_string(), ""))?,
        None => Names::new("Left", "Right")?,
    };
    let misere = match find("play").map(|span| (source.text[span.clone()].to_lowercase(), span)) {
        Some((word, _)) if ["misere", "misère"].contains(&word.as_str()) => true,
        Some((word, span)) if word != "normal" => {
            return Err(source.mistake(
                span,
                &format!("unknown way to play {}", quote(&word)),
                &suggest(&word, ["normal", "misere"]),
            ));
        }
        _ => false,
    };
    let mut legal = Expr::TRUE;
    if let Some(span) = find("where") {
        let mut parser = Parser::new(Cursor::new(source, span)?, &scope, &budget);
        legal = parser.expression()?;
        if parser.cursor.peek() == "," {
            return Err(parser.cursor.mistake(
                parser.cursor.at,
                "`where` takes one condition",
                "join conditions with `and`",
            ));
        }
        parser.cursor.expect("")?;
    }
    let mut moves: [Vec<Move>; 2] = Default::default();
    for statement in statements.iter().filter(|statement| statement.is_move()) {
        let parser = Parser::new(
            Cursor::new(source, statement.value.clone())?,
            &scope,
            &budget,
        );
        let copies = MoveReader {
            parser,
            piles: &piles,
            legal: &legal,
            statement,
        }
        .copies()?;
        budget.check().map_err(|_| {
            source.mistake(
                statement.value.clone(),
                "the game takes too long to read",
                "",
            )
        })?;
        for (moves, side) in moves.iter_mut().zip(["left", "right"]) {
            moves.extend(
                copies
                    .iter()
                    .filter(|_| ["both", side].contains(&statement.key))
                    .cloned(),
            );
        }
    }
    Ok(Game {
        piles,
        names,
        scope,
        legal,
        misere,
        moves,
    })
}

/// Reads a name that is being introduced.
fn new_name<'a>(cursor: &mut Cursor<'a>, is_taken: bool) -> Result<&'a str> {
    let name = cursor.peek();
    let fault = if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return Err(cursor.unexpected("a name"));
    } else if is_reserved(name) {
        "is reserved"
    } else if is_taken {
        "is already in use"
    } else if name.len() > MAX_NAME {
        "is longer than 64 characters"
    } else {
        return Ok(cursor.advance());
    };
    Err(cursor.mistake(
        cursor.at,
        &format!("the name {} {fault}", quote(name)),
        "choose another name",
    ))
}

/// Whether a list goes on.
fn more(cursor: &mut Cursor<'_>) -> Result<bool> {
    match cursor.peek() {
        "" => Ok(false),
        "," => Ok(cursor.eat(",")),
        _ => Err(cursor.unexpected("`,` or the end")),
    }
}

fn piles(mut cursor: Cursor<'_>, scope: &mut Scope) -> Result<Vec<String>> {
    let mut piles: Vec<String> = Vec::new();
    while piles.is_empty() || more(&mut cursor)? {
        if piles.len() == MAX_PILES {
            return Err(cursor.mistake(cursor.at, "a game has at most four piles", ""));
        }
        let is_taken = scope.contains_key(cursor.peek());
        let name = new_name(&mut cursor, is_taken)?;
        scope.insert(name.into(), Expr::Var(piles.len()));
        piles.push(name.into());
    }
    Ok(piles)
}

fn overrides(settings: &[String]) -> Result<Scope> {
    let read = |setting: &String| {
        let (name, value) = setting.split_once('=').ok_or_else(|| {
            Error::input(format!("expected NAME=VALUE, not {}", quote(setting)))
                .at(Setting::Overrides)
        })?;
        Ok((
            name.trim().into(),
            expression(&Setting::Overrides.into(), value, &Scope::new())?,
        ))
    };
    settings.iter().map(read).collect()
}

/// Reads `k = 3, m = k + 2`, taking what it uses out of `overrides`.
fn constants(mut parser: Parser<'_, '_>, overrides: &mut Scope) -> Result<Scope> {
    while parser.local.is_empty() || more(&mut parser.cursor)? {
        let is_taken = parser.lookup(parser.cursor.peek()).is_some();
        let name = new_name(&mut parser.cursor, is_taken)?;
        parser.cursor.expect("=")?;
        let (start, value) = (parser.cursor.at, parser.expression()?);
        if value.as_int().is_none() {
            return Err(parser
                .cursor
                .mistake(start, "a constant cannot depend on a pile", ""));
        }
        parser
            .local
            .insert(name, overrides.remove(name).unwrap_or(value));
    }
    Ok(parser
        .local
        .into_iter()
        .map(|(name, value)| (name.into(), value))
        .collect())
}

struct MoveReader<'a, 's> {
    parser: Parser<'a, 's>,
    piles: &'s [String],
    legal: &'s Expr,
    statement: &'s Statement,
}

impl MoveReader<'_, '_> {
    /// The move, once for each pile if it says `any`.
    fn copies(mut self) -> Result<Vec<Move>> {
        let tokens: Vec<&str> = (0..)
            .map(|ahead| self.parser.cursor.look(ahead))
            .take_while(|token| !token.is_empty())
            .collect();
        let mut depth: i64 = 0;
        let clauses = tokens.iter().position(|&token| {
            depth += i64::from(matches!(token, "(" | "{")) - i64::from(matches!(token, ")" | "}"));
            token == "for" || (token == "if" && depth <= 0)
        });
        let (clauses, has_any) = (clauses.unwrap_or(tokens.len()), tokens.contains(&"any"));
        let copies = if has_any { self.piles.len() } else { 1 };
        let copy = |pile: usize| {
            self.parser.local.clear();
            self.parser
                .local
                .extend(has_any.then_some(("any", Expr::Var(pile))));
            self.one(clauses)
        };
        (0..copies).map(copy).collect()
    }

    /// Reads the clauses from token `clauses` on, and then the changes, which use their names.
    fn one(&mut self, clauses: usize) -> Result<Move> {
        let (variables, results) = (
            self.piles.to_vec(),
            (0..self.piles.len()).map(Expr::Var).collect(),
        );
        let mut family = Move {
            variables,
            ranges: Vec::new(),
            condition: Expr::TRUE,
            results,
            line: self.statement.line,
        };
        let mut places: Vec<crate::base::source::Span> = Vec::new();
        (self.parser.cursor.at, self.parser.unreachable) = (clauses, false);
        while self.parser.cursor.eat("for") || (!places.is_empty() && self.parser.cursor.eat(",")) {
            let start = self.parser.cursor.at;
            self.range(&mut family)?;
            places.push(self.parser.cursor.span_from(start));
        }
        if self.parser.cursor.eat("if") {
            let cursor = &self.parser.cursor;
            if let Some(ahead) = (0..)
                .take_while(|&ahead| !cursor.look(ahead).is_empty())
                .find(|&ahead| cursor.look(ahead) == "for")
            {
                return Err(cursor.mistake(
                    cursor.at + ahead,
                    "`for` comes before `if`",
                    "write `CHANGES for ... if ...`",
                ));
            }
            family.condition = self.parser.plain_expression()?;
        }
        self.parser.cursor.expect("")?;
        (self.parser.cursor.at, self.parser.unreachable) =
            (0, family.condition.as_bool() == Some(false));
        self.changes(&mut family, clauses)?;
        for (index, place) in places.into_iter().enumerate() {
            let cutoff = cutoff::find(&family, index, self.legal);
            let range = &mut family.ranges[index];
            if matches!(range.values, Values::Span { to: None, .. })
                && !cutoff.as_ref().is_some_and(|cutoff| cutoff.is_reached)
            {
                let message = format!(
                    "no pile is sure to fall without bound as `{}` grows",
                    family.variables[range.variable]
                );
                let help = format!("give the range an upper end, as in `1..{}`", self.piles[0]);
                return Err(self.parser.cursor.source.mistake(place, &message, &help));
            }
            range.cutoff = cutoff.map(|cutoff| cutoff.condition);
        }
        Ok(family)
    }

    fn range(&mut self, family: &mut Move) -> Result<()> {
        let parser = &mut self.parser;
        if family.ranges.len() == MAX_NAMES {
            return Err(parser.cursor.mistake(
                parser.cursor.at,
                &format!("a move has at most {MAX_NAMES} ranges"),
                "",
            ));
        }
        let is_taken = parser.lookup(parser.cursor.peek()).is_some();
        let name = new_name(&mut parser.cursor, is_taken)?;
        parser.cursor.expect("in")?;
        let values = if parser.cursor.peek() == "{" {
            Values::Set(parser.set()?)
        } else if parser.cursor.peek() == "range" && parser.cursor.look(1) == "(" {
            return Err(parser.cursor.mistake(
                parser.cursor.at,
                "a range is `a..b`, `a..` or `{a, b, c}`",
                "`a..b` includes both ends",
            ));
        } else {
            let from = parser.plain_expression()?;
            parser.cursor.expect("..")?;
            let is_open = matches!(parser.cursor.peek(), "" | "," | "for" | "if");
            Values::Span {
                from,
                to: if is_open {
                    None
                } else {
                    Some(parser.plain_expression()?)
                },
            }
        };
        let variable = family.variables.len();
        parser.local.insert(name, Expr::Var(variable));
        family.variables.push(name.into());
        family.ranges.push(Range {
            variable,
            values,
            cutoff: None,
        });
        Ok(())
    }

    fn changes(&mut self, family: &mut Move, clauses: usize) -> Result<()> {
        let (parser, mut changed) = (&mut self.parser, [false; MAX_PILES]);
        loop {
            let (start, name) = (parser.cursor.at, parser.cursor.peek());
            let pile = match parser.lookup(name) {
                Some(&Expr::Var(pile)) if pile < self.piles.len() => pile,
                _ if name.is_empty() || start == clauses => {
                    return Err(parser.cursor.unexpected("a change such as `x -= 1`"));
                }
                _ => {
                    let help = suggest(name, self.piles.iter().map(String::as_str).chain(["any"]));
                    return Err(parser.cursor.mistake(
                        start,
                        &format!("{} is not a pile", quote(name)),
                        &help,
                    ));
                }
            };
            if std::mem::replace(&mut changed[pile], true) {
                let help = if parser.local.contains_key("any") {
                    "`any` is each pile in turn; write those moves out"
                } else {
                    "join the two changes"
                };
                return Err(parser.cursor.mistake(
                    start,
                    &format!("the move changes `{}` twice", self.piles[pile]),
                    help,
                ));
            }
            parser.cursor.advance();
            family.results[pile] = if parser.cursor.eat("-=") {
                Expr::Var(pile) - parser.plain_expression()?
            } else if parser.cursor.eat("+=") {
                Expr::Var(pile) + parser.plain_expression()?
            } else if parser.cursor.eat("=") {
                parser.plain_expression()?
            } else {
                return Err(parser.cursor.unexpected("`-=`, `+=` or `=`"));
            };
            if parser.cursor.at == clauses {
                return Ok(());
            }
            parser.cursor.expect(",")?;
        }
    }
}
