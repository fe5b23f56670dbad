//! Standard output, standard error and exit codes.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::options::flag;
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::render::{Json, Style, Words};
use crate::report::Conclusion;

pub const STYLE: Style = Style {
    emphasis: anstyle::Style::new().bold(),
    naming: flag,
};

/// How a command ended, as its exit code.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    Refuted = 1,
    Failed = 2,
    Undecided = 3,
}

impl From<Conclusion> for Status {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Settled => Self::Done,
            Conclusion::Refuted => Self::Refuted,
            Conclusion::Undecided => Self::Undecided,
        }
    }
}

pub fn is_coloured() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes to standard output. Colour is dropped unless a terminal wants it.
pub fn print(text: &str) -> Result<()> {
    let mut output = anstream::stdout().lock();
    output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
        .map_err(|error| Error::io("write the output", &error))
}

/// Writes a command's result.
pub fn finish(text: &str, status: Status) -> Result<Status> {
    unless_failed(print(text), status)
}

/// A closed pipe keeps the status, lest "refuted" exit as "proved".
fn unless_failed(written: Result<()>, status: Status) -> Result<Status> {
    match written {
        Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => Err(error),
        _ => Ok(status),
    }
}

/// Writes a report as JSON or in words.
pub fn show(report: &(impl Json + Words), json: bool, status: Status) -> Result<Status> {
    if !json {
        return finish(&report.words(&STYLE), status);
    }
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = report
        .write_json(&STYLE, &mut output)
        .and_then(|()| output.flush());
    unless_failed(
        written.map_err(|error| Error::io("write the output", &error)),
        status,
    )
}

/// With `json`, an undecided result is a JSON object like any other.
pub fn or_unknown(json: bool, result: Result<Status>) -> Result<Status> {
    match result {
        Err(error) if json && error.is_undecided() => {
            finish(&error.json(&STYLE), Status::Undecided)
        }
        _ => result,
    }
}

/// The budget with a progress bar for some `work`, which shows on a terminal once that is long.
pub fn with_progress(budget: Budget, work: &str) -> Budget {
    const STEPS: u64 = 1000;
    const DELAY: Duration = Duration::from_millis(300);
    if !io::stderr().is_terminal() {
        return budget;
    }
    let style = ProgressStyle::with_template(&format!("{work} [{{bar:40}}] {{percent}}%"))
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden())
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    let start = Instant::now();
    budget.watched(move |share| {
        let position = (share * STEPS as f64) as u64;
        if position != bar.position() {
            if bar.is_hidden() && start.elapsed() > DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_position(position);
        }
    })
}

pub fn note(message: &str) {
    tell("note", AnsiColor::Cyan, message);
}

/// For a command whose standard output is a file's text.
pub fn refutation(words: &str) {
    write!(anstream::stderr(), "{words}").ok();
}

pub fn error(error: &Error) {
    match error.kind() {
        ErrorKind::Undecided => tell("undecided", AnsiColor::Yellow, &error.describe(flag)),
        _ => tell("error", AnsiColor::Red, &error.describe(flag)),
    }
}

fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    // There is nowhere left to report a failure of standard error.
    writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}").ok();
}
