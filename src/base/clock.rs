//! The time, which a host without a system clock supplies itself.

use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

/// There is none once it is stopped.
static CLOCK: OnceLock<Option<fn() -> Duration>> = OnceLock::new();

/// Replaces the system's clock, which WebAssembly lacks. It must come before any other call.
pub fn set_clock(clock: fn() -> Duration) {
    CLOCK.get_or_init(|| Some(clock));
}

/// Makes steps of work stand in for time, so that even running out of it is the same on every machine.
/// It must come before any other call.
#[cfg(feature = "cli")]
pub(crate) fn stop() {
    CLOCK.get_or_init(|| None);
}

/// The time since some fixed moment, unless the clock is stopped. In unit tests it always is.
pub(crate) fn now() -> Option<Duration> {
    let clock = CLOCK.get_or_init(|| (!cfg!(test)).then_some(system_clock));
    clock.map(|clock| clock())
}

fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
