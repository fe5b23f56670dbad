//! Reading the key `output`.

use super::generators::Clause;
use super::lex::Cursor;
use super::parse::Parser;
use super::print::Level;
use super::split::split_with_text;
use super::vocabulary::{AskedPile, Vocabulary};
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::base::source::{Source, Span};
use crate::base::text;
use crate::bounds::asks::replaced_in;
use crate::bounds::intervals::Bounds;
use crate::kernel::expr::{Expr, List, Term, TermRef};
use crate::kernel::game::{Game, OutputLine, Text};

pub(super) fn cursor(source: Source<'_>, span: Span) -> Result<Cursor<'_>> {
    Ok(Cursor::of(
        source,
        split_with_text(source, span.clone())?,
        span.start,
    ))
}

/// The names of a case as it starts, and the questions.
pub(super) fn vocabulary(game: &Game) -> Vocabulary {
    let mut vocabulary =
        Vocabulary::of_case(&game.problem, &game.constants).with_definitions(&game.definitions);
    for (number, list) in game.lists().iter().enumerate() {
        let name = &game.piles[game.singles() + number];
        vocabulary.numbers.remove(name);
        vocabulary.lists.insert(
            name.clone(),
            list.start
                .clone()
                .unwrap_or_else(|| game.whole_list(number)),
        );
    }
    let asked = |pile: usize| AskedPile {
        name: game.piles[pile].clone(),
        pile,
        is_list: pile >= game.singles(),
    };
    vocabulary.asked = game.declared_order().into_iter().map(asked).collect();
    vocabulary
}

pub(super) fn read_line(parser: &mut Parser<'_, '_>) -> Result<OutputLine> {
    let cursor = &parser.cursor;
    if cursor.token(cursor.find_outside_groups(&["for"])) == "for" {
        let fix =
            "write `[item for i in 1..n]` for one line, or `\"\\n\".join(...)` for a line each";
        return Err(cursor.mistake(cursor.at, "a loop needs brackets", fix));
    }
    let start = cursor.at;
    let mut items = vec![parser.text()?];

    while parser.cursor.eat(",") {
        items.push(parser.text()?);
    }
    let condition = parser
        .cursor
        .eat("if")
        .then(|| parser.plain_expression())
        .transpose()?;
    let text = parser.cursor.written(start..parser.cursor.at);
    parser.cursor.expect("")?;
    Ok(OutputLine {
        text,
        items: Text::Several(items),
        condition: condition.unwrap_or(Expr::TRUE),
    })
}

/// The bounds of `pile`, which no case gives a value, if each question of the output does and nothing else reads it.
pub(super) fn bounds_if_always_given(game: &Game, pile: usize) -> Option<Interval> {
    let output = game.output(&game.names, Player::Left);
    let is_given = output.asks().all(|ask| ask.replacement(pile).is_some());
    let is_the_pile = |term: TermRef<'_>| term == TermRef::Number(&Expr::Var(pile));
    let is_worked_with = game
        .problem
        .start
        .iter()
        .any(|start| start.1.mentions(|other| other == pile));
    (is_given && !output.reads_winning() && !output.terms().any(is_the_pile) && !is_worked_with)
        .then_some(())?;
    let lists = game.problem.list_bounds();
    let values = replaced_in(&output.0, &Bounds::new(&game.problem.bounds, &lists)).into_iter();
    let values = values
        .filter(|own| own.0 == pile)
        .map(|own| own.1)
        .reduce(Interval::union)?;
    Some(if game.is_signed(pile) {
        values
    } else {
        values.intersection(Interval::at_least(0))
    })
}

/// What stands for a list of piles that only the output's questions give.
pub(super) fn stand_in(pile: usize) -> List {
    List::Repeat(Box::new(List::Items(vec![Expr::Var(pile)])), Expr::int(0))
}

fn is_quoted(token: &str) -> bool {
    text::unquote(token).is_some()
}

impl Parser<'_, '_> {
    /// Reads one item, or a list of them. It leaves an `if` without an `else` alone.
    fn text(&mut self) -> Result<Text> {
        self.descend(self.cursor.at)?;
        let then = self.concatenation()?;
        let has_else = self.cursor.peek() == "if"
            && self
                .cursor
                .token(self.cursor.find_outside_groups(&["else", ",", "for"]))
                == "else";
        let text = if has_else {
            self.cursor.advance();
            let condition = self.plain_expression()?;
            self.cursor.expect("else")?;
            Text::If(condition, Box::new([then, self.text()?]))
        } else {
            then
        };
        self.nesting -= 1;
        Ok(text)
    }

    fn concatenation(&mut self) -> Result<Text> {
        if self.cursor.peek() == "f" && is_quoted(self.cursor.look(1)) {
            let fix = "join the parts, as in `\"Case \" + str(n)`";
            return Err(self
                .cursor
                .mistake(self.cursor.at, "there are no f-strings", fix));
        }
        if !self.is_at_text() {
            return Ok(match self.term(Level::Span)? {
                Term::Number(number) => Text::Number(number),
                Term::List(list) => Text::List(list),
            });
        }
        let is_a_list = self.cursor.peek() == "[";
        let mut parts = vec![self.piece()?];
        while self.cursor.eat("+") {
            if !self.is_at_text() || is_a_list != (self.cursor.peek() == "[") {
                return Err(self
                    .cursor
                    .unexpected("text")
                    .with_fix("write `str(n)` for a number, or part the items with commas"));
            }
            parts.push(self.piece()?);
        }
        if !["", ",", "if", "else", "for", ")", "]"].contains(&self.cursor.peek()) {
            return Err(self
                .cursor
                .unexpected("`,` or the end")
                .with_fix("text can only be printed or joined; for a condition write `wins`"));
        }
        Ok(match parts.len() {
            1 => parts.remove(0),
            _ if is_a_list => Text::Several(parts),
            _ => Text::Join(String::new(), Box::new(Text::Several(parts))),
        })
    }

    /// Whether text comes next, or brackets that hold some.
    fn is_at_text(&self) -> bool {
        let cursor = &self.cursor;
        let is_text = |ahead: usize| match (cursor.look(ahead), cursor.look(ahead + 1)) {
            ("str", next) => next == "(" && self.defined_function("str").is_none(),
            ("winner", next) => {
                self.defined_function("winner").is_none()
                    && (next == "(" || !self.is_taken("winner"))
            }
            (token, _) => is_quoted(token),
        };
        match cursor.peek() {
            "(" | "[" => (1..cursor.group_length(0)).any(is_text),
            _ => is_text(0),
        }
    }

    fn piece(&mut self) -> Result<Text> {
        let start = self.cursor.at;
        match self.cursor.peek() {
            "(" | "[" => self.items(),
            "str" => {
                self.cursor.at += 2;
                let number = self.expression()?;
                self.cursor.expect(")").map(|()| Text::Number(number))
            }
            "winner" => {
                self.cursor.advance();
                let (ask, parts) = self.ask()?;
                parts
                    .into_iter()
                    .find_map(|part| part.fault)
                    .map_or(Ok(Text::Winner(ask)), Err)
            }
            quoted => {
                self.cursor.advance();
                let literal = unescaped(quoted).map_err(|message| {
                    self.cursor.mistake(
                        start,
                        &message,
                        "the escapes are `\\n`, `\\t`, `\\\\` and a quote",
                    )
                })?;
                if !self.cursor.eat(".") {
                    return Ok(Text::Literal(literal));
                }
                self.cursor
                    .expect("join")
                    .map_err(|error| error.with_fix("text has only `.join(...)`"))?;
                if self.cursor.peek() != "(" {
                    return Err(self.cursor.unexpected("`(`"));
                }
                Ok(Text::Join(literal, Box::new(self.items()?)))
            }
        }
    }

    /// Reads items or a generator of them, between brackets.
    fn items(&mut self) -> Result<Text> {
        let close = if self.cursor.peek() == "(" { ")" } else { "]" };
        if let Some((element, clauses)) = self.loops(close, Self::text)? {
            let around = |element: Text, clause: Clause| {
                let (each, parts) = clause.around(element);
                parts
                    .into_iter()
                    .find_map(|part| part.fault)
                    .map_or(Ok(Text::Loop(each)), Err)
            };
            return clauses.into_iter().rev().try_fold(element, around);
        }
        self.cursor.advance();
        let mut items: Vec<Text> = Vec::new();
        while !self.cursor.eat(close) {
            items.push(self.text()?);
            if self.cursor.peek() != close && !self.cursor.eat(",") {
                return Err(self.cursor.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(Text::Several(items))
    }
}

/// The text between the quotes of a token.
fn unescaped(quoted: &str) -> Result<String, String> {
    let mut characters = quoted.chars();
    characters.next();
    characters.next_back();
    let mut literal = String::new();
    while let Some(character) = characters.next() {
        literal.push(
            match (
                character,
                (character == '\\').then(|| characters.next()).flatten(),
            ) {
                (_, Some('n')) => '\n',
                ('\t', _) | (_, Some('t')) => '\t',
                (_, Some(own @ ('\\' | '"' | '\'' | '”' | '’'))) => own,
                (_, Some(other)) => {
                    return Err(format!(
                        "{} is no escape",
                        text::quote(format!("\\{other}"))
                    ));
                }
                _ if text::is_control(character) => {
                    return Err("the text holds a control character".into());
                }
                _ => character,
            },
        );
    }
    Ok(literal)
}
