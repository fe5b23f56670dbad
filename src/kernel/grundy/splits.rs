//! That play still ends when a move may leave several piles, or none: each weighs less than the pile did.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Part, Split};
use crate::kernel::prover::Prover;

impl Prover {
    /// For a split of this game's one pile: its parts, and the legal piles and names for which it exists.
    /// Fails unless it can always be evaluated, and each part weighs less than the pile.
    pub(in crate::kernel) fn lighter_parts(
        &self,
        split: &Split,
        budget: &Budget,
    ) -> Result<(Vec<Part>, Automaton)> {
        self.space()
            .expect_defined(&split.family, split.parts.expressions(), budget)?;
        let exists = self
            .legal()
            .and_where(&split.exists(&self.game().legal, budget)?, budget)?;
        let parts = split.listed_parts()?;
        let weight = self.ending().weight();
        for Part { variables, count } in &parts {
            let is_no_lighter = weight.at(variables, budget)?.op(Op::Ge, weight.clone());
            let is_left = count.clone().with(Op::Gt, 0);
            let heavy = exists.and_where(&Expr::all([is_no_lighter, is_left]), budget)?;
            if !heavy.is_empty() {
                return Err(Error::undecided(format!(
                    "play may never end: the move on line {} can leave a part that is no smaller than its pile",
                    split.family.line
                )));
            }
        }
        Ok((parts, exists))
    }
}
