//! Sets of integer tuples as minimal automata.
//!
//! A tuple is a word: each letter holds one digit of every track, most significant first, in two's
//! complement. Repeating the first letter leaves the tuple the same, and every automaton here
//! accepts all of a tuple's words or none. The empty word stands for the zero tuple.

mod arithmetic;
mod members;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(crate) use self::members::Query;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Names one integer of a tuple.
pub(crate) type Track = usize;
/// Bit `i` is the digit of the automaton's `i`-th track.
pub(crate) type Letter = usize;
pub(crate) type State = u32;

/// With these, no operation holds more than a few hundred MiB.
pub(crate) const MAX_STATES: usize = 1 << 20;
const MAX_TRANSITIONS: usize = 1 << 23;
const MAX_SUBSET_MEMBERS: usize = 1 << 25;
const MAX_TRACKS: usize = 14;

fn too_large() -> Error {
    Error::undecided("an automaton grew past the state budget")
}

/// Complete, deterministic and minimal. State 0 is the start.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    /// In increasing order.
    tracks: Vec<Track>,
    next: Vec<State>,
    accepting: Vec<bool>,
}

impl Automaton {
    /// Everything, or nothing.
    pub fn constant(holds: bool) -> Self {
        Self {
            tracks: Vec::new(),
            next: vec![0],
            accepting: vec![holds],
        }
    }

    /// The natural tuples that a machine accepts, which reads digits with no sign from state 0.
    /// Leading zeros are skipped for it, so that whatever it does, this is a set of tuples.
    pub fn of_naturals(
        tracks: usize,
        step: impl Fn(State, Letter) -> State,
        accepts: impl Fn(State) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum At {
            Sign,
            Negative,
            Zeros,
            Digits(State),
        }
        let step = |at: &At, letter: Letter| match (at, letter) {
            (At::Sign | At::Zeros, 0) => At::Zeros,
            (At::Sign | At::Negative, _) => At::Negative,
            (At::Zeros, _) => At::Digits(step(0, letter)),
            (At::Digits(state), _) => At::Digits(step(*state, letter)),
        };
        let accepts = |at: &At| {
            *at != At::Negative
                && accepts(if let At::Digits(state) = at {
                    *state
                } else {
                    0
                })
        };
        Self::explore(
            (0..tracks).collect(),
            At::Sign,
            |at, letter| Ok(step(at, letter)),
            accepts,
            budget,
        )
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    pub fn letters(&self) -> usize {
        1 << self.tracks.len()
    }

    #[inline]
    pub fn step(&self, state: State, letter: Letter) -> State {
        self.next[(state as usize) << self.tracks.len() | letter]
    }

    pub fn accepts(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    /// Whether the set has the tuple with `values[t]` on track `t`.
    pub fn contains(&self, values: &[Int]) -> bool {
        let length = self
            .tracks
            .iter()
            .map(|&track| values[track].bits() + 1)
            .max()
            .unwrap_or(0);
        let letter = |digit: usize| {
            self.tracks.iter().rev().fold(0, |letter: Letter, &track| {
                letter << 1 | usize::from(values[track].bit(digit))
            })
        };
        self.accepts(
            (0..length)
                .rev()
                .fold(0, |state, digit| self.step(state, letter(digit))),
        )
    }

    pub fn complement(mut self) -> Self {
        self.accepting
            .iter_mut()
            .for_each(|accepts| *accepts = !*accepts);
        self
    }

    pub fn and(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a && b, budget)
    }

    pub fn or(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a || b, budget)
    }

    pub fn without(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a && !b, budget)
    }

    /// The tuples that are in one set and not the other.
    pub fn differs(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a != b, budget)
    }

    /// The tuples on both automata's tracks for which `join` of the two memberships holds.
    pub fn product(
        &self,
        other: &Self,
        join: fn(bool, bool) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tracks: Vec<Track> = [&self.tracks[..], &other.tracks].concat();
        tracks.sort_unstable();
        tracks.dedup();
        if tracks.len() > MAX_TRACKS {
            return Err(too_large());
        }
        let (ours, theirs) = (self.letters_within(&tracks), other.letters_within(&tracks));
        // Once one side has settled the result, the other need not be followed.
        let settles = |side: &Self, join: &dyn Fn(bool, bool) -> bool| {
            [false, true].map(|value| {
                side.sink(value)
                    .filter(|_| join(value, false) == join(value, true))
            })
        };
        let (left, right) = (settles(self, &join), settles(other, &|b, a| join(a, b)));
        let step = |&(a, b): &(State, State), letter: Letter| {
            let (a, b) = (self.step(a, ours[letter]), other.step(b, theirs[letter]));
            Ok(if left.contains(&Some(a)) {
                (a, 0)
            } else if right.contains(&Some(b)) {
                (0, b)
            } else {
                (a, b)
            })
        };
        Self::explore(
            tracks,
            (0, 0),
            step,
            |&(a, b)| join(self.accepts(a), other.accepts(b)),
            budget,
        )
    }

    /// The tuples that some values on the `hidden` tracks complete to a member.
    pub fn exists(self, hidden: impl Fn(Track) -> bool, budget: &Budget) -> Result<Self> {
        let hidden: Vec<Track> = self
            .tracks
            .iter()
            .copied()
            .filter(|&track| hidden(track))
            .collect();
        hidden
            .into_iter()
            .rev()
            .try_fold(self, |set, track| set.project(track, budget))
    }

    /// The same set on other tracks. `rename` must keep their order.
    pub fn renamed(&self, rename: impl Fn(Track) -> Track) -> Self {
        let tracks: Vec<Track> = self.tracks.iter().map(|&track| rename(track)).collect();
        assert!(tracks.is_sorted_by(|a, b| a < b));
        Self {
            tracks,
            ..self.clone()
        }
    }

    /// The subset construction, for one track.
    fn project(&self, hidden: Track, budget: &Budget) -> Result<Self> {
        let place = self.tracks.partition_point(|&track| track < hidden);
        let tracks: Vec<Track> = self
            .tracks
            .iter()
            .copied()
            .filter(|&track| track != hidden)
            .collect();
        let completions = |letter: Letter| {
            let spread = (letter >> place << (place + 1)) | (letter & ((1 << place) - 1));
            [spread, spread | 1 << place]
        };
        let (never, always) = (self.sink(false), self.sink(true));
        let tidy = |mut states: Vec<State>| {
            states.retain(|&state| Some(state) != never);
            states.sort_unstable();
            states.dedup();
            always
                .filter(|sink| states.binary_search(sink).is_ok())
                .map_or(states, |sink| vec![sink])
        };
        // The hidden value may be longer than the rest, so the first letter stands for any number of itself.
        let first = |letter: Letter| {
            tidy(self.closure(
                &completions(letter).map(|letter| self.step(0, letter)),
                &completions(letter),
            ))
        };
        let zero_is_member = first(0).iter().any(|&state| self.accepts(state));
        let mut members: usize = 0;
        let step = |states: &Option<Vec<State>>, letter: Letter| {
            let Some(states) = states else {
                return budget
                    .spend(self.states() / 16)
                    .map(|()| Some(first(letter)));
            };
            members += if letter == 0 { states.len() } else { 0 };
            if members > MAX_SUBSET_MEMBERS {
                return Err(too_large());
            }
            budget.spend(2 + states.len())?;
            Ok(Some(tidy(
                states
                    .iter()
                    .flat_map(|&state| completions(letter).map(|letter| self.step(state, letter)))
                    .collect(),
            )))
        };
        let accepts = |states: &Option<Vec<State>>| {
            states.as_ref().map_or(zero_is_member, |states| {
                states.iter().any(|&state| self.accepts(state))
            })
        };
        Self::explore(tracks, None, step, accepts, budget)
    }

    /// `start` and the states that words of these letters lead to from it.
    pub fn closure(&self, start: &[State], letters: &[Letter]) -> Vec<State> {
        let (mut seen, mut found, mut pending) =
            (vec![false; self.states()], Vec::new(), start.to_vec());
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut seen[state as usize], true) {
                found.push(state);
                pending.extend(letters.iter().map(|&letter| self.step(state, letter)));
            }
        }
        found
    }

    /// The state that is never left and does or does not accept.
    fn sink(&self, accepts: bool) -> Option<State> {
        let rows = (0..).zip(self.next.chunks(self.letters()));
        rows.filter(|&(state, row)| {
            self.accepts(state) == accepts && row.iter().all(|&next| next == state)
        })
        .map(|(state, _)| state)
        .next()
    }

    /// For each letter over `tracks`, which include ours, our own letter within it.
    pub fn letters_within(&self, tracks: &[Track]) -> Vec<Letter> {
        let places: Vec<usize> = self
            .tracks
            .iter()
            .map(|track| tracks.partition_point(|other| other < track))
            .collect();
        let within = |letter: Letter| {
            places
                .iter()
                .rev()
                .fold(0, |own: Letter, place| own << 1 | (letter >> place & 1))
        };
        (0..1 << tracks.len()).map(within).collect()
    }

    /// Builds the minimal automaton of the machine that `step` and `accepts` describe.
    fn explore<S: Clone + Eq + Hash>(
        tracks: Vec<Track>,
        start: S,
        mut step: impl FnMut(&S, Letter) -> Result<S>,
        accepts: impl Fn(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let letters: usize = 1 << tracks.len();
        let mut numbers: FxHashMap<S, State> = FxHashMap::from_iter([(start.clone(), 0)]);
        let mut pending = std::collections::VecDeque::from([start]);
        let (mut next, mut accepting): (Vec<State>, Vec<bool>) = Default::default();
        while let Some(state) = pending.pop_front() {
            if numbers.len() > MAX_STATES.min(MAX_TRANSITIONS / letters) {
                return Err(too_large());
            }
            budget.spend(2 * letters)?;
            accepting.push(accepts(&state));
            for letter in 0..letters {
                let fresh = numbers.len() as State;
                next.push(match numbers.entry(step(&state, letter)?) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        pending.push_back(new.key().clone());
                        *new.insert(fresh)
                    }
                });
            }
        }
        drop(numbers);
        Self {
            tracks,
            next,
            accepting,
        }
        .minimised(budget)
    }

    /// Moore's algorithm: split classes by their successors' classes until none splits.
    fn minimised(self, budget: &Budget) -> Result<Self> {
        let letters = self.letters();
        let mut class: Vec<State> = self
            .accepting
            .iter()
            .map(|&accepts| accepts.into())
            .collect();
        let mut signatures: Vec<State> = Vec::with_capacity(self.next.len() + self.states());
        let mut count: usize = 0;
        loop {
            budget.spend(self.next.len() / 2 + self.states())?;
            signatures.clear();
            for (&own, row) in class.iter().zip(self.next.chunks(letters)) {
                signatures.push(own);
                signatures.extend(row.iter().map(|&next| class[next as usize]));
            }
            let mut numbers: FxHashMap<&[State], State> = FxHashMap::with_capacity_and_hasher(
                self.states().min(4 * count),
                Default::default(),
            );
            for (class, signature) in class.iter_mut().zip(signatures.chunks(letters + 1)) {
                let fresh = numbers.len() as State;
                *class = *numbers.entry(signature).or_insert(fresh);
            }
            if std::mem::replace(&mut count, numbers.len()) == count || count == self.states() {
                break;
            }
        }
        // Classes are numbered in the order of their first states, so the start stays state 0.
        let (mut next, mut accepting): (Vec<State>, Vec<bool>) = Default::default();
        for (state, row) in self.next.chunks(letters).enumerate() {
            if class[state] as usize == accepting.len() {
                accepting.push(self.accepting[state]);
                next.extend(row.iter().map(|&next| class[next as usize]));
            }
        }
        Ok(Self {
            tracks: self.tracks,
            next,
            accepting,
        })
    }
}
