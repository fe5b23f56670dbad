//! `oneortwo cases`.

use std::path::PathBuf;

use clap::Args;

use super::options::{GameOptions, Input, whole};
use super::output;
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::report::cases::{self, Options};

const MAX_COUNT: u64 = 2_000_000;

#[derive(Args)]
pub struct Cases {
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole(1..=MAX_COUNT), allow_negative_numbers = true)]
    count: u64,
    /// The largest pile, as a number or a constant expression
    #[arg(
        long,
        value_name = "M",
        default_value = "10**9",
        allow_hyphen_values = true
    )]
    max: String,
    /// Write only positions that meet this
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    given: Option<String>,
    /// The same seed gives the same cases
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0, value_parser = whole(0..=u64::MAX),
        allow_negative_numbers = true
    )]
    seed: u64,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    game: GameOptions,
}

impl Cases {
    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load()?;
        let options = Options {
            first,
            count: self.count as usize,
            max: &self.max,
            given: self.given.as_deref(),
            seed: self.seed,
            framing: self.input.framing(),
        };
        let cases = cases::Cases::new(&game, &options, &self.game.budget())?;
        if !cases.is_complete {
            terminal::note("a larger --count would cover more of the rule");
        }
        output::write(self.output.as_deref(), |output| cases.write(output))?;
        Ok(Status::Done)
    }
}
