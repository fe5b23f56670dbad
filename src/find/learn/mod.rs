//! The finder of last resort: the smallest automaton that the table allows.
//!
//! The leading digits of a position pick out a box of the table at each depth. Prefixes whose
//! boxes agree as deep as the table goes are taken for one state (Trakhtenbrot and Barzdin).

mod partial;
mod plausible;
mod systems;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub(super) use self::partial::PartialMachine;
pub(super) use self::plausible::is_plausible;
pub(super) use self::systems::worth_trying;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::{Digits, Letter, Machine, StateId};
use crate::kernel::game::MAX_PILES;
use crate::table::{Outcome, Table};

/// The most states in binary, and in other digits, where a proof costs more for each.
const MAX_STATES: [usize; 2] = [50_000, 400];

/// The leading digits of each pile. With `k` digits to go, `[p, q]` is worth `p·W(k) + q·W(k-1)`.
#[derive(Clone, Copy, Default)]
struct LeadingDigits {
    piles: [[usize; 2]; MAX_PILES],
    /// A bit for each pile whose next digit must be 0.
    resting: u8,
}

/// A table as some digits cut it up.
struct Boxes<'a> {
    table: &'a Table,
    side: usize,
    digits: Digits,
    /// The place values from `W(-1)` on, as far as the side.
    places: Vec<usize>,
}

/// Both players' machines. Every size of `table` is `side`, or holds its whole pile.
pub(super) fn find(
    table: &Table,
    side: usize,
    digits: Digits,
    budget: &Budget,
) -> Result<Option<[Machine; 2]>> {
    let piles = table.sizes.len();
    let letters = digits.radix().pow(piles as u32);
    let boxes = Boxes::new(table, side, digits);
    // Fewer cells than 16 or so say too little about a prefix.
    let least_side = [16, 4, 2, 2][piles - 1];
    let least_depth = boxes.places[1..].partition_point(|&place| place < least_side);
    let max_states = MAX_STATES[usize::from(digits != Digits::BINARY)];
    let mut states: Vec<LeadingDigits> = Vec::new();
    // The first state with each signature, at each depth.
    let mut known: FxHashMap<(u8, usize, u64), StateId> = FxHashMap::default();
    let mut state_of =
        |prefix: LeadingDigits, states: &mut Vec<LeadingDigits>| -> Result<Option<StateId>> {
            let Some(depth) = boxes.depth(&prefix).filter(|&depth| depth >= least_depth) else {
                return Ok(None);
            };
            let signatures = boxes.signatures(&prefix, depth, budget)?;
            let fresh = states.len() as StateId;
            let state = *known
                .get(&(prefix.resting, depth, signatures[depth]))
                .unwrap_or(&fresh);
            if state == fresh {
                for (level, signature) in signatures.into_iter().enumerate() {
                    known
                        .entry((prefix.resting, level, signature))
                        .or_insert(state);
                }
                states.push(prefix);
            }
            Ok((states.len() <= max_states).then_some(state))
        };
    if state_of(LeadingDigits::default(), &mut states)?.is_none() {
        return Ok(None);
    }
    let mut next: Vec<Option<StateId>> = Vec::new();
    while let Some(prefix) = states.get(next.len() / letters) {
        let Some(longer) = boxes.extended(prefix, next.len() % letters) else {
            next.push(None);
            continue;
        };
        let Some(state) = state_of(longer, &mut states)? else {
            return Ok(None);
        };
        next.push(Some(state));
    }
    let machine = |player: Player| {
        let accepting = states
            .iter()
            .map(|prefix| boxes.outcome(prefix).wins(player))
            .collect();
        PartialMachine {
            next: next.clone(),
            accepting,
        }
        .completed(digits, piles, budget)
    };
    let machines = [machine(Player::Left)?, machine(Player::Right)?];
    Ok(Some(machines).filter(|machines| digits == Digits::BINARY || boxes.agree(machines)))
}

impl<'a> Boxes<'a> {
    fn new(table: &'a Table, side: usize, digits: Digits) -> Self {
        let places = digits
            .places()
            .map_while(|place| place.index().filter(|&place| place <= side));
        Self {
            table,
            side,
            digits,
            places: std::iter::once(1).chain(places).collect(),
        }
    }

    /// `prefix` and then `letter`, if that is greedy.
    fn extended(&self, prefix: &LeadingDigits, letter: Letter) -> Option<LeadingDigits> {
        let (a, b) = self.digits.recurrence();
        let extend = |pile: usize| {
            let [p, q] = prefix.piles[pile];
            [a * p + q + self.digits.digit(letter, pile), b * p]
        };
        Some(LeadingDigits {
            resting: self.digits.resting_after(prefix.resting, letter)?,
            piles: std::array::from_fn(extend),
        })
    }

    /// For each pile, the values that have `depth` more digits after `prefix`.
    fn spans(&self, prefix: &LeadingDigits, depth: usize) -> Vec<Range<usize>> {
        let (below, place) = (self.places[depth], self.places[depth + 1]);
        let span = |pile: usize| {
            let [p, q] = prefix.piles[pile];
            let start = p * place + q * below;
            let is_resting = prefix.resting >> pile & 1 == 1;
            start..start + if is_resting { below } else { place }
        };
        (0..self.table.sizes.len()).map(span).collect()
    }

    /// The most digits after `prefix` that keep it within the side.
    fn depth(&self, prefix: &LeadingDigits) -> Option<usize> {
        let fits = |&depth: &usize| {
            self.spans(prefix, depth)
                .iter()
                .all(|span| span.end <= self.side)
        };
        (0..self.places.len() - 1).take_while(fits).last()
    }

    fn outcome(&self, prefix: &LeadingDigits) -> Outcome {
        let cell = self
            .table
            .cell(self.spans(prefix, 0).iter().map(|span| Some(span.start)));
        cell.map_or(Outcome(0), |cell| self.table.at(cell))
    }

    /// For each level up to `depth`, a hash of the boxes down to it.
    fn signatures(
        &self,
        prefix: &LeadingDigits,
        depth: usize,
        budget: &Budget,
    ) -> Result<Vec<u64>> {
        let mut hash: u64 = 0;
        let mut signatures: Vec<u64> = Vec::new();
        for level in 0..=depth {
            let spans = self.spans(prefix, level);
            let lengths = spans.iter().zip(&self.table.sizes);
            let mut lengths = lengths.map(|(span, &size)| span.len().min(size));
            let row = lengths.next_back().unwrap_or(1);
            let rows: usize = lengths.product();
            budget.spend(8 + rows + rows * row / 64)?;
            hash_box(self.table, &spans, 0, &mut hash);
            signatures.push(hash);
        }
        Ok(signatures)
    }

    /// Whether the machines are right on all of the table. They were learnt from a part of it.
    fn agree(&self, machines: &[Machine; 2]) -> bool {
        let depth = self.places.len() - 1;
        let mut pending = vec![(LeadingDigits::default(), [0; 2], depth)];
        while let Some((prefix, states, depth)) = pending.pop() {
            let Some(depth) = depth.checked_sub(1) else {
                let wins = Player::BOTH.map(|player| machines[player].accepts(states[player]));
                if Outcome::new(wins) != self.outcome(&prefix) {
                    return false;
                }
                continue;
            };
            let (below, place) = (self.places[depth], self.places[depth + 1]);
            let is_within = |prefix: &LeadingDigits| {
                let mut piles = prefix.piles.iter().zip(&self.table.sizes);
                piles.all(|([p, q], &size)| p * place + q * below < size)
            };
            for letter in 0..machines[0].letters() {
                if let Some(longer) = self.extended(&prefix, letter).filter(is_within) {
                    let states =
                        Player::BOTH.map(|player| machines[player].step(states[player], letter));
                    pending.push((longer, states, depth));
                }
            }
        }
        true
    }
}

/// Hashes the cells within `spans`, which are for the last piles; `row` numbers the choice of the
/// others. Cells beyond a bounded pile read as P.
fn hash_box(table: &Table, spans: &[Range<usize>], row: usize, hash: &mut u64) {
    let size = table.sizes[table.sizes.len() - spans.len()];
    let (start, end) = (spans[0].start, spans[0].end.min(size));
    for pile in (start..end).step_by(if spans.len() == 1 { 32 } else { 1 }) {
        if spans.len() > 1 {
            mix(hash, (pile - start) as u64);
            hash_box(table, &spans[1..], row * size + pile, hash);
        } else {
            mix(hash, table.run(row * size + pile, 32.min(end - pile)));
        }
    }
}

/// Adds a word to a hash, in the same way on every machine.
fn mix(hash: &mut u64, word: u64) {
    let spread = (*hash ^ word)
        .wrapping_add(1)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15);
    *hash = (spread ^ spread >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    *hash ^= *hash >> 32;
}
