//! Values that repeat, perhaps rising by the same amount each time.

use std::collections::BTreeMap;

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, List, Op};

/// g(n + period) = g(n) + saltus for every n from `start` on. The illegal piles repeat too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub start: usize,
    pub period: usize,
    pub saltus: i64,
}

/// The value of a pile, unless that is illegal.
type PileValues<'a> = &'a dyn Fn(usize) -> Option<i64>;

impl Recurrence {
    /// A formula with more numbers than this is of no use to a reader, or to the mex step.
    pub const MAX_READABLE: usize = 400;

    pub fn holds_at(self, pile: usize, values: PileValues<'_>) -> bool {
        values(pile).map(|value| value + self.saltus) == values(pile + self.period)
    }

    /// The least period and then the least start of values that obey this recurrence. It looks at
    /// the piles below `start + 2 * period`. The least period divides every other.
    pub fn least(self, values: PileValues<'_>) -> Self {
        let shorter = |period: usize| {
            let times = (self.period / period) as i64;
            let shorter = Self {
                period,
                saltus: self.saltus / times,
                ..self
            };
            let mut round = self.start..self.start + self.period;
            (self.saltus % times == 0 && round.all(|pile| shorter.holds_at(pile, values)))
                .then_some(shorter)
        };
        let mut divisors = (1..self.period).filter(|&period| self.period.is_multiple_of(period));
        let mut least = divisors.find_map(shorter).unwrap_or(self);
        while least.start > 0 && least.holds_at(least.start - 1, values) {
            least.start -= 1;
        }
        least
    }

    /// One round of values with the rise taken out, by the pile's remainder. An illegal pile has 0.
    pub fn round(self, values: PileValues<'_>) -> Vec<i64> {
        let mut round: Vec<i64> = vec![0; self.period];
        for pile in self.start..self.start + self.period {
            let rise = self.saltus * (pile / self.period) as i64;
            round[pile % self.period] = values(pile).map_or(0, |value| value - rise);
        }
        round
    }

    /// A formula for all the values: `in_the_end`, which gives them from `start` on and cannot fail, after
    /// its exceptions. There is none if they are too many to read.
    pub fn with_exceptions(self, in_the_end: Expr, values: PileValues<'_>) -> Option<Expr> {
        let budget = Budget::of_steps(u64::MAX);
        let mut exceptions: BTreeMap<i64, Vec<Int>> = BTreeMap::new();
        let mut room = Self::MAX_READABLE;
        for pile in 0..self.start {
            if let Some(value) = values(pile)
                && in_the_end.eval(&[pile.into()], &budget).ok()? != value.into()
            {
                room = room.checked_sub(1)?;
                exceptions.entry(value).or_default().push(pile.into());
            }
        }
        let except = |rest: Expr, (value, piles): (i64, Vec<Int>)| {
            Expr::If(Box::new([
                Expr::Var(0).among(piles),
                Expr::int(value),
                rest,
            ]))
        };
        // Each value nests one deeper, and no reader of expressions goes very deep.
        (exceptions.len() <= 40).then(|| exceptions.into_iter().rev().fold(in_the_end, except))
    }

    /// A formula for values without a saltus, as a textbook has it if that is short, and else as a table.
    pub(super) fn formula(self, values: PileValues<'_>) -> Expr {
        let item = |items: Vec<i64>, index: Expr| {
            Expr::Item(
                Box::new(List::Values(items.into_iter().map(Int::from).collect())),
                Box::new(index),
            )
        };
        let pile = Expr::Var(0);
        if self.period <= Self::MAX_READABLE {
            let in_the_end = match self.round(values)[..] {
                [only] => Expr::int(only),
                ref round => item(round.to_vec(), pile.clone().with(Op::Mod, self.period)),
            };
            if let Some(formula) = self.with_exceptions(in_the_end, values) {
                return formula;
            }
        }
        let table = (0..self.start + self.period).map(|pile| values(pile).unwrap_or(0));
        let in_round = pile
            .clone()
            .with(Op::Sub, self.start)
            .with(Op::Mod, self.period)
            .with(Op::Add, self.start);
        item(table.collect(), pile.op(Op::Min, in_round))
    }
}
