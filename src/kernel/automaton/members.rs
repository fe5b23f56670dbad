//! Getting tuples back out of a set.
//!
//! A member is a word that leads to an accepting state. Its first letter has each track's sign,
//! and the rest have the digits, most significant first.

use std::borrow::Cow;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Automaton, Digits, Letter, StateId, Track};
use crate::base::int::Int;

impl Automaton {
    /// Each state's distance from an accepting one, by a breadth-first search backwards.
    fn distances(&self) -> Vec<usize> {
        let mut sources: Vec<Vec<StateId>> = vec![Vec::new(); self.states()];
        for (at, &next) in self.next.iter().enumerate() {
            sources[next as usize].push((at / self.letters) as StateId);
        }
        let mut distances: Vec<usize> = vec![usize::MAX; self.states()];
        let mut pending: VecDeque<(StateId, usize)> = (0..self.states() as StateId)
            .filter(|&state| self.accepts(state))
            .map(|state| (state, 0))
            .collect();
        while let Some((state, distance)) = pending.pop_front() {
            if distances[state as usize] == usize::MAX {
                distances[state as usize] = distance;
                for &source in &sources[state as usize] {
                    pending.push_back((source, distance + 1));
                }
            }
        }
        distances
    }

    /// Some member with few digits, as the values of tracks `0..count`.
    pub fn example(&self, count: usize) -> Option<Vec<Int>> {
        if self.is_empty() {
            return None;
        }
        // Each letter goes one step nearer to an accepting state.
        let distances = self.distances();
        let mut word: Vec<Letter> = Vec::new();
        let mut state: StateId = 0;
        while !self.accepts(state) {
            let distance_after = |&letter: &Letter| distances[self.step(state, letter) as usize];
            let letter = (0..self.letters()).min_by_key(distance_after)?;
            word.push(letter);
            state = self.step(state, letter);
        }
        let value = |track: Track| {
            let Ok(place) = self.tracks.binary_search(&track) else {
                return Int::ZERO;
            };
            let mut digits = word.iter().map(|&letter| self.digits.digit(letter, place));
            self.digits
                .read(digits.next().is_some_and(|sign| sign > 0), digits)
        };
        Some((0..count).map(value).collect())
    }

    /// The least natural value that `track` has in any member.
    ///
    /// In greedy spellings, the least value has the fewest digits, and then the least digit wherever
    /// it can. `states` holds where the digits chosen so far lead, whatever the other tracks read,
    /// and some of them can accept after just the digits that are left.
    pub fn least(&self, track: Track) -> Option<Int> {
        let Ok(place) = self.tracks.binary_search(&track) else {
            return (!self.is_empty()).then_some(Int::ZERO);
        };
        let words = self.greedy_at(place);
        let mut with_digit: Vec<Vec<Letter>> = vec![Vec::new(); self.digits.radix()];
        for letter in 0..self.letters() {
            with_digit[self.digits.digit(letter, place)].push(letter);
        }
        let zeros = &with_digit[0];
        let distances = words.distances();
        let after_sign: Vec<StateId> = zeros.iter().map(|&letter| words.step(0, letter)).collect();
        // The other tracks may be longer, so any number of leading zeros comes free.
        let mut states = words.closure(&after_sign, zeros);
        let lengths = states.iter().map(|&state| distances[state as usize]);
        let length = lengths.min().filter(|&length| length < usize::MAX)?;
        let mut digits: Vec<usize> = Vec::new();
        for left in (0..length).rev() {
            let advance = |letters: &Vec<Letter>| {
                let mut reached: FxHashSet<StateId> = FxHashSet::default();
                for &state in &states {
                    reached.extend(letters.iter().map(|&letter| words.step(state, letter)));
                }
                reached.retain(|&next| distances[next as usize] == left);
                reached
            };
            let mut choices = with_digit.iter().map(advance).enumerate();
            let (digit, reached) = choices.find(|(_, reached)| !reached.is_empty())?;
            digits.push(digit);
            states = reached.into_iter().collect();
        }
        Some(self.digits.read(false, digits.into_iter()))
    }

    /// Our words that are greedy on the track at `place`. Each state gets a twin for after a top
    /// digit, and the last state refuses the other words.
    fn greedy_at(&self, place: usize) -> Cow<'_, Self> {
        if let Digits::Base(_) = self.digits {
            return Cow::Borrowed(self);
        }
        let count = self.states() as StateId;
        let mut next: Vec<StateId> = Vec::new();
        for resting in 0..2 {
            for (at, &state) in self.next.iter().enumerate() {
                let digit = self.digits.digit(at % self.letters, place);
                let after = self.digits.resting_after(resting, digit);
                next.push(
                    after.map_or(2 * count, |resting| StateId::from(resting) * count + state),
                );
            }
        }
        next.resize(next.len() + self.letters, 2 * count);
        let mut accepting = self.accepting.clone();
        accepting.resize(2 * self.states() + 1, false);
        Cow::Owned(Self {
            tracks: self.tracks.clone(),
            next,
            accepting,
            ..*self
        })
    }
}
