//! Sets of samples, by their numbers.

use fixedbitset::FixedBitSet;

/// The samples at which `truths` has true.
pub(super) fn samples_where(truths: impl ExactSizeIterator<Item = bool>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(truths.len());
    set.extend(
        truths
            .enumerate()
            .filter_map(|(sample, holds)| holds.then_some(sample)),
    );
    set
}

pub(super) fn without(set: &FixedBitSet, other: &FixedBitSet) -> FixedBitSet {
    let mut rest = set.clone();
    rest.difference_with(other);
    rest
}
