//! Single piles that move apart from each other, by the Grundy values of each.

use super::GrundyTable;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::game::{Game, Point, Sum};
use crate::play::PileKind;

pub(crate) struct PilesApart {
    /// One for each kind of pile.
    tables: Vec<GrundyTable>,
    kinds: Vec<usize>,
}

impl PilesApart {
    /// For a game without parameters, if its piles do move apart.
    pub fn of(game: &Game, budget: &Budget) -> Option<Self> {
        let (distinct, kinds) = game.kinds_of_piles()?;
        let table = |kind: &PileKind| Ok(GrundyTable::new(&Sum::of(&kind.alone(game, budget)?)?));
        let tables: Result<Vec<GrundyTable>> = distinct.iter().map(table).collect();
        Some(Self {
            tables: tables.ok()?,
            kinds,
        })
    }

    /// Whether the mover wins a legal position. A value needs every move, so an error may be one that the winner does not depend on.
    pub fn wins(&mut self, position: &Point, budget: &Budget) -> Result<bool> {
        let mut xor: u32 = 0;
        for (pile, &kind) in position.values().iter().zip(&self.kinds) {
            xor ^= self.tables[kind].value(&Point::new([pile.clone()]), budget)?;
        }
        Ok(xor != 0)
    }
}
