//! One player's half of a table, a byte a cell, as the formula finders read it.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::find::rule::Rule;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::table::{Batch, Table, each_stretch};

/// Whether the player wins; `None` where the position is illegal.
pub(super) type Cell = Option<bool>;

pub(super) struct Grid {
    pub sizes: Vec<usize>,
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn new(game: &Game, table: &Table, player: Player, budget: &Budget) -> Result<Self> {
        let cells = table.legal_cells(game, |outcome| outcome.wins(player), budget)?;
        Ok(Self {
            sizes: table.sizes.clone(),
            cells,
        })
    }

    /// Shows `visit` each legal position where `formula` is wrong, with the truth, while it returns true.
    /// Returns whether it always did.
    fn each_mistake(
        &self,
        formula: &Expr,
        budget: &Budget,
        mut visit: impl FnMut(Vec<usize>, bool) -> bool,
    ) -> Result<bool> {
        let Some(batch) = Batch::new(formula, self.sizes.len()) else {
            return Ok(false);
        };
        let nodes = formula.nodes().len();
        let compared = each_stretch(&self.sizes, |first, rows| {
            budget.spend(nodes * rows.len() / 32)?;
            for ((piles, claimed), &truth) in rows
                .chunks(self.sizes.len())
                .zip(batch.values(rows))
                .zip(&self.cells[first..])
            {
                if truth == Some(claimed == 0)
                    && !visit(
                        piles.iter().map(|&pile| pile as usize).collect(),
                        claimed == 0,
                    )
                {
                    return Err(None);
                }
            }
            Ok(())
        });
        compared
            .map(|()| true)
            .or_else(|error: Option<Error>| error.map_or(Ok(false), Err))
    }

    pub fn matches(&self, rule: &Rule, budget: &Budget) -> Result<bool> {
        self.each_mistake(&rule.formula(), budget, |_, _| false)
    }

    /// `rule` with the exceptions that make it match, unless one is not `allowed`.
    pub fn complete(
        &self,
        mut rule: Rule,
        allowed: impl Fn(&[usize]) -> bool,
        budget: &Budget,
    ) -> Result<Option<Rule>> {
        /// With more exceptions than this, a formula has missed the point.
        const MAX_EXCEPTIONS: usize = 50_000;
        let matched = self.each_mistake(&rule.body(), budget, |piles, wins| {
            let (is_allowed, exceptions) =
                (allowed(&piles), &mut rule.exceptions[usize::from(wins)]);
            exceptions.push(piles);
            is_allowed && exceptions.len() < MAX_EXCEPTIONS
        })?;
        Ok(matched.then_some(rule))
    }
}
