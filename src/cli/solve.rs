//! `oneortwo solve`, and the bare command.

use super::claimed::{OwnRule, OwnRuleOutcome};
use crate::report::answering;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::files;
use super::options::{GameOptions, Input};
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::judge::{Framing, Judge};

#[derive(Args)]
pub struct SolveArgs {
    /// The file of cases, or - for standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    rule: OwnRule,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
}

impl SolveArgs {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// The file's name, if without `solve` before it it could be a command.
    pub fn bare_word(&self) -> Option<&Path> {
        self.path().filter(|path| !files::is_path(path))
    }

    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load_for_any_case()?;
        let framing = self.input.framing();
        let own = match self
            .rule
            .settle(&game, first, framing, &self.game.budget())?
        {
            OwnRuleOutcome::Nothing => None,
            OwnRuleOutcome::Refuted => return Ok(Status::Refuted),
            OwnRuleOutcome::Accepted(known) => Some(known),
        };
        let judge = if self.game.is_default() {
            Judge::oneortwo().names(game.names.clone())
        } else {
            Judge::new(self.game.solver(&game))
        };
        let judge = judge.first(first).framing(framing).on_note(terminal::note);
        let judge = answering::with_rules(judge, own.as_deref(), self.rule.unproved)?;
        match self.path() {
            Some(path) => judge.run_file(&files::open(path)?, io::stdout())?,
            None if io::stdin().is_terminal() => {
                let case = format!("one `{}` a line", game.piles.join(" "));
                let wanted = match framing {
                    _ if let Some(layout) = &game.problem.layout => {
                        format!("them as `{}`", layout.show(&game.problem))
                    }
                    Framing::Zeros => format!("{case}, then a line of zeros"),
                    Framing::Lines => case,
                    Framing::Detect if game.piles.len() > 1 => case,
                    _ => format!("their count, then {case}"),
                };
                terminal::note(&format!(
                    "waiting for cases: type {wanted}. Ctrl-D ends; `oneortwo --help` shows the other commands."
                ));
                judge.interactive(true).run(io::stdin(), io::stdout())?;
            }
            None => match standard_input_as_file() {
                Some(file) => judge.run_file(&file, io::stdout())?,
                None => judge.run(io::stdin(), io::stdout())?,
            },
        }
        Ok(Status::Done)
    }
}

/// A file redirected to standard input can be read on several threads.
fn standard_input_as_file() -> Option<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin())
        .try_clone_to_owned()
        .ok()
        .map(File::from);
    #[cfg(not(unix))]
    None
}
