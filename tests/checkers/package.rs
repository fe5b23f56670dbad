//! Packages under Kattis's problemtools, and their validators on good and bad files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::*;

/// problemtools asks for Java 21, which the solution does not need.
const LANGUAGES: &str = "java:\n    compile: 'javac -encoding UTF-8 -d {path} {files}'\n";

fn export(root: &Path, name: &str, options: &[&str]) -> PathBuf {
    let folder = root.join(name);
    let command = ["export", "package", "-o", folder.to_str().unwrap()];
    run(&[&command, options].concat()).ok();
    folder
}

/// Gives the folder that holds the package `piles`.
fn verify(options: &[&str]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    let folder = export(root.path(), "piles", &[options, &["--files", "5"]].concat());
    fs::create_dir(root.path().join("problemtools")).unwrap();
    fs::write(root.path().join("problemtools/languages.yaml"), LANGUAGES).unwrap();
    // With a fixed time limit, a busy machine cannot change a verdict.
    let parts = [
        "-t",
        "60",
        "-p",
        "config",
        "data",
        "validators",
        "submissions",
    ];
    let mut command = Command::new("verifyproblem");
    command
        .arg(&folder)
        .args(parts)
        .env("XDG_CONFIG_HOME", root.path());
    let report = run_command(&mut command, "").ok();
    assert!(
        report.contains("piles tested: 0 errors") && !report.contains("No validator rejects"),
        "{report}"
    );
    for (kind, verdict) in [("accepted", "OK: AC"), ("wrong_answer", "OK: WA")] {
        let sources = fs::read_dir(folder.join("submissions").join(kind)).unwrap();
        assert_eq!(report.matches(verdict).count(), sources.count(), "{report}");
    }
    root
}

#[test]
fn single_piles_with_odd_names_pass() {
    verify(&["--players", r#"Zoë "{%s}\,x: #y"#]);
}

#[test]
fn parameters_pass() {
    verify(&["-g", "cf1194d"]);
}

#[test]
fn a_sum_in_nested_groups_passes() {
    verify(&["-g", "hdu1536", "--time-limit", "2"]);
}

#[test]
fn a_list_passes() {
    verify(&["-g", "hdu1907"]);
}

#[test]
fn an_output_passes() {
    verify(&["-g", "hdu1850"]);
}

#[test]
fn a_guess_that_calls_itself_passes() {
    let game = "piles: n; input: (n) until end; limits: n <= 1e18; both: n -= i for i in 1..2*n // 3 if i*n > 0";
    let folder = verify(&["-e", game, "--unproved", "--time-limit", "4"]);
    let solution = fs::read_to_string(folder.path().join("piles/submissions/accepted/solution.py"));
    let solution = solution.unwrap();
    assert!(
        solution.contains("UNPROVED") && solution.contains("def g("),
        "{solution}"
    );
}

/// A game, valid files, and others. In a file, `/` ends a line.
const LAYOUTS: &[(&str, &[&str], &[&str])] = &[
    (
        "piles: a[n]; input: t k, t times (n, a[n]); both: any -= 1..; \
         limits: 1 <= t <= 3, -2 <= k <= 9, n <= 4, k <= a <= 9, 0 <= a, len(set(a)) == n, total(n) <= 5",
        &["1 -2/2/0 9/", "1 0/0//", "2 3/4/3 4 5 6/1/3/"],
        &[
            "",
            "1 0/1/5",
            "1 0/1/5//",
            "1 0/1/5/x",
            "1  0/1/5/",
            "1 0 /1/5/",
            " 1 0/1/5/",
            "1\t0/1/5/",
            "1 0/1 5/",
            "1 0/1/05/",
            "1 0/1/+5/",
            "1 -0/1/5/",
            "1 0/1/5.0/",
            "1 0/0/",
            "1 0/2/5/",
            "1 0/1/5 6/",
            "2 0/1/5/",
            "0 0/",
            "1 -3/1/5/",
            "1 0/1/10/",
            "1 6/1/5/",
            "1 0/2/5 5/",
            "2 3/4/3 4 5 6/2/3 4/",
            "1 0/1/99999999999999999999/",
        ],
    ),
    (
        "piles: x; input: (k s[k], q, q times (x)) until 0; limits: k <= 3, 1 <= s <= 9, 1 <= q <= 2, x <= 50, total(q) <= 3; \
         both: x -= s",
        &["0/", "2 1 3/2/0/50/1 4/1/7/0/"],
        &[
            "1 4/1/7/",
            "1 4/1/7/0 0/",
            "1 4/1/7/0/0/",
            "1 4/2/7/0/1 4/2/7/8/0/",
            "1/4/1/7/0/",
            "1 4/1/7/00/",
        ],
    ),
    (
        "piles: a[3]; input: (a[3]) until 0; limits: a <= 9; both: any -= 1..",
        &["0 0 1/0/", "0/"],
        &["0 0 0/", "0 0 0/0/", "1 2/0/"],
    ),
    (
        "piles: x, y; input: n m, (l r)[n], u[m - n] v[n] w; start: x = sum(r) - sum(l) - w, y = m; where: x != y; \
         limits: n <= 2, m <= 3, 1 <= l < r <= 9, u <= 9, v <= 9, w <= 9, x <= 7; both: x -= 1..2",
        &["0 1/5 0/", "1 1/1 4/7 1/", "2 3/1 2/3 9/5 6 7 0/"],
        &[
            "0 0/0/",
            "1 0/1 4/7 1/",
            "1 1/4 4/7 0/",
            "1 1/1 4/ 7 1/",
            "1 1/1/4/7 1/",
            "1 1/1 4/7 4/",
            "1 1/1 4/7 2/",
            "1 1/1 9/7 0/",
        ],
    ),
    (
        "piles: x, inf; input: (x inf) until end; limits: x <= 1e18, 1 <= inf <= 1e18, x*inf <= 1e20, prime(inf % 100) or x // (inf - 1) > 1; \
         both: any -= 1..",
        &["10 2/", "1000000000000000000 100/8 4/"],
        &["", "10 2//", "1000000000000000000 101/", "5 4/", "5 1/"],
    ),
];

/// The copy that the Python package p2d carries.
fn testlib() -> PathBuf {
    let script =
        "import importlib.util as own; print(own.find_spec('p2d').submodule_search_locations[0])";
    let folder = run_command(Command::new("python3").args(["-c", script]), "").ok();
    Path::new(folder.trim()).join("testlib/testlib.h")
}

#[test]
fn both_validators_take_just_the_valid_files() {
    let root = tempfile::tempdir().unwrap();
    let compile = |arguments: &[&str]| {
        let mut command = Command::new("c++");
        command.args(["-std=c++11", "-Wall", "-I."]).args(arguments);
        let compiled = run_command(command.current_dir(&root), "");
        assert_eq!((compiled.code, &compiled.err[..]), (0, ""));
    };
    fs::copy(testlib(), root.path().join("testlib.h")).unwrap();
    // Compiled once, for all the validators.
    compile(&["-x", "c++-header", "testlib.h"]);
    for (number, (game, valid, invalid)) in LAYOUTS.iter().enumerate() {
        let name = format!("game{number}");
        let folder = export(
            root.path(),
            &name,
            &["-e", game, "--files", "2", "--time-limit", "1"],
        );
        compile(&[&format!("{name}/polygon/validator.cpp")]);
        let own = fs::read_to_string(folder.join("data/secret/01.in")).unwrap();
        let expect = |file: &str, is_valid: bool| {
            let input = file.replace('/', "\n");
            let mut python = Command::new("python3");
            python.arg(folder.join("input_validators/validate.py"));
            let mut cpp = Command::new(root.path().join("a.out"));
            for (command, success) in [(&mut python, 42), (&mut cpp, 0)] {
                let ran = run_command(command, &input);
                assert_eq!(
                    ran.code == success,
                    is_valid,
                    "{game}: {file:?}: {command:?}: {ran:?}"
                );
                assert!(!ran.err.contains("Traceback"), "{game}: {file:?}: {ran:?}");
            }
            if is_valid {
                feed(&["-e", game], &input).ok();
            }
        };
        expect(&own, true);
        valid.iter().for_each(|file| expect(file, true));
        invalid.iter().for_each(|file| expect(file, false));
    }
}
