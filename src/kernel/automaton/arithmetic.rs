//! The basic sets. This is where base 2 comes in: reading a letter doubles a sum and adds the
//! letter's digits to it, and the first letter, of signs, counts negatively.

use rustc_hash::FxHashSet;

use super::{Automaton, Letter, MAX_STATES, MAX_TRACKS, Track, too_large};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;

/// The most bits in all of one automaton's thresholds.
const MAX_THRESHOLD_BITS: usize = 1 << 28;

/// What each letter adds to `sum`.
fn digit_sums(sum: &Linear<Track>) -> Result<Vec<Int>> {
    if sum.terms.len() > MAX_TRACKS
        || sum
            .terms
            .values()
            .any(|coefficient| coefficient.bits() > 64)
    {
        return Err(too_large());
    }
    let mut sums = vec![Int::ZERO];
    for coefficient in sum.terms.values() {
        sums.extend(
            sums.iter()
                .map(|sum| sum + coefficient)
                .collect::<Vec<Int>>(),
        );
    }
    Ok(sums)
}

impl Automaton {
    /// The tuples where `holds(sum)`. `holds` may differ between `v` and `v + 1` only for `v` in `cuts`.
    ///
    /// A partial sum `s` becomes `2s + d`, and `2s + d <= t` just when `s <= (t - d) / 2`, rounded
    /// down. So all that matters of `s` is its place among the thresholds that this halving reaches
    /// from the cuts: a few for each digit of a cut, however large it is.
    pub fn linear(
        sum: &Linear<Track>,
        cuts: &[Int],
        holds: &dyn Fn(&Int) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let digits = digit_sums(sum)?;
        let distinct: FxHashSet<&Int> = digits.iter().collect();
        let mut pending: Vec<Int> = cuts
            .iter()
            .map(|cut| cut - &sum.constant)
            .chain([Int::ZERO])
            .collect();
        let (mut seen, mut bits): (FxHashSet<Int>, usize) = Default::default();
        while let Some(threshold) = pending.pop() {
            if seen.insert(threshold.clone()) {
                bits += threshold.bits() * distinct.len();
                if seen.len() > MAX_STATES || bits > MAX_THRESHOLD_BITS {
                    return Err(too_large());
                }
                budget.spend(2 * distinct.len())?;
                pending.extend(
                    distinct
                        .iter()
                        .map(|&digit| (&threshold - digit).shift_right(1))
                        .filter(|half| !seen.contains(half)),
                );
            }
        }
        // A state is the first threshold that the partial sum does not pass, or one past them all.
        let mut stand_ins: Vec<Int> = seen.into_iter().collect();
        stand_ins.sort_unstable();
        stand_ins.push(&stand_ins[stand_ins.len() - 1] + &Int::ONE);
        let place = |value: Int| {
            stand_ins
                .partition_point(|threshold| *threshold < value)
                .min(stand_ins.len() - 1)
        };
        let step = |state: &Option<usize>, letter: Letter| {
            Ok(Some(place(state.map_or_else(
                || -&digits[letter],
                |state| &stand_ins[state].shift_left(1) + &digits[letter],
            ))))
        };
        let accepts = |state: &Option<usize>| {
            holds(&(state.map_or(&Int::ZERO, |state| &stand_ins[state]) + &sum.constant))
        };
        Self::explore(
            sum.terms.keys().copied().collect(),
            None,
            step,
            accepts,
            budget,
        )
    }

    /// The tuples where `sum` is zero.
    pub fn zero(sum: &Linear<Track>, budget: &Budget) -> Result<Self> {
        Self::linear(sum, &[Int::from(-1), Int::ZERO], &Int::is_zero, budget)
    }

    /// The tuples where `sum` is zero or more.
    pub fn natural(sum: &Linear<Track>, budget: &Budget) -> Result<Self> {
        Self::linear(sum, &[Int::from(-1)], &|value| !value.is_negative(), budget)
    }

    /// The tuples where `holds(sum % modulus)`, for a positive modulus.
    pub fn residue(
        sum: &Linear<Track>,
        modulus: &Int,
        holds: &dyn Fn(&Int) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        if *modulus > Int::from(MAX_STATES) {
            return Err(too_large());
        }
        let digits = digit_sums(sum)?;
        let step = |state: &Option<Int>, letter: Letter| {
            Ok(Some(
                state
                    .as_ref()
                    .map_or_else(
                        || -&digits[letter],
                        |state| &(state + state) + &digits[letter],
                    )
                    .mod_floor(modulus),
            ))
        };
        let accepts = |state: &Option<Int>| {
            holds(&(state.as_ref().unwrap_or(&Int::ZERO) + &sum.constant).mod_floor(modulus))
        };
        Self::explore(
            sum.terms.keys().copied().collect(),
            None,
            step,
            accepts,
            budget,
        )
    }

    /// The tuples where each digit of `result` is `join` of the digits of `left` and `right`.
    /// `join` gives 0 for two zeros, which makes the zero tuple a member.
    pub fn digitwise(
        left: Track,
        right: Track,
        result: Track,
        join: fn(bool, bool) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tracks = vec![left, right, result];
        tracks.sort_unstable();
        tracks.dedup();
        let places =
            [left, right, result].map(|track| tracks.partition_point(|&other| other < track));
        let step = |&good: &bool, letter: Letter| {
            let [left, right, result] = places.map(|place| letter >> place & 1 == 1);
            Ok(good && result == join(left, right))
        };
        Self::explore(tracks, true, step, |&good| good, budget)
    }
}
