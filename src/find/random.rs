//! Random members of a set.

use fastrand::Rng;

use super::listing::Query;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::random::shuffle;
use crate::kernel::automaton::{Automaton, Letter, Track};

/// Some member of `set` on so many first tracks, with no value above `max`.
pub(crate) fn member(
    set: &Automaton,
    tracks: usize,
    max: &Int,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Int>>> {
    repetitive(set, tracks, max, 1, rng, budget)
}

/// The same, with digits that tend to repeat: one order of preference lasts for about `stretch` of them.
pub(crate) fn repetitive(
    set: &Automaton,
    tracks: usize,
    max: &Int,
    stretch: u32,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Int>>> {
    let tracks: Vec<Track> = (0..tracks).collect();
    let query = Query {
        fixed: &[],
        free: &tracks,
        max: Some(max),
        limit: 1,
    };
    let mut order: Vec<Letter> = Vec::new();
    let mut arrange = |letters: &mut [Letter]| {
        if order.is_empty() || stretch == 1 || rng.u32(..stretch) == 0 {
            shuffle(rng, letters);
            order = letters.to_vec();
        }
        letters.copy_from_slice(&order);
    };
    Ok(set.members(&query, &mut arrange, budget)?.pop())
}
