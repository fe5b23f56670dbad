//! Single piles: by one rule for all the parameters, or else in the game that a case's own values make.

use super::fixed::FixedSolver;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::{self, Solved};
use crate::kernel::game::{Game, State};

/// A case with more positions below it than this is worth a look for a rule first. So are the
/// cases after this many changes of the parameters.
const SMALL: usize = 1 << 16;
const MANY_CHANGES: usize = 200;

#[derive(Default)]
pub(super) struct PileSolver {
    /// For all values of the parameters, once it was looked for.
    pub general: Option<Result<Solved>>,
    /// For the latest parameters.
    pub fixed: Option<FixedSolver>,
    changes: usize,
}

impl PileSolver {
    /// The rule for all the parameters, if it is known or `case` makes it worth finding.
    pub fn general_for(&mut self, game: &Game, case: &State, budget: &Budget) -> Option<&Solved> {
        if self.general.is_none() && game.has_parameters() {
            let piles = case.values[..game.piles.len()].iter();
            let cells = piles.fold(Int::ONE, |cells, pile| &cells * &(pile + &Int::ONE));
            if cells > SMALL.into() || self.changes > MANY_CHANGES {
                self.general = Some(find::solve_for_answers(game, &budget.share(0.5)));
            }
        }
        self.general.as_ref()?.as_ref().ok()
    }

    /// The solver for the game that is played in `case`, which has the latest parameters.
    pub fn fixed(
        &mut self,
        game: &Game,
        case: &State,
        budget: &Budget,
    ) -> Result<&mut FixedSolver> {
        Ok(match &mut self.fixed {
            Some(solver) => solver,
            none => {
                self.changes += 1;
                let mut solver = FixedSolver::new(match game.has_parameters() {
                    true => game.fixed(case, budget)?,
                    false => game.clone(),
                });
                if let Some(general) = self.general.as_ref().filter(|_| !game.has_parameters()) {
                    solver.give_up_on_rules();
                    solver.rule = general.as_ref().ok().cloned();
                }
                none.insert(solver)
            }
        })
    }
}
