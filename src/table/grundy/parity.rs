//! Choosing the mask that makes an octal table quick to fill.

use crate::kernel::game::Sum;
use crate::kernel::grundy::{Nimber, OctalTable, Parity};

impl OctalTable {
    /// An empty table, if the sum is an octal game.
    pub fn new(sum: &Sum) -> Option<Self> {
        Self::with_hint(sum, fewest_rare)
    }
}

/// The parity that leaves the fewest heaps rare so far. The Walsh-Hadamard transform of the
/// counts of the values gives, for every mask at once, how many more heaps are even than odd.
fn fewest_rare(values: &[Nimber], bound: usize, shift: usize) -> Option<Parity> {
    let mut excess: Vec<i64> = vec![0; 2 * bound];
    for (heap, &value) in values.iter().enumerate() {
        excess[(heap + shift) % 2 * bound + usize::from(value)] += 1;
    }
    for half in (0..excess.len().ilog2()).map(|bit| 1_usize << bit) {
        for block in excess.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
    let best = (0..excess.len())
        .min_by_key(|&mask| excess[mask])
        .unwrap_or(0);
    let rare = (values.len() as i64 + excess[best]) as usize / 2;
    // One rare heap costs about as much as searching this many splits.
    (rare * 24 <= values.len()).then(|| Parity {
        mask: (best % bound) as Nimber,
        shift: (best >= bound).then_some(shift),
    })
}
