//! Exact answers for the guesser: those of all the smallest cases, and of random larger ones.

use std::sync::Arc;

use super::draws::{Draws, Reach};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::forecast::Forecast;
use crate::base::interval::Interval;
use crate::base::player::{Fate, Player};
use crate::find::guess::{Examples, Sought};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Game, State, Sum};
use crate::play::cases::SmallCases;
use crate::play::has_start;
use crate::solver::Solver;

/// The random cases of a round.
const CASES: usize = 80;
/// The most small cases. Where they have one number, there may be one for each so many steps, which leaves larger ones to test by.
const MAX_SMALL: f64 = 2500.0;
const STEPS_ALONG_A_LINE: f64 = 900.0;

/// Where the examples for one guess come from.
pub(super) struct Source {
    /// The game whose cases they are. For Grundy values, each has one pile.
    game: Game,
    pub sought: Sought,
    pub first: Player,
    /// The side of the small cases that were all taken.
    side: usize,
    seed: u64,
}

/// The case that a winning move of `first` leaves of `case`, if it is one. Losses are often too rare to be drawn.
pub(super) fn lost_beside(
    case: &State,
    first: Player,
    solver: &mut Solver,
    budget: &Budget,
) -> Option<State> {
    let game = solver.game();
    if !game.is_impartial() || game.has_draws() || has_start(game) {
        return None;
    }
    let target = solver
        .winning_from(case, first, 1, &budget.share(0.1))
        .ok()?
        .pop()?;
    solver.game().case_at(case, &target, budget).ok()?
}

impl Source {
    /// The Grundy values if there are any to fit, and otherwise who wins when Left starts.
    pub fn of(game: &Game) -> Self {
        Self::of_values(game).unwrap_or_else(|| Self::of_cases(game, Player::Left))
    }

    /// Who wins when `first` starts.
    pub fn of_cases(game: &Game, first: Player) -> Self {
        Self {
            game: game.clone(),
            sought: Sought::Wins,
            first,
            side: 0,
            seed: 0,
        }
    }

    /// The Grundy values of the piles that cases start with, if the game is a sum and the input lists them.
    pub fn of_values(game: &Game) -> Option<Self> {
        Sum::of(game).ok().filter(|_| game.list.is_some())?;
        let mut problem = (*game.problem).clone();
        let length = problem.lists.iter().find(|list| !list.is_parameter)?.length;
        problem.formula(length).is_none().then_some(())?;
        problem.bounds[length] = Interval::new(1, 1);
        problem
            .limits
            .retain(|limit| !limit.condition.mentions(|own| own == length));
        let game = Game {
            problem: Arc::new(problem),
            ..game.clone()
        };
        Some(Self {
            sought: Sought::Values,
            ..Self::of_cases(&game, Player::Left)
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What a rule may read of an example.
    pub fn fields(&self) -> Vec<Field> {
        match self.sought {
            Sought::Wins => self.game.telling_fields(),
            Sought::Values => {
                let lists = self.game.list_parameters().map(Field::List);
                (0..self.game.width())
                    .map(Field::Number)
                    .chain(lists)
                    .collect()
            }
        }
    }

    /// What a rule reads in `case`, and its answer.
    fn answered(&self, case: &State, solver: &mut Solver, budget: &Budget) -> Result<(State, i64)> {
        if self.sought == Sought::Wins {
            let fate = solver.fate_of_case(case, self.first, budget)?;
            return Ok((case.clone(), (fate == Fate::Wins).into()));
        }
        let pile = self.game.start_of(case, budget)?;
        solver.enter(case);
        let values = solver.values(&pile, budget)?.unwrap_or_default().0;
        let [value] = &values[..] else {
            return Err(Error::undecided("the input does not list the piles"));
        };
        let mut heap = case.clone();
        heap.values[..pile.0.len()].clone_from_slice(&pile.0);
        let value = value
            .small()
            .ok_or_else(|| Error::undecided("the value is too large to fit terms to"))?;
        Ok((heap, value))
    }

    /// Adds as many examples as the budget is enough for.
    pub fn extend(&mut self, examples: &mut Examples, solver: &mut Solver, budget: &Budget) {
        let game = &self.game.clone();
        let has_one_number = matches!(examples.varying()[..], [] | [Field::Number(_)]);
        let _ = self.add_small(
            game,
            examples,
            solver,
            &budget.share(if has_one_number { 0.8 } else { 0.4 }),
        );
        self.seed += 1;
        let (losses, mut wins) = (examples.count_of(0), 0_usize);
        let are_losses_rare = self.sought == Sought::Wins && 4 * losses < examples.count();
        Draws::new(game, &game.written_numbers(), Reach::Short, self.seed).each(
            CASES,
            budget,
            |case, _, budget| {
                let (read, answer) = self.answered(&case, solver, budget)?;
                examples.add(read, answer);
                wins += usize::from(answer == 1);
                if are_losses_rare
                    && answer == 1
                    && wins.is_multiple_of(2)
                    && let Some(lost) = lost_beside(&case, self.first, solver, budget)
                {
                    examples.add(lost, 0);
                }
                Ok(None::<()>)
            },
        );
    }

    fn add_small(
        &mut self,
        game: &Game,
        examples: &mut Examples,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<()> {
        let read: Vec<Expr> = game
            .telling_fields()
            .into_iter()
            .map(|field| field.expr())
            .collect();
        let small = SmallCases::new(game, &Vec::from_iter(&read));
        let mut forecast = Forecast::default();
        let (done, along_a_line) = (self.side, budget.left() as f64 / STEPS_ALONG_A_LINE);
        for side in small.sides().filter(|&side| side > done) {
            let count = small.count(side);
            let most = if count <= side as f64 {
                along_a_line
            } else {
                MAX_SMALL
            };
            let is_enough = self.side > 0 && (count > most || small.is_covered_by(self.side));
            if is_enough || forecast.rules_out(count, budget) {
                break;
            }
            forecast.measure(count, budget, || {
                small.each(side, budget, &mut |case| {
                    if self.sought == Sought::Values || !examples.has(case) {
                        let (read, answer) = self.answered(case, solver, budget)?;
                        examples.add(read, answer);
                    }
                    Ok(())
                })
            })?;
            (self.side, examples.complete_below) = (side, small.complete_below(side));
        }
        Ok(())
    }
}
