//! Getting tuples back out of a set.
//!
//! A member is a word that leads to an accepting state. Its first letter has each track's sign,
//! and the rest have the digits, most significant first.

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

/// The number that bit `place` of each letter spells.
fn read_track(word: &[Letter], place: usize) -> Int {
    from_digits(word.iter().map(|letter| letter >> place & 1 == 1))
}

impl Automaton {
    /// Each state's distance from an accepting one, by a breadth-first search backwards.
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
        let mut state: State = 0;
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
            let sign = Int::from(word.first().is_some_and(|letter| letter >> place & 1 == 1));
            &read_track(&word, place) - &sign.shift_left(word.len())
        };
        Some((0..count).map(value).collect())
    }

    /// The least natural value that `track` has in any member.
    ///
    /// The least value has the fewest digits, and then a 0 wherever it can. `states` holds where
    /// the digits chosen so far lead, whatever the other tracks read, and some of them can accept
    /// after just the digits that are left.
    pub fn least(&self, track: Track) -> Option<Int> {
        let Ok(place) = self.tracks.binary_search(&track) else {
            return (!self.is_empty()).then_some(Int::ZERO);
        };
        let (zeros, ones): (Vec<Letter>, Vec<Letter>) =
            (0..self.letters()).partition(|letter| letter >> place & 1 == 0);
        let distances = self.distances();
        let after_sign: Vec<State> = zeros.iter().map(|&letter| self.step(0, letter)).collect();
        // The other tracks may be longer, so any number of leading zeros comes free.
        let mut states = self.closure(&after_sign, &zeros);
        let lengths = states.iter().map(|&state| distances[state as usize]);
        let length = lengths.min().filter(|&length| length < usize::MAX)?;
        let mut digits: Vec<bool> = Vec::new();
        for left in (0..length).rev() {
            let advance = |letters: &[Letter]| {
                let mut reached: FxHashSet<State> = FxHashSet::default();
                for &state in &states {
                    reached.extend(letters.iter().map(|&letter| self.step(state, letter)));
                }
                reached.retain(|&next| distances[next as usize] == left);
                reached
            };
            let mut reached = advance(&zeros);
            digits.push(reached.is_empty());
            if reached.is_empty() {
                reached = advance(&ones);
            }
            states = reached.into_iter().collect();
        }
        Some(from_digits(digits.into_iter()))
    }

    /// The values of the free tracks in members that match `query`. At each digit, `arrange` may
    /// reorder the letters to try, which are over the free tracks and start in increasing order.
    ///
    /// This is a depth-first search over words of one length, so no member is met twice. `path`
    /// has a frame for each prefix of `word`. What can follow a prefix depends only on its
    /// [`Prefix`], so one that led to no member is never entered again.
    pub fn members(
        &self,
        query: &Query<'_>,
        arrange: &mut dyn FnMut(&mut [Letter]),
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        let listing = Listing::new(self, query);
        let mut enter = |prefix: Prefix, found_before: usize| {
            let mut untried: Vec<Letter> = (0..1 << query.free.len()).collect();
            arrange(&mut untried);
            untried.reverse();
            Frame {
                prefix,
                untried,
                found_before,
            }
        };
        let mut path = vec![enter(listing.start(), 0)];
        let mut word: Vec<Letter> = Vec::new();
        let mut found: Vec<Vec<Int>> = Vec::new();
        let mut dead_ends: FxHashSet<Prefix> = FxHashSet::default();
        while found.len() < query.limit
            && let Some(frame) = path.last_mut()
        {
            budget.spend(4)?;
            let is_complete = word.len() == listing.length;
            if !is_complete && let Some(letter) = frame.untried.pop() {
                if let Some(longer) = listing.extend(frame.prefix, letter)
                    && !dead_ends.contains(&longer)
                {
                    word.push(letter);
                    path.push(enter(longer, found.len()));
                }
                continue;
            }
            if is_complete && self.accepts(frame.prefix.state) {
                let values = (0..query.free.len()).map(|place| read_track(&word, place));
                found.push(values.collect());
            }
            if frame.found_before == found.len() {
                dead_ends.insert(frame.prefix);
            }
            if dead_ends.len() > MAX_DEAD_ENDS {
                return Err(too_large());
            }
            path.pop();
            word.pop();
        }
        Ok(found)
    }
}

/// All that matters of the digits chosen so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    length: u32,
    state: State,
    /// A bit for each free track whose digits so far are those of the query's `max`.
    tight: u8,
}

/// A prefix whose next letters are being tried, from the last of `untried`.
struct Frame {
    prefix: Prefix,
    untried: Vec<Letter>,
    found_before: usize,
}

/// A set as a query sees it: reading letters over the free tracks alone.
struct Listing<'a> {
    set: &'a Automaton,
    query: &'a Query<'a>,
    /// Every member that matches fits in so many digits.
    length: usize,
    /// The set's own letter for each letter over the fixed and then the free tracks.
    own_letters: Vec<Letter>,
    rejecting_sink: Option<State>,
}

impl<'a> Listing<'a> {
    fn new(set: &'a Automaton, query: &'a Query<'a>) -> Self {
        let fixed_bits = query.fixed.iter().map(Int::bits).max().unwrap_or(0);
        let length = match query.max {
            Some(max) => fixed_bits.max(max.bits()),
            // A member longer than the fixed values by more digits than there are states could be pumped.
            None => fixed_bits + set.states(),
        };
        let mut tracks: Vec<Track> = (0..query.fixed.len()).collect();
        tracks.extend(query.free);
        Self {
            set,
            query,
            length,
            own_letters: set.letters_within(&tracks),
            rejecting_sink: set.sink(false),
        }
    }

    /// The prefix of no digits, after signs that are all plus.
    fn start(&self) -> Prefix {
        let all_free = ((1_usize << self.query.free.len()) - 1) as u8;
        Prefix {
            length: 0,
            state: self.set.step(0, 0),
            tight: if self.query.max.is_some() {
                all_free
            } else {
                0
            },
        }
    }

    /// `prefix` and then `letter`, unless that passes `max` or can never be accepted.
    fn extend(&self, prefix: Prefix, letter: Letter) -> Option<Prefix> {
        let digit = self.length - 1 - prefix.length as usize;
        let tight_ones = prefix.tight & letter as u8;
        let tight = if self.query.max.is_some_and(|max| max.bit(digit)) {
            tight_ones
        } else if tight_ones == 0 {
            prefix.tight
        } else {
            return None;
        };
        let mut whole = letter;
        for value in self.query.fixed.iter().rev() {
            whole = whole << 1 | usize::from(value.bit(digit));
        }
        let state = self.set.step(prefix.state, self.own_letters[whole]);
        (Some(state) != self.rejecting_sink).then_some(Prefix {
            length: prefix.length + 1,
            state,
            tight,
        })
    }
}
