//! Families whose options lie evenly spaced in the table, such as `any = [i, any - i] for i in 1..any - 1`.
//! Their ends are worked out once for a pile, and no expression is evaluated in between.

use num_integer::Integer;

use super::{OPEN, OptionSet};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::Values;
use crate::play::Family;

/// The move's one name, which follows its one pile.
const NAME: usize = 1;
/// Nothing larger is taken on, so that no sum or product here can overflow.
const MAX_BITS: usize = 30;

/// `base + slope * name`, where the base depends on the pile alone.
struct Affine {
    base: Expr,
    slope: i64,
}

pub(super) struct OptionRun {
    /// What the pile must meet.
    gate: Expr,
    /// The move exists where none of these is negative, and none of `holes` is zero.
    bounds: Vec<Affine>,
    holes: Vec<Affine>,
    parts: Vec<Affine>,
}

impl Affine {
    fn of(mut sum: Linear<Expr>) -> Option<Self> {
        let slope = sum.terms.remove(&Expr::Var(NAME)).unwrap_or_default();
        let base = Expr::sum(&sum);
        let is_line = slope.bits() <= MAX_BITS && !base.mentions(|variable| variable == NAME);
        is_line.then_some(Self {
            base,
            slope: slope.small()?,
        })
    }

    /// The bases and slopes at this pile, unless one is too large.
    fn all_at(lines: &[Self], pile: &[Int], budget: &Budget) -> Option<Vec<(i64, i64)>> {
        let at = |line: &Self| {
            let base = line
                .base
                .eval(pile, budget)
                .ok()
                .filter(|base| base.bits() <= MAX_BITS)?;
            Some((base.small()?, line.slope))
        };
        lines.iter().map(at).collect()
    }
}

impl OptionRun {
    pub fn of((one, parts): Family<'_>) -> Option<Self> {
        let ([range], [result]) = (&one.ranges[..], &one.results[..]) else {
            return None;
        };
        let parts: &[Expr] = match parts {
            None => std::slice::from_ref(result),
            Some(List::Items(parts)) if parts.len() <= 2 => parts,
            Some(_) => return None,
        };
        if !matches!(range.values, Values::Span { .. })
            || !one.expressions().chain(parts).all(Expr::is_total)
        {
            return None;
        }
        let mut run = Self {
            gate: Expr::TRUE,
            bounds: Vec::new(),
            holes: Vec::new(),
            parts: parts
                .iter()
                .map(|part| Affine::of(part.linear()))
                .collect::<Option<_>>()?,
        };
        let natural = parts.iter().map(|part| part.clone().with(Op::Ge, 0));
        for condition in
            Expr::all(natural.chain([range.contains(), one.condition.clone()])).conjuncts()
        {
            match condition {
                _ if !condition.mentions(|variable| variable == NAME) => {
                    run.gate = Expr::all([run.gate, condition.clone()])
                }
                Expr::Binary(Op::Ne, left, right) => run
                    .holes
                    .push(Affine::of(left.linear().minus(&right.linear()))?),
                _ => {
                    for sum in condition.inequalities()? {
                        run.bounds.push(Affine::of(sum)?);
                    }
                }
            }
        }
        Some(run)
    }

    /// OptionSet the values of the options of `pile`. Returns false, having marked none that is not an
    /// option's, unless every part is among the piles that have a value in `known`.
    pub fn mark(
        &self,
        pile: &[Int],
        known: &[u32],
        options: &mut OptionSet,
        budget: &Budget,
    ) -> Result<bool> {
        if !self.gate.holds(pile, budget)? {
            return Ok(true);
        }
        let [Some(bounds), Some(holes), Some(parts)] = [&self.bounds, &self.holes, &self.parts]
            .map(|lines| Affine::all_at(lines, pile, budget))
        else {
            return Ok(false);
        };
        let (mut first, mut last) = (-1_i64 << 31, 1_i64 << 31);
        for (base, slope) in bounds {
            match slope {
                1.. => first = first.max(Integer::div_ceil(&-base, &slope)),
                0 if base < 0 => return Ok(true),
                0 => {}
                _ => last = last.min(Integer::div_floor(&base, &-slope)),
            }
        }
        if first > last {
            return Ok(true);
        }
        let is_held = |&(base, slope): &(i64, i64)| {
            [first, last]
                .iter()
                .all(|name| base + slope * name < known.len() as i64)
        };
        if last - first > known.len() as i64 || !parts.iter().all(is_held) {
            return Ok(false);
        }
        budget.spend(8 + (last - first) as usize / 2)?;
        let value = |(base, slope): (i64, i64), name: i64| known[(base + slope * name) as usize];
        for name in first..last + 1 {
            if holes.iter().any(|(base, slope)| base + slope * name == 0) {
                continue;
            }
            let (one, other) = match parts[..] {
                [one] => (value(one, name), 0),
                [one, other] => (value(one, name), value(other, name)),
                _ => (0, 0),
            };
            if one.max(other) >= OPEN {
                return Ok(false);
            }
            options.insert(one ^ other);
        }
        Ok(true)
    }
}
