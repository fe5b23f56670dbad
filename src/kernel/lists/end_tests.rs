//! Rules over a list where an `end` stops play while moves are left.

use super::{ListProver, Step};
use crate::base::budget::Budget;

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
