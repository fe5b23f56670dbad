//! A solution to submit. A [`plan`] is built once, as a `tree`, and each language then writes that out.
//!
//! Imports go one way: `plan` and `tree`, then `helpers`, then `build` and `languages`, then `widen` and `shrink`.

mod build;
mod header;
mod helpers;
mod languages;
pub mod plan;
pub(crate) mod setter;
mod shrink;
mod smt;
#[cfg(test)]
mod tests;
mod tree;
mod widen;

use self::build::{build, names};

pub use self::languages::Language;
use self::plan::Export;
use self::plan::reliance::Admitted;
use self::shrink::MAX_SOURCE;
pub use self::smt::smt;
use self::tree::Program;
use crate::base::error::Result;

/// A program that reads the judge's input and prints each case's winner.
pub fn program(export: &Export, language: Language) -> Result<String> {
    let write = |mut tree: Program, admitted: &Admitted| {
        if language == Language::Java {
            tree.split_long_functions();
        }
        names::assign(&mut tree, export.input.problem.lists.len());
        language.write(&header::lines(export, admitted, language), &tree)
    };
    let (tree, admitted) = widen::most_lenient(export, language)?;
    let mut source = write(tree, &admitted)?;
    // First the tables stop being readable, and then they stop at the limits.
    let mut members = usize::MAX;
    for admitted in [admitted, export.admitted_as_stated()] {
        if source.len() <= MAX_SOURCE {
            break;
        }
        let mut tree = build(export, &admitted)?;
        let left = shrink::clip(&mut tree);
        if left < std::mem::replace(&mut members, left) {
            shrink::pack(&mut tree, export, language.most_steps());
            source = write(tree, &admitted)?;
        }
    }
    Ok(source)
}

/// What may keep a judge from accepting `source`, which is the [`program`] in this language.
pub fn notes(export: &Export, language: Language, source: &str) -> Vec<String> {
    let slow =
        header::slowness(export, language).map(|slowness| format!("at the limits {slowness}"));
    let long = (source.len() > MAX_SOURCE).then(|| {
        format!(
            "the source has {} bytes, and some judges take only {MAX_SOURCE}",
            source.len()
        )
    });
    slow.into_iter().chain(long).collect()
}
