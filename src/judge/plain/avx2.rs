//! Finding plain numbers on x86-64.
//!
//! A number is converted together with the blanks before it, which count as leading zeros. So only the ends of
//! numbers need be found. A window with anything odd in it goes to the portable reader.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use super::{PlainNumbers, Stop};
use crate::base::wide::has_avx2;
use crate::judge::digits::avx2::{
    LANE, REACH, Stretch, are_at_most, convert, digits, each_bit, find_ends, mask, past_one_lane,
    spans, twice,
};

/// Adds what ends within `window`, or else nothing. The text that counts begins at `first`.
pub(super) fn read(
    plain: &mut PlainNumbers,
    text: &[u8],
    first: usize,
    window: Range<usize>,
) -> bool {
    // SAFETY: `read_window` needs only the features that were just detected.
    first >= REACH
        && window.len().is_multiple_of(64)
        && has_avx2()
        && unsafe { read_window(plain, text, first, window) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn read_window(plain: &mut PlainNumbers, text: &[u8], first: usize, window: Range<usize>) -> bool {
    let PlainNumbers {
        values,
        ends,
        count,
        stops,
        stop_count,
        has_long_numbers,
    } = plain;
    let (before, mut stops_end, mut odd) = (*count, *stop_count, 0);
    let previous_end = ends[..before].last().map_or(first as u32, |&end| end);
    let add_stops = |stretch: Stretch| {
        let all = |byte: u8| {
            mask(stretch.halves, |bytes| {
                _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))
            })
        };
        let others = !(stretch.digits | all(b' '));
        if others == 0 {
            return;
        }
        let (lf, cr) = (all(b'\n'), all(b'\r'));
        odd |= others & !(lf | cr | all(b'\t'));
        let after_cr = cr << 1 | u64::from(text[stretch.offset - 1] == b'\r');
        stops_end += each_bit(cr | (lf & !after_cr), &mut stops[stops_end..], |rest| {
            let ended = stretch.ends & (rest ^ rest.wrapping_sub(1));
            Stop::line_end(before + stretch.earlier + ended.count_ones() as usize).0
        });
    };
    let follows_a_digit = text[first..window.start]
        .last()
        .is_some_and(u8::is_ascii_digit);
    let ends = &mut ends[before..];
    let found = find_ends(
        &text[window.clone()],
        window.start,
        follows_a_digit,
        ends,
        add_stops,
    );
    // Empty numbers fill up the last vector.
    let padded = found.next_multiple_of(4);
    let last = ends[found.saturating_sub(1)];
    ends[found..padded].fill(last);
    let (ends, values) = (&ends[..padded], &mut values[before..]);
    // SAFETY: Each end lies in `window`, which lies in `text` and starts at `first` or later, so `REACH` or more into it.
    let is_good = odd == 0
        && unsafe {
            (!*has_long_numbers && convert_all::<1>(text, previous_end, ends, values)) || {
                *has_long_numbers = true;
                convert_all::<2>(text, previous_end, ends, values)
            }
        };
    if is_good {
        (*count, *stop_count) = (before + found, stops_end);
    }
    is_good
}

/// Returns whether each number is short, and with the bytes since the one before takes at most `LANES` lanes.
///
/// # Safety
/// Each of `ends` is from `REACH` to the length of `text`.
#[target_feature(enable = "avx2")]
unsafe fn convert_all<const LANES: usize>(
    text: &[u8],
    previous_end: u32,
    ends: &[u32],
    values: &mut [i64],
) -> bool {
    let mut earlier = _mm256_set1_epi32(previous_end as i32);
    let (mut longest, mut too_long) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for (ends, values) in ends
        .as_chunks::<4>()
        .0
        .iter()
        .zip(values.as_chunks_mut::<4>().0)
    {
        let spans = spans(std::mem::replace(&mut earlier, twice(ends)), twice(ends));
        longest = _mm256_max_epu32(longest, spans);
        let less_zero = |bytes| _mm256_subs_epu8(bytes, _mm256_set1_epi8(b'0' as i8));
        // SAFETY: The caller vouches for the ends.
        let value =
            |lane: usize| convert(unsafe { digits(text.as_ptr(), ends, spans, lane, less_zero) });
        let mut numbers = value(0);
        if LANES == 2 {
            let high = value(1);
            too_long = _mm256_or_si256(too_long, _mm256_cmpgt_epi64(high, _mm256_set1_epi64x(99)));
            numbers = _mm256_add_epi64(numbers, past_one_lane(high));
        }
        // SAFETY: `values` is 32 writable bytes.
        unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), numbers) };
    }
    are_at_most(longest, LANES * LANE) && _mm256_testz_si256(too_long, too_long) == 1
}
