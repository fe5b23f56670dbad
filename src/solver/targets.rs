//! The moves from a position of any size, read off the automata of the game's moves.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::listing::Query;
use crate::kernel::automaton::Track;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::frame::Space;
use crate::kernel::game::Point;
use crate::kernel::{Claim, Prover, SPARE};

/// In a game without parameters: up to `limit` targets of each of the player's moves from `position`: those where `unwanted` does not hold.
pub(crate) fn targets(
    prover: &Prover,
    position: &Point,
    player: Player,
    unwanted: &Claim,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Point>> {
    let unwanted = unwanted.in_digits(prover.digits(), budget)?;
    if let Some(unwanted) = unwanted.formula()
        && !prover.units([unwanted]).is_empty()
    {
        return targets_in_frames(prover, position.values(), player, unwanted, limit, budget);
    }
    let mut targets: Vec<Point> = Vec::new();
    for relation in prover.moves(player) {
        let results = relation.results();
        let changed: Vec<usize> = (0..results.len())
            .filter(|&pile| results[pile] != Expr::Var(pile))
            .collect();
        let mut pairs = relation
            .exists()?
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
            targets.push(Point::new(piles));
        }
    }
    Ok(targets)
}

/// Up to `limit` such targets in all, where a move or `unwanted` divides by a parameter or a large
/// number. `values` are the piles and the parameters.
pub(crate) fn targets_in_frames(
    prover: &Prover,
    values: &[Int],
    player: Player,
    unwanted: &Expr,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Point>> {
    let piles = prover.game().piles.len();
    let from: Vec<Expr> = values.iter().cloned().map(Expr::Const).collect();
    // The piles' variables stand for the target.
    let target: Vec<Expr> = (0..piles)
        .map(Expr::Var)
        .chain(from[piles..].iter().cloned())
        .collect();
    let is_target = |results: &[Expr]| {
        let same = |pile: usize| Expr::Var(pile).op(Op::Eq, results[pile].clone());
        Ok(Expr::all((0..piles).map(same)).into())
    };
    let wanted = prover
        .some_move(player, &from, &is_target, budget)?
        .and(!unwanted.at(&target, budget)?);
    let space = Space {
        parameters: piles..piles,
        domain: Expr::all((0..piles).map(|pile| Expr::Var(pile).with(Op::Ge, 0))),
    };
    let mut targets: Vec<Point> = Vec::new();
    for frame in space.frames(vec![wanted], budget)? {
        let mut free: Vec<Track> = (0..piles).flat_map(|pile| frame.tracks_of(pile)).collect();
        free.sort_unstable();
        let query = Query {
            fixed: &[],
            free: &free,
            max: None,
            limit,
        };
        for member in frame.sets(budget)?[0].members(&query, &mut |_| (), budget)? {
            let mut tuple = vec![Int::ZERO; free[free.len() - 1] + 1];
            free.iter()
                .zip(member)
                .for_each(|(&track, value)| tuple[track] = value);
            targets.push(Point::new(frame.decode(tuple, piles, budget)?));
        }
    }
    targets.sort();
    Ok(targets)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::base::testing::config;
    use crate::notation::testing::game;
    use crate::table::tests::{Naive, positions};

    proptest! {
        #![proptest_config(config(60))]

        #[test]
        fn targets_from_automata_are_those_of_a_walk(text in game(2, true), index: Index) {
            let prover = Prover::new(&text.parse().unwrap(), &Budget::default()).unwrap();
            let position = index.get(&positions(prover.game(), &[20, 20])).clone();
            let nothing = Claim::Formula(Expr::FALSE);
            let mut found = targets(&prover, &position, Player::Left, &nothing, 999, &Budget::default()).unwrap();
            let mut walked = Naive(prover.game(), HashMap::new()).targets(&position, Player::Left);
            found.sort();
            walked.sort();
            prop_assert_eq!(found, walked);
        }
    }
}
