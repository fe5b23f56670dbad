//! Random draws that are the same on every machine. The generator's own depend on the width of a pointer.

use fastrand::Rng;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Query, Track};

pub(crate) fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, rng.u32(..=last as u32) as usize);
    }
}

/// Some member of `set` on so many first tracks, with no value above `max`.
pub(crate) fn member(
    set: &Automaton,
    tracks: usize,
    max: &Int,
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
    let mut members = set.members(&query, &mut |letters| shuffle(rng, letters), budget)?;
    Ok(members.pop())
}
