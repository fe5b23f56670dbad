use serde_json::json;

use crate::support::*;

#[test]
fn published_counts_and_samples_agree() {
    for (game, expected) in published()
        .into_iter()
        .filter(|game| game.1["level"] != "loops")
    {
        let map = run(&[
            "map",
            "-g",
            &game,
            "--size",
            &expected["size"].to_string(),
            "--json",
        ])
        .json();
        assert_eq!(
            map,
            json!({"size": expected["size"], "counts": expected["counts"]}),
            "{game}"
        );
        let samples = expected["samples"].as_array().unwrap();
        let lines: String = samples
            .iter()
            .map(|sample| sample[0].to_string().replace(['[', ']'], "") + "\n")
            .collect();
        let wins: Vec<bool> = samples.iter().map(|sample| sample[1] == true).collect();
        assert_eq!(
            verdicts(&["-g", &game], &format!("{}\n{lines}", samples.len())),
            wins,
            "{game}"
        );
    }
}

#[test]
fn every_game_that_ends_is_listed_and_prints_as_its_file() {
    let listed: Vec<String> = run(&["games"])
        .ok()
        .lines()
        .map(|line| line.split(' ').next().unwrap().into())
        .collect();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap();
    let mut names: Vec<String> = files
        .map(|file| {
            file.unwrap()
                .path()
                .file_stem()
                .unwrap()
                .to_str()
                .unwrap()
                .into()
        })
        .collect();
    names.sort();
    assert_eq!(listed, names);
    assert_eq!(
        run(&["games", "nim"]).ok(),
        include_str!("../../games/nim.game")
    );
    run(&["games", "nin"]).fails(2, "did you mean `nim`?");
}

#[test]
fn a_game_comes_from_a_name_a_file_or_the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("take.game");
    let utf16: Vec<u8> = "\u{feff}piles: n\r\nconst: m = 2\r\nboth: n -= i for i in 1..m\r\n"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    std::fs::write(&path, utf16).unwrap();
    for game in [
        ["-g", "bachet"],
        ["-g", path.to_str().unwrap()],
        ["-e", "piles: n; const: m = 2; both: n -= i for i in 1..m"],
    ] {
        assert_eq!(verdicts(&game, "2\n3\n4\n"), [false, true]);
        assert_eq!(
            verdicts(&[&game[..], &["--set", "m=3"]].concat(), "2\n3\n4\n"),
            [true, false]
        );
    }
    assert_eq!(
        run(&["-g", "nim", "--json", "explain", "1", "2", "3"]).json()["winner"],
        "Right"
    );
    run(&["-g", "mine"]).fails(2, "`./mine`");
    run(&["cases.txt"]).fails(2, "cannot read cases.txt");
    run(&["input"]).fails(2, "`./input`");
    run(&["solve", "input"]).fails(2, "cannot read input");
    run(&["-g", "bachet", "--set", "n=3"]).fails(2, "no constant `n`");
}

#[test]
fn positions_without_an_answer_say_why() {
    let cycle = feed(&["-e", "piles: n; both: n = 3 - n if n > 0"], "2\n0\n1\n")
        .fails(3, "line 3: play can repeat");
    assert!(cycle.out == "Right\n" && cycle.err.contains("(1) -> (2) -> (1)"));
    feed(
        &["-g", "subtract-a-square", "--time-limit", "0.2"],
        "1\n100000000000000001\n",
    )
    .fails(3, "time limit");
    feed(&["-g", "kiki"], "1 1\n0 1\n").fails(2, "line 2: (0, 1) is an illegal position");
    feed(&["-e", "piles: n; both: n -= 6 // n"], "1\n0\n").fails(2, "at (0): division by zero");
    feed(&["-g", "bachet"], "5\n7\n").fails(2, "--input lines");
}

#[test]
fn a_derived_rule_answers_in_bulk_as_the_closed_form_does() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let case = |index: usize| {
        let x = rng.u128(2..10_u128.pow([1, 2, 9, 18, 19, 30][index / 500 % 6]));
        format!("{x} {}\n", x + rng.u128(..5) - 2)
    };
    let input: String = (0..200_000).map(case).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.txt");
    std::fs::write(&path, input).unwrap();
    for first in ["left", "right"] {
        let closed = run(&[path.to_str().unwrap(), "--first", first]).ok();
        assert!(
            run(&[
                path.to_str().unwrap(),
                "--first",
                first,
                "-e",
                include_str!("../../games/oneortwo.game")
            ])
            .ok()
                == closed
        );
    }
}

#[test]
fn tables_and_automata_answer_in_bulk_as_they_do_one_by_one() {
    for (game, cases) in [
        ("wythoff", "3 5\n40 41\n9 15\n700 3\n"),
        ("at-most-half", "5\n3298534883327\n3298534883328\n0\n"),
        ("kiki", "1 1\n2 999999999999\n"),
    ] {
        let options = ["-g", game, "--input", "lines"];
        let alone: Vec<bool> = cases
            .lines()
            .flat_map(|case| verdicts(&options, case))
            .collect();
        assert!(alone.contains(&true) && alone.contains(&false));
        assert_eq!(verdicts(&options, &cases.repeat(500)), alone.repeat(500));
    }
    feed(&["-g", "kiki"], "2 999999999999\n".repeat(900) + "0 3\n")
        .fails(2, "line 901: (0, 3) is an illegal position");
}
