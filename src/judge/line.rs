//! One line of cases, read with every check. The fast readers only repeat what this one accepts.

use super::gaps;
use crate::base::decimal::{pile, starts_a_blank, trim};
use crate::base::error::{Error, Result};
use crate::base::text::{self, quote};
use crate::kernel::game::MAX_PILES;

/// What stands between the numbers of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Blank,
    Comma,
    Semicolon,
}

impl Separator {
    /// The separator that `content` uses. Where both occur, commas are decimal commas.
    pub fn of(content: &[u8]) -> Self {
        if content.contains(&b';') {
            Self::Semicolon
        } else if content.contains(&b',') {
            Self::Comma
        } else {
            Self::Blank
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Blank => "blanks",
            Self::Comma => "commas",
            Self::Semicolon => "semicolons",
        }
    }

    /// Splits `content` into its first cell and, if a separator follows it, the rest.
    pub fn split(self, content: &[u8]) -> (&[u8], Option<&[u8]>) {
        let end = match self {
            Self::Blank => (0..content.len())
                .find(|&at| content[at] & 0xF0 != b'0' && starts_a_blank(content, at)),
            Self::Comma => memchr::memchr(b',', content),
            Self::Semicolon => memchr::memchr(b';', content),
        };
        match end {
            None => (content, None),
            Some(end) => (
                trim(&content[..end]),
                Some(trim(&content[end + usize::from(self != Self::Blank)..])),
            ),
        }
    }
}

/// The numbers on a line, each as its digits with no leading zero.
#[derive(Default)]
pub(crate) struct LineNumbers<'a> {
    first: [&'a [u8]; MAX_PILES],
    pub count: usize,
}

impl<'a> LineNumbers<'a> {
    pub fn digits(&self) -> &[&'a [u8]] {
        &self.first[..self.count.min(MAX_PILES)]
    }

    pub fn all_zero(&self) -> bool {
        self.count <= MAX_PILES && self.digits().iter().all(|&digits| digits == b"0")
    }
}

/// A line that should hold `wanted` numbers, without its comment, outer blanks and empty trailing cells.
pub(crate) fn content(line: &[u8], wanted: usize) -> &[u8] {
    let line = text::without_ctrl_z(line);
    let comment = memchr::memchr(b'#', line).filter(|&at| gaps::is_comment(line, at, wanted));
    let mut content = &line[..comment.unwrap_or(line.len())];
    loop {
        content = match trim(content) {
            [rest @ .., b',' | b';'] => rest,
            [rest @ .., b'"', b'"']
                if matches!(rest.last(), None | Some(b',' | b';' | b' ' | b'\t')) =>
            {
                rest
            }
            // A spreadsheet quotes a cell that holds a comment.
            b"\"" if comment.is_some() => b"",
            content => return content,
        };
    }
}

/// Reads the numbers in `content`.
pub(crate) fn numbers(content: &[u8], separator: Separator) -> Result<LineNumbers<'_>> {
    let mut numbers = LineNumbers::default();
    let mut unread = Some(content).filter(|content| !content.is_empty());
    while let Some(text) = unread {
        let cell: &[u8];
        (cell, unread) = separator.split(text);
        let digits = pile(cell).map_err(|error| match Separator::of(content) {
            // The other reading is worth a mention only if it would have worked.
            other if other != separator && self::numbers(content, other).is_ok() => {
                Error::input(format!(
                    "{} is separated by {}, but the first case by {}",
                    quote(content),
                    other.name(),
                    separator.name()
                ))
            }
            _ => gaps::explain(cell, error),
        })?;
        if let Some(slot) = numbers.first.get_mut(numbers.count) {
            *slot = digits;
        }
        numbers.count += 1;
    }
    Ok(numbers)
}
