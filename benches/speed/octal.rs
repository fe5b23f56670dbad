//! Octal games beside `ogsolve`, in CPU time.

use std::process::Command;

use serde_json::Value;

use crate::timing::{Job, PROGRAM};

const HEAPS: usize = 200_000;
const CODES: [&str; 12] = [
    "0.007", "0.04", "0.06", "0.127", "0.14", "0.16", "0.37", "0.56", "0.6", "0.64", "0.76", "0.77",
];

pub fn run() {
    if Command::new("ogsolve").arg("--version").output().is_ok() {
        beside_ogsolve();
    } else {
        println!("\nThe octal games need `ogsolve` on the PATH: `cargo install ogsolve`.");
    }
}

fn beside_ogsolve() {
    println!(
        "\n| Code | Ours, ms | As moves, ms | ogsolve, ms | ogsolve / ours |\n|---|--:|--:|--:|--:|"
    );
    let last = (HEAPS - 1).to_string();
    let mut product = 1.0;
    for code in CODES {
        let (time, values) = ours(&format!("octal: {code}"), HEAPS);
        let (written_time, written_values) = ours(&as_moves(code), HEAPS);
        assert!(values == written_values, "{code}");
        let [rc, rc2] = ["rc", "rc2"].map(|method| {
            let (time, output) = cpu_time(&["ogsolve", code, "-n", &last, "-m", method], 1);
            let expected = format!("nimber of {last}: {} ", values[HEAPS - 1]);
            assert!(output.contains(&expected), "{output}");
            time
        });
        let theirs = rc.min(rc2);
        product *= theirs / time;
        println!(
            "| {code} | {time:.0} | {written_time:.0} | {theirs:.0} | {:.1} |",
            theirs / time
        );
    }
    let mean = product.powf(1.0 / CODES.len() as f64);
    println!("\nThe geometric mean of the ratios is {mean:.1}.");
}

fn as_moves(code: &str) -> String {
    let mut moves = String::new();
    for (k, digit) in (1..).zip(code[2..].bytes().map(|digit| digit - b'0')) {
        for (bit, written) in [
            (1, format!("any = [] if any == {k}")),
            (2, format!("any -= {k} if any > {k}")),
            (
                4,
                format!("any = [i, any - i - {k}] for i in 1..any - {k} - 1"),
            ),
        ] {
            if digit & bit != 0 {
                moves += &format!("both: {written}\n");
            }
        }
    }
    moves
}

fn ours(moves: &str, count: usize) -> (f64, Vec<u64>) {
    let (game, count) = (format!("piles: a[n]\n{moves}"), count.to_string());
    let command = [
        PROGRAM,
        "grundy",
        "--values-only",
        "--json",
        "--count",
        &count,
        "-e",
        &game,
    ];
    let (time, output) = cpu_time(&command, 3);
    let mut report: Value = serde_json::from_str(&output).unwrap();
    (
        time,
        serde_json::from_value(report["values"].take()).unwrap(),
    )
}

/// The least CPU time of some runs in milliseconds, and what the command prints.
fn cpu_time(command: &[&str], runs: usize) -> (f64, String) {
    const TIMED: &str = r#"LC_ALL=C TIMEFORMAT=$'\n%3U %3S'; { time "$@"; } 2>&1"#;
    let timed = [&["bash", "-c", TIMED, "bash"], command].concat();
    let run = |_| {
        let output = Job(&timed, None).output();
        let (printed, times) = output.trim_end().rsplit_once('\n').unwrap();
        let seconds: f64 = times
            .split(' ')
            .map(|time| time.parse::<f64>().unwrap())
            .sum();
        (seconds * 1e3, printed.to_string())
    };
    (0..runs)
        .map(run)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}
