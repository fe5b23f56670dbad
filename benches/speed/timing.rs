//! Building baselines and timing processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_oneortwo");

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Compiles a file in `benches/baselines`: C for this processor, and C++ as a contestant would.
pub fn baseline(file: &str) -> String {
    let source = format!("{}/benches/baselines/{file}", env!("CARGO_MANIFEST_DIR"));
    let program = scratch(&file.replace('.', "-")).display().to_string();
    let compiler: &[&str] = match file.ends_with(".cpp") {
        true => &["c++", "-O2"],
        false => &["cc", "-O3", "-march=native"],
    };
    Job(&[compiler, &[&source, "-o", &program]].concat(), None).output();
    program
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

    /// The most memory that it holds, by GNU `time`.
    pub fn megabytes(&self) -> f64 {
        let peak = scratch("peak").display().to_string();
        Job(
            &[&["time", "-f", "%M", "-o", &peak], self.0].concat(),
            self.1,
        )
        .output();
        let kilobytes: f64 = std::fs::read_to_string(&peak)
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        kilobytes / 1e3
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
