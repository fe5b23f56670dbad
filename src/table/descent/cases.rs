//! One descent for all values of the parameters. Where each case has its own, setting a table up for each would be most of the work.

use super::{Descent, WON};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::kernel::game::{Game, State};
use crate::machine::{Builder, Number, Scene};

/// It begins once the parameters have changed so often.
const FEW_CHANGES: usize = 4;
/// So many cases with the same parameters repay a table of their own, and so do these steps.
const MANY_CASES: usize = 16;
const MAX_STEPS: u64 = 100_000;
/// A larger box is begun anew rather than cleared.
const MAX_CLEARED: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct CaseDescent {
    /// With the inputs for the parameters, and their bounds.
    code: Option<(Descent, Vec<(Number, [i64; 2])>)>,
    /// Those of the latest case, and how many cases in a row have had them.
    parameters: Vec<Int>,
    cases: usize,
    changes: usize,
    /// It rests until `changes` passes this. Each setback in a row doubles the rest.
    resumes_at: usize,
    rest: usize,
    /// Whether the cells are those of `parameters`.
    is_entered: bool,
}

fn in_words(bounds: &Interval) -> [i64; 2] {
    let end = |end: &Option<Int>| end.as_ref().and_then(Int::small);
    [
        end(&bounds.low).unwrap_or(i64::MIN),
        end(&bounds.high).unwrap_or(i64::MAX),
    ]
}

fn code_for(game: &Game) -> (Descent, Vec<(Number, [i64; 2])>) {
    let mut builder = Builder::new();
    let bounds = game.problem.bounds[game.piles.len()..game.width()]
        .iter()
        .map(in_words);
    let inputs: Vec<(Number, [i64; 2])> = bounds
        .map(|own| (builder.input(own[0], own), own))
        .collect();
    let scene = Scene::of_parameters(game, &Vec::from_iter(inputs.iter().map(|own| own.0)));
    (
        Descent::of_outcomes_in(game, builder, &scene, game.is_impartial()),
        inputs,
    )
}

impl CaseDescent {
    pub fn suits(game: &Game) -> bool {
        game.has_parameters()
            && game.list_parameter().is_none()
            && game.lists().is_empty()
            && !game.has_draws()
    }

    /// Whether `first` wins from the legal start of `case`, unless that is better left to other means.
    pub fn wins(
        &mut self,
        game: &Game,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let (piles, parameters) = case.values[..game.width()].split_at(game.piles.len());
        if parameters != self.parameters {
            parameters.clone_into(&mut self.parameters);
            let were_shared = std::mem::take(&mut self.cases) > MANY_CASES;
            self.changes += 1;
            self.is_entered = !were_shared
                && self.changes > self.resumes_at.max(FEW_CHANGES)
                && self.enter(game).is_some();
        }
        self.cases += 1;
        let is_of_use = self.is_entered && self.cases <= MANY_CASES;
        let Some((descent, _)) = self.code.as_mut().filter(|_| is_of_use) else {
            return Ok(None);
        };
        let mover = if game.is_impartial() { 0 } else { first as i64 };
        let cell: Option<Vec<i64>> = [Some(mover)]
            .into_iter()
            .chain(piles.iter().map(Int::small))
            .collect();
        let solved = cell.map(|cell| descent.solve(&cell, &mut 0, &budget.at_most(MAX_STEPS)));
        match solved {
            Some(Ok(Ok(result))) => {
                self.rest = 0;
                return Ok(Some(result == WON));
            }
            Some(Err(error)) => budget.expect_more_after(error)?,
            _ => {}
        }
        self.is_entered = false;
        self.resumes_at = self.changes + self.rest;
        self.rest = 2 * self.rest + 1;
        Ok(None)
    }

    /// Gives the code the parameters, if they are within its bounds.
    fn enter(&mut self, game: &Game) -> Option<()> {
        let (descent, inputs) = self.code.get_or_insert_with(|| code_for(game));
        let routine = &mut descent.code.routine;
        for (value, &(input, [low, high])) in self.parameters.iter().zip(&*inputs) {
            routine.set(
                input,
                value.small().filter(|own| (low..=high).contains(own))?,
            );
        }
        if routine.memory.cells.len() > MAX_CLEARED {
            routine.memory.cells.clear();
            descent.spans.fill(0..0);
        }
        routine.memory.cells.fill(0);
        Some(())
    }
}
