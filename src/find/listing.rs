//! Listing the members of a set, a digit at a time from the most significant.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Letter, Spelling, StateId, Track, too_large};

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

impl Automaton {
    /// The values of the free tracks in members that match `query`. At each digit, `arrange` may
    /// reorder the letters to try, which are over the free tracks and start in increasing order.
    ///
    /// This is a depth-first search over greedy words of one length, so no member is met twice. `path`
    /// has a fork for each prefix of `word`. What can follow a prefix depends only on its
    /// [`Prefix`], so one that led to no member is never entered again.
    pub fn members(
        &self,
        query: &Query<'_>,
        arrange: &mut dyn FnMut(&mut [Letter]),
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        let listing = Listing::new(self, query)?;
        let mut enter = |prefix: Prefix, found_before: usize| {
            let mut untried: Vec<Letter> = (0..listing.own_letters.len()).collect();
            arrange(&mut untried);
            untried.reverse();
            Fork {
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
            && let Some(fork) = path.last_mut()
        {
            budget.spend(4)?;
            let is_complete = word.len() == listing.length;
            if !is_complete && let Some(letter) = fork.untried.pop() {
                if let Some(longer) = listing.extend(fork.prefix, letter)
                    && !dead_ends.contains(&longer)
                {
                    word.push(letter);
                    path.push(enter(longer, found.len()));
                }
                continue;
            }
            if is_complete && self.accepts(fork.prefix.state) && fork.prefix.resting == 0 {
                let value = |place: usize| {
                    self.digits().read(
                        false,
                        word.iter()
                            .map(|&letter| self.digits().digit(letter, place)),
                    )
                };
                found.push((0..query.free.len()).map(value).collect());
            }
            if fork.found_before == found.len() {
                dead_ends.insert(fork.prefix);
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
    state: StateId,
    /// A bit for each free track whose digits so far are those of the query's `max`.
    tight: u8,
    /// A bit for each free track whose next digit must be 0.
    resting: u8,
}

/// A prefix whose next letters are being tried, from the last of `untried`.
struct Fork {
    prefix: Prefix,
    untried: Vec<Letter>,
    found_before: usize,
}

/// A set as a query sees it: reading letters over the free tracks alone.
struct Listing<'a> {
    set: &'a Automaton,
    free: usize,
    max: Option<Spelling>,
    /// Every member that matches fits in so many digits.
    length: usize,
    /// What each letter over the free tracks adds to the set's own letter.
    own_letters: Vec<Letter>,
    /// What the fixed values add to it at each place.
    fixed_letters: Vec<Letter>,
    rejecting_sink: Option<StateId>,
}

impl<'a> Listing<'a> {
    fn new(set: &'a Automaton, query: &Query<'_>) -> Result<Self> {
        let spell = |value: &Int| {
            set.digits()
                .expect_short(value)
                .map(|()| set.digits().spell(value))
        };
        let fixed: Vec<Spelling> = query.fixed.iter().map(spell).collect::<Result<_>>()?;
        let max = query.max.map(spell).transpose()?;
        let fixed_length = fixed.iter().map(Spelling::length).max().unwrap_or(0);
        let length = match &max {
            Some(max) => fixed_length.max(max.length()),
            // A member longer than the fixed values by more digits than there are states could be pumped.
            None => fixed_length + set.states(),
        };

        let own_letters = set.letters_within(query.free);
        let fixed_letter = |place: usize| {
            let digit = |&track: &Track| fixed.get(track).map_or(0, |value| value.at(place));
            set.digits().letter(set.tracks().iter().map(digit))
        };
        Ok(Self {
            set,
            free: query.free.len(),
            max,
            length,
            own_letters,
            fixed_letters: (0..fixed_length).map(fixed_letter).collect(),
            rejecting_sink: set.sink(false),
        })
    }

    /// The prefix of no digits, after signs that are all plus.
    fn start(&self) -> Prefix {
        let all_free = ((1_usize << self.free) - 1) as u8;
        Prefix {
            length: 0,
            state: self.set.step(0, 0),
            tight: if self.max.is_some() { all_free } else { 0 },
            resting: 0,
        }
    }

    /// `prefix` and then `letter`, unless that is not greedy, passes `max` or can never be accepted.
    fn extend(&self, prefix: Prefix, letter: Letter) -> Option<Prefix> {
        let place = self.length - 1 - prefix.length as usize;
        let whole = self.own_letters[letter] + self.fixed_letters.get(place).unwrap_or(&0);
        let state = self.set.step(prefix.state, whole);
        if Some(state) == self.rejecting_sink {
            return None;
        }
        let resting = self.set.digits().resting_after(prefix.resting, letter)?;
        let mut tight = prefix.tight;
        for track in (0..self.free).filter(|track| prefix.tight >> track & 1 == 1) {
            match self
                .set
                .digits()
                .digit(letter, track)
                .cmp(&self.max.as_ref()?.at(place))
            {
                Ordering::Less => tight ^= 1 << track,
                Ordering::Equal => {}
                Ordering::Greater => return None,
            }
        }
        Some(Prefix {
            length: prefix.length + 1,
            state,
            tight,
            resting,
        })
    }
}
