//! The vector reader for x86-64.
//!
//! It finds where the numbers of a window end, converts them four at a time, and judges the
//! whole window at once. A window with anything odd in it goes to the portable reader.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Gap, LineRun, LineShape, WINDOW};
use crate::base::wide::has_avx2;
use crate::judge::digits::SHORT_DIGITS;
use crate::judge::digits::avx2::{
    LANE, REACH, convert, digits, find_ends, lanes_before, past_one_lane,
};

/// Lines and groups of four numbers both divide this many numbers.
const CYCLE: usize = 12;

/// Reads lines of `shape` whose first number starts at `first`. Returns whether it read any.
pub(super) fn read(
    shape: &LineShape<'_>,
    text: &[u8],
    first: usize,
    window: usize,
    run: &mut LineRun,
) -> bool {
    let size = window.min(WINDOW).min(text.len().saturating_sub(first + 8)) / 64 * 64;
    if first < REACH || size == 0 || !has_avx2() {
        return false;
    }
    let padded = &text[first - REACH..first + size + 8];
    // SAFETY: `read_lanes` needs only the features that were just detected.
    unsafe {
        if shape.longest < LANE {
            read_lanes::<1>(shape, padded, run)
        } else {
            read_lanes::<2>(shape, padded, run)
        }
    }
}

/// Reads a window whose numbers have at most `LANES` lanes of digits.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn read_lanes<const LANES: usize>(shape: &LineShape<'_>, padded: &[u8], run: &mut LineRun) -> bool {
    match shape.piles {
        1 => read_window::<LANES, 1, 4>(&shape.gaps, padded, run),
        2 => read_window::<LANES, 2, 4>(&shape.gaps, padded, run),
        3 => read_window::<LANES, 3, CYCLE>(&shape.gaps, padded, run),
        _ => read_window::<LANES, 4, 4>(&shape.gaps, padded, run),
    }
}

/// `padded` is the window with `REACH` bytes before it and 8 after. `GROUP` numbers are a whole
/// number of lines and of vectors.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn read_window<const LANES: usize, const PILES: usize, const GROUP: usize>(
    gaps: &[Gap; 4],
    padded: &[u8],
    run: &mut LineRun,
) -> bool {
    let window = &padded[REACH..padded.len() - 8];
    let count = find_ends(window, 0, false, &mut run.ends, |_| ()) / GROUP * GROUP;
    let (mut start, mut wrong_gaps, mut lengths): (usize, u64, usize) = (0, 0, 0);
    let mut largest_digit = _mm256_setzero_si256();
    let groups = run.ends[..count]
        .as_chunks::<GROUP>()
        .0
        .iter()
        .zip(run.values.as_chunks_mut::<GROUP>().0);
    for (ends, values) in groups {
        for (vector, values) in values.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut load = |index: usize| {
                let (end, gap) = (
                    ends[4 * vector + index] as usize,
                    gaps[(4 * vector + index) % PILES],
                );
                let length_less_one = end.wrapping_sub(start + 1);
                // Against a power of two, OR finds too long a number as well as `max` does, and sooner.
                lengths = if LANES == 1 {
                    lengths | length_less_one
                } else {
                    lengths.max(length_less_one)
                };
                let length = length_less_one % (LANES * LANE) + 1;

                start = end + gap.length;
                // SAFETY: `find_ends` gave `end < window.len()`, so the `REACH` bytes before it and
                // the 8 from it lie in `padded`. The length is at most `REACH`.
                unsafe {
                    let end = padded.as_ptr().add(REACH + end);
                    wrong_gaps |= (end.cast::<u64>().read_unaligned() ^ gap.bytes) & gap.mask;
                    lanes_before(end, length)
                }
            };
            let [a, b, c, d] = [load(0), load(1), load(2), load(3)];
            let mut value = |lane: usize| {
                let less_zero = |text| _mm256_sub_epi8(text, _mm256_set1_epi8(b'0' as i8));
                let (even, odd) = (
                    digits(a[lane], c[lane], less_zero),
                    digits(b[lane], d[lane], less_zero),
                );
                largest_digit = _mm256_max_epu8(largest_digit, _mm256_max_epu8(even, odd));
                convert(even, odd)
            };
            let numbers = if LANES == 1 {
                value(0)
            } else {
                _mm256_add_epi64(value(0), past_one_lane(value(1)))
            };
            // SAFETY: `values` is 32 writable bytes.
            unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), numbers) };
        }
    }
    let not_digits = _mm256_subs_epu8(largest_digit, _mm256_set1_epi8(9));
    let good = count > 0
        && wrong_gaps == 0
        && lengths < SHORT_DIGITS.min(LANES * LANE)
        && _mm256_testz_si256(not_digits, not_digits) == 1;
    run.lines = if good { count / PILES } else { 0 };
    good
}
