//! `oneortwo explain`.

use clap::Args;

use super::options::{GameOptions, pile};
use super::terminal::{self, STYLE, Status};
use crate::base::error::Result;
use crate::report::explain::Explanation;

#[derive(Args)]
pub struct Explain {
    /// The size of each pile
    #[arg(value_name = "PILE", value_parser = pile,  allow_negative_numbers = true)]
    piles: Vec<String>,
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
        let piles = solver.read(&self.piles)?;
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
