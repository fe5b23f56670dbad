//! Rules over a list where an `end` stops play while moves are left.

use proptest::prelude::*;
use proptest::sample::select;

use super::brute_force::{games_with_ends, lists};
use super::{ListProver, Step};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::testing::config;
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;

/// Games, each with its rule and the way in which its step is shown.
const KNOWN: [(&str, &str, Step); 4] = [
    (
        "both: any -= 1; end: last mover wins if 0 in a",
        "0 not in a and (1 in a or sum(a) % 2 == 1)",
        Step::FiniteTotals,
    ),
    (
        "both: any = []; end: last mover loses if xor(a) == 0",
        "xor(a) == 0 or len(a) % 2 == 0",
        Step::OneMoving,
    ),
    (
        "both: any -= 1..; end: last mover wins if xor(a) == 0",
        "xor(a) != 0",
        Step::OneMoving,
    ),
    (
        "input: n, a[n]; limits: n >= 1; both: every -= 1; end: last mover loses if min(a) <= 3",
        "min(a) <= 3 or min(a) % 2 == 1",
        Step::OneMoving,
    ),
];

const GUESSES: [&str; 10] = [
    "True",
    "False",
    "sum(a) % 2 == 1",
    "sum(a) % 2 == 0",
    "1 in a or sum(a) % 2 == 1",
    "any(x > 0 for x in a)",
    "any(x % 2 == 1 for x in a)",
    "len(a) % 2 == 0",
    "xor(a) != 0",
    "xor(x % 3 for x in a) != 0",
];

fn budget() -> Budget {
    Budget::of_steps(20_000_000)
}

fn step(moves: &str, rule: &str) -> Option<Step> {
    let game: Game = format!("piles: a[n]; {moves}").parse().unwrap();
    let rule = Rule::from(game.claim("claim", rule).unwrap());
    let proved = ListProver::new(&game, &budget())
        .ok()?
        .prove([rule.clone(), rule], &budget());
    Some(proved.ok()?.ok()?.statement().argument.step)
}

#[test]
fn a_rule_that_is_wrong_at_an_end_or_elsewhere_is_never_proved() {
    for (moves, rule, way) in KNOWN {
        assert_eq!(step(moves, rule), Some(way), "{moves}");
        for damage in [
            "True",
            "len(a) == 1",
            "len(a) == 13",
            "0 in a",
            "0 in a and len(a) == 9",
            "len(a) == 2 and all(x == 1000 for x in a)",
            "len(a) == 3 and all(x == 1000 for x in a)",
            "any(x == 10**12 for x in a)",
        ] {
            assert_eq!(
                step(moves, &format!("({rule}) != ({damage})")),
                None,
                "{moves}: {damage}"
            );
        }
    }
}

#[test]
fn an_end_is_neither_passed_over_nor_misread() {
    for (moves, rule) in [
        (KNOWN[0].0, "sum(a) % 2 == 1"),
        (KNOWN[0].0, "1 in a or sum(a) % 2 == 1"),
        (
            "both: any -= 1; end: last mover loses if 0 in a",
            KNOWN[0].1,
        ),
        ("both: any -= 1; end: left wins if 0 in a", KNOWN[0].1),
        (
            "both: any -= 1; end: last mover loses if 0 in a and 5 in a; end: last mover wins if 0 in a",
            KNOWN[0].1,
        ),
        (
            "both: any -= 1..; end: last mover wins if xor(a) == 10**9",
            "xor(a) != 0",
        ),
        (
            "both: any -= 1..; end: last mover loses if xor(a) == 0",
            "xor(a) != 0",
        ),
        (
            "both: any -= 1..; end: last mover wins if len(a) > 1 and a[1] == 7",
            "xor(a) != 0",
        ),
        (
            "players: A, B, D; both: any -= 1..; end: draw if xor(a) == 0",
            "xor(a) != 0",
        ),
        // These ends have no value for some list.
        (
            "both: any -= 1..; end: last mover wins if max(a) == 0",
            "xor(a) != 0",
        ),
        (
            "both: any -= 1; end: last mover wins if max(a) == 0",
            "sum(a) % 2 == 1",
        ),
        (
            "both: any -= 1..; end: last mover wins if max(a) < 0 or xor(a) == 0",
            "xor(a) != 0",
        ),
        (
            "both: any -= 1; end: last mover wins if 1 // (sum(a) % 2) > 1",
            "sum(a) % 2 == 1",
        ),
    ] {
        assert_eq!(step(moves, rule), None, "{moves}: {rule}");
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_guess_that_is_proved_agrees_with_a_brute_force(
        mut brute in games_with_ends(),
        guesses in prop::collection::vec(select(&GUESSES[..]), 4),
        lists in prop::collection::vec(lists(), 40),
    ) {
        let game: Game = brute.text().parse().unwrap();
        let Ok(prover) = ListProver::new(&game, &budget()) else {
            return Ok(());
        };
        for guess in guesses {
            let guess = Rule::from(game.claim("claim", guess).unwrap());
            let rules = game.with_ends_first([guess.clone(), guess]);
            if !matches!(prover.prove(rules.clone(), &Budget::of_steps(1_000_000)), Ok(Ok(_))) {
                continue;
            }
            for list in &lists {
                let mut case = game.problem.blank_case();
                case.lists = vec![list.iter().map(|&pile| Int::from(pile as i64)).collect()];
                for mover in Player::BOTH {
                    let claimed = case.holds(&rules[mover].formula(), &budget()).unwrap();
                    prop_assert!(!brute.is_legal(list) || claimed == brute.wins(list, mover), "{list:?}");
                }
            }
        }
    }
}
