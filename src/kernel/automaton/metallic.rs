//! Linear relations where the places are not powers: `U(k+1) = a·U(k) + U(k-1)`.
//!
//! With `k` digits to go, a partial sum is a pair `(p, q)` that stands for `p·U(k) + q·U(k-1)`.
//! Reading a letter makes that `(a·p + q, p)` plus the letter's own pair, and the final value is
//! `p`. The map stretches one direction and shrinks the other, so only finitely many pairs are
//! reached before the outcome is sure.

use super::{Automaton, Digits, Letter, Track, count_letters, too_large};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;

/// A coefficient costs its square in states, so the sizes of all together are limited.
const MAX_COEFFICIENTS: i64 = 400;
/// A constant costs its size in states, so a larger one is put on a track.
const MAX_CONSTANT: i64 = 32;
/// A track that no set has.
const HELPER: Track = Track::MAX;

/// A track whose digit at place `k` adds so many times `U(k)`, and so many times `U(k-1)`.
/// Unless the second is 0, the track must be kept natural.
type WeightedTrack = (Track, [i64; 2]);

/// As [`Automaton::linear`].
pub(super) fn linear(
    digits: Digits,
    sum: &Linear<Track>,
    cuts: &[Int],
    holds: &dyn Fn(&Int) -> bool,
    budget: &Budget,
) -> Result<Automaton> {
    if let Some(constant) = sum.as_constant() {
        return Ok(Automaton::constant(holds(constant)));
    }
    let mut terms: Vec<WeightedTrack> = Vec::new();
    for (&track, coefficient) in &sum.terms {
        let size = coefficient
            .abs()
            .small()
            .filter(|&size| size <= MAX_COEFFICIENTS);
        terms.push((
            track,
            [size.and(coefficient.small()).ok_or_else(too_large)?, 0],
        ));
    }
    let mut cuts = cuts.to_vec();
    cuts.sort_unstable();
    // `holds` is its value below all the cuts, flipped by each stretch of cuts that changes it.
    let mut set = Automaton::constant(holds(cuts.first().unwrap_or(&Int::ZERO)));
    let mut rest = &cuts[..];
    while let Some(first) = rest.first() {
        let end = first + &MAX_CONSTANT.into();
        let (stretch, later) = rest.split_at(rest.partition_point(|cut| *cut <= end));
        rest = later;
        let span = (&stretch[stretch.len() - 1] - first)
            .small()
            .unwrap_or(MAX_CONSTANT);
        let flips = |excess: i64| holds(&(first + &excess.into())) != holds(first);
        let offset = first - &sum.constant;
        let flipped = match offset
            .small()
            .filter(|low| (-MAX_CONSTANT..=MAX_CONSTANT).contains(low))
        {
            Some(low) => between(
                digits,
                &terms,
                [low, low + span],
                &|total| flips(total - low),
                budget,
            )?,
            None => {
                let sign = if offset.is_negative() { 1 } else { -1 };
                let terms = [&terms[..], &[(HELPER, [sign, 0])]].concat();
                between(digits, &terms, [0, span], &flips, budget)?
                    .and(&greedy_spelling(digits, &offset.abs(), budget)?, budget)?
                    .project(HELPER, budget)?
            }
        };
        set = set.differs(&flipped, budget)?;
    }
    Ok(set)
}

/// The words in which [`HELPER`] spells a natural constant. One spelling will do for a hidden track.
fn greedy_spelling(digits: Digits, value: &Int, budget: &Budget) -> Result<Automaton> {
    digits.expect_short(value)?;
    let spelling = digits.spell(value);
    let length = spelling.length();
    // A state is the number of digits to go, counting the sign.
    let step = |left: &Option<usize>, digit: Letter| {
        Ok(left.and_then(|left| {
            if left == length && digit == 0 {
                return Some(length);
            }
            left.checked_sub(1)
                .filter(|&place| spelling.at(place) == digit)
        }))
    };
    Automaton::explore(
        digits,
        vec![HELPER],
        Some(length + 1),
        step,
        |left| *left == Some(0),
        budget,
    )
}

/// The words where `holds` of the sum of `terms`, which are in the order of their tracks.
/// `holds` is constant up to `low`, and again above `high`.
fn between(
    digits: Digits,
    terms: &[WeightedTrack],
    [low, high]: [i64; 2],
    holds: &dyn Fn(i64) -> bool,
    budget: &Budget,
) -> Result<Automaton> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum RunningSum {
        Start,
        Pair(i64, i64),
        Low,
        High,
    }
    let a = digits.recurrence().0 as i64;
    let coefficients = || terms.iter().flat_map(|term| term.1);
    let rise: i64 = coefficients().map(|coefficient| coefficient.max(0)).sum();
    let fall: i64 = coefficients()
        .map(|coefficient| (-coefficient).max(0))
        .sum();
    if rise + fall > MAX_COEFFICIENTS {
        return Err(too_large());
    }
    let letters = 0..count_letters(digits, terms.len())?;
    let total = |letter: Letter, part: usize, most: usize| -> i64 {
        let digit = |place: usize| digits.digit(letter, place).min(most) as i64;
        terms
            .iter()
            .enumerate()
            .map(|(place, term)| term.1[part] * digit(place))
            .sum()
    };
    let signs: Vec<i64> = letters.clone().map(|letter| -total(letter, 0, 1)).collect();
    let added: Vec<[i64; 2]> = letters
        .map(|letter| [0, 1].map(|part| total(letter, part, usize::MAX)))
        .collect();
    let step = |sum: &RunningSum, letter: Letter| {
        let (p, q) = match *sum {
            RunningSum::Start => (signs[letter], signs[letter]),
            RunningSum::Pair(p, q) => (a * p + q + added[letter][0], p + added[letter][1]),
            settled => return Ok(settled),
        };
        Ok(if stays_above(a, [p, q], fall, high) {
            RunningSum::High
        } else if stays_above(a, [-p, -q], rise, -low - 1) {
            RunningSum::Low
        } else {
            RunningSum::Pair(p, q)
        })
    };
    let accepts = |sum: &RunningSum| match *sum {
        RunningSum::Start => holds(0.clamp(low, high + 1)),
        RunningSum::Pair(p, _) => holds(p.clamp(low, high + 1)),
        RunningSum::Low => holds(low),
        RunningSum::High => holds(high + 1),
    };
    Automaton::explore(
        digits,
        terms.iter().map(|term| term.0).collect(),
        RunningSum::Start,
        step,
        accepts,
        budget,
    )
}

/// Whether a pair ends above `bound` whatever follows, if the negative coefficients total `fall`.
///
/// `k` digits spell at most `U(k) + U(k-1) - 1`, so the end is at least `fall` more than
/// `(p - fall)·U(k) + (q - fall)·U(k-1)`. That obeys the recurrence, and so never falls again once
/// it has risen from 0 or more.
fn stays_above(a: i64, [p, q]: [i64; 2], fall: i64, bound: i64) -> bool {
    let mut least = p - fall;
    let mut next = a * least + q - fall;
    while least + fall > bound {
        if 0 <= least && least <= next {
            return true;
        }
        (least, next) = (next, a * next + least);
    }
    false
}

impl Automaton {
    /// The words in which track `value` has the number that `written` has in people's digits, whose
    /// places are `U(k) + U(k-1)`. `written` comes after `value`, and must be kept natural.
    pub fn transcription(
        digits: Digits,
        value: Track,
        written: Track,
        budget: &Budget,
    ) -> Result<Self> {
        between(
            digits,
            &[(value, [-1, 0]), (written, [1, 1])],
            [-1, 0],
            &|gap| gap == 0,
            budget,
        )
    }

    /// The pairs where track 0 has some `m >= 0`, and track 1 has `m / β` rounded down. The places
    /// of `digits` grow by `β`, the positive root of `β² = aβ + 1`.
    ///
    /// Moving the digits `d(k)` of `n` one place down gives `n/β + E`, where `E = Σ d(k)·(-1/β)^(k+1)`.
    /// If the last digit is not `a`, then `E` lies strictly between `1/β - 1` and `1/β`. So the
    /// result is `(n + 1) / β` rounded down, and every natural `n` has such a spelling.
    pub fn over_the_ratio(digits: Digits, budget: &Budget) -> Result<Self> {
        let is_usable = |state: &Option<(bool, bool)>, digit: Letter| {
            let is_natural = state.map_or(digit == 0, |(is_natural, _)| is_natural);
            Ok(Some((is_natural, digit != digits.top())))
        };
        let usable = Self::explore(
            digits,
            vec![HELPER],
            None,
            is_usable,
            |state| *state == Some((true, true)),
            budget,
        )?;
        let lowered = between(
            digits,
            &[(1, [-1, 0]), (HELPER, [0, 1])],
            [-1, 0],
            &|gap| gap == 0,
            budget,
        )?;
        let one_less = between(
            digits,
            &[(0, [1, 0]), (HELPER, [-1, 0])],
            [0, 1],
            &|gap| gap == 1,
            budget,
        )?;
        let positive = usable
            .and(&lowered, budget)?
            .and(&one_less, budget)?
            .project(HELPER, budget)?;
        let zero = |track: Track| Self::zero(digits, &Linear::unknown(track), budget);
        positive.or(&zero(0)?.and(&zero(1)?, budget)?, budget)
    }
}
