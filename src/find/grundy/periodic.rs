//! Fitting a formula to values that repeat in the end, perhaps rising as they do.

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::repeats::repeats;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::grundy::Recurrence;

/// The longest period whose remainders may each rise at a rate of their own.
const MAX_UNEVEN: usize = 12;

/// A formula over variable 0 that gives all the values, and their recurrence if they have one.
pub(super) fn fit(values: &[Option<u32>]) -> Option<(Expr, Option<Recurrence>)> {
    let value = |pile: usize| values[pile].map(i64::from);
    let Some(recurrence) = recurrence(values) else {
        return Some((uneven(values)?, None));
    };
    let in_the_end =
        plain(recurrence, values).or_else(|| listed(recurrence, &recurrence.round(&value)))?;
    Some((
        recurrence.with_exceptions(in_the_end, &value)?,
        Some(recurrence),
    ))
}

fn recurrence(values: &[Option<u32>]) -> Option<Recurrence> {
    let value = |pile: usize| values[pile].map(i64::from);
    let mut before: i64 = 0;
    let rises: Vec<Option<i64>> = (0..values.len())
        .map(|pile| value(pile).map(|value| value - std::mem::replace(&mut before, value)))
        .collect();
    let is_borne_out = |&(start, period): &(usize, usize)| {
        start <= values.len() / 2 && start + 3 * period <= values.len()
    };
    let (start, period) = repeats(&rises)
        .filter(is_borne_out)
        .min_by_key(|(start, period)| start + period)?;
    let saltus: i64 = rises[start..start + period].iter().flatten().sum();
    (saltus >= 0).then(|| {
        Recurrence {
            start,
            period,
            saltus,
        }
        .least(&value)
    })
}

/// The shortest of the usual forms, such as `n % 7 // 2`, that is right from the start on.
fn plain(
    Recurrence {
        start,
        period,
        saltus,
    }: Recurrence,
    values: &[Option<u32>],
) -> Option<Expr> {
    let budget = Budget::of_steps(u64::MAX);
    let round = start..start + 2 * period;
    let largest = values[round.clone()]
        .iter()
        .flatten()
        .max()
        .copied()
        .unwrap_or(0) as usize;
    // The form's own steps are as long as the longest stretch of one value, or as the value itself.
    let stretch = values[round.clone()]
        .chunk_by(PartialEq::eq)
        .map(<[_]>::len)
        .max()
        .unwrap_or(1);
    let fits = |form: &Expr| {
        let is_right = |pile: usize| {
            values[pile].is_none_or(|value| {
                form.eval(&[pile.into()], &budget).ok() == Some(i64::from(value).into())
            })
        };
        round.clone().all(is_right)
    };
    let divided = |term: Expr, by: usize| {
        if by == 1 {
            term
        } else {
            term.with(Op::Div, by)
        }
    };
    let mut forms: Vec<Expr> = vec![Expr::int(largest)];
    let shifts = (0..=(start + period).min(64) as i64)
        .flat_map(|shift| [-shift, shift])
        .skip(1);
    for shift in shifts {
        let pile = Expr::sum(&Expr::Var(0).with(Op::Add, shift).linear());
        if saltus > 0 {
            forms.push(divided(pile.clone(), stretch));
            forms.extend((1..period.min(8)).map(|mask| pile.clone().with(Op::BitXor, mask)));
            continue;
        }
        let remainder = pile.clone().with(Op::Mod, period);
        forms.push(divided(pile, stretch).with(Op::Mod, largest + 1));
        forms.push(divided(remainder.clone(), stretch));
        forms.push(divided(remainder, stretch).with(Op::Mod, largest + 1));
    }
    forms.into_iter().filter(fits).min_by_key(Expr::size)
}

/// A look-up by the remainder, and the rise.
fn listed(Recurrence { period, saltus, .. }: Recurrence, round: &[i64]) -> Option<Expr> {
    if period > Recurrence::MAX_READABLE {
        return None;
    }
    let pile = Expr::Var(0);
    let keeps_pace = saltus == period as i64;
    let items = round
        .iter()
        .zip(0..)
        .map(|(value, remainder)| Int::from(value - if keeps_pace { remainder } else { 0 }));
    let item = Expr::Item(
        Box::new(List::Values(items.collect())),
        Box::new(pile.clone().with(Op::Mod, period)),
    );
    let item = if period == 1 {
        Expr::int(round[0])
    } else {
        item
    };
    Some(match saltus {
        0 => item,
        _ if keeps_pace => pile + item,
        1 => pile.with(Op::Div, period) + item,
        _ => Expr::int(saltus).op(Op::Mul, pile.with(Op::Div, period)) + item,
    })
}

/// Values that lie on one line for each remainder, as in `[0, n // 2][n % 2]`.
fn uneven(values: &[Option<u32>]) -> Option<Expr> {
    let value = |pile: usize| values[pile].map(i64::from);
    let rise = |pile: usize, period: usize| Some(value(pile + period)? - value(pile)?);
    let (start, period) = (2..=MAX_UNEVEN).find_map(|period| {
        let last_bend = (0..values.len().saturating_sub(2 * period))
            .rfind(|&pile| rise(pile, period) != rise(pile + period, period));
        let start = last_bend.map_or(0, |pile| pile + 1);
        (start + 4 * period <= values.len() / 2).then_some((start, period))
    })?;
    let mut lines: Vec<Expr> = vec![Expr::int(0); period];
    for pile in start..start + period {
        let slope = rise(pile, period).unwrap_or(0);
        let rounds = Expr::int(slope).op(Op::Mul, Expr::Var(0).with(Op::Div, period));
        let line = rounds.with(
            Op::Add,
            value(pile).unwrap_or(0) - slope * (pile / period) as i64,
        );
        lines[pile % period] = Expr::sum(&line.linear());
    }
    let in_the_end = Expr::Item(
        Box::new(List::Items(lines)),
        Box::new(Expr::Var(0).with(Op::Mod, period)),
    );
    Recurrence {
        start,
        period,
        saltus: 0,
    }
    .with_exceptions(in_the_end, &value)
}
