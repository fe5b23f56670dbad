//! Learning the automaton of the pairs of a pile and its Grundy value.
//!
//! The leading digits of a pair pick out a stretch of the table at each depth. Prefixes whose stretches
//! agree as deep as the table goes are taken for one state.

use rustc_hash::FxHashMap;

use crate::base::budget::Budget;
use crate::kernel::automaton::{Digits, Machine, StateId};

const MAX_STATES: usize = 2000;
/// A prefix with fewer digits after it says too little.
const LEAST_DEPTH: u32 = 4;

/// For each pile that a prefix leads to, level by level: the rest of its value, if that starts as the prefix does.
type Signature = Vec<Option<u32>>;

/// The length of `values` is a power of two. With `is_power`, a pair holds 2 to the value.
pub(super) fn learn(values: &[Option<u32>], is_power: bool, budget: &Budget) -> Option<Machine> {
    let held = |value: u32| {
        if is_power {
            1_u64.checked_shl(value).filter(|_| value < 40)
        } else {
            Some(value.into())
        }
    };
    let values: Vec<Option<u64>> = values
        .iter()
        .map(|value| value.map_or(Some(None), |value| held(value).map(Some)))
        .collect::<Option<_>>()?;
    let mut prefixes: Vec<(usize, u64)> = Vec::new();
    let mut known: FxHashMap<Signature, StateId> = FxHashMap::default();
    let mut state_of = |(pile, value): (usize, u64), prefixes: &mut Vec<(usize, u64)>| {
        let depth = values
            .len()
            .ilog2()
            .checked_sub(usize::BITS - pile.leading_zeros())
            .filter(|&depth| depth >= LEAST_DEPTH)?;
        budget.spend(2 << depth).ok()?;
        let mut signature: Signature = Vec::new();
        for level in 0..=depth {
            let rest = |whole: &Option<u64>| {
                whole
                    .filter(|whole| whole >> level == value)
                    .map(|whole| (whole % (1 << level)) as u32)
            };
            signature.extend(values[pile << level..][..1 << level].iter().map(rest));
        }
        if let Some(&state) = known.get(&signature) {
            return Some(state);
        }
        let state = prefixes.len() as StateId;
        prefixes.push((pile, value));
        for level in LEAST_DEPTH..=depth {
            known
                .entry(signature[..(2 << level) - 1].to_vec())
                .or_insert(state);
        }
        (prefixes.len() <= MAX_STATES).then_some(state)
    };
    state_of((0, 0), &mut prefixes)?;
    let mut next: Vec<StateId> = Vec::new();
    while let Some(&(pile, value)) = prefixes.get(next.len() / 4) {
        let letter = next.len() % 4;
        next.push(state_of(
            (2 * pile + letter % 2, 2 * value + letter as u64 / 2),
            &mut prefixes,
        )?);
    }
    let accepts = |&state: &StateId| {
        let (pile, value) = prefixes[state as usize];
        values[pile] == Some(value)
    };
    let step = |&state: &StateId, letter: usize| next[4 * state as usize + letter];
    Machine::new(Digits::BINARY, 2, 0, step, accepts, budget).ok()
}
