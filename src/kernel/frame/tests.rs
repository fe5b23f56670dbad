//! The rewrite against direct evaluation, and false claims that a careless rewrite would prove.

use std::collections::HashMap;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::kernel::Prover;
use crate::kernel::expr::Unary;
use crate::kernel::game::Point;
use crate::table::tests::Naive;

fn endless() -> Budget {
    Budget::new(Duration::MAX)
}

/// The variables are x and y, and the parameters a and b.
fn space() -> Space {
    let natural = (0..4).map(|variable| Expr::Var(variable).with(Op::Ge, 0));
    Space {
        parameters: 2..4,
        domain: Expr::all(natural),
    }
}

fn divisors() -> Vec<Vec<Expr>> {
    let game: Game = "piles: x, y, a, b; both: x -= 1".parse().unwrap();
    let groups: [&[&str]; 9] = [
        &["a + 1", "2*a + 2", "-a - 1"],
        &["a", "3*a"],
        &["a + b"],
        &["a + b + 1", "a + 1"],
        &["b - a"],
        &["2*a + 1", "a"],
        &["a - 6"],
        &["max(a, b) + 1"],
        &["1000000007", "-2000000014"],
    ];
    groups
        .map(|group| {
            group
                .iter()
                .map(|text| game.expression("claim", text).unwrap())
                .collect()
        })
        .to_vec()
}

fn condition() -> impl Strategy<Value = Expr> {
    use Op::*;
    select(divisors()).prop_flat_map(|divisors| {
        let leaf = prop_oneof![
            4 => select(&[0, 0, 0, 1, 2, 3][..]).prop_map(Expr::Var),
            2 => select(&[-7, -1, 0, 1, 2, 3, 5, 40, 1_000_000_009_i64][..]).prop_map(Expr::int),
        ];
        let by = select(divisors);
        let inner = by.clone();
        let term = leaf.prop_recursive(3, 12, 2, move |part| {
            let join = |ops: &'static [Op]| (part.clone(), select(ops), part.clone()).prop_map(|(a, op, b)| a.op(op, b));
            prop_oneof![
                4 => join(&[Add, Sub, Sub, Min, Max]),
                1 => join(&[Eq, Lt, Ge]),
                4 => (part.clone(), select(&[Mod, Mod, Mod, Div, Mul][..]), inner.clone()).prop_map(|(a, op, b)| a.op(op, b)),
                2 => (part.clone(), select(&[Mul, Div, Mod, BitAnd][..]), select(&[2, 3, -2_i64][..])).prop_map(|(a, op, b)| a.with(op, b)),
                1 => (part.clone(), select(&[Unary::Neg, Unary::Not, Unary::Abs][..])).prop_map(|(a, unary)| a.apply(unary)),
                1 => (part.clone(), vec(-2..6_i64, 2)).prop_map(|(a, members)| a.among(members.into_iter().map(Int::from))),
                1 => vec(part.clone(), 2).prop_map(Expr::And),
                1 => vec(part.clone(), 2).prop_map(Expr::Or),
                1 => [part.clone(), part.clone(), part].prop_map(|parts| Expr::If(Box::new(parts))),
            ]
        });
        (term.clone(), select(&[Mod, Mod, Div][..]), by, select(&[Eq, Ne, Lt, Le, Gt, Ge][..]), term)
            .prop_map(|(left, op, divisor, comparison, right)| left.op(op, divisor).op(comparison, right))
    })
}

fn number() -> impl Strategy<Value = Int> {
    prop_oneof![3 => 0..5_i64, 3 => 0..30_i64, 1 => 1_000_000_000..1_000_000_020_i64, 1 => 0..1_i64 << 50].prop_map(Int::from)
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn frames_agree_with_evaluation(condition in condition(), points in vec(vec(number(), 4), 80)) {
        let budget = Budget::of_steps(20_000_000);
        let formulas = vec![Expr::TRUE.into(), condition.failure().unwrap().into(), condition.clone().into()];
        let frames = space().frames(formulas, &budget);
        let sets = frames.as_ref().map(|frames| frames.iter().map(|frame| frame.sets(&budget)).collect::<Result<Vec<_>>>());
        prop_assume!(matches!(sets, Ok(Ok(_))));
        let sets = sets.unwrap().unwrap();
        let frames = frames.unwrap();
        for point in points {
            let mut holders: usize = 0;
            for (frame, sets) in frames.iter().zip(&sets) {
                if let Ok(tuple) = frame.encode(&point, &endless()) && sets[0].contains(&tuple) {
                    holders += 1;
                    let value = condition.holds(&point, &endless());
                    prop_assert_eq!(sets[1].contains(&tuple), value.is_err());
                    prop_assert!(value.ok().is_none_or(|value| value == sets[2].contains(&tuple)), "{:?}", point);
                    prop_assert_eq!(&frame.decode(tuple, 4, &endless()).unwrap(), &point);
                }
            }
            prop_assert_eq!(holders, 1, "{:?}", point);
        }
        // No tuple of an exact frame may be without a match, either.
        for (frame, sets) in frames.iter().zip(&sets).filter(|(frame, sets)| frame.is_exact() && !sets[2].is_empty()) {
            let point = frame.example(&sets[2], 4, &endless()).unwrap();
            prop_assert!(condition.holds(&point, &endless()).unwrap_or(true));
        }
    }
}

fn prover(moves: &str, limits: &str) -> Prover {
    let parameters = if limits.contains('b') { "a b" } else { "k" };
    let game = format!("piles: n; input: n {parameters}; limits: {limits}; {moves}");
    Prover::new(&game.parse().unwrap(), &endless()).unwrap()
}

/// The pile and the parameters of the least mistake.
fn wrong_at(prover: &Prover, claim: &str) -> Result<Option<Vec<i64>>> {
    let claim = prover.game().expression("claim", claim).unwrap();
    let refutation = prover.prove_claim(Player::Left, &claim, &endless())?.err();
    Ok(refutation.map(|refuted| {
        refuted
            .values
            .iter()
            .map(|value| value.small().unwrap())
            .collect()
    }))
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn random_claims_are_refuted_at_the_least_mistake(
        takes in vec(select(&["1", "2", "k", "k + 1", "2*k", "1..k", "k..2*k", "i*k for i in 1..", "1 if n % k != 0"][..]), 1..4),
        sides in vec(select(&["both", "both", "left", "right"][..]), 3),
        play in select(&["normal", "misere"][..]),
        guess in select(&["n % k > 0", "n % (2*k) >= k", "n // k % 2 == 1", "n % k % 3 != 0", "n % (3*k) > k - 2"][..]),
        known in (0..4_i64, 0..12_i64),
    ) {
        let moves: Vec<String> = takes.iter().zip(sides).map(|(take, side)| format!("{side}: n -= {take}")).collect();
        let prover = prover(&format!("play: {play}; both: n -= k if k < 0; {}", moves.join("; ")), "k >= 1");
        let lifted = prover.game().lifted(&Expr::TRUE).unwrap();
        let mut naive = Naive(&lifted, HashMap::new());
        let mut wins = |n: i64, k: i64| naive.wins(&Point::new([n.into(), k.into()]), Player::Left);
        // Right for the first few piles at the first few values of k, so that the refutation has to look further.
        let mut claim = format!("k <= {} and n > {}", known.0, known.1);
        for (n, k) in (0..=known.1).flat_map(|n| (1..=known.0).map(move |k| (n, k))) {
            if wins(n, k) {
                claim += &format!(" or k == {k} and n == {n}");
            }
        }
        let claim = format!("({claim}) if k <= {} and n <= {} else {guess}", known.0, known.1);
        let formula = prover.game().expression("claim", &claim).unwrap();
        let mut is_wrong = |n: i64, k: i64| formula.holds(&[n.into(), k.into()], &endless()).unwrap() != wins(n, k);
        let first = (1..9).flat_map(|k| (0..90).map(move |n| vec![n, k])).find(|at| is_wrong(at[0], at[1]));
        prop_assert_eq!(wrong_at(&prover, &claim).unwrap(), first);
    }
}

#[test]
fn published_rules_are_proved() {
    for (moves, limits, claim) in [
        ("both: n -= 1..k", "k >= 1", "n % (k + 1) != 0"),
        ("both: n -= 1..k", "k >= 0", "n % (k + 1)"),
        (
            "both: n -= 1..k; play: misere",
            "k >= 1",
            "n % (k + 1) != 1",
        ),
        ("both: n -= k", "k >= 1", "n // k & 1"),
        (
            "both: n -= {1, 2, k}",
            "k >= 3",
            "n % 3 != 0 if k % 3 != 0 else n % (k + 1) == k or n % (k + 1) % 3 != 0",
        ),
        (
            "both: n -= {1, k, k + 1}",
            "k >= 2",
            "n % (2*k + k % 2) >= k or n % (2*k + k % 2) % 2 == 1",
        ),
        (
            "both: n -= {1, k, k + 1}",
            "k >= 2",
            "k % 2 and (n % (2*k + 1) >= k or n % (2*k + 1) % 2) or not k % 2 and (n % (2*k) >= k or n % 2)",
        ),
        ("both: n -= a..b", "1 <= a <= b", "n % (a + b) >= a"),
        ("both: n -= a..b", "1 <= a <= b", "n % (a + b) // a != 0"),
        (
            "both: n -= {a, b}",
            "1 <= a <= b",
            "n % (a + b) >= b or n % (a + b) // a % 2 == 1",
        ),
        ("both: n -= 1..b - a", "0 <= a <= b", "n % (b - a + 1) != 0"),
        ("both: n -= i*k for i in 1..", "k >= 1", "n >= k"),
        (
            "both: n -= i for i in 1.. if i % k != 0",
            "k >= 1",
            "n % k != 0",
        ),
        (
            "left: n -= 1..k; right: n -= 1..k; right: n -= k",
            "k >= 1",
            "n % (k + 1) != 0",
        ),
    ] {
        assert_eq!(
            wrong_at(&prover(moves, limits), claim).unwrap(),
            None,
            "{claim}"
        );
    }
}

#[test]
fn a_unit_that_can_be_zero_proves_nothing_by_an_empty_range() {
    let prover = prover("both: n -= 1..k - 1", "k >= 0");
    assert_eq!(wrong_at(&prover, "n % k != 0").unwrap(), Some(vec![0, 0]));
    assert_eq!(
        wrong_at(&prover, "k == 0 or n % k != 0").unwrap(),
        Some(vec![0, 0])
    );
    assert_eq!(
        wrong_at(
            &prover,
            "n > 3 and n % k != 0 or n <= 3 and k > 0 and n % k != 0"
        )
        .unwrap(),
        Some(vec![4, 0])
    );
    assert_eq!(wrong_at(&prover, "k > 0 and n % k != 0").unwrap(), None);
    assert_eq!(
        wrong_at(&prover, "n % k != 0 if k else False").unwrap(),
        None
    );
    assert_eq!(
        wrong_at(&prover, "n > n + 1 - k and n % k != 0").unwrap(),
        None
    );
    let idle = "k > 0 and n % k != 0 or 0 * (1 // (k - 10**15))";
    assert!(
        wrong_at(&prover, idle)
            .ok()
            .is_none_or(|least| least == Some(vec![0, 10_i64.pow(15)]))
    );
    let game = "piles: n; input: n k; both: n -= 1 if n % k == 0"
        .parse()
        .unwrap();
    assert!(Prover::new(&game, &endless()).is_err());
}

#[test]
fn a_remainder_does_not_stand_for_its_number() {
    // With n = k, a take of 2k is not there to be made.
    let far = prover("both: n -= 2*k", "k >= 1");
    assert_eq!(
        wrong_at(&far, "n // k % 4 in {1, 2, 3}").unwrap(),
        Some(vec![1, 1])
    );
    let one = prover("both: n -= 1; both: n -= k if k < 0", "k >= 2");
    assert_eq!(wrong_at(&one, "n % k % 2 == 1").unwrap(), Some(vec![3, 3]));
    assert_eq!(
        wrong_at(&one, "(n % k + n // k * k) % 2 == 1").unwrap(),
        None
    );
}

#[test]
fn only_what_no_move_changes_is_a_unit() {
    let game = "piles: n, k; both: n -= 1..k; both: k -= 1 if k > 1"
        .parse()
        .unwrap();
    assert!(wrong_at(&Prover::new(&game, &endless()).unwrap(), "n % (k + 1) != 0").is_err());
}

#[test]
fn the_only_mistake_is_found_however_far_out() {
    let prover = prover("both: n -= 1..k", "k >= 1");
    let far = 10_i64.pow(15);
    for (flipped, least) in [
        ("k == 10**15 and n == 5", Some([5, far])),
        ("k == 7 and n == 10**15", Some([far, 7])),
        ("k == 10**15 - 1 and n == 10**15", Some([far, far - 1])),
        ("k == 10**9 and n >= 10**15", Some([far, 1_000_000_000])),
        ("n == 10**15", Some([far, 1])),
        ("n == 10**15 + 1 and n % (k + 1) == 0", Some([far + 1, 6])),
        (
            "k > 10**15 and n // (k + 1) == 3",
            Some([3 * far + 6, far + 1]),
        ),
        ("n // (k + 1) == 10**15 and k >= 2", Some([3 * far, 2])),
        ("n > 10**15 and n < 10**15", None),
    ] {
        let claim = format!("(n % (k + 1) != 0) != ({flipped})");
        assert_eq!(
            wrong_at(&prover, &claim).unwrap(),
            least.map(Vec::from),
            "{flipped}"
        );
    }
}

#[test]
fn a_large_constant_is_a_unit() {
    let prover = Prover::new(
        &"piles: n; both: n -= 1..10**9".parse().unwrap(),
        &endless(),
    )
    .unwrap();
    assert_eq!(wrong_at(&prover, "n % (10**9 + 1) != 0").unwrap(), None);
    assert_eq!(
        wrong_at(&prover, "n % 10**9 != 0").unwrap(),
        Some(vec![1_000_000_000])
    );
    assert_eq!(
        wrong_at(&prover, "n % (10**9 + 1) != 0 and n != 10**15").unwrap(),
        Some(vec![10_i64.pow(15)])
    );
}

#[test]
fn grundy_values_are_proved_beside_a_nim_pile() {
    let game = "piles: n, v; input: n v l r; limits: 1 <= l <= r; both: n -= l..r; both: v -= 1.."
        .parse()
        .unwrap();
    let prover = Prover::new(&game, &endless()).unwrap();
    assert_eq!(wrong_at(&prover, "v != n % (l + r) // l").unwrap(), None);
    assert_eq!(
        wrong_at(&prover, "v != n % (l + r + (l > 2)) // l").unwrap(),
        Some(vec![6, 0, 3, 3])
    );
}
