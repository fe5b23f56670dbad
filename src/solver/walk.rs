//! What can be done for any game by going through its moves.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::game::brief;
use crate::play::Play;

/// The first `limit` distinct targets that the moves give.
pub(super) fn targets<G: Play<Position: Ord>>(
    game: &G,
    position: &G::Position,
    mover: Player,
    limit: usize,
    budget: &Budget,
) -> Result<BTreeSet<G::Position>> {
    let room = budget::MEMORY / 4 / (size_of::<G::Position>() + G::heap_bytes(position));
    let mut targets: BTreeSet<G::Position> = BTreeSet::new();
    game.each_move(position, mover, budget, &mut |target| {
        targets.insert(target);
        match targets.len() < limit.min(room) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    })?;
    match targets.len() < room || limit <= room {
        true => Ok(targets),
        false => Err(budget::out_of_memory("listing the moves")),
    }
}

pub(super) fn is_move<G: Play>(
    game: &G,
    from: &G::Position,
    mover: Player,
    to: &G::Position,
    budget: &Budget,
) -> Result<bool> {
    let mut is_found = false;
    game.each_move(from, mover, budget, &mut |target| {
        is_found = target == *to;
        if is_found {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(is_found)
}

/// Says of a search that was too much work which position it was for.
pub(super) fn out_of_reach(error: Error, piles: &[Int]) -> Error {
    match error.obstacle() {
        None | Some(Obstacle::Cycle) => error,
        Some(_) => error.at(format!(
            "{} is out of reach without a proved rule",
            brief(piles)
        )),
    }
}
