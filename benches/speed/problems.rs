//! Each contest problem: what is known of its rule, and what its exported C++ costs on the largest tests.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::timing::{Job, PROGRAM, medians, scratch};

const FILES: usize = 20;

pub fn run() {
    println!(
        "| Problem | Status | Means | Export, ms | C++, ms | C++, MB |\n|---|---|---|--:|--:|--:|"
    );
    for line in include_str!("../../tests/data/problems.jsonl").lines() {
        let problem: Value = serde_json::from_str(line).unwrap();
        let name = problem["game"].as_str().unwrap();
        if oneortwo::Game::bundled(name).is_err() {
            continue;
        }
        let rule = problem["rule"].as_str().unwrap_or_default();
        let (question, options): (&[&str], &[&str]) = match problem["level"].as_str().unwrap() {
            "claim" => (&["check", rule], &["--rule", rule]),
            "guess" => (&["check", rule], &["--rule", rule, "--unproved"]),
            _ => (&["derive"], &[]),
        };
        let ask = |command: &[&str], more: &[&str]| {
            Command::new(PROGRAM)
                .args(command)
                .args(["-g", name])
                .args(more)
                .output()
                .unwrap()
        };
        let result: Value =
            serde_json::from_slice(&ask(question, &["--json"]).stdout).unwrap_or_default();
        let status = result["status"].as_str().unwrap();
        let start = Instant::now();
        let source = String::from_utf8(ask(&["export", "cpp"], options).stdout).unwrap();
        let export_time = start.elapsed().as_millis();
        if source.is_empty() {
            println!("| `{name}` | {status} | none | {export_time} | | |");
            continue;
        }
        let means = if source.contains("fills a table") {
            "table"
        } else if options.is_empty() {
            result["form"].as_str().unwrap_or("formula")
        } else {
            "published rule"
        };
        let folder = scratch(name);
        std::fs::remove_dir_all(&folder).ok();
        let count = FILES.to_string();
        let written = ask(
            &[
                "cases",
                "--dir",
                folder.to_str().unwrap(),
                "--files",
                &count,
                "--time-limit",
                "300",
            ],
            options,
        );
        assert!(written.status.success(), "{name}: {written:?}");
        let (time, memory) = worst_test(&source, &folder);
        println!("| `{name}` | {status} | {means} | {export_time} | {time:.0} | {memory:.0} |");
    }
}

/// The most milliseconds and megabytes that `source` takes on a test in `folder`.
fn worst_test(source: &str, folder: &Path) -> (f64, f64) {
    let [file, program] = ["a.cpp", "a"].map(|name| folder.join(name).display().to_string());
    std::fs::write(&file, source).unwrap();
    Job(&["c++", "-O2", &file, "-o", &program], None).output();
    let mut worst: (f64, f64) = (0.0, 0.0);
    for number in 1..=FILES {
        let [input, answers] = ["in", "out"].map(|kind| folder.join(format!("{number:02}.{kind}")));
        let job = Job(&[&program], Some(&input));
        assert!(
            job.output() == std::fs::read_to_string(answers).unwrap(),
            "{input:?}"
        );
        let memory = job.megabytes();
        let [time] = medians(&[job], 3);
        worst = (worst.0.max(time), worst.1.max(memory));
    }
    worst
}
