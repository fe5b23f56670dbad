//! The moves from a position of any size, read off the automata of the game's moves.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::{Query, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Position;
use crate::kernel::{Claim, Prover, SPARE};

/// Up to `limit` targets of each of the player's moves from `position`: those where `unwanted` does not hold.
pub(crate) fn targets(
    prover: &Prover,
    position: &Position,
    player: Player,
    unwanted: &Claim,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Position>> {
    let mut targets: Vec<Position> = Vec::new();
    for relation in prover.moves(player) {
        let results = &relation.family().results;
        let changed: Vec<usize> = (0..results.len())
            .filter(|&pile| results[pile] != Expr::Var(pile))
            .collect();
        let mut pairs = relation
            .exists()
            .without(&unwanted.after(results, budget)?, budget)?;
        for &pile in &changed {
            pairs = pairs.and_where(
                &Expr::Var(SPARE + pile).op(Op::Eq, results[pile].clone()),
                budget,
            )?;
        }
        let pairs = relation.without_names(pairs, budget)?;
        let free: Vec<Track> = changed.iter().map(|pile| SPARE + pile).collect();
        let query = Query {
            fixed: position.values(),
            free: &free,
            max: None,
            limit,
        };
        for values in pairs.members(&query, &mut |_| (), budget)? {
            let mut piles = position.values().to_vec();
            for (&pile, value) in changed.iter().zip(values) {
                piles[pile] = value;
            }
            targets.push(Position::new(piles));
        }
    }
    Ok(targets)
}
