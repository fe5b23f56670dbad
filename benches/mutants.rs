//! The share of slightly wrong rules that 100 generated cases catch. `cargo bench --bench mutants`.
//!
//! A mutant changes one token of a bundled game's rule, derived or published. It counts if `check`
//! finds it wrong somewhere within the bound. The generator knows nothing of the mutants.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use oneortwo::{Game, Player, Solver, Verdict};
use serde_json::Value;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const SEEDS: [&str; 3] = ["0", "1", "2"];
const SWAPS: [&[&str]; 6] = [
    &["<", "<=", ">", ">=", "==", "!="],
    &["+", "-"],
    &["and", "or"],
    &["min", "max"],
    &["^", "|", "&"],
    &["%", "//"],
];

fn output(arguments: &[&str]) -> String {
    String::from_utf8(
        Command::new(env!("CARGO_BIN_EXE_oneortwo"))
            .args(arguments)
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap()
}

fn mutants(rule: &str, piles: &[String]) -> Vec<String> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric();
    let joins = |a: &u8, b: &u8| {
        (is_word(a) && is_word(b)) || [a, b].iter().all(|byte| b"<>=!/".contains(byte))
    };
    let tokens: Vec<&str> = rule
        .as_bytes()
        .chunk_by(joins)
        .map(|token| str::from_utf8(token).unwrap())
        .collect();
    let replacements = |token: &str| -> Vec<String> {
        match token.parse::<i64>() {
            Ok(number) => vec![format!("({})", number - 1), format!("({})", number + 1)],
            Err(_) if token == "abs" => vec![String::new()],
            Err(_) if piles.iter().any(|pile| pile == token) => {
                [piles, &[format!("({token} + 1)"), format!("({token} - 1)")]].concat()
            }
            Err(_) => SWAPS
                .iter()
                .filter(|group| group.contains(&token))
                .flat_map(|group| group.iter().map(|&other| other.into()))
                .collect(),
        }
    };
    let changed = |at: usize| {
        replacements(tokens[at])
            .into_iter()
            .map(move |token| (at, token))
    };
    (0..tokens.len())
        .flat_map(changed)
        .map(|(at, token)| [tokens[..at].concat(), token, tokens[at + 1..].concat()].concat())
        .collect()
}

fn main() {
    println!("| Game | Wrong mutants | Caught, with each seed |\n|---|--:|--:|");
    let (mut all, mut all_caught): (usize, usize) = (0, 0);
    for line in include_str!("../tests/data/expected.jsonl").lines() {
        let published: Value = serde_json::from_str(line).unwrap();
        let name = published["game"].as_str().unwrap();
        if published["level"] != "formula" && published["level"] != "proved" {
            continue;
        }
        let game = Game::bundled(name).unwrap();
        let Some(derived) = oneortwo::derive(&game, TIME_LIMIT)
            .unwrap()
            .formula(Player::Left)
        else {
            continue;
        };
        let bound = game
            .piles()
            .iter()
            .map(|pile| format!("{pile} <= 10**9"))
            .collect::<Vec<String>>()
            .join(" and ");
        let rules = published["rule"]
            .as_str()
            .into_iter()
            .chain([derived.as_str()]);
        let mut wrong: BTreeSet<String> =
            rules.flat_map(|rule| mutants(rule, game.piles())).collect();
        wrong.retain(|mutant| {
            matches!(
                oneortwo::check(&game, Player::Left, mutant, Some(&bound), TIME_LIMIT),
                Ok(Verdict::Refuted { .. })
            )
        });
        // A mutant is evaluated as the `where` of a game with the same names.
        let names: String = output(&["games", name])
            .lines()
            .filter(|line| line.starts_with("piles") || line.starts_with("const"))
            .map(|line| format!("{line}\n"))
            .collect();
        let mut solver = Solver::new(game.clone());
        let caught = SEEDS.map(|seed| {
            let text = output(&["cases", "-g", name, "--seed", seed]);
            let mut judge = |case: &str| {
                solver
                    .winner(&game.position(case.split(' ')).unwrap(), Player::Left)
                    .unwrap()
                    == Player::Left
            };
            let cases: Vec<(&str, bool)> = text
                .lines()
                .skip(1)
                .map(|case| (case, judge(case)))
                .collect();
            let is_caught = |mutant: &&String| {
                let claimed: Game = format!("{names}where: {mutant}").parse().unwrap();
                let is_caught = cases
                    .iter()
                    .any(|&(case, wins)| claimed.position(case.split(' ')).is_ok() != wins);
                if !is_caught {
                    eprintln!("missed in {name} with seed {seed}: {mutant}");
                }
                is_caught
            };
            wrong.iter().filter(is_caught).count()
        });
        println!("| `{name}` | {} | {caught:?} |", wrong.len());
        (all, all_caught) = (
            all + SEEDS.len() * wrong.len(),
            all_caught + caught.iter().sum::<usize>(),
        );
    }
    println!(
        "\n{all_caught} of {all} caught ({:.2}%), for {} mutants.",
        100.0 * all_caught as f64 / all as f64,
        all / SEEDS.len()
    );
}
