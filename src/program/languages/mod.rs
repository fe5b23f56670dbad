//! From a program's tree to its text. A language knows nothing of games.

mod braces;
mod python;
#[cfg(test)]
mod tests;
mod text;

pub(super) use self::braces::testlib::write as testlib_validator;
use self::braces::{Cpp, Rust};
pub(super) use self::python::validator::write as python_validator;
use super::tree::Program;
use crate::base::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Python,
    Rust,
}

impl Language {
    /// Whether its numbers have 64 or 128 bits, and not any length.
    pub(super) fn has_fixed_width(self) -> bool {
        self != Self::Python
    }

    /// The source of `program`, under these lines of comment.
    pub(super) fn write(self, header: &[String], program: &Program) -> Result<String> {
        let (mark, code) = match self {
            Self::Cpp => ("//", braces::write::<Cpp>(program)?),
            Self::Python => ("#", python::write(program)),
            Self::Rust => ("//", braces::write::<Rust>(program)?),
        };
        let header: String = header
            .iter()
            .map(|line| text::comment(mark, line))
            .collect();
        Ok(header + &code)
    }
}
