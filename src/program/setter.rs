//! The programs that a setter needs besides a solution: input validators, and wrong solutions.

use super::build::unaided::unaided;
use super::build::validator::validator;
use super::build::{build, names};
use super::languages::{self, Language};
use super::plan::Export;
use super::plan::reliance::{Admitted, Ranges};
use crate::base::error::Result;
use crate::judge::input::Input;
use crate::kernel::game::Game;

/// Each accepts just the files that keep the layout and the limits, to the last blank.
pub(crate) struct Validators {
    /// It exits with 42 for such a file.
    pub python: String,
    /// On testlib.h, unless the numbers are too large for that.
    pub testlib: Result<String>,
}

impl Validators {
    pub fn new(game: &Game, input: &Input) -> Result<Self> {
        let mut tree =
            validator(game, input).map_err(|error| error.at("in the input validator"))?;
        names::assign(&mut tree.program, input.problem.lists.len());
        Ok(Self {
            python: languages::python_validator(&tree),
            testlib: languages::testlib_validator(&tree),
        })
    }
}

/// A program in Python for an `export` whose output was changed. It checks no limit.
pub(crate) fn wrong_solution(export: &Export) -> Result<String> {
    let (input, output) = (&export.input, &export.output);
    let admitted = Admitted::new(input, &Ranges::stated(input), &[]);
    let mut program = match output.reads_winning() || output.asks().next().is_some() {
        true => build(export, &admitted)?,
        false => unaided(export, &admitted)?,
    };
    names::assign(&mut program, input.problem.lists.len());
    Language::Python.write(&[], &program)
}
