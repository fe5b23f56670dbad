//! What a sentence can say of digits. They are people's, and a number has no leading zeros.

use std::collections::BTreeSet;
use std::hash::Hash;

use super::Pattern;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::automaton::{Digits, Letter, Machine};

/// A property of one number, or from [`Self::LowestPlaceExceeds`] on, of two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    /// Its digits are those of this positive number, and then any zeros.
    Round(usize),
    /// It ends in an odd number of this digit.
    OddEnding(u8),
    /// With its places taken so many at a time, it ends in an odd number of groups of zeros.
    OddZeroGroups(u8),
    /// It has an odd number of this digit.
    OddCount(u8),
    OddLength,
    StartsWith(u8),
    EndsIn(u8),
    Has(u8),
    Matches(Pattern),
    /// The lowest place where the first has a digit other than 0 is worth more than the second.
    LowestPlaceExceeds,
    /// They end in equally many zeros.
    SameZeros,
    SameLength,
    /// The second's digits are the first's, and then a 0.
    Shifted,
    /// At some place, neither has a 0.
    Overlap,
}

impl Property {
    /// For each number, the least value at which everybody reads the property the same way.
    pub fn floors(&self, digits: Digits) -> Vec<i64> {
        match self {
            // 0 may pass for a Fibonacci number.
            Self::Round(_) => vec![matches!(digits, Digits::Metallic(_)).into()],
            Self::OddEnding(1..)
            | Self::OddCount(1..)
            | Self::StartsWith(1..)
            | Self::EndsIn(1..)
            | Self::Has(1..) => vec![0],
            Self::LowestPlaceExceeds => vec![1, 0],
            Self::SameZeros | Self::SameLength => vec![1, 1],
            Self::Shifted | Self::Overlap => vec![0, 0],
            _ => vec![1],
        }
    }

    /// Accepts the numbers that have it, as far as they reach their floors.
    pub fn machine(&self, digits: Digits, budget: &Budget) -> Result<Machine> {
        let reader = MachineMaker {
            digits,
            numbers: self.floors(digits).len(),
            budget,
        };
        match self {
            Self::Round(head) => {
                let head = digits.of(&(*head).into()).into_iter().rev();
                let single = |digit: u8| Pattern::Digit([digit].into());
                let zeros = Pattern::Repeated(Box::new(single(0)));
                reader.matching(&Pattern::Row(head.map(single).chain([zeros]).collect()))
            }
            Self::OddEnding(digit) => reader.flag(|is_odd, [own, _]| own == *digit && !is_odd),
            Self::OddZeroGroups(size) => {
                let size = usize::from(*size);
                reader.machine(
                    0,
                    |zeros, [own, _]| {
                        if own == 0 {
                            (zeros + 1) % (2 * size)
                        } else {
                            0
                        }
                    },
                    |&zeros| zeros >= size,
                )
            }
            Self::OddCount(digit) => reader.flag(|is_odd, [own, _]| is_odd != (own == *digit)),
            Self::OddLength => reader.flag(|is_odd, _| !is_odd),
            Self::StartsWith(digit) => reader.machine(
                None,
                |first, [own, _]| first.or(Some(own)),
                |first| *first == Some(*digit),
            ),
            Self::EndsIn(digit) => reader.flag(|_, [own, _]| own == *digit),
            Self::Has(digit) => reader.flag(|has, [own, _]| has || own == *digit),
            Self::Matches(pattern) => reader.matching(pattern),
            // A greedy spelling is below a place's worth just when it has not begun by that place.
            Self::LowestPlaceExceeds => reader.machine(
                (false, false),
                |&(has_begun, exceeds), [first, second]| {
                    let has_begun = has_begun || second > 0;
                    (has_begun, if first > 0 { !has_begun } else { exceeds })
                },
                |&(_, exceeds)| exceeds,
            ),
            Self::SameZeros => reader.flag(|is_same, both| match both {
                [0, 0] => is_same,
                _ => !both.contains(&0),
            }),
            Self::SameLength => reader.machine(
                None,
                |is_same, both| is_same.or(Some(!both.contains(&0))),
                |is_same| *is_same == Some(true),
            ),
            // The state is the digit that the first must have next.
            Self::Shifted => reader.machine(
                Some(0),
                |due, [first, second]| (*due == Some(first)).then_some(second),
                |due| *due == Some(0),
            ),
            Self::Overlap => reader.flag(|has, both| has || !both.contains(&0)),
        }
    }
}

/// Makes machines whose steps take a digit of each number. A missing second number is 0.
struct MachineMaker<'a> {
    digits: Digits,
    numbers: usize,
    budget: &'a Budget,
}

impl MachineMaker<'_> {
    fn machine<S: Clone + Eq + Hash>(
        &self,
        start: S,
        step: impl Fn(&S, [u8; 2]) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Machine> {
        let both = |letter: Letter| [0, 1].map(|number| self.digits.digit(letter, number) as u8);
        let step = |state: &S, letter: Letter| step(state, both(letter));
        Machine::new(self.digits, self.numbers, start, step, accepts, self.budget)
    }

    /// One whose state is its answer, at first no.
    fn flag(&self, step: impl Fn(bool, [u8; 2]) -> bool) -> Result<Machine> {
        self.machine(false, |&flag, both| step(flag, both), |&flag| flag)
    }

    fn matching(&self, pattern: &Pattern) -> Result<Machine> {
        self.machine(
            BTreeSet::from([vec![pattern.clone()]]),
            |rows, [digit, _]| {
                let left = rows.iter().flat_map(|row| Pattern::after(row, digit));
                left.collect()
            },
            |rows| rows.iter().any(|row| row.iter().all(Pattern::may_be_empty)),
        )
    }
}
