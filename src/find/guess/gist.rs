//! Noticing that the answer depends on one term alone, so that a rule can be sought in that term.

use super::rows::ROWS;
use super::terms::TermId;

/// So many rows of each answer must share their value with an earlier row.
const LEAST_REPEATS: usize = 20;
const SLOTS: usize = 2 * ROWS;

/// The term whose values repeat the most while they decide the answers.
pub(super) struct Gist<'a> {
    answers: &'a [i32],
    pub best: Option<(TermId, usize)>,
}

impl<'a> Gist<'a> {
    pub fn new(answers: &'a [i32]) -> Self {
        Self { answers, best: None }
    }

    pub fn consider(&mut self, term: TermId, values: &[i32]) {
        // One more than the first row that has each value, by its hash.
        let mut firsts = [0_u16; SLOTS];
        let mut repeats = [0_usize; 2];
        for (row, (&value, &answer)) in values.iter().zip(self.answers).enumerate() {
            let mut slot = (value as u32).wrapping_mul(0x9E37_79B9) as usize >> (32 - SLOTS.ilog2());
            loop {
                match usize::from(firsts[slot]).checked_sub(1) {
                    None => firsts[slot] = row as u16 + 1,
                    Some(first) if values[first] != value => {
                        slot = (slot + 1) % SLOTS;
                        continue;
                    }
                    Some(first) if self.answers[first] != answer => return,
                    Some(_) => repeats[usize::from(answer != 0)] += 1,
                }
                break;
            }
        }
        let repeats = repeats[0].min(repeats[1]);
        // A dearer term must do much better.
        if repeats >= self.best.map_or(LEAST_REPEATS, |best| best.1 + best.1 / 4) {
            self.best = Some((term, repeats));
        }
    }
}
