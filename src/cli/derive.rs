//! `oneortwo derive`.

use clap::Args;

use super::options::GameOptions;
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::report::derive::Derived;

#[derive(Args)]
pub struct Derive {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl Derive {
    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load()?;
        let budget = self.game.budget();
        let mut report =
            Derived::new(&game, self.game.names_a_starter().then_some(first), &budget)?;
        if !self.json {
            report = report.with_strategies(&budget);
        }
        terminal::show(&report, self.json, report.conclusion().into())
    }
}
