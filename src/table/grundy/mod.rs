//! Grundy values by the definition, worked out as they are asked for and then kept.

mod plan;
mod quick;
mod searched;
mod swept;
mod takes;
#[cfg(test)]
mod tests;

use self::quick::QuickTable;
use self::searched::SearchedValues;
use self::swept::{MAX_SWEPT, NO_VALUE, SweptValues};
use super::descent::{Descent, Race};
use super::each_cell;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::kernel::game::{Point, Sum};
use crate::kernel::grundy::OctalTable;

/// The values of a sum without parameters.
pub(crate) struct GrundyTable {
    sum: Sum,
    quick: QuickTable,
    swept: SweptValues,
    searched: SearchedValues,
    /// For piles with fields.
    race: Race,
    /// The steps that the sweep and the search have had.
    steps: [u64; 2],
    /// The most that each field is expected to hold, where that is known.
    pub limits: Vec<Option<usize>>,
}

impl GrundyTable {
    pub fn new(sum: &Sum) -> Self {
        Self {
            sum: sum.clone(),
            quick: QuickTable::new(sum),
            swept: SweptValues::default(),
            searched: SearchedValues::default(),
            race: Race::default(),
            steps: [0; 2],
            limits: Vec::new(),
        }
    }

    pub fn sum(&self) -> &Sum {
        &self.sum
    }

    pub fn octal(&mut self) -> Option<&mut OctalTable> {
        self.quick.octal()
    }

    /// The value of each position with every pile below `side`, the last pile running fastest. An illegal one has none.
    pub fn below(&mut self, side: usize, budget: &Budget) -> Result<Vec<Option<u32>>> {
        if let Some(values) = self.quick.below(side, budget)? {
            return Ok(values.iter().map(|&value| Some(value.into())).collect());
        }
        self.swept.adopt(self.quick.outgrown());
        let sizes = vec![side; self.sum.heap().piles.len()];
        if sizes.len() == 1 && side <= MAX_SWEPT {
            self.swept.extend(&self.sum, side, budget)?;
            if let Some(values) = self.swept.values().get(..side) {
                return Ok(values
                    .iter()
                    .map(|&value| (value != NO_VALUE).then_some(value))
                    .collect());
            }
        }
        let cells: usize = sizes.iter().product();
        let mut values: Vec<Option<u32>> = Vec::new();
        each_cell(&sizes, |cell, piles| {
            budget.spend(4)?;
            budget.report(cell, cells);
            let position = Point::of(piles);
            let is_legal = self.sum.heap().is_legal(position.values(), budget)?;
            values.push(
                is_legal
                    .then(|| self.value(&position, budget))
                    .transpose()?,
            );
            Ok::<(), Error>(())
        })?;
        Ok(values)
    }

    /// The value of a legal position.
    pub fn value(&mut self, position: &Point, budget: &Budget) -> Result<u32> {
        if let Some(value) = self.quick.value(position, budget)? {
            return Ok(value.into());
        }
        self.swept.adopt(self.quick.outgrown());
        if let Some(pile) = self.swept.make_room(position, &self.limits)
            && let Some(value) = self.by_turns(position, pile, budget)?
        {
            return Ok(value);
        }
        self.search(position, budget)
    }

    fn search(&mut self, position: &Point, budget: &Budget) -> Result<u32> {
        let mut by_keys = |budget: &Budget| {
            (self.searched).value(&self.sum, position, self.swept.values(), budget)
        };
        let fields: Option<Vec<i64>> = position.values().iter().map(Int::small).collect();
        let Some(cell) = fields.filter(|fields| fields.len() > 1) else {
            return by_keys(budget);
        };
        let descent = || Descent::of_values(&self.sum);
        Ok(self
            .race
            .run(&cell, descent, |budget| Ok(by_keys(budget)? + 1), budget)?
            - 1)
    }

    /// The search needs only the piles that can be reached, and the sweep is far quicker for each. So they take turns,
    /// the search with a small part of the steps, since its own are slower, unless the sweep gets stuck.
    fn by_turns(&mut self, position: &Point, pile: usize, budget: &Budget) -> Result<Option<u32>> {
        let goes_on = |error: Error| budget.expect_more_after(error);
        // With fields the search is a descent, which needs few steps and much memory.
        let part: u64 = if position.values().len() > 1 { 64 } else { 16 };
        while pile >= self.swept.values().len() && !self.swept.is_stuck {
            let [by_sweep, by_search] = self.steps;
            let turn = by_sweep + 4 * pile as u64 + 1000;
            let (start, allowed) = (budget.spent(), (turn / part).saturating_sub(by_search));
            if allowed > 0 {
                let found = self.search(position, &budget.at_most(allowed));
                self.steps[1] += budget.spent() - start;
                match found {
                    Ok(value) => return Ok(Some(value)),
                    Err(error) if error.obstacle() == Some(Obstacle::Memory) => {}
                    Err(error) => goes_on(error)?,
                }
            }
            let start = budget.spent();
            let swept = self
                .swept
                .extend(&self.sum, pile + 1, &budget.at_most(turn));
            self.steps[0] += budget.spent() - start;
            swept.or_else(goes_on)?;
        }
        Ok(self.swept.values().get(pile).copied())
    }
}
