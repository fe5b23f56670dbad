//! Standard output and standard error.

use std::io::Write;

use clap::builder::styling::AnsiColor;

use crate::error::{Error, ErrorKind, Result};

/// Writes a result. Colour in it is dropped unless a terminal wants it.
pub fn print(text: &str) -> Result<()> {
    let mut output = anstream::stdout().lock();
    output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
        .map_err(|error| Error::io("write the output", &error))
}

pub fn note(message: &str) {
    tell("note", AnsiColor::Cyan, message);
}

pub fn error(error: &Error) {
    match error.kind() {
        ErrorKind::Undecided => tell("undecided", AnsiColor::Yellow, &error.to_string()),
        _ => tell("error", AnsiColor::Red, &error.to_string()),
    }
}

fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    // There is nowhere left to report a failure of standard error.
    writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}").ok();
}
