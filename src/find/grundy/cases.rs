//! Fitting a few cases, each a condition and a term, to values at sample points.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};

const MAX_CASES: usize = 6;

/// An expression with its value at every point.
#[derive(Clone)]
pub(super) struct Term {
    pub expr: Expr,
    pub values: Vec<i64>,
}

/// Some of the points.
type Points = Vec<u64>;

impl Term {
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

fn points_where(holds: impl Iterator<Item = bool>) -> Points {
    let holds: Vec<bool> = holds.collect();
    holds
        .chunks(64)
        .map(|word| {
            word.iter()
                .rev()
                .fold(0, |bits: u64, &holds| bits << 1 | u64::from(holds))
        })
        .collect()
}

/// The terms and the conditions to choose from, for the values `wanted`.
pub(super) struct Cases<'a> {
    wanted: &'a [i64],
    /// Each term with the points where it is wrong.
    terms: Vec<(Expr, Points)>,
    conditions: Vec<(Expr, Points)>,
}

impl<'a> Cases<'a> {
    pub fn new(wanted: &'a [i64]) -> Self {
        Self {
            wanted,
            terms: Vec::new(),
            conditions: Vec::new(),
        }
    }

    pub fn add_term(&mut self, term: &Term) {
        let wrong = points_where(
            term.values
                .iter()
                .zip(self.wanted)
                .map(|(value, wanted)| value != wanted),
        );
        self.terms.push((term.expr.clone(), wrong));
    }

    /// Adds the condition and its opposite.
    pub fn add_condition(&mut self, condition: &Term) {
        for holds in [true, false] {
            let expr = if holds {
                condition.expr.clone()
            } else {
                !condition.expr.clone()
            };
            self.conditions.push((
                expr,
                points_where(condition.values.iter().map(|&value| (value != 0) == holds)),
            ));
        }
    }

    /// Takes the case that settles the most points that are left, until one term suits all the rest.
    pub fn fit(mut self, budget: &Budget) -> Result<Option<Expr>> {
        self.terms.sort_by_key(|term| term.0.size());
        self.conditions.sort_by_key(|condition| condition.0.size());
        let mut left = points_where(self.wanted.iter().map(|_| true));
        let mut cases: Vec<(&Expr, &Expr)> = Vec::new();
        while cases.len() < MAX_CASES {
            if let Some(otherwise) = self.term_for(&left) {
                let wrap = |rest: Expr, (when, term): &(&Expr, &Expr)| {
                    Expr::If(Box::new([(*when).clone(), (*term).clone(), rest]))
                };
                return Ok(Some(cases.iter().rev().fold(otherwise.clone(), wrap)));
            }
            let mut best: Option<(u32, &(Expr, Points), &Expr)> = None;
            for condition in &self.conditions {
                budget.spend(left.len() + self.terms.len())?;
                let covered: Points = left
                    .iter()
                    .zip(&condition.1)
                    .map(|(left, holds)| left & holds)
                    .collect();
                let count: u32 = covered.iter().map(|word| word.count_ones()).sum();
                if count > best.map_or(0, |best| best.0)
                    && let Some(term) = self.term_for(&covered)
                {
                    best = Some((count, condition, term));
                }
            }
            let Some((_, (when, holds), term)) = best else {
                break;
            };
            left.iter_mut()
                .zip(holds)
                .for_each(|(left, holds)| *left &= !holds);
            cases.push((when, term));
        }
        Ok(None)
    }

    fn term_for(&self, points: &Points) -> Option<&Expr> {
        let is_right = |wrong: &Points| {
            wrong
                .iter()
                .zip(points)
                .all(|(wrong, points)| wrong & points == 0)
        };
        self.terms
            .iter()
            .find(|term| is_right(&term.1))
            .map(|term| &term.0)
    }
}
