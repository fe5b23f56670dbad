use serde_json::{Value, json};

use crate::support::*;

const RULE: &str = "x >= y + 2 or (abs(x - y) <= 1 and min(x, y) % 2 == 1)";

#[track_caller]
fn check(arguments: &[&str], code: i32) -> Value {
    let ran = run(&[&["check", "--json"], arguments].concat());
    assert_eq!(ran.code, code, "{ran:?}");
    ran.json()
}

#[test]
fn published_rules_are_proved_or_honestly_not() {
    for (game, expected) in published() {
        let Some(rule) = expected["rule"].as_str() else {
            continue;
        };
        let (status, code) = match expected["level"].as_str().unwrap() {
            "formula" | "proved" => ("proved", 0),
            "table" => ("checked", 3),
            _ => ("unknown", 3),
        };
        assert_eq!(
            check(
                &[
                    rule,
                    "-g",
                    &game,
                    "--time-limit",
                    if code == 0 { "60" } else { "1" }
                ],
                code
            )["status"],
            status,
            "{game}"
        );
    }
}

#[test]
fn a_false_claim_gets_its_least_position_however_far() {
    assert_eq!(
        check(&["x > y"], 1),
        json!({"status": "refuted", "position": ["1", "0"], "winner": "Chefina"})
    );
    let far = format!("({RULE}) and not (x == 10**15 + 5 and y == 10**15)");
    assert_eq!(
        check(&[&far], 1),
        json!({"status": "refuted", "position": ["1000000000000005", "1000000000000000"], "winner": "Chef"})
    );
    assert!(
        run(&["check", &far])
            .out
            .contains("take one from both piles, leaving (1000000000000004, 999999999999999)")
    );
    assert_eq!(check(&[RULE, "--first", "right"], 1)["winner"], "Chefina");
    assert_eq!(
        check(
            &["n % 4 != 0 or n // 10**15 == 3", "-g", "take-up-to-three"],
            1
        )["position"],
        json!(["3000000000000000"])
    );
}

#[test]
fn given_restricts_the_claim() {
    assert_eq!(
        check(&["x > y", "--given", "abs(x - y) >= 2"], 0),
        json!({"status": "proved"})
    );
    assert_eq!(
        check(&["x > y", "--given", "x >= 1 and y >= 1"], 1)["position"],
        json!(["1", "1"])
    );
    assert_eq!(
        check(&["x // y > 0", "--given", "y >= 1"], 1)["position"],
        json!(["1", "2"])
    );
    assert_eq!(
        check(
            &[
                "True",
                "-g",
                "diagonal-wythoff",
                "--given",
                "x == y > 0",
                "--time-limit",
                "2"
            ],
            3
        )["status"],
        "checked"
    );
    run(&["check", "x > y", "--given", "x < 0"]).fails(2, "no legal position");
}

#[test]
fn outside_the_provable_part_the_table_decides() {
    assert_eq!(
        check(&["n % 5 not in {0, 2}", "-g", "subtract-a-square"], 1),
        json!({"status": "refuted", "position": ["25"], "winner": "Left"})
    );
    // The lighter of the two mistakes lies outside the first square table that has one.
    let twice = format!("({RULE}) != (x*y == 49 and x == y or x == 9 and y == 0)");
    assert_eq!(check(&[&twice], 1)["position"], json!(["9", "0"]));
    assert_eq!(
        check(
            &[&format!("({RULE}) != (x*y == 10**30)"), "--time-limit", "1"],
            1
        )["least"],
        false
    );
    let beyond = check(
        &[
            &format!("({RULE}) != (x*y == 10**30 and x == y)"),
            "--time-limit",
            "1",
        ],
        3,
    );
    assert!(beyond["status"] == "checked" && beyond["below"].as_u64().unwrap() >= 16);
    let slow = format!("({RULE}) != (x % 99991 == 5 and y % 99989 == 7 and x + y > 10**12)");
    assert_ne!(check(&[&slow, "--time-limit", "1"], 3)["status"], "proved");
    run(&["check", "x // y > 0"]).fails(2, "in the claim at (0, 0): division by zero");
}

#[test]
fn a_square_root_is_settled_in_fibonacci_digits() {
    let check = |rule: &str| {
        run(&[
            "check",
            "-g",
            "wythoff",
            rule,
            "--json",
            "--time-limit",
            "200",
        ])
        .json()
    };
    let rule = "min(x, y) != (abs(x - y) + isqrt(5 * (x - y)**2)) // 2";
    assert_eq!(check(rule)["status"], "proved");
    let far = check(&format!("{rule} and (x != 10**15 or y != 0)"));
    assert_eq!(
        far["position"],
        serde_json::json!(["1000000000000000", "0"])
    );
}

#[test]
fn all_the_cases_are_tried_only_if_the_time_will_do() {
    let check = |limit: &str| {
        let game = "piles: n; input: n; limits: n <= 1e6; both: n -= 1..2";
        run(&[
            "check",
            "--json",
            "-e",
            game,
            "n*n % 3 != 0",
            "--time-limit",
            limit,
        ])
        .json()
    };
    let [short, longer] = ["0.01", "0.04"].map(check);
    for spared in [&short, &longer] {
        let reason = spared["reason"].as_str().unwrap();
        assert!(
            reason.contains("trying every case would pass the time limit"),
            "{spared}"
        );
    }
    assert!(
        short["below"].as_u64() < longer["below"].as_u64(),
        "{short} {longer}"
    );
    assert_eq!(check("0.5")["status"], "verified");
}
