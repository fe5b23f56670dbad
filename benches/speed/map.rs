//! Counting outcomes against the brute force that a contestant would write.

use serde_json::Value;

use crate::timing::{Job, PROGRAM, baseline, medians};

pub fn run() {
    let c = baseline("table_baseline.c");
    println!(
        "| Left's takes; Right's | Size | Ours, ms | C, ms | C / ours |\n|---|--:|--:|--:|--:|"
    );
    let row = |name: &str, size: &str, game: &[&str], takes: &[&str]| {
        let lines = [
            [&[PROGRAM, "map", "--json", "--size", size], game].concat(),
            [&[&c, size], takes].concat(),
        ];
        let jobs = lines.each_ref().map(|line| Job(line, None));
        let ([time, c_time], [ours, theirs]) = (medians(&jobs, 7), jobs);
        println!(
            "| {name} | {size} | {time:.1} | {c_time:.0} | {:.0} |",
            c_time / time
        );
        let counts: Value = serde_json::from_str(&ours.output()).unwrap();
        (
            ["L", "R", "N", "P"]
                .map(|class| counts["counts"][class].to_string())
                .join(" "),
            theirs.output().trim().to_string(),
        )
    };
    let default = ["1", "1", "2", "0", "1", "1", "0", "2"];
    for takes in [
        default,
        ["1", "0", "0", "1", "2", "0", "0", "3"],
        ["1", "2", "3", "0", "0", "1", "4", "3"],
    ] {
        let moves: Vec<String> = (0..4)
            .map(|at| {
                format!(
                    "{}: x -= {}, y -= {}",
                    ["left", "right"][at / 2],
                    takes[2 * at],
                    takes[2 * at + 1]
                )
            })
            .collect();
        let [a, b, c, d, e, f, g, h] = takes;
        let (ours, theirs) = row(
            &format!("({a}, {b}), ({c}, {d}); ({e}, {f}), ({g}, {h})"),
            "20000",
            &["-e", &format!("piles: x, y; {}", moves.join("; "))],
            &takes,
        );
        assert_eq!(ours, theirs);
    }
    let (wythoff, _) = row(
        "Wythoff's game, against C on the first row's game",
        "5000",
        &["-g", "wythoff"],
        &default,
    );
    // The losing positions are (0, 0) and the pairs (floor(k phi), floor(k phi) + k), either way round.
    let pairs = (1_u64..)
        .take_while(|k| (k + (5 * k * k).isqrt()) / 2 + k < 5000)
        .count();
    assert_eq!(
        wythoff,
        format!("0 0 {} {}", 5000 * 5000 - 2 * pairs - 1, 2 * pairs + 1)
    );
    squares();
}

/// Subtract-a-square against the sieve that a specialist would write.
fn squares() {
    const SIZE: &str = "4000000";
    let c = baseline("sieve_baseline.c");
    let ours = [
        PROGRAM,
        "map",
        "--json",
        "--size",
        SIZE,
        "-g",
        "subtract-a-square",
    ];
    let theirs = [c.as_str(), SIZE];
    let jobs = [Job(&ours, None), Job(&theirs, None)];
    let [time, c_time] = medians(&jobs, 7);
    println!(
        "| Squares, against a sieve in C | {SIZE} | {time:.1} | {c_time:.0} | {:.1} |",
        c_time / time
    );
    let counts: Value = serde_json::from_str(&jobs[0].output()).unwrap();
    assert_eq!(counts["counts"]["P"].to_string(), jobs[1].output().trim());
}
