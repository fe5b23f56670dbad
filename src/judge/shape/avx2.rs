//! The vector reader for x86-64.
//!
//! It finds where the numbers of a window end, converts them four at a time, and judges the
//! whole window at once. A window with anything odd in it goes to the portable reader.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{CAPACITY, Gap, LineRun, LineShape, SHORT_DIGITS, WINDOW};
use crate::base::wide::has_avx2;

/// The digits in one load. A longer number takes two.
const LANE: usize = 16;
/// How far loads reach back from a number's end.
const REACH: usize = 2 * LANE;
/// Lines and groups of four numbers both divide this many numbers.
const CYCLE: usize = 12;
/// The 16 bytes from index `n` keep the last `n` bytes of a lane.
static KEEP: [u8; 2 * LANE] = {
    let mut bytes = [0; 2 * LANE];
    bytes.split_at_mut(LANE).1.copy_from_slice(&[0xFF; LANE]);
    bytes
};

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
    let count = find_ends(window, &mut run.ends) / GROUP * GROUP;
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
                let kept: [usize; 2] = [length.min(LANE), length.saturating_sub(LANE)];
                start = end + gap.length;
                // SAFETY: `find_ends` gave `end < window.len()`, so the `REACH` bytes before it and
                // the 8 from it lie in `padded`. An index into `KEEP` is at most `LANE`.
                unsafe {
                    let end = padded.as_ptr().add(REACH + end);
                    wrong_gaps |= (end.cast::<u64>().read_unaligned() ^ gap.bytes) & gap.mask;
                    let lane = |lane: usize| {
                        (
                            _mm_loadu_si128(end.sub((lane + 1) * LANE).cast()),
                            _mm_loadu_si128(KEEP.as_ptr().add(kept[lane]).cast()),
                        )
                    };
                    [lane(0), lane(1)]
                }
            };
            let [a, b, c, d] = [load(0), load(1), load(2), load(3)];
            let mut value = |lane: usize| {
                let (even, odd) = (digits(a[lane], c[lane]), digits(b[lane], d[lane]));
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

/// Lists the offsets in `window` of the bytes that follow a run of digits, and counts them.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn find_ends(window: &[u8], ends: &mut [u32; CAPACITY]) -> usize {
    let (mut count, mut digit_before): (usize, u64) = (0, 0);
    for (index, block) in window.as_chunks::<64>().0.iter().enumerate() {
        let half = |at: usize| {
            // SAFETY: `at` is 0 or 32, and `block` has 64 bytes.
            let bytes = unsafe { _mm256_loadu_si256(block.as_ptr().add(at).cast()) };
            // The sum moves the ten digits to the top of the signed range.
            let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(127 - b'9' as i8));
            u64::from(
                _mm256_movemask_epi8(_mm256_cmpgt_epi8(moved, _mm256_set1_epi8(127 - 10))) as u32,
            ) << at
        };
        let digits = half(0) | half(32);
        let mut marks = !digits & (digits << 1 | digit_before);
        digit_before = digits >> 63;
        let mut next = count;
        count += marks.count_ones() as usize;
        // Eight at a time, needed or not: a loop of varying length would be mispredicted.
        loop {
            for end in &mut ends[next..next + 8] {
                *end = 64 * index as u32 + marks.trailing_zeros();
                marks &= marks.wrapping_sub(1);
            }
            next += 8;
            if marks == 0 {
                break;
            }
        }
    }
    count
}

/// The digit values of two numbers, each given as a lane of text and the mask of its digits.
#[target_feature(enable = "avx2")]
fn digits(low: (__m128i, __m128i), high: (__m128i, __m128i)) -> __m256i {
    let values = _mm256_sub_epi8(
        _mm256_set_m128i(high.0, low.0),
        _mm256_set1_epi8(b'0' as i8),
    );
    _mm256_and_si256(values, _mm256_set_m128i(high.1, low.1))
}

/// Four 16-digit numbers as 64-bit values: digits join into pairs, fours, eights and sixteens.
#[target_feature(enable = "avx2")]
fn convert(even: __m256i, odd: __m256i) -> __m256i {
    let fours = |digits: __m256i| {
        let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
    };
    let eights = _mm256_madd_epi16(
        _mm256_packus_epi32(fours(even), fours(odd)),
        _mm256_set1_epi32(1 << 16 | 10_000),
    );
    _mm256_add_epi64(
        _mm256_mul_epu32(eights, _mm256_set1_epi64x(100_000_000)),
        _mm256_srli_epi64::<32>(eights),
    )
}

/// Four values below 100, each times 10^16. That is 5^8 × 5^8 × 2^16, since factors have only 32 bits.
#[target_feature(enable = "avx2")]
fn past_one_lane(values: __m256i) -> __m256i {
    let factor = _mm256_set1_epi64x(5_i64.pow(8));
    _mm256_slli_epi64::<16>(_mm256_mul_epu32(_mm256_mul_epu32(values, factor), factor))
}
