//! Trying a claim on random short lists, whose numbers are larger than any that can be gone through in turn.

use super::question::Question;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::game::State;
use crate::play::cases::{Magnitude, Sampler};
use crate::solver::Solver;

/// The binary digits of the numbers in each round, and the most members of a list beyond its fewest.
const ROUNDS: [(u32, i64); 13] = [
    (3, 3),
    (4, 3),
    (1, 8),
    (5, 3),
    (7, 3),
    (10, 3),
    (14, 3),
    (20, 3),
    (30, 3),
    (60, 3),
    (1, 24),
    (3, 24),
    (30, 24),
];
const CASES: usize = 2000;

pub(super) enum Probed {
    /// The least mistake of the first round that had any.
    Wrong(State),
    Right {
        cases: u64,
    },
}

impl Question<'_> {
    /// Tries real cases until a round has a mistake or a case is out of reach.
    pub(super) fn probe(&self, solver: &mut Solver, budget: &Budget) -> Probed {
        let mut sampler = Sampler::new(self.game, &self.game.problem, Vec::new(), 0);
        let mut tried: u64 = 0;
        for round in ROUNDS {
            self.keep_to(round, &mut sampler);
            let mut wrong: Vec<(usize, Option<Int>, State)> = Vec::new();
            let finished = (0..CASES).try_for_each(|_| {
                budget.spend(200)?;
                let Ok(Some(case)) = sampler.case(Magnitude::Large, budget) else {
                    return Ok(());
                };
                let is_wrong = self.is_wrong(&case, solver, budget)?;
                tried += u64::from(is_wrong.is_some());
                if is_wrong == Some(true) {
                    let piles = self.game.start_of(&case, budget)?.0;
                    wrong.push((piles.len(), piles.into_iter().max(), case));
                }
                Ok::<(), Error>(())
            });
            if let Some((.., case)) = wrong.into_iter().min() {
                return Probed::Wrong(case);
            }
            if finished.is_err() {
                break;
            }
        }
        Probed::Right { cases: tried }
    }

    /// Keeps each number as near to its least value as the round says.
    fn keep_to(&self, (bits, extra_members): (u32, i64), sampler: &mut Sampler<'_>) {
        let first = |bounds: &Interval, reach: i64| {
            let most = &bounds.low.clone().unwrap_or_default() + &reach.into();
            bounds.clone().intersection(Interval::at_most(most))
        };
        let problem = &self.game.problem;
        for (variable, bounds) in problem.bounds.iter().enumerate() {
            let reach = match self.game.is_a_length(variable) {
                true => extra_members,
                false => 1 << bits,
            };
            sampler.numbers[variable] = first(bounds, reach);
        }
        for (list, members) in problem.lists.iter().zip(&mut sampler.members) {
            *members = first(&list.bounds, 1 << bits);
        }
    }
}
