//! The time, which a host without a system clock supplies itself.

use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Replaces the system's clock, which WebAssembly lacks. It must come before any other call.
pub fn set_clock(clock: fn() -> Duration) {
    CLOCK.get_or_init(|| clock);
}

/// The time since some fixed moment.
pub(crate) fn now() -> Duration {
    CLOCK.get_or_init(|| system_clock)()
}

fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
