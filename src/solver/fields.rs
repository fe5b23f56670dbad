//! A sum whose piles have fields, or whose parameters are many: by a table of the piles' Grundy values.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::game::{Game, PileList, Point, State, Sum};
use crate::play::Position;
use crate::table::GrundyTable;

#[derive(Default)]
pub(super) struct FieldSolver {
    /// For the latest parameters.
    table: Option<GrundyTable>,
}

impl FieldSolver {
    /// The value of each pile of a legal position, with the parameters of `case`.
    pub fn values(
        &mut self,
        game: &Game,
        case: &State,
        position: &Position,
        budget: &Budget,
    ) -> Result<Vec<u32>> {
        let table = match &mut self.table {
            Some(table) => table,
            none => {
                let table =
                    none.insert(GrundyTable::new(&Sum::of(&game.played_in(case, budget)?)?));
                let limit = |field: &PileList| {
                    game.problem
                        .lists
                        .get(field.id)?
                        .bounds
                        .high
                        .as_ref()?
                        .index()
                };
                table.limits = game.lists().iter().map(limit).collect();
                table
            }
        };
        let fields = 0..game.lists().len();
        let value = |index: usize| {
            let pile = Point::new(
                fields
                    .clone()
                    .map(|field| game.members(field, position)[index].clone()),
            );
            budget.spend(8)?;
            table
                .value(&pile, budget)
                .map_err(|error| super::walk::out_of_reach(error, pile.values()))
        };
        (0..game.members(0, position).len()).map(value).collect()
    }
}
