//! Ten million piles of Nim against `wc -l`.

use std::fmt::Write;

use crate::timing::{Job, PROGRAM, medians};

pub fn run() {
    nim();
}

/// Writes ten million piles in lists of `length`, with `gap` between a list's piles. Every other list is a loss in
/// any sum: its second half repeats its first.
fn lists(length: usize, gap: &str) -> std::path::PathBuf {
    let count = 10_000_000 / length;
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), format!("{count}\n"));
    for list in 0..count {
        let mut piles: Vec<u32> = (0..length).map(|_| rng.u32(1..=1_000_000_000)).collect();
        if list % 2 == 1 {
            piles.copy_within(..length / 2, length / 2);
        }
        let line: Vec<String> = piles.iter().map(u32::to_string).collect();
        writeln!(text, "{length}\n{}", line.join(gap)).unwrap();
    }
    crate::solve::settled("piles.txt", &text)
}

fn nim() {
    const NIM: &str = "piles: a[n]; both: any -= 1..";
    println!("\n| Lists | Ours, ms | `wc -l`, ms | Ours / `wc -l` |\n|---|--:|--:|--:|");
    for (name, length, gap, keys) in [
        ("Nim, 200,000 piles each", 200_000, " ", ""),
        (
            "The same with limits",
            200_000,
            " ",
            "input: t, t times (n, a[n]); limits: 1 <= n <= 2e5, 1 <= a <= 1e9, total(n) <= 1e7",
        ),
        (
            "The same, one pile a line",
            200_000,
            "\n",
            "input: t, t times (n, (a)[n])",
        ),
        ("Nim, 10 piles each", 10, " ", ""),
    ] {
        let (path, game) = (lists(length, gap), format!("{NIM}\n{keys}"));
        let ours = [PROGRAM, "-e", &game];
        let jobs = [Job(&ours, Some(&path)), Job(&["wc", "-l"], Some(&path))];
        assert!(
            jobs[0].output() == "Left\nRight\n".repeat(5_000_000 / length),
            "{name}: the verdicts are wrong"
        );
        let [time, wc] = medians(&jobs, 21);
        println!("| {name} | {time:.0} | {wc:.0} | {:.1} |", time / wc);
    }
}
