//! The Grundy values of a game whose moves take fixed amounts from a heap, and may split what is left.
//!
//! A heap has as many splits as stones, but most need no look. The options are marked from the splits in
//! which one part is *listed*. Each value that is still unmarked is then searched for among the other splits,
//! many at a time, and the first that is not found is the heap's.
//!
//! A heap's *class* is twice its value plus its own parity, so the classes of two parts xor to twice the option's
//! value plus the parity of their sum. If all unlisted heaps are on one side of a [`Parity`], two of them
//! xor to an even class, and an odd one needs no search.
//!
//! A [`Plan`] says which heaps to list, and may name a period, which is used if the theorem of Guy and Smith accepts it.
//! Any plan gives the same values: a good one only gives them sooner.

use std::ops::Range;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::wide::widen;

/// Small, so that a vector instruction compares many.
pub(crate) type Nimber = u16;

/// So many heaps in a row are marked together, since their options lie side by side.
const BLOCK: usize = 16;
/// A place for every value, so that no mark needs a check, and a little more, so that rows differ in their cache sets.
const ROW: usize = (1 << Nimber::BITS) + 576;

/// The amounts that a move may take, by what it leaves. Each list rises, and only a split may take nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Takes {
    pub to_none: Vec<usize>,
    pub to_one: Vec<usize>,
    pub to_two: Vec<Splitting>,
}

/// Taking an amount, and leaving the rest as any two heaps that are not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Splitting {
    pub taken: usize,
    pub must_differ: bool,
}

/// Divides the classes in two, by the parity of their bits under a mask.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parity {
    pub mask: usize,
    /// The heaps on the other side are all listed.
    pub are_most_odd: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// Every heap up to this is listed.
    pub small: usize,
    pub parity: Parity,
    /// By class, whether its heaps are listed.
    pub is_listed: Vec<bool>,
    /// A start and a period to be tested.
    pub repeat: Option<(usize, usize)>,
    /// The work, in marks, after which a new plan is asked for.
    pub lifetime: u64,
}

/// Suggests a plan, given the values so far.
pub(crate) type Planner = fn(&Takes, &[Nimber]) -> Plan;

pub(crate) struct HeapValues {
    takes: Takes,
    values: Vec<Nimber>,
    /// The values from its end backwards, so that both parts of a split are read forwards.
    mirrored: Vec<Nimber>,
    /// A power of two above every value, and so above every xor of two.
    bound: usize,
    marks: Marks,
    planner: Planner,
    plan: Plan,
    /// The listed heaps from [`BLOCK`] on, in rising order, with their values.
    listed: Vec<(u32, Nimber)>,
    /// Set once all later values are known to repeat.
    period: Option<usize>,
    is_full: bool,
}

/// For each heap of the current block, which values are known to be options.
/// It is held flat, so that it comes zeroed from the allocator and its unused pages cost nothing.
struct Marks(Box<[bool; BLOCK * ROW]>);

impl Marks {
    fn new() -> Self {
        let marks = vec![false; BLOCK * ROW].try_into();
        Self(marks.expect("the lengths are the same"))
    }

    #[inline(always)]
    fn row(&self, place: usize) -> &[bool; ROW] {
        &self.0.as_chunks().0[place]
    }

    #[inline(always)]
    fn rows(&mut self) -> &mut [[bool; ROW]] {
        self.0.as_chunks_mut().0
    }
}

impl Splitting {
    /// What is left of `heap`, and the most that the smaller part can be, if that is not 0.
    #[inline(always)]
    pub fn of(self, heap: usize) -> Option<(usize, usize)> {
        let rest = heap.checked_sub(self.taken)?;
        let half = rest.saturating_sub(self.must_differ.into()) / 2;
        (half > 0).then_some((rest, half))
    }
}

#[inline(always)]
pub(crate) fn class(value: usize, stones: usize) -> usize {
    2 * value + stones % 2
}

impl Parity {
    #[inline(always)]
    pub fn is_odd(self, class: usize) -> bool {
        (class & self.mask).count_ones() % 2 == 1
    }

    #[inline(always)]
    pub fn is_rare(self, class: usize) -> bool {
        self.is_odd(class) != self.are_most_odd
    }
}

impl Plan {
    #[inline(always)]
    fn lists(&self, heap: usize, value: Nimber) -> bool {
        let class = class(value.into(), heap);
        heap >= BLOCK
            && (heap <= self.small
                || self.parity.is_rare(class)
                || self.is_listed.get(class) == Some(&true))
    }
}

impl HeapValues {
    pub const MAX_HEAPS: usize = 1 << 25;
    /// Work is counted in marks. So many make a step of a budget.
    const MARKS_OF_A_STEP: usize = 16;
    /// The splits that a search looks at together, the work of that, and the work of starting a search.
    pub const LANES: usize = 64;
    pub const WORK_OF_LANES: usize = 5;
    pub const WORK_OF_A_SEARCH: usize = 40;

    pub fn new(takes: Takes, planner: Planner) -> Self {
        Self {
            takes,
            values: Vec::new(),
            mirrored: Vec::new(),
            bound: 1,
            marks: Marks::new(),
            planner,
            plan: Plan::default(),
            listed: Vec::new(),
            period: None,
            is_full: false,
        }
    }

    pub fn takes(&self) -> &Takes {
        &self.takes
    }

    pub fn values(&self) -> &[Nimber] {
        &self.values
    }

    /// Whether the next value is too large to hold.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Works out the heaps below `count`. What was done before an error stays.
    pub fn extend(&mut self, count: usize, budget: &Budget) -> Result<()> {
        if count > Self::MAX_HEAPS {
            return Err(Error::undecided(
                "the table would pass the limit of 2^25 heaps",
            ));
        }
        while self.values.len() < count {
            if self.is_full {
                return Err(Error::undecided(
                    "a Grundy value would pass the limit of 65535",
                ));
            }
            let end = count.min(self.values.len() + 1024);
            if let Some(period) = self.period {
                budget.spend((end - self.values.len()) / 4)?;
                for heap in self.values.len()..end {
                    self.values.push(self.values[heap - period]);
                }
            } else {
                if self.mirrored.len() < end {
                    self.mirrored.splice(0..0, vec![0; end]);
                }
                widen(
                    #[inline(always)]
                    || self.fill(end, budget),
                )?;
            }
            budget.report(end, count.next_power_of_two());
        }
        Ok(())
    }

    /// Goes on to `end`, or until a period is found or a value is too large.
    #[inline(always)]
    fn fill(&mut self, end: usize, budget: &Budget) -> Result<()> {
        for heap in self.values.len()..end {
            let mut work: usize = 0;
            if heap % BLOCK == 0 {
                if self.plan.lifetime == 0 {
                    self.replan();
                }
                if self.period.is_some() {
                    break;
                }
                for row in self.marks.rows() {
                    row[..self.bound].fill(false);
                }
                work += self.mark_long_takes(heap) + self.mark_listed_splits(heap);
            }
            work += self.mark_near(heap);
            let Ok(value) = Nimber::try_from(self.mex(heap, &mut work)) else {
                self.is_full = true;
                break;
            };
            self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
            self.values.push(value);
            let place = self.mirrored.len() - 1 - heap;
            self.mirrored[place] = value;
            if self.plan.lists(heap, value) {
                self.listed.push((heap as u32, value));
            }
            self.plan.lifetime = self.plan.lifetime.saturating_sub(work as u64);
            budget.spend(work / Self::MARKS_OF_A_STEP)?;
        }
        Ok(())
    }

    /// Only between blocks, since a search relies on what the plan has had marked.
    #[inline(never)]
    fn replan(&mut self) {
        self.plan = (self.planner)(&self.takes, &self.values);
        let heaps = (0..).zip(self.values.iter().copied());
        self.listed = heaps
            .filter(|&(heap, value)| self.plan.lists(heap as usize, value))
            .collect();
        self.period = (self.plan.repeat)
            .filter(|&(start, period)| self.witnesses(start, period).is_some())
            .map(|(_, period)| period);
    }

    /// For the block from `first` on, marks the moves that leave no heap, or take [`BLOCK`] or more and leave one.
    /// They need no value of the block itself. Returns the work done.
    #[inline(always)]
    fn mark_long_takes(&mut self, first: usize) -> usize {
        let (values, marks) = (&self.values[..], self.marks.rows());
        for taken in within(&self.takes.to_none, first..first + BLOCK) {
            marks[taken - first][0] = true;
        }
        let long = within(&self.takes.to_one, BLOCK..first + BLOCK);
        for &taken in long {
            if taken < first {
                mark_each(marks, &values[first - taken..], 0);
            } else {
                for heap in taken + 1..first + BLOCK {
                    marks[heap - first][usize::from(values[heap - taken])] = true;
                }
            }
        }
        BLOCK * long.len()
    }

    /// The same for the splits with a listed part in which both have [`BLOCK`] or more.
    #[inline(always)]
    fn mark_listed_splits(&mut self, first: usize) -> usize {
        let (values, marks) = (&self.values[..], self.marks.rows());
        let mut work: usize = 0;
        for split in self.takes.to_two.iter().filter(|split| split.taken < first) {
            let rest = first - split.taken;
            let had_zero: [bool; BLOCK] = std::array::from_fn(|place| marks[place][0]);
            let fitting = self.listed.partition_point(|own| (own.0 as usize) < rest);
            for &(part, value) in &self.listed[..fitting] {
                mark_each(marks, &values[rest - part as usize..], value);
            }
            work += BLOCK * (fitting + 4);
            if split.must_differ {
                // Two equal parts may have marked 0. Its class is even there, so a search will tell.
                for place in (rest % 2..BLOCK).step_by(2) {
                    marks[place][0] = had_zero[place];
                }
            }
        }
        work
    }

    /// Marks the moves that take less than [`BLOCK`] and leave one heap, or split off less. Returns the work done.
    #[inline(always)]
    fn mark_near(&mut self, heap: usize) -> usize {
        let (values, row) = (&self.values[..], &mut self.marks.rows()[heap % BLOCK]);
        let Takes { to_one, to_two, .. } = &self.takes;
        for taken in to_one.iter().take_while(|&&taken| taken < BLOCK.min(heap)) {
            row[usize::from(values[heap - taken])] = true;
        }
        for (rest, half) in to_two.iter().filter_map(|split| split.of(heap)) {
            for part in 1..BLOCK.min(half + 1) {
                row[usize::from(values[part] ^ values[rest - part])] = true;
            }
        }
        64 + 2 * BLOCK * to_two.len()
    }

    #[inline(always)]
    fn mex(&self, heap: usize, work: &mut usize) -> usize {
        /// So many marks are passed over at once.
        const RUN: usize = 16;
        let row = &self.marks.row(heap % BLOCK)[..self.bound];
        for (start, marks) in (0..).step_by(RUN).zip(row.chunks(RUN)) {
            *work += 4;
            if marks == [true; RUN] {
                continue;
            }
            *work += 2 * RUN;
            for (value, &is_marked) in (start..).zip(marks) {
                if !is_marked && !self.has_split(heap, value, work) {
                    return value;
                }
            }
        }
        row.len()
    }

    /// Whether some split has this value, given that it is not marked.
    #[inline(always)]
    fn has_split(&self, heap: usize, value: usize, work: &mut usize) -> bool {
        for (rest, half) in self.takes.to_two.iter().filter_map(|split| split.of(heap)) {
            if self.plan.parity.is_odd(class(value, rest)) {
                continue;
            }
            // The mark of 0 may have been taken back.
            let done = if value == 0 {
                0
            } else {
                half.min(self.plan.small)
            };
            // The parts 1, 2, 3 and so on, beside rest - 1, rest - 2, rest - 3.
            let (smaller, smaller_tail) =
                self.values[1..][done..half].as_chunks::<{ Self::LANES }>();
            let (larger, larger_tail) = self.mirrored[self.mirrored.len() - rest..][done..half]
                .as_chunks::<{ Self::LANES }>();
            *work += Self::WORK_OF_A_SEARCH;
            for (smaller, larger) in smaller.iter().zip(larger) {
                *work += Self::WORK_OF_LANES;
                if has_xor(smaller, larger, value as Nimber) {
                    return true;
                }
            }
            if has_xor(smaller_tail, larger_tail, value as Nimber) {
                return true;
            }
        }
        false
    }
}

/// Those of the rising `amounts` that are in `range`.
#[inline(always)]
fn within(amounts: &[usize], range: Range<usize>) -> &[usize] {
    let below = &amounts[..amounts.partition_point(|&amount| amount < range.end)];
    &below[below.partition_point(|&amount| amount < range.start)..]
}

/// Marks for each heap of the block the xor of `value` and the one at its place in `others`.
#[inline(always)]
fn mark_each(marks: &mut [[bool; ROW]], others: &[Nimber], value: Nimber) {
    for (row, &other) in marks.iter_mut().zip(&others[..BLOCK]) {
        row[usize::from(other) ^ usize::from(value)] = true;
    }
}

/// Without a short cut, so that it becomes a few vector instructions.
#[inline(always)]
fn has_xor(left: &[Nimber], right: &[Nimber], wanted: Nimber) -> bool {
    let mut is_found = false;
    for (left, right) in left.iter().zip(right) {
        is_found |= left ^ right == wanted;
    }
    is_found
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;
    use crate::base::repeats::repeats;
    use crate::base::testing::config;

    fn by_definition(takes: &Takes, count: usize) -> Vec<Nimber> {
        let mut values: Vec<Nimber> = Vec::new();
        for heap in 0..count {
            let mut is_option = vec![false; 2 * count];
            is_option[0] = takes.to_none.contains(&heap);
            for taken in takes.to_one.iter().filter(|&&taken| taken < heap) {
                is_option[usize::from(values[heap - taken])] = true;
            }
            for split in &takes.to_two {
                let rest = heap.saturating_sub(split.taken);
                for part in (1..rest).filter(|part| !split.must_differ || 2 * part != rest) {
                    is_option[usize::from(values[part] ^ values[rest - part])] = true;
                }
            }
            values.push(is_option.iter().position(|is_option| !is_option).unwrap() as Nimber);
        }
        values
    }

    /// Each part of it is drawn at random. The period is often one that the latest values do have.
    fn any_plan(takes: &Takes, values: &[Nimber]) -> Plan {
        let seed = values
            .iter()
            .map(|&value| usize::from(value))
            .sum::<usize>();
        let mut rng = fastrand::Rng::with_seed((seed + takes.to_one.len()) as u64);
        let seen = repeats(values).min_by_key(|(start, period)| start + period);
        let drawn = Some((rng.usize(..300), rng.usize(..40)));
        Plan {
            small: [0, rng.usize(..64), usize::MAX][rng.usize(..7) / 3],
            parity: Parity {
                mask: rng.usize(..64),
                are_most_odd: rng.bool(),
            },
            is_listed: (0..rng.usize(..40)).map(|_| rng.u8(..4) == 0).collect(),
            repeat: [seen, drawn, Some((usize::MAX, usize::MAX))][rng.usize(..3)],
            lifetime: rng.u64(..10_000),
        }
    }

    fn takes() -> impl Strategy<Value = Takes> {
        let amounts = || btree_set(prop_oneof![1..6_usize, 1..70_usize], 0..5);
        let splits = btree_set((prop_oneof![0..4_usize, 0..40_usize], any::<bool>()), 0..3);
        let list = |set: BTreeSet<usize>| set.into_iter().collect();
        (amounts(), amounts(), splits).prop_map(move |(to_none, to_one, to_two)| Takes {
            to_none: list(to_none),
            to_one: list(to_one),
            to_two: (to_two.into_iter())
                .map(|(taken, must_differ)| Splitting { taken, must_differ })
                .collect(),
        })
    }

    #[test]
    fn a_value_that_is_too_large_ends_the_table() {
        let nim: Vec<usize> = (1..70_000).collect();
        let takes = Takes {
            to_none: nim.clone(),
            to_one: nim,
            to_two: Vec::new(),
        };
        let mut heaps = HeapValues::new(takes, |_, _| Plan::default());
        heaps.values = (0..=Nimber::MAX - BLOCK as Nimber).collect();
        heaps.bound = 1 << Nimber::BITS;
        assert!(
            heaps
                .extend(69_000, &Budget::default())
                .unwrap_err()
                .is_undecided()
        );
        assert!(heaps.is_full() && heaps.values().iter().copied().eq(0..=Nimber::MAX));
    }

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn any_plan_gives_the_values_of_the_definition(takes in takes(), steps in 1..3000_u64) {
            const COUNT: usize = 450;
            let mut heaps = HeapValues::new(takes.clone(), any_plan);
            // It is stopped and taken up again, in the middle of a block too.
            while heaps.extend(COUNT, &Budget::of_steps(steps)).is_err() {}
            prop_assert_eq!(heaps.values(), by_definition(&takes, COUNT));
        }
    }
}
