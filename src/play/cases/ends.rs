//! What linear conditions leave for one number, once the others are known.

use crate::base::budget::Budget;
use crate::base::interval::Interval;
use crate::base::linear::Linear;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, State};

/// For working out one condition.
pub(crate) const MAX_STEPS: u64 = 1 << 24;

/// Whether `expr` reads nothing but what is `known`.
pub(super) fn is_settled_by(expr: &Expr, known: &[Field]) -> bool {
    !expr.mentions(|variable| !known.contains(&Field::Number(variable)))
        && !expr.reads_list(|list| !known.contains(&Field::List(list)))
}

/// The linear ones of `conditions`, as `sum >= 0`.
pub(super) fn inequalities<'a>(
    conditions: impl IntoIterator<Item = &'a Expr>,
) -> Vec<Linear<Expr>> {
    let sums = conditions.into_iter().filter_map(Expr::inequalities);
    sums.flatten().collect()
}

/// What `sum >= 0` says of `term`, if all else in it is known.
pub(super) fn end(
    sum: &Linear<Expr>,
    term: &Expr,
    case: &State,
    known: &[Field],
) -> Option<Interval> {
    let factor = sum.terms.get(term)?;
    let mut rest = sum.constant.clone();
    for (other, times) in sum.terms.iter().filter(|other| other.0 != term) {
        let value =
            is_settled_by(other, known).then(|| case.eval(other, &Budget::of_steps(MAX_STEPS)))?;
        rest = &rest + &(times * &value.ok()?);
    }
    let share = rest.div_floor(&factor.abs());
    Some(if factor.is_negative() {
        Interval::at_most(share)
    } else {
        Interval::at_least(-&share)
    })
}
