//! The command line: the only code that prints. It is public for the binary's sake alone.

mod options;
mod solve;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{ErrorKind, Result};

const EXAMPLES: &str = "\
Examples:
  printf '2\\n1 1\\n2 2\\n' | oneortwo        Answer ONEORTWO cases
  oneortwo cases.txt --players YES,NO      The same from a file, with other verdicts

Exit codes: 0 done or proved, 1 claim refuted, 2 bad input, 3 undecided within the limits.";

/// Who wins a pile game: answers cases, finds the rule, proves it and writes the code.
#[derive(Parser)]
#[command(name = "oneortwo", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    /// Read cases and print one winner a line (also the bare command)
    Solve(solve::Solve),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(&error);
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<()> {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => return terminal::print(&help.render().ansi().to_string()),
    };
    match arguments.command {
        None => arguments.solve.run(),
        Some(Command::Solve(solve)) => solve.run(),
        Some(Command::Completions { shell }) => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "oneortwo", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))
        }
    }
}
