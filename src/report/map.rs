//! Who wins each position of a box.

use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::play::Position;
use crate::solver::Solver;
use crate::table::{Counts, Outcome, Table, each_cell, volume};

/// How many of the positions with every pile below `size` have each outcome.
pub struct OutcomeCounts {
    pub(crate) game: Game,
    pub(crate) size: usize,
    pub(crate) counts: Counts,
}

/// The same with each position's outcome, in table order; `None` where it is illegal.
pub struct Map {
    pub summary: OutcomeCounts,
    pub(crate) cells: Vec<Option<Outcome>>,
}

/// The outcomes in a small box of positions, which may lie anywhere.
pub struct MapWindow {
    pub(crate) game: Game,
    /// In table order; `None` where the position is illegal.
    pub(crate) cells: Vec<Option<Outcome>>,
}

/// The size of a map that fits a terminal.
pub fn default_size(game: &Game) -> usize {
    game.handy_side()
}

impl OutcomeCounts {
    pub fn new(game: &Game, size: usize, budget: &Budget) -> Result<Self> {
        game.expect_single_piles("a map")?;
        game.expect_fixed()?;
        if game.list.is_some() {
            return Map::new(game, size, budget).map(|map| map.summary);
        }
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
        if game.list.is_some() {
            return Self::by_search(game, size, budget);
        }
        let table = Table::build(game, &vec![size; game.piles.len()], budget)?;
        Ok(Self {
            summary: OutcomeCounts {
                game: game.clone(),
                size,
                counts: table.counts,
            },
            cells: table.legal_cells(game, |outcome| outcome, budget)?,
        })
    }
}

impl Map {
    /// For a game with draws, which no table holds.
    fn by_search(game: &Game, size: usize, budget: &Budget) -> Result<Self> {
        let extent = vec![size; game.piles.len()];
        if volume(&extent).is_none_or(|cells| cells > budget::MEMORY / 256) {
            return Err(budget::out_of_memory("the map"));
        }
        let corner = Position::flat(vec![Int::ZERO; extent.len()]);
        let MapWindow { game, cells } =
            MapWindow::new(&mut Solver::new(game.clone()), &corner, &extent, budget)?;
        let counts = cells.iter().flatten().copied().collect();
        Ok(Self {
            summary: OutcomeCounts { game, size, counts },
            cells,
        })
    }
}

impl MapWindow {
    /// Each pile runs from its number in `corner` through as many sizes as its `extent`.
    pub fn new(
        solver: &mut Solver,
        corner: &Position,
        extent: &[usize],
        budget: &Budget,
    ) -> Result<Self> {
        let game = solver.game().clone();
        game.expect_single_piles("a map")?;
        game.expect_fixed()?;
        let mut positions: Vec<Position> = Vec::new();
        each_cell(extent, |_, offsets| {
            let piles = corner.0.iter().zip(offsets);
            positions.push(Position::flat(
                piles.map(|(low, &offset)| low + &offset.into()).collect(),
            ));
            budget.spend(1)
        })?;
        let mut cells: Vec<Option<Outcome>> = vec![None; positions.len()];
        // From the far corner, so that one table serves them all.
        for (cell, piles) in positions.iter().enumerate().rev() {
            if game.is_legal(&piles.0, budget)? {
                let [left, right] = Player::BOTH.map(|mover| solver.fate(piles, mover, budget));
                cells[cell] = Some(Outcome::of([left?, right?]));
            }
        }
        Ok(Self { game, cells })
    }
}

/// A small map to illustrate a game.
pub(crate) struct SmallMap {
    /// The values that it takes for the game's parameters.
    pub parameters: Vec<(String, Int)>,
    pub map: Map,
}

/// Smaller values make most games trivial.
pub(super) const TELLING_PARAMETERS: [i64; 3] = [3, 4, 5];

impl SmallMap {
    /// There is none for a game with a list, or whose small positions cannot be worked out.
    pub fn new(game: &Game, budget: &Budget) -> Option<Self> {
        if game.list.is_some() || game.list_parameter().is_some() {
            return None;
        }
        let case = game.parameters_near(TELLING_PARAMETERS);
        let values = game.parameters_in(&case).iter().cloned();
        let parameters = game.parameters.iter().cloned().zip(values).collect();
        if !case.holds(&game.lasting_limits(), budget).ok()? {
            return None;
        }
        let size = [100, 16, 6, 3][game.piles.len() - 1];
        let map = Map::new(&game.fixed(&case, budget).ok()?, size, budget).ok()?;
        Some(Self { parameters, map })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::typed;

    fn window(game: &Game, corner: &str, side: usize) -> Vec<Option<Outcome>> {
        let budget = Budget::default();
        let mut solver = Solver::new(game.clone());
        let corner = typed::piles(game, corner).unwrap();
        let window = MapWindow::new(&mut solver, &corner, &[side; 2], &budget);
        window.unwrap().cells
    }

    #[test]
    fn a_window_is_part_of_the_map() {
        let game: Game = "piles: x, y; where: x != y; left: x -= {1, 3}; right: any -= 2"
            .parse()
            .unwrap();
        let map = Map::new(&game, 12, &Budget::default()).unwrap();
        let part = (5..9).flat_map(|x| map.cells[x * 12 + 7..][..4].to_vec());
        assert_eq!(window(&game, "5 7", 4), part.collect::<Vec<_>>());
    }

    #[test]
    fn a_window_may_lie_far_out() {
        let game: Game = "piles: x, y; both: any -= 1..".parse().unwrap();
        let cells = window(&game, "1e30 10**30", 2);
        let letters: String = cells.iter().flatten().map(|cell| cell.letter()).collect();
        assert_eq!(letters, "PNNP");
    }
}
