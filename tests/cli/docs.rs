//! The examples in the README and the manual, run as they stand.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::support::*;

/// Runs each `$ command` in the page's `console` blocks and returns how many there were.
/// `cat FILE` shows a file that the reader is to write, and `...` stands for the rest of an output.
fn follow(page: &Path) -> usize {
    let (text, folder) = (
        std::fs::read_to_string(page).unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let path = format!(
        "{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = text
        .split("```console")
        .skip(1)
        .map(|block| block.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        if let Some(file) = command.strip_prefix("cat ") {
            std::fs::write(folder.path().join(file), shown).unwrap();
            continue;
        }
        let script = format!(
            "exec 2>&1; {}",
            command.replace("cargo run --release -q", "oneortwo")
        );
        let ran = run_command(
            Command::new("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .current_dir(&folder),
            "",
        );
        let agrees = shown
            .strip_suffix("...")
            .map_or(ran.out.trim_end() == shown.trim_end(), |start| {
                ran.out.starts_with(start)
            });
        assert!(
            agrees,
            "{}: `{command}` printed\n{}",
            page.display(),
            ran.out
        );
    }
    examples.len()
}

#[test]
fn examples_print_what_the_pages_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(follow(&root.join("README.md")) >= 3);
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    assert!(
        pages
            .filter(|page| page.extension().unwrap() == "md")
            .map(|page| follow(&page))
            .sum::<usize>()
            >= 5
    );
}
