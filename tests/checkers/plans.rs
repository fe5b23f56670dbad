//! Random games of the kinds that only one plan reaches at their limits, against a brute force in Python.

use std::process::Command;

use serde_json::Value;

use crate::built::{Built, export};
use crate::support::*;

const TOOLS: [&str; 4] = ["cpp", "python", "rust", "java"];

/// The languages take turns at `count` games of this kind. Each program must have the `mark` of its plan.
fn expect_right(kind: &str, count: usize, mark: &str) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/checkers/plan_games.py");
    let lines = run_command(
        Command::new("python3").args([script, kind, &count.to_string()]),
        "",
    )
    .ok();
    assert_eq!(lines.lines().count(), count);
    for (line, tool) in lines.lines().zip(TOOLS.into_iter().cycle()) {
        let drawn: Value = serde_json::from_str(line).unwrap();
        let [game, input, output] =
            ["game", "input", "output"].map(|key| drawn[key].as_str().unwrap());
        let source = export(tool, &["-e", game, "--time-limit", "0.3"]);
        assert!(source.contains(mark), "{game}\n{source}");
        let program = Built::all(tool, &[source]).remove(0);
        assert_eq!(program.run(input).ok(), output, "{tool}: {game}");
    }
}

#[test]
fn a_table_runs_along_a_pile_that_bounds_the_next_move() {
    expect_right("bounded", 6, "It fills a table");
}

#[test]
fn piles_with_fields_get_a_table_of_values() {
    expect_right("stretches", 4, "It fills a table");
}

#[test]
fn piles_apart_each_keep_their_own_moves_and_limits() {
    let input = "4\n1 11\n9 2999\n4 4\n7 1500\n";
    for limits in ["x <= 9, y <= 3000", "1 <= x <= 3000, 1 <= y <= 3000"] {
        let game = format!(
            "piles: x, y; input: t, t times (x y); limits: t <= 9, {limits}; both: any -= i*i for i in 1..; both: y -= 2"
        );
        let source = export("python", &["-e", &game, "--time-limit", "0.3"]);
        assert!(
            source.contains("the Grundy value of every pile"),
            "{source}"
        );
        let program = Built::all("python", &[source]).remove(0);
        assert_eq!(
            program.run(input).ok(),
            feed(&["solve", "-e", &game], input).ok()
        );
    }
}

#[test]
fn values_in_long_runs_reach_huge_piles() {
    expect_right("runs", 5, "Those come in");
}

#[test]
fn flags_that_moves_use_up_are_the_bits_of_an_index() {
    expect_right("flags", 6, "searches the subsets");
}

#[test]
fn a_program_refuses_a_pile_past_what_its_plan_has_covered() {
    for (game, within, beyond) in [
        (
            "piles: a[n]; input: n, a[n]; both: any //= {2, 3, 6} if any > 0",
            "1 1000000000000000000",
            "1 1000000000000000001",
        ),
        (
            "piles: x, c; input: x c; limits: x <= 300, 1 <= c <= 1e9; both: x -= r, c = r for r in 1..c if r*r % 7 != 1 and c < 2e9",
            "9 1000000000",
            "9 2000000000",
        ),
    ] {
        let program = Built::new("python", &["-e", game, "--time-limit", "0.3"]);
        assert_eq!(program.run(within).code, 0, "{game}");
        assert_eq!(program.run(beyond).code, 1, "{game}");
    }
}

#[test]
fn tokens_and_coins_are_searched_one_at_a_time() {
    expect_right("tokens", 6, "value of one token");
}
