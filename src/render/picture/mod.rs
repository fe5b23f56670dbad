//! The map of who wins: one model, drawn as text, PNG, SVG or CSV.

mod plot;
mod png;
mod scene;
mod svg;
mod text;

use std::io::{self, Write};

pub use self::plot::write_values;
use self::scene::Scene;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::kernel::game::Game;
use crate::render::words::outcome_count;
use crate::report::map::{Map, OutcomeCounts};
use crate::table::{Outcome, each_cell, volume};

/// A position's outcome; `None` if it is illegal.
type Cell = Option<Outcome>;
type Colour = [u8; 3];

/// By outcome code. Blue, orange and purple are from Okabe and Ito's palette for colour-blind readers, and
/// the five differ in lightness too.
const COLOURS: [Colour; 5] = [
    [0x1A, 0x1A, 0x1A],
    [0x00, 0x72, 0xB2],
    [0xE6, 0x9F, 0x00],
    [0xDD, 0xDD, 0xDD],
    [0xCC, 0x79, 0xA7],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MapFormat {
    Text,
    Png,
    Svg,
    Csv,
}

/// Charges the work of writing to a budget.
type Spend<'a> = &'a dyn Fn(usize) -> io::Result<()>;

impl MapFormat {
    /// Refuses a map that is too large to draw, before its table is filled.
    pub fn expect_room(self, game: &Game, size: usize) -> Result<()> {
        let (power, name) = self.limit();
        if volume(&vec![size; game.piles.len()]).is_some_and(|cells| cells <= 1 << power) {
            return Ok(());
        }
        let error = Error::input(format!(
            "a map for {name} has at most {} positions",
            1 << power
        ));
        let smaller = if self == Self::Png {
            "lower {}"
        } else {
            "write a PNG, or lower {}"
        };
        Err(error
            .with_setting(Setting::MapSize, smaller)
            .with_setting(Setting::MapCounts, "or count with {}"))
    }

    /// The most positions drawn, as a power of two, and the format's name.
    fn limit(self) -> (u32, &'static str) {
        match self {
            Self::Text => (20, "the terminal"),
            Self::Svg => (22, "SVG"),
            Self::Csv => (26, "CSV"),
            Self::Png => (27, "PNG"),
        }
    }
}

/// The positions with every pile below a size. The first pile runs across and the second up; the
/// others choose a panel. A single pile wraps into rows, which run down.
pub struct Picture<'a> {
    game: &'a Game,
    size: usize,
    map: &'a Map,
    format: MapFormat,
    columns: usize,
    rows: usize,
    panels: usize,
}

impl<'a> Picture<'a> {
    pub fn new(map: &'a Map, format: MapFormat) -> Self {
        let OutcomeCounts { game, size, .. } = &map.summary;
        let size = *size;
        let mut picture = Self {
            game,
            size,
            map,
            format,
            columns: size,
            rows: size,
            panels: (2..game.piles.len()).map(|_| size).product(),
        };
        if picture.is_wrapped() {
            let wrap = if format == MapFormat::Text {
                20
            } else {
                size.isqrt().next_multiple_of(20)
            };
            picture.columns = size.min(wrap);
            picture.rows = size.div_ceil(picture.columns);
        }
        picture
    }

    /// Running out of `budget` gives an error that wraps ours.
    pub fn write(&self, output: &mut dyn Write, budget: &Budget) -> io::Result<()> {
        let spend = |steps: usize| budget.spend(steps).map_err(io::Error::other);
        match self.format {
            MapFormat::Text => output.write_all(self.text(false).as_bytes()),
            MapFormat::Png => png::write(&Scene::of(self), Some(self), output, &spend),
            MapFormat::Svg => svg::write(&Scene::of(self), Some(self), output, &spend),
            MapFormat::Csv => self.write_csv(output, &spend),
        }
    }

    /// Pile names are identifiers and outcomes are letters, so nothing here needs quoting.
    fn write_csv(&self, output: &mut dyn Write, spend: Spend<'_>) -> io::Result<()> {
        let taken = |name: &String| self.game.piles.contains(name);
        let heading =
            std::iter::successors(Some("outcome".to_string()), |name| Some(format!("{name}_")))
                .find(|name| !taken(name));
        writeln!(
            output,
            "{},{}",
            self.game.piles.join(","),
            heading.unwrap_or_default()
        )?;
        each_cell(&vec![self.size; self.game.piles.len()], |cell, piles| {
            spend(8)?;
            let Some(outcome) = self.map.cells[cell] else {
                return Ok(());
            };
            piles
                .iter()
                .try_for_each(|pile| write!(output, "{pile},"))?;
            writeln!(output, "{}", outcome.letter())
        })
    }

    fn is_wrapped(&self) -> bool {
        self.game.piles.len() == 1
    }

    /// Rows count from the top.
    fn cell(&self, panel: usize, column: usize, row: usize) -> Cell {
        let index = if self.is_wrapped() {
            self.row_label(row) + column
        } else {
            (column * self.size + self.row_label(row)) * self.panels + panel
        };
        *self.map.cells.get(index)?
    }

    fn row_label(&self, row: usize) -> usize {
        if self.is_wrapped() {
            row * self.columns
        } else {
            self.size - 1 - row
        }
    }

    /// What runs across, and what the rows are labelled with.
    fn axes(&self) -> [&str; 2] {
        if self.is_wrapped() {
            ["+", &self.game.piles[0]]
        } else {
            [&self.game.piles[0], &self.game.piles[1]]
        }
    }

    fn panel_title(&self, panel: usize) -> String {
        match &self.game.piles[..] {
            [_, _, third] => format!("{third} = {panel}"),
            [_, _, third, fourth] => format!(
                "{third} = {}, {fourth} = {}",
                panel / self.size,
                panel % self.size
            ),
            _ => String::new(),
        }
    }

    /// Each kind of cell in the picture, and what it means.
    fn legend(&self) -> Vec<(Cell, String)> {
        let shown = Outcome::ALL
            .into_iter()
            .filter(|&outcome| self.map.summary.counts.of(outcome) > 0);
        let illegal = (self.map.summary.counts.total() < self.map.cells.len() as u64)
            .then(|| (None, "not a legal position".into()));
        shown
            .map(|outcome| (Some(outcome), outcome_count(&self.map.summary, outcome)))
            .chain(illegal)
            .collect()
    }
}
