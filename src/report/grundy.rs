//! A game's Grundy values: the first few, and what gives them all.

use super::Conclusion;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::check::{self, GrundyFunction, Known};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Sum};
use crate::kernel::grundy::{Function, Recurrence};
use crate::table::{GrundyTable, each_cell, volume};

/// The most values in a report.
pub const MAX_VALUES: usize = 1 << 25;
/// So few values are worked out before any rule is sought, so that they stay if the time runs out.
const FEW: usize = 1 << 11;

pub struct GrundyValues {
    pub(crate) game: Game,
    /// The least values of the game's parameters, to which `values` belong.
    pub(crate) parameters: Vec<Int>,
    /// Every pile is below it.
    pub(crate) side: usize,
    /// The last pile runs fastest. An illegal position has none.
    pub(crate) values: Vec<Option<u32>>,
    /// What gives all the values, or why nothing was found; unless nothing was sought.
    pub(crate) rule: Option<Result<Known>>,
}

impl GrundyValues {
    /// The values where every pile is below `count`.
    pub fn alone(game: &Game, count: Option<usize>, budget: &Budget) -> Result<Self> {
        Sum::of(game)?;
        game.expect_fixed()?;
        Self::first(game, side(game, count)?, budget)
    }

    /// The same for the least parameters, if there are any.
    pub(crate) fn first(game: &Game, side: usize, budget: &Budget) -> Result<Self> {
        let (parameters, mut table) = least_table(game, budget)?;
        Ok(Self {
            game: game.clone(),
            parameters,
            side,
            values: table.below(side, budget)?,
            rule: None,
        })
    }

    /// The same with their formula, period or automaton.
    pub fn with_rule(game: &Game, count: Option<usize>, budget: &Budget) -> Result<Self> {
        let sum = Sum::of(game)?;
        let side = side(game, count)?;
        let (parameters, mut table) = least_table(game, budget)?;
        // Where a table is slow, a formula may still give many values at once.
        let is_quick = side <= FEW || game.width() > 1 || table.octal().is_some();
        let values = is_quick.then(|| table.below(side, budget)).transpose()?;
        let rule = check::values(&sum, &mut table, budget);
        let values = match (values, &rule) {
            (_, Err(error)) if !error.is_undecided() => return Err(error.clone()),
            (Some(values), _) => values,
            (None, Ok(known)) if let (Some(_), Some(values)) = (known.proof(), known.values()) => {
                evaluated(&sum, &values.function, side, budget)?
            }
            (None, _) => table.below(side, budget)?,
        };
        Ok(Self {
            game: game.clone(),
            parameters,
            side,
            values,
            rule: Some(rule),
        })
    }

    pub fn conclusion(&self) -> Conclusion {
        match &self.rule {
            None => Conclusion::Settled,
            Some(rule) => rule.as_ref().map_or(Conclusion::Undecided, Conclusion::of),
        }
    }

    pub(crate) fn function(&self) -> Option<&GrundyFunction> {
        self.rule.as_ref()?.as_ref().ok()?.values()
    }

    /// Shows `visit` each legal position with its value.
    pub(crate) fn each<E>(
        &self,
        mut visit: impl FnMut(&[usize], u32) -> Result<(), E>,
    ) -> Result<(), E> {
        each_cell(&vec![self.side; self.game.piles.len()], |cell, piles| {
            self.values[cell].map_or(Ok(()), |value| visit(piles, value))
        })
    }

    /// The formula, if there is one that a person can read.
    pub(crate) fn formula(&self) -> Option<&Expr> {
        self.function()?.readable_formula()
    }

    /// The lines that define what the formula calls and the game lacks.
    pub(crate) fn definitions(&self) -> Vec<String> {
        let formula = self.formula();
        formula.map_or(Vec::new(), |own| own.new_definitions(&self.game))
    }

    pub(crate) fn recurrence(&self) -> Option<Recurrence> {
        self.function()?.recurrence
    }
}

/// The least values of the parameters, and the table of the game that they make.
fn least_table(game: &Game, budget: &Budget) -> Result<(Vec<Int>, GrundyTable)> {
    let case = game.least_parameters(budget)?;
    let sum = if game.has_parameters() {
        Sum::of(&game.played_in(&case, budget)?)
    } else {
        Sum::of(game)
    };
    Ok((game.parameters_in(&case).to_vec(), GrundyTable::new(&sum?)))
}

fn side(game: &Game, count: Option<usize>) -> Result<usize> {
    let side = count.unwrap_or(if game.piles.len() == 1 { 100 } else { 10 });
    match volume(&vec![side; game.piles.len()]) {
        Some(..=MAX_VALUES) => Ok(side),
        _ => Err(Error::input(
            "the count is past the limit of 2^25 values in all",
        )),
    }
}

fn evaluated(
    sum: &Sum,
    function: &Function,
    count: usize,
    budget: &Budget,
) -> Result<Vec<Option<u32>>> {
    let value = |pile: usize| {
        budget.spend(4)?;
        let pile = [Int::from(pile)];
        if !sum.heap().is_legal(&pile, budget)? {
            return Ok(None);
        }
        let value = function
            .value(&pile, budget)?
            .small()
            .and_then(|value| u32::try_from(value).ok());
        value
            .map(Some)
            .ok_or_else(|| Error::undecided("a Grundy value would pass the limit of 2^32"))
    };
    (0..count).map(value).collect()
}
