//! The winner of a case, which may bring its own parameters.

use std::sync::Arc;
use std::time::Duration;

use super::{ListSolver, Piles, Solver};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::{self, Solved};
use crate::kernel::game::{Game, State};

/// A case with more positions below it than this is worth a look for a rule first. So are the
/// cases after this many changes of the parameters.
const SMALL: usize = 1 << 16;
const MANY_CHANGES: usize = 200;

/// Answers from one rule for all the parameters, or else from the game that the case's own values make.
pub(crate) struct CaseSolver {
    game: Game,
    time_limit: Duration,
    /// For all values of the parameters, once it was looked for.
    rule: Option<Option<Solved>>,
    /// The parameters of the latest case that needed a solver, and that solver.
    latest: Option<(Parameters, Solver)>,
    changes: usize,
    /// Answers in place of all those, if the game is on a list.
    pub list: Option<ListSolver>,
}

#[derive(PartialEq)]
struct Parameters {
    numbers: Vec<Int>,
    list: Option<Arc<[Int]>>,
}

impl CaseSolver {
    /// The time limit is for each search that it starts by itself.
    pub fn new(game: Game, time_limit: Duration) -> Self {
        Self {
            list: ListSolver::new(&game, time_limit),
            game,
            time_limit,
            rule: None,
            latest: None,
            changes: 0,
        }
    }

    /// The same, where it is known already whether the game has a rule to be found.
    pub fn with_rule(self, rule: Option<Solved>) -> Self {
        Self {
            rule: Some(rule),
            ..self
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether `first` wins a case that is complete and within the limits. An illegal start is an error.
    pub fn wins(&mut self, case: &State, first: Player, budget: &Budget) -> Result<bool> {
        if let Some(list) = &mut self.list {
            return list.wins_case(case, first, budget);
        }
        self.game.expect_legal_start(case, budget)?;
        let position = self.game.position_of(case);
        if self.rule.is_none() && self.game.has_parameters() {
            let cells = position
                .values()
                .iter()
                .fold(Int::ONE, |cells, pile| &cells * &(pile + &Int::ONE));
            if cells > SMALL.into() || self.changes > MANY_CHANGES {
                self.rule = Some(find::solve_for_answers(&self.game, &budget.share(0.5)).ok());
            }
        }
        match &self.rule {
            Some(Some(solved)) => solved.solution().claim(first).holds(&case.values, budget),
            _ => self.solver(case, budget)?.wins(&position, first, budget),
        }
    }

    /// Where a winning move of `first` leads from the start of `case`, if there is one.
    pub fn winning_move(
        &mut self,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<Option<Piles>> {
        let start = Piles::at_start(&self.game, case, budget)?;
        Ok(match &mut self.list {
            Some(list) => {
                list.enter(case);
                let targets = list.moves(&list.position(&start), first, true, 1, budget)?;
                targets.first().map(|target| list.piles(target))
            }
            None => self
                .solver(case, budget)?
                .moves(&start.position(), first, true, 1, budget)?
                .pop()
                .map(Piles::from),
        })
    }

    /// A solver for the game that is played in `case`.
    pub fn solver(&mut self, case: &State, budget: &Budget) -> Result<&mut Solver> {
        let parameters = Parameters {
            numbers: case.values[self.game.piles.len()..self.game.width()].to_vec(),
            list: self
                .game
                .list_parameter()
                .map(|list| Arc::clone(&case.lists[list])),
        };
        self.latest.take_if(|latest| latest.0 != parameters);
        let (_, solver) = match &mut self.latest {
            Some(latest) => latest,
            none => {
                self.changes += 1;
                let mut solver =
                    Solver::new(self.game.fixed(case, budget)?).time_limit(self.time_limit);
                if !self.game.has_parameters() && matches!(self.rule, Some(None)) {
                    solver.give_up_on_rules();
                }
                none.insert((parameters, solver))
            }
        };
        Ok(solver)
    }
}
