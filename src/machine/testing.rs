//! Lets a test have even the shortest work compiled.

use std::cell::Cell;

thread_local! {
    static WARMTH: Cell<u64> = const { Cell::new(0) };
}

/// The steps that each run counts beforehand.
pub(super) fn warmth() -> u64 {
    WARMTH.get()
}

/// Runs `test` as any work is run, and then with all code compiled.
pub(crate) fn both_ways(mut test: impl FnMut()) {
    test();
    WARMTH.set(1 << 40);
    test();
    WARMTH.set(0);
}
