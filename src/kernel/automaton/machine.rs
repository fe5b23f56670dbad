//! The automata that people are shown.

use std::hash::Hash;

use super::{Automaton, Digits, Letter, StateId};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

/// Reads natural numbers side by side in people's digits, from the highest, with no signs.
/// It starts in state 0, which leading zeros do not leave. Only greedy spellings count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Machine(Automaton);

impl Machine {
    /// The machine on so many numbers that `step` and `accepts` describe. They never see a leading zero.
    pub fn new<S: Clone + Eq + Hash>(
        digits: Digits,
        numbers: usize,
        start: S,
        step: impl Fn(&S, Letter) -> S,
        accepts: impl Fn(&S) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let step = |state: &Option<S>, letter: Letter| {
            let has_begun = state.is_some() || letter > 0;
            Ok(has_begun.then(|| step(state.as_ref().unwrap_or(&start), letter)))
        };
        let accepts = |state: &Option<S>| accepts(state.as_ref().unwrap_or(&start));
        Automaton::explore(digits, (0..numbers).collect(), None, step, accepts, budget).map(Self)
    }

    pub fn digits(&self) -> Digits {
        self.0.digits
    }

    pub fn numbers(&self) -> usize {
        self.0.tracks.len()
    }

    pub fn states(&self) -> usize {
        self.0.states()
    }

    pub fn letters(&self) -> usize {
        self.0.letters
    }

    #[inline]
    pub fn step(&self, state: StateId, letter: Letter) -> StateId {
        self.0.step(state, letter)
    }

    pub fn accepts(&self, state: StateId) -> bool {
        self.0.accepts(state)
    }

    /// Whether it accepts these numbers. It accepts no negative one.
    pub fn contains(&self, values: &[Int]) -> bool {
        if values.iter().any(Int::is_negative) {
            return false;
        }
        let spellings: Vec<Vec<u8>> = values.iter().map(|value| self.digits().of(value)).collect();
        self.reads(&spellings)
    }

    /// Whether it accepts the numbers with these digits, from the lowest.
    pub fn reads(&self, spellings: &[impl AsRef<[u8]>]) -> bool {
        let spellings = spellings.iter().map(AsRef::as_ref);
        let length = spellings.clone().map(<[u8]>::len).max().unwrap_or(0);
        self.0.accepts_word(length, |place| {
            let digit = |spelling: &[u8]| spelling.get(place).map_or(0, |&digit| digit.into());
            self.digits().letter(spellings.clone().map(digit))
        })
    }

    /// The tuples that it accepts, in all their spellings, on the first tracks.
    pub fn set(&self, budget: &Budget) -> Result<Automaton> {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum Progress {
            Signs,
            Digits { state: StateId, resting: u8 },
            Refused,
        }
        let digits = self.digits();
        let step = |at: &Progress, letter: Letter| {
            Ok(match *at {
                Progress::Signs if letter == 0 => Progress::Digits {
                    state: 0,
                    resting: 0,
                },
                Progress::Digits { state, resting }
                    if let Some(resting) = digits.resting_after(resting, letter) =>
                {
                    Progress::Digits {
                        state: self.step(state, letter),
                        resting,
                    }
                }
                _ => Progress::Refused,
            })
        };
        let accepts = |at: &Progress| match *at {
            Progress::Signs => self.accepts(0),
            Progress::Digits { state, .. } => self.accepts(state),
            Progress::Refused => false,
        };
        let mut set = Automaton::explore(
            digits,
            self.0.tracks.clone(),
            Progress::Signs,
            step,
            accepts,
            budget,
        )?;
        if let Digits::Metallic(_) = digits {
            // One track at a time, people's digits give way to any spelling of the same number.
            let written = self.numbers();
            for value in 0..self.numbers() {
                set = set
                    .renamed(|track| if track == value { written } else { track })
                    .and(
                        &Automaton::transcription(digits, value, written, budget)?,
                        budget,
                    )?
                    .project(written, budget)?;
            }
        }
        Ok(set)
    }
}
