//! `oneortwo map`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::files;
use super::options::GameOptions;
use super::terminal::{self, Status};
use crate::base::error::{Error, Result};
use crate::render::picture::{self, MapFormat, Picture};
use crate::table::{Counts, Outcome};

#[derive(Args)]
pub struct Map {
    /// Draw the positions with every pile below N [default: what fits a terminal]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    size: Option<u32>,
    /// Write a .png, .svg or .csv file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print only how many positions have each outcome, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

fn format_of(path: &Path) -> Result<MapFormat> {
    match path
        .extension()
        .map(|extension| extension.to_string_lossy().to_lowercase())
        .as_deref()
    {
        Some("png") => Ok(MapFormat::Png),
        Some("svg") => Ok(MapFormat::Svg),
        Some("csv") => Ok(MapFormat::Csv),
        _ => Err(Error::input(
            "-o needs a file name that ends in .png, .svg or .csv",
        )),
    }
}

impl Map {
    pub fn run(&self) -> Result<Status> {
        terminal::or_unknown(self.json, self.draw())
    }

    fn draw(&self) -> Result<Status> {
        let (game, _) = self.game.load()?;
        let size = self
            .size
            .map_or_else(|| picture::default_size(&game), |size| size as usize);
        let budget = || terminal::with_progress(self.game.budget());
        let counts = match &self.output {
            None if self.json => Counts::below(&game, &vec![size; game.piles.len()], &budget())?,
            None => {
                let picture = Picture::new(&game, size, MapFormat::Text, &budget())?;
                return terminal::finish(&picture.text(terminal::is_coloured()), Status::Done);
            }
            Some(path) => {
                let format = format_of(path)?;
                let picture = Picture::new(&game, size, format, &budget())?;
                files::write(Some(path), |output| picture.write(format, output))?;
                picture.counts
            }
        };
        if !self.json {
            return terminal::finish(
                &Outcome::ALL
                    .map(|outcome| picture::summary(&game, &counts, outcome) + "\n")
                    .concat(),
                Status::Done,
            );
        }
        let counts: serde_json::Map<_, _> = Outcome::ALL
            .iter()
            .map(|&outcome| (outcome.letter().into(), counts.of(outcome).into()))
            .collect();
        terminal::finish_json(&json!({"size": size, "counts": counts}), Status::Done)
    }
}
