//! The finder for games like Wythoff's, whose losses lie along rays of irrational slope.
//!
//! Far from the origin there is one loss for each gap `d` between the piles, in some class of
//! remainders, and its smaller pile is `(p*d ± isqrt(K*(d + h)**2) + c) // s`.

use super::grid::Grid;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::find::rule::{Clause, Rule};
use crate::kernel::expr::{Builtin, Expr, Op, Unary};

/// The numbers under the roots that metallic digits can take, without their square factors.
const RADICANDS: [i64; 5] = [5, 2, 13, 29, 10];
const MAX_MULTIPLE: i64 = 4;
const MAX_DIVISOR: i64 = 20;
const MAX_SHIFT: i64 = 3;
/// How many times more contrived a ray is whose root does not suit its step.
const UNUSUAL: i64 = 32;
/// Fewer losses than this along a ray fit too many formulas.
const MIN_LOSSES: usize = 16;
/// Losses whose piles are all below this share of the side may be exceptions.
const CORE_SHARE: usize = 8;
const MAX_CORE: usize = 32;

/// A loss, as the gap between the piles and the smaller pile.
type Loss = (i64, i64);

/// `(p*d + sign*isqrt(k*(d + h)**2) + c) // s`, where `d % step == remainder`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BeattyRay {
    p: i64,
    sign: i64,
    k: i64,
    h: i64,
    c: i64,
    s: i64,
    step: i64,
    remainder: i64,
}

pub(super) fn find(grid: &Grid, budget: &Budget) -> Result<Option<Rule>> {
    let side = grid.sizes[0];
    let core = (side / CORE_SHARE).min(MAX_CORE);
    // The losses with x <= y, and those with x > y.
    let mut halves: [Vec<Loss>; 2] = Default::default();
    for (cell, _) in grid
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| **cell == Some(false))
    {
        let (x, y) = (cell / side, cell % side);
        let half = &mut halves[usize::from(x > y)];
        if half.len() > side {
            return Ok(None);
        }
        if x.max(y) >= core {
            half.push((x.abs_diff(y) as i64, x.min(y) as i64));
        }
    }
    budget.spend(grid.cells.len() / 8)?;
    let mut rays: [Option<BeattyRay>; 2] = [None; 2];
    for (ray, losses) in rays
        .iter_mut()
        .zip(&mut halves)
        .filter(|(_, losses)| !losses.is_empty())
    {
        losses.sort_unstable();
        *ray = BeattyRay::foretelling(losses);
        if ray.is_none() {
            return Ok(None);
        }
    }
    let [x, y] = [0, 1].map(Expr::Var);
    let wins = |ray: Option<BeattyRay>, smaller: &Expr, larger: &Expr| {
        ray.map_or(Expr::TRUE, |ray| {
            ray.misses(smaller.clone(), larger.clone() - smaller.clone())
        })
    };
    let is_legal_where = |test: fn(usize, usize) -> bool| {
        let mut cells = grid.cells.iter().enumerate();
        cells.any(|(cell, wins)| wins.is_some() && test(cell / side, cell % side))
    };
    let rule = match rays {
        [None, None] => return Ok(None),
        [Some(ray), Some(other)] if ray == other => ray
            .misses(x.clone().op(Op::Min, y.clone()), (x - y).apply(Unary::Abs))
            .into(),
        [Some(ray), None] if !is_legal_where(|x, y| x > y) => wins(Some(ray), &x, &y).into(),
        [None, Some(ray)] if !is_legal_where(|x, y| x < y) => wins(Some(ray), &y, &x).into(),
        [above, below] => {
            let clause = Clause {
                when: x.clone().op(Op::Le, y.clone()),
                wins: wins(above, &x, &y),
            };
            Rule::new(vec![clause], wins(below, &y, &x))
        }
    };
    grid.complete(rule, |piles| piles.iter().all(|&pile| pile < core), budget)
}

impl BeattyRay {
    /// The simplest ray through the first two thirds of the losses, if it passes through the rest too.
    fn foretelling(losses: &[Loss]) -> Option<Self> {
        let step = losses.get(MIN_LOSSES - 1)?.0 - losses[MIN_LOSSES - 2].0;
        if step == 0 || losses.windows(2).any(|pair| pair[1].0 - pair[0].0 != step) {
            return None;
        }
        let ray = Self::simplest(&losses[..losses.len() * 2 / 3], step)?;
        losses
            .iter()
            .all(|&(gap, smaller)| (ray.numerator(gap) + ray.c).div_euclid(ray.s) == smaller)
            .then_some(ray)
    }

    fn simplest(losses: &[Loss], step: i64) -> Option<Self> {
        let (first, last) = (losses[0], losses[losses.len() - 1]);
        let slope = (last.1 - first.1) as f64 / (last.0 - first.0) as f64;
        let mut rays: Vec<Self> = Vec::new();
        for k in RADICANDS
            .into_iter()
            .flat_map(|radicand| (1..=MAX_MULTIPLE).map(move |times| times * times * radicand))
        {
            for (sign, s) in [1, -1]
                .into_iter()
                .flat_map(|sign| (1..=MAX_DIVISOR).map(move |s| (sign, s)))
            {
                let p = (slope * s as f64 - sign as f64 * (k as f64).sqrt()).round() as i64;
                let ray = |h: i64| Self {
                    p,
                    sign,
                    k,
                    h,
                    c: 0,
                    s,
                    step,
                    remainder: first.0 % step,
                };
                rays.extend((-MAX_SHIFT..=MAX_SHIFT).filter_map(|h| ray(h).through(losses)));
            }
        }
        // Large numbers can mimic any slope for a while, and so can a choice of shifts.
        let contrivance = |ray: &Self| ray.k * ray.s * (1 + ray.h.abs()) * (2 - ray.sign);
        // If each pile is in one loss, as in Wythoff's game, the step fixes the root (Beatty's theorem).
        let is_unusual = |ray: &Self| {
            let product = ray.k * (step * step + 4);
            product.isqrt().pow(2) != product
        };
        rays.into_iter()
            .min_by_key(|ray| contrivance(ray) * if is_unusual(ray) { UNUSUAL } else { 1 })
    }

    fn numerator(&self, gap: i64) -> i64 {
        self.p * gap + self.sign * (self.k * (gap + self.h).pow(2)).isqrt()
    }

    /// This ray with the `c` nearest to 0 that takes it through all the losses.
    fn through(self, losses: &[Loss]) -> Option<Self> {
        let (mut least, mut most) = (i64::MIN, i64::MAX);
        for &(gap, smaller) in losses {
            let shortfall = self.s * smaller - self.numerator(gap);
            least = least.max(shortfall);
            most = most.min(shortfall + self.s - 1);
            if least > most {
                return None;
            }
        }
        Some(Self {
            c: 0.clamp(least, most),
            ..self
        })
    }

    /// True off the ray.
    fn misses(&self, smaller: Expr, gap: Expr) -> Expr {
        let signed_gap = match &gap {
            Expr::Unary(Unary::Abs, difference) => (**difference).clone(),
            _ => gap.clone(),
        };
        // The gap stays whole in its parentheses, which `Expr::sum` does for an unknown.
        let sum = |times: i64, constant: i64| {
            Linear::constant(Int::from(constant))
                .plus_times(&times.into(), &Linear::unknown(gap.clone()))
        };
        let base = if self.h == 0 {
            signed_gap
        } else {
            Expr::sum(&sum(1, self.h))
        };
        let root = Builtin::Isqrt.of([Expr::int(self.k).op(Op::Mul, base.with(Op::Pow, 2))]);
        let numerator =
            Expr::sum(&sum(self.p, self.c).plus_times(&self.sign.into(), &Linear::unknown(root)));
        let on_ray = if self.s == 1 {
            numerator
        } else {
            numerator.with(Op::Div, self.s)
        };
        let other_remainder = match self.step {
            1 => Expr::FALSE,
            _ => !gap.with(Op::Mod, self.step).with(Op::Eq, self.remainder),
        };
        Expr::any([other_remainder, smaller.op(Op::Ne, on_ray)])
    }
}
