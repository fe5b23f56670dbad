//! `oneortwo map`.

use crate::report::case_list::CaseList;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{GameOptions, whole};
use super::output;
use super::terminal::{self, Status};
use crate::base::error::{Error, Result};
use crate::render::picture::{MapFormat, Picture};
use crate::report::map;

#[derive(Args)]
pub struct MapArgs {
    /// Show the positions or cases with every number below N [default: what fits a terminal]
    #[arg(long, value_name = "N", value_parser = whole(1..=u32::MAX.into()), allow_negative_numbers = true)]
    size: Option<u64>,
    /// Write a .png, .svg or .csv file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON: how many positions have each outcome, or every case that was tried
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    game: GameOptions,
}

pub(super) fn format_of(path: &Path) -> Result<MapFormat> {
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

impl MapArgs {
    pub fn run(&self) -> Result<Status> {
        let budget = self.game.budget();
        let (game, first) = self.game.load()?;
        let format = self
            .output
            .as_deref()
            .map_or(Ok(MapFormat::Text), format_of)?;
        if matches!(format, MapFormat::Png | MapFormat::Svg) {
            (game.expect_single_piles("a picture"))
                .map_err(|error| error.with_fix("a .csv file takes the small cases of any game"))?;
        } else if CaseList::suits(&game) {
            let list = CaseList::new(&game, first, self.size.map(|size| size as usize), &budget)?;
            if self.output.is_some() {
                output::write(self.output.as_deref(), &budget, |output| {
                    list.write_csv(output)
                })?;
            }
            return terminal::show(&list, self.json, Status::Done);
        }
        let size = self
            .size
            .map_or_else(|| map::default_size(&game), |size| size as usize);
        let budget = terminal::with_progress(budget, "filling the table");
        if self.json && self.output.is_none() {
            let summary = map::OutcomeCounts::new(&game, size, &budget)?;
            drop(budget);
            return terminal::show(&summary, true, Status::Done);
        }
        format.expect_room(&game, size)?;
        let map = map::Map::new(&game, size, &budget)?;
        // The progress bar goes with its budget.
        let budget = budget.unwatched();
        let picture = Picture::new(&map, format);
        if self.output.is_none() {
            return terminal::finish(&picture.text(terminal::is_coloured()), Status::Done);
        }
        output::write(self.output.as_deref(), &budget, |output| {
            picture.write(output, &budget)
        })?;
        terminal::show(&map.summary, self.json, Status::Done)
    }
}
