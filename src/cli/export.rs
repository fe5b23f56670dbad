//! `oneortwo export`.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::claimed::{self, OwnRule, OwnRuleOutcome};
use super::options::{GameOptions, Input};
use super::output;
use super::package::{self, PackageTests};
use super::terminal::{self, Status};
use crate::base::error::{Error, Result};
use crate::render::{FORMATS, Format};

use crate::program::plan;
use crate::program::plan::Options;

#[derive(Args)]
pub struct ExportArgs {
    /// What to write
    #[arg(value_parser = formats())]
    format: String,
    #[command(flatten)]
    rule: OwnRule,
    /// Write to a file, or a package to a new folder
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    tests: PackageTests,
}

enum Target<'a> {
    File(&'static Format),
    /// In this folder.
    Package(&'a Path),
}

/// Those of one file, and then the package.
fn formats() -> PossibleValuesParser {
    let files = FORMATS.iter().map(|format| (format.name, format.summary));
    let all = files.chain([("package", "A problem for Kattis or DOMjudge, in a folder")]);
    PossibleValuesParser::new(all.map(|(name, summary)| PossibleValue::new(name).help(summary)))
}

impl ExportArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = self.game.budget();
        let target = match FORMATS.iter().find(|format| format.name == self.format) {
            None => Target::Package(package::new_folder(self.output.as_deref())?),
            Some(format) if self.tests == PackageTests::default() => Target::File(format),
            Some(format) => {
                let message = format!(
                    "--files, --count, --max, --given and --seed choose tests, and `{}` has none",
                    format.name
                );
                return Err(
                    Error::input(message).with_fix("`export package` and `cases` write tests")
                );
            }
        };
        let (game, first) = self.game.load_for_any_case()?;
        let options = Options {
            first,
            framing: self.input.framing(),
            accepts_unproved: self.rule.unproved,
        };
        let export = match self.rule.settle(&game, first, options.framing, &budget)? {
            OwnRuleOutcome::Nothing => plan::Export::new(&game, options, &budget)?,
            OwnRuleOutcome::Refuted => return Ok(Status::Refuted),
            OwnRuleOutcome::Accepted(known) => {
                plan::Export::of_claim(&game, *known, options, &budget)?
            }
        };
        claimed::warn_if_unproved(export.known());
        match target {
            Target::File(format) => {
                let text = (format.write)(&export, &budget)?;
                for note in format.notes(&export, &text) {
                    terminal::note(&note);
                }
                output::write(self.output.as_deref(), &budget, |output| {
                    output.write_all(text.as_bytes())
                })?;
            }
            Target::Package(folder) => {
                let tests = self.tests.options(options.framing);
                package::write(folder, export, tests, &budget)?;
            }
        }
        Ok(Status::Done)
    }
}
