//! Families such as `n -= 4**i for i in 0..`, with the power itself as the name that is chosen.
//!
//! A power is outside linear arithmetic, but being a power of 2^s is not: `p` is one just when it
//! has a single binary digit and leaves the remainder of 1 modulo 2^s - 1.

use super::{Move, Range, Values};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};

/// The most binary digits in a base or an offset, and in a range's last power.
const MAX_STEP: usize = 16;
const MAX_BITS: usize = 4096;

/// `factor * 2**(step*i + offset)`.
struct Power {
    factor: Expr,
    step: usize,
    offset: usize,
}

impl Power {
    fn of(expr: &Expr, name: usize) -> Option<Self> {
        let (factor, bits, exponent) = match expr {
            Expr::Binary(Op::Shl, factor, exponent) if factor.as_int().is_some() => {
                ((**factor).clone(), 1, exponent)
            }
            Expr::Binary(Op::Pow, base, exponent) => {
                let base = base
                    .as_int()?
                    .index()
                    .filter(|base| base.is_power_of_two())?;
                (Expr::int(1), base.ilog2() as usize, exponent)
            }
            _ => return None,
        };
        let mut sum = exponent.linear();
        let times_bits = |value: &Int| {
            (value * &bits.into())
                .index()
                .filter(|&value| value <= MAX_STEP)
        };
        let step = times_bits(&sum.terms.remove(&Expr::Var(name))?).filter(|&step| step > 0)?;
        let offset = times_bits(sum.as_constant()?)?;
        exponent.is_total().then_some(Self {
            factor,
            step,
            offset,
        })
    }
}

impl Move {
    /// The same targets, with each name that serves only as an exponent of 2 replaced by its power.
    pub(crate) fn with_powers_named(self) -> Self {
        (0..self.ranges.len()).fold(self, |family, index| {
            family.power_named(index).unwrap_or(family)
        })
    }

    fn power_named(&self, index: usize) -> Option<Self> {
        let name = self.ranges[index].variable;
        let Values::Span { from, to } = &self.ranges[index].values else {
            return None;
        };
        let parts = self.results.iter().chain([&self.condition]);
        let step = parts
            .flat_map(Expr::nodes)
            .find_map(|node| Power::of(node, name))?
            .step;
        let power_at = |end: &Expr| {
            let bits = end
                .as_int()?
                .index()?
                .checked_mul(step)
                .filter(|&bits| bits <= MAX_BITS)?;
            Some(Expr::Const(Int::ONE.shift_left(bits)))
        };
        let values = Values::Span {
            from: power_at(from)?,
            to: match to {
                Some(to) => Some(power_at(to)?),
                None => None,
            },
        };
        // The power takes a number of its own at first, so that any other use of the name shows.
        let fresh = self.variables.len();
        let replace = |node: &Expr| {
            let power = Power::of(node, name).filter(|power| power.step == step)?;
            let factor = power.factor.with(Op::Mul, 1_i64 << power.offset).folded();
            Some(if factor == Expr::int(1) {
                Expr::Var(fresh)
            } else {
                factor.op(Op::Mul, Expr::Var(fresh))
            })
        };
        let mut family = self.map(&|expr| Ok(expr.rewrite(&replace))).ok()?;
        family
            .ranges
            .iter_mut()
            .for_each(|range| range.cutoff = None);
        if family
            .expressions()
            .any(|expr| expr.mentions(|variable| variable == name))
        {
            return None;
        }
        let rename = |node: &Expr| (*node == Expr::Var(fresh)).then_some(Expr::Var(name));
        let mut family = family.map(&|expr| Ok(expr.rewrite(&rename))).ok()?;
        let power = || Expr::Var(name);
        let mut conditions = vec![
            power()
                .op(Op::BitAnd, power() - Expr::int(1))
                .with(Op::Eq, 0),
        ];
        if step > 1 {
            conditions.push(power().with(Op::Mod, (1_i64 << step) - 1).with(Op::Eq, 1));
        }
        conditions.push(family.condition);
        family.condition = Expr::And(conditions);
        family.ranges[index] = Range {
            variable: name,
            values,
            cutoff: None,
        };
        Some(family)
    }
}
