//! `oneortwo derive`.

use clap::Args;

use super::options::GameOptions;
use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::report::derive::{Derived, Detail, NoRule};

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
        let only = self.game.names_a_starter().then_some(first);
        let report = match Derived::new(&game, only, detail, &budget) {
            Ok(report) => report,
            Err(error) => {
                let report = NoRule::new(&game, first, error, &budget)?;
                if !self.json {
                    terminal::error(&report.error);
                }
                return terminal::show(&report, self.json, Status::Undecided);
            }
        };
        if let Some(error) = &report.omission {
            terminal::note(&error.describe(terminal::STYLE.naming));
        }
        terminal::show(&report, self.json, report.conclusion().into())
    }
}
