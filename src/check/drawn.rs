//! Trying a claim on random cases that are larger than any that can be gone through in turn.

use super::examples::lost_beside;
use super::draws::Draws;
use super::known::Coverage;
use super::question::{Hints, Question};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::guess::{Examples, numbers_in};
use crate::kernel::game::State;
use crate::solver::Solver;

/// The cases of a round, and the most members that a list has in any.
const CASES: usize = 600;
const LONGEST: i64 = 1000;

pub(super) enum Drawn {
    Wrong(State),
    /// So many were compared in all, and so many of those were new.
    Right { cases: u64, new: u64 },
}

impl Question<'_> {
    /// The numbers that are written in the game or in the claim, rising.
    pub(super) fn constants(&self) -> Vec<Int> {
        let mut constants = [self.game.written_numbers(), numbers_in(self.claim.nodes())].concat();
        constants.sort();
        constants.dedup();
        constants
    }

    /// Compares real cases until one is wrong or the budget ends. Those within `reach` have been counted.
    pub(super) fn try_drawn(
        &self,
        reach: Coverage,
        hints: &Hints<'_>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Drawn {
        let mut compared = Examples::new(self.game.telling_fields());
        let mut new: u64 = 0;
        let mut draws = Draws::new(self.game, &self.constants(), LONGEST, 0);
        let mut compare = |case: State, solver: &mut Solver, budget: &Budget| -> Result<Option<State>> {
            match !compared.has(&case) && self.is_asked(&case, budget)? {
                true if self.is_wrong(&case, solver, budget)? == Some(true) => return Ok(Some(case)),
                true => {
                    new += u64::from(!hints.had_a_part(&case) && !reach.takes_in(&case));
                    compared.add(case, 0);
                }
                false => {}
            }
            Ok(None)
        };
        let mut turn: usize = 0;
        let wrong = draws.each(CASES, budget, |case, _, budget| {
            if let Some(wrong) = compare(case.clone(), solver, budget)? {
                return Ok(Some(wrong));
            }
            turn += 1;
            match turn.is_multiple_of(4).then(|| lost_beside(&case, self.first, solver, budget)) {
                Some(Some(lost)) => compare(lost, solver, budget),
                _ => Ok(None),
            }
        });
        let cases = compared.count() as u64;
        wrong.map_or(Drawn::Right { cases, new }, Drawn::Wrong)
    }
}
