//! The moves of a game on single piles.

use std::ops::ControlFlow;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::{Convention, Game, Point};

impl Game {
    /// Whether `where` holds for these piles, none of which is negative.
    pub(crate) fn is_legal(&self, piles: &[Int], budget: &Budget) -> Result<bool> {
        self.legal
            .holds(piles, budget)
            .map_err(|error| Point::new(piles.iter().cloned()).blame("`where`", error))
    }

    /// Shows `visit` each position that `mover` can move to, some perhaps twice, until it breaks.
    pub(crate) fn each_move(
        &self,
        position: &Point,
        mover: Player,
        budget: &Budget,
        visit: &mut dyn FnMut(Point) -> ControlFlow<()>,
    ) -> Result<()> {
        for one in &self.moves[mover] {
            if one.each_target(self, position, budget, visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Whether `mover` wins `position`, from which there is no move.
    #[inline]
    pub(crate) fn stuck_mover_wins(
        &self,
        position: &Point,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let Convention::LeftWinsIf(condition) = &self.convention else {
            return Ok(self.is_misere());
        };
        let left_wins = condition
            .holds(position.values(), budget)
            .map_err(|error| position.blame("`play`", error))?;
        Ok(left_wins == (mover == Player::Left))
    }
}
