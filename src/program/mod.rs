//! A solution to submit. It is built once, as a [`tree`], and each language then writes that out.

mod build;
mod header;
mod languages;
pub mod plan;
mod smt;
#[cfg(test)]
mod tests;
mod tree;

use self::build::leeway;
pub(crate) use self::header::cost;
use self::languages::{cpp, python, rust, text};
use self::plan::Export;
pub use self::smt::smt;
use crate::base::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Python,
    Rust,
}

/// A program that reads the judge's input and prints each case's winner.
pub fn program(export: &Export, language: Language) -> Result<String> {
    let (program, admitted) = leeway::most_lenient(export, language)?;
    let verdicts = [export.first, export.first.opponent()].map(|player| export.game.name(player));
    let is_wide = || match program.widest() {
        Some(..=63) => Ok(false),
        Some(..=126) => Ok(true),
        _ => Err(Error::undecided(
            "within the limits, a value may need more than 128 bits; export python instead",
        )),
    };
    let (mark, code) = match language {
        Language::Cpp => ("//", cpp::write(&program, is_wide()?, verdicts)),
        Language::Python => ("#", python::write(&program, verdicts)),
        Language::Rust => ("//", rust::write(&program, is_wide()?, verdicts)),
    };
    let header: String = header::lines(export, &admitted)
        .iter()
        .map(|line| text::comment(mark, line))
        .collect();
    Ok(header + &code)
}
