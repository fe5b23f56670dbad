//! Single piles: by one rule for all the parameters, or else in the game that a case's own values make.

use super::fixed::FixedSolver;
use super::patience::Patience;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::{self, Solved};
use crate::kernel::game::{Game, State};

/// About the steps that it takes to set up the game of one case.
const SET_UP: u64 = 20_000;

#[derive(Default)]
pub(super) struct PileSolver {
    /// For all values of the parameters, once it was looked for.
    pub general: Option<Result<Solved>>,
    /// For the latest parameters.
    pub fixed: Option<FixedSolver>,
    patience: Patience,
}

impl PileSolver {
    /// The rule for all the parameters, if it is known or `case` makes it worth finding.
    pub fn general_for(&mut self, game: &Game, case: &State, budget: &Budget) -> Option<&Solved> {
        if self.general.is_none() && game.has_parameters() {
            let piles = case.values[..game.piles.len()].iter();
            let cells = piles.fold(Int::ONE, |cells, pile| &cells * &(pile + &Int::ONE));
            self.look_if_due(
                cells.small().map_or(u64::MAX, i64::unsigned_abs),
                game,
                budget,
            );
        }
        let solved = self.general.as_ref()?.as_ref().ok();
        solved.filter(|solved| solved.covers(&case.values, budget))
    }

    /// Takes note of steps that other means have spent on a case, which may make that rule worth finding too.
    pub fn add_work(&mut self, steps: u64, game: &Game, budget: &Budget) {
        self.patience.add_work(steps);
        if self.general.is_none() {
            self.look_if_due(0, game, budget);
        }
    }

    fn look_if_due(&mut self, expected: u64, game: &Game, budget: &Budget) {
        if let Some(steps) = self.patience.due(expected) {
            let found = find::solve_for_answers(game, &budget.share(0.5).at_most(steps));
            self.general = (found.is_ok() || self.patience.is_over()).then_some(found);
        }
    }

    /// Whether `first` wins `case`, which has the latest parameters.
    pub fn wins(
        &mut self,
        game: &Game,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let before = budget.spent();
        let wins = (self.fixed(game, case, budget)?).wins(&game.position_of(case), first, budget);
        self.patience.add_work(budget.spent() - before);
        wins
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
                self.patience.add_work(SET_UP);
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
