//! Random draws that are the same on every machine. The generator's own depend on the width of a pointer.

use fastrand::Rng;

use crate::base::int::Int;

pub(crate) fn below(rng: &mut Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}

pub(crate) fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, below(rng, last + 1));
    }
}

/// From 0 to `most`, about evenly.
pub(crate) fn up_to(rng: &mut Rng, most: &Int) -> Int {
    if let Some(most) = most.small() {
        return rng.i64(0..=most).into();
    }
    let words = 0..most.bits() / 32 + 2;
    let wide = words.fold(Int::ZERO, |wide, _| {
        &wide.shift_left(32) + &i64::from(rng.u32(..)).into()
    });
    wide.mod_floor(&(most + &Int::ONE))
}
