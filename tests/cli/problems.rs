//! `check`, `derive` and the rest on games with an input, limits and a start.

use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn ask(command: &[&str], game: &str, code: i32) -> Value {
    let flag = if game.contains(':') { "-e" } else { "-g" };
    let ran = run(&[command, &[flag, game, "--json", "--time-limit", "60"]].concat());
    assert_eq!(ran.code, code, "{ran:?}");
    ran.json()
}

#[test]
fn a_claim_that_holds_everywhere_needs_no_region() {
    assert_eq!(
        ask(&["check", "n % 5 not in {0, 2}"], "boj9661", 0),
        json!({"status": "proved"})
    );
    let rule =
        "max(x, y) > last if last > 0 else k >= 1 and 1 <= max(x, y) <= 2*k and min(x, y) <= k";
    assert_eq!(
        ask(&["check", rule], "codechef-incgame", 0),
        json!({"status": "proved", "assumes": "1 <= k"})
    );
}

#[test]
fn a_claim_about_the_start_says_so() {
    let proved = ask(&["check", "n % 3 != 0"], "cf1899a", 0);
    assert_eq!(
        proved,
        json!({"status": "proved", "given": "1 <= n <= 1000 and turns == 10"})
    );
    for odd in ["odd", "sum(y % 2 for y in a)"] {
        let rule = format!("{odd} % 4 in {{0, 3}} or ({odd} % 4 == 1 and (n - {odd}) % 2 == 1)");
        let proved = ask(&["check", &rule], "cf1738c", 0);
        assert!(
            proved["status"] == "proved"
                && proved["given"].as_str().unwrap().contains("parity == 0"),
            "{proved}"
        );
    }
}

#[test]
fn a_refutation_is_a_real_case() {
    let refuted = ask(&["check", "n % 3 != 0 or n == 999"], "cf1899a", 1);
    assert_eq!(refuted["position"], json!(["999", "10"]));
    assert_eq!(
        ask(&["check", "n % 3 != 0 or n == 1002"], "cf1899a", 0)["status"],
        "proved"
    );

    let rule = "odd % 4 in {0, 3} or (odd % 4 == 1 and even % 2 == 1) or odd == 58";
    let refuted = ask(&["check", rule], "cf1738c", 1);
    let members = refuted["input"]["a"].as_array().unwrap();
    let odd = members
        .iter()
        .filter(|member| member.as_str().unwrap().parse::<i64>().unwrap() % 2 != 0);
    assert_eq!(
        (&refuted["position"], members.len(), odd.count()),
        (&json!(["58", "0", "0"]), 58, 58)
    );

    // No list of even numbers has an odd sum, though automata cannot see that.
    let even = "piles: s; input: n, a[n]; limits: 1 <= n <= 9, 0 <= a <= 9; start: s = sum(2*x for x in a); both: s -= 1";
    assert_eq!(ask(&["check", "False"], even, 3)["status"], "unknown");
}

#[test]
fn a_refutation_names_the_least_parameters_within_the_limits() {
    let game = "piles: n; input: n k; limits: 2 <= k <= 1e9; both: n -= 1.. if n > k";
    assert_eq!(
        ask(&["check", "n > k or k > 1e9"], game, 0)["assumes"],
        "2 <= k <= 1000000000"
    );
    assert_eq!(
        ask(&["check", "n > k or (k >= 1e6 and n == 7)"], game, 1),
        json!({"status": "refuted", "position": ["7"], "parameters": {"k": "1000000"}, "winner": "Right"})
    );
    let refuted = ask(&["check", "k % 2 == 1"], "atcoder-dp-k", 1);
    assert_eq!(
        (&refuted["position"], &refuted["parameters"]),
        (&json!(["2"]), &json!({"a": ["2"]}))
    );
}

#[test]
fn only_all_the_cases_make_a_rule_verified() {
    assert_eq!(
        ask(&["check", "n % 2 == 0"], "lc1025", 0),
        json!({"status": "verified"})
    );
    assert_eq!(
        ask(&["check", "n % 2 == 0 and n != 1000"], "lc1025", 1)["position"],
        json!(["1000"])
    );
    let derived = ask(&["derive"], "lc1025", 0);
    assert_eq!(
        (&derived["status"], &derived["left"]),
        (&"verified".into(), &"n % 2 == 0".into())
    );
    let divisors = "piles: n; both: n -= d for d in divisors(n) if d < n";
    for limits in ["1 <= n", "1 <= n <= 1e12"] {
        let ran = run(&[
            "check",
            "n % 2 == 0",
            "-e",
            &format!("{divisors}; limits: {limits}"),
            "--json",
            "--time-limit",
            "2",
        ]);
        assert_eq!((ran.code, &ran.json()["status"]), (3, &"checked".into()));
    }
    // The game fails at n = 0, where no case leads.
    let failing = "piles: n; input: n; limits: 1 <= n <= 50; both: n -= 1 if 60 // n > 0 and n > 1";
    assert_eq!(
        ask(&["check", "n % 2 == 0"], failing, 0)["status"],
        "verified"
    );
}

#[test]
fn parameters_take_values_within_their_limits() {
    assert_eq!(
        ask(&["explain", "7", "--set", "a=[1, 3, 4]"], "atcoder-dp-k", 0)["winner"],
        "Second"
    );
    assert_eq!(
        ask(&["explain", "1e18", "--set", "m=2"], "hdu1846", 0)["winning_moves"],
        json!([["999999999999999999"]])
    );
    assert_eq!(
        ask(&["map", "--size", "1e1", "--set", "m=4"], "hdu1846", 0)["counts"]["P"],
        2
    );
    for command in [&["explain", "5"][..], &["play"], &["map", "-o", "map.svg"]] {
        run(&[command, &["-g", "hdu1846"]].concat()).fails(2, "give a value to each with --set");
    }
    for (game, setting, cause) in [
        ("hdu1846", "m=1001", "no case can meet this limit"),
        ("hdu1846", "m=-1", "never negative"),
        ("hdu1846", "t=1", "no such parameter"),
        ("hdu1846", "m=[1]", "is a number"),
        ("atcoder-dp-k", "a=3", "is a list"),
        ("atcoder-dp-k", "a=[0]", "no case can meet this limit"),
        ("atcoder-dp-k", "a=[1e6]", "no value is left"),
        ("atcoder-dp-k", "a=[1] * 1e12", "past the limit"),
    ] {
        run(&["explain", "5", "-g", game, "--set", setting]).fails(2, cause);
    }
}

#[test]
fn a_move_that_changes_nothing_is_pointed_to() {
    let game = "piles: n\nboth: n -= 1\nboth: n //= 2";
    run(&["explain", "3", "-e", game]).fails(3, "the move on line 3 changes nothing at (0)");
    run(&["export", "smt2", "-e", game]).fails(3, "the move on line 3 changes nothing at (0)");
}

#[test]
fn pasted_limits_and_powers_are_read_as_they_are_meant() {
    let game = "piles: n; input: n; limits: 1 ≤ n ≤ 2,147,483,647; both: n -= {1, 2}";
    assert_eq!(ask(&["check", "n > 0"], game, 1)["position"], json!(["3"]));
    let claim = ["check", "n % 3 != 0 or n > 10^3"];
    assert_eq!(ask(&claim, game, 1)["position"], json!(["1002"]));
    run(&["check", "x > (y^2)"]).fails(2, "`y**2`");
    run(&["derive", "-e", "piles: n; both: n -= 1 or 2"]).fails(2, "`{1, 2}`");
}

/// Joins by halves, which stays within the limit on nesting.
fn sum_of(term: &str, count: usize) -> String {
    if count == 1 {
        term.into()
    } else {
        format!(
            "({}+{})",
            sum_of(term, count / 2),
            sum_of(term, count - count / 2)
        )
    }
}

#[cfg(target_os = "linux")]
#[test]
fn large_games_end_within_a_bound_on_memory() {
    let tests: Vec<String> = (0..10_000)
        .map(|value| format!("{}<{}", ["x", "i", "j"][value % 3], value % 97))
        .collect();
    let sum = sum_of("x", 5000);
    let nested: String = "bcdef"
        .chars()
        .zip("abcde".chars())
        .map(|(name, last)| format!(", {name} in {{{}}}", sum_of(&last.to_string(), 200)))
        .collect();
    for game in [
        format!(
            "piles: x, y; both: x -= i, y -= j for i in 1..32, j in 1..32 if {}",
            tests.join(" or ")
        ),
        format!("piles: x, y; where: {sum} >= y; both: x = {sum} - 4999*x - 1"),
        format!("piles: x; both: x -= 1 + f for a in {{x}}{nested}"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.game"), game).unwrap();
        for command in ["derive", "check x", "map --json", "export smt2"] {
            let script =
                format!("ulimit -v 400000; exec \"$0\" {command} -g a.game --time-limit 0.3");
            let ran = run_command(
                std::process::Command::new("sh")
                    .args(["-c", &script, PROGRAM])
                    .current_dir(&folder),
                "",
            );
            assert!([0, 1, 3].contains(&ran.code), "{command}: {}", ran.err);
        }
    }
}
