//! Lines of positions that have one weight, and the half-spaces that cut them.

use std::ops::Range;

use num_integer::Integer;

use super::step::{Vector, amount};
use crate::base::linear::Linear;
use crate::kernel::expr::Expr;

/// With no larger coefficient, a half-space's sums cannot overflow.
const MAX_COEFFICIENT: i64 = 1 << 10;

#[inline]
pub(super) fn dot(a: &Vector, b: &Vector) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `coefficients · piles + constant >= 0`.
pub(super) struct HalfSpace {
    coefficients: Vector,
    constant: i64,
}

impl HalfSpace {
    /// The box of these sizes: two half-spaces for each pile in turn.
    pub fn below(sizes: &[usize]) -> Vec<Self> {
        let mut spaces: Vec<Self> = Vec::new();
        for (pile, &size) in sizes.iter().enumerate() {
            for (sign, constant) in [(1, 0), (-1, size as i64 - 1)] {
                let mut coefficients = Vector::default();
                coefficients[pile] = sign;
                spaces.push(Self {
                    coefficients,
                    constant,
                });
            }
        }
        spaces
    }

    /// The half-spaces among the parts of `condition`, which cannot fail, and the rest of it.
    pub fn split(condition: &Expr) -> (Vec<Self>, Expr) {
        let mut spaces: Vec<Self> = Vec::new();
        let mut rest: Vec<Expr> = Vec::new();
        for part in condition.conjuncts() {
            match Self::of_comparison(part) {
                Some(found) => spaces.extend(found),
                None => rest.push(part.clone()),
            }
        }
        (spaces, Expr::all(rest))
    }

    fn of_comparison(comparison: &Expr) -> Option<Vec<Self>> {
        comparison
            .inequalities()?
            .iter()
            .map(Self::of_sum)
            .collect()
    }

    fn of_sum(sum: &Linear<Expr>) -> Option<Self> {
        let mut coefficients = Vector::default();
        for (part, factor) in &sum.terms {
            let Expr::Var(pile) = part else { return None };
            coefficients[*pile] =
                amount(factor).filter(|factor| factor.abs() <= MAX_COEFFICIENT)?;
        }
        let constant = sum.constant.small().filter(|_| sum.constant.bits() < 62)?;
        Some(Self {
            coefficients,
            constant,
        })
    }
}

/// The positions `origin + t × step`. Bit `t` of a row is for the one with that `t`.
pub(super) struct Line {
    pub origin: Vector,
    pub step: Vector,
}

impl Line {
    /// The values of `t` in `range` whose positions are in all of `spaces`.
    #[inline]
    pub fn within(&self, spaces: &[HalfSpace], mut range: Range<i64>) -> Range<i64> {
        for space in spaces {
            let value = dot(&space.coefficients, &self.origin) + space.constant;
            let slope = dot(&space.coefficients, &self.step);
            match slope {
                0 if value < 0 => return 0..0,
                0 => {}
                1.. => range.start = range.start.max(-value.div_euclid(slope)),
                _ => range.end = range.end.min(value.div_euclid(-slope) + 1),
            }
        }
        range
    }

    #[inline]
    pub fn at(&self, t: i64) -> Vector {
        std::array::from_fn(|pile| self.origin[pile] + t * self.step[pile])
    }
}

/// How the last two piles, `x` and `y`, trade stones without changing the weight.
pub(super) struct Slope {
    weights: Vector,
    x: usize,
    /// The greatest common divisor of the two piles' weights.
    common: i64,
    /// The least trade: `x` gains `x_step` as `y` loses `y_step`.
    x_step: i64,
    y_step: i64,
    /// The inverse of `y_step` modulo `x_step`.
    inverse: i64,
}

impl Slope {
    pub fn new(weights: Vector, x: usize) -> Self {
        let common = weights[x].gcd(&weights[x + 1]);
        let x_step = weights[x + 1] / common;
        let y_step = weights[x] / common;
        let inverse = y_step.extended_gcd(&x_step).x;
        Self {
            weights,
            x,
            common,
            x_step,
            y_step,
            inverse,
        }
    }

    /// The line of this weight and these earlier piles, and the values of `t` at which it has
    /// a natural `x`: none if no position has the weight.
    ///
    /// The two piles must solve `y_step × x + x_step × y = share`. The origin is the solution
    /// with the least natural `x`, so a position's `t` is always its `x / x_step`.
    #[inline]
    pub fn line(&self, weight: i64, outer: &[usize]) -> (Line, Range<i64>) {
        let mut origin = Vector::default();
        for (origin, &pile) in origin.iter_mut().zip(outer) {
            *origin = pile as i64;
        }
        let rest = weight - dot(&origin, &self.weights);
        let share = rest / self.common;
        origin[self.x] = (share % self.x_step * self.inverse).rem_euclid(self.x_step);
        origin[self.x + 1] = (share - self.y_step * origin[self.x]) / self.x_step;
        let mut step = Vector::default();
        step[self.x] = self.x_step;
        step[self.x + 1] = -self.y_step;
        let end = if rest % self.common == 0 { i64::MAX } else { 0 };
        (Line { origin, step }, 0..end)
    }
}
