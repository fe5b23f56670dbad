//! Trying a claim on random short lists, whose numbers are larger than any that can be gone through in turn.

use fastrand::Rng;

use super::question::Question;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::game::State;
use crate::solver::Solver;

/// The binary digits of the numbers in each round, and the most members of a list beyond its fewest.
const ROUNDS: [(u32, u64); 13] = [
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
        let mut rng = Rng::with_seed(0);
        let mut tried: u64 = 0;
        for round in ROUNDS {
            let mut wrong: Vec<(usize, Option<Int>, State)> = Vec::new();
            let finished = (0..CASES).try_for_each(|_| {
                budget.spend(200)?;
                let Some(case) = self.random_case(&mut rng, round, budget) else {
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

    fn random_case(
        &self,
        rng: &mut Rng,
        (bits, extra_members): (u32, u64),
        budget: &Budget,
    ) -> Option<State> {
        let problem = &self.game.problem;
        let mut draw = |bounds: &Interval, most: u64| {
            let low = bounds.low.clone().unwrap_or_default();
            let room = bounds.high.as_ref().and_then(|high| (high - &low).small());
            &low + &Int::from(rng.i64(0..=room.unwrap_or(i64::MAX).clamp(0, most as i64)))
        };
        let mut case = problem.blank_case();
        for (variable, bounds) in problem.bounds.iter().enumerate() {
            let is_a_length = problem.lists.iter().any(|list| list.length == variable)
                || self
                    .game
                    .list
                    .iter()
                    .any(|list| list.length == problem.variables[variable]);
            case.values[variable] = draw(
                bounds,
                if is_a_length {
                    extra_members
                } else {
                    1 << bits
                },
            );
        }
        for (list, members) in problem.lists.iter().zip(&mut case.lists) {
            let length = case.values[list.length].index()?;
            budget.spend(length).ok()?;
            *members = list
                .fixed
                .clone()
                .unwrap_or_else(|| (0..length).map(|_| draw(&list.bounds, 1 << bits)).collect());
        }
        problem.complete(&mut case, budget).ok()?;
        self.game
            .expect_legal_start(&case, budget)
            .ok()
            .map(|()| case)
    }
}
