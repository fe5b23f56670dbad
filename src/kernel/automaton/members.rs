//! Getting tuples back out of a set.

use std::collections::VecDeque;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashSet;

use super::{Automaton, Letter, State, Track, too_large};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

/// The most dead ends that a listing remembers.
const MAX_DEAD_ENDS: usize = 1 << 23;

/// Which members to list. All their values are natural.
pub(crate) struct Query<'a> {
    /// The values of the first tracks.
    pub fixed: &'a [Int],
    /// The tracks whose values are wanted, in increasing order. With `fixed`, they cover the set's.
    pub free: &'a [Track],
    /// No wanted value is larger. Without it, the members must be finitely many.
    pub max: Option<&'a Int>,
    pub limit: usize,
}

/// The number with these binary digits, most significant first.
fn from_digits(digits: impl Iterator<Item = bool>) -> Int {
    let digits: Vec<u8> = digits.map(u8::from).collect();
    BigInt::from(BigUint::from_radix_be(&digits, 2).unwrap_or_default()).into()
}

impl Automaton {
    /// Each state's distance from an accepting one.
    fn distances(&self) -> Vec<usize> {
        let mut sources: Vec<Vec<State>> = vec![Vec::new(); self.states()];
        for (at, &next) in self.next.iter().enumerate() {
            sources[next as usize].push((at >> self.tracks.len()) as State);
        }
        let mut distances: Vec<usize> = vec![usize::MAX; self.states()];
        let mut pending: VecDeque<(State, usize)> = (0..self.states() as State)
            .filter(|&state| self.accepts(state))
            .map(|state| (state, 0))
            .collect();
        while let Some((state, distance)) = pending.pop_front() {
            if distances[state as usize] == usize::MAX {
                distances[state as usize] = distance;
                pending.extend(
                    sources[state as usize]
                        .iter()
                        .map(|&source| (source, distance + 1)),
                );
            }
        }
        distances
    }

    /// Some member with few digits, as the values of tracks `0..count`.
    pub fn example(&self, count: usize) -> Option<Vec<Int>> {
        let distances = self.distances();
        let mut word: Vec<Letter> = Vec::new();
        let mut state: State = Some(0).filter(|_| !self.is_empty())?;
        while !self.accepts(state) {
            word.push(
                (0..self.letters())
                    .min_by_key(|&letter| distances[self.step(state, letter) as usize])?,
            );
            state = self.step(state, word[word.len() - 1]);
        }
        let value = |track: Track| {
            let Ok(place) = self.tracks.binary_search(&track) else {
                return Int::ZERO;
            };
            let sign = Int::from(word.first().is_some_and(|letter| letter >> place & 1 == 1));
            &from_digits(word.iter().map(|letter| letter >> place & 1 == 1))
                - &sign.shift_left(word.len())
        };
        Some((0..count).map(value).collect())
    }

    /// The least natural value that `track` has in any member.
    pub fn least(&self, track: Track) -> Option<Int> {
        let Ok(place) = self.tracks.binary_search(&track) else {
            return (!self.is_empty()).then_some(Int::ZERO);
        };
        let letters = [0, 1].map(|digit| {
            (0..self.letters())
                .filter(|letter| letter >> place & 1 == digit)
                .collect::<Vec<Letter>>()
        });
        let distances = self.distances();
        // The other tracks may be longer, so any number of leading zeros comes free.
        let mut states = self.closure(
            &letters[0]
                .iter()
                .map(|&letter| self.step(0, letter))
                .collect::<Vec<State>>(),
            &letters[0],
        );
        let length = states
            .iter()
            .map(|&state| distances[state as usize])
            .min()
            .filter(|&length| length < usize::MAX)?;
        let digits = (0..length).rev().map(|left| {
            let [zero, one] = letters.each_ref().map(|letters| {
                let next = states
                    .iter()
                    .flat_map(|&state| letters.iter().map(move |&letter| self.step(state, letter)));
                next.filter(|&next| distances[next as usize] == left)
                    .collect::<FxHashSet<State>>()
            });
            let digit = zero.is_empty();
            states = if digit { one } else { zero }.into_iter().collect();
            digit
        });
        Some(from_digits(digits))
    }

    /// The values of the free tracks in members that match `query`. At each digit, `arrange` may
    /// reorder the letters to try, which are over the free tracks and start in increasing order.
    pub fn members(
        &self,
        query: &Query<'_>,
        arrange: &mut dyn FnMut(&mut [Letter]),
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        // A member longer than the fixed values by more digits than there are states could be pumped.
        let fixed_bits = query.fixed.iter().map(Int::bits).max().unwrap_or(0);
        let length = query
            .max
            .map_or(fixed_bits + self.states(), |max| fixed_bits.max(max.bits()));
        let all: Vec<Track> = (0..query.fixed.len())
            .chain(query.free.iter().copied())
            .collect();
        let (own, never) = (self.letters_within(&all), self.sink(false));
        let fixed_letter = |digit: usize| {
            query.fixed.iter().rev().fold(0, |letter: Letter, value| {
                letter << 1 | usize::from(value.bit(digit))
            })
        };
        let mut choices = || {
            let mut letters: Vec<Letter> = (0..1 << query.free.len()).collect();
            arrange(&mut letters);
            letters.reverse();
            letters
        };
        /// A place in the search. `tight` marks the tracks whose digits so far are those of `max`.
        struct Place {
            state: State,
            tight: Letter,
            untried: Vec<Letter>,
            found_before: usize,
        }
        let tight = if query.max.is_some() {
            (1 << query.free.len()) - 1
        } else {
            0
        };
        let mut path = vec![Place {
            state: self.step(0, 0),
            tight,
            untried: choices(),
            found_before: 0,
        }];
        let (mut word, mut found): (Vec<Letter>, Vec<Vec<Int>>) = Default::default();
        let mut dead_ends: FxHashSet<(u32, State, u8)> = FxHashSet::default();
        while let Some(place) = path.last_mut().filter(|_| found.len() < query.limit) {
            budget.spend(4)?;
            if word.len() == length && self.accepts(place.state) {
                found.push(
                    (0..query.free.len())
                        .map(|at| from_digits(word.iter().map(|letter| letter >> at & 1 == 1)))
                        .collect(),
                );
            }
            let Some(letter) = place.untried.pop().filter(|_| word.len() < length) else {
                if place.found_before == found.len() {
                    dead_ends.insert((word.len() as u32, place.state, place.tight as u8));
                }
                if dead_ends.len() > MAX_DEAD_ENDS {
                    return Err(too_large());
                }
                path.pop();
                word.pop();
                continue;
            };
            let digit = length - 1 - word.len();
            let max_digit = query.max.is_some_and(|max| max.bit(digit));
            let tight = place.tight & if max_digit { letter } else { !letter };
            let state = self.step(
                place.state,
                own[letter << query.fixed.len() | fixed_letter(digit)],
            );
            let is_too_large = !max_digit && tight != place.tight;
            if !is_too_large
                && Some(state) != never
                && !dead_ends.contains(&(word.len() as u32 + 1, state, tight as u8))
            {
                word.push(letter);
                path.push(Place {
                    state,
                    tight,
                    untried: choices(),
                    found_before: found.len(),
                });
            }
        }
        Ok(found)
    }
}
