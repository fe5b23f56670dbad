//! Mostly false claims: what the prover must refuse matters more than what it accepts.

use std::collections::HashMap;

use fastrand::Rng;

use super::expr::{Expr, Op};
use super::game::{Game, Position};
use super::*;
use crate::base::{budget::Budget, error::Result, int::Int, player::Player};
use crate::notation::expression_tests::random;
use crate::table::tests::{Naive, positions};

const RULE: &str = "x >= y + 2 or (x >= y - 1 and min(x, y) % 2 == 1)";

fn prover(text: &str) -> Result<Prover> {
    Prover::new(
        &Game::bundled(text).or_else(|_| text.parse()).unwrap(),
        &Budget::default(),
    )
}

fn formula(prover: &Prover, text: &str) -> Claim {
    Claim::Formula(prover.game.expression("claim", text).unwrap())
}

/// The least position where Left's claim is wrong.
fn wrong_at(prover: &Prover, claim: &str) -> Option<Position> {
    prover
        .prove_one(Player::Left, formula(prover, claim), &Budget::default())
        .unwrap()
        .err()
        .map(|refuted| refuted.position)
}

#[test]
fn sets_agree_with_evaluation() {
    let rng = &mut Rng::with_seed(1);
    let mut undecided = 0;
    for _ in 0..1200 {
        let budget = Budget::default();
        let (expr, value) = (random(rng, 3, 3), rng.i64(-3..4));
        let expr = if rng.bool() {
            expr.with(Op::Le, value)
        } else {
            expr
        };
        let Ok(set) = set_of(&expr, &budget.at_most(3_000_000)) else {
            undecided += 1;
            continue;
        };
        for size in [3, 12, 200, 1 << 40].into_iter().cycle().take(80) {
            let values = [(); 3].map(|()| Int::from(rng.i64(-size..=size)));
            assert_eq!(
                set.contains(&values),
                expr.holds(&values, &budget).unwrap(),
                "{expr:?} at {values:?}"
            );
        }
    }
    assert!(undecided < 12, "{undecided}");
}

#[test]
fn a_set_and_its_formula_agree_after_a_move() {
    let (rng, budget) = (
        &mut Rng::with_seed(2),
        Budget::new(std::time::Duration::MAX),
    );
    for _ in 0..200 {
        let (formula, results) = (
            Claim::Formula(random(rng, 2, 2)),
            [random(rng, 3, 1), random(rng, 3, 1)],
        );
        let set = Claim::Set(formula.set(&budget).unwrap());
        let [a, b] = [formula, set].map(|claim| claim.after(&results, &budget).unwrap());
        assert!(a.differs(&b, &budget).unwrap().is_empty());
    }
}

#[test]
fn the_closed_form_is_proved_for_both_players() {
    let prover = prover("oneortwo").unwrap();
    let claims = [RULE, "y >= x + 2 or (y >= x - 1 and min(x, y) % 2 == 1)"]
        .map(|text| formula(&prover, text));
    let proved = prover.prove(claims, &Budget::default()).unwrap().unwrap();
    for position in positions(&prover.game, &[20, 20]) {
        let [x, y] = [0, 1].map(|pile| position.values()[pile].small().unwrap());
        let claimed = Player::BOTH.map(|player| {
            proved
                .claim(player)
                .holds(&position, &Budget::default())
                .unwrap()
        });
        assert_eq!(
            claimed,
            [
                crate::solver::closed_form::wins(x, y),
                crate::solver::closed_form::wins(y, x)
            ]
        );
    }
}

#[test]
fn a_move_may_have_more_digits_than_its_position() {
    let prover = prover("piles: n; both: n -= i - 1000 for i in 1001..1100").unwrap();
    assert_eq!(wrong_at(&prover, "n % 101 != 0"), None);
}

#[test]
fn induction_without_an_end_proves_nothing() {
    for text in [
        "piles: x, y; both: x -= 1, y += 1; both: x += 1, y -= 1",
        "piles: x; both: x += 1",
        "piles: x; both: x -= i for i in 0..2",
        include_str!("../../tests/data/two-tokens.game"),
    ] {
        assert!(
            prover(text)
                .err()
                .unwrap()
                .to_string()
                .contains("may never end"),
            "{text}"
        );
    }
}

#[test]
fn weights_may_be_uneven_zero_or_negative() {
    for (text, weight) in [
        ("piles: x, y; both: x -= 1, y += 7; both: y -= 1", "8*x + y"),
        ("piles: x, y; both: x -= 1, y = 2*y", "x"),
        ("piles: x, y; where: x <= y; both: x += 1", "y - x"),
        (
            "piles: n; where: n <= 100; both: n += i for i in 1..10",
            "-n",
        ),
    ] {
        let prover = prover(text).unwrap();
        assert_eq!(prover.ending.weight().show(&prover.game.piles), weight);
    }
    let race = prover("piles: n; where: n <= 100; both: n += i for i in 1..10").unwrap();
    assert_eq!(wrong_at(&race, "n % 11 != 1"), None);
    assert_eq!(
        wrong_at(&race, "n % 11 != 1 or n < 50"),
        Some(Position::of(&[45]))
    );
}

#[test]
fn both_players_steps_are_checked() {
    let (prover, budget) = (prover("oneortwo").unwrap(), Budget::default());
    let claims = ["False", "True"].map(|text| formula(&prover, text));
    assert!(
        prover
            .broken_step(Player::Left, &claims, &budget)
            .unwrap()
            .is_empty()
    );
    assert_eq!(
        prover.prove(claims, &budget).unwrap().unwrap_err().position,
        Position::of(&[0, 0])
    );
}

#[test]
fn misere_play_is_not_the_complement() {
    let prover = prover(&format!(
        "{}play: misere",
        crate::notation::bundled::text("oneortwo").unwrap()
    ))
    .unwrap();
    assert!(
        wrong_at(&prover, &format!("not ({RULE})")).is_some() && wrong_at(&prover, RULE).is_some()
    );
}

#[test]
fn a_true_rule_flipped_at_one_position_is_refuted_there() {
    let rng = &mut Rng::with_seed(3);
    for (game, rule) in [
        ("oneortwo", RULE),
        ("nim", "(x ^ y ^ z) != 0"),
        ("alice-brown", "abs(x - y) > 1"),
        ("multiples", "n >= a and n % a < b"),
        ("kiki", "n % 2 == 0 or m % 2 == 0"),
    ] {
        let prover = prover(game).unwrap();
        assert_eq!(wrong_at(&prover, rule), None);
        for size in [4, 30, 1000, 1 << 30, 10_i64.pow(15)] {
            let position = Position::new(prover.game.piles.iter().map(|_| rng.i64(1..size).into()));
            let here: Vec<String> = prover
                .game
                .piles
                .iter()
                .zip(position.piles())
                .map(|(name, pile)| format!("{name} == {pile}"))
                .collect();
            assert_eq!(
                wrong_at(&prover, &format!("({rule}) != ({})", here.join(" and "))),
                Some(position)
            );
        }
    }
}

/// A position can break the induction while the claim is right there; the least one cannot.
#[test]
fn random_claims_are_refuted_at_the_least_wrong_position() {
    let mut refuted = 0;
    for seed in 0..300 {
        let (rng, budget, piles) = (
            &mut Rng::with_seed(seed),
            Budget::default(),
            1 + seed as usize % 2,
        );
        let text = crate::notation::game_tests::random(rng, piles, true);
        let (prover, player) = (prover(&text).unwrap(), Player::BOTH[rng.usize(..2)]);
        let (mut naive, mut small) = (
            Naive(&prover.game, HashMap::new()),
            positions(&prover.game, &vec![9; piles]),
        );
        small.sort_by_key(|position| {
            crate::kernel::game::weight::dot(&prover.ending.weights, position.values())
        });
        // Right on the first few positions, so that the refutation has to look further.
        let at = |position: &Position| {
            Expr::all(
                position
                    .values()
                    .iter()
                    .enumerate()
                    .map(|(pile, value)| Expr::Var(pile).with(Op::Eq, value.clone())),
            )
        };
        let known = &small[..rng.usize(..small.len().min(7))];
        let claim = Claim::Formula(known.iter().fold(random(rng, piles, 2), |rest, position| {
            at(position).choose(Expr::int(naive.wins(position, player)), rest)
        }));
        let wrong = small.iter().find(|position| {
            claim.holds(position, &budget).unwrap() != naive.wins(position, player)
        });
        match prover.prove_one(player, claim.clone(), &budget).unwrap() {
            Ok(_) => assert_eq!(wrong, None, "{text}"),
            Err(Refutation { position, .. }) => {
                assert_ne!(
                    claim.holds(&position, &budget).unwrap(),
                    naive.wins(&position, player),
                    "{text}"
                );
                assert!(
                    !small.contains(&position) || wrong == Some(&position),
                    "{text}"
                );
                refuted += 1;
            }
        }
    }
    assert!(refuted > 200);
}

#[test]
fn targets_from_automata_are_those_of_a_walk() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let prover = prover(&crate::notation::game_tests::random(rng, 2, true)).unwrap();
        let position = rng.choice(positions(&prover.game, &[20, 20])).unwrap();
        let mut found = prover
            .targets(
                &position,
                Player::Left,
                (&Expr::TRUE, None),
                999,
                &Budget::default(),
            )
            .unwrap();
        let mut walked = Naive(&prover.game, HashMap::new()).targets(&position, Player::Left);
        found.sort();
        walked.sort();
        assert_eq!(found, walked);
    }
}

#[test]
fn blow_ups_and_nonlinear_claims_are_undecided() {
    let prover = prover("oneortwo").unwrap();
    for claim in [
        "x * y > 5",
        "prime(x)",
        "2**x > y",
        "x % (y + 1) == 0",
        "x % (10**15 + 37) == 0",
    ] {
        let error = prover
            .prove_one(Player::Left, formula(&prover, claim), &Budget::default())
            .unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::Undecided);
    }
}
