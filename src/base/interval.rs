//! A range of integers.

use crate::base::int::Int;

/// The values from `low` to `high`, both included. A missing end is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

impl Interval {
    pub fn new(low: impl Into<Int>, high: impl Into<Int>) -> Self {
        Self {
            low: Some(low.into()),
            high: Some(high.into()),
        }
    }

    pub fn at_least(low: impl Into<Int>) -> Self {
        Self {
            low: Some(low.into()),
            high: None,
        }
    }

    pub fn at_most(high: impl Into<Int>) -> Self {
        Self {
            low: None,
            high: Some(high.into()),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!((&self.low, &self.high), (Some(low), Some(high)) if low > high)
    }

    pub fn contains(&self, value: &Int) -> bool {
        self.low.iter().all(|low| low <= value) && self.high.iter().all(|high| value <= high)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.into_iter().chain(other.high).min(),
        }
    }

    pub fn never_below(&self, bound: i64) -> bool {
        self.low
            .as_ref()
            .is_some_and(|low| *low >= Int::from(bound))
    }

    /// The most binary digits that a value's magnitude has.
    pub fn bits(&self) -> Option<usize> {
        Some(self.low.as_ref()?.bits().max(self.high.as_ref()?.bits()))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.zip(other.low).map(|(a, b)| a.min(b)),
            high: self.high.zip(other.high).map(|(a, b)| a.max(b)),
        }
    }
}
