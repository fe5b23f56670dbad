//! Sums of unknowns with whole coefficients.

use std::collections::BTreeMap;

use crate::base::int::Int;

/// `constant + Σ coefficient × unknown`, with no zero coefficient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Linear<K> {
    pub terms: BTreeMap<K, Int>,
    pub constant: Int,
}

impl<K: Ord + Clone> Linear<K> {
    pub fn constant(constant: Int) -> Self {
        Self {
            terms: BTreeMap::new(),
            constant,
        }
    }

    pub fn unknown(unknown: K) -> Self {
        Self {
            terms: BTreeMap::from([(unknown, Int::ONE)]),
            constant: Int::ZERO,
        }
    }

    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    /// `self + factor × other`.
    pub fn plus_times(mut self, factor: &Int, other: &Self) -> Self {
        for (unknown, coefficient) in &other.terms {
            let sum = self.terms.entry(unknown.clone()).or_default();
            *sum = &*sum + &(factor * coefficient);
        }
        self.terms.retain(|_, coefficient| !coefficient.is_zero());
        self.constant = &self.constant + &(factor * &other.constant);
        self
    }

    pub fn plus(self, other: &Self) -> Self {
        self.plus_times(&Int::ONE, other)
    }

    pub fn minus(self, other: &Self) -> Self {
        self.plus_times(&Int::from(-1), other)
    }

    pub fn times(&self, factor: &Int) -> Self {
        Self::constant(Int::ZERO).plus_times(factor, self)
    }
}

pub(crate) fn dot(a: &[Int], b: &[Int]) -> Int {
    a.iter()
        .zip(b)
        .fold(Int::ZERO, |sum, (a, b)| &sum + &(a * b))
}
