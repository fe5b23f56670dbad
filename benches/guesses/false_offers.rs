//! Each guess at a random game, against exact answers for far more cases than it was fitted to.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::families::{Family, Table};
use crate::program;

const PATIENT: [&str; 2] = ["--time-limit", "300"];

/// Every row of `length` numbers below `side`.
fn rows(length: u32, side: u64) -> impl Iterator<Item = Vec<u64>> {
    let digits = move |code: u64| (0..length).map(move |place| code / side.pow(place) % side);
    (0..side.pow(length)).map(move |code| digits(code).collect())
}

/// The table as an input of `solve`.
fn input(table: &Table) -> String {
    let cases: Vec<Vec<u64>> = match *table {
        Table::Piles { count, side } => rows(count, side).collect(),
        Table::Lists(boxes) => (boxes.iter())
            .flat_map(|&(longest, side)| (1..=longest).flat_map(move |length| rows(length, side)))
            .map(|piles| [vec![piles.len() as u64], piles].concat())
            .collect(),
    };
    let mut text = format!("{}\n", cases.len());
    for case in cases {
        case.iter()
            .for_each(|number| write!(text, "{number} ").unwrap());
        text.push('\n');
    }
    text
}

/// Whether `rule` gives the exact answers to the cases in `file`.
fn is_right(game: &str, rule: &str, file: &str) -> bool {
    let solve =
        |more: &[&str]| program::run(&[&["solve", file, "-e", game], more, &PATIENT].concat());
    let exact = solve(&[]);
    assert!(
        exact.status.success(),
        "{game}: {:?}",
        exact.stderr.escape_ascii().to_string()
    );
    solve(&["--rule", rule, "--unproved"]).stdout == exact.stdout
}

pub fn run<'a>(families: impl Iterator<Item = &'a Family>, seed: u64) {
    println!(
        "| Family | Games | Proved | Guessed | False | No rule | Median ms | Most ms |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for family in families {
        let file = format!("{}/{}.in", env!("CARGO_TARGET_TMPDIR"), family.name);
        std::fs::write(&file, input(&family.table)).unwrap();
        let mut rng = Rng::with_seed(seed);
        let mut games: BTreeSet<String> = BTreeSet::new();
        while games.len() < family.count {
            games.insert((family.make)(&mut rng));
        }
        let (mut proved, mut guessed, mut wrong) = (0, 0, 0);
        let mut times: Vec<f64> = Vec::new();
        for game in &games {
            let (result, milliseconds) = program::derive(game);
            times.push(milliseconds);
            proved += usize::from(result["status"] == "proved");
            if result["status"] == "checked" {
                guessed += 1;
                let definitions = result["defs"].as_array().into_iter().flatten();
                let lines = definitions.filter_map(|line| line.as_str());
                let whole = Vec::from_iter(std::iter::once(game.as_str()).chain(lines)).join("\n");
                if !result["left"]
                    .as_str()
                    .is_some_and(|rule| is_right(&whole, rule, &file))
                {
                    wrong += 1;
                    eprintln!("False: {game}: {result}");
                }
            }
        }
        let (name, count) = (family.name, family.count);
        let (none, times) = (count - proved - guessed, program::spread(times));
        println!("| `{name}` | {count} | {proved} | {guessed} | {wrong} | {none} | {times} |");
    }
}
