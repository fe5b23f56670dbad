//! The piles of one position, from the command line or from a file.

use std::path::PathBuf;

use clap::Args;

use super::files;
use super::options::pile;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::solver::{Oracle, Piles};

/// The most bytes in a file of piles.
const MAX_FILE: usize = 1 << 26;

#[derive(Args)]
pub struct PositionOptions {
    /// The size of each pile
    #[arg(value_name = "PILE", value_parser = pile, allow_negative_numbers = true)]
    piles: Vec<String>,
    /// Read the piles from a file, for a list too long to type
    #[arg(long = "piles", value_name = "FILE", conflicts_with = "piles")]
    file: Option<PathBuf>,
}

impl PositionOptions {
    pub fn is_given(&self) -> bool {
        !self.piles.is_empty() || self.file.is_some()
    }

    pub fn read(&self, oracle: &Oracle) -> Result<Piles> {
        let Some(path) = &self.file else {
            return oracle.read(&self.piles);
        };
        let words = files::read_text(path, MAX_FILE)?;
        let piles = if words.len() > MAX_FILE {
            Err(Error::input("a file of piles is limited to 64 MB"))
        } else {
            oracle.read(words.split_whitespace().flat_map(pile))
        };
        piles.map_err(|error| error.at(text::printable(&path.to_string_lossy())))
    }
}
