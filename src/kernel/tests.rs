//! Mostly false claims: what the kernel must refuse matters more than what it accepts.

use std::collections::HashMap;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy as _, any};
use proptest::{prop_assert, prop_assert_eq, prop_assume, prop_oneof, proptest};

use super::expr::{Expr, Op};
use super::game::{Game, Point};
use super::*;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

use crate::base::player::Player;
use crate::base::testing::config;
use crate::notation::testing::{expression, game};
use crate::solver::closed_form;
use crate::table::tests::{Naive, positions};

const RULE: &str = "x >= y + 2 or (x >= y - 1 and min(x, y) % 2 == 1)";
const MIRRORED: &str = "y >= x + 2 or (y >= x - 1 and min(x, y) % 2 == 1)";

fn endless() -> Budget {
    Budget::new(Duration::MAX)
}

fn prover(text: &str) -> Result<Prover> {
    Prover::new(
        &Game::bundled(text).or_else(|_| text.parse()).unwrap(),
        &endless(),
    )
}

fn formula(prover: &Prover, text: &str) -> Expr {
    prover.game().expression("claim", text).unwrap()
}

fn solution(prover: &Prover, rules: [&str; 2]) -> Solution {
    Solution::of_rules(rules.map(|text| formula(prover, text).into()))
}

fn solved(game: &str, rules: [&str; 2]) -> (Prover, Theorem<Solution>) {
    let prover = prover(game).unwrap();
    let theorem = prover
        .prove(solution(&prover, rules), &endless())
        .unwrap()
        .unwrap();
    (prover, theorem)
}

/// The least position where Left's claim is wrong.
fn wrong_at(prover: &Prover, claim: &str) -> Option<Point> {
    let settled = prover.prove_claim(Player::Left, &formula(prover, claim), &endless());
    settled
        .unwrap()
        .err()
        .map(|refuted| Point::new(refuted.values))
}

proptest! {
    #![proptest_config(config(1200))]

    #[test]
    fn sets_agree_with_evaluation(
        expr in expression(3, 3),
        bound in proptest::option::of(-3..4_i64),
        points in vec(vec(prop_oneof![-3..4_i64, -12..13_i64, -200..200_i64, -1_i64 << 40..1 << 40], 3), 60),
    ) {
        let expr = bound.map_or(expr.clone(), |bound| expr.with(Op::Le, bound));
        let set = set_of(&expr, &Budget::of_steps(3_000_000));
        prop_assume!(set.is_ok());
        let set = set.unwrap();
        for point in points {
            let values: Vec<Int> = point.into_iter().map(Int::from).collect();
            prop_assert_eq!(set.contains(&values), expr.holds(&values, &endless()).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn a_set_and_its_formula_agree_after_a_move(formula in expression(2, 2), results in vec(expression(3, 1), 2)) {
        let formula = Claim::Formula(formula);
        let set = Claim::Set(formula.set(&endless()).unwrap());
        let [a, b] = [formula, set].map(|claim| claim.after(&results, &endless()).unwrap());
        prop_assert!(a.differs(&b, &endless()).unwrap().is_empty());
    }

    /// A position can break the induction while the claim is right there; the least one cannot.
    #[test]
    fn random_claims_are_refuted_at_the_least_wrong_position(
        (text, guess) in (1..=2_usize).prop_flat_map(|piles| (game(piles, true), expression(piles, 2))),
        player in prop_oneof![Just(Player::Left), Just(Player::Right)],
        known in 0..7_usize,
    ) {
        let prover = prover(&text).unwrap();
        let game = prover.game();
        let mut naive = Naive(game, HashMap::new());
        let mut small = positions(game, &vec![9; game.piles.len()]);
        small.sort_by_key(|position| prover.ending().weight().eval(position.values(), &endless()).unwrap());
        // Right on the first few positions, so that the refutation has to look further.
        let claim = small.iter().take(known).fold(guess, |rest, position| {
            Expr::equal_to(position.values()).choose(Expr::int(naive.wins(position, player)), rest)
        });
        let mut is_wrong = |at: &Point| claim.holds(at.values(), &endless()).unwrap() != naive.wins(at, player);
        let first_wrong = small.iter().find(|position| is_wrong(position));
        match prover.prove_claim(player, &claim, &endless()).unwrap() {
            Ok(_) => prop_assert_eq!(first_wrong, None),
            Err(Refutation { values, .. }) => {
                let position = Point::new(values);
                prop_assert!(is_wrong(&position));
                prop_assert!(!small.contains(&position) || first_wrong == Some(&position));
            }
        }
    }

    #[test]
    fn a_rule_means_its_exceptions(listed in vec((vec(0..6_usize, 2), any::<bool>()), 0..40), body in expression(2, 1)) {
        let listed: HashMap<Vec<usize>, bool> = listed.into_iter().collect();
        let mut rule = rule::Rule::from(body.clone());
        for (piles, &wins) in &listed {
            rule.exceptions[usize::from(wins)].push(piles.clone());
        }
        rule.exceptions[0].sort();
        for piles in (0..49).map(|cell| vec![cell / 7, cell % 7]) {
            let holds = |expr: &Expr| expr.holds(Point::of(&piles).values(), &endless()).unwrap();
            prop_assert_eq!(holds(&rule.formula()), listed.get(&piles).copied().unwrap_or(holds(&body)));
        }
    }
}

#[test]
fn the_closed_form_is_proved_for_both_players() {
    let (prover, theorem) = solved("oneortwo", [RULE, MIRRORED]);
    for position in positions(prover.game(), &[20, 20]) {
        let [x, y] = [0, 1].map(|pile| position.values()[pile].small().unwrap());
        let claimed = Player::BOTH.map(|player| {
            theorem
                .statement()
                .claim(player)
                .holds(position.values(), &endless())
                .unwrap()
        });
        assert_eq!(claimed, [closed_form::wins(x, y), closed_form::wins(y, x)]);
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
        assert_eq!(prover.ending().weight().show(&prover.game().piles), weight);
    }
    let race = prover("piles: n; where: n <= 100; both: n += i for i in 1..10").unwrap();
    assert_eq!(wrong_at(&race, "n % 11 != 1"), None);
    assert_eq!(
        wrong_at(&race, "n % 11 != 1 or n < 50"),
        Some(Point::of(&[45]))
    );
}

#[test]
fn both_players_steps_are_checked() {
    let prover = prover("oneortwo").unwrap();
    let claims = [Expr::FALSE, Expr::TRUE].map(Claim::Formula);
    assert!(
        prover
            .broken_step(Player::Left, &claims, &endless())
            .unwrap()
            .is_empty()
    );
    let settled = prover
        .prove(solution(&prover, ["False", "True"]), &endless())
        .unwrap();
    assert_eq!(settled.unwrap_err().values, [Int::ZERO; 2]);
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
    let rng = &mut fastrand::Rng::with_seed(3);
    for (game, rule) in [
        ("oneortwo", RULE),
        ("nim", "(x ^ y ^ z) != 0"),
        ("alice-brown", "abs(x - y) > 1"),
        ("multiples", "n >= a and n % a < b"),
        ("kiki", "n % 2 == 0 or m % 2 == 0"),
    ] {
        let prover = prover(game).unwrap();
        let piles = &prover.game().piles;
        assert_eq!(wrong_at(&prover, rule), None);
        for size in [4, 30, 1000, 1 << 30, 10_i64.pow(15)] {
            let position = Point::new(piles.iter().map(|_| rng.i64(1..size).into()));
            let here = Expr::equal_to(position.values()).show(piles);
            assert_eq!(
                wrong_at(&prover, &format!("({rule}) != ({here})")),
                Some(position)
            );
        }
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
        "(x ^ y) % (10**15 + 37) == 0",
    ] {
        let settled = prover.prove_claim(Player::Left, &formula(&prover, claim), &endless());
        assert!(settled.unwrap_err().is_undecided());
    }
}

#[test]
fn only_the_least_period_and_its_least_start_are_proved() {
    let period = |game: &str, rule: &str, multiple: usize| {
        let (prover, theorem) = solved(game, [rule; 2]);
        let period = prover.prove_period(&theorem, multiple, &endless()).unwrap();
        period.map(|period| (period.statement().length, period.statement().start))
    };
    let late = (
        "piles: n; both: n -= i for i in {2, 4, 7}",
        "n in {2, 3, 4, 5} or n > 5 and n % 3 != 0",
    );
    for multiple in 0..40 {
        let expected = (multiple > 0 && multiple % 3 == 0).then_some((3, 4));
        assert_eq!(period(late.0, late.1, multiple), expected, "{multiple}");
    }
    let gap = "piles: n; where: n < 9 or n >= 10**12; both: n -= 1";
    assert_eq!(period(gap, "n % 2 == 1", 1), None);
    assert_eq!(
        period(gap, "n % 2 == 1", 6),
        Some((2, 10_usize.pow(12) - 1 + 1))
    );
    assert_eq!(
        period("piles: n; where: n < 500; both: n -= 1", "n % 2 == 1", 2),
        None
    );
}

#[test]
fn a_bad_strategy_is_not_proved() {
    let is_proved = |(prover, theorem): &(Prover, Theorem<Solution>), steps: &[&str]| {
        let advice = |step: &&str| Advice {
            results: step
                .split(',')
                .map(|result| formula(prover, result))
                .collect(),
            when: When::Holds(Expr::TRUE),
        };
        let strategy = Strategy {
            player: Player::Left,
            advice: steps.iter().map(advice).collect(),
        };
        prover
            .prove_strategy(theorem, strategy, &endless())
            .unwrap()
            .is_some()
    };
    let default = solved("oneortwo", [RULE, MIRRORED]);
    assert!(is_proved(&default, &["x - 1, y - 1", "x - 2, y"]));
    for steps in [
        &["x - 2, y", "x - 1, y - 1"][..],
        &["x - 1, y - 1"],
        &["0, 0"],
        &[],
    ] {
        assert!(!is_proved(&default, steps), "{steps:?}");
    }
    // Taking one is allowed by the second move too, where it loses.
    let twice = solved(
        "piles: n; both: n -= 1 if n % 3 == 1; both: n -= i for i in 1..2",
        ["n % 3 != 0"; 2],
    );
    assert!(!is_proved(&twice, &["n - 1", "n - 2"]));
}

#[test]
fn takes_that_are_powers_of_two_are_those_of_a_walk() {
    for takes in [
        "2**i for i in 0..",
        "4**i for i in 1..",
        "8**i + 1 for i in 0..2",
        "3 << 2*i + 1 for i in 0..",
        "2**i + 4**j for i in 1.., j in 0..",
        "16**i for i in 0.. if 16**i < n // 2",
    ] {
        let prover = prover(&format!("piles: n; both: n -= {takes}")).unwrap();
        let naive = Naive(prover.game(), HashMap::new());
        for position in positions(prover.game(), &[600]).into_iter().step_by(37) {
            let listed = crate::solver::targets::targets(
                &prover,
                &position,
                Player::Left,
                &Claim::Formula(Expr::FALSE),
                999,
                &endless(),
            );
            let [listed, walked] = [listed.unwrap(), naive.targets(&position, Player::Left)]
                .map(std::collections::BTreeSet::from_iter);
            assert_eq!(listed, walked, "{takes}");
        }
    }
    let fours = prover("boj9661").unwrap();
    assert_eq!(wrong_at(&fours, "n % 3 != 0"), Some(Point::of(&[2])));
    assert_eq!(
        wrong_at(&fours, "n % 5 not in {0, 2} or n == 10**15"),
        Some(Point::of(&[10_usize.pow(15)]))
    );
    for takes in [
        "2**i + i for i in 0..",
        "2**i + 4**i for i in 0..",
        "3**i for i in 0..",
        "2**i for i in 0.. if i % 2",
        "2**(i - 1) for i in 0..",
    ] {
        assert!(
            prover(&format!("piles: n; both: n -= {takes}")).is_err(),
            "{takes}"
        );
    }
}

#[test]
fn a_condition_may_name_the_winner() {
    let prover = prover("piles: n, odd; where: odd <= 1; play: left wins if odd == 1; left: n -= 1, odd = 1 - odd; right: n -= 1").unwrap();
    assert_eq!(wrong_at(&prover, "((n + 1) // 2 + odd) % 2 == 1"), None);
    assert_eq!(wrong_at(&prover, "n % 2 == 1"), Some(Point::of(&[0, 1])));
    assert_eq!(
        wrong_at(&prover, "(n // 2 + odd) % 2 == 1"),
        Some(Point::of(&[1, 0]))
    );
}

/// Whether the kernel takes a game to end, from a guesser that claims success whatever the test says.
fn ends(text: &str, guesser: ending::WeightGuesser) -> bool {
    Prover::with_hints(&text.parse().unwrap(), Expr::TRUE, guesser, &endless()).is_ok()
}

fn insist<const X: i64, const Y: i64>(_: &Game, test: WeightTest<'_, '_>) -> Result<()> {
    test(&Expr::weighted([X.into(), Y.into()])).map(drop)
}

#[test]
fn false_weights_are_refused() {
    let carry = "piles: x, y; both: x -= 1, y += 2";
    assert!(ends(carry, insist::<3, 1>));
    assert!(!ends(carry, insist::<2, 1>));
    assert!(!ends(carry, insist::<0, 0>));
    // Every move lowers this one, but without end.
    assert!(!ends(carry, insist::<1, -1>));
    assert!(!ends(carry, |_, _| Ok(())));
    assert!(!ends(
        "piles: x, y; left: x -= 1; right: x += 1, y -= 1",
        insist::<1, 1>
    ));
}

#[test]
fn weights_that_fail_do_not_replace_those_that_passed() {
    let game = "piles: x, y; both: x -= 1, y += 2".parse().unwrap();
    let guesser: ending::WeightGuesser = |game, test| {
        insist::<3, 1>(game, test)?;
        insist::<1, 1>(game, test)?;
        insist::<1, -1>(game, test)
    };
    let prover = Prover::with_hints(&game, Expr::TRUE, guesser, &endless()).unwrap();
    assert_eq!(prover.ending().factors().unwrap(), [3, 1].map(Int::from));
}

#[test]
fn an_automaton_is_confirmed_only_if_it_is_the_rule() {
    let (prover, truth) = solved("piles: n; both: n -= 1..2", ["n % 3 != 0"; 2]);
    for (rule, is_right) in [("n % 3 > 0", true), ("n % 3 > 0 or n == 3 * 10**9", false)] {
        let set = set_of(&formula(&prover, rule), &endless()).unwrap();
        let machine = automaton::Machine::of_set(&set, 1, &endless()).unwrap();
        let theorem = prover.prove_machine(&truth, Player::Left, machine, &endless());
        assert_eq!(theorem.unwrap().is_some(), is_right, "{rule}");
    }
}

#[test]
fn an_induction_takes_no_rule_that_reads_another_number_of_the_case() {
    let prover =
        prover("piles: x; input: x m; limits: -5 <= m; both: x -= i for i in 1..").unwrap();
    // It is the true rule wherever m is natural.
    let claim = prover.game().claim("claim", "x > 0 or m < 0").unwrap();
    let both = Solution::of_rules([claim.clone().into(), claim.clone().into()]);
    assert!(prover.prove(both, &endless()).is_err());
    assert!(
        prover
            .prove_claim(Player::Left, &claim, &endless())
            .is_err()
    );
}
