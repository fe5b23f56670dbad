//! The general guesser, how its rules are graded, and the shorter forms of proved rules.

use serde_json::Value;

use crate::support::*;

const COINS: &str =
    "piles: n; input: n; limits: 1 <= n <= 1e18; both: n -= d for d in divisors(n) if 1 < d < n";

fn derived(game: &str) -> Value {
    run(&["derive", "--json", "-e", game]).json()
}

fn checked(game: &[&str], claim: &str) -> Value {
    run(&[&["check", "--json", claim], game].concat()).json()
}

#[test]
fn a_guess_answers_a_judges_sample_only_with_unproved() {
    let sample = "7\n3\n2 5 4\n8\n1 1 1 1 1 1 1 1\n6\n1 2 3 4 5 6\n6\n1 1 2 1 2 2\n1\n1000000000\n5\n1 2 2 1 1\n3\n1 1 1\n";
    let printed = feed(&["solve", "-g", "cf1382b", "--unproved"], sample).ok();
    assert_eq!(
        printed,
        "First\nSecond\nSecond\nFirst\nFirst\nSecond\nFirst\n"
    );
    run(&["export", "cpp", "-g", "cf1382b"])
        .fails(3, "--unproved")
        .fails(3, "a[i] > 1");
}

#[test]
fn a_guess_says_what_was_tried_and_is_never_called_proved() {
    let found = run(&["derive", "--json", "-g", "cf1396b"]);
    let result = found.json();
    assert_eq!(result["status"], "checked");
    assert_eq!(result["left"], "sum(a) % 2 == 1 or 2*max(a) > sum(a)");
    assert!(result["tried"].as_u64().unwrap() > 1000, "{result}");
    let words = run(&["derive", "-g", "cf1382b"]);
    assert_eq!(words.code, 3);
    for part in ["may be wrong beyond", "it was not fitted to", "one move on"] {
        assert!(words.out.contains(part), "{}", words.out);
    }
}

#[test]
fn a_guess_on_one_number_has_the_known_answers_far_out() {
    // Codeforces 1537D: odd numbers and odd powers of two are lost.
    let rule = derived(COINS)["left"].as_str().unwrap().to_owned();
    for (n, winner) in [
        (1_u64 << 59, "Right"),
        (1 << 58, "Left"),
        (3 << 57, "Left"),
        (999_999_999_999_999_999, "Right"),
    ] {
        let arguments = ["solve", "-e", COINS, "--rule", &rule, "--unproved"];
        assert_eq!(feed(&arguments, format!("{n}\n")).ok().trim(), winner);
    }
}

#[test]
fn where_start_makes_the_piles_the_rule_is_in_the_names_of_the_input() {
    let game = "piles: x, y; input: d; limits: 1 <= d <= 1e9; start: x = d, y = 0; where: x >= y*y; both: y += 1";
    let result = derived(game);
    assert_eq!(result["left"], "isqrt(d) % 2 == 1", "{result}");
}

#[test]
fn grundy_guesses_a_formula_that_gives_the_values_beside_it() {
    let game = "piles: a[n]; both: any = any // p for p in factors(any)";
    let found = run(&["grundy", "--json", "-e", game]).json();
    assert_eq!(
        [&found["status"], &found["formula"]],
        ["checked", "len(factors(a)) % 2"]
    );
}

#[test]
fn a_claim_that_is_wrong_only_far_out_is_not_checked() {
    let rule = "min(i for i in range(n) if a[i] > 1 or i == n - 1) % 2 == 0";
    let game = ["-g", "cf1382b"];
    assert_eq!(checked(&game, rule)["status"], "checked");
    for flaw in ["n > 400", "max(a) > 10**8", "a[0] == 77777", "n == 321"] {
        let result = checked(&game, &format!("({rule}) != ({flaw})"));
        assert!(
            result["status"] == "refuted" || result["status"] == "unknown",
            "{flaw}: {result}"
        );
    }
}

#[test]
fn a_pattern_that_a_constant_of_the_game_breaks_is_not_offered() {
    // Below the constant, the even piles are won.
    let game = "piles: n; both: n -= d for d in divisors(n) if d < n; both: n = 1 if n == 3000001";
    let result = derived(game);
    assert_ne!(result["left"], "n > 0 and n % 2 == 0");
    if let Some(rule) = result["left"].as_str() {
        let arguments = ["solve", "-e", game, "--rule", rule, "--unproved"];
        assert_eq!(feed(&arguments, "1\n3000001\n").ok(), "Left\n", "{rule}");
    }
}

#[test]
fn no_rule_is_offered_for_an_irregular_game() {
    let result = derived("piles: n; both: n -= p - 1 for p in 2..n + 1 if prime(p)");
    assert_eq!(result["status"], "unknown", "{result}");
}

#[test]
fn a_rule_that_calls_itself_comes_with_its_definition() {
    let game =
        "piles: n; play: misere; both: n //= 2 if n > 0; both: n //= 3 if n > 0 and n % 2 == 0";
    let result = derived(game);
    let [rule, definition] = [&result["left"], &result["defs"][0]].map(|own| own.as_str().unwrap());
    let cases: String = (0..300).map(|n| format!("{}\n", n * 97)).collect();
    let cases = format!("300\n{cases}");
    let whole = format!("{game}; {definition}");
    let by_rule = [
        "solve",
        "-e",
        &whole,
        "--rule",
        rule,
        "--unproved",
        "--time-limit",
        "1",
    ];
    assert_eq!(
        feed(&by_rule, &cases).ok(),
        feed(&["-e", game], &cases).ok()
    );
}

#[test]
fn a_proved_rule_is_given_in_its_short_form() {
    let result = derived("piles: x, y; both: x -= 1..4; both: y -= 1..5");
    assert_eq!(
        [&result["status"], &result["left"]],
        ["proved", "x % 5 != y % 6"]
    );
    let result = derived("piles: n, m; where: n >= 1 and m >= 1; both: n -= 1..3; both: m -= 1..2");
    assert_eq!([&result["status"], &result["form"]], ["proved", "formula"]);
    assert!(result["left"].as_str().unwrap().len() < 30, "{result}");
}

#[test]
fn a_plain_rule_is_offered_though_few_cases_are_within_reach() {
    // Chomp on the divisors, which the starter wins by stealing a strategy.
    let game = "piles: a[k]; input: n; limits: 1 <= n <= 2e9; start: a = [i for i in 1..n]
        both: a = [x for x in a if p % x != 0] for p in a";
    let result = derived(game);
    assert_eq!([&result["status"], &result["left"]], ["checked", "True"]);
    run(&["export", "cpp", "--unproved", "-e", game]).ok();
}

#[test]
fn a_total_over_single_piles_is_guessed() {
    let game = "piles: a, b, c; limits: 1 <= a, b, c <= 1e9; both: any = d for d in divisors(any) if d < any";
    let rule = "xor(len(factors(x)) for x in [a, b, c]) != 0";
    assert_eq!(derived(game)["left"], rule);
}

#[test]
fn a_program_takes_a_guess_in_the_input_where_start_makes_too_many_piles() {
    let game = "piles: a[k]; input: n; limits: 1 <= n <= 1e18; start: a = [i for i in 1..n]; both: any -= 1..";
    run(&["export", "cpp", "-e", game])
        .fails(3, "--unproved")
        .fails(3, "(n + 1) % 4 != 0");
    let program = run(&["export", "cpp", "--unproved", "-e", game]).ok();
    assert!(program.contains("(n + 1) % 4 != 0"), "{program}");
}
