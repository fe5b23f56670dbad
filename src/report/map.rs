//! Who wins each small position.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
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

/// A small map to illustrate a game.
pub(crate) struct Sample {
    /// The values that it takes for the game's parameters.
    pub parameters: Vec<(String, Int)>,
    pub map: Map,
}

impl Sample {
    /// There is none for a game with a list, or whose small positions cannot be worked out.
    pub fn new(game: &Game, budget: &Budget) -> Option<Self> {
        /// Smaller values make most games trivial.
        const FIRST_VALUE: usize = 3;
        if game.list.is_some() || game.list_parameter().is_some() {
            return None;
        }
        let mut case = game.problem.blank_case();
        let mut parameters: Vec<(String, Int)> = Vec::new();
        for (index, name) in game.parameters.iter().enumerate() {
            let variable = game.piles.len() + index;
            let bounds = &game.problem.bounds[variable];
            let value = Int::from(FIRST_VALUE + index).max(bounds.low.clone()?);
            let value = bounds.high.iter().cloned().fold(value, Int::min);
            case.values[variable] = value.clone();
            parameters.push((name.clone(), value));
        }
        if !case.holds(&game.lasting_limits(), budget).ok()? {
            return None;
        }
        let size = [100, 16, 6, 3][game.piles.len() - 1];
        let map = Map::new(&game.fixed(&case, budget).ok()?, size, budget).ok()?;
        Some(Self { parameters, map })
    }
}
