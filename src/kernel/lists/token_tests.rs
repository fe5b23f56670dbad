//! Lists that count tokens, and lists that only seem to.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{Order, Tokens};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::testing::config;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;

const ANY_LATER: &str = "both: a[i] -= 1, a[j] += 1 for i in 0..n - 1, j in i + 1..n - 1";

/// From a token's cell and the length: the cells that get a token, for each move.
type Options = fn(usize, usize) -> Vec<Vec<usize>>;

const MOVES: [(&str, Options); 9] = [
    (ANY_LATER, |i, n| (i + 1..n).map(|j| vec![j]).collect()),
    (
        "both: a[i] -= 1, a[i + 1] += 1 for i in 0..n - 2",
        |i, n| Vec::from_iter((i + 1 < n).then(|| vec![i + 1])),
    ),
    (
        "both: a[i] -= 1, a[i + 2] += 1 for i in 0..n - 3 if a[i] > 0",
        |i, n| Vec::from_iter((i + 2 < n).then(|| vec![i + 2])),
    ),
    (
        "both: a[i] -= 1, a[i + 1] += 1 for i in 1..n - 2",
        |i, n| Vec::from_iter((i > 0 && i + 1 < n).then(|| vec![i + 1])),
    ),
    (
        "both: a[i] -= 1, a[i + 1] += 2 for i in 0..n - 2",
        |i, n| Vec::from_iter((i + 1 < n).then(|| vec![i + 1; 2])),
    ),
    (
        "both: a[i] -= 1, a[i + 1] += 1, a[n - 1] += 1 for i in 0..n - 3",
        |i, n| Vec::from_iter((i + 2 < n).then(|| vec![i + 1, n - 1])),
    ),
    ("both: a[i] -= 1 for i in 0..n - 1", |_, _| vec![Vec::new()]),
    (
        "both: a[i] -= 1, a[j] += 1 for i in 0..n - 1, j in 0..i - 1",
        |i, _| (0..i).map(|j| vec![j]).collect(),
    ),
    (
        "both: a[i] -= 1, a[i - 1] += 1 for i in 1..n - 1",
        |i, _| Vec::from_iter((i > 0).then(|| vec![i - 1])),
    ),
];

/// Of the cells `d` that a token has ahead.
const VALUES: [&str; 9] = [
    "d",
    "d + 1",
    "d % 2",
    "(d + 1) % 2",
    "d % 3",
    "d // 2 % 2",
    "min(d, 1)",
    "d % 2 + 1",
    "1",
];

fn budget() -> Budget {
    Budget::of_steps(20_000_000)
}

/// The rule that the kernel makes of `value`.
fn proved(game: &Game, value: &str) -> Option<Rule> {
    let one: Game = "piles: d; both: d -= 1".parse().unwrap();
    let value = one.expression("claim", value).unwrap();
    [Order::FromTheFirst, Order::FromTheLast]
        .into_iter()
        .find_map(|order| {
            let theorem = Tokens::of(game, order, Expr::TRUE, &budget())
                .ok()?
                .prove(&value, &budget());
            Some(theorem.ok()??.statement().rules[0].clone())
        })
}

fn game(moves: &str) -> Game {
    format!("piles: a[n]; {moves}").parse().unwrap()
}

/// Plays the whole list out, and knows nothing of sums.
fn wins(moves: &[usize], counts: &[usize], known: &mut HashMap<Vec<usize>, bool>) -> bool {
    if let Some(&wins) = known.get(counts) {
        return wins;
    }
    let is_won = (0..counts.len())
        .filter(|&cell| counts[cell] > 0)
        .any(|cell| {
            let mut options = moves
                .iter()
                .flat_map(|&one| MOVES[one].1(cell, counts.len()));
            options.any(|cells| {
                let mut target = counts.to_vec();
                target[cell] -= 1;
                cells.into_iter().for_each(|cell| target[cell] += 1);
                !wins(moves, &target, known)
            })
        });
    known.insert(counts.to_vec(), is_won);
    is_won
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn values_that_are_proved_agree_with_a_brute_force(
        moves in prop::collection::vec(0..MOVES.len(), 1..3),
        lists in prop::collection::vec(prop::collection::vec(prop::sample::select(vec![0, 0, 1, 1, 2]), 0..6), 20),
    ) {
        let texts: Vec<&str> = moves.iter().map(|&one| MOVES[one].0).collect();
        let (game, mut known) = (game(&texts.join("; ")), HashMap::new());
        for rule in VALUES.iter().filter_map(|value| proved(&game, value)) {
            for list in &lists {
                let mut case = game.problem.blank_case();
                case.lists = vec![list.iter().map(|&count| Int::from(count)).collect()];
                let claimed = case.holds(&rule.formula(), &budget()).unwrap();
                prop_assert_eq!(claimed, wins(&moves, list, &mut known), "{:?}", list);
            }
        }
    }
}

#[test]
fn only_the_true_values_are_proved() {
    for (moves, truth) in [
        (0, "d"),
        (1, "d % 2"),
        (2, "d // 2 % 2"),
        (4, "min(d, 1)"),
        (6, "1"),
        (7, "d"),
    ] {
        let game = game(MOVES[moves].0);
        for value in VALUES {
            assert_eq!(
                proved(&game, value).is_some(),
                value == truth,
                "{moves}: {value}"
            );
        }
        assert!(proved(&game, &format!("({truth}) + (d == 10**12)")).is_none());
    }
}

#[test]
fn tokens_that_are_not_played_apart_or_may_leave_the_list_are_refused() {
    let with = |more: &str| format!("{ANY_LATER}{more}");
    for moves in [
        with(" if a[j] == 0"),
        with(" if a[i] > 1"),
        with(" if a[j] > 0"),
        with(" if sum(a) < 9"),
        with(" if 1 // i >= 0"),
        with(" if n != 10**9"),
        with("; play: misere"),
        with("; where: all(x < 3 for x in a)"),
        with("; end: last mover wins if 5 in a"),
        with("; left: a[i] -= 1 for i in 0..n - 1"),
        with("; both: any -= 2"),
        with("; both: a[i] -= 1, a[i - 1] += 1 for i in 1..n - 1"),
        ANY_LATER.replace("-= 1", "-= 2"),
        ANY_LATER.replace("+= 1", "-= 1"),
        ANY_LATER.replace("a[j] += 1", "a[j] = a[i] + 1"),
        ANY_LATER.replace("j in i + 1", "j in i"),
        ANY_LATER.replace("1..n - 1", "1..n"),
        ANY_LATER.replace("i in 0", "i in -1"),
        ANY_LATER.replace("i in 0", "i in 1"),
        ANY_LATER.replace("+= 1", "+= 1, a[n - 1] += 1"),
    ] {
        assert!(proved(&game(&moves), "d").is_none(), "{moves}");
    }
}
