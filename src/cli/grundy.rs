//! `oneortwo grundy`.

use std::path::PathBuf;

use clap::Args;

use super::map::format_of;
use super::options::{GameOptions, whole};
use super::output;
use super::terminal::{self, STYLE, Status};
use crate::base::error::Result;
use crate::render::picture::write_values;
use crate::report::grundy::{GrundyValues, MAX_VALUES};

#[derive(Args)]
pub struct GrundyArgs {
    /// List the values of the piles below N [default: 100, or 10 with several piles]
    #[arg(long, value_name = "N", value_parser = whole(1..=MAX_VALUES as u64), allow_negative_numbers = true)]
    count: Option<u64>,
    /// Write the values to a .png, .svg or .csv file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Seek no formula or period
    #[arg(long)]
    values_only: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl GrundyArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = self.game.budget();
        let (game, _) = self.game.load()?;
        let format = self.output.as_deref().map(format_of).transpose()?;
        if format.is_some() {
            game.expect_fixed()?;
        }
        let count = self.count.map(|count| count as usize);
        let make = if self.values_only {
            GrundyValues::alone
        } else {
            GrundyValues::with_rule
        };
        let report = make(
            &game,
            count,
            &terminal::with_progress(budget.clone(), "filling the table"),
        )?;
        let status = report.conclusion().into();
        if let Some(format) = format {
            output::write(self.output.as_deref(), &budget, |output| {
                write_values(&report, format, output)
            })?;
            if !self.json {
                return terminal::finish(&report.rule_in_words(&STYLE), status);
            }
        }
        terminal::show(&report, self.json, status)
    }
}
