//! The moves from a position of any size, read off the automata of the game's moves.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::{Query, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Position;
use crate::kernel::{Claim, Prover, SPARE};

/// In a game without parameters: up to `limit` targets of each of the player's moves from `position`: those where `unwanted` does not hold.
pub(crate) fn targets(
    prover: &Prover,
    position: &Position,
    player: Player,
    unwanted: &Claim,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Position>> {
    let unwanted = unwanted.in_digits(prover.digits(), budget)?;
    let mut targets: Vec<Position> = Vec::new();
    for relation in prover.moves(player) {
        let results = relation.results();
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
