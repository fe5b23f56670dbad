use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::base::int::Int;
use crate::base::testing::config;
use crate::kernel::lists::brute_force::{games, games_with_ends, lists};
use crate::solver::tests::{endless, position, solver};
use crate::solver::{Engine, Solver};

/// A solver that knows the game's rule, if that is found.
fn ruled(game: &Game) -> Option<Solver> {
    let theorem = find::lists::solve(game, &Budget::of_steps(60_000_000)).ok()?;
    let (rules, mut solver) = (game.list.clone()?, solver(game));
    // Even a sum is to go by the rule.
    solver.engine = Engine::List(rules.clone(), Box::new(ListSolver::new(game, &rules)));
    solver.learn_list_rule(theorem, &endless());
    assert!(solver.has_a_list_rule());
    Some(solver)
}

#[test]
fn moves_by_a_rule_are_those_of_a_brute_force() {
    let games = prop_oneof![4 => games(), 1 => games_with_ends()];
    let cases = (games, prop::collection::vec(lists(), 6), any::<bool>());
    let proved = Cell::new(0);
    let result = TestRunner::new(config(80)).run(&cases, |(mut brute, mut lists, is_left)| {
        let Some(mut solver) = ruled(&brute.text().parse().unwrap()) else {
            return Ok(());
        };
        proved.set(proved.get() + 1);
        let mover = Player::Left.winner(is_left);
        lists.retain(|piles| brute.is_legal(piles));
        for piles in lists {
            let (from, targets) = (position(&piles), brute.targets(&piles, mover));
            let winning = targets
                .iter()
                .filter(|target| !brute.wins(target, mover.opponent()));
            let winning: Vec<_> = winning.map(|target| position(target)).collect();
            let mut found = solver.moves(&from, mover, true, 999, &endless()).unwrap();
            found.sort();
            prop_assert_eq!(found, winning, "{:?}", piles);
            let all = solver
                .splices(&from, mover, false, 999, &endless())
                .unwrap();
            let all = all
                .iter()
                .map(|splice| Position::flat(splice.applied(&from.0)));
            prop_assert!(
                all.eq(targets.iter().map(|target| position(target))),
                "{:?}",
                piles
            );

            let further = targets
                .iter()
                .flat_map(|target| brute.targets(target, mover));
            let others: BTreeSet<_> = further.take(12).chain([piles.clone()]).collect();
            for to in targets.iter().take(12).chain(&others) {
                let is_move = solver.is_move(&from, mover, &position(to), &endless());
                prop_assert_eq!(
                    is_move.unwrap(),
                    targets.contains(to),
                    "{:?} {:?}",
                    piles,
                    to
                );
            }
        }
        Ok(())
    });
    result.unwrap();
    assert!(proved.get() >= 25, "only {} were proved", proved.get());
}

#[test]
fn a_winning_move_of_a_long_list_of_huge_piles_is_a_move_and_leaves_a_loss() {
    let mut rng = fastrand::Rng::with_seed(1);
    let huge = |pile: u64| &Int::from(pile as i64) * &Int::from(10_i64.pow(15) + 1);
    for name in ["cses1099", "cses2208", "hdu1907", "one-or-all"] {
        let mut solver = ruled(&Game::bundled(name).unwrap()).unwrap();
        let mut members: Vec<Int> = (0..2001).map(|_| huge(rng.u64(1..1 << 60))).collect();
        // This makes the sum odd.
        members.push(members.iter().fold(Int::ONE, |sum, pile| &sum + pile));
        let from = Position::flat(members);
        let targets = solver
            .moves(&from, Player::Left, true, 3, &endless())
            .unwrap();
        assert!(!targets.is_empty(), "{name}");
        for to in targets {
            assert!(
                solver
                    .is_move(&from, Player::Left, &to, &endless())
                    .unwrap(),
                "{name}"
            );
            assert!(
                !solver.wins(&to, Player::Right, &endless()).unwrap(),
                "{name}"
            );
        }
    }
}

#[test]
fn batches_give_the_moves_that_one_member_at_a_time_does() {
    let mut rng = fastrand::Rng::with_seed(2);
    // No batch takes the stretch of the list that holds one of these. They change no total of the rules below.
    let wide = &Int::from(1_i64 << 62) * &Int::from(8);
    for name in ["cses1099", "cses2208", "hdu1907"] {
        let mut solver = ruled(&Game::bundled(name).unwrap()).unwrap();
        let mut members: Vec<Int> = (0..1500).map(|_| rng.i64(1..1 << 30).into()).collect();
        let mut moves = |padding: &Int| {
            for index in [1001, 1003, 1401, 1403] {
                members[index] = padding.clone();
            }
            let from = Position::flat(members.clone());
            let splices = solver
                .splices(&from, Player::Left, true, 5, &endless())
                .unwrap();
            let targets = splices.iter().map(|splice| splice.applied(&members));
            let unpadded =
                |target: Vec<Int>| target.into_iter().filter(|pile| pile != padding).collect();
            targets.map(unpadded).collect::<Vec<Vec<Int>>>()
        };
        let in_batches = moves(&Int::from(1_i64 << 40));
        assert!(
            !in_batches.is_empty() && in_batches == moves(&wide),
            "{name}"
        );
    }
}
