//! A whole proof against the cost of starting the program.

use crate::timing::{Job, PROGRAM, medians};

const RUNS: usize = 301;

pub fn run() {
    println!("| Rule | Proof, ms | `--version`, ms | Proof / `--version` |\n|---|--:|--:|--:|");
    for (game, rule) in [
        (
            "oneortwo",
            "x >= y + 2 or (abs(x - y) <= 1 and min(x, y) % 2 == 1)",
        ),
        ("nim", "(x ^ y ^ z) != 0"),
    ] {
        let line = [PROGRAM, "check", "--json", "-g", game, rule];
        assert_eq!(Job(&line, None).output().trim(), r#"{"status":"proved"}"#);
        let [time, start] = medians(
            &[Job(&line, None), Job(&[PROGRAM, "--version"], None)],
            RUNS,
        );
        println!(
            "| `{game}` | {time:.2} | {start:.2} | {:.1} |",
            time / start
        );
    }
}
