//! A game's own rule: the finders' turn, and then the guesser's.

use super::finders::find_rule;
use super::guess::{Guessing, shortened};
use super::known::Known;
use super::offer::learn;
use super::way_out::with_a_way_out;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::find;
use crate::solver::Solver;

/// The rule of the solver's game, which the solver then knows too. Finding none is an undecided error.
pub(crate) fn derive(solver: &mut Solver, budget: &Budget) -> Result<Known> {
    RuleSearch::default().whole(solver, budget)
}

/// The same for single piles, where only a proof will do.
pub(crate) fn prove(solver: &mut Solver, budget: &Budget) -> Result<Known> {
    let game = solver.game().clone();
    match find::solve(&game, &budget.share(1.0)) {
        Ok(solved) => Ok(shortened(learn(solver, solved), solver, &budget.share(1.0))),
        Err(error) if error.is_undecided() => {
            solver.learn_no_rule(&error, budget);
            Err(with_a_way_out(&game, error.at("this needs a proved rule")))
        }
        Err(error) => Err(error),
    }
}

/// [`derive`] in two parts, for a command that may do without a rule. The second goes on where the first stopped,
/// with a share of the steps that are then left.
#[derive(Default)]
pub(crate) struct RuleSearch {
    so_far: Option<Result<Known>>,
    /// What is left to try.
    guessing: Option<Guessing>,
}

impl RuleSearch {
    /// The finders and the guesser's first stages.
    pub fn briefly(&mut self, solver: &mut Solver, budget: &Budget) -> Result<Known> {
        if let Some(so_far) = &self.so_far {
            return so_far.clone();
        }
        let found = find_rule(solver, &budget.share(1.0));
        let rest = &budget.unshared().share(1.0);
        let so_far = match found {
            Ok(known) => Ok(shortened(known, solver, rest)),
            // Even an error of the game may lie where no case leads.
            Err(error) if error.is_undecided() || solver.game().problem.restricts_starts() => {
                solver.learn_no_rule(&error, budget);
                let mut guessing = Guessing::new(solver.game());
                let guess = guessing.briefly(solver, rest);
                self.guessing = guess.is_none().then_some(guessing);
                guess.ok_or(error)
            }
            Err(error) => Err(error),
        };
        self.so_far.insert(so_far).clone()
    }

    pub fn whole(&mut self, solver: &mut Solver, budget: &Budget) -> Result<Known> {
        let so_far = self.briefly(solver, budget);
        let (Err(error), Some(guessing)) = (&so_far, self.guessing.take()) else {
            return so_far;
        };
        let guess = guessing.whole(solver, &budget.unshared().share(1.0));
        let found =
            guess.ok_or_else(|| with_a_way_out(solver.game(), with_no_guess(error.clone())));
        self.so_far.insert(found).clone()
    }
}

/// Says so where `error` tells only why the finders were not tried.
fn with_no_guess(error: Error) -> Error {
    match error.obstacle() {
        Some(Obstacle::Outside) => error.reworded(|reason| {
            format!("no rule was found that fits the small cases, and {reason}")
        }),
        _ => error,
    }
}
