//! A solution to submit. A [`plan`] is built once, as a `tree`, and each language then writes that out.
//!
//! Imports go one way: `plan` and `tree`, then `helpers`, then `build` and `languages`, then `widen`.

mod build;
mod header;
mod helpers;
mod languages;
pub mod plan;
pub(crate) mod setter;
mod smt;
#[cfg(test)]
mod tests;
mod tree;
mod widen;

pub use self::languages::Language;
use self::plan::Export;
pub use self::smt::smt;
use crate::base::error::Result;

/// A program that reads the judge's input and prints each case's winner.
pub fn program(export: &Export, language: Language) -> Result<String> {
    let (program, admitted) = widen::most_lenient(export, language)?;
    language.write(&header::lines(export, &admitted), &program)
}
