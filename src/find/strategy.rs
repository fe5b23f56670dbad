//! Which move to play in which clause, for a player with a fixed list of moves.

use super::shorten::Goal;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::rule::cost;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;
use crate::kernel::{Advice, Claim, Proved, Prover, Strategy};

/// A condition that costs more than this helps no reader.
const MAX_COST: usize = 120;

/// A proved strategy, unless the player has a family of moves.
pub(super) fn find(
    prover: &Prover,
    proved: &Proved,
    player: Player,
    bounds: &[Option<usize>],
    budget: &Budget,
) -> Result<Option<Strategy>> {
    let (moves, opponent) = (&prover.moves[player], proved.claim(player.opponent()));
    if !moves.iter().all(|relation| relation.family.is_single()) {
        return Ok(None);
    }
    let winning: Vec<Automaton> = moves
        .iter()
        .map(|relation| prover.wins_by(relation, opponent, budget))
        .collect::<Result<_>>()?;
    let union = |indices: &[usize]| {
        indices
            .iter()
            .try_fold(Automaton::constant(false), |all, &index| {
                all.or(&winning[index], budget)
            })
    };
    let mut unused: Vec<usize> = (0..moves.len()).collect();
    let (mut open, mut advice) = (union(&unused)?, Vec::<Advice>::new());
    while !open.is_empty() && !unused.is_empty() {
        // A move that wins wherever it can be played needs no condition.
        let mut safe: Option<usize> = None;
        for (place, &index) in unused.iter().enumerate() {
            let playable = open.and(&moves[index].exists, budget)?;
            if !playable.is_empty() && playable.without(&winning[index], budget)?.is_empty() {
                safe = Some(place);
                break;
            }
        }
        let index = unused.remove(safe.unwrap_or(0));
        let playable = open.and(&moves[index].exists, budget)?;
        let when = if safe.is_some() {
            Some(Expr::TRUE)
        } else {
            // Where a later move wins too, either may be played.
            let care = playable.without(&winning[index].and(&union(&unused)?, budget)?, budget)?;
            if care.and(&winning[index], budget)?.is_empty() {
                continue;
            }
            let hint = if let Claim::Formula(formula) = opponent {
                Some(formula)
            } else {
                None
            };
            let short = Goal {
                care: &care,
                wins: &winning[index],
                bounds,
                hint,
                has_exceptions: false,
            }
            .shorten(MAX_COST, budget)?;
            short.map(|rule| rule.formula()).or_else(|| {
                hint.map(|hint| !hint.at(&moves[index].family.results))
                    .filter(|when| cost(when) <= MAX_COST)
            })
        };
        advice.push(Advice { index, when });
        open = open.without(
            &prover.advised(player, &advice[advice.len() - 1], proved, budget)?,
            budget,
        )?;
    }
    prover.prove_strategy(player, advice, proved, budget)
}
