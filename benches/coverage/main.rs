//! How much `derive` proves, how fast and how briefly, a process for each game.
//! `cargo bench --bench coverage [-- FAMILY...]`; `SEED` picks other samples and `VERBOSE` lists the games.

mod families;

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

struct Outcome {
    is_proved: bool,
    /// Characters in Left's formula, spaces aside.
    length: Option<usize>,
    milliseconds: f64,
}

fn derive(game: &str) -> Outcome {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_oneortwo"))
        .args(["derive", "--json", "-e", game])
        .output()
        .unwrap();
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let result: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{game}: {output:?}"));
    if std::env::var_os("VERBOSE").is_some() {
        eprintln!(
            "{milliseconds:.0} ms\t{}\t{result}",
            game.replace('\n', "; ")
        );
    }
    let is_proved = result["status"] == "proved";
    Outcome {
        is_proved,
        length: result["left"]
            .as_str()
            .filter(|_| is_proved)
            .map(|rule| rule.replace(' ', "").len()),
        milliseconds,
    }
}

/// The median and the largest.
fn spread(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    values.last().map_or_else(
        || "- | -".into(),
        |largest| format!("{:.1} | {largest:.0}", values[values.len() / 2]).replace(".0 ", " "),
    )
}

fn mean_of_longest(mut lengths: Vec<f64>) -> String {
    lengths.sort_by(|a, b| b.total_cmp(a));
    lengths.truncate(20);
    match lengths.len() {
        0 => "-".into(),
        count => format!("{:.0}", lengths.iter().sum::<f64>() / count as f64),
    }
}

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let seed: u64 = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"));
    println!(
        "| Family | Games | Proved | As a formula | Median ms | Most ms | Median length | Most length | Mean of the 20 longest |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (name, make) in families::ALL
        .iter()
        .filter(|family| wanted.is_empty() || wanted.iter().any(|word| word == family.0))
    {
        let outcomes: Vec<Outcome> = make(&mut fastrand::Rng::with_seed(seed))
            .iter()
            .map(|game| derive(game))
            .collect();
        let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / outcomes.len() as f64);
        let lengths: Vec<f64> = outcomes
            .iter()
            .filter_map(|outcome| Some(outcome.length? as f64))
            .collect();
        let (proved, formulas) = (
            share(outcomes.iter().filter(|outcome| outcome.is_proved).count()),
            share(lengths.len()),
        );
        let times = spread(
            outcomes
                .iter()
                .map(|outcome| outcome.milliseconds)
                .collect(),
        );
        println!(
            "| `{name}` | {} | {proved} | {formulas} | {times} | {} | {} |",
            outcomes.len(),
            spread(lengths.clone()),
            mean_of_longest(lengths)
        );
    }
}
