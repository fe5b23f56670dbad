//! A quick trial of a machine, before the kernel is troubled with it.

use crate::play::Play;
use std::ops::ControlFlow;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::{Fate, Player};
use crate::kernel::automaton::Machine;
use crate::kernel::game::{Game, Point};

/// Tries the induction step at random positions just beyond the table, and then far beyond it. A wrong automaton has no
/// structure, so its proof would take long to fail.
pub(crate) fn is_plausible(
    game: &Game,
    machines: &[Machine; 2],
    side: usize,
    budget: &Budget,
) -> Result<bool> {
    const FAR_BITS: u32 = 24;
    let near = 4 * side as u64;
    Ok(steps_hold(game, machines, near, 3, budget)?
        && steps_hold(game, machines, near << FAR_BITS, FAR_BITS, budget)?)
}

/// The piles are below `top`, and have up to `bits` fewer binary digits.
fn steps_hold(
    game: &Game,
    machines: &[Machine; 2],
    top: u64,
    bits: u32,
    budget: &Budget,
) -> Result<bool> {
    const STEPS: u64 = 1_000_000;
    const POSITIONS: usize = 2000;
    let (mut rng, trial) = (fastrand::Rng::with_seed(0), budget.at_most(STEPS));
    let mut holds = |mover: Player| -> Result<bool> {
        let mut pile = || Int::from((rng.u64(..top) >> rng.u32(..bits)) as i64);
        let position = Point::new(game.piles.iter().map(|_| pile()));
        if !game.is_legal(position.values(), &trial)? {
            return Ok(true);
        }
        let mut wins: Option<bool> = None;
        game.each_move(&position, mover, &trial, &mut |target| {
            wins = Some(!machines[mover.opponent()].contains(target.values()));
            if wins == Some(true) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let wins = wins.map_or_else(
            || {
                game.last_fate(&position, mover, &trial)
                    .map(|fate| fate == Fate::Wins)
            },
            Ok,
        )?;
        Ok(wins == machines[mover].contains(position.values()))
    };
    let trials = (0..POSITIONS.min(20 * (machines[0].states() + 2)))
        .map_while(|round| holds(Player::BOTH[round % 2]).ok());
    let is_plausible = trials.into_iter().all(|holds| holds);
    budget.check().map(|()| is_plausible)
}
