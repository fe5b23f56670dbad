//! The command line: the only code that prints. It is public for the binary's sake alone.

mod cases;
mod check;
mod claimed;
mod derive;
mod drawing;
mod explain;
mod export;
mod files;
mod games;
mod grundy;
mod map;
mod options;
mod output;
mod package;
mod play;
mod position;
mod solve;
mod terminal;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::terminal::Status;
use crate::base::clock;
use crate::base::error::{ErrorKind, Result};

const EXAMPLES: &str = "\
Examples:
  printf '2\\n1 1\\n2 2\\n' | oneortwo           Answer ONEORTWO cases
  oneortwo explain 5 4                        Who wins, and how
  oneortwo check 'x > y'                      Prove a rule, or see where it fails
  oneortwo derive -g nim                      Find a bundled game's rule, with proof
  oneortwo derive -e 'piles: n; both: n -= i for i in {2, 5, 7}'
  oneortwo export cpp -g ./my.game -o my.cpp  Write a solution

Exit codes: 0 done or proved, 1 claim refuted, 2 bad input, 3 undecided within the limits.";

/// Who wins a pile game: answers cases, finds the rule, proves it and writes the code.
#[derive(Parser)]
#[command(name = "oneortwo", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::SolveArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Read cases and print one winner a line (also the bare command)
    Solve(solve::SolveArgs),
    /// Say who wins a position, why, and with which moves
    Explain(explain::ExplainArgs),
    /// Play against perfect play
    Play(play::PlayArgs),
    /// Show who wins each small position or case
    Map(map::MapArgs),
    /// Prove a claimed rule for every size, or show where it is wrong
    Check(check::CheckArgs),
    /// Find the rule and prove it
    Derive(derive::DeriveArgs),
    /// List the Grundy values, and prove their formula or period
    Grundy(grundy::GrundyArgs),
    /// Write a solution, a proof for an SMT solver, or a write-up
    Export(export::ExportArgs),
    /// Write tests that wrong solutions fail
    Cases(cases::CasesArgs),
    /// List the bundled games, or print one as a game file
    Games(games::GamesArgs),
    /// Print a shell's completion script
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    if std::env::var_os("ONEORTWO_CLOCK").is_some_and(|value| value == "off") {
        clock::stop();
    }
    let status = run().unwrap_or_else(|error| {
        if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) {
            return Status::Done;
        }
        terminal::error(&error);
        if error.kind() == ErrorKind::Undecided {
            Status::Undecided
        } else {
            Status::Failed
        }
    });
    ExitCode::from(status as u8)
}

fn run() -> Result<Status> {
    let arguments = match Arguments::try_parse_from(command_first(std::env::args_os().collect())) {
        Ok(arguments) => arguments,
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => return terminal::finish(&help.render().ansi().to_string(), Status::Done),
    };
    match arguments.command {
        None => {
            let command = arguments
                .solve
                .bare_word()
                .map(|word| (word, Arguments::command()));
            command.map_or_else(
                || arguments.solve.run(),
                |(word, all)| {
                    Err(files::not_a_path(
                        "command",
                        word,
                        all.get_subcommands().map(clap::Command::get_name),
                    ))
                },
            )
        }
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Explain(command)) => terminal::or_unknown(command.json, command.run()),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Map(command)) => terminal::or_unknown(command.json, command.run()),
        Some(Command::Check(command)) => terminal::or_unknown(command.json, command.run()),
        Some(Command::Derive(command)) => terminal::or_unknown(command.json, command.run()),
        Some(Command::Grundy(command)) => terminal::or_unknown(command.json, command.run()),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Cases(command)) => command.run(),
        Some(Command::Games(command)) => command.run(),
        Some(Command::Completions { shell }) => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "oneortwo", &mut script);
            terminal::finish(&String::from_utf8_lossy(&script), Status::Done)
        }
    }
}

/// Moves a command in front of any options before it, so that `-g nim derive` works too.
fn command_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let mut at: usize = 1;
    while let Some(word) = arguments.get(at).and_then(|word| word.to_str()) {
        if !word.starts_with('-') || word == "--" {
            if Command::has_subcommand(word) {
                arguments[1..=at].rotate_right(1);
            }
            break;
        }
        let is_flag = [
            "--json",
            "--unproved",
            "--help",
            "-h",
            "--version",
            "-V",
            "-",
        ]
        .contains(&word);
        let has_value = word.contains('=') || (!word.starts_with("--") && word.len() > 2);
        at += if is_flag || has_value { 1 } else { 2 };
    }
    arguments
}
