//! A result says no more than was shown: no limit is dropped, and "checked" rests on real cases.

use serde_json::{Value, json};

use crate::support::*;

const SIGNED: &str =
    "piles: x; input: x k; limits: -5 <= k <= 5, 0 <= x <= 100; both: x -= 1..abs(k) + 1";
const FAR_MOVE: &str = "piles: a[n]; play: misere; both: any -= 1; both: any -= 2 if any == 1000";

fn result(arguments: &[&str]) -> Value {
    run(&[arguments, &["--json", "--time-limit", "2"]].concat()).json()
}

#[test]
fn a_negative_lower_limit_on_a_parameter_is_kept() {
    for limit in [
        "-5 <= k <= 5",
        "abs(k) <= 5",
        "k in {-3, 2}",
        "k == -3 or k == 2",
        "-x <= k <= 5",
        "k + 5 >= 0, k < 6",
    ] {
        let game = SIGNED.replace("-5 <= k <= 5", limit);
        assert_eq!(feed(&["-e", &game], "4 -3").ok(), "Left\n", "{limit}");
        let refuted = result(&["check", "-e", &game, "x % (max(k, 0) + 2) != 0"]);
        assert!(
            refuted["parameters"]["k"]
                .as_str()
                .unwrap()
                .starts_with('-'),
            "{limit}: {refuted}"
        );
        assert_eq!(
            result(&["check", "-e", &game, "x % (abs(k) + 2) != 0"])["status"],
            "verified"
        );
    }
    let verified = run(&["check", "-e", SIGNED, "x % (abs(k) + 2) != 0"]).ok();
    assert!(verified.contains("1111 starting positions"), "{verified}");
    assert_eq!(
        result(&["explain", "-e", SIGNED, "--set", "k=-3", "4"])["winner"],
        "Left"
    );
    run(&["explain", "-e", SIGNED, "--set", "k=-6", "4"]).fails(2, "limit");
}

#[test]
fn a_rule_for_a_signed_parameter_is_right_for_both_signs() {
    let derived = result(&["derive", "-e", SIGNED]);
    assert_eq!(derived["status"], "verified");
    let rule = derived["left"].as_str().unwrap();
    assert_eq!(
        result(&["check", "-e", SIGNED, rule, "--given", "k == -3"])["status"],
        "verified"
    );
}

#[test]
fn a_range_goes_on_where_a_negative_parameter_makes_a_pile_grow() {
    let game =
        "piles: x, y; input: x y k; limits: -1 <= k <= 1; both: x -= 1, y -= i*k + 3 for i in 1..5";
    assert_eq!(feed(&["-e", game], "1 0 -1").ok(), "Left\n");
    let listed = "piles: x; input: x n, a[n]; limits: -5 <= a <= 5; both: x -= i + j for i in 1..9, j in a if i + j == 2";
    assert_eq!(feed(&["-e", listed], "2 1 -5").ok(), "Left\n");
}

#[test]
fn a_lower_limit_that_cannot_be_kept_is_refused() {
    let game =
        |limits: &str| format!("piles: x; input: x k; limits: {limits}; both: x -= 1..abs(k) + 1");
    run(&["derive", "-e", &game("-x <= k")]).fails(2, "do not say how far");
    run(&["derive", "-e", &game("-5 <= x <= 5")]).fails(2, "a pile is never negative");
    // These give no number a lower end of its own.
    for limits in ["x <= 9, x + k >= 1", "x <= k + 5", "k - 5 <= x, k <= 9"] {
        feed(&["-e", &game(limits)], "4 -3").fails(2, "negative");
    }
}

#[test]
fn a_limit_of_any_size_is_kept() {
    for limits in [
        "n <= 10**5000",
        "m <= 5000, n <= 10**m",
        "m <= 10**2500, n <= m * m",
    ] {
        let game = format!("piles: n; input: n m; limits: {limits}; both: n -= 1..2");
        run(&["export", "cpp", "-e", &game]).fails(3, "export python");
        run(&["cases", "-e", &game]).fails(2, "3,000 digits");
    }
    let game = "piles: n; input: m; limits: -10**5000 <= m <= 0; start: n = -m; both: n -= 1..2";
    assert_eq!(feed(&["-e", game], "-4").ok(), "Left\n");
}

#[test]
fn a_guess_faces_real_cases() {
    let moves = "both: p -= {1, 4} if p > 2**40 + 3; both: p -= 1 if p < 9000 and prime(p)";
    for (start, prefix, least) in [
        ("input: t, t times (n); start: p = 2**40 + n", "", 0),
        ("input: t, t times (p); limits: p >= 2**40", "", 1_u64 << 40),
        (
            "input: t, t times (n, a[n]); start: p = 2**40 + sum(a)",
            "1 ",
            0,
        ),
    ] {
        let cases = (0..1100).map(|more| format!("{prefix}{}\n", least + more));
        let cases = format!("1100\n{}", cases.collect::<String>());
        let game = format!("piles: p; {start}; {moves}");
        // The small positions follow the primes. The real cases have the period 5, from the fifth on.
        let found = result(&["derive", "-e", &game]);
        let Some(rule) = found["left"].as_str() else {
            assert_eq!(found["status"], "unknown");
            continue;
        };
        let answers = |more: &[&str]| feed(&[&["solve", "-e", &game], more].concat(), &cases).ok();
        assert_eq!(
            answers(&["--rule", rule, "--unproved", "--time-limit", "1"]),
            answers(&[]),
            "{rule}"
        );
    }
    // Its values fit a table, and no case is within reach.
    let sum =
        "piles: a[n]; input: n, a[n]; limits: 1 <= n, 10**30 <= a; both: any -= 3**i for i in 0..";
    assert_eq!(result(&["derive", "-e", sum])["status"], "unknown");
}

#[test]
fn a_claim_whose_step_fails_is_never_checked() {
    let claim = "sum(a) % 2 == 0";
    assert_eq!(
        result(&["check", "-e", FAR_MOVE, claim])["status"],
        "refuted"
    );
    run(&[
        "export",
        "cpp",
        "-e",
        FAR_MOVE,
        "--rule",
        claim,
        "--unproved",
        "--time-limit",
        "2",
    ])
    .fails(1, "Refuted");
    let beyond_a_search = FAR_MOVE.replace("1000", "10**12");
    for game in [
        beyond_a_search.clone(),
        format!("{beyond_a_search}; limits: a <= 10**18"),
    ] {
        let unknown = result(&["check", "-e", &game, claim]);
        assert!(
            unknown["status"] == "unknown"
                && unknown["reason"].as_str().unwrap().contains("step fails"),
            "{unknown}"
        );
        assert_eq!(result(&["derive", "-e", &game])["status"], "unknown");
    }
    // No case comes near the failing step.
    let limited = format!("{FAR_MOVE}; limits: a <= 900");
    assert_eq!(
        result(&["check", "-e", &limited, claim])["status"],
        "checked"
    );
}

#[test]
fn the_library_says_how_long_the_lists_were() {
    let game: oneortwo::Game = format!("{FAR_MOVE}; limits: a <= 900").parse().unwrap();
    // The steps end long before this does.
    let patience = std::time::Duration::from_secs(3600);
    let verdict = oneortwo::check(
        &game,
        oneortwo::Player::Left,
        "sum(a) % 2 == 0",
        Some("n <= 2"),
        patience,
    );
    assert!(
        matches!(
            verdict,
            Ok(oneortwo::Verdict::Checked {
                length: Some(2),
                ..
            })
        ),
        "{verdict:?}"
    );
}

#[test]
fn a_map_is_recommended_only_where_there_is_one() {
    let cycle = run(&[
        "derive",
        "-e",
        "piles: x, y; both: x -= 1, y += 1; both: x += 1, y -= 1",
    ])
    .fails(3, "");
    assert!(!cycle.err.contains("map"), "{cycle:?}");
}

#[test]
fn the_time_limit_is_blamed_only_once_it_has_run_out() {
    let game = "piles: a[n]; octal: 0.007";
    let share = run(&["derive", "-e", game, "--json", "--time-limit", "0.1"]).json();
    assert!(
        !share["reason"].as_str().unwrap().contains("ran out"),
        "{share}"
    );
    assert_eq!(
        run(&["map", "--json", "--size", "20000", "--time-limit", "0"]).json(),
        json!({"status": "unknown", "reason": "the time limit of 0 s ran out; --time-limit raises it"})
    );
}
