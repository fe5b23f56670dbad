//! Making a machine small where its digits leave some transitions unused.

use rustc_hash::FxHashMap;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::automaton::{Digits, Letter, Machine, StateId};

/// Every pair of states is tried, so a larger machine is left as it is.
const MAX_MERGED: usize = 100;

/// A machine with no transition where a spelling would not be greedy.
#[derive(Clone)]
pub(crate) struct PartialMachine {
    pub next: Vec<Option<StateId>>,
    pub accepting: Vec<bool>,
}

impl PartialMachine {
    /// What `machine` does on greedy spellings. A state is one of its own, with the numbers that must read 0 next.
    pub fn of(machine: &Machine) -> Self {
        let mut states: Vec<(StateId, u8)> = vec![(0, 0)];
        let mut numbers: FxHashMap<(StateId, u8), StateId> = FxHashMap::from_iter([((0, 0), 0)]);
        let mut next: Vec<Option<StateId>> = Vec::new();
        while let Some(&(state, resting)) = states.get(next.len() / machine.letters()) {
            let letter = next.len() % machine.letters();
            let resting = machine.digits().resting_after(resting, letter);
            next.push(resting.map(|resting| {
                let reached = (machine.step(state, letter), resting);
                *numbers.entry(reached).or_insert_with(|| {
                    states.push(reached);
                    states.len() as StateId - 1
                })
            }));
        }
        let accepting = states.iter().map(|own| machine.accepts(own.0)).collect();
        Self { next, accepting }
    }

    /// A machine that agrees with this one on greedy spellings. States are merged greedily, since
    /// finding the fewest is NP-hard.
    pub fn completed(mut self, digits: Digits, numbers: usize, budget: &Budget) -> Result<Machine> {
        let count = self.accepting.len();
        let letters = self.next.len() / count;
        let mut leaders: Vec<usize> = (0..count).collect();
        if count <= MAX_MERGED && self.next.contains(&None) {
            for (later, earlier) in
                (1..count).flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
            {
                if leaders[later] == later && leaders[earlier] == earlier {
                    budget.spend(self.next.len() / 8)?;
                    if let Some(merged) = self.clone().merged(leaders.clone(), [earlier, later]) {
                        (self, leaders) = merged;
                    }
                }
            }
        }
        let step = |&state: &usize, letter: Letter| {
            self.next[state * letters + letter].map_or(state, |next| leaders[next as usize])
        };
        Machine::new(
            digits,
            numbers,
            0,
            step,
            |&state| self.accepting[state],
            budget,
        )
    }

    /// Makes two states one, and then the successors that they have for the same letter, unless a
    /// win meets a loss. A state's leader is the first of those merged with it, and has all their transitions.
    fn merged(mut self, mut leaders: Vec<usize>, pair: [usize; 2]) -> Option<(Self, Vec<usize>)> {
        let letters = self.next.len() / leaders.len();
        let mut pending = vec![pair];
        while let Some(pair) = pending.pop() {
            let [one, other] = pair.map(|state| leaders[state]);
            let (kept, dropped) = (one.min(other), one.max(other));
            if kept == dropped {
                continue;
            }
            if self.accepting[kept] != self.accepting[dropped] {
                return None;
            }
            leaders
                .iter_mut()
                .filter(|leader| **leader == dropped)
                .for_each(|leader| *leader = kept);
            for letter in 0..letters {
                let theirs = self.next[dropped * letters + letter];
                match (&mut self.next[kept * letters + letter], theirs) {
                    (Some(ours), Some(theirs)) => pending.push([*ours as usize, theirs as usize]),
                    (ours, _) => *ours = ours.or(theirs),
                }
            }
        }
        Some((self, leaders))
    }
}
