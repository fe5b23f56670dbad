//! The Grundy values of an octal game, and the theorem of Guy and Smith, which rests on them.
//!
//! A heap has as many splits as stones, but most need no look. Call a value odd or even by the parity
//! of its bits under a mask, and a heap rare if its value is even. Two heaps that are not rare have an
//! even xor, so the few splits with a rare part give every odd option. An even value is searched
//! for among the other splits only if it stands below the first odd one that is missing, and the search
//! ends at its first find. Any mask gives the same values: a good one only gives them sooner.

use std::sync::Arc;

use super::{Function, Grundy, Method, Recurrence};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::wide::widen;
use crate::kernel::ending::Ending;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Sum};
use crate::kernel::theorem::Theorem;

/// Small, so that a vector instruction compares many.
pub(crate) type Nimber = u16;

pub(crate) struct OctalTable {
    game: Arc<Game>,
    /// The amounts whose taking may leave no heap, one heap and two heaps, each in increasing order.
    takes: [Vec<usize>; 3],
    values: Vec<Nimber>,
    /// The values from its end backwards, so that both parts of a split are read forwards.
    mirrored: Vec<Nimber>,
    /// A power of two above every value, and so above every xor of two.
    bound: usize,
    hint: ParityHint,
    parity: Parity,
    /// The rare heaps but 0, in increasing order, with their values.
    rare: Vec<(u32, Nimber)>,
}

/// What tells rare heaps from the rest. In some games it goes by the heap's own parity too.
#[derive(Clone, Copy)]
pub(crate) struct Parity {
    pub mask: Nimber,
    /// If set, a heap counts as one more bit where it differs in parity from this.
    pub shift: Option<usize>,
}

/// Suggests a parity, given the values so far, a power of two above them, and the least take that may split a heap.
pub(crate) type ParityHint = fn(&[Nimber], usize, usize) -> Option<Parity>;

impl Parity {
    /// No heap is rare, and so every value has to be searched for.
    const NONE: Self = Self {
        mask: 0,
        shift: None,
    };

    fn is_odd(self, value: usize, stones: usize) -> bool {
        let of_heap = self.shift.map_or(0, |_| stones);
        ((value as Nimber & self.mask).count_ones() as usize + of_heap) % 2 == 1
    }

    fn is_rare(self, value: Nimber, heap: usize) -> bool {
        self.mask != 0 && !self.is_odd(value.into(), heap + self.shift.unwrap_or(0))
    }
}

impl OctalTable {
    pub const MAX_HEAPS: usize = 1 << 25;

    /// An empty table, if the sum is an octal game.
    pub fn with_hint(sum: &Sum, hint: ParityHint) -> Option<Self> {
        let code = sum.octal_code()?;
        let takes = |bit: u8| {
            code.iter()
                .filter(|(_, digit)| *digit & bit != 0)
                .map(|(taken, _)| *taken)
                .collect()
        };
        Some(Self {
            game: Arc::clone(sum.game()),
            takes: [1, 2, 4].map(takes),
            values: Vec::new(),
            mirrored: Vec::new(),
            bound: 1,
            hint,
            parity: Parity::NONE,
            rare: Vec::new(),
        })
    }

    pub fn values(&self) -> &[Nimber] {
        &self.values
    }

    pub fn has_splits(&self) -> bool {
        !self.takes[2].is_empty()
    }

    /// Works out the heaps below `count`. What was done before an error stays.
    pub fn extend(&mut self, count: usize, budget: &Budget) -> Result<()> {
        if count > Self::MAX_HEAPS {
            return Err(Error::undecided(
                "the table would pass the limit of 2^25 heaps",
            ));
        }
        while self.values.len() < count {
            if self.values.len() == self.mirrored.len() {
                let room = (2 * self.values.len()).max(64);
                self.mirrored
                    .splice(0..0, vec![0; room - self.values.len()]);
                self.choose_parity();
            }
            let end = count.min(self.mirrored.len()).min(self.values.len() + 1024);
            widen(
                #[inline(always)]
                || self.fill(end, budget),
            )?;
            budget.report(end, count.next_power_of_two());
        }
        Ok(())
    }

    #[inline(always)]
    fn fill(&mut self, end: usize, budget: &Budget) -> Result<()> {
        let mut is_option: Vec<bool> = Vec::new();
        for heap in self.values.len()..end {
            is_option.clear();
            is_option.resize(self.bound, false);
            let mut steps = self.mark_options(heap, &mut is_option);
            let mut value: usize = 0;
            while value < self.bound
                && (is_option[value] || self.has_common_split(heap, value, &mut steps))
            {
                value += 1;
            }
            budget.spend(steps / 12)?;
            self.bound = self.bound.max((value + 1).next_power_of_two());
            let value = Nimber::try_from(value)
                .map_err(|_| Error::undecided("a Grundy value would pass the limit of 65535"))?;
            self.values.push(value);
            let place = self.mirrored.len() - 1 - heap;
            self.mirrored[place] = value;
            if heap > 0 && self.parity.is_rare(value, heap) {
                self.rare.push((heap as u32, value));
            }
        }
        Ok(())
    }

    /// Marks the value of each move that leaves under two heaps or a rare one. Returns the work done.
    #[inline(always)]
    fn mark_options(&self, heap: usize, is_option: &mut [bool]) -> usize {
        let [to_none, to_one, to_two] = &self.takes;
        let values = &self.values[..];
        is_option[0] = to_none.contains(&heap);
        for taken in to_one.iter().take_while(|&&taken| taken < heap) {
            is_option[usize::from(values[heap - taken])] = true;
        }
        for taken in to_two.iter().take_while(|&&taken| taken < heap) {
            let rest = heap - taken;
            for &(part, value) in self.rare.iter().take_while(|rare| (rare.0 as usize) < rest) {
                is_option[usize::from(value ^ values[rest - part as usize])] = true;
            }
        }
        16 + to_one.len() + to_two.len() * self.rare.len()
    }

    /// Whether some split has this value, given that none with a rare part has.
    #[inline(always)]
    fn has_common_split(&self, heap: usize, value: usize, steps: &mut usize) -> bool {
        const LANES: usize = 64;
        for taken in self.takes[2].iter().take_while(|&&taken| taken < heap) {
            let rest = heap - taken;
            if self.parity.is_odd(value, rest) {
                continue;
            }
            // The parts 1, 2, 3 and so on, beside rest - 1, rest - 2, rest - 3.
            let (smaller, smaller_tail) = self.values[1..1 + rest / 2].as_chunks::<LANES>();
            let (larger, larger_tail) =
                self.mirrored[self.mirrored.len() - rest..][..rest / 2].as_chunks::<LANES>();
            for (smaller, larger) in smaller.iter().zip(larger) {
                *steps += 4;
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

    fn choose_parity(&mut self) {
        let Some(&shift) = self.takes[2].first() else {
            return;
        };
        let hint = (self.hint)(&self.values, self.bound, shift);
        self.parity = hint
            .filter(|parity| parity.mask != 0)
            .unwrap_or(Parity::NONE);
        let heaps = (0..).zip(self.values.iter().copied()).skip(1);
        self.rare = heaps
            .filter(|&(heap, value)| self.parity.is_rare(value, heap as usize))
            .collect();
    }

    /// The theorem, if the table repeats with this period from `start` on for long enough.
    ///
    /// With t the largest take and s = max(start, 1), let g(n + p) = g(n) for s <= n < 2s + p + t. A later
    /// heap n + p and the heap n then have the same options: the larger part of a split of the first is
    /// at least s + p, and can lose p; that of the second is at least s, and can gain it. Without
    /// splits, s <= n < s + t is enough.
    pub fn prove(&self, start: usize, period: usize) -> Option<Theorem<Grundy>> {
        let largest_take = self.takes.iter().flatten().max().copied().unwrap_or(0);
        let from = start.max(1);
        let end = from + largest_take + if self.has_splits() { from + period } else { 0 };
        let heaps = end + period;
        let values = self.values.get(..heaps)?;
        if period == 0 || values[from..end] != values[from + period..] {
            return None;
        }
        let value =
            |heap: usize| Some(values[heap.min(from + heap.saturating_sub(from) % period)].into());
        let recurrence = Recurrence {
            start: from,
            period,
            saltus: 0,
        }
        .least(&value);
        let statement = Grundy {
            function: Function::Formula(recurrence.formula(&value)),
            recurrence: Some(recurrence),
            method: Method::GuySmith { heaps },
        };
        Some(Theorem::new(
            Arc::clone(&self.game),
            Expr::TRUE,
            Ending::of_one_pile(),
            statement,
        ))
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
