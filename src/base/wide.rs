//! Letting plain loops use wider instructions where the processor has them.

#![allow(unsafe_code)]

/// Whether the processor has AVX2 and the bit instructions that come with it.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Runs `work`, compiled for AVX2 if that is available. Mark it `#[inline(always)]`: a closure
/// that stays a function of its own is compiled without AVX2.
#[inline(always)]
pub(crate) fn widen<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `wide` needs only the features that were just detected.
        return unsafe { wide(work) };
    }
    work()
}
