//! The problem as a statement would put it: the game, the input and the output.

mod draft;
mod glossary;
mod input;
mod output;
mod pasted;
mod rules;

pub(super) use self::draft::{Markup, Statement};
