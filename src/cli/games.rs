//! `oneortwo games`.

use clap::Args;

use super::terminal::{self, Status};
use crate::base::error::Result;
use crate::notation::bundled;
use crate::render::words;

#[derive(Args)]
pub struct GamesArgs {
    /// The game to print
    name: Option<String>,
}

impl GamesArgs {
    pub fn run(&self) -> Result<Status> {
        match &self.name {
            Some(name) => terminal::finish(bundled::text(name)?, Status::Done),
            None => terminal::finish(&words::games(), Status::Done),
        }
    }
}
