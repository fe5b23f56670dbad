//! The least position where a formula holds, though frames do not keep the order of numbers.

use super::{Frame, Space};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::linear::dot;
use crate::kernel::automaton::{Automaton, StateId, Track};
use crate::kernel::ending::greatest;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;

/// The most values of the parameters that are tried in a frame that is not exact.
const MAX_SUSPECTS: usize = 256;

pub(super) fn lost() -> Error {
    Error::undecided("the least position was lost")
}

/// True where these tracks are as in `tuple`.
fn as_in(tuple: &[Int], tracks: &[Track]) -> Expr {
    Expr::all(
        tracks
            .iter()
            .map(|&track| Expr::Var(track).with(Op::Eq, tuple[track].clone())),
    )
}

impl Space {
    /// The first `count` variables of the tuple where `formula` holds that has the least parameters,
    /// then the least weight, and then the least piles. `None` means that there is none.
    /// The piles come before the parameters, and are natural.
    pub fn least(
        &self,
        formula: Formula,
        weights: &[Int],
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Int>>> {
        let mut found: Vec<Vec<Int>> = Vec::new();
        let mut doubt: Option<Error> = None;
        for frame in self.frames(vec![formula], budget)? {
            match frame.at_least_parameters(frame.sets(budget)?.remove(0), self, budget) {
                Ok(Some(set)) => found.push(frame.example(
                    &frame.lightest(set, weights, budget)?,
                    count,
                    budget,
                )?),
                Ok(None) => {}
                Err(error) => doubt = Some(error),
            }
        }
        let order = |values: &Vec<Int>| {
            (
                values[self.parameters.clone()].to_vec(),
                dot(weights, values),
                values.clone(),
            )
        };
        // A tuple that was found is real, even if another frame might have hidden a smaller one.
        match (found.into_iter().min_by_key(order), doubt) {
            (None, Some(doubt)) => Err(doubt),
            (least, _) => Ok(least),
        }
    }
}

impl Frame {
    /// The members of `set` that match real tuples, at the least parameters for which there are any.
    ///
    /// With the units fixed, a number's tracks are its digits. So parameters that are not divided come
    /// first, then the units' tracks, and then the rest. Once all are fixed, so are the constants' tracks.
    pub(super) fn at_least_parameters(
        &self,
        mut set: Automaton,
        space: &Space,
        budget: &Budget,
    ) -> Result<Option<Automaton>> {
        let (whole, divided): (Vec<Vec<Track>>, Vec<Vec<Track>>) = space
            .parameters
            .clone()
            .map(|parameter| self.tracks_of(parameter))
            .partition(|tracks| tracks.len() == 1);
        let units = self
            .stages
            .iter()
            .rev()
            .filter_map(|stage| stage.unit_track)
            .map(|track| self.tracks_of(track));
        let lasting: Vec<Track> = whole
            .into_iter()
            .chain(units)
            .chain(divided)
            .flatten()
            .collect();
        let constants = self
            .stages
            .iter()
            .flat_map(|stage| stage.constants.values());
        let constants: Vec<Track> = constants
            .flat_map(|&variable| self.tracks_of(variable))
            .collect();
        if set.is_empty() {
            return Ok(None);
        }
        let mut suspects = set.clone().exists(
            |track| !lasting.contains(&track) && !constants.contains(&track),
            budget,
        )?;
        for _ in 0..MAX_SUSPECTS {
            if suspects.is_empty() {
                return Ok(None);
            }
            let mut least = suspects.clone();
            for &track in &lasting {
                let value = least.least(track).ok_or_else(lost)?;
                least = least.and_where(&Expr::Var(track).with(Op::Eq, value), budget)?;
            }
            let tuple =
                self.encode(&self.example(&least, space.parameters.end, budget)?, budget)?;
            let real = least.and_where(&as_in(&tuple, &constants), budget)?;
            if !real.is_empty() {
                set = set.and(&real, budget)?;
                return Ok(Some(set));
            }
            suspects = suspects.without(&least, budget)?;
        }
        Err(Error::undecided(
            "the answer turns on how the parameters divide a large constant",
        ))
    }

    /// The members with the least weight and then the least piles, in a set whose parameters are fixed.
    /// Each pile is then a sum of multiples of its tracks.
    fn lightest(&self, mut set: Automaton, weights: &[Int], budget: &Budget) -> Result<Automaton> {
        let piles = weights.len();
        let (weighed, weightless): (Vec<usize>, Vec<usize>) =
            (0..piles).partition(|&pile| !weights[pile].is_zero());
        let alone = |pile: usize| {
            (
                vec![pile],
                (0..piles).map(|other| Int::from(other == pile)).collect(),
            )
        };
        let mut origin = set.example(self.tracks).ok_or_else(lost)?;
        (0..piles)
            .flat_map(|pile| self.tracks_of(pile))
            .for_each(|track| origin[track] = Int::ZERO);
        for (group, weights) in [(weighed, weights.to_vec())]
            .into_iter()
            .chain(weightless.into_iter().map(alone))
        {
            let mut tracks: Vec<Track> = group
                .iter()
                .flat_map(|&pile| self.tracks_of(pile))
                .collect();
            tracks.sort_unstable();
            let worth = |&track: &Track| {
                let mut tuple = origin.clone();
                tuple[track] = Int::ONE;
                let piles = self.decode(tuple, piles, budget)?;
                Ok([vec![dot(&weights, &piles)], piles].concat())
            };
            let worths: Vec<Vec<Int>> = tracks.iter().map(worth).collect::<Result<_>>()?;
            let own = set
                .clone()
                .exists(|track| !tracks.contains(&track), budget)?;
            if own.tracks() != tracks {
                return Err(lost());
            }
            for (&track, value) in tracks.iter().zip(cheapest(&own, &worths, budget)?) {
                set = set.and_where(&Expr::Var(track).with(Op::Eq, value), budget)?;
            }
        }
        Ok(set)
    }
}

/// The member of a set of natural tuples for which the sum of `value × worth` over its tracks is
/// lexicographically least. No worth starts with 0.
///
/// Any member bounds the digits of a cheaper one. Among words of that length this is a shortest
/// path: a further letter doubles the sum so far and adds to it, which keeps the order of sums.
fn cheapest(set: &Automaton, worths: &[Vec<Int>], budget: &Budget) -> Result<Vec<Int>> {
    let tracks = set.tracks();
    let example = set
        .example(tracks.last().map_or(0, |last| last + 1))
        .ok_or_else(lost)?;
    let mut room = Int::ZERO;
    for (&track, worth) in tracks.iter().zip(worths) {
        let most = if worth[0].is_negative() {
            let own = set
                .clone()
                .exists(|other| other != track, budget)?
                .renamed(|_| 0);
            greatest(&own, 0, budget)?.ok_or_else(lost)?
        } else {
            example[track].clone()
        };
        room = &room + &(&most * &worth[0].abs());
    }
    let keys = worths.first().map_or(0, Vec::len);
    // For each letter: what it adds to the sum, and then to each track.
    let gain = |letter: usize| {
        let digits: Vec<Int> = (0..tracks.len())
            .map(|place| Int::from(letter >> place & 1))
            .collect();
        let sum = |key: usize| {
            dot(
                &digits,
                &worths
                    .iter()
                    .map(|worth| worth[key].clone())
                    .collect::<Vec<Int>>(),
            )
        };
        (0..keys)
            .map(sum)
            .chain(digits.iter().cloned())
            .collect::<Vec<Int>>()
    };
    let gains: Vec<Vec<Int>> = (0..set.letters()).map(gain).collect();
    let mut best: Vec<Option<Vec<Int>>> = vec![None; set.states()];
    best[set.step(0, 0) as usize] = Some(gains[0].clone());
    for _ in 0..room.bits() {
        let mut next: Vec<Option<Vec<Int>>> = vec![None; set.states()];
        for (state, sum) in best
            .iter()
            .enumerate()
            .filter_map(|(state, sum)| Some((state, sum.as_ref()?)))
        {
            budget.spend(16 * gains.len())?;
            for (letter, gain) in gains.iter().enumerate() {
                let sum: Vec<Int> = sum
                    .iter()
                    .zip(gain)
                    .map(|(sum, gain)| &sum.shift_left(1) + gain)
                    .collect();
                let rival = &mut next[set.step(state as StateId, letter) as usize];
                if rival.as_ref().is_none_or(|rival| sum < *rival) {
                    *rival = Some(sum);
                }
            }
        }
        best = next;
    }
    let accepted = best
        .into_iter()
        .enumerate()
        .filter(|(state, _)| set.accepts(*state as StateId));
    Ok(accepted
        .filter_map(|(_, sum)| sum)
        .min()
        .ok_or_else(lost)?
        .split_off(keys))
}
