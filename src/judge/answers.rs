//! The answer to one whole case.

use super::verdicts::VerdictLines;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::game::{Output, State};
use crate::solver::Solver;

pub(super) struct Answers {
    pub solver: Solver,
    pub first: Player,
    /// Missing if one of two verdicts is all that is printed.
    pub output: Option<Output>,
}

impl Answers {
    /// The same answers, for another thread.
    pub fn helper(&self) -> Self {
        Self {
            solver: self.solver.helper(),
            first: self.first,
            output: self.output.clone(),
        }
    }

    pub fn append(
        &mut self,
        case: &State,
        verdicts: &VerdictLines,
        unwritten: &mut Vec<u8>,
        budget: &Budget,
    ) -> Result<()> {
        match &self.output {
            None => verdicts.write(
                &[self.solver.wins_case(case, self.first, budget)?.into()],
                unwritten,
            ),
            Some(output) => unwritten.extend(
                self.solver
                    .answer(output, case, self.first, None, budget)?
                    .bytes(),
            ),
        }
        Ok(())
    }
}
