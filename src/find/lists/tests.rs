use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::base::int::Int;
use crate::base::testing::config;
use crate::kernel::expr::{Expr, Op, Scope};
use crate::kernel::lists::brute_force::{BruteForce, games, games_with_ends, lists};

fn budget() -> Budget {
    Budget::of_steps(60_000_000)
}

fn holds(rule: &Expr, piles: &[u64]) -> bool {
    let members: Arc<[Int]> = piles.iter().map(|&pile| Int::from(pile as i64)).collect();
    let value = rule.eval_in(&Scope::new(&[], &[members]), &budget());
    !value.unwrap().is_zero()
}

#[test]
fn a_proved_rule_is_that_of_a_brute_force_and_is_not_proved_once_damaged() {
    expect_true_rules(games().boxed(), 120, 40);
}

#[test]
fn so_is_one_of_a_game_with_ends() {
    expect_true_rules(games_with_ends().boxed(), 50, 6);
}

fn expect_true_rules(games: BoxedStrategy<BruteForce>, count: u32, least_proved: usize) {
    let damages = prop_oneof![
        (0..14).prop_map(|length| format!("len(a) == {length}")),
        (6..40).prop_map(|bits| format!("any(x == 2**{bits} + 1 for x in a)")),
        (1..6).prop_map(|count| format!("sum(x == 9 for x in a) == {count}")),
    ];
    let cases = (
        games,
        prop::collection::vec(lists(), 40),
        damages,
        any::<bool>(),
    );
    let proved = Cell::new(0);
    let result = TestRunner::new(config(count)).run(&cases, |(mut brute, lists, damage, side)| {
        let game: Game = brute.text().parse().unwrap();
        let Ok(theorem) = solve(&game, &budget()) else {
            return Ok(());
        };
        proved.set(proved.get() + 1);
        let mut rules = theorem.statement().rules.clone();
        for piles in &lists {
            for player in Player::BOTH
                .into_iter()
                .filter(|_| brute.is_legal(piles))
                .collect::<Vec<_>>()
            {
                let claimed = holds(&rules[player].formula(), piles);
                prop_assert_eq!(claimed, brute.wins(piles, player), "{:?}", piles);
            }
        }
        let damage = game.claim("damage", &damage).unwrap();
        let rule = &mut rules[usize::from(side)];
        *rule = rule.formula().op(Op::Ne, damage).into();
        let prover = ListProver::new(&game, &budget()).unwrap();
        prop_assert!(!matches!(prover.prove(rules, &budget()), Ok(Ok(_))));
        Ok(())
    });
    result.unwrap();
    assert!(
        proved.get() >= least_proved,
        "only {} were proved",
        proved.get()
    );
}

#[test]
fn a_rule_that_fits_but_has_no_proof_is_a_guess() {
    let game = Game::bundled("cf1396b").unwrap();
    let found = find(&game, &Budget::of_steps(u64::MAX)).unwrap();
    assert!(matches!(found, Found::Guess(_)));
    assert!(solve(&game, &budget()).unwrap_err().is_undecided());
}
