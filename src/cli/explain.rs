//! `oneortwo explain`.

use clap::Args;

use super::options::GameOptions;
use super::position::PositionOptions;
use super::terminal::{self, STYLE, Status};
use crate::base::error::Result;
use crate::report::explain::Explanation;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    position: PositionOptions,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl Explain {
    pub fn run(&self) -> Result<Status> {
        let (game, mover) = self.game.load()?;
        let budget = self.game.budget();
        let mut solver = self.game.oracle(&game)?;
        let piles = self.position.read(&solver)?;
        let mut report = Explanation::new(&mut solver, piles, mover, &budget)?;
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
