//! Several lists, fields, signed piles, ends, draws and `output`, in each command.

use serde_json::{Value, json};

use crate::support::*;

const ROUND: &str = "piles: n; players: A, B, Tie; end: last mover wins if n == 0; both: n = (n + 1) % 4 if n != 2; both: n = 2 if n == 2";
const FIELDS: &str = "piles: (x, c)[n]; both: any.x -= r, any.c = r for r in 1..any.c";

fn solve(game: &str, input: &str) -> String {
    feed(&["-e", game], input).ok()
}

fn json_of(command: &[&str], game: &str) -> Value {
    run(&[command, &["-e", game, "--json"]].concat()).json()
}

#[test]
fn the_bundled_statements_get_their_samples_right() {
    for line in include_str!("../data/statements.jsonl").lines() {
        let problem: Value = serde_json::from_str(line).unwrap();
        let (name, samples) = (
            problem["game"].as_str().unwrap(),
            problem["samples"].as_array().unwrap(),
        );
        assert!(!samples.is_empty(), "{name}");
        for sample in samples {
            let printed = feed(&["-g", name], sample[0].as_str().unwrap()).ok();
            let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(
                words(&printed),
                words(sample[1].as_str().unwrap()),
                "{name}"
            );
        }
    }
}

#[test]
fn a_game_that_is_spelt_with_an_end_or_a_third_name_is_still_proved() {
    for (game, rule) in [
        (
            "piles: n; both: n -= 1..3; end: last mover wins if n == 0",
            "n % 4 != 0",
        ),
        (
            "piles: n; both: n -= 1..3; end: last mover loses if n == 0",
            "n % 4 != 1",
        ),
        (
            "piles: n; both: n -= 1..3; end: last mover wins if n <= 5",
            "n > 5 and n % 4 != 1",
        ),
        (
            "piles: n; both: n -= 1..3; players: A, B, Draw",
            "n % 4 != 0",
        ),
        (
            "piles: n; input: n k; limits: 1 <= k; both: n -= 1..k; end: last mover loses if n == 0",
            "n % (k + 1) != 1",
        ),
        (
            "piles: a[n]; both: any -= 1..; end: last mover wins if sum(a) == 0",
            "xor(a) != 0",
        ),
        (
            "piles: a[n]; both: any -= 1..; players: A, B, Draw",
            "xor(a) != 0",
        ),
        (
            "piles: a[n]; both: any -= 1; end: last mover loses if all(x == 0 for x in a)",
            "sum(a) % 2 == 0",
        ),
    ] {
        assert_eq!(json_of(&["derive"], game)["status"], "proved", "{game}");
        assert_eq!(
            json_of(&["check", rule], game)["status"],
            "proved",
            "{game}"
        );
    }
}

#[test]
fn the_rule_of_a_game_without_its_new_form_is_never_proved_with_it() {
    let nim = "piles: a[n]; both: any -= 1..";
    for (game, rule) in [
        (
            &format!("{nim}; end: last mover wins if 7 in a")[..],
            "xor(a) != 0",
        ),
        (
            &format!("{nim}; end: last mover loses if sum(a) == 0"),
            "xor(a) != 0",
        ),
        (
            &format!("{nim}; end: last mover wins if all(x <= 1 for x in a)"),
            "xor(a) != 0",
        ),
        (
            &format!("{nim}; end: left wins if len(a) == 0"),
            "xor(a) != 0",
        ),
        (
            &format!("{nim}; both: a = a[1:] if len(a) > 1"),
            "xor(a) != 0",
        ),
        (
            &format!("{nim}; players: A, B, C; play: draw"),
            "xor(a) != 0",
        ),
        (
            &format!("{nim}; players: A, B, C; both: any += 0"),
            "xor(a) == 0",
        ),
        (
            "piles: a[n]; both: any -= 2; end: last mover loses if sum(a) == 0",
            "sum(x // 2 for x in a) % 2 == 0",
        ),
        (
            "piles: a[n], b[n]; both: any -= 1..; both: b[0] -= 1 if n > 0",
            "xor(a) != 0",
        ),
        (
            "piles: (x, c)[n]; both: any.x -= 1..; both: any.c -= 1",
            "xor(x) != 0",
        ),
        (
            "piles: n; both: n -= 1..3; end: last mover loses if n == 1000",
            "n % 4 != 0",
        ),
        (
            "piles: n; both: n -= 1..3; end: right wins if n == 9",
            "n % 4 != 0",
        ),
        ("piles: n; signed: n; both: n -= 1 if n > -3", "n % 2 == 1"),
        (ROUND, "n != 0"),
    ] {
        assert_eq!(
            json_of(&["check", rule], game)["status"],
            "refuted",
            "{game}"
        );
    }
}

#[test]
fn endless_play_is_a_draw_only_with_a_third_name() {
    assert_eq!(solve(ROUND, "4\n0\n1\n2\n3\n"), "B\nTie\nTie\nA\n");
    assert_eq!(
        json_of(&["map", "--size", "4"], ROUND)["counts"],
        json!({"L": 0, "R": 0, "N": 1, "P": 1, "D": 2})
    );
    assert_eq!(json_of(&["explain", "1"], ROUND)["winner"], "Tie");
    assert_eq!(json_of(&["check", "n != 0"], ROUND)["winner"], "Tie");
    assert!(
        feed(&["play", "1", "-e", ROUND], "hint\nquit\n")
            .ok()
            .contains("holds the draw")
    );
    feed(&["-e", &ROUND.replace(", Tie", "")], "1\n1\n").fails(3, "third name");
}

#[test]
fn best_play_wins_though_it_could_go_round() {
    let game = "piles: n; players: A, B, Tie; end: last mover wins if n == 9; left: n += {-1, 1}; right: n += 0";
    assert!(
        run(&["explain", "7", "-e", game])
            .ok()
            .contains("The game is over, and A wins.")
    );
}

#[test]
fn piles_with_fields_are_a_sum_and_go_by_name() {
    let explained = json_of(&["explain", "x=[3, 2]", "c=[1, 2]"], FIELDS);
    assert_eq!(
        explained["position"],
        json!({"x": ["3", "2"], "c": ["1", "2"]})
    );
    assert!(
        run(&["explain", "x=[3, 2]", "c=[1, 2]", "-e", FIELDS])
            .ok()
            .contains("g(3, 1) = 1")
    );
    assert_eq!(
        json_of(&["grundy", "--count", "3", "--values-only"], FIELDS)["values"],
        json!([0, 0, 0, 0, 1, 1, 0, 0, 2])
    );
    run(&["explain", "3", "1", "-e", FIELDS]).fails(2, "x=[...] c=[...]");
    run(&["explain", "x=[3, 2]", "c=[1]", "-e", FIELDS]).fails(2, "different lengths");
    let played = feed(
        &["play", "x=[1, 2]", "c=[1, 2]", "-e", FIELDS],
        "x=[0, 2]\nquit\n",
    )
    .ok();
    assert!(played.contains("leaving ([0, 2], [1, 2])"), "{played}");
}

#[test]
fn a_signed_pile_is_read_typed_and_drawn() {
    let game = "piles: v; signed: v; both: v += 1 if v < 0";
    assert_eq!(solve(game, "3\n-3\n-2\n5\n"), "Left\nRight\nRight\n");
    assert_eq!(
        json_of(&["explain", "v=-3"], game)["winning_moves"],
        json!([["-2"]])
    );
    assert!(
        run(&["cases", "-e", game, "--max", "50"])
            .ok()
            .contains('-')
    );
}

#[test]
fn output_prints_as_python_does() {
    let nim = "piles: a[n]; input: n, a[n]; both: any -= 1..";
    for (output, expected) in [
        ("wins, len(winning), a", "1 1 1 2 4\n"),
        ("[w.a for w in winning]", "1 2 3\n"),
        ("winning[0].a[2] if wins; output: 0 if not wins", "3\n"),
        (
            r#""Case #" + str(n) + "; " + winner # a comment"#,
            "Case #3; Left\n",
        ),
        (
            r#""\n".join(winner(a=a[:i]) for i in 0..1)"#,
            "Right\nLeft\n",
        ),
        (
            r#""-".join(x * 2 for x in a), "é" if n == 3 else 7"#,
            "2-4-8 é\n",
        ),
        ("winner(first=right); output: []", "Right\n\n"),
    ] {
        assert_eq!(
            solve(&format!("{nim}; output: {output}"), "3\n1 2 4\n"),
            expected,
            "{output}"
        );
    }
    assert_eq!(
        solve(
            "piles: n; both: n -= 1..3; output: [w.n for w in winning]",
            "2\n7\n8\n"
        ),
        "4\n\n"
    );
    assert_eq!(
        solve(
            "piles: wins; both: wins -= 1; output: wins, wins()",
            "1\n3\n"
        ),
        "3 1\n"
    );
}

#[test]
fn cases_follow_the_output() {
    for game in ["hdu1850", "cf1844a", "cf1921e"] {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path().to_str().unwrap();
        run(&[
            "cases", "-g", game, "--dir", dir, "--files", "2", "--count", "5", "--max", "9",
        ])
        .ok();
        let read = |kind: &str| std::fs::read_to_string(format!("{dir}/02.{kind}")).unwrap();
        assert_eq!(feed(&["-g", game], read("in")).ok(), read("out"), "{game}");
    }
}

#[test]
fn a_rule_answers_only_what_it_speaks_of() {
    let export =
        |game: &str, rule: &str| run(&["export", "cpp", "-e", game, "--rule", rule, "--unproved"]);
    export(&format!("{ROUND}; limits: n <= 3"), "n == 3").fails(3, "drawn");
    let game = "piles: n; input: n; limits: 5 <= n <= 7; both: n -= 1..3; output: wins(n=n - 1)";
    export(game, "True").fails(3, "only where a case starts");
}

#[test]
fn piles_that_move_apart_get_one_table_that_holds_the_largest() {
    for limits in [
        "x <= 1e5, y <= 1e5, z <= 1e5",
        "x <= 10, y <= 1e5, z <= 1e4",
        "5 <= x <= 1e4, 1 <= y <= 1e5, 1 <= z <= y",
    ] {
        let game = format!("piles: x, y, z; limits: {limits}; both: any -= i*i for i in 1..");
        let program = run(&["export", "python", "-e", &game, "--time-limit", "1"]).ok();
        assert!(
            program.contains("a table of up to 100001 values"),
            "{program}"
        );
    }
}

#[test]
fn a_mistake_in_a_new_form_is_shown_with_its_fix() {
    for (game, fix) in [
        ("piles: n; end: draw if n == 0", "third name"),
        ("piles: n; play: draw", "third name"),
        ("piles: n; end: n == 0", "`last mover wins`"),
        ("piles: n; play: last mover wins if n == 0", "after `end:`"),
        ("piles: n; signed: k", "negative lower end"),
        ("piles: a, b, c, d, e, f, g, h, i", "eight"),
        ("piles: a[2*n]", "goes in `input`"),
        ("piles: (x, c)[n]; both: any -= 1", "`any.x -= 1`"),
        ("piles: (x, c)[n]; both: any.y -= 1", "not a field"),
        (
            "piles: (x, c)[n]; both: any = [(1, 2, 3)]",
            "a pile has 2 fields",
        ),
        ("piles: a[n]; both: a = 3", "assign a list"),
        ("piles: a[n]; both: a = a[1:], any -= 1", "twice"),
        ("piles: n; both: n -= 1 if wins", "only `output`"),
        ("piles: n; output: wins(m=1)", "`wins(n=...)`"),
        ("piles: n; output: winner == 1", "write `wins`"),
        ("piles: n; output: \"a\" + n", "`str(n)`"),
        ("piles: n; output: \"a", "closing"),
        (
            "piles: n; output: wins(n=i) for i in 1..n",
            "needs brackets",
        ),
        ("piles: n; output: f\"{n}\"", "str(n)"),
        ("piles: n; output: print(n)", "leave `print` out"),
        ("piles: n; output: winning[0].m", "not a pile"),
        (
            "piles: n; input: k; output: wins(n=k), wins",
            "each question",
        ),
    ] {
        let shown = run(&["derive", "-e", game]).fails(2, fix);
        assert!(shown.err.contains('^'), "{game}: {}", shown.err);
    }
    feed(
        &["-e", "piles: a[n]; both: a = a[1:] if n > 0"],
        "1\n2\n1 1\n",
    )
    .fails(2, "`len(a)`");
    feed(
        &["-e", "piles: (x, c)[n]; both: x = x[1:] if len(x) > 0"],
        "1\n1\n1\n1\n",
    )
    .fails(2, "different lengths");
}
