//! One descent for all values of the parameters. Where each case has its own, setting a table up for each would be most of the work.

use super::{Descent, WON};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::{Game, State, Sum};
use crate::machine::{Builder, Inputs, Memory};

/// It begins once the parameters have changed so often.
const FEW_CHANGES: usize = 4;
/// So many cases with the same parameters repay a table of their own, and so do these steps.
const MANY_CASES: usize = 16;
const MAX_STEPS: u64 = 100_000;
/// A larger box is begun anew rather than cleared.
const MAX_CLEARED: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct CaseDescent {
    code: Option<(Descent, Inputs)>,
    /// A case with the latest parameters, and how many in a row have had them.
    latest: Option<State>,
    cases: usize,
    changes: usize,
    /// It rests until `changes` passes this. Each setback in a row doubles the rest.
    resumes_at: usize,
    rest: usize,
    /// Whether the cells are those of the latest parameters.
    is_entered: bool,
}

/// The game as a sum, if it has a list of piles.
fn sum_of(game: &Game) -> Option<Sum> {
    Sum::of(game).ok().filter(|_| !game.lists().is_empty())
}

fn code_for(game: &Game) -> (Descent, Inputs) {
    let mut builder = Builder::new();
    let inputs = Inputs::new(&mut builder, game);
    let descent = match sum_of(game) {
        Some(sum) => Descent::of_values_in(&sum, builder, &inputs.scene()),
        None => Descent::of_outcomes_in(game, builder, &inputs.scene(), game.is_impartial()),
    };
    (descent, inputs)
}

impl CaseDescent {
    /// It takes single piles, and sums whose piles the input lists.
    pub fn suits(game: &Game) -> bool {
        let has_cells =
            || game.lists().is_empty() || (!game.starts_a_list() && sum_of(game).is_some());
        game.has_parameters() && !game.has_draws() && has_cells()
    }

    /// Takes note of the next case, and says whether to ask it [who wins](Self::wins).
    pub fn takes(&mut self, game: &Game, case: &State) -> bool {
        if !self
            .latest
            .as_ref()
            .is_some_and(|latest| game.has_same_parameters(latest, case))
        {
            self.latest = Some(case.clone());
            let were_shared = std::mem::take(&mut self.cases) > MANY_CASES;
            self.changes += 1;
            self.is_entered = !were_shared
                && self.changes > self.resumes_at.max(FEW_CHANGES)
                && self.enter(game, case).is_some();
        }
        self.cases += 1;
        self.is_entered && self.cases <= MANY_CASES
    }

    fn enter(&mut self, game: &Game, case: &State) -> Option<()> {
        let (descent, inputs) = self.code.get_or_insert_with(|| code_for(game));
        let Memory { cells, values, .. } = &mut descent.code.routine.memory;
        if cells.len() + values.len() > MAX_CLEARED {
            cells.clear();
            values.clear();
            descent.spans.fill(0..0);
        }
        cells.fill(0);
        values.fill(0);
        inputs.fill(&mut descent.code.routine, case)
    }

    /// Whether `first` wins from the legal start of the case that it has taken, unless that is better left to other means.
    pub fn wins(
        &mut self,
        game: &Game,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let wins = self.descend(game, case, first, &budget.at_most(MAX_STEPS));
        if wins.is_some() {
            self.rest = 0;
        } else {
            budget.check()?;
            self.is_entered = false;
            self.resumes_at = self.changes + self.rest;
            self.rest = 2 * self.rest + 1;
        }
        Ok(wins)
    }

    fn descend(
        &mut self,
        game: &Game,
        case: &State,
        first: Player,
        budget: &Budget,
    ) -> Option<bool> {
        let (descent, _) = self.code.as_mut()?;
        let mut result = |cell: &mut dyn Iterator<Item = &Int>| {
            let cell: Vec<i64> = cell.map(Int::small).collect::<Option<_>>()?;
            budget.spend(4).ok()?;
            descent.solve(&cell, &mut 0, budget).ok()?.ok()
        };
        let Some(list) = game.lists().first() else {
            let mover = Int::from(if game.is_impartial() { 0 } else { first as i64 });
            let piles = &case.values[..game.piles.len()];
            return Some(result(&mut [&mover].into_iter().chain(piles))? == WON);
        };
        let mut xor: u32 = 0;
        for index in 0..case.lists[list.id].len() {
            xor ^= result(
                &mut game
                    .lists()
                    .iter()
                    .map(|field| &case.lists[field.id][index]),
            )? - 1;
        }
        Some(xor != 0)
    }
}
