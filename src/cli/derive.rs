//! `oneortwo derive`.

use clap::Args;

use super::options::GameOptions;
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::report::derive::{Derived, Detail};

#[derive(Args)]
pub struct DeriveArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl DeriveArgs {
    pub fn run(&self) -> Result<Status> {
        let (game, first) = self.game.load()?;
        let budget = self.game.budget();
        let detail = if self.json {
            Detail::Rule
        } else {
            Detail::Strategies
        };
        let report = Derived::new(
            &game,
            self.game.names_a_starter().then_some(first),
            detail,
            &budget,
        )?;
        if let Some(error) = &report.omission {
            terminal::note(&error.describe(terminal::STYLE.naming));
        }
        terminal::show(&report, self.json, report.conclusion().into())
    }
}
