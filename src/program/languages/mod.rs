//! From a program's tree to its text. A language knows nothing of games.

mod braces;
mod python;
#[cfg(test)]
mod tests;
mod text;

pub(super) use self::braces::testlib::write as testlib_validator;
use self::braces::{Cpp, Java, Rust};
pub(super) use self::python::validator::write as python_validator;
use super::plan::cost::MAX_STEPS;
use super::tree::Program;
use crate::base::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Cpp, Self::Java, Self::Python, Self::Rust];

    /// That of its format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "python",
            Self::Rust => "rust",
        }
    }

    /// The steps of a program that it gets through in 2 s.
    pub(super) fn most_steps(self) -> f64 {
        match self {
            Self::Python => 4e7,
            _ => MAX_STEPS,
        }
    }

    /// Whether its plain numbers have 64 bits, and longer ones cost more.
    pub(super) fn has_fixed_width(self) -> bool {
        self != Self::Python
    }

    /// The source of `program`, under these lines of comment.
    pub(super) fn write(self, header: &[String], program: &Program) -> Result<String> {
        let (mark, code) = match self {
            Self::Cpp => ("//", braces::write(&Cpp, program)?),
            Self::Java => ("//", braces::write(&Java, program)?),
            Self::Python => ("#", python::write(program)),
            Self::Rust => ("//", braces::write(&Rust, program)?),
        };
        let comment = |line: &String| match self {
            Self::Java => text::comment(mark, &Java::comment(line)),
            _ => text::comment(mark, line),
        };
        let header: String = header.iter().map(comment).collect();
        Ok(header + &code)
    }
}
