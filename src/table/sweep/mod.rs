//! One cell at a time, by the machine, in an order in which moves lead to earlier cells.
//!
//! A cell is won as soon as one move leads to a loss, and lost only if all its targets are solved. So any order and
//! any box give right outcomes, and a poor choice gives fewer.

mod cell;
mod grid;
mod plan;
mod rays;

use self::cell::CellRoutine;
use self::grid::{Gaps, MAX_CELLS, SOLVED};
use self::plan::{Plan, Survey};
use super::pace::Pace;
use super::{Outcome, Table, cell_of, each_cell, volume};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::wide::widen;
use crate::kernel::game::Game;
use crate::machine::{Ending, INSTRUCTIONS_PER_STEP};

/// The most cells of one sweep that may be a fault, and the most sweeps after the first.
const MAX_FAULTS: usize = 64;
const MAX_ROUNDS: usize = 4;
/// The unsolved cells that are looked at before the next sweep.
const SAMPLES: usize = 16;

/// The cells of a box, in the order of a table.
pub(crate) struct Swept {
    pub(super) sizes: Vec<usize>,
    cells: Vec<u8>,
}

/// Fills the whole of `table`, or returns false.
pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let sizes = table.sizes.clone();
    let has_all = |swept: &Swept| {
        each_cell(&sizes, |_, piles| swept.has(piles).then_some(()).ok_or(())).is_ok()
    };
    let Some(swept) = Swept::new(game, &sizes, &has_all, budget)? else {
        return Ok(false);
    };
    if swept.sizes == sizes {
        swept.store(table);
        return Ok(true);
    }
    each_cell(&sizes, |cell, piles| {
        if let Some(outcome) = swept.outcome(swept.cell(piles)) {
            table.record(cell, outcome);
        }
        budget.spend(1)
    })?;
    Ok(true)
}

/// A plan that suits the moves from `samples` too, if there is one.
fn improved(plan: &Plan, samples: &[Vec<usize>], survey: &mut Survey<'_>) -> Result<Option<Plan>> {
    let mut sizes = plan.sizes.clone();
    for piles in samples {
        let highest = survey.visit(piles)?;
        for pile in 0..sizes.len() {
            if highest[pile] >= sizes[pile] {
                let closed = survey.size_for(pile, piles, MAX_CELLS)?.unwrap_or(0);
                let least = highest[pile].saturating_add(1).max(2 * plan.sizes[pile]);
                sizes[pile] = closed.max(least);
            }
        }
    }
    let fits = volume(&sizes).is_some_and(|cells| cells <= MAX_CELLS);
    Ok(survey
        .order()
        .filter(|_| fits)
        .map(|order| Plan { sizes, order }))
}

/// The cells, or else the piles at which the faults became too many.
fn run(game: &Game, plan: &Plan, gaps: Gaps, budget: &Budget) -> Result<Result<Swept, Vec<usize>>> {
    let cells = plan.cells();
    let mut pace = Pace::new(cells, 0.25, budget)?;
    let CellRoutine {
        mut routine,
        piles,
        count,
        instructions,
    } = CellRoutine::new(game, plan, gaps, budget);
    let steps = |cells: usize| cells * instructions / INSTRUCTIONS_PER_STEP;
    // With room to fill up the last word of a table.
    routine.memory.cells = vec![0; cells.next_multiple_of(32)];
    routine.memory.cells.truncate(cells);
    let (mut done, mut faults): (usize, usize) = (0, 0);
    while done < cells {
        let stretch = (if done == 0 { 16 } else { 4096 + cells / 128 }).min(cells - done);
        for (&pile, value) in piles.iter().zip(plan.piles_after(done)) {
            routine.set(pile, value as i64);
        }
        routine.set(count, stretch as i64);
        let ending = routine.run(budget)?;
        let advanced = stretch - routine.get(count) as usize;
        budget.spend(steps(advanced))?;
        // Once it is under way, all that is to come counts.
        routine.warm(steps(if done == 0 && ending == Ending::Done {
            cells
        } else {
            0
        }) as u64);
        done += advanced;
        if ending == Ending::Fault {
            if gaps == Gaps::Fault || faults == MAX_FAULTS {
                return Ok(Err(plan.piles_after(done)));
            }
            (done, faults) = (done + 1, faults + 1);
        }
        pace.keep(done, budget)?;
    }
    Ok(Ok(Swept {
        sizes: plan.sizes.clone(),
        cells: routine.memory.cells,
    }))
}

impl Swept {
    /// Tries the table's own box and order. If some move defeats those, it looks for a larger box and another order that give what `is_enough`.
    pub(super) fn new(
        game: &Game,
        sizes: &[usize],
        is_enough: &dyn Fn(&Self) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if !volume(sizes).is_some_and(|cells| (1..=MAX_CELLS).contains(&cells)) {
            return Ok(None);
        }
        let mut plan = Plan::rising(sizes);
        let mut samples = match run(game, &plan, Gaps::Fault, budget)? {
            Ok(swept) => return Ok(Some(swept)),
            Err(piles) => vec![piles, sizes.iter().map(|size| size - 1).collect()],
        };
        let mut survey = Survey::new(game, budget);
        for round in 0..MAX_ROUNDS {
            match improved(&plan, &samples, &mut survey)? {
                Some(better) if round == 0 || better != plan => plan = better,
                _ => break,
            }
            match run(game, &plan, Gaps::StayUnsolved, budget)? {
                Ok(swept) if is_enough(&swept) => return Ok(Some(swept)),
                Ok(swept) => samples = swept.some_gaps(),
                Err(_) => break,
            }
        }
        Ok(None)
    }

    /// The piles of a few unsolved cells, from all over the box.
    fn some_gaps(&self) -> Vec<Vec<usize>> {
        let (stored, length) = (
            Plan::rising(&self.sizes),
            self.cells.len().div_ceil(SAMPLES),
        );
        let gap = |(part, cells): (usize, &[u8])| {
            Some(stored.piles_after(part * length + memchr::memchr(0, cells)?))
        };
        self.cells
            .chunks(length)
            .enumerate()
            .filter_map(gap)
            .collect()
    }

    fn cell(&self, piles: &[usize]) -> usize {
        cell_of(&self.sizes, piles.iter().copied().map(Some)).expect("the box only grows")
    }

    /// Whether the cell of these piles is worked out.
    pub(super) fn has(&self, piles: &[usize]) -> bool {
        self.cells[self.cell(piles)] != 0
    }

    /// There is none where the cell is illegal or unsolved.
    #[inline]
    pub(super) fn outcome(&self, cell: usize) -> Option<Outcome> {
        let own = self.cells[cell];
        (own & SOLVED != 0).then_some(Outcome(!own & 3))
    }

    /// Fills an empty table of the same sizes.
    fn store(mut self, table: &mut Table) {
        let mut counts: [u64; 4] = [0; 4];
        self.cells.resize(self.cells.len().next_multiple_of(32), 0);
        let words = table.words.iter_mut().zip(self.cells.as_chunks::<32>().0);
        widen(
            #[inline(always)]
            || {
                for (word, cells) in words {
                    let (wins, solved) = packed(cells);
                    let [left, right] = [wins, wins >> 1].map(|wins| wins & (u64::MAX / 3));
                    for (count, bits) in counts.iter_mut().zip([solved, left, right, left & right])
                    {
                        *count += u64::from(bits.count_ones());
                    }
                    *word = wins;
                }
            },
        );
        table.counts.add(counts);
    }
}

/// The outcomes of these cells as a table has them, and a word with a bit for each that is solved.
#[inline(always)]
fn packed(cells: &[u8; 32]) -> (u64, u64) {
    /// Brings the two low bits of four bytes side by side in the highest.
    const GATHER: u32 = 1 << 24 | 1 << 18 | 1 << 12 | 1 << 6;
    let (mut wins, mut solved): ([u8; 8], [u8; 8]) = Default::default();
    for (at, four) in cells.as_chunks::<4>().0.iter().enumerate() {
        let four = u32::from_le_bytes(*four);
        let own = four >> SOLVED.ilog2() & (u32::MAX / 255);
        [wins[at], solved[at]] =
            [!four & (3 * own), own].map(|bits| (bits.wrapping_mul(GATHER) >> 24) as u8);
    }
    (u64::from_le_bytes(wins), u64::from_le_bytes(solved))
}
