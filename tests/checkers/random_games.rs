//! Random games that mix the forms of the notation, against a brute force in Python that shares nothing with us.

use std::process::Command;

use serde_json::Value;

use crate::built::{Built, LANGUAGES, export};
use crate::support::*;

/// Each game's text, an input and its output.
fn games(first: usize, count: usize) -> Vec<[String; 3]> {
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/checkers/random_games.py"
    );
    let lines = run_command(
        Command::new("python3").args([script, &first.to_string(), &count.to_string()]),
        "",
    )
    .ok();
    let game = |line| {
        let game: Value = serde_json::from_str(line).unwrap();
        ["game", "input", "output"].map(|key| game[key].as_str().unwrap().into())
    };
    let games: Vec<_> = lines.lines().map(game).collect();
    assert_eq!(games.len(), count);
    games
}

#[test]
fn solve_prints_what_the_brute_force_does() {
    for [game, input, output] in games(0, 300) {
        assert_eq!(feed(&["-e", &game], &input).ok(), output, "{game}");
    }
}

#[test]
fn programs_print_what_the_brute_force_does() {
    for ([game, input, output], language) in games(0, 30).iter().zip(LANGUAGES.iter().cycle()) {
        let program = Built::new(language, &["-e", game, "--time-limit", "2"]);
        assert_eq!(&program.run(input).ok(), output, "{language}: {game}");
    }
}

#[test]
fn programs_in_java_print_what_the_brute_force_does() {
    let games = games(42, 16);
    let source = |[game, ..]: &[String; 3]| export("java", &["-e", game, "--time-limit", "2"]);
    let programs = Built::all("java", &Vec::from_iter(games.iter().map(source)));
    for ([game, input, output], program) in games.iter().zip(programs) {
        assert_eq!(&program.run(input).ok(), output, "{game}");
    }
}
