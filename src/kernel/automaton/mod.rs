//! Sets of integer tuples as minimal automata.
//!
//! A tuple is a word: each letter holds one digit of every track, most significant first, in one
//! system of [`Digits`]. The first letter holds the signs: at place `k`, a digit other than 0 is
//! worth `-(U(k) + b·U(k-1))`, which in base 2 is two's complement. So every word is a tuple, and a
//! tuple has many words: it may be padded, and its digits need not be greedy. Every automaton here
//! accepts all of a tuple's words or none. The empty word stands for the zero tuple.

mod arithmetic;
mod digits;
#[cfg(test)]
mod digits_tests;
mod machine;
mod members;
mod metallic;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(crate) use self::digits::{Digits, Spelling};
pub(crate) use self::machine::Machine;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Names one integer of a tuple.
pub(crate) type Track = usize;
/// In the base that has as many digits, digit `i` is that of the automaton's `i`-th track.
pub(crate) type Letter = usize;
pub(crate) type StateId = u32;

/// With these, no operation holds more than a few hundred MiB.
pub(crate) const MAX_STATES: usize = 1 << 20;
const MAX_TRANSITIONS: usize = 1 << 23;
const MAX_SUBSET_MEMBERS: usize = 1 << 25;
const MAX_LETTERS: usize = 1 << 14;

pub(crate) fn too_large() -> Error {
    Error::undecided("an automaton grew past the state budget")
}

/// How many letters so many tracks have.
fn count_letters(digits: Digits, tracks: usize) -> Result<usize> {
    let letters = digits.radix().checked_pow(tracks as u32);
    letters
        .filter(|&letters| letters <= MAX_LETTERS)
        .ok_or_else(too_large)
}

/// For each letter over `all`, the letter over `some` that agrees with it and is 0 elsewhere.
fn letters_within(digits: Digits, some: &[Track], all: &[Track]) -> Vec<Letter> {
    let mut letters: Vec<Letter> = vec![0];
    for track in all {
        let place = some.iter().position(|other| other == track);
        let stride = place.map_or(0, |place| digits.radix().pow(place as u32));
        letters = (0..digits.radix())
            .flat_map(|digit| letters.iter().map(move |letter| letter + digit * stride))
            .collect();
    }
    letters
}

/// Complete, deterministic and minimal. State 0 is the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    digits: Digits,
    letters: usize,
    /// In increasing order.
    tracks: Vec<Track>,
    next: Vec<StateId>,
    accepting: Vec<bool>,
}

impl Automaton {
    /// Everything, or nothing. It reads no track, and so combines with a set in any digits.
    pub fn constant(holds: bool) -> Self {
        Self {
            digits: Digits::BINARY,
            letters: 1,
            tracks: Vec::new(),
            next: vec![0],
            accepting: vec![holds],
        }
    }

    pub fn digits(&self) -> Digits {
        self.digits
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    pub fn letters(&self) -> usize {
        self.letters
    }

    #[inline]
    pub fn step(&self, state: StateId, letter: Letter) -> StateId {
        self.next[state as usize * self.letters + letter]
    }

    pub fn accepts(&self, state: StateId) -> bool {
        self.accepting[state as usize]
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    /// Whether the set has the tuple with `values[t]` on track `t`.
    pub fn contains(&self, values: &[Int]) -> bool {
        let values = self.tracks.iter().map(|&track| &values[track]);
        if self.digits == Digits::BINARY {
            let length = values.clone().map(Int::bits).max().unwrap_or(0);
            return self.accepts_word(length, |place| {
                Digits::BINARY.letter(values.clone().map(|value| value.bit(place).into()))
            });
        }
        let spellings: Vec<Spelling> = values.map(|value| self.digits.spell(value)).collect();
        let length = spellings.iter().map(Spelling::length).max().unwrap_or(0);
        self.accepts_word(length, |place| {
            self.digits
                .letter(spellings.iter().map(|spelling| spelling.at(place)))
        })
    }

    /// Reads the letters from the place of the signs down to place 0.
    fn accepts_word(&self, signs: usize, letter: impl Fn(usize) -> Letter) -> bool {
        self.accepts((0..=signs).rfold(0, |state, place| self.step(state, letter(place))))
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
        let digits = self.common_digits(other)?;
        count_letters(digits, tracks.len())?;
        let [ours, theirs] =
            [self, other].map(|side| letters_within(digits, &side.tracks, &tracks));
        // Once one side has settled the result, the other need not be followed.
        let settles = |side: &Self, join: &dyn Fn(bool, bool) -> bool| {
            [false, true].map(|value| {
                side.sink(value)
                    .filter(|_| join(value, false) == join(value, true))
            })
        };
        let (left, right) = (settles(self, &join), settles(other, &|b, a| join(a, b)));
        let step = |&(a, b): &(StateId, StateId), letter: Letter| {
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
            digits,
            tracks,
            (0, 0),
            step,
            |&(a, b)| join(self.accepts(a), other.accepts(b)),
            budget,
        )
    }

    fn common_digits(&self, other: &Self) -> Result<Digits> {
        match (self.tracks.is_empty(), other.tracks.is_empty()) {
            (false, false) if self.digits != other.digits => Err(Error::undecided(format!(
                "an automaton in {} cannot be combined with one in {}",
                self.digits.in_words(),
                other.digits.in_words()
            ))),
            (true, false) => Ok(other.digits),
            _ => Ok(self.digits),
        }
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

    /// The same set on other tracks, which must be distinct.
    pub fn renamed(&self, rename: impl Fn(Track) -> Track) -> Self {
        let names: Vec<Track> = self.tracks.iter().map(|&track| rename(track)).collect();
        let mut tracks = names.clone();
        tracks.sort_unstable();
        assert!(tracks.is_sorted_by(|a, b| a < b));
        let old_letters = letters_within(self.digits, &names, &tracks);
        let rows = self.next.chunks(self.letters);
        Self {
            tracks,
            next: rows
                .flat_map(|row| old_letters.iter().map(|&letter| row[letter]))
                .collect(),
            accepting: self.accepting.clone(),
            ..*self
        }
    }

    /// The subset construction, for one track.
    fn project(&self, hidden: Track, budget: &Budget) -> Result<Self> {
        let place = self.tracks.partition_point(|&track| track < hidden);
        let mut tracks = self.tracks.clone();
        tracks.remove(place);
        let radix = self.digits.radix();
        let stride = radix.pow(place as u32);
        let completions = |letter: Letter| {
            let spread = letter / stride * stride * radix + letter % stride;
            (0..radix).map(move |digit| spread + digit * stride)
        };
        let visible = tracks.len();
        let padding = |signs: Letter| {
            let pad = |place: usize| self.digits.digit(signs, place).min(1) * self.digits.top();
            self.digits.letter((0..visible).map(pad))
        };
        let (never, always) = (self.sink(false), self.sink(true));
        let tidy = |mut states: Vec<StateId>| {
            states.retain(|&state| Some(state) != never);
            states.sort_unstable();
            states.dedup();
            always
                .filter(|sink| states.binary_search(sink).is_ok())
                .map_or(states, |sink| vec![sink])
        };
        // The hidden value may be longer than the rest, so the signs stand for any amount of padding too.
        let first = |signs: Letter| {
            let start: Vec<StateId> = completions(signs)
                .map(|letter| self.step(0, letter))
                .collect();
            let padding: Vec<Letter> = completions(padding(signs)).collect();
            tidy(self.closure(&start, &padding))
        };
        let zero_is_member = first(0).iter().any(|&state| self.accepts(state));
        let mut members: usize = 0;
        let step = |states: &Option<Vec<StateId>>, letter: Letter| {
            let Some(states) = states else {
                return budget
                    .spend(self.states() / 16)
                    .map(|()| Some(first(letter)));
            };
            members += if letter == 0 { states.len() } else { 0 };
            if members > MAX_SUBSET_MEMBERS {
                return Err(too_large());
            }
            budget.spend(2 + states.len() * radix / 2)?;
            let mut reached: Vec<StateId> = Vec::with_capacity(states.len() * radix);
            for letter in completions(letter) {
                reached.extend(states.iter().map(|&state| self.step(state, letter)));
            }
            Ok(Some(tidy(reached)))
        };
        let accepts = |states: &Option<Vec<StateId>>| {
            states.as_ref().map_or(zero_is_member, |states| {
                states.iter().any(|&state| self.accepts(state))
            })
        };
        Self::explore(self.digits, tracks, None, step, accepts, budget)
    }

    /// `start` and the states that words of these letters lead to from it.
    pub fn closure(&self, start: &[StateId], letters: &[Letter]) -> Vec<StateId> {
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
    pub fn sink(&self, accepts: bool) -> Option<StateId> {
        let rows = (0..).zip(self.next.chunks(self.letters()));
        rows.filter(|&(state, row)| {
            self.accepts(state) == accepts && row.iter().all(|&next| next == state)
        })
        .map(|(state, _)| state)
        .next()
    }

    /// For each letter over `tracks`, our own letter that agrees with it and is 0 elsewhere.
    pub fn letters_within(&self, tracks: &[Track]) -> Vec<Letter> {
        letters_within(self.digits, &self.tracks, tracks)
    }

    /// Builds the minimal automaton of the machine that `step` and `accepts` describe.
    fn explore<S: Clone + Eq + Hash>(
        digits: Digits,
        tracks: Vec<Track>,
        start: S,
        mut step: impl FnMut(&S, Letter) -> Result<S>,
        accepts: impl Fn(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let letters = count_letters(digits, tracks.len())?;
        let mut numbers: FxHashMap<S, StateId> = FxHashMap::from_iter([(start.clone(), 0)]);
        let mut pending = std::collections::VecDeque::from([start]);
        let (mut next, mut accepting): (Vec<StateId>, Vec<bool>) = Default::default();
        while let Some(state) = pending.pop_front() {
            if numbers.len() > MAX_STATES.min(MAX_TRANSITIONS / letters) {
                return Err(too_large());
            }
            budget.spend(2 * letters)?;
            accepting.push(accepts(&state));
            for letter in 0..letters {
                let fresh = numbers.len() as StateId;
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
            digits,
            letters,
            tracks,
            next,
            accepting,
        }
        .minimised(budget)
    }

    /// Moore's algorithm: split classes by their successors' classes until none splits.
    fn minimised(self, budget: &Budget) -> Result<Self> {
        let letters = self.letters();
        let mut class: Vec<StateId> = self
            .accepting
            .iter()
            .map(|&accepts| accepts.into())
            .collect();
        let mut signatures: Vec<StateId> = Vec::with_capacity(self.next.len() + self.states());
        let mut count: usize = 0;
        loop {
            budget.spend(self.next.len() / 2 + self.states())?;
            signatures.clear();
            for (&own, row) in class.iter().zip(self.next.chunks(letters)) {
                signatures.push(own);
                signatures.extend(row.iter().map(|&next| class[next as usize]));
            }
            let mut numbers: FxHashMap<&[StateId], StateId> = FxHashMap::with_capacity_and_hasher(
                self.states().min(4 * count),
                Default::default(),
            );
            for (class, signature) in class.iter_mut().zip(signatures.chunks(letters + 1)) {
                let fresh = numbers.len() as StateId;
                *class = *numbers.entry(signature).or_insert(fresh);
            }
            if std::mem::replace(&mut count, numbers.len()) == count || count == self.states() {
                break;
            }
        }
        // Classes are numbered in the order of their first states, so the start stays state 0.
        let (mut next, mut accepting): (Vec<StateId>, Vec<bool>) = Default::default();
        for (state, row) in self.next.chunks(letters).enumerate() {
            if class[state] as usize == accepting.len() {
                accepting.push(self.accepting[state]);
                next.extend(row.iter().map(|&next| class[next as usize]));
            }
        }
        Ok(Self {
            next,
            accepting,
            ..self
        })
    }
}
