//! Grundy values, and games on a list of piles.

use serde_json::{Value, json};

use crate::support::*;

const PATIENT: [&str; 2] = ["--time-limit", "200"];
const MISERE_NIM: &str = "piles: a[n]; play: misere; both: any -= 1..";

fn result(command: &[&str]) -> Value {
    run(&[command, &["--json"], &PATIENT].concat()).json()
}

fn octal(code: &str) -> String {
    format!("piles: a[n]; octal: {code}")
}

#[test]
fn textbook_games_get_their_formulas() {
    assert_eq!(
        result(&["grundy", "-g", "take-up-to-three", "--count", "5"]),
        json!({"status": "proved", "values": [0, 1, 2, 3, 0], "formula": "n % 4", "period": 4, "start": 0, "saltus": 0})
    );
    for (game, formula) in [
        ("cses1730", "a"),
        ("laskers-nim", "0 if a == 0 else a + [-1, 0, 0, 1][a % 4]"),
        ("abc297g", "a % (l + r) // l"),
        ("nim", "x ^ y ^ z"),
    ] {
        let found = result(&["grundy", "-g", game]);
        assert_eq!([&found["status"], &found["formula"]], ["proved", formula]);
    }
    let large = result(&[
        "grundy",
        "-g",
        "abc297g",
        "--set",
        "l=10**8",
        "--set",
        "r=123456789",
    ]);
    assert_eq!(large["formula"], "a % 223456789 // 100000000");
    let automaton = result(&["grundy", "-g", "cf603c", "--set", "k=10**9 - 1"]);
    assert!(automaton["status"] == "proved" && automaton["states"].is_u64());
}

#[test]
fn octal_games_get_their_published_periods() {
    for (code, period, start) in [
        ("0.77", 12, 71),
        ("0.137", 34, 52),
        ("0.156", 349, 3479),
        ("0.127", 4, 46578),
        ("0.16", 149459, 105351),
    ] {
        let found = result(&["grundy", "-e", &octal(code)]);
        assert_eq!(
            [&found["status"], &found["period"], &found["start"]],
            [&json!("proved"), &json!(period), &json!(start)]
        );
    }
    let open = run(&[
        "grundy",
        "-e",
        &octal("0.6"),
        "--count",
        "8",
        "--json",
        "--time-limit",
        "1",
    ]);
    assert_eq!(
        (open.code, &open.json()["status"], &open.json()["values"]),
        (3, &json!("unknown"), &json!([0, 0, 1, 2, 0, 1, 2, 3]))
    );
    run(&["grundy", "-e", &octal("0.78")]).fails(2, "8");
}

#[test]
fn values_come_alone_or_in_a_file() {
    let game = "piles: n; where: n != 2; both: n -= 1..2";
    assert_eq!(
        result(&["grundy", "-e", game, "--count", "5", "--values-only"]),
        json!({"values": [0, 1, null, 0, 1]})
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [
        ("g.csv", &b"a,"[..]),
        ("g.svg", b"<svg"),
        ("g.png", b"\x89PNG"),
    ] {
        let path = folder.path().join(name);
        run(&["grundy", "-g", "kayles", "-o", path.to_str().unwrap()]).ok();
        assert!(std::fs::read(path).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn a_game_that_is_no_sum_is_never_answered_by_xor() {
    assert_eq!(
        verdicts(&["-e", MISERE_NIM], "3\n2\n1 1\n1\n1\n2\n2 2\n"),
        [true, false, false]
    );
    run(&["grundy", "-e", MISERE_NIM]).fails(2, "play is not normal");
    let refuted = result(&[
        "check",
        "-e",
        MISERE_NIM,
        "xor(a) != 0",
        "--given",
        "n >= 2 and min(a) > 0",
    ]);
    assert_eq!(refuted["position"], json!(["1", "1"]));
}

#[test]
fn a_repeated_part_costs_no_memory() {
    assert_eq!(
        verdicts(&["-g", "cf603c"], "2 1000000000\n1000000000 4\n"),
        [false]
    );
    let towers = "piles: a[n]; input: n m; start: a = [m] * n; both: any -= 1..";
    assert_eq!(verdicts(&["-e", towers], "1000000001 5\n"), [true]);
    assert_eq!(verdicts(&["-e", towers], "1000000000 5\n"), [false]);
    assert_eq!(
        result(&["check", "-e", towers, "n % 2 == 1 and m > 0"])["status"],
        "proved"
    );
}

#[test]
fn a_rule_for_a_sum_is_derived_and_settled() {
    let takes = "piles: a[n]; both: any -= 1..3";
    assert_eq!(
        result(&["derive", "-e", takes])["left"],
        "xor(x % 4 for x in a) != 0"
    );
    for game in [
        "abc297g",
        "cf1672a",
        "hr-zero-move",
        "kayles",
        "laskers-nim",
    ] {
        let rule = result(&["derive", "-g", game]);
        assert_eq!(
            result(&["check", "-g", game, rule["left"].as_str().unwrap()])["status"],
            "proved",
            "{game}"
        );
    }
    let of_starts = result(&["check", "-g", "cf1672a", "(sum(a) - len(a)) % 2 == 1"]);
    assert!(of_starts["status"] == "proved" && of_starts["given"].is_string());
    assert_eq!(
        result(&[
            "check",
            "-g",
            "abc297g",
            "xor(x % (l + r) // r for x in a) != 0"
        ]),
        json!({"status": "refuted", "position": ["1"], "parameters": {"l": "1", "r": "2"}, "winner": "First"})
    );
    let capped = result(&[
        "check",
        "-g",
        "abc297g",
        "xor(min(x % (l + r) // l, 5) for x in a)",
    ]);
    assert_eq!(capped["status"], "refuted");
    assert_eq!(
        result(&["check", "-e", takes, "any(x % 4 for x in a)"])["position"],
        json!(["1", "1"])
    );
    assert_eq!(
        result(&["check", "-g", "cses1730", "xor(x for x in a if x != 10**8)"])["position"],
        json!(["100000000"])
    );
}

#[test]
fn large_piles_are_explained_and_played() {
    let found = result(&["explain", "-g", "laskers-nim", "1000000000000000003", "7"]);
    assert_eq!(found["winning_moves"], json!([["7", "7"]]));
    let words = run(&["explain", "-g", "kayles", "1000000000000000000", "7"]).ok();
    assert!(
        words.contains("g(1000000000000000000) = 1\n  g(7) = 2\nTheir xor is 3"),
        "{words}"
    );
    let played = feed(
        &["play", "-g", "cses1730", "1000000000000000000", "5"],
        "4 4\n4 5\n0 4\n",
    )
    .ok();
    assert!(
        played.contains("leaving (4, 4)") && played.contains("leaving (0, 0)"),
        "{played}"
    );
}

#[test]
fn cases_of_a_sum_have_both_verdicts() {
    for game in ["cses1730", "laskers-nim", "hr-zero-move", "hr-tower-again"] {
        let input = run(&[&["cases", "-g", game, "--count", "40"][..], &PATIENT].concat()).ok();
        let wins = verdicts(&["-g", game], &input)
            .into_iter()
            .filter(|&wins| wins)
            .count();
        assert!((14..=26).contains(&wins), "{game}: {wins}");
    }
}

#[test]
fn the_editorial_explains_the_xor_and_other_commands_say_what_they_lack() {
    for (game, part) in [
        ("kayles", "Guy and Smith"),
        ("abc297g", "`1 <= l <= r`"),
        ("hr-tower", "Play starts from `a = [m] * n`"),
    ] {
        let text = run(&[&["export", "editorial", "-g", game][..], &PATIENT].concat()).ok();
        assert!(
            text.contains("Sprague and Grundy") && text.contains(part),
            "{text}"
        );
    }
    run(&["map", "-g", "kayles", "-o", "map.svg"]).fails(2, "no meaning for a list");
    run(&["export", "smt2", "-g", "kayles"]).fails(2, "no meaning for a list");
    run(&[
        "export",
        "cpp",
        "-e",
        "piles: a[n]; both: any -= i*i for i in 1..",
    ])
    .fails(3, "no table will do");
}

#[test]
fn an_octal_move_that_leaves_no_heap_leaves_no_empty_pile_for_where_to_see() {
    let game = "piles: a[n]; octal: 0.3; where: all(x >= 1 for x in a)";
    assert_eq!(verdicts(&["-e", game], "2\n1\n1\n1\n2\n"), [true, false]);
    assert_eq!(
        result(&["check", "-e", game, "sum(a) % 2"])["status"],
        "proved"
    );
}

#[test]
fn long_rows_of_piles_are_read_exactly() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut input = String::from("24\n");
    for case in 0..24 {
        let (length, bits) = (
            [3000, 3000, 40, 9000][case / 6],
            [4, 30, 55, 100][case / 2 % 4],
        );
        let mut piles: Vec<u128> = (0..length)
            .map(|_| rng.u128(..1 << bits) >> rng.u32(..bits))
            .collect();
        piles.push(piles.iter().fold(case as u128 % 2, |xor, pile| xor ^ pile));
        input += &format!("{}\n", piles.len());
        for pile in piles {
            let gap = ["  ", "\t", "\n"].get(rng.usize(..2000)).unwrap_or(&" ");
            input += &format!("{pile}{gap}");
        }
        input += "\r\n";
    }
    let wins = verdicts(&["-e", "piles: a[n]; both: any -= 1.."], &input);
    assert_eq!(wins, [false, true].repeat(12));
}
