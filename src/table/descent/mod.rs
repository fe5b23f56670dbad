//! A depth-first search that keeps its results in a box of cells, and runs wholly in the machine.
//!
//! It needs no order of the cells, and visits only those that play reaches. Where those fill a fair part of a box,
//! it is many times quicker than a search by keys. It knows no cycles or errors, and leaves them to that search.

mod cases;
mod code;
mod outcomes;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

pub(crate) use self::cases::CaseDescent;
use self::code::{Code, MAX_COORDINATE};
pub(super) use self::outcomes::{LOST, WON};
use super::{each_cell, volume};
use crate::base::budget::{self, Budget};
use crate::base::error::Result;

use crate::machine::{Bank, Ending};

/// The search by keys has the first so many steps alone, which settle most small questions.
const HEAD_START: u64 = 20_000;
/// A box may have this many cells, and more for each step of work so far. So a sparse game wastes little on one.
const FREE_CELLS: u64 = 1 << 20;
const CELLS_PER_STEP: u64 = 64;
/// After so many steps, its code is compiled if it ever will be.
const WARM: u64 = 8_000_000;
/// A box that grows is held twice, and the search by keys needs room too.
const MAX_BYTES: usize = budget::MEMORY / 4;

/// A cell is 0 until it has its result.
pub(super) struct Descent {
    code: Code,
    /// For each coordinate. They are empty at first.
    spans: Vec<Range<i64>>,
}

/// Why a descent has no result.
enum Setback {
    /// It needs a larger box than it was allowed.
    Cramped,
    /// A fault, a cycle, or a box that is past all limits.
    Hopeless,
}

/// Gives a descent and a search by keys turns at the same questions.
#[derive(Default)]
pub(super) struct Race {
    descent: Option<Descent>,
    steps: u64,
    is_over: bool,
}

impl Race {
    /// The result of a cell that a descent has passed through.
    pub fn recall(&self, cell: &[i64]) -> Option<u32> {
        self.descent.as_ref()?.get(cell)
    }

    /// The result of `cell`. `by_keys` must give the same, and keep what it has solved when it runs out of steps.
    pub fn run(
        &mut self,
        cell: &[i64],
        new_descent: impl Fn() -> Descent,
        mut by_keys: impl FnMut(&Budget) -> Result<u32>,
        budget: &Budget,
    ) -> Result<u32> {
        let is_near = cell
            .iter()
            .all(|own| own.unsigned_abs() < MAX_COORDINATE as u64);
        while is_near && !self.is_over {
            if self.steps >= HEAD_START {
                let descent = self.descent.get_or_insert_with(&new_descent);
                match descent.solve(cell, &mut self.steps, budget)? {
                    Ok(result) => return Ok(result),
                    Err(Setback::Cramped) => {}
                    Err(Setback::Hopeless) => {
                        (self.descent, self.is_over) = (None, true);
                    }
                }
            }
            let before = budget.spent();
            let found = by_keys(&budget.at_most(HEAD_START + self.steps));
            self.steps += budget.spent() - before;
            match found {
                Ok(result) => return Ok(result),
                Err(error) => budget.expect_more_after(error)?,
            }
        }
        by_keys(budget)
    }
}

fn lengths(spans: &[Range<i64>]) -> Vec<usize> {
    spans
        .iter()
        .map(|span| (span.end - span.start) as usize)
        .collect()
}

fn place_in(spans: &[Range<i64>], cell: impl IntoIterator<Item = i64>) -> Option<usize> {
    spans
        .iter()
        .zip(cell)
        .try_fold(0, |place: usize, (span, own)| {
            let length = (span.end - span.start) as usize;
            span.contains(&own)
                .then(|| place * length + (own - span.start) as usize)
        })
}

/// The cells of the box `from` in the larger box `to`. Rows without a result are not touched, and so take no memory.
fn moved<T: Copy + Default + Eq>(cells: &[T], from: &[Range<i64>], to: &[Range<i64>]) -> Vec<T> {
    let mut moved = vec![T::default(); lengths(to).iter().product()];
    let mut rows = lengths(from);
    let length = std::mem::replace(&mut rows[from.len() - 1], 1);
    let _ = each_cell(&rows, |row, offsets| {
        let own = &cells[row * length..][..length];
        if own
            .iter()
            .fold(false, |any, cell| any | (*cell != T::default()))
        {
            let first = from
                .iter()
                .zip(offsets)
                .map(|(span, &offset)| span.start + offset as i64);
            moved[place_in(to, first).ok_or(())?..][..length].copy_from_slice(own);
        }
        Ok::<(), ()>(())
    });
    moved
}

impl Descent {
    fn new(code: Code) -> Self {
        Self {
            spans: vec![0..0; code.cell.len()],
            code,
        }
    }

    fn get(&self, cell: &[i64]) -> Option<u32> {
        let (place, memory) = (
            place_in(&self.spans, cell.iter().copied())?,
            &self.code.routine.memory,
        );
        let result = match self.code.bank {
            Bank::Cells => memory.cells[place].into(),
            _ => memory.values[place],
        };
        (result != 0).then_some(result)
    }

    /// Adds its work to `steps`.
    fn solve(
        &mut self,
        root: &[i64],
        steps: &mut u64,
        budget: &Budget,
    ) -> Result<Result<u32, Setback>> {
        let mut wanted = root.to_vec();
        loop {
            if let Some(result) = self.get(root) {
                return Ok(Ok(result));
            }
            if let Err(setback) = self.make_room(&wanted, FREE_CELLS + CELLS_PER_STEP * *steps) {
                return Ok(Err(setback));
            }
            let before = budget.spent();
            // A run cannot be compiled once it is under way, so the first few are short.
            let most = if *steps < WARM {
                HEAD_START + *steps
            } else {
                u64::MAX
            };
            let ending = self.code.run(root, &self.spans, &budget.at_most(most));
            *steps += budget.spent() - before;
            match ending {
                Ok(Ending::Fault) => return Ok(Err(Setback::Hopeless)),
                Ok(_) => {}
                Err(error) => budget.expect_more_after(error)?,
            }
            wanted = self
                .code
                .cell
                .iter()
                .map(|&own| self.code.routine.get(own))
                .collect();
        }
    }

    /// Widens the box to hold `cell`, with room to spare if it may have so many cells.
    fn make_room(&mut self, cell: &[i64], allowed: u64) -> Result<(), Setback> {
        if place_in(&self.spans, cell.iter().copied()).is_some() {
            return Ok(());
        }
        if !cell
            .iter()
            .all(|own| own.unsigned_abs() < MAX_COORDINATE as u64 / 4)
        {
            return Err(Setback::Hopeless);
        }
        let widened = |part: i64| {
            let widen = |(span, &own): (&Range<i64>, &i64)| {
                let spare = (span.end - span.start) / part;
                match own {
                    _ if own >= span.end => span.start..(own + 1).max(span.end + spare),
                    _ if own < span.start => own.min(span.start - spare)..span.end.max(1),
                    _ => span.clone(),
                }
            };
            self.spans
                .iter()
                .zip(cell)
                .map(widen)
                .collect::<Vec<Range<i64>>>()
        };
        let most = MAX_BYTES
            / if self.code.bank == Bank::Cells {
                1
            } else {
                size_of::<u32>()
            };
        let fits =
            |spans: &Vec<Range<i64>>| volume(&lengths(spans)).is_some_and(|cells| cells <= most);
        let spans = [widened(1), widened(4)]
            .into_iter()
            .find(fits)
            .ok_or(Setback::Hopeless)?;
        if lengths(&spans).iter().product::<usize>() as u64 > allowed {
            return Err(Setback::Cramped);
        }
        let memory = &mut self.code.routine.memory;
        match self.code.bank {
            Bank::Cells => memory.cells = moved(&memory.cells, &self.spans, &spans),
            _ => memory.values = moved(&memory.values, &self.spans, &spans),
        }
        self.spans = spans;
        Ok(())
    }
}
