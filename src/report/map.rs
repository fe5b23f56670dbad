//! Who wins each small position.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::game::Game;
use crate::table::{Counts, Outcome, Table};

/// How many of the positions with every pile below `size` have each outcome.
pub struct Census {
    pub(crate) game: Game,
    pub(crate) size: usize,
    pub(crate) counts: Counts,
}

/// The same with each position's outcome, in table order; `None` where it is illegal.
pub struct Map {
    pub census: Census,
    pub(crate) cells: Vec<Option<Outcome>>,
}

/// The size of a map that fits a terminal.
pub fn default_size(game: &Game) -> usize {
    [200, 32, 8, 4][game.piles.len() - 1]
}

impl Census {
    pub fn new(game: &Game, size: usize, budget: &Budget) -> Result<Self> {
        game.expect_single_piles("a map")?;
        game.expect_fixed()?;
        let counts = Counts::below(game, &vec![size; game.piles.len()], budget)?;
        Ok(Self {
            game: game.clone(),
            size,
            counts,
        })
    }
}

impl Map {
    pub fn new(game: &Game, size: usize, budget: &Budget) -> Result<Self> {
        game.expect_single_piles("a map")?;
        game.expect_fixed()?;
        let table = Table::build(game, &vec![size; game.piles.len()], budget)?;
        Ok(Self {
            census: Census {
                game: game.clone(),
                size,
                counts: table.counts,
            },
            cells: table.legal_cells(game, |outcome| outcome, budget)?,
        })
    }
}
