//! Grundy values by the definition, worked out as they are asked for and then kept.

mod plan;
mod quick;
mod run;
mod takes;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use self::quick::QuickTable;
use self::run::OptionRun;
use super::each_cell;
use super::search::endless_play;
use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::kernel::game::{Point, Sum};
use crate::kernel::grundy::{Nimber, OctalTable};

/// In place of a value: nothing is known, or the pile's options are being worked out.
const UNKNOWN: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;
/// One pile below this has its place in a vector.
const MAX_DENSE: usize = 1 << 25;
/// The most positions that are kept in a map, or wait on the stack.
const MAX_HELD: usize = budget::MEMORY / 4 / size_of::<Point>();

/// The values of a sum without parameters.
pub(crate) struct GrundyTable {
    sum: Sum,
    /// For each family of moves, the quick way through its options, if there is one.
    runs: Vec<Option<OptionRun>>,
    quick: QuickTable,
    known: ValueStore,
    options: OptionSet,
}

#[derive(Default)]
struct ValueStore {
    dense: Vec<u32>,
    sparse: FxHashMap<Point, u32>,
}

/// A set of values that is emptied at no cost. Its room is a power of two above every known value.
struct OptionSet {
    stamps: Vec<u32>,
    stamp: u32,
}

impl ValueStore {
    fn place(position: &Point) -> Option<usize> {
        match position.values() {
            [pile] => pile.index().filter(|&pile| pile < MAX_DENSE),
            _ => None,
        }
    }

    fn get(&self, position: &Point) -> u32 {
        let known = match Self::place(position) {
            Some(place) => self.dense.get(place),
            None => self.sparse.get(position),
        };
        known.copied().unwrap_or(UNKNOWN)
    }

    fn set(&mut self, position: &Point, value: u32) {
        let Some(place) = Self::place(position) else {
            self.sparse.insert(position.clone(), value);
            return;
        };
        if place >= self.dense.len() {
            self.dense.resize(place + 1, UNKNOWN);
        }
        self.dense[place] = value;
    }
}

impl OptionSet {
    #[inline]
    fn insert(&mut self, value: u32) {
        let last = self.stamps.len() - 1;
        self.stamps[value as usize & last] = self.stamp;
    }

    fn clear(&mut self) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.stamps.fill(0);
            1
        });
    }

    /// The least value that is missing, for which it makes room.
    fn mex(&mut self) -> u32 {
        let room = self.stamps.len();
        let mex = self.stamps.iter().position(|&stamp| stamp != self.stamp);
        if mex.is_none() {
            self.stamps.resize(2 * room, 0);
        }
        mex.unwrap_or(room) as u32
    }
}

impl GrundyTable {
    pub fn new(sum: &Sum) -> Self {
        Self {
            sum: sum.clone(),
            runs: sum.families().map(OptionRun::of).collect(),
            quick: QuickTable::new(sum),
            known: ValueStore::default(),
            options: OptionSet {
                stamps: vec![0],
                stamp: 0,
            },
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
        let sizes = vec![side; self.sum.heap().piles.len()];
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
        let outgrown = self.quick.outgrown();
        if outgrown.len() > self.known.dense.len() {
            self.known.dense = outgrown.iter().map(|&value| value.into()).collect();
            let room = self.options.stamps.len().max(1 << Nimber::BITS);
            self.options.stamps.resize(room, 0);
        }
        if self.known.get(position) == UNKNOWN {
            let mut stack: Vec<Point> = vec![position.clone()];
            let result = self.work_out(&mut stack, budget);
            for unfinished in &stack {
                if self.known.get(unfinished) == OPEN {
                    self.known.set(unfinished, UNKNOWN);
                }
            }
            result?;
        }
        Ok(self.known.get(position))
    }

    /// Works out the positions on `stack`, the last first. One whose options are not all known stays there,
    /// open, below those that are missing; so the open ones are a line of play, and meeting one is a cycle.
    fn work_out(&mut self, stack: &mut Vec<Point>, budget: &Budget) -> Result<()> {
        while let Some(position) = stack.last().cloned() {
            if self.known.get(&position) < OPEN {
                stack.pop();
                continue;
            }
            self.known.set(&position, OPEN);
            let mut missing = self.mark_options(&position, budget)?;
            if missing.is_empty() {
                self.known.set(&position, self.options.mex());
                continue;
            }
            if let Some(repeated) = missing.iter().find(|part| self.known.get(part) == OPEN) {
                return Err(self.cycle(stack, repeated));
            }
            if stack.len() + missing.len() + self.known.sparse.len() > MAX_HELD {
                return Err(budget::out_of_memory("the table of Grundy values"));
            }
            // The smallest is likely to need none of the others.
            missing.sort_unstable_by(|a, b| b.cmp(a));
            missing.dedup();
            stack.append(&mut missing);
        }
        Ok(())
    }

    fn cycle(&self, stack: &[Point], repeated: &Point) -> Error {
        let from = stack
            .iter()
            .rposition(|position| position == repeated)
            .unwrap_or(0);
        let open = stack[from..]
            .iter()
            .filter(|position| self.known.get(position) == OPEN);
        endless_play(open.chain([repeated]).map(Point::brief).collect())
    }

    /// Marks the values of the options of `position`, and returns the parts that have none yet.
    fn mark_options(&mut self, position: &Point, budget: &Budget) -> Result<Vec<Point>> {
        self.options.clear();
        let mut missing: Vec<Point> = Vec::new();
        for (family, run) in self.sum.families().zip(&self.runs) {
            if let Some(run) = run
                && run.mark(
                    position.values(),
                    &self.known.dense,
                    &mut self.options,
                    budget,
                )?
            {
                continue;
            }
            let _ = self
                .sum
                .each_option(family, position, budget, &mut |parts| {
                    let mut xor: u32 = 0;
                    for (part, count) in parts {
                        match self.known.get(part) {
                            UNKNOWN | OPEN => missing.push(part.clone()),
                            value if count.bit(0) => xor ^= value,
                            _ => {}
                        }
                    }
                    self.options.insert(xor);
                    Ok(if missing.len() > MAX_HELD {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                })?;
        }
        Ok(missing)
    }
}
