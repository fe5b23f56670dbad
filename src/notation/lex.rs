//! Words, numbers and symbols.

use std::collections::BTreeSet;

use crate::base::error::{Error, Result};
use crate::base::source::{Source, Span};
use crate::base::text::quote;

/// Longer ones first.
const SYMBOLS: [&str; 37] = [
    "//=", "%=", "[", "]", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "..", "+=",
    "-=", "*=", "/=", "+", "-", "*", "/", "%", "&", "|", "^", "<", ">", "=", "!", "(", ")", "{",
    "}", ",", ":",
];

/// A place in a list of tokens. Past the last token stands an empty one.
pub(crate) struct Cursor<'a> {
    pub source: Source<'a>,
    tokens: Vec<Span>,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// Splits the `span` of `source` into tokens.
    pub fn new(source: Source<'a>, span: Span) -> Result<Self> {
        let mut tokens: Vec<Span> = Vec::new();
        let mut rest = source.text[span.clone()].trim_start();
        while let Some(first) = rest.chars().next() {
            let start = span.end - rest.len();
            let length = if first.is_ascii_alphanumeric() || first == '_' {
                word_length(rest)
            } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                symbol.len()
            } else {
                let message = format!("unexpected {}", quote(first.to_string()));
                return Err(source.mistake(
                    start..start + first.len_utf8(),
                    &message,
                    stray_help(first),
                ));
            };
            tokens.push(start..start + length);
            rest = rest[length..].trim_start();
        }
        let end = tokens.last().map_or(span.start, |last| last.end);
        tokens.push(end..end);
        Ok(Self {
            source,
            tokens,
            at: 0,
        })
    }

    /// The token at this place.
    pub fn token(&self, at: usize) -> &'a str {
        self.tokens
            .get(at)
            .map_or("", |span| &self.source.text[span.clone()])
    }

    /// Whether no blank parts the next token from the one before.
    pub fn touches_the_last(&self) -> bool {
        self.tokens[self.at - 1].end == self.tokens[self.at].start
    }

    /// The tokens from `at` on, each with its place and with how many brackets are open after it.
    fn depths(&self, at: usize) -> impl Iterator<Item = (usize, &'a str, isize)> {
        (at..self.tokens.len()).scan(0, |depth: &mut isize, at| {
            let token = self.token(at);
            *depth += isize::from(matches!(token, "(" | "[" | "{"))
                - isize::from(matches!(token, ")" | "]" | "}"));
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
        self.tokens[start].start..self.tokens[self.at.saturating_sub(1).max(start)].end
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

/// The length of the name or number that starts `text`. A point belongs to it only as in `2.5e5`.
fn word_length(text: &str) -> usize {
    let length = |text: &str| {
        text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(text.len())
    };
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let first = length(text);
    match text[first..].strip_prefix('.') {
        Some(rest)
            if is_number(text) && is_number(rest) && rest[..length(rest)].contains(['e', 'E']) =>
        {
            first + 1 + length(rest)
        }
        _ => first,
    }
}

fn stray_help(character: char) -> &'static str {
    match character {
        '.' => "values are whole numbers, and a range is `a..b`",

        '?' => "write `a if condition else b`",
        '~' => "write `-x - 1`",
        '≤' | '≥' | '≠' => "write `<=`, `>=` or `!=`",
        '−' | '–' | '—' => "write `-`",
        '×' | '·' => "write `*`",
        '…' => "write `..`",
        '\0' | char::REPLACEMENT_CHARACTER => "save the file as UTF-8",
        _ if character.is_alphabetic() => "a name is made of ASCII letters, digits and `_`",
        _ => "",
    }
}
