use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::*;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("new/piles")
    }

    fn export(&self, options: &[&str]) -> Ran {
        let path = self.path();
        let command = ["export", "package", "-o", path.to_str().unwrap()];
        run(&[&command, options].concat())
    }

    #[track_caller]
    fn with(options: &[&str]) -> Self {
        let folder = Self::new();
        folder.export(options).ok();
        folder
    }

    #[track_caller]
    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path().join(folder)).unwrap();
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name();
        let mut names = Vec::from_iter(entries.map(|entry| name(entry).into_string().unwrap()));
        names.sort();
        names
    }

    #[track_caller]
    fn says(&self, file: &str, parts: &[&str]) {
        let text = self.read(file);
        for part in parts {
            assert!(text.contains(part), "no {part:?} in\n{text}");
        }
    }
}

const STATEMENT: &str = "problem_statement/problem.en.tex";

#[test]
fn the_library_gives_the_files_that_the_command_writes() {
    let folder = Folder::with(&["-g", "cf1194d", "--files", "6", "--seed", "7"]);
    let game = oneortwo::Game::bundled("cf1194d").unwrap();
    let export = oneortwo::Export::new(&game).time_limit(std::time::Duration::MAX);
    let files = export.package(6, 7).unwrap();
    for file in &files {
        assert_eq!(folder.read(&file.path), file.text, "{}", file.path);
    }
    let inputs = files.iter().filter(|file| file.path.ends_with(".in"));
    assert_eq!(inputs.clone().count(), 6);
    for input in inputs {
        let answers = folder.read(&input.path.replace(".in", ".ans"));
        assert_eq!(feed(&["-g", "cf1194d"], &input.text).ok(), answers);
    }
    assert_ne!(files, export.package(6, 8).unwrap());
    assert!(files.iter().all(|file| !file.text.contains("UNPROVED")));
}

#[test]
fn the_samples_show_both_verdicts_and_a_lone_test_is_also_secret() {
    let folder = Folder::with(&["-g", "boj9657"]);
    let names = folder.names_in("data/sample");
    let answers = names.iter().filter(|name| name.ends_with(".ans"));
    let answers =
        String::from_iter(answers.map(|name| folder.read(&format!("data/sample/{name}"))));
    assert!(
        answers.contains("SK") && answers.contains("CY"),
        "{answers}"
    );
    let folder = Folder::with(&["-g", "boj9657", "--files", "1"]);
    assert_eq!(
        folder.read("data/sample/1.in"),
        folder.read("data/secret/01.in")
    );
}

#[test]
fn nothing_is_overwritten_and_a_failure_leaves_nothing() {
    let folder = Folder::new();
    folder.export(&["--rule", "x > y"]).fails(1, "");
    folder
        .export(&["--max", "10**30"])
        .fails(2, "only up to 10^18");
    folder
        .export(&["-g", "deleting-divisors", "--time-limit", "0.1"])
        .fails(3, "");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);

    fs::create_dir_all(folder.path()).unwrap();
    folder.export(&["--files", "2"]).ok();
    let before = folder.read(STATEMENT);
    folder.export(&["-g", "nim"]).fails(2, "exists already");
    assert_eq!(folder.read(STATEMENT), before);

    let into = |path: &Path| run(&["export", "package", "-o", path.to_str().unwrap()]);
    into(&folder.path().join("README.md")).fails(2, "README.md");
    into(&folder.0.path().join("My-Game")).fails(2, "`mygame`");
    run(&["export", "package"]).fails(2, "-o DIR");
    run(&["export", "cpp", "--seed", "0"]).fails(2, "`cpp` has none");
}

#[test]
fn a_guess_is_marked_wherever_the_author_looks() {
    let game = "piles: n; input: n; limits: n <= 1e18; both: n -= 1..3";
    let options = [
        "-e",
        game,
        "--rule",
        "n % 4 != 0 or n*n == 2",
        "--time-limit",
        "1",
        "--files",
        "3",
    ];
    let folder = Folder::new();
    folder.export(&options).fails(3, "--unproved");
    folder
        .export(&[&options[..], &["--unproved"]].concat())
        .fails(0, "unproved");
    for file in [
        "README.md",
        "problem.yaml",
        STATEMENT,
        "editorial.md",
        "submissions/accepted/solution.py",
    ] {
        folder.says(file, &["UNPROVED"]);
    }
}

#[test]
fn what_has_no_limit_gets_one_that_the_tests_keep() {
    let folder = Folder::new();
    let options = [
        "--input", "zeros", "--max", "4000", "--count", "7", "--files", "4",
    ];
    folder
        .export(&options)
        .fails(0, "0 <= x <= 1e4, 0 <= y <= 1e4 and at most 10 cases");
    folder.says(
        STATEMENT,
        &[
            r"the line \texttt{0 0}",
            r"$0 \le x \le 10^{4}$",
            "at most 10 cases",
        ],
    );
    folder.says("README.md", &["at most 10 cases"]);
}

#[test]
fn cases_that_each_need_a_table_are_few() {
    let game = "piles: n; input: (n m a[m]) until end; limits: n <= 3e5, 1 <= m <= 20, 1 <= a <= 1e5; both: n -= a";
    Folder::new()
        .export(&["-e", game, "--files", "4", "--time-limit", "2"])
        .fails(0, "at most 10 cases");
}

#[test]
fn the_statement_explains_the_input_and_the_output() {
    let game = "piles: a[n]; const: K = 3; def: half(x) = x // 2; input: t, t times (n, a[n], s); both: any -= 1..; \
                limits: t <= 5, 1 ≤ n ≤ 2×10^1, $1 \\le a_i \\le n$, -5 <= s <= K, half(n) != 4, total(n) <= 60; \
                output: winner; output: len(winning) if wins";
    Folder::with(&["-e", game, "--files", "3"]).says(
        STATEMENT,
        &[
            "only $s$ may be negative",
            r"\item $1 \le n \le 20$",
            r"\item $1 \le a_i \le n$",
            "The sum of $n$ over the whole input is at most $60$.",
            r"\item $K = 3$",
            r"\item \texttt{half(x) = x // 2}",
            r"\item \texttt{len(winning) if wins}",
            r"\texttt{winning} lists the different positions",
        ],
    );
}

#[test]
fn names_stay_text() {
    let folder = Folder::with(&["--players", r"\input{x} 5%,a: $b_#", "--files", "2"]);
    folder.says(
        STATEMENT,
        &[r"\textbackslash{}input\{x\} 5\% and a: \$b\_\# move"],
    );
    assert!(!folder.read("problem.yaml").contains("a: "));
    let folder = Folder::with(&["--players", "a b,a  b", "--files", "2"]);
    folder.says("problem.yaml", &["case_sensitive space_change_sensitive"]);
}

#[test]
fn what_cannot_hold_the_numbers_is_left_out_with_a_note() {
    let folder = Folder::new();
    let game = "piles: n; input: n; limits: n <= 1e100; both: n -= 1..2";
    let ran = folder.export(&["-e", game, "--files", "4"]);
    ran.fails(0, "there is no solution.cpp")
        .fails(0, "no validator for Polygon");
    assert!(
        folder
            .names_in("submissions/accepted")
            .contains(&"solution.py".into())
    );
    assert!(!folder.path().join("polygon").exists());
}

#[test]
fn the_wrong_solutions_are_the_likely_ones() {
    let wrong = |game: &str| {
        Folder::with(&["-g", game, "--max", "50"]).names_in("submissions/wrong_answer")
    };
    assert_eq!(
        wrong("oneortwo"),
        ["boundary.py", "constant.py", "missed_case.py", "nim.py"]
    );
    // Nim is no mistake in Nim.
    assert_eq!(wrong("nim"), ["one_verdict.py", "parity.py"]);
}
