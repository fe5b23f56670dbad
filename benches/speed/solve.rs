//! Ten million cases against `wc -l` and a fast contest solution in C.

use std::fmt::Write;
use std::fs::File;
use std::path::PathBuf;

use crate::timing::{Job, PROGRAM, baseline, medians, scratch};

const RUNS: usize = 21;

fn workload(cases: usize, max: u64, line_end: &str) -> PathBuf {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), format!("{cases}{line_end}"));
    for case in 0..cases {
        let x = rng.u64(..=max);
        // One case in 16 lies near the diagonal, so that agreeing outputs mean something.
        let y = if case % 16 == 0 {
            (x + rng.u64(..5)).saturating_sub(2).min(max)
        } else {
            rng.u64(..=max)
        };
        write!(text, "{x} {y}{line_end}").unwrap();
    }
    settled("cases.txt", &text)
}

/// A scratch file that holds `text`, and is on the disk.
pub fn settled(name: &str, text: &str) -> PathBuf {
    let path = scratch(name);
    std::fs::write(&path, text).unwrap();
    // Otherwise the disk's writer takes a core during the runs.
    File::options()
        .append(true)
        .open(&path)
        .unwrap()
        .sync_all()
        .unwrap();
    path
}

pub fn run() {
    let c = baseline("judge_baseline.c");
    println!(
        "| Input | Ours, ms | C, ms | `wc -l`, ms | C / ours | Ours / `wc -l` |\n|---|--:|--:|--:|--:|--:|"
    );
    for (name, max, line_end, piped, options) in [
        ("File", 1_000_000_000, "\n", false, &[][..]),
        ("File, CRLF", 1_000_000_000, "\r\n", false, &[]),
        ("Pipe from `cat`", 1_000_000_000, "\n", true, &[]),
        ("File, piles to 10^18", 10_u64.pow(18) - 1, "\n", false, &[]),
        (
            "File, by the derived rule",
            1_000_000_000,
            "\n",
            false,
            &["-e", include_str!("../../games/oneortwo.game")],
        ),
    ] {
        let path = workload(10_000_000, max, line_end);
        let shell: &[&str] = if piped {
            &["sh", "-c", "cat | \"$@\"", "sh"]
        } else {
            &[]
        };
        let lines = [
            [shell, &[PROGRAM], options].concat(),
            [shell, &[&c]].concat(),
            [shell, &["wc", "-l"]].concat(),
        ];
        let jobs = lines.each_ref().map(|line| Job(line, Some(&path)));
        assert!(
            jobs[0].output() == jobs[1].output(),
            "{name}: the outputs differ"
        );
        let [ours, c, wc] = medians(&jobs, RUNS);
        println!(
            "| {name} | {ours:.0} | {c:.0} | {wc:.0} | {:.1} | {:.2} |",
            c / ours,
            ours / wc
        );
    }
    with_a_mark();
    let path = workload(1000, 1_000_000_000, "\n");
    let [small, start, c] = medians(
        &[&[PROGRAM][..], &[PROGRAM, "--version"], &[&c]].map(|line| Job(line, Some(&path))),
        301,
    );
    println!(
        "\n1,000 cases: {small:.2} ms, {:.2} times `oneortwo --version` and {:.2} times the C baseline.",
        small / start,
        small / c
    );
    if cfg!(target_os = "linux") {
        println!(
            "Peak resident memory on 10 million cases: {}",
            peak_memory()
        );
    }
}

fn with_a_mark() {
    let clean = workload(10_000_000, 1_000_000_000, "\n");
    let text = std::fs::read_to_string(&clean).unwrap();
    let marked = settled("marked.txt", &format!("\u{feff}{text}"));
    let jobs = [&marked, &clean].map(|path| Job(&[PROGRAM], Some(path)));
    assert!(jobs[0].output() == jobs[1].output(), "the outputs differ");
    let [marked, clean] = medians(&jobs, RUNS);
    println!(
        "\nWith a byte-order mark: {:.2} times the clean file.",
        marked / clean
    );
}

/// Reads the peak while the last verdicts, still unread, keep the process alive.
fn peak_memory() -> String {
    use std::io::{Read, copy, sink};
    let mut command = std::process::Command::new(PROGRAM);
    let mut child = command
        .arg(workload(10_000_000, 1_000_000_000, "\n"))
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut output = child.stdout.take().unwrap();
    copy(&mut output.by_ref().take(64_000_000), &mut sink()).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    copy(&mut output, &mut sink()).unwrap();
    assert!(child.wait().unwrap().success());
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap()
        .trim()
        .into()
}
