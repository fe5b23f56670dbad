//! Grundy values that only an automaton gives, as tables that a program can walk.
//!
//! The automaton accepts each pile beside its value, digit by digit from the top. A first pass up the pile's digits finds,
//! for each place, the states from which the digits below can still be accepted. The pass down then takes the
//! digit of the value that leads to such a state.

use std::collections::BTreeMap;

use crate::base::error::{Error, Result};
use crate::check::Known;
use crate::kernel::automaton::{Machine, StateId};
use crate::kernel::grundy::Function;

/// The most entries in the table of sets.
const MAX_ENTRIES: usize = 1 << 20;

pub(crate) struct ValueMachine<'a> {
    /// A letter is the pile's digit and twice the value's.
    pub pairs: &'a Machine,
    /// Whether the second number is 2 to the value.
    pub is_power: bool,
}

/// The sets of states that can accept what is left of a pile. The first is for nothing left.
pub(crate) struct Finishers {
    pub sets: Vec<Vec<bool>>,
    /// For each set and each digit of the pile, the set for one digit more.
    pub above: Vec<usize>,
}

impl<'a> ValueMachine<'a> {
    pub fn of(known: &'a Known) -> Option<Self> {
        match &known.values()?.function {
            Function::Graph { pairs, is_power } => Some(Self {
                pairs,
                is_power: *is_power,
            }),
            Function::Formula(_) => None,
        }
    }

    fn states(&self) -> std::ops::Range<StateId> {
        0..self.pairs.states() as StateId
    }

    /// Where this digit of the pile can lead, with either digit of the value.
    fn targets(&self, state: StateId, digit: usize) -> [usize; 2] {
        [digit, digit + 2].map(|letter| self.pairs.step(state, letter) as usize)
    }

    pub fn finishers(&self) -> Result<Finishers> {
        let mut sets: Vec<Vec<bool>> = vec![
            self.states()
                .map(|state| self.pairs.accepts(state))
                .collect(),
        ];
        let mut numbers = BTreeMap::from([(sets[0].clone(), 0)]);
        let mut above: Vec<usize> = Vec::new();
        while let Some(below) = sets.get(above.len() / 2) {
            if sets.len() * below.len() > MAX_ENTRIES {
                return Err(Error::undecided(
                    "the automaton of the Grundy values is too large for a program",
                ));
            }
            let finishes = |state| {
                self.targets(state, above.len() % 2)
                    .iter()
                    .any(|&target| below[target])
            };
            let set: Vec<bool> = self.states().map(finishes).collect();
            above.push(*numbers.entry(set.clone()).or_insert_with(|| {
                sets.push(set);
                sets.len() - 1
            }));
        }
        Ok(Finishers { sets, above })
    }

    /// The most digits by which the second number is longer than the pile.
    pub fn overhang(&self, finishers: &Finishers) -> usize {
        let is_live = |state: &usize| finishers.sets.iter().any(|set| set[*state]);
        let mut reached = vec![self.targets(0, 0)[1]];
        let mut digits = 0;
        while reached.iter().any(is_live) && digits < self.pairs.states() {
            reached = reached
                .iter()
                .flat_map(|&state| self.targets(state as StateId, 0))
                .collect();
            reached.sort_unstable();
            reached.dedup();
            digits += 1;
        }
        digits
    }
}
