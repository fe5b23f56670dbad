//! Where a match or an explanation begins.

use std::time::Duration;

use super::Solver;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::play::{Position, StartingPosition};

impl StartingPosition {
    /// A solver for the game that is played from here.
    pub fn solver(&self, game: &Game, time_limit: Duration) -> Result<Solver> {
        let mut solver = Solver::new(game.clone()).time_limit(time_limit);
        match &self.parameters {
            Some(case) => solver.enter(case),
            None => game.expect_fixed()?,
        }
        Ok(solver)
    }
}

impl Solver {
    /// A small legal position, and if there is any, one that `winner` wins with `mover` to move.
    pub(crate) fn opening(&mut self, mover: Player, winner: Player) -> Result<Position> {
        /// How many positions are tried for a win.
        const TRIED: usize = 2000;
        let budget = self.budget();
        let legal = self.game().handy_positions(&budget)?;
        let is_won = |position: &&Position| {
            self.wins(position, mover, &budget)
                .is_ok_and(|wins| mover.winner(wins) == winner)
        };
        let chosen = legal.iter().take(TRIED).find(is_won).or(legal.first());
        chosen
            .cloned()
            .ok_or_else(|| Error::input("no small position is legal; give the piles to start from"))
    }
}
