//! Contest problems as their statements have them: how many get a program with no help from the user.

use std::collections::BTreeMap;

use oneortwo::Game;
use serde_json::Value;

use crate::program;

/// The text of each by its name. Some are bundled.
fn games() -> BTreeMap<String, String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/statements");
    let files = std::fs::read_dir(folder).unwrap().map(|file| {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().display().to_string();
        (name, std::fs::read_to_string(path).unwrap())
    });
    let bundled = include_str!("../../tests/data/statements.jsonl")
        .lines()
        .map(|line| {
            let problem: Value = serde_json::from_str(line).unwrap();
            let name = problem["game"].as_str().unwrap();
            (name.into(), Game::bundled_text(name).unwrap().into())
        });
    files.chain(bundled).collect()
}

pub fn run() {
    let mut outcomes: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut times: Vec<f64> = Vec::new();
    for (name, game) in games() {
        times.push(program::derive(&game).1);
        let is_exported = |more: &[&str]| {
            let output = program::run(&[&["export", "cpp", "-e", &game], more].concat());
            output.status.success()
        };
        let outcome = if is_exported(&[]) {
            "An exact program"
        } else if is_exported(&["--unproved"]) {
            "From a guess"
        } else {
            "None"
        };
        outcomes.entry(outcome).or_default().push(name);
    }
    println!("| Outcome | Count | Problems |\n|---|--:|---|");
    for (outcome, names) in outcomes {
        println!("| {outcome} | {} | {} |", names.len(), names.join(", "));
    }
    println!(
        "\n`derive`, median and most ms: {}\n",
        program::spread(times)
    );
}
