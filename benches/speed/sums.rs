//! Octal games against the definition in C, and ten million piles of Nim against `wc -l`.

use std::fmt::Write;

use serde_json::Value;

use crate::timing::{Job, PROGRAM, baseline, medians, scratch};

const HEAPS: &str = "100000";

pub fn run() {
    octal();
    nim();
}

fn octal() {
    let c = baseline("grundy_baseline");
    println!("| Code | Ours, ms | C, ms | C / ours |\n|---|--:|--:|--:|");
    for digits in ["16", "6"] {
        let game = format!("piles: a[n]; octal: 0.{digits}");
        let ours = [
            PROGRAM,
            "grundy",
            "--values-only",
            "--json",
            "--count",
            HEAPS,
            "-e",
            &game,
        ];
        let theirs = [c.as_str(), digits, HEAPS];
        let jobs = [Job(&ours, None), Job(&theirs, None)];
        let report: Value = serde_json::from_str(&jobs[0].output()).unwrap();
        let total: u64 = report["values"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_u64)
            .sum();
        assert_eq!(total.to_string(), jobs[1].output().trim());
        let [time, c_time] = medians(&jobs, 5);
        println!(
            "| 0.{digits} | {time:.0} | {c_time:.0} | {:.1} |",
            c_time / time
        );
    }
}

fn nim() {
    const LISTS: usize = 50;
    const PILES: usize = 200_000;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = format!("{LISTS}\n");
    for list in 0..LISTS {
        let mut piles: Vec<u32> = (0..PILES).map(|_| rng.u32(1..=1_000_000_000)).collect();
        // Every other list is a loss: its second half repeats its first.
        if list % 2 == 1 {
            piles.copy_within(..PILES / 2, PILES / 2);
        }
        let line: Vec<String> = piles.iter().map(u32::to_string).collect();
        writeln!(text, "{PILES}\n{}", line.join(" ")).unwrap();
    }
    let path = scratch("piles.txt");
    std::fs::write(&path, text).unwrap();
    let ours = [PROGRAM, "-e", "piles: a[n]; both: any -= 1.."];
    let jobs = [Job(&ours, Some(&path)), Job(&["wc", "-l"], Some(&path))];
    assert_eq!(jobs[0].output(), "Left\nRight\n".repeat(LISTS / 2));
    let [time, wc] = medians(&jobs, 21);
    println!(
        "\nNim: {time:.0} ms, `wc -l` {wc:.0} ms, ratio {:.1}",
        time / wc
    );
}
