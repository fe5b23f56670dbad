//! What programs, proofs and write-ups are written from.

use super::derive;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::Solved;
use crate::judge::Framing;
use crate::kernel::game::Game;

pub struct Export {
    pub(crate) solved: Solved,
    pub(crate) first: Player,
    pub(crate) framing: Framing,
}

impl Export {
    pub fn new(game: &Game, first: Player, framing: Framing, budget: &Budget) -> Result<Self> {
        Ok(Self {
            solved: derive::needed(game, budget)?,
            first,
            framing,
        })
    }
}
