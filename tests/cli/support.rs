use std::io::Write;
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_oneortwo");

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) -> Self {
        assert!(
            self.code == code && self.err.contains(cause),
            "expected exit {code} with {cause:?}: {self:?}"
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

pub fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    // No test may depend on how busy the machine is.
    let child = command
        .env("ONEORTWO_CLOCK", "off")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().expect("killed by a signal"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn feed(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_command(Command::new(PROGRAM).args(arguments), input)
}

pub fn run(arguments: &[&str]) -> Ran {
    feed(arguments, "")
}

/// A line of `tests/data/expected.jsonl`, with the `-g` value of its game.
pub fn published() -> Vec<(String, serde_json::Value)> {
    let read = |line| {
        let expected: serde_json::Value = serde_json::from_str(line).unwrap();
        let name = expected["game"].as_str().unwrap();
        (
            if expected["level"] == "loops" {
                format!("{}/tests/data/{name}.game", env!("CARGO_MANIFEST_DIR"))
            } else {
                name.into()
            },
            expected,
        )
    };
    include_str!("../data/expected.jsonl")
        .lines()
        .map(read)
        .collect()
}

/// The `-g` values of the published games at these levels.
pub fn published_at(levels: &[&str]) -> Vec<String> {
    published()
        .into_iter()
        .filter(|game| levels.iter().any(|&level| game.1["level"] == level))
        .map(|game| game.0)
        .collect()
}

/// Whether the first player wins each case of `input`.
#[track_caller]
pub fn verdicts(game: &[&str], input: &str) -> Vec<bool> {
    feed(&[game, &["--players", "1,0"]].concat(), input)
        .ok()
        .lines()
        .map(|line| line == "1")
        .collect()
}
