//! Patterns in the plane that repeat along two directions, and conditions that describe them.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::grid::Cell;
use crate::base::int::Int;
use crate::find::rule::{cost, phrase};
use crate::kernel::expr::{Expr, Op};

pub(super) type LatticePoint = [i64; 2];

pub(super) fn cross(a: LatticePoint, b: LatticePoint) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

/// Repeats along `(width, 0)` and `(skew, height)`.
pub(super) struct Tiling {
    width: i64,
    skew: i64,
    height: i64,
    pub cells: Vec<Cell>,
}

/// The remainder of `coefficients · point`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Remainder {
    pub modulus: i64,
    pub coefficients: LatticePoint,
}

impl Remainder {
    fn of(&self, point: LatticePoint) -> i64 {
        (self.coefficients[0] * point[0] + self.coefficients[1] * point[1]).rem_euclid(self.modulus)
    }

    fn term(&self) -> Expr {
        Expr::weighted(self.coefficients.map(Int::from))
    }

    /// The condition on this remainder that fits the labelled points, if one does.
    pub fn describe(&self, points: &[(LatticePoint, bool)]) -> Option<Expr> {
        let labels = phrase::fold(
            points.iter().map(|&(point, wins)| (self.of(point), wins)),
            self.modulus,
        )?;
        Some(phrase::remainders(&self.term(), self.modulus, &labels))
    }
}

impl Tiling {
    /// A blank pattern that repeats along two independent vectors.
    pub fn new(u: LatticePoint, v: LatticePoint) -> Self {
        let (euclid, area) = (u[1].extended_gcd(&v[1]), cross(u, v).abs());
        let (width, height) = (area / euclid.gcd, euclid.gcd);
        Self {
            width,
            skew: (euclid.x * u[0] + euclid.y * v[0]).rem_euclid(width),
            height,
            cells: vec![None; area as usize],
        }
    }

    /// Which of `cells` a point of the first quadrant repeats.
    #[inline]
    pub fn class(&self, [x, y]: LatticePoint) -> usize {
        (y % self.height * self.width + (x - y / self.height * self.skew).rem_euclid(self.width))
            as usize
    }

    /// Every remainder that repeats as the pattern does, simplest first.
    fn remainders(&self) -> Vec<Remainder> {
        let area = self.width * self.height;
        let mut all: Vec<Remainder> = (0..area)
            .map(|code| {
                let (k, l) = (code % self.width, code / self.width);
                let coefficients = [
                    k * self.height,
                    (l * self.width - k * self.skew).rem_euclid(area),
                ];
                let common = area.gcd(&coefficients[0]).gcd(&coefficients[1]);
                let modulus = area / common;
                let nearest = |coefficient: i64| {
                    if 2 * coefficient > area {
                        coefficient / common - modulus
                    } else {
                        coefficient / common
                    }
                };
                Remainder {
                    modulus,
                    coefficients: coefficients.map(nearest),
                }
            })
            .filter(|remainder| remainder.coefficients >= [0, 0])
            .collect();
        all.sort_by_key(|remainder| {
            (
                remainder.modulus,
                remainder.coefficients[0].abs() + remainder.coefficients[1].abs(),
                *remainder,
            )
        });
        all
    }

    /// A condition on one remainder if that will do, and otherwise on two.
    pub fn describe(&self) -> Expr {
        /// Fitting remainders compared for length.
        const TRIED: usize = 6;
        let point = |class: usize| [class as i64 % self.width, class as i64 / self.width];
        let points: Vec<(LatticePoint, bool)> = self
            .cells
            .iter()
            .enumerate()
            .filter_map(|(class, cell)| Some((point(class), (*cell)?)))
            .collect();
        let remainders = self.remainders();
        let single = remainders
            .iter()
            .filter_map(|remainder| remainder.describe(&points))
            .take(TRIED)
            .min_by_key(cost);
        let double = |pile: usize| {
            let outer = remainders
                .iter()
                .filter(|remainder| {
                    remainder.coefficients[pile] == 1 && remainder.coefficients[1 - pile] == 0
                })
                .max()?;
            remainders
                .iter()
                .filter_map(|inner| describe_pair(outer, inner, &points))
                .take(TRIED)
                .min_by_key(cost)
        };
        let is_short = single.as_ref().is_some_and(|single| cost(single) < 25);
        single
            .into_iter()
            .chain((0..if is_short { 0 } else { 2 }).filter_map(double))
            .min_by_key(cost)
            .unwrap_or(Expr::FALSE)
    }
}

/// Groups the values of `outer` by the condition on `inner` that they need.
fn describe_pair(
    outer: &Remainder,
    inner: &Remainder,
    points: &[(LatticePoint, bool)],
) -> Option<Expr> {
    let mut conditions: BTreeMap<i64, Expr> = BTreeMap::new();
    for value in 0..outer.modulus {
        let line: Vec<(LatticePoint, bool)> = points
            .iter()
            .copied()
            .filter(|&(point, _)| outer.of(point) == value)
            .collect();
        if !line.is_empty() {
            conditions.insert(value, inner.describe(&line)?);
        }
    }
    let phrase = |meant: bool| {
        let mut distinct: Vec<&Expr> = conditions
            .values()
            .filter(|condition| condition.as_bool() != Some(!meant))
            .collect();
        distinct.sort();
        distinct.dedup();
        let clause = |condition: &Expr| {
            // Values that an earlier clause covers whole may go either way.
            let open = conditions
                .iter()
                .filter(|(_, other)| *other == condition || other.as_bool() != Some(meant));
            let labels: Vec<(i64, bool)> = open
                .map(|(&value, other)| (value, other == condition))
                .collect();
            let values = phrase::values(&outer.term().with(Op::Mod, outer.modulus), &labels);
            Expr::all([
                values,
                if meant {
                    condition.clone()
                } else {
                    !condition.clone()
                },
            ])
        };
        let any = Expr::any(distinct.into_iter().map(clause));
        if meant { any } else { !any }
    };
    [true, false].map(phrase).into_iter().min_by_key(cost)
}
