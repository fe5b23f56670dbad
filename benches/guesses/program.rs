//! Running the program.

use std::process::{Command, Output};
use std::time::Instant;

use serde_json::Value;

pub fn run(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oneortwo"));
    command.args(arguments).output().unwrap()
}

/// What `derive` says of the game, and its milliseconds.
pub fn derive(game: &str) -> (Value, f64) {
    let start = Instant::now();
    let output = run(&["derive", "--json", "-e", game]);
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let result: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{game}: {output:?}"));
    if std::env::var_os("VERBOSE").is_some() {
        let line = game.replace('\n', "; ");
        eprintln!("{milliseconds:.0} ms\t{line}\t{result}");
    }
    (result, milliseconds)
}

/// The median and the largest, as two cells of a table.
pub fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!(
        "{:.0} | {:.0}",
        times[times.len() / 2],
        times[times.len() - 1]
    )
}
