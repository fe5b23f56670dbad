//! `oneortwo explain`.

use clap::Args;

use super::options::GameOptions;
use super::position::PositionOptions;
use super::terminal::{self, STYLE, Status};
use crate::base::error::Result;
use crate::report::explain::Explanation;

#[derive(Args)]
pub struct ExplainArgs {
    #[command(flatten)]
    position: PositionOptions,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl ExplainArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = self.game.budget();
        let (game, mover) = self.game.load()?;
        let start = self.position.read(&game, &budget)?;
        let mut solver = start.solver(&game, self.game.time_limit)?;
        let mut report = Explanation::new(&mut solver, start, mover, &budget)?;
        if !self.json {
            report = report.with_reasons(&mut solver, &budget);
        }
        if let Some(error) = &report.omission {
            terminal::note(&format!(
                "the lines of play are left out: {}",
                error.describe(STYLE.naming)
            ));
        }
        terminal::show(&report, self.json, Status::Done)
    }
}
