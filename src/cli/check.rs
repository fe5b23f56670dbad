//! `oneortwo check`.

use clap::Args;

use super::options::GameOptions;
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::report::check;

#[derive(Args)]
pub struct CheckArgs {
    /// An expression that should be true just where the starting player wins
    #[arg(allow_hyphen_values = true)]
    claim: String,
    /// Ask only about the positions that meet this
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    given: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl CheckArgs {
    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load()?;
        let report = check::Check::new(
            &game,
            first,
            &self.claim,
            self.given.as_deref(),
            &self.game.budget(),
        )?;
        terminal::show(&report, self.json, report.conclusion().into())
    }
}
