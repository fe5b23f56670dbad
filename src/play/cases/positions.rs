//! Positions that are small enough to play by hand.

use crate::base::budget::Budget;
use crate::base::cells::each_cell;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::game::Game;
use crate::play::Position;

impl Game {
    /// The small legal positions of a game without parameters, those of the handiest size first.
    pub(crate) fn handy_positions(&self, budget: &Budget) -> Result<Vec<Position>> {
        let (singles, lists) = (self.singles(), self.lists().len());
        let length = match (lists, singles) {
            (1, 0) => 3,
            (_, ..=2) => 2,
            _ => 1,
        };
        let piles = singles + lists * length;
        let ideal: &[usize] = match (lists, piles) {
            (0, 1) => &[21],
            (0, _) => &[7, 8, 5, 3],
            _ => &[3, 4, 5, 2],
        };
        let side = [4096, 64, 16, 10, 6, 5, 4, 3, 3, 3]
            .get(piles - 1)
            .copied()
            .unwrap_or(2);
        let blank = self.problem.blank_case();
        let mut legal: Vec<(usize, Position)> = Vec::new();
        each_cell(&vec![side; piles], |_, values| {
            budget.spend(8)?;
            let piles: Vec<Int> = values.iter().map(|&pile| pile.into()).collect();
            let position = match lists {
                ..=1 => Position::flat(piles),
                _ => self.position_with(
                    &piles[..singles],
                    &Vec::from_iter(piles[singles..].chunks(length)),
                ),
            };
            if self.expect_legal(&blank, &position, budget).is_ok() {
                let distance = values
                    .iter()
                    .zip(ideal.iter().cycle())
                    .map(|(a, b)| a.abs_diff(*b))
                    .sum();
                legal.push((distance, position));
            }
            Ok::<(), Error>(())
        })?;
        legal.sort();
        Ok(legal.into_iter().map(|(_, position)| position).collect())
    }
}
