//! Contest problems, from the statement to a program that a judge would accept.

use std::process::Command;

use serde_json::Value;

use crate::built::{Built, LANGUAGES};
use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PATIENT: [&str; 2] = ["--time-limit", "120"];
/// Enough to plan a table. Any more would only go into looking for a rule.
const FOR_A_TABLE: [&str; 2] = ["--time-limit", "2"];

/// An input, and the output that it must get.
type Test = (String, String);

/// Small random files, answered by `brute_force.py`.
fn small_tests(name: &str, game: &str) -> Vec<Test> {
    let text = std::fs::read_to_string(game).unwrap_or_else(|_| run(&["games", game]).ok());
    let rules: oneortwo::Game = text.parse().unwrap();
    let verdict = |first_wins: &Value| {
        let winner =
            [oneortwo::Player::Right, oneortwo::Player::Left][usize::from(*first_wins == true)];
        format!("{}\n", rules.name(winner))
    };
    let script = format!("{ROOT}/tests/checkers/brute_force.py");
    let files = run_command(Command::new("python3").args([&script, name, "40"]), "").ok();
    let test = |line| {
        let file: Value = serde_json::from_str(line).unwrap();
        let verdicts = file["first_wins"].as_array().unwrap().iter().map(verdict);
        (file["input"].as_str().unwrap().into(), verdicts.collect())
    };
    files.lines().map(test).collect()
}

/// A setter's tests, which go up to the limits.
fn large_tests(options: &[&str]) -> Vec<Test> {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    run(&[&["cases", "--dir", dir, "--files", "8"], options].concat()).ok();
    let read = |number, kind| std::fs::read_to_string(format!("{dir}/0{number}.{kind}")).unwrap();
    (1..=8)
        .map(|number| (read(number, "in"), read(number, "out")))
        .collect()
}

/// `solve` and the programs in two languages pass the small tests, and the compiled ones the large too.
fn expect_accepted(name: &str, game: &str, means: &[&str], samples: Vec<Test>) {
    let plain = [&["-g", game][..], &PATIENT].concat();
    let options = [&["-g", game], means].concat();
    let drawn = small_tests(name, game);
    let small = [&samples[..], &drawn].concat();
    // Answering the large tests takes the tables themselves, which a plan only estimates.
    let large = large_tests(if means == FOR_A_TABLE {
        &plain
    } else {
        &options
    });
    let distinct: std::collections::BTreeSet<&str> =
        large.iter().flat_map(|test| test.1.lines()).collect();
    assert_eq!(distinct.len(), 2, "{name}");
    // `solve` takes no guess, and a sample may be beyond its search.
    let within_reach = if means.contains(&"--unproved") {
        &drawn
    } else {
        &small
    };
    for (input, expected) in within_reach.iter().take(8) {
        assert_eq!(&feed(&plain, input).ok(), expected, "{name}: {input}");
    }
    for language in ["cpp", ["python", "rust"][name.len() % 2]] {
        let program = Built::new(language, &options);
        // Python takes minutes to fill the largest tables.
        let tests = match language {
            "python" => small.iter().take(3).collect::<Vec<_>>(),
            _ => small.iter().chain(&large).collect(),
        };
        for (input, expected) in tests {
            assert!(
                &program.run(input).ok() == expected,
                "{name} in {language}: {input:.300}"
            );
        }
    }
}

fn expect_levels(needs: &str) {
    let problems = include_str!("../data/problems.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let problems: Vec<Value> = problems
        .filter(|problem| problem["needs"] == needs)
        .collect();
    assert!(!problems.is_empty());
    for problem in problems {
        let name = problem["game"].as_str().unwrap();
        let rule = problem["rule"].as_str().unwrap_or_default();
        let status = |command: &[&str]| {
            run(&[command, &["-g", name, "--json"], &PATIENT].concat()).json()["status"].clone()
        };
        let options: &[&str] = match problem["level"].as_str().unwrap() {
            "proved" => {
                assert_eq!(status(&["derive"]), "proved", "{name}");
                &PATIENT
            }
            "claim" => {
                assert_eq!(status(&["check", rule]), "proved", "{name}");
                &["--rule", rule, PATIENT[0], PATIENT[1]]
            }
            "guess" => {
                let checked =
                    run(&["check", rule, "-g", name, "--json", "--time-limit", "1"]).json();
                let status = checked["status"].as_str().unwrap();
                assert!(["checked", "proved"].contains(&status), "{name}: {status}");
                &["--rule", rule, "--unproved", "--time-limit", "1"]
            }
            "aim" => {
                for (input, expected) in small_tests(name, name) {
                    assert_eq!(
                        feed(&["-g", name], &input).ok(),
                        expected,
                        "{name}: {input}"
                    );
                }
                continue;
            }
            _ => &FOR_A_TABLE,
        };
        let sample = |pair: &Value| {
            let [input, output] = [0, 1].map(|side| pair[side].as_str().unwrap());
            (input.into(), format!("{}\n", output.trim_end()))
        };
        let samples = problem["samples"].as_array().unwrap().iter().map(sample);
        expect_accepted(name, name, options, samples.collect());
    }
}

#[test]
fn problems_with_an_input_of_their_own_reach_their_levels() {
    expect_levels("inputs");
}

#[test]
fn other_problems_of_those_kinds_get_accepted_programs() {
    let files = std::fs::read_dir(format!("{ROOT}/tests/data/problems")).unwrap();
    let paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let name = path.file_stem().unwrap().to_str().unwrap();
        expect_accepted(name, path.to_str().unwrap(), &FOR_A_TABLE, Vec::new());
    }
}

#[test]
fn problems_with_parameters_reach_their_levels() {
    expect_levels("parameters");
}

#[test]
fn sums_reach_their_levels() {
    expect_levels("sums");
}

#[test]
fn lists_that_are_no_sums_reach_their_levels() {
    expect_levels("lists");
}

#[test]
fn problems_in_other_digits_reach_their_levels() {
    expect_levels("digits");
}

#[test]
fn bundled_statements_get_programs_that_pass_their_samples() {
    let problems = include_str!("../data/statements.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let problems: Vec<Value> = problems
        .filter(|problem| problem["has_a_program"] == true)
        .collect();
    assert!(!problems.is_empty());
    for (problem, language) in problems.iter().zip(LANGUAGES.iter().cycle()) {
        let name = problem["game"].as_str().unwrap();
        // A search takes longer to measure than a table, and any more time would go into looking for a rule.
        let seconds = if name == "cf1033c" { "3" } else { "1" };
        let program = Built::new(language, &["-g", name, "--time-limit", seconds]);
        for sample in problem["samples"].as_array().unwrap() {
            let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(
                words(&program.run(sample[0].as_str().unwrap()).ok()),
                words(sample[1].as_str().unwrap()),
                "{name}"
            );
        }
    }
}
