//! Fitting a few cases, each a condition and a term, to values at sample points.

use fixedbitset::FixedBitSet;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::bits::samples_where;
use crate::kernel::expr::{Expr, Op};

const MAX_CASES: usize = 6;

/// An expression with its value at every point.
#[derive(Clone)]
pub(super) struct ValueColumn {
    pub expr: Expr,
    pub values: Vec<i64>,
}

impl ValueColumn {
    pub fn of(expr: Expr, points: &[Vec<Int>], budget: &Budget) -> Result<Self> {
        let value = |point: &Vec<Int>| Ok(expr.eval(point, budget)?.small().unwrap_or(-1));
        Ok(Self {
            values: points.iter().map(value).collect::<Result<_>>()?,
            expr,
        })
    }

    pub fn constant(value: i64, points: usize) -> Self {
        Self {
            expr: Expr::int(value),
            values: vec![value; points],
        }
    }

    /// `self op other`. A divisor is positive at every point.
    pub fn op(&self, op: Op, other: &Self) -> Self {
        let apply = |(&left, &right): (&i64, &i64)| match op {
            Op::Div => left.div_euclid(right),
            Op::Mod => left.rem_euclid(right),
            Op::BitXor => left ^ right,
            _ => op.holds(&left, &right).into(),
        };
        Self {
            expr: self.expr.clone().op(op, other.expr.clone()),
            values: self.values.iter().zip(&other.values).map(apply).collect(),
        }
    }
}

/// The terms and the conditions to choose from, for the values `wanted`.
pub(super) struct CaseFitter<'a> {
    wanted: &'a [i64],
    /// Each term with the points where it is wrong.
    terms: Vec<(Expr, FixedBitSet)>,
    conditions: Vec<(Expr, FixedBitSet)>,
}

impl<'a> CaseFitter<'a> {
    pub fn new(wanted: &'a [i64]) -> Self {
        Self {
            wanted,
            terms: Vec::new(),
            conditions: Vec::new(),
        }
    }

    pub fn add_term(&mut self, term: &ValueColumn) {
        let wrong = samples_where(
            term.values
                .iter()
                .zip(self.wanted)
                .map(|(value, wanted)| value != wanted),
        );
        self.terms.push((term.expr.clone(), wrong));
    }

    /// Adds the condition and its opposite.
    pub fn add_condition(&mut self, condition: &ValueColumn) {
        for holds in [true, false] {
            let expr = if holds {
                condition.expr.clone()
            } else {
                !condition.expr.clone()
            };
            self.conditions.push((
                expr,
                samples_where(condition.values.iter().map(|&value| (value != 0) == holds)),
            ));
        }
    }

    /// Takes the case that settles the most points that are left, until one term suits all the rest.
    pub fn fit(mut self, budget: &Budget) -> Result<Option<Expr>> {
        self.terms.sort_by_key(|term| term.0.size());
        self.conditions.sort_by_key(|condition| condition.0.size());
        let mut left = samples_where(self.wanted.iter().map(|_| true));
        let mut cases: Vec<(&Expr, &Expr)> = Vec::new();
        while cases.len() < MAX_CASES {
            if let Some(otherwise) = self.term_for(&left) {
                let wrap = |rest: Expr, (when, term): &(&Expr, &Expr)| {
                    Expr::If(Box::new([(*when).clone(), (*term).clone(), rest]))
                };
                return Ok(Some(cases.iter().rev().fold(otherwise.clone(), wrap)));
            }
            let mut best: Option<(usize, &(Expr, FixedBitSet), &Expr)> = None;
            for condition in &self.conditions {
                budget.spend(left.len().div_ceil(64) + self.terms.len())?;
                let covered = &left & &condition.1;
                let count = covered.count_ones(..);
                if count > best.map_or(0, |best| best.0)
                    && let Some(term) = self.term_for(&covered)
                {
                    best = Some((count, condition, term));
                }
            }
            let Some((_, (when, holds), term)) = best else {
                break;
            };
            left.difference_with(holds);
            cases.push((when, term));
        }
        Ok(None)
    }

    fn term_for(&self, points: &FixedBitSet) -> Option<&Expr> {
        self.terms
            .iter()
            .find(|term| term.1.is_disjoint(points))
            .map(|term| &term.0)
    }
}
