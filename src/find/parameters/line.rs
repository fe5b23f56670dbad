//! One player's outcomes along the pile, for one value of each parameter.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::grid::{Cell, Grid};
use crate::find::period::Repetition;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::table::{Batch, Table};

/// The piles in a table for each unit of the parameters, in one try after another.
const LENGTHS: [usize; 3] = [12, 32, 96];

pub(super) struct OutcomeRow {
    pub parameters: Vec<usize>,
    pub repetition: Repetition,
    cells: Vec<Cell>,
}

impl OutcomeRow {
    /// Every line has so many piles.
    pub const SHORTEST: usize = 128;

    /// The lines of `game`, which is the one with these parameters.
    pub fn of(game: &Game, parameters: Vec<usize>, budget: &Budget) -> Result<[Self; 2]> {
        let scale: usize = parameters.iter().sum();
        for length in LENGTHS.map(|length| (length * (scale + 4)).max(Self::SHORTEST)) {
            let table = Table::build(game, &[length], budget)?;
            let line = |player: Player| -> Result<Option<Self>> {
                let cells = Grid::new(game, &table, player, budget)?.cells;
                let parameters = parameters.clone();
                Ok(Repetition::of(&cells).map(|repetition| Self {
                    parameters,
                    repetition,
                    cells,
                }))
            };
            if let (Some(left), Some(right)) = (line(Player::Left)?, line(Player::Right)?) {
                return Ok([left, right]);
            }
        }
        Err(Error::undecided(
            "for some parameters the outcomes show no short period",
        ))
    }

    /// The pile with the parameters.
    pub fn position(&self, pile: i64) -> Vec<Int> {
        let parameters = self.parameters.iter().map(|&value| Int::from(value));
        [Int::from(pile)].into_iter().chain(parameters).collect()
    }

    pub fn at(&self, pile: usize) -> Cell {
        self.cells
            .get(pile)
            .copied()
            .unwrap_or_else(|| self.in_the_end(pile))
    }

    /// The outcome that the period gives `pile`, even before it starts.
    pub fn in_the_end(&self, pile: usize) -> Cell {
        let Repetition { start, length } = self.repetition;
        self.cells[start + (pile + length - start % length) % length]
    }

    /// The pile after the last one that the period does not give.
    pub fn irregular_below(&self) -> usize {
        let is_irregular =
            |&pile: &usize| self.at(pile).is_some() && self.at(pile) != self.in_the_end(pile);
        (0..self.repetition.start)
            .rfind(is_irregular)
            .map_or(0, |last| last + 1)
    }

    /// Whether `formula`, over the pile and the parameters, gives every outcome in the table.
    pub fn obeys(&self, formula: &Expr, budget: &Budget) -> Result<bool> {
        let mut variables: Vec<Expr> = self.position(0).into_iter().map(Expr::Const).collect();
        variables[0] = Expr::Var(0);
        let Some(batch) = Batch::new(&formula.at(&variables, budget)?, 1) else {
            return Ok(false);
        };
        budget.spend(self.cells.len())?;
        let piles: Vec<i64> = (0..self.cells.len() as i64).collect();
        let mut pairs = self.cells.iter().zip(batch.values(&piles));
        Ok(pairs.all(|(&cell, claimed)| cell != Some(claimed == 0)))
    }
}
