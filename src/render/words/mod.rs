//! Reports in words.

pub(super) mod automaton;
mod cases;
mod check;
mod derive;
pub(super) mod description;
mod explain;
pub(super) mod grundy;
mod listings;
pub(super) mod lists;
mod moves;
mod play;
pub(super) mod rule;
pub(super) mod status;
mod sums;

pub use self::listings::games;
pub(super) use self::listings::{outcome_count, outcome_meaning};
use super::Style;

pub trait Words {
    /// Whole lines.
    fn words(&self, style: &Style) -> String;
}

/// Marks the text of an expression within a sentence.
pub(super) type Code<'a> = &'a dyn Fn(String) -> String;

pub(super) fn unmarked(text: String) -> String {
    text
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).collect()
}
