//! The map of who wins: one model, drawn as text, PNG, SVG or CSV.

mod png;
mod scene;
mod svg;
mod text;

use std::io::{self, Write};

use self::scene::Scene;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::kernel::game::Game;
use crate::table::{Counts, Outcome, Table, each_cell, volume};

/// A position's outcome; `None` if it is illegal.
type Cell = Option<Outcome>;
type Colour = [u8; 3];

/// By outcome code. Blue and orange are from Okabe and Ito's palette for colour-blind readers, and
/// the four differ in lightness too.
const COLOURS: [Colour; 4] = [
    [0x1A, 0x1A, 0x1A],
    [0x00, 0x72, 0xB2],
    [0xE6, 0x9F, 0x00],
    [0xDD, 0xDD, 0xDD],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MapFormat {
    Text,
    Png,
    Svg,
    Csv,
}

impl MapFormat {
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

/// The size of a map that fits a terminal.
pub(crate) fn default_size(game: &Game) -> usize {
    [200, 32, 8, 4][game.piles.len() - 1]
}

/// The positions with every pile below a size. The first pile runs across and the second up; the
/// others choose a panel. A single pile wraps into rows, which run down.
pub(crate) struct Picture<'a> {
    game: &'a Game,
    size: usize,
    /// In table order.
    cells: Vec<Cell>,
    pub counts: Counts,
    columns: usize,
    rows: usize,
    panels: usize,
}

impl<'a> Picture<'a> {
    pub fn new(game: &'a Game, size: usize, format: MapFormat, budget: &Budget) -> Result<Self> {
        let (sizes, (power, name)) = (vec![size; game.piles.len()], format.limit());
        if volume(&sizes).is_none_or(|cells| cells > 1 << power) {
            let error = Error::input(format!(
                "a map for {name} has at most {} positions",
                1 << power
            ));
            let smaller = if format == MapFormat::Png {
                "lower {}"
            } else {
                "write a PNG, or lower {}"
            };
            return Err(error
                .with_setting(Setting::MapSize, smaller)
                .with_setting(Setting::MapCounts, "or count with {}"));
        }
        let table = Table::build(game, &sizes, budget)?;
        let cells = table.legal_cells(game, |outcome| outcome, budget)?;
        let wrap = if format == MapFormat::Text {
            20
        } else {
            size.isqrt().next_multiple_of(20)
        };
        let columns = if sizes.len() == 1 {
            size.min(wrap)
        } else {
            size
        };
        let rows = if sizes.len() == 1 {
            size.div_ceil(columns)
        } else {
            size
        };
        Ok(Self {
            game,
            size,
            cells,
            counts: table.counts,
            columns,
            rows,
            panels: sizes.iter().skip(2).product(),
        })
    }

    pub fn write(&self, format: MapFormat, output: &mut dyn Write) -> io::Result<()> {
        match format {
            MapFormat::Text => output.write_all(self.text(false).as_bytes()),
            MapFormat::Png => png::write(&Scene::of(self), self, output),
            MapFormat::Svg => svg::write(&Scene::of(self), self, output),
            MapFormat::Csv => self.write_csv(output),
        }
    }

    /// Pile names are identifiers and outcomes are letters, so nothing here needs quoting.
    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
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
            let Some(outcome) = self.cells[cell] else {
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
        *self.cells.get(index)?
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
            .filter(|&outcome| self.counts.of(outcome) > 0);
        let illegal = (self.counts.total() < self.cells.len() as u64)
            .then(|| (None, "not a legal position".into()));
        shown
            .map(|outcome| (Some(outcome), summary(self.game, &self.counts, outcome)))
            .chain(illegal)
            .collect()
    }
}

/// "L: Chef wins whoever starts (595)".
pub(crate) fn summary(game: &Game, counts: &Counts, outcome: Outcome) -> String {
    let meaning = match Player::BOTH.map(|player| outcome.wins(player)) {
        [true, true] => "the player to move wins".into(),
        [false, false] => "the player to move loses".into(),
        [left_wins, _] => format!(
            "{} wins whoever starts",
            game.name(Player::Left.winner(left_wins))
        ),
    };
    format!("{}: {meaning} ({})", outcome.letter(), counts.of(outcome))
}
