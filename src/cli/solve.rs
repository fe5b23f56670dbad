//! `oneortwo solve`, and the bare command.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::options::Input;
use super::terminal;
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::player::Names;

#[derive(Args)]
pub struct Solve {
    /// The file of cases, or - for standard input
    pub file: Option<PathBuf>,
    /// The players' names, which are also the verdicts
    #[arg(long, value_name = "A,B", default_value = "Chef,Chefina")]
    players: String,
    /// Who starts: left, right or a player's name
    #[arg(long, value_name = "PLAYER", default_value = "left")]
    first: String,
    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let names = Names::parse(&self.players)?;
        let judge = Judge::oneortwo()
            .first(names.find(&self.first)?)
            .names(names)
            .framing(self.input.framing())
            .on_note(terminal::note);
        match self.file.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                let file = File::open(&path).map_err(|error| Error::io(format_args!("read {path:?}"), &error))?;
                judge.run_file(&file, io::stdout())
            }
            None if io::stdin().is_terminal() => {
                terminal::note("waiting for cases: type two piles a line, and Ctrl-D to end");
                judge.interactive(true).run(io::stdin(), io::stdout())
            }
            None => match standard_input_as_file() {
                Some(file) => judge.run_file(&file, io::stdout()),
                None => judge.run(io::stdin(), io::stdout()),
            },
        }
    }
}

/// A file redirected to standard input can be read on several threads.
fn standard_input_as_file() -> Option<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}
