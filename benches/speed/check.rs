//! A whole proof against the cost of starting the program.

use crate::timing::{Job, PROGRAM};

const RUNS: usize = 301;

pub fn run() {
    let start = Job(&[PROGRAM, "--version"], None).median(RUNS);
    println!("| Rule | ms | Times `oneortwo --version` ({start:.2} ms) |\n|---|--:|--:|");
    for (game, rule) in
        [("oneortwo", "x >= y + 2 or (abs(x - y) <= 1 and min(x, y) % 2 == 1)"), ("nim", "(x ^ y ^ z) != 0")]
    {
        let line = [PROGRAM, "check", "--json", "-g", game, rule];
        assert_eq!(Job(&line, None).output().trim(), r#"{"status":"proved"}"#);
        let time = Job(&line, None).median(RUNS);
        println!("| `{game}` | {time:.2} | {:.1} |", time / start);
    }
}
