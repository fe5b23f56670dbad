use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::kernel::MoveRelation;
use crate::kernel::game::Position;
use crate::notation::game_tests::random;
use crate::table::tests::{Naive, positions};

fn found(text: &str) -> Derivation {
    Derivation::find(&text.parse().unwrap(), &Budget::new(Duration::MAX))
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_period_must_repeat_several_times() {
    assert_eq!(
        Period::of(b"xyabcabcabcabc"),
        Some(Period {
            start: 2,
            length: 3
        })
    );
    assert_eq!(Period::of(b"abcdeabcde"), None);
    assert_eq!(Period::of(b"abcdefgzzz"), None);
}

/// Up to 499 this game looks like "take one", through three doublings of the table.
#[test]
fn a_period_that_survives_doubling_is_not_believed() {
    assert_eq!(
        found("piles: n; both: n -= i for i in {1, 500}").period,
        Some(Period {
            start: 0,
            length: 501
        })
    );
}

#[test]
fn a_long_period_is_the_least_and_starts_where_it_should() {
    let game = found("piles: n; both: n -= i for i in {53, 121, 174}");
    let Period { start, length } = game.period.unwrap();
    let mut wins: Vec<bool> = Vec::new();
    for n in 0..start + 3 * length {
        wins.push(
            [53, 121, 174]
                .iter()
                .any(|&take| n >= take && !wins[n - take]),
        );
    }
    let repeats = |start: usize, length: usize| {
        wins[start..]
            .iter()
            .zip(&wins[start + length..])
            .all(|(a, b)| a == b)
    };
    assert!(length > 10_000 && repeats(start, length));
    assert!(
        (1..length).all(|shorter| !repeats(start, shorter))
            && (start == 0 || !repeats(start - 1, length))
    );
    assert_eq!(
        found("piles: n; both: n -= i for i in {2, 4, 7}").period,
        Some(Period {
            start: 4,
            length: 3
        })
    );
}

#[test]
fn derived_rules_and_strategies_agree_with_the_naive_solver() {
    let budget = Budget::new(Duration::MAX);
    for seed in 0..50 {
        let piles = 1 + seed as usize % 2;
        let text = random(&mut Rng::with_seed(seed), piles, piles == 1);
        let derivation = found(&text);
        let ((prover, proved), game) = (derivation.proof().unwrap(), &derivation.game);
        let mut naive = Naive(game, HashMap::new());
        for player in Player::BOTH {
            let printed = derivation
                .formula(player)
                .map(|formula| game.expression("rule", &formula).unwrap());
            let strategy =
                strategy::find(prover, proved, player, &derivation.bounds, &budget).unwrap();
            assert!(strategy.is_some() || piles == 1, "{text}");
            for position in positions(game, &vec![45; piles]) {
                let wins = naive.wins(&position, player);
                assert_eq!(
                    proved.claim(player).holds(&position, &budget).unwrap(),
                    wins,
                    "{text}"
                );
                assert!(
                    printed
                        .iter()
                        .all(|formula| formula.holds(position.values(), &budget).unwrap() == wins),
                    "{text}"
                );
                let Some(strategy) = strategy
                    .as_ref()
                    .filter(|_| wins && !naive.targets(&position, player).is_empty())
                else {
                    continue;
                };
                let chosen = strategy.advice().iter().find_map(|Advice { index, when }| {
                    let MoveRelation { family, exists } = &prover.moves[player][*index];
                    let target = Position::new(
                        family
                            .results
                            .iter()
                            .map(|result| result.eval(position.values(), &budget).unwrap()),
                    );
                    let applies = |naive: &mut Naive<'_>| {
                        when.as_ref().map_or_else(
                            || !naive.wins(&target, player.opponent()),
                            |when| when.holds(position.values(), &budget).unwrap(),
                        )
                    };
                    (exists.contains(position.values()) && applies(&mut naive)).then_some(target)
                });
                assert!(!naive.wins(&chosen.unwrap(), player.opponent()), "{text}");
            }
        }
    }
}

#[test]
fn a_bad_strategy_is_not_proved() {
    let (derivation, budget) = (
        found(crate::notation::bundled::text("oneortwo").unwrap()),
        Budget::default(),
    );
    let (prover, proved) = derivation.proof().unwrap();
    let is_proved = |order: &[usize]| {
        let advice = order
            .iter()
            .map(|&index| Advice {
                index,
                when: Some(crate::kernel::expr::Expr::TRUE),
            })
            .collect();
        prover
            .prove_strategy(Player::Left, advice, proved, &budget)
            .unwrap()
            .is_some()
    };
    assert!(is_proved(&[0, 1]) && !is_proved(&[1, 0]) && !is_proved(&[0]));
}

#[test]
fn a_game_that_changes_at_a_threshold_gets_a_clause_for_each_side() {
    let rules = found("piles: x; both: x -= 1; both: x -= 2 if x > 5000")
        .rules
        .unwrap();
    assert!(
        rules[0].clauses.len() == 1 && rules[0].reach().is_none(),
        "{rules:?}"
    );
    assert_eq!(
        found("piles: n; where: n <= 1000; both: n += i for i in 1..10")
            .formula(Player::Left)
            .unwrap(),
        "n % 11 != 10"
    );
}

#[test]
fn bounded_piles_give_formulas() {
    let wythoff = "piles: x, y; where: y <= 3; both: any -= i for i in 1..; both: x -= i, y -= i for i in 1..";
    let losing = &found(wythoff).rules.unwrap()[0];
    let lost = |x: usize, y: usize| {
        !losing
            .formula()
            .holds(Position::of(&[x, y]).values(), &Budget::default())
            .unwrap()
    };
    let all: Vec<_> = (0..99)
        .flat_map(|x| (0..4).map(move |y| (x, y)))
        .filter(|&(x, y)| lost(x, y))
        .collect();
    assert_eq!(all, [(0, 0), (1, 2), (2, 1), (5, 3)]);
    assert_eq!(
        found("piles: n; where: n <= 100; both: n += i for i in 1..10")
            .formula(Player::Left)
            .unwrap(),
        "n % 11 != 1"
    );
}

#[test]
fn a_linear_rule_gains_no_xor_and_keeps_its_exceptions_apart() {
    let derivation = found("piles: x, y; play: misere; both: any -= i for i in 1..");
    let rule = &derivation.rules.as_ref().unwrap()[0];
    assert_eq!(rule.body().show(&derivation.game.piles), "x != y");
    assert_eq!(
        rule.exceptions,
        [vec![vec![0, 1], vec![1, 0]], vec![vec![0, 0], vec![1, 1]]]
    );
}

#[test]
fn three_piles_get_formulas_with_steep_boundaries() {
    let derivation = found(
        "piles: x, y, z; left: x -= 1, y -= 1; left: x -= 1, y -= 1, z -= 1; right: x -= 1; right: z -= 1",
    );
    assert_eq!(
        derivation.formula(Player::Right).unwrap(),
        "z != 0 or x % 2 == 1 or x > 2*y"
    );
}
