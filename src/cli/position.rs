//! One position or case, from the command line or from a file.

use std::path::PathBuf;

use clap::Args;

use super::files;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::kernel::game::Game;
use crate::play::StartingPosition;

/// The most bytes in a file of piles.
const MAX_FILE: usize = 1 << 26;

#[derive(Args)]
pub struct PositionOptions {
    /// The size of each pile, or in a game with `start` the numbers of a case; or by name, as in n=7 most=3
    #[arg(value_name = "PILE", allow_negative_numbers = true)]
    piles: Vec<String>,
    /// Read them from a file, for a list too long to type
    #[arg(long = "piles", value_name = "FILE", conflicts_with = "piles")]
    file: Option<PathBuf>,
}

impl PositionOptions {
    pub fn is_given(&self) -> bool {
        !self.piles.is_empty() || self.file.is_some()
    }

    pub fn read(&self, game: &Game, budget: &Budget) -> Result<StartingPosition> {
        let Some(path) = &self.file else {
            return start(game, &self.piles.join(" "), budget);
        };
        let words = files::read_text(path, MAX_FILE)?;
        let start = if words.len() > MAX_FILE {
            Err(Error::input("a file of piles is limited to 64 MB"))
        } else {
            start(game, &words, budget)
        };
        start.map_err(|error| error.at(text::printable(&path.to_string_lossy())))
    }
}

/// Only blanks part bare numbers, so that `1,000` is not taken for two.
fn start(game: &Game, text: &str, budget: &Budget) -> Result<StartingPosition> {
    if text.contains('=') {
        return StartingPosition::read(game, text, budget);
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    StartingPosition::of_numbers(game, &words, budget)
}
