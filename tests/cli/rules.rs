//! Answers that rest on a rule: the user's own, or an unproved one that `derive` offers.

use oneortwo::{Game, Judge, Solver};

use crate::support::*;

/// Its rule is `n % 2 == 1`, but no proof covers the cube, and no table the large cases.
const ODD: &str = "piles: n; input: t, t times (n); limits: n <= 10**18; both: n -= 1; both: n -= 3 if n*n*n % 7 == n // (n % 5 + 1) % 7 and n*n % (n // 3 + 1) > 2";
const RULE: &str = "n % 2 == 1";
const CASES: &str = "4\n6\n1000000000000000000\n999999999999999999\n5\n";
const ANSWERS: &str = "Right\nRight\nLeft\nLeft\n";
const CAUTION: &str = "the answers rest on an unproved rule";

fn solve(game: &str, more: &[&str], cases: &str) -> Ran {
    feed(
        &[&["solve", "-e", game, "--time-limit", "0.1"], more].concat(),
        cases,
    )
}

#[test]
fn a_rule_of_ones_own_answers_only_if_it_holds_or_is_accepted() {
    let accepted = solve(ODD, &["--rule", RULE, "--unproved"], CASES).fails(0, CAUTION);
    assert_eq!(
        (accepted.out.as_str(), accepted.err.lines().count()),
        (ANSWERS, 1)
    );
    assert_eq!(
        solve(ODD, &["--rule", RULE], CASES)
            .fails(3, "--unproved")
            .out,
        ""
    );
    let refuted = solve(ODD, &["--rule", "n % 3 == 1", "--unproved"], CASES);
    assert_eq!(refuted.fails(1, "Refuted").out, "");
    let proved = solve("piles: n; both: n -= 1", &["--rule", RULE], CASES);
    assert_eq!((proved.out.as_str(), proved.err.as_str()), (ANSWERS, ""));
}

#[test]
fn the_derived_guess_answers_only_on_request_and_where_nothing_exact_does() {
    assert_eq!(
        solve(ODD, &["--unproved"], CASES).fails(0, CAUTION).out,
        ANSWERS
    );
    let small = solve(ODD, &["--unproved"], "2\n6\n5\n");
    assert_eq!(
        (small.out.as_str(), small.err.as_str()),
        ("Right\nLeft\n", "")
    );
    let withheld = solve(ODD, &[], CASES)
        .fails(3, "--unproved")
        .fails(3, "n % 2");
    assert_eq!(withheld.out, "Right\n");
    let game = ["-e", ODD, "--time-limit", "0.1"];
    for command in [&["export", "python"][..], &["cases", "--count", "9"]] {
        let ran = run(&[command, &game].concat());
        assert_eq!(ran.fails(3, "--unproved").fails(3, "n % 2").out, "");
        run(&[command, &game, &["--unproved"]].concat()).fails(0, "the rule is unproved");
    }
    let exact = run(&[&["cases", "--unproved", "--max", "50"][..], &game].concat());
    assert!(
        exact.code == 0 && !exact.err.contains("unproved"),
        "{exact:?}"
    );
}

#[test]
fn many_cases_by_a_rule_keep_their_limits() {
    let cases = (0..5000_u64).map(|index| 10_u64.pow(17) + index * index / 3);
    let lines: String = cases.clone().map(|n| format!("{n}\n")).collect();
    let answers: String = cases
        .map(|n| ["Right\n", "Left\n"][n as usize % 2])
        .collect();
    let input = format!("5001\n{lines}1000000000000000001\n");
    let plain = ODD.replace("input: t, t times (n);", "");
    for game in [ODD, &plain] {
        let ran = solve(game, &["--rule", RULE, "--unproved"], &input);
        assert_eq!(ran.fails(2, "line 5002").fails(2, CAUTION).out, answers);
    }
}

#[test]
fn a_rule_follows_the_output() {
    let game = format!(
        "{ODD}; output: wins, wins(n=n - 1), len(winning) > 0; output: max(w.n for w in winning) if wins"
    );
    let ran = solve(&game, &["--rule", RULE, "--unproved"], CASES).fails(0, CAUTION);
    assert_eq!(
        ran.out,
        "0 1 0\n0 1 0\n1 0 1\n999999999999999998\n1 0 1\n4\n"
    );
    let started =
        "piles: p; input: n; limits: n <= 99; start: p = n + 1; both: p -= 1; output: len(winning)";
    solve(started, &["--rule", "n % 2 == 0"], "4\n").fails(3, "only where a case starts");
}

#[test]
fn a_rule_in_the_inputs_names_answers_a_list_that_start_works_out() {
    let game = "piles: a[m]; input: t, t times (n); limits: 1 <= n <= 1e9; start: a = [1] * n; both: a = a[1:] if len(a) > 0";
    let cases: String = (1..=40)
        .map(|index| format!("{}\n", 999_999_900 + index))
        .collect();
    let ran = solve(
        game,
        &["--rule", RULE, "--unproved"],
        &format!("40\n{cases}"),
    );
    assert_eq!(ran.ok(), "Left\nRight\n".repeat(20));
}

#[test]
fn the_library_judges_by_a_rule() {
    let game: Game = ODD.parse().unwrap();
    let judge = || Judge::new(Solver::new(game.clone()).time_limit(std::time::Duration::MAX));
    assert!(judge().rule(Some("n % 3 == 1"), true).is_err());
    let game: Game = "piles: n; both: n -= 1".parse().unwrap();
    let mut answers: Vec<u8> = Vec::new();
    let judge = Judge::new(Solver::new(game))
        .rule(Some(RULE), false)
        .unwrap();
    judge.run(CASES.as_bytes(), &mut answers).unwrap();
    assert_eq!(answers, ANSWERS.as_bytes());
}

#[test]
fn a_long_rule_is_told_by_its_size_and_kept_whole_as_data() {
    // No formula is much shorter than a list of these piles.
    let mut random = fastrand::Rng::with_seed(1);
    let stops = Vec::from_iter((0..300).map(|_| random.u32(..1500).to_string()));
    let game = &format!(
        "piles: n; both: n -= 1 if n not in {{{}}}",
        stops.join(", ")
    );
    let derive = ["derive", "-e", game, "--time-limit", "0.5"];
    let rule = run(&[&derive[..], &["--json"]].concat()).json()["left"]
        .as_str()
        .unwrap()
        .len();
    let size = format!("has {},{:03} characters", rule / 1000, rule % 1000);
    let words = run(&derive).ok();
    assert!(
        words.contains(&size) && words.len() < 1000,
        "{size}: {words}"
    );
}
