//! What a linear comparison says of one of its terms.

use super::intervals::Bounds;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, Op, Unary};

impl Expr {
    /// A comparison as sums that must all be at least zero, if it can be put so.
    pub fn inequalities(&self) -> Option<Vec<Linear<Self>>> {
        let Self::Binary(op, left, right) = self else {
            return None;
        };
        let excess = left.linear().minus(&right.linear());
        let (shortfall, one) = (excess.times(&Int::from(-1)), Linear::constant(Int::ONE));
        Some(match op {
            Op::Ge => vec![excess],
            Op::Gt => vec![excess.minus(&one)],
            Op::Le => vec![shortfall],
            Op::Lt => vec![shortfall.minus(&one)],
            Op::Eq => vec![excess, shortfall],
            _ => return None,
        })
    }
}

/// `factor * term + rest >= 0`, as an end of `term`: a lower one if the factor is positive.
pub(super) struct Isolated {
    pub factor: Int,
    pub rest: Linear<Expr>,
}

impl Isolated {
    /// What `sum >= 0` says of `term`, if it has that.
    pub fn of(term: &Expr, sum: &Linear<Expr>) -> Option<Self> {
        let mut rest = sum.clone();
        let factor = rest.terms.remove(term)?;
        Some(Self { factor, rest })
    }

    /// The least value of the term, if this is a lower end.
    pub fn floor(&self) -> Option<Expr> {
        let quotient = Expr::sum(&self.rest).with(Op::Div, self.factor.clone());
        self.factor
            .is_positive()
            .then(|| quotient.apply(Unary::Neg))
    }

    /// Holds the term, going by the most that the rest can be.
    pub fn interval(&self, known: &Bounds<'_>) -> Option<Interval> {
        let most = known.of(&Expr::sum(&self.rest)).high?;
        let end = most.div_floor(&self.factor.abs());
        Some(if self.factor.is_positive() {
            Interval::at_least(-&end)
        } else {
            Interval::at_most(end)
        })
    }
}

/// The variable and its least value, if that is what `condition` states of a natural number.
pub(super) fn lower_bound(condition: &Expr) -> Option<(usize, Int)> {
    match condition {
        Expr::Var(variable) => Some((*variable, Int::ONE)),
        Expr::Binary(Op::Ne, left, right)
            if **right == Expr::int(0) && matches!(**left, Expr::Var(_)) =>
        {
            lower_bound(left)
        }
        _ => {
            let sum = condition.inequalities()?.swap_remove(0);
            let term @ &Expr::Var(variable) = sum.terms.keys().next()? else {
                return None;
            };
            let end = Isolated::of(term, &sum).filter(|end| end.rest.terms.is_empty())?;
            Some((variable, end.interval(&Bounds::new(&[], &[]))?.low?))
        }
    }
}
