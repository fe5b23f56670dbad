//! Positions that are small enough to play by hand.

use crate::base::budget::Budget;
use crate::base::cells::each_cell;
use crate::base::error::{Error, Result};
use crate::kernel::game::Game;
use crate::play::Position;

impl Game {
    /// The small legal positions of a game without parameters, those of the handiest size first.
    pub(crate) fn handy_positions(&self, budget: &Budget) -> Result<Vec<Position>> {
        let (piles, ideal): (usize, &[usize]) = match (&self.list, self.piles.len()) {
            (Some(_), _) => ((self.member() + 2).clamp(3, 4), &[3, 4, 5, 2]),
            (None, 1) => (1, &[21]),
            (None, piles) => (piles, &[7, 8, 5, 3]),
        };
        let blank = self.problem.blank_case();
        let mut legal: Vec<(usize, Position)> = Vec::new();
        each_cell(&vec![[4096, 64, 16, 10][piles - 1]; piles], |_, values| {
            budget.spend(8)?;
            let position = Position(values.iter().map(|&pile| pile.into()).collect());
            if self.expect_legal(&blank, &position, budget).is_ok() {
                let distance = values.iter().zip(ideal).map(|(a, b)| a.abs_diff(*b)).sum();
                legal.push((distance, position));
            }
            Ok::<(), Error>(())
        })?;
        legal.sort();
        Ok(legal.into_iter().map(|(_, position)| position).collect())
    }
}
