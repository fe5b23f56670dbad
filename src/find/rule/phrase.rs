//! Short ways to say which values of a term are meant.

use super::{cost, stretches};
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, Op, Unary};

/// Values in increasing order, each with whether it is meant. Others may go either way.
pub(crate) type Labels = [(i64, bool)];

/// `term op value` with nothing subtracted from the term: `x > y`, not `x - y >= 1`.
pub(crate) fn compare(term: &Expr, op: Op, value: i64) -> Expr {
    if let (Expr::Unary(Unary::Abs, operand), Op::Eq | Op::Ne, 0) = (term, op, value) {
        return compare(operand, op, 0);
    }
    let mut left = term.linear();
    let mut right = Linear::constant(&Int::from(value) - &std::mem::take(&mut left.constant));
    right.terms.extend(
        left.terms
            .extract_if(.., |_, factor| factor.is_negative())
            .map(|(part, factor)| (part, -&factor)),
    );
    let strict = match (op, right.constant.small()) {
        (Op::Ge, Some(1)) => Some(Op::Gt),
        (Op::Le, Some(-1)) => Some(Op::Lt),
        _ => None,
    };
    right.constant = strict.map_or(right.constant, |_| Int::ZERO);
    Expr::sum(&left).op(strict.unwrap_or(op), Expr::sum(&right))
}

/// The shortest condition found that is true at the values meant and false at the rest.
pub(crate) fn values(term: &Expr, labels: &Labels) -> Expr {
    let runs: Vec<&Labels> = labels.chunk_by(|a, b| a.1 == b.1).collect();
    if runs.len() < 2 {
        return Expr::int(labels.first().is_some_and(|label| label.1));
    }
    let phrase = |meant: bool, shortest_range: usize| {
        let (mut ranges, mut members): (Vec<Expr>, Vec<i64>) = Default::default();
        for (index, run) in runs.iter().enumerate().filter(|(_, run)| run[0].1 == meant) {
            let (low, high) = (run[0].0, run[run.len() - 1].0);
            match index {
                _ if run.len() < shortest_range => members.extend(run.iter().map(|label| label.0)),
                0 => ranges.push(compare(term, Op::Le, high)),
                _ if index + 1 == runs.len() => ranges.push(compare(term, Op::Ge, low)),
                _ => ranges.push(Expr::all([
                    Expr::int(low).op(Op::Le, term.clone()),
                    term.clone().with(Op::Le, high),
                ])),
            }
        }
        let listed = match members[..] {
            [] => Expr::FALSE,
            [only] => compare(term, Op::Eq, only),
            _ => term.clone().among(members.into_iter().map(Int::from)),
        };
        let condition = Expr::any(ranges.into_iter().chain([listed]));
        if meant { condition } else { !condition }
    };
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    let shortest_ranges = [
        Some(2),
        (longest >= 8).then_some(8),
        (longest >= 2).then_some(usize::MAX),
    ];
    shortest_ranges
        .into_iter()
        .flatten()
        .flat_map(|length| [phrase(true, length), phrase(false, length)])
        .min_by_key(cost)
        .unwrap_or(Expr::FALSE)
}

/// The labels of the remainders, if the values of each remainder agree.
pub(crate) fn fold(
    labels: impl IntoIterator<Item = (i64, bool)>,
    modulus: i64,
) -> Option<Vec<(i64, bool)>> {
    let mut folded: Vec<Option<bool>> = vec![None; modulus as usize];
    let agree = labels.into_iter().all(|(value, meant)| {
        *folded[value.rem_euclid(modulus) as usize].get_or_insert(meant) == meant
    });
    agree.then(|| {
        (0..)
            .zip(folded)
            .filter_map(|(remainder, meant)| Some((remainder, meant?)))
            .collect()
    })
}

/// A condition on `term % m`, for the least divisor `m` of `modulus` that fits the labelled remainders.
pub(crate) fn remainders(term: &Expr, modulus: i64, labels: &Labels) -> Expr {
    /// A list that costs no more is read at a glance.
    const SHORT: usize = 45;
    let mut divisors = (1..=modulus).filter(|divisor| modulus % divisor == 0);
    let fits = |divisor: i64| Some((divisor, fold(labels.iter().copied(), divisor)?));
    let Some((least, labels)) = divisors.find_map(fits) else {
        return Expr::FALSE;
    };
    let listed = values(&term.clone().with(Op::Mod, least), &labels);
    if cost(&listed) > SHORT
        && let Some(nested) = stretches::condition(term, least, &labels)
        && cost(&nested) < cost(&listed)
    {
        return nested;
    }
    listed
}
