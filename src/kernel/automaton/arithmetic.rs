//! The basic sets. In a whole base, reading a letter multiplies a sum by the base and adds the
//! letter's digits to it, and the first letter, of signs, counts negatively.

use rustc_hash::FxHashSet;

use super::{Automaton, Digits, Letter, MAX_STATES, Track, count_letters, metallic, too_large};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;

/// The most bits in all of one automaton's thresholds.
const MAX_THRESHOLD_BITS: usize = 1 << 28;

/// What each letter adds to `sum`, if a digit counts as `worth` of it.
fn letter_sums(digits: Digits, sum: &Linear<Track>, worth: fn(usize) -> Int) -> Result<Vec<Int>> {
    count_letters(digits, sum.terms.len())?;
    let mut sums = vec![Int::ZERO];
    for coefficient in sum.terms.values() {
        if coefficient.bits() > 64 {
            return Err(too_large());
        }
        let terms = (0..digits.radix()).map(|digit| coefficient * &worth(digit));
        sums = terms
            .flat_map(|term| sums.iter().map(move |sum| sum + &term))
            .collect();
    }
    Ok(sums)
}

/// What each letter adds to `sum` as the first, and as a later one.
fn signs_and_digits(digits: Digits, sum: &Linear<Track>) -> Result<(Vec<Int>, Vec<Int>)> {
    let signs = letter_sums(digits, sum, |digit| -&Int::from(digit > 0))?;
    Ok((signs, letter_sums(digits, sum, Int::from)?))
}

impl Automaton {
    /// The tuples where `holds(sum)`. `holds` may differ between `v` and `v + 1` only for `v` in `cuts`.
    ///
    /// A partial sum `s` becomes `as + d`, and `as + d <= t` just when `s <= (t - d) / a`, rounded
    /// down. So all that matters of `s` is its place among the thresholds that this division reaches
    /// from the cuts: a few for each digit of a cut, however large it is.
    pub fn linear(
        digits: Digits,
        sum: &Linear<Track>,
        cuts: &[Int],
        holds: &dyn Fn(&Int) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let base = match digits {
            Digits::Base(base) => Int::from(usize::from(base)),
            Digits::Metallic(_) => return metallic::linear(digits, sum, cuts, holds, budget),
        };
        let (signs, added) = signs_and_digits(digits, sum)?;
        let distinct: FxHashSet<&Int> = added.iter().collect();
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
                        .map(|&digit| (&threshold - digit).div_floor(&base))
                        .filter(|lower| !seen.contains(lower)),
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
                || signs[letter].clone(),
                |state| &(&stand_ins[state] * &base) + &added[letter],
            ))))
        };
        let accepts = |state: &Option<usize>| {
            holds(&(state.map_or(&Int::ZERO, |state| &stand_ins[state]) + &sum.constant))
        };
        Self::explore(
            digits,
            sum.terms.keys().copied().collect(),
            None,
            step,
            accepts,
            budget,
        )
    }

    /// The tuples where `sum` is zero.
    pub fn zero(digits: Digits, sum: &Linear<Track>, budget: &Budget) -> Result<Self> {
        Self::linear(
            digits,
            sum,
            &[Int::from(-1), Int::ZERO],
            &Int::is_zero,
            budget,
        )
    }

    /// The tuples where `sum` is zero or more.
    pub fn natural(digits: Digits, sum: &Linear<Track>, budget: &Budget) -> Result<Self> {
        Self::linear(
            digits,
            sum,
            &[Int::from(-1)],
            &|value| !value.is_negative(),
            budget,
        )
    }

    /// The tuples where `holds(sum % modulus)`, for a positive modulus.
    pub fn residue(
        digits: Digits,
        sum: &Linear<Track>,
        modulus: &Int,
        holds: &dyn Fn(&Int) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let Some(size) = modulus.small().filter(|&size| size <= MAX_STATES as i64) else {
            return Err(too_large());
        };
        let reduced = |sums: Vec<Int>| -> Vec<i64> {
            sums.iter()
                .filter_map(|sum| sum.mod_floor(modulus).small())
                .collect()
        };
        let (signs, added) = signs_and_digits(digits, sum)?;
        let (signs, added) = (reduced(signs), reduced(added));
        let (a, b) = digits.recurrence();
        let (a, b) = (a as i64, b as i64);
        // With `k` digits to go, `(p, q)` stands for `p·U(k) + q·U(k-1)`.
        let step = |state: &Option<(i64, i64)>, letter: Letter| {
            Ok(Some(match state {
                None => (signs[letter], b * signs[letter]),
                Some((p, q)) => ((a * p + q + added[letter]) % size, b * p),
            }))
        };
        let accepts = |state: &Option<(i64, i64)>| {
            let total = &Int::from(state.map_or(0, |(p, _)| p)) + &sum.constant;
            holds(&total.mod_floor(modulus))
        };
        Self::explore(
            digits,
            sum.terms.keys().copied().collect(),
            None,
            step,
            accepts,
            budget,
        )
    }

    /// The tuples where each binary digit of `result` is `join` of the digits of `left` and `right`.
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
        Self::explore(Digits::BINARY, tracks, true, step, |&good| good, budget)
    }
}
