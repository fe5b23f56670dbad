//! Finding a weight for each pile such that given moves all lower the total.

use std::collections::BTreeSet;

use crate::base::int::Int;
use crate::base::linear::dot;

/// More inequalities than this make elimination too slow.
const MAX_INEQUALITIES: usize = 20_000;

/// Small positive weights `w` with `w · drop > 0` for each of `drops`: all ones if that works.
pub(crate) fn positive(piles: usize, drops: &[Vec<Int>]) -> Option<Vec<Int>> {
    let units = (0..piles).map(|pile| (0..piles).map(|other| Int::from(pile == other)).collect());
    // A drop that takes something and adds nothing suits any positive weights.
    let binding = drops
        .iter()
        .filter(|drop| drop.iter().any(Int::is_negative) || drop.iter().all(Int::is_zero));
    solve(piles, binding.cloned().chain(units).collect())
}

/// Fourier-Motzkin elimination on strict inequalities `row · w > 0`.
fn solve(unknowns: usize, rows: BTreeSet<Vec<Int>>) -> Option<Vec<Int>> {
    let Some(last) = unknowns.checked_sub(1) else {
        return rows.is_empty().then(Vec::new);
    };
    let with = |test: fn(&Int) -> bool| {
        rows.iter()
            .filter(|row| test(&row[last]))
            .collect::<Vec<&Vec<Int>>>()
    };
    let (lower, upper) = (with(Int::is_positive), with(Int::is_negative));
    if lower.len() * upper.len() > MAX_INEQUALITIES {
        return None;
    }
    let cancel = |low: &[Int], up: &[Int]| {
        (0..last)
            .map(|at| &(&low[last] * &up[at]) - &(&up[last] * &low[at]))
            .collect()
    };
    let combined = lower
        .iter()
        .flat_map(|low| upper.iter().map(|up| cancel(low, up)));
    let mut weights = solve(
        last,
        with(Int::is_zero)
            .into_iter()
            .map(|row| row[..last].to_vec())
            .chain(combined)
            .collect(),
    )?;
    // The room left for the last weight is an open interval, so doubling soon puts an integer in it.
    loop {
        let least = lower
            .iter()
            .map(|row| &(-&dot(row, &weights)).div_floor(&row[last]) + &Int::ONE)
            .max()?;
        weights.push(least);
        if upper.iter().all(|row| dot(row, &weights).is_positive()) {
            return Some(weights);
        }
        weights = weights[..last]
            .iter()
            .map(|weight| weight + weight)
            .collect();
    }
}
