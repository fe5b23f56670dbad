//! Words, numbers and symbols.

use crate::base::error::{Error, Result};
use crate::base::source::{Source, Span};
use crate::base::text::quote;

/// Longer ones first.
const SYMBOLS: [&str; 33] = [
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "..", "+=", "-=", "*=", "/=", "+",
    "-", "*", "/", "%", "&", "|", "^", "<", ">", "=", "!", "(", ")", "{", "}", ",", ":",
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
                rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(rest.len())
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

    /// The token `ahead` places on.
    pub fn look(&self, ahead: usize) -> &'a str {
        self.tokens
            .get(self.at + ahead)
            .map_or("", |span| &self.source.text[span.clone()])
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
            "*=" | "/=" => "a change is `pile -= e`, `pile += e` or `pile = e`, as in `n = n // 2`",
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

fn stray_help(character: char) -> &'static str {
    match character {
        '.' => "values are whole numbers, and a range is `a..b`",
        '[' | ']' => "a set is written `{a, b}`",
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
