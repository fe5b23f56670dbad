//! Giving up on a table as soon as it is clear that its budget will not last.

use crate::base::budget::Budget;
use crate::base::error::Result;

pub(super) struct Pace {
    cells: usize,
    /// The cells done and the steps spent at the latest forecast.
    done: usize,
    spent: u64,
}

impl Pace {
    /// For so many cells, each of which takes at least these steps.
    pub fn new(cells: usize, least_steps: f64, budget: &Budget) -> Result<Self> {
        budget.expect_room((cells as f64 * least_steps) as u64)?;
        Ok(Self {
            cells,
            done: 0,
            spent: budget.spent(),
        })
    }

    /// Reports progress, and fails if the cells that are left cannot be done at the latest rate.
    pub fn keep(&mut self, done: usize, budget: &Budget) -> Result<()> {
        /// A rate is taken over this part of the steps that are left, so that a few dear cells do not decide.
        const SAMPLE: u64 = 32;
        budget.report(done, self.cells);
        let steps = budget.spent() - self.spent;
        if steps < budget.left() / SAMPLE || done <= self.done {
            return Ok(());
        }
        let rate = steps as f64 / (done - self.done) as f64;
        (self.done, self.spent) = (done, budget.spent());
        budget.expect_room((rate * (self.cells - done) as f64) as u64)
    }
}
