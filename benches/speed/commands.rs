//! The commands that have the most to do: tests for a game on lists, a long list explained, and no proof to be had.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::timing::{Job, PROGRAM, medians, scratch};

const PILES: usize = 200_000;
const RUNS: usize = 11;

pub fn run() {
    cases();
    explain();
    without_a_proof();
}

/// The seconds that one run takes, whatever its exit code, and its standard output.
fn timed(arguments: &[&str]) -> (f64, Vec<u8>) {
    let start = Instant::now();
    let output = Command::new(PROGRAM).args(arguments).output().unwrap();
    (start.elapsed().as_secs_f64(), output.stdout)
}

fn cases() {
    println!("| `cases --dir` | Seconds | MB written |\n|---|--:|--:|");
    for game in ["cses1730", "cses2208", "cses1099", "hdu1907", "cf705b"] {
        let folder = scratch("cases");
        std::fs::remove_dir_all(&folder).ok();
        let (seconds, _) = timed(&["cases", "-g", game, "--dir", folder.to_str().unwrap()]);
        let files = std::fs::read_dir(&folder).expect("the tests are written");
        let bytes: u64 = files
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum();
        println!("| `{game}` | {seconds:.1} | {:.0} |", bytes as f64 / 1e6);
    }
}

fn explain() {
    println!(
        "\n| `explain` on 200,000 piles | Position | `solve`, ms | In words / `solve` | `--json` / `solve` |\n|---|---|--:|--:|--:|"
    );
    let mut rng = fastrand::Rng::with_seed(1);
    let won: Vec<u32> = (0..PILES).map(|_| rng.u32(1..=1_000_000_000)).collect();
    // Even piles in equal pairs, two places apart, lose in each of these games.
    let lost: Vec<u32> = (0..PILES)
        .map(|at| won[at & !2].next_multiple_of(2))
        .collect();
    // That of hdu1907, whose limits allow no long list.
    let misere = "piles: a[n]; input: t, t times (n, a[n]); play: misere; both: any -= 1..";
    for (name, game) in [
        ("`cses1730`", ["-g", "cses1730"]),
        ("`cses2208`", ["-g", "cses2208"]),
        ("`cses1099`", ["-g", "cses1099"]),
        ("Misère nim", ["-e", misere]),
    ] {
        for (position, piles) in [("won", &won), ("lost", &lost)] {
            let words: Vec<String> = piles.iter().map(u32::to_string).collect();
            let [list, case] = ["piles", "case"].map(|name| scratch(name).display().to_string());
            std::fs::write(&list, words.join(" ")).unwrap();
            std::fs::write(&case, format!("1\n{PILES}\n{}\n", words.join(" "))).unwrap();
            let solve = [
                &[PROGRAM, "solve", &case, "--players", "won,lost"],
                &game[..],
            ]
            .concat();
            assert_eq!(Job(&solve, None).output().trim(), position);
            let in_words = [&[PROGRAM, "explain", "--piles", &list], &game[..]].concat();
            let in_json = [&in_words[..], &["--json"]].concat();
            let jobs = [&solve, &in_words, &in_json].map(|line| Job(line, None));
            let [solve, in_words, in_json] = medians(&jobs, RUNS);
            println!(
                "| {name} | {position} | {solve:.0} | {:.1} | {:.1} |",
                in_words / solve,
                in_json / solve
            );
        }
    }
}

fn without_a_proof() {
    println!("\n| Without a proof | Status | Seconds |\n|---|---|--:|");
    let row = |name: &str, arguments: &[&str]| {
        let (seconds, output) = timed(&[arguments, &["--json"]].concat());
        let result: Value = serde_json::from_slice(&output).unwrap();
        println!(
            "| {name} | {} | {seconds:.1} |",
            result["status"].as_str().unwrap()
        );
    };
    for game in ["three-pile-wythoff", "multiplication", "cf1382b", "cf1396b"] {
        row(&format!("`derive -g {game}`"), &["derive", "-g", game]);
    }
    for line in include_str!("../../tests/data/problems.jsonl").lines() {
        let problem: Value = serde_json::from_str(line).unwrap();
        if let Some(game @ ("cf1382b" | "cf1396b" | "hr-tower")) = problem["game"].as_str() {
            let name = format!("`check -g {game}`, the published rule");
            row(
                &name,
                &["check", "-g", game, problem["rule"].as_str().unwrap()],
            );
        }
    }
    let many = "piles: n; input: n; limits: n <= 2e8; both: n -= 1..2";
    row(
        "`check`, with 200 million cases",
        &["check", "-e", many, "n*n % 3 != 0"],
    );
}
