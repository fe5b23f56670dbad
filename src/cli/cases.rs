//! `oneortwo cases`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::claimed::{self, OwnRule, OwnRuleOutcome};
use super::drawing::{Drawing, FILES};
use super::options::{GameOptions, Input, whole};
use super::output;
use super::terminal::{self, Status};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::generate;
use crate::generate::{MAX_FILES, Options};

#[derive(Args)]
pub struct CasesArgs {
    #[command(flatten)]
    drawing: Drawing,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write 01.in, 01.out and so on into this folder, overwriting nothing
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    dir: Option<PathBuf>,
    /// How many tests --dir gets [default: 20]
    #[arg(long, value_name = "N", requires = "dir", value_parser = whole(1..=MAX_FILES), allow_negative_numbers = true)]
    files: Option<u64>,
    #[command(flatten)]
    rule: OwnRule,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
}

impl CasesArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = self.game.budget();
        let (game, first) = self.game.load()?;
        let framing = self.input.framing();
        let paths = self
            .dir
            .as_deref()
            .map(|dir| new_paths(dir, self.files.unwrap_or(FILES)))
            .transpose()?;
        let rule = match self.rule.settle(&game, first, framing, &budget)? {
            OwnRuleOutcome::Nothing => None,
            OwnRuleOutcome::Refuted => return Ok(Status::Refuted),
            OwnRuleOutcome::Accepted(rule) => Some(rule),
        };

        let options = Options {
            first,
            framing,
            files: paths.as_ref().map(|paths| paths.len() / 2),
            rule: rule.as_deref(),
            accepts_unproved: self.rule.unproved,
            ..self.drawing.options()
        };
        let watched = terminal::with_progress(budget.clone(), "making the cases");
        let cases = generate::TestSuite::new(&game, &options, &watched)?;
        // That clears the bar.
        drop(watched);
        claimed::warn_if_unproved(cases.rule.as_ref());
        for &note in &cases.notes {
            terminal::note(&cases.note(note, &terminal::STYLE));
        }
        let Some((dir, paths)) = self.dir.as_deref().zip(paths) else {
            return output::write(self.output.as_deref(), &budget, |output| {
                cases.write_input(&cases.files[0], output)
            })
            .map(|()| Status::Done);
        };
        let paths = &paths[..2 * cases.files.len()];
        output::write_all_in(dir, paths, &budget, |index, output| {
            let file = &cases.files[index / 2];
            match index % 2 {
                0 => cases.write_input(file, output),
                _ => cases.write_answers(file, output),
            }
        })?;
        Ok(Status::Done)
    }
}

/// Each test's input and then its answers. Nothing may have one of those names yet.
fn new_paths(dir: &Path, count: u64) -> Result<Vec<PathBuf>> {
    let names = generate::file_names(count as usize);
    let paths: Vec<PathBuf> = names.flatten().map(|name| dir.join(name)).collect();
    match paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        Some(taken) => {
            let message = format!(
                "{} exists already, so nothing was written",
                text::printable(&taken.to_string_lossy())
            );
            Err(Error::input(message).with_fix("choose another folder, or remove the old tests"))
        }
        None => Ok(paths),
    }
}
