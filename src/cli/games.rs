//! `oneortwo games`.

use clap::Args;

use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::notation::bundled::{self, Bundled};

#[derive(Args)]
pub struct Games {
    /// The game to print
    name: Option<String>,
}

impl Games {
    pub fn run(&self) -> Result<Status> {
        let width = bundled::GAMES
            .iter()
            .map(|game| game.name.len())
            .max()
            .unwrap_or(0);
        let line = |Bundled { name, summary, .. }: &Bundled| format!("{name:width$}  {summary}\n");
        match &self.name {
            Some(name) => terminal::finish(bundled::text(name)?, Status::Done),
            None => terminal::finish(
                &bundled::GAMES.iter().map(line).collect::<String>(),
                Status::Done,
            ),
        }
    }
}
