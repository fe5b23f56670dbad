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

/// The share of the time that goes to the values and their rule, where a file is to be written.
const SEARCH_SHARE: f64 = 0.8;

#[derive(Args)]
pub struct Grundy {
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

impl Grundy {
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
        // The values are written even where the search for their rule takes all its time.
        let share = if format.is_some() && !self.values_only {
            SEARCH_SHARE
        } else {
            1.0
        };
        let report = make(&game, count, &terminal::with_progress(budget.share(share)))?;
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
