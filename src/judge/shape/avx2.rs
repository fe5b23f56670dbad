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
    LANE, REACH, are_at_most, convert, digits, find_ends, past_one_lane, spans, twice,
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
    // It may reach all of `padded`.
    let start = padded.as_ptr().wrapping_add(REACH);
    let count = find_ends(window, 0, false, &mut run.ends, |_| ()) / GROUP * GROUP;

    let gaps_before: [u32; GROUP] =
        std::array::from_fn(|number| gaps[(number + PILES - 1) % PILES].length as u32);
    let mut earlier = _mm256_set1_epi32(-(gaps_before[0] as i32));
    let mut wrong_gaps: [u64; PILES] = [0; PILES];
    let (mut largest_digit, mut longest) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    let groups = run.ends[..count]
        .as_chunks::<GROUP>()
        .0
        .iter()
        .zip(run.values.as_chunks_mut::<GROUP>().0);
    for (ends, values) in groups {
        for (number, &end) in ends.iter().enumerate() {
            // SAFETY: `find_ends` gave an end within `window`, so the 8 bytes from it lie in `padded`.
            let after = unsafe { start.add(end as usize).cast::<u64>().read_unaligned() };
            wrong_gaps[number % PILES] |= after ^ gaps[number % PILES].bytes;
        }
        let vectors = ends
            .as_chunks::<4>()
            .0
            .iter()
            .zip(gaps_before.as_chunks::<4>().0);
        for ((ends, gaps_before), values) in vectors.zip(values.as_chunks_mut::<4>().0) {
            let spans = spans(std::mem::replace(&mut earlier, twice(ends)), twice(ends));
            let lengths = _mm256_sub_epi32(spans, twice(gaps_before));
            longest = _mm256_max_epu32(longest, _mm256_sub_epi32(lengths, _mm256_set1_epi32(1)));
            let mut value = |lane: usize| {
                let less_zero = |bytes| _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
                // SAFETY: Each end is within `window`, which has `REACH` bytes before it in `padded`.
                let [even, odd] = unsafe { digits(start, ends, lengths, lane, less_zero) };
                largest_digit = _mm256_max_epu8(largest_digit, _mm256_max_epu8(even, odd));
                convert([even, odd])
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
        && wrong_gaps.iter().zip(gaps).all(|(wrong, gap)| wrong & gap.mask == 0)
        // An empty number's length less one has wrapped round.
        && are_at_most(longest, SHORT_DIGITS.min(LANES * LANE) - 1)
        && _mm256_testz_si256(not_digits, not_digits) == 1;
    run.lines = if good { count / PILES } else { 0 };
    good
}
