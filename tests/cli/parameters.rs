//! One rule for every value of the parameters, in each command.

use serde_json::json;

use crate::support::*;

const PATIENT: [&str; 2] = ["--time-limit", "60"];

fn patiently(arguments: &[&str]) -> Ran {
    run(&[arguments, &PATIENT].concat())
}

#[test]
fn the_winning_move_is_named_where_one_formula_does() {
    let words = patiently(&["derive", "-g", "hdu1846"]).ok();
    assert!(
        words.contains("take n % (m + 1)\n")
            && words.contains("It assumes, from the limits, that 1 <= m."),
        "{words}"
    );
    let editorial = patiently(&["export", "editorial", "-g", "hdu1846"]).ok();
    assert!(
        editorial.contains("take `n % (m + 1)`") && editorial.contains("quotient"),
        "{editorial}"
    );
    assert!(
        patiently(&["derive", "-g", "bachet", "--set", "m=10**9"])
            .ok()
            .contains("take n % 1000000001\n")
    );
}

#[test]
fn the_least_mistake_is_named_however_far_out() {
    let game = "piles: n; input: n k; limits: 1 <= k; both: n -= 1..k";
    let claim = "n % (k + 1) != 0 or (k == 999 and n >= 1e15)";
    assert_eq!(
        patiently(&["check", claim, "-e", game, "--json"]).json(),
        json!({"status": "refuted", "position": ["1000000000000000"], "parameters": {"k": "999"}, "winner": "Right"})
    );
}

#[test]
fn every_command_works_far_beyond_any_table() {
    let input = "3\n1000000000 999999999\n999999999 999999999\n999999999 1000000000\n";
    assert_eq!(verdicts(&["-g", "cf1194d"], input), [false, true, false]);
    for (setting, expected) in [
        ("k=999999999", json!([])),
        ("k=6", json!([["999999999999999999"]])),
    ] {
        let explained = patiently(&[
            "explain", "1e18", "-g", "cf1194d", "--set", setting, "--json",
        ])
        .json();

        assert_eq!(explained["winning_moves"], expected, "{explained}");
    }
    let bachet = ["-g", "bachet", "--set", "m=1e9"];
    let explained = patiently(&[&["explain", "1e18", "--json"], &bachet[..]].concat()).json();
    assert_eq!(explained["winning_moves"], json!([["999999999999999999"]]));
    let played = feed(&[&["play", "1e18"], &bachet[..]].concat(), "n -= 2\nquit\n").ok();
    assert!(played.contains("999999998999999998"), "{played}");
}

#[test]
fn tests_cover_each_clause_and_the_extreme_parameters() {
    let game = "piles: n; input: t, t times (n k); limits: t <= 100, n <= 1e9, 1 <= k <= 1e9; play: misere; both: n -= {2, 3, k}";
    let text = patiently(&["cases", "-e", game]).ok();
    let parameters = text
        .lines()
        .skip(1)
        .map(|line| line.split_once(' ').unwrap().1.parse::<u64>().unwrap());
    let cases: Vec<(u64, bool)> = parameters.zip(verdicts(&["-e", game], &text)).collect();
    assert!(cases.iter().any(|case| case.0 == 1_000_000_000));
    let clauses: [fn(u64) -> bool; 3] = [
        |k| k == 1,
        |k| k > 1 && [1, 2].contains(&(k % 5)),
        |k| [0, 3, 4].contains(&(k % 5)),
    ];
    for (clause, wins) in clauses
        .iter()
        .flat_map(|clause| [(clause, true), (clause, false)])
    {
        assert!(
            cases.iter().any(|case| clause(case.0) && case.1 == wins),
            "{text}"
        );
    }
}

#[test]
fn play_need_have_a_value_only_where_a_game_ends() {
    let game =
        |condition| format!("piles: n; input: n k; both: n -= 1; play: left wins if {condition}");
    let proved = run(&[
        "check",
        "-e",
        &game("n < 1 or n % k == 0"),
        "True",
        "--json",
    ]);
    assert_eq!(proved.json()["status"], "proved");
    for claim in ["True", "False"] {
        run(&["check", "-e", &game("n % k == 0"), claim]).fails(2, "division by zero");
    }
}

#[test]
fn nothing_is_proved_of_a_game_whose_move_can_fail() {
    for game in [
        "piles: n, y; input: n y k; where: k > 0 or n == 0; both: n -= 1, y = y % k",
        "piles: n; input: n k; both: n -= 1; both: n -= 1 for i in {n // k}",
        "piles: n; input: n k; both: n -= 1; both: n -= i for i in 1..n // k if False",
        "piles: n; both: n -= 1; both: n -= 1 for i in {5 // n}",
    ] {
        run(&["check", "-e", game, "n % 2 == 1"]).fails(2, "division by zero");
    }
}
