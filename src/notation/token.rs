//! A word, a number or a symbol.

use crate::base::source::Span;

#[derive(Clone)]
pub(super) struct Token<'a> {
    /// How it is read, which may not be how it is written.
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    /// Whether no blank parts it from `next`.
    pub fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }
}

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

pub(super) fn is_comparison(token: &str) -> bool {
    matches!(token, "<" | "<=" | ">" | ">=" | "==" | "!=" | "in")
}

/// How many more brackets are open after this token than before it.
pub(super) fn nesting(token: &str) -> isize {
    isize::from(matches!(token, "(" | "[" | "{")) - isize::from(matches!(token, ")" | "]" | "}"))
}
