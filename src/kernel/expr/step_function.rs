//! Conditions that only compare one term with constants, such as `n % 7 < 2 or n % 7 == 5`.

use super::{Expr, Unary};
use crate::base::int::Int;

/// A condition as a function of its term's value.
pub(crate) struct StepFunction<'a> {
    pub term: &'a Expr,
    /// In increasing order: each `v` such that the truth differs between `v` and `v + 1`.
    pub flips: Vec<Int>,
    /// The truth below all the flips.
    lowest: bool,
}

impl<'a> StepFunction<'a> {
    pub fn of(condition: &'a Expr) -> Option<Self> {
        match condition {
            Expr::Unary(Unary::Not, operand) => Self::of(operand).map(|steps| Self {
                lowest: !steps.lowest,
                ..steps
            }),
            Expr::In(term, members) => Some(Self::around(term, members, |value| {
                members.binary_search(value).is_ok()
            })),
            Expr::Binary(op, left, right) if op.is_comparison() => match (&**left, &**right) {
                (term, Expr::Const(right)) => {
                    Some(Self::around(term, std::slice::from_ref(right), |left| {
                        op.holds(left, right)
                    }))
                }
                (Expr::Const(left), term) => {
                    Some(Self::around(term, std::slice::from_ref(left), |right| {
                        op.holds(left, right)
                    }))
                }
                _ => None,
            },
            Expr::And(parts) => Self::joined(parts, parts.len()),
            Expr::Or(parts) => Self::joined(parts, 1),
            _ => None,
        }
    }

    pub fn holds(&self, value: &Int) -> bool {
        self.lowest ^ (self.flips.partition_point(|flip| flip < value) % 2 == 1)
    }

    /// For a test that changes only next to `constants`, which are in increasing order.
    fn around(term: &'a Expr, constants: &[Int], holds: impl Fn(&Int) -> bool) -> Self {
        let mut flips: Vec<Int> = constants
            .iter()
            .flat_map(|constant| [constant - &Int::ONE, constant.clone()])
            .collect();
        let lowest = holds(flips.first().unwrap_or(&Int::ZERO));
        flips.dedup();
        flips.retain(|value| holds(value) != holds(&(value + &Int::ONE)));
        Self {
            term,
            flips,
            lowest,
        }
    }

    /// True where at least `needed` of the parts are, if they are all about the same term.
    fn joined(parts: &'a [Expr], needed: usize) -> Option<Self> {
        let (mut term, mut count, mut changes): (Option<&Expr>, usize, Vec<(Int, isize)>) =
            Default::default();
        for part in parts {
            let part = Self::of(part).filter(|part| *term.get_or_insert(part.term) == part.term)?;
            count += usize::from(part.lowest);
            changes.extend(
                part.flips.into_iter().zip(
                    if part.lowest { [-1, 1] } else { [1, -1] }
                        .into_iter()
                        .cycle(),
                ),
            );
        }
        changes.sort_unstable();
        let mut steps = Self {
            term: term?,
            flips: Vec::new(),
            lowest: count >= needed,
        };
        for together in changes.chunk_by(|a, b| a.0 == b.0) {
            let before = count >= needed;
            count = count.checked_add_signed(together.iter().map(|change| change.1).sum())?;
            steps
                .flips
                .extend((before != (count >= needed)).then(|| together[0].0.clone()));
        }
        Some(steps)
    }
}
