//! Rules in other digits than binary, from the moves to the kernel.

use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Solved, random, solve_for_answers};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::kernel::automaton::{Digits, Machine};
use crate::kernel::expr::Expr;
use crate::kernel::{Solution, set_in};
use crate::table::tests::{Naive, positions};

fn endless() -> Budget {
    Budget::new(Duration::MAX)
}

fn solved(text: &str) -> Solved {
    solve_for_answers(&text.parse().unwrap(), &endless())
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn play() -> impl Strategy<Value = &'static str> {
    select(vec!["normal", "misere"])
}

/// Wythoff's game in which the two amounts may differ, and the piles have a floor.
fn like_wythoff() -> impl Strategy<Value = String> {
    (play(), 0..3, 0..3).prop_map(|(play, slack, floor)| {
        format!(
            "piles: x, y; play: {play}; where: min(x, y) >= {floor}; both: any -= 1..; \
             both: x -= i, y -= i + d for i in 1.., d in -{slack}..{slack} if i + d > 0"
        )
    })
}

/// Small takes, or a division.
fn like_mark() -> impl Strategy<Value = String> {
    (play(), select(vec![3, 5, 6]), 0..3).prop_map(|(play, base, floor)| {
        format!(
            "piles: n; play: {play}; where: n >= {floor}; both: n -= 1..{base} - 1; \
             both: n //= {base} if n > 0"
        )
    })
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn rules_agree_with_the_naive_solver(text in prop_oneof![like_wythoff(), like_mark()]) {
        let solved = solved(&text);
        let game = solved.game();
        let sizes = if game.piles.len() == 1 { vec![3000] } else { vec![40; 2] };
        let mut naive = Naive(game, HashMap::new());
        for position in positions(game, &sizes) {
            let claimed = solved.solution().claim(Player::Left).holds(position.values(), &endless());
            prop_assert_eq!(claimed.unwrap(), naive.wins(&position, Player::Left));
        }
    }
}

#[test]
fn a_true_automaton_flipped_at_one_position_is_refuted_there() {
    let budget = &endless();
    let rng = &mut fastrand::Rng::with_seed(0);
    for (text, digits) in [
        (
            "piles: x, y; both: any -= 1..; both: x -= i, y -= i for i in 1..",
            Digits::FIBONACCI,
        ),
        (
            "piles: n, q; both: n -= i, q = 2*i for i in 1..q",
            Digits::FIBONACCI,
        ),
        (
            "piles: x, y; both: any -= 1..; both: x -= i, y -= j for i in 1.., j in 1.. if abs(i - j) <= 1",
            Digits::Metallic(2),
        ),
        (
            "piles: n; both: n -= 1..2; both: n //= 3 if n > 0",
            Digits::Base(3),
        ),
    ] {
        let solved = solved(text);
        assert_eq!(solved.prover.digits(), digits);
        let width = solved.game().width();
        let verdicts = [false, true].map(|wins| solved.positions(Player::Left, wins, budget));
        let verdicts = verdicts.map(Result::unwrap);
        for (set, bits) in verdicts.iter().flat_map(|set| [(set, 6), (set, 50)]) {
            let max = Int::ONE.shift_left(bits);
            let position = random::member(set, width, &max, rng, budget);
            let position = position.unwrap().unwrap();
            let here = set_in(digits, &Expr::equal_to(&position), budget).unwrap();
            let flipped = verdicts[1].differs(&here, budget).unwrap();
            let machine = Machine::of_set(&flipped, width, budget).unwrap();
            let solution = Solution::of_machines([machine.clone(), machine], budget).unwrap();
            let settled = solved.prover.prove(solution, budget).unwrap();
            assert_eq!(settled.err().map(|own| own.values), Some(position));
        }
    }
}
