//! The first lost positions, to show beside an automaton.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::{Solved, members};

const LOSSES: usize = 8;
/// More losses without a move than this would crowd out the rest.
const MAX_STUCK: usize = 3;

/// The first positions that a player loses.
#[derive(Default)]
pub(crate) struct Losses {
    pub positions: Vec<Vec<Int>>,
    /// Whether those without a move are left out.
    pub have_moves: bool,
}

impl Losses {
    pub fn first(solved: &Solved, player: Player, budget: &Budget) -> Result<Self> {
        let width = solved.game().width();
        let lost = solved.positions(player, false, budget)?;
        let stuck = solved.prover.stuck(player, budget)?.and(&lost, budget)?;
        let have_moves = members::first(&stuck, width, MAX_STUCK + 1, budget)?.len() > MAX_STUCK;
        let shown = if have_moves {
            lost.without(&stuck, budget)?
        } else {
            lost
        };
        Ok(Self {
            positions: members::first(&shown, width, LOSSES, budget)?,
            have_moves,
        })
    }
}
