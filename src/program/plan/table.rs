//! What a table program does: its axes, the order of its cells, and the loops of its moves.

use super::cost::MAX_BYTES;
use super::loops::MoveLoops;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::judge::input::{Input, Rounds, approximate};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, MAX_NAMES};

/// An axis starts at its least value if that is negative or at least this much, and else at zero.
const OFFSET_FROM: i64 = 1000;

/// Its expressions are over the piles, the parameters, the names of a move, and then the axes' tops.
#[derive(Clone)]
pub(crate) struct TablePlan {
    /// The outermost first.
    pub axes: Vec<Axis>,
    /// If there are any, the cells go by the total of the piles with these weights, and not axis by axis.
    pub weights: Option<Vec<Int>>,
    /// Which cells are filled.
    pub within: Expr,
    /// For each player; for one alone if the game is impartial.
    pub moves: Vec<Vec<MoveLoops>>,
    /// Whether the moves lead from a loss to the positions that win by moving there.
    pub marks_forward: bool,
    /// Whether a cell has the moves of the one before it on the last axis, and `moves` are only those that it adds.
    pub is_running: bool,
    /// Whether a cell holds the Grundy value of one pile of a sum. A move's target is then, for each part
    /// that its move leaves, the pile, the parameters and how many times it stands.
    pub holds_values: bool,
    /// For single piles that move apart: the kind of each. A cell is then pile 0 as a size, and pile 1 as a kind.
    pub kinds: Vec<usize>,
    /// The level of the layout in whose rounds the table is filled.
    pub level: usize,
    pub variables: Vec<Interval>,
    /// For a whole file, in which a repetition with no limit counts once.
    pub steps: f64,
}

#[derive(Clone)]
pub(crate) struct Axis {
    pub variable: usize,
    pub low: Int,
    pub high: Int,
    /// Whether the axis need only go up to the case's own value.
    pub follows_case: bool,
    /// Stands for where it ends.
    pub top_variable: usize,
    pub is_falling: bool,
    /// Whether its last cell stands for the larger values too, as far as the plan's `variables` go.
    pub is_clipped: bool,
}

impl TablePlan {
    pub(super) fn with_loop_bounds(mut self) -> Self {
        for one in self.moves.iter().flatten().flat_map(|nest| &nest.loops) {
            self.variables[one.variable] = self.variables[one.variable]
                .clone()
                .union(one.bounds.clone());
        }
        self
    }

    /// How many of the largest tables a file is worth.
    pub fn tables(&self, input: &Input) -> Rounds {
        let follows = |variable: usize| {
            self.axes
                .iter()
                .any(|axis| axis.variable == variable && axis.follows_case)
        };
        input.rounds(self.level, &follows)
    }

    pub fn cells(&self) -> f64 {
        self.axes
            .iter()
            .map(|axis| approximate(&(&axis.high - &axis.low)) + 1.0)
            .product()
    }

    pub fn bytes(&self) -> f64 {
        self.cells()
            * if self.holds_values {
                8.0
            } else {
                self.moves.len() as f64
            }
    }

    pub(super) fn expect_room(&self, game: &Game) -> Result<()> {
        if self.bytes() <= MAX_BYTES {
            return Ok(());
        }
        Err(Error::undecided(format!(
            "a table for {} would have {:.0e} positions, past 256 MB",
            self.extent(game),
            self.cells()
        )))
    }

    /// "n up to 1000 and k up to 5".
    pub(super) fn extent(&self, game: &Game) -> String {
        let one =
            |axis: &Axis| format!("`{}` up to {}", game.variables()[axis.variable], axis.high);
        crate::base::text::list(self.axes.iter().map(one), "and")
    }
}

impl Axis {
    pub(super) fn new(game: &Game, variable: usize, bounds: &Interval) -> Self {
        Self {
            variable,
            low: bounds.low.clone().unwrap_or_default(),
            high: bounds.high.clone().unwrap_or_default(),
            follows_case: false,
            top_variable: game.width() + MAX_NAMES + variable,
            is_falling: false,
            is_clipped: false,
        }
    }

    /// The value at the axis's first place in the table.
    pub fn origin(&self) -> Int {
        if !self.low.is_negative() && self.low < OFFSET_FROM.into() {
            Int::ZERO
        } else {
            self.low.clone()
        }
    }
}
