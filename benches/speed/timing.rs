//! Building baselines and timing processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_oneortwo");

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Compiles a program in `benches/baselines` for this processor.
pub fn baseline(name: &str) -> String {
    let (source, program) = (
        format!("{}/benches/baselines/{name}.c", env!("CARGO_MANIFEST_DIR")),
        scratch(name),
    );
    let built = Command::new("cc")
        .args(["-O3", "-march=native", &source, "-o"])
        .arg(&program)
        .status();
    assert!(built.expect("the baselines need `cc`").success());
    program.display().to_string()
}

/// A command line, and the file on its standard input.
pub struct Job<'a>(pub &'a [&'a str], pub Option<&'a Path>);

impl Job<'_> {
    fn command(&self) -> Command {
        let mut command = Command::new(self.0[0]);
        command.args(&self.0[1..]).stdin(
            self.1
                .map_or_else(Stdio::null, |path| File::open(path).unwrap().into()),
        );
        command
    }

    pub fn output(&self) -> String {
        let output = self.command().output().unwrap();
        assert!(
            output.status.success(),
            "{:?}: {}",
            self.0,
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// The wall time of one run in milliseconds, with the output discarded.
    fn time(&self) -> f64 {
        let (mut command, start) = (self.command(), Instant::now());
        assert!(command.stdout(Stdio::null()).status().unwrap().success());
        start.elapsed().as_secs_f64() * 1e3
    }
}

/// Each job's median time. The jobs take turns, so that a slow spell of the machine hits them alike.
pub fn medians<const N: usize>(jobs: &[Job<'_>; N], runs: usize) -> [f64; N] {
    let mut rounds: Vec<[f64; N]> = (0..runs).map(|_| jobs.each_ref().map(Job::time)).collect();
    std::array::from_fn(|job| {
        rounds.sort_by(|a, b| a[job].total_cmp(&b[job]));
        rounds[runs / 2][job]
    })
}
