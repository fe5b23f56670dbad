//! A place among tokens, and errors that point at them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::number::is_number;
use super::split::split;
use super::token::{Token, nesting};
use crate::base::error::{Error, Result};
use crate::base::source::{Source, Span};
use crate::base::text::{printable, quote};

/// A place in a list of tokens. Past the last token stands an empty one.
pub(crate) struct Cursor<'a> {
    pub source: Source<'a>,
    tokens: Vec<Token<'a>>,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// Splits the `span` of `source` into tokens.
    pub fn new(source: Source<'a>, span: Span) -> Result<Self> {
        let tokens = split(source, span.clone(), &[])?;
        Ok(Self::of(source, tokens, span.start))
    }

    /// The `tokens` of a text that begins at the offset `start`.
    pub(super) fn of(source: Source<'a>, mut tokens: Vec<Token<'a>>, start: usize) -> Self {
        let end = tokens.last().map_or(start, |last| last.span.end);
        tokens.push(Token {
            text: "",
            span: end..end,
        });
        Self {
            source,
            tokens,
            at: 0,
        }
    }

    /// The token at this place.
    pub fn token(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The tokens at these places, as they are written.
    pub fn written(&self, places: Range<usize>) -> String {
        let span = self.tokens[places.start].span.start..self.tokens[places.end - 1].span.end;
        printable(self.source.text.get(span).unwrap_or_default())
    }

    /// Whether no blank parts the token at this place from the one before.
    pub fn touches_the_last(&self, at: usize) -> bool {
        self.tokens[at - 1].touches(&self.tokens[at])
    }

    /// The tokens from `at` on, each with its place and with how many brackets are open after it.
    fn depths(&self, at: usize) -> impl Iterator<Item = (usize, &'a str, isize)> {
        (at..self.tokens.len()).scan(0, |depth: &mut isize, at| {
            let token = self.token(at);
            *depth += nesting(token);
            Some((at, token, *depth))
        })
    }

    /// How many tokens the group takes whose bracket is `ahead` places on.
    pub fn group_length(&self, ahead: usize) -> usize {
        1 + self
            .depths(self.at + ahead)
            .take_while(|&(.., depth)| depth > 0)
            .count()
    }

    /// How far ahead `wanted` is, directly within the group that opens here.
    pub fn find_within_group(&self, wanted: &str) -> Option<usize> {
        let mut group = self.depths(self.at).take_while(|&(.., depth)| depth > 0);
        group.position(|(_, token, depth)| depth == 1 && token == wanted)
    }

    /// The place of the next of the `wanted` tokens outside all brackets, or of the end.
    pub fn find_outside_groups(&self, wanted: &[&str]) -> usize {
        let found = self
            .depths(self.at)
            .find(|(_, token, depth)| *depth <= 0 && wanted.contains(token));
        found.map_or(self.tokens.len() - 1, |(at, ..)| at)
    }

    /// Where the `for` and `if` after a move's changes begin. An `if` whose `else` comes next is part of a change.
    pub fn find_clauses(&self) -> usize {
        let outside = self.depths(self.at).filter(|(.., depth)| *depth <= 0);
        let mut words = outside.filter(|(_, token, _)| ["for", "if", "else"].contains(token));
        loop {
            match (words.next(), words.next()) {
                (Some((_, "if", _)), Some((_, "else", _))) => {}
                (first, _) => return first.map_or(self.tokens.len() - 1, |(at, ..)| at),
            }
        }
    }

    /// The tokens that are not called as functions.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        (0..self.tokens.len())
            .filter(|at| self.token(at + 1) != "(")
            .map(|at| self.token(at))
    }

    /// The tokens that stand right before one of `next`.
    pub fn before(&self, next: &[&str]) -> impl Iterator<Item = &'a str> {
        (0..self.tokens.len())
            .filter(|at| next.contains(&self.token(at + 1)))
            .map(|at| self.token(at))
    }

    /// [`Self::names`], less those that a `for` brings in.
    pub fn free_names(&self) -> BTreeSet<&'a str> {
        let mut names: BTreeSet<&'a str> = self.names().collect();
        for at in (0..self.tokens.len()).filter(|&at| self.token(at) == "for") {
            names.remove(self.token(at + 1));
        }
        names
    }

    /// The token `ahead` places on.
    pub fn look(&self, ahead: usize) -> &'a str {
        self.token(self.at + ahead)
    }

    pub fn peek(&self) -> &'a str {
        self.look(0)
    }

    pub fn advance(&mut self) -> &'a str {
        let token = self.peek();
        self.at += usize::from(!token.is_empty());
        token
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && self.advance() == token
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            return Ok(());
        }
        Err(self.unexpected(&if token.is_empty() {
            "the end".into()
        } else {
            quote(token)
        }))
    }

    /// The text from token `start` up to the current one, or the current one if there is none.
    pub fn span_from(&self, start: usize) -> Span {
        self.tokens[start].span.start..self.tokens[self.at.saturating_sub(1).max(start)].span.end
    }

    /// An error about the tokens from `start` on.
    pub fn mistake(&self, start: usize, message: &str, help: &str) -> Error {
        self.source.mistake(self.span_from(start), message, help)
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        let help = match self.peek() {
            "=" => "to compare, write `==`",
            "if" | "else" => "write `(a if condition else b)`, in parentheses",
            ":" => "each `key: value` needs its own line, or a `;` before it",
            "not" => "put `not ...` in parentheses",
            "|" => "for an absolute value write `abs(x)`",
            token if is_number(token) && is_number(self.token(self.at.wrapping_sub(1))) => {
                "write a number without blanks, and a choice as a set, as in `{1, 2}`"
            }
            _ => "",
        };
        let found = if self.peek().is_empty() {
            "the end".into()
        } else {
            quote(self.peek())
        };
        self.mistake(
            self.at,
            &format!("expected {expected}, found {found}"),
            help,
        )
    }
}

/// Whether a list with commas goes on.
pub(super) fn more(cursor: &mut Cursor<'_>) -> Result<bool> {
    match cursor.peek() {
        "" => Ok(false),
        "," => Ok(cursor.eat(",")),
        _ => Err(cursor.unexpected("`,` or the end")),
    }
}
