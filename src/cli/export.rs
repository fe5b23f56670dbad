//! `oneortwo export`.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::claimed::{self, OwnRule, OwnRuleOutcome};
use super::options::{GameOptions, Input};
use super::output;
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::render::{FORMATS, Format};

use crate::program::plan;
use crate::program::plan::Options;

#[derive(Args)]
pub struct ExportArgs {
    /// What to write
    format: Format,
    #[command(flatten)]
    rule: OwnRule,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        FORMATS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.summary))
    }
}

impl ExportArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = self.game.budget();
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
        let text = (self.format.write)(&export, &budget)?;
        for note in self.format.notes(&export, &text) {
            terminal::note(&note);
        }
        output::write(self.output.as_deref(), &budget, |output| {
            output.write_all(text.as_bytes())
        })
        .map(|()| Status::Done)
    }
}
