//! Derived rules against a brute force, at parameters far beyond the tables that they came from.

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::{self, Solved};

fn solved(text: &str) -> Solved {
    find::solve(&text.parse().unwrap(), &Budget::of_steps(u64::MAX))
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn formula(text: &str) -> String {
    let solved = solved(text);
    solved.solution().rules().unwrap()[0]
        .formula()
        .show_condition(solved.game().variables())
}

/// Compares the rule with the game of these takes for each player, as far as twelve times the largest.
fn expect_right(solved: &Solved, parameters: &[usize], takes: [Vec<usize>; 2]) {
    let is_misere = solved.game().is_misere();
    let mut wins: [Vec<bool>; 2] = Default::default();
    for pile in 0..12 * takes.iter().flatten().max().unwrap() + 50 {
        let values: Vec<Int> = [pile]
            .iter()
            .chain(parameters)
            .map(|&value| value.into())
            .collect();
        for player in Player::BOTH {
            let mut left = takes[player]
                .iter()
                .filter_map(|&take| pile.checked_sub(take))
                .peekable();
            let truth = match left.peek() {
                None => is_misere,
                Some(_) => left.any(|left| !wins[player.opponent()][left]),
            };
            wins[player as usize].push(truth);
            let claimed = solved
                .solution()
                .claim(player)
                .holds(&values, &Budget::default());
            assert_eq!(claimed.unwrap(), truth, "{takes:?} at {pile}");
        }
    }
}

const ONE: &str = "piles: n; input: n k; limits: 1 <= k <= 1e9";
const TWO: &str = "piles: n; input: n l r; limits: 1 <= l <= r <= 1e9";

#[test]
fn families_with_one_parameter_hold_far_out() {
    type Takes = fn(usize) -> Vec<usize>;
    let families: [(&str, Takes); 7] = [
        ("1..k", |k| (1..=k).collect()),
        ("k", |k| vec![k]),
        ("{1, 2, k}", |k| vec![1, 2, k]),
        ("{2, 3, k}", |k| vec![2, 3, k]),
        ("{1, k, k + 1}", |k| vec![1, k, k + 1]),
        ("{1, k, 2*k}", |k| vec![1, k, 2 * k]),
        ("{1, 4, k}", |k| vec![1, 4, k]),
    ];
    for (amounts, takes) in families {
        for play in ["normal", "misere"] {
            let solved = solved(&format!("{ONE}; play: {play}; both: n -= {amounts}"));
            for k in (1..9).chain(600..606) {
                expect_right(&solved, &[k], [takes(k), takes(k)]);
            }
        }
    }
    let partizan = solved(&format!("{ONE}; left: n -= {{1, k}}; right: n -= {{1, 2}}"));
    for k in (1..9).chain(600..606) {
        expect_right(&partizan, &[k], [vec![1, k], vec![1, 2]]);
    }
}

#[test]
fn ranges_with_two_parameters_hold_far_out() {
    for play in ["normal", "misere"] {
        let solved = solved(&format!("{TWO}; play: {play}; both: n -= l..r"));
        for [l, r] in [[1, 1], [1, 300], [77, 77], [40, 333], [200, 201]] {
            expect_right(&solved, &[l, r], [(l..=r).collect(), (l..=r).collect()]);
        }
    }
}

#[test]
fn rules_read_as_an_editorial_has_them() {
    assert_eq!(
        formula(&format!("{ONE}; both: n -= 1..k")),
        "n % (k + 1) != 0"
    );
    assert_eq!(
        formula(&format!("{TWO}; both: n -= l..r")),
        "n % (l + r) >= l"
    );
    assert_eq!(
        formula(&format!("{ONE}; both: n -= {{1, 2, k}}")),
        "n % 3 != 0 if k % 3 != 0 else n % (k + 1) == k or n % (k + 1) % 3 != 0"
    );
}

#[test]
fn a_large_constant_is_put_back() {
    assert_eq!(
        formula("piles: n; both: n -= 1..1e9"),
        "n % 1000000001 != 0"
    );
    assert_eq!(
        formula("piles: n; both: n -= 3e8..7e11"),
        "n % 700300000000 >= 300000000"
    );
    for takes in [
        vec![2, 3, 70_001],
        vec![1, 50_000, 50_001],
        vec![1, 30_000, 60_000],
    ] {
        let solved = solved(&format!("piles: n; both: n -= {takes:?}"));
        expect_right(&solved, &[], [takes.clone(), takes]);
    }
}

#[test]
fn a_family_whose_period_is_not_linear_is_not_proved() {
    let game = format!("{ONE}; both: n -= {{5, k + 2, 3*k}}")
        .parse()
        .unwrap();
    let found = find::solve(&game, &Budget::of_steps(20_000_000));
    assert!(found.is_err_and(|error| error.is_undecided()));
}
