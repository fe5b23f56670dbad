//! What a formula divides by.

use std::ops::Range;

use num_integer::Integer;

use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, Op};

/// From here on, a constant costs less as a unit than with a state for each remainder.
const WIDE: i64 = 256;
/// The largest multiple of a unit that is divided by, which goes by so many cases.
pub(super) const MAX_MULTIPLE: i64 = 64;

/// A sum of parameters, or a large constant, whose multiples are divisors or factors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unit(Linear<Expr>);

impl Unit {
    /// The units that keep `conditions` from being linear, inner ones first.
    pub fn all_in<'a>(
        conditions: impl IntoIterator<Item = &'a Expr>,
        parameters: &Range<usize>,
    ) -> Vec<Self> {
        let varies = |variable: usize| !parameters.contains(&variable);
        let mut units: Vec<Self> = Vec::new();
        for node in conditions
            .into_iter()
            .flat_map(|condition| condition.nodes().into_iter().rev())
        {
            let pairs = match node {
                Expr::Binary(Op::Div | Op::Mod, left, right) => vec![(left, right)],
                Expr::Binary(Op::Mul, left, right) => vec![(left, right), (right, left)],
                _ => continue,
            };
            for (other, factor) in pairs {
                let is_unit = match factor.as_int() {
                    Some(constant) => constant.abs() >= WIDE.into() && other.mentions(varies),
                    None => factor.is_total() && !factor.mentions(varies) && !is_scaling(node),
                };
                if is_unit
                    && let Some(unit) = Self::of(factor)
                    && !units.contains(&unit)
                {
                    units.push(unit);
                }
            }
        }
        units
    }

    /// The factor without its sign, and without a small number that divides all its terms.
    fn of(factor: &Expr) -> Option<Self> {
        let mut sum = factor.linear();
        let Some(first) = sum.terms.values().next() else {
            return (!sum.constant.is_zero()).then(|| Self(Linear::constant(sum.constant.abs())));
        };
        let coefficients = sum.terms.values().chain([&sum.constant]);
        let common = coefficients.fold(Int::ZERO, |common, next| {
            common.big().gcd(&next.big()).into()
        });
        let common = if common <= MAX_MULTIPLE.into() {
            common
        } else {
            Int::ONE
        };
        let common = if first.is_negative() {
            -&common
        } else {
            common
        };
        for coefficient in sum.terms.values_mut().chain([&mut sum.constant]) {
            *coefficient = coefficient.div_floor(&common);
        }
        Some(Self(sum))
    }

    pub fn as_constant(&self) -> Option<&Int> {
        self.0.as_constant()
    }

    /// Whether automata could hardly do without frames for it. A power of two costs them only its digits.
    pub fn is_needed(&self) -> bool {
        self.as_constant()
            .is_none_or(|unit| unit.bits() > 16 && !(unit & &(unit - &Int::ONE)).is_zero())
    }

    pub(super) fn expr(&self) -> Expr {
        Expr::sum(&self.0)
    }

    pub(super) fn negated(&self) -> Self {
        Self(self.0.times(&Int::from(-1)))
    }

    /// The number c, other than 0, for which `expr` is c times the unit by its form.
    pub(super) fn times_in(&self, expr: &Expr) -> Option<Int> {
        let sum = expr.linear();
        let times = match self.0.terms.iter().next() {
            Some((term, coefficient)) => sum.terms.get(term)?.div_floor(coefficient),
            None => sum.constant.div_floor(&self.0.constant),
        };
        (!times.is_zero() && sum == self.0.times(&times)).then_some(times)
    }

    /// What `expr` becomes where the unit is 0.
    pub(super) fn as_zero(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| match node {
            Expr::Binary(Op::Div | Op::Mod | Op::Mul, _, factor)
            | Expr::Binary(Op::Mul, factor, _)
                if self.times_in(factor).is_some() =>
            {
                Some(Expr::int(0))
            }
            _ => None,
        })
    }
}

/// Whether it is a product with a constant.
fn is_scaling(node: &Expr) -> bool {
    matches!(node, Expr::Binary(Op::Mul, left, right) if left.as_int().or(right.as_int()).is_some())
}
