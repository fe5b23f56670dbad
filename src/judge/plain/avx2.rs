//! Finding plain numbers on x86-64.
//!
//! A number is converted together with the blanks before it, which count as leading zeros. So only the ends of
//! numbers need be found.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use super::{PlainNumbers, Stop};
use crate::base::wide::has_avx2;
use crate::judge::digits::avx2::{
    LANE, REACH, Stretch, convert, digits, find_ends, lanes_before, mask, past_one_lane,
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
        has_long_numbers,
    } = plain;
    let (before, stops_before) = (*count, stops.len());
    let previous_end = ends[..before].last().map_or(first, |&end| end as usize);
    let add_stops = |stretch: Stretch| {
        let is = |bytes: __m256i, byte: u8| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8));
        let blanks = mask(stretch.halves, |bytes| {
            _mm256_or_si256(is(bytes, b' '), is(bytes, b'\t'))
        });
        let mut others = !(stretch.digits | blanks);
        while others != 0 {
            let bit = others.trailing_zeros();
            let ended = stretch.earlier + (stretch.ends << (63 - bit)).count_ones() as usize;
            let follows_a_digit = stretch.ends >> bit & 1 == 1;
            stops.push(Stop::new(
                text,
                stretch.offset + bit as usize,
                before + ended,
                follows_a_digit,
            ));
            others &= others - 1;
        }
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
    let is_good = unsafe {
        (!*has_long_numbers && convert_all::<1>(text, previous_end, ends, values)) || {
            *has_long_numbers = true;
            convert_all::<2>(text, previous_end, ends, values)
        }
    };
    if is_good {
        *count += found;
    } else {
        stops.truncate(stops_before);
    }
    is_good
}

/// Returns whether each number is short, and with the bytes since the one before takes less than `LANES` lanes.
///
/// # Safety
/// Each of `ends` is from `REACH` to the length of `text`.
#[target_feature(enable = "avx2")]
unsafe fn convert_all<const LANES: usize>(
    text: &[u8],
    mut previous_end: usize,
    ends: &[u32],
    values: &mut [i64],
) -> bool {
    let (mut spans, mut too_long): (usize, __m256i) = (0, _mm256_setzero_si256());
    for (ends, values) in ends
        .as_chunks::<4>()
        .0
        .iter()
        .zip(values.as_chunks_mut::<4>().0)
    {
        let mut load = |index: usize| {
            let end = ends[index] as usize;
            let span = end.wrapping_sub(std::mem::replace(&mut previous_end, end));
            spans |= span;
            // SAFETY: The caller vouches for `end`, and the remainder is below `REACH`.
            unsafe { lanes_before(text.as_ptr().add(end), span % (LANES * LANE)) }
        };
        let [a, b, c, d] = [load(0), load(1), load(2), load(3)];
        let less_zero = |text| _mm256_subs_epu8(text, _mm256_set1_epi8(b'0' as i8));
        let value = |lane: usize| {
            convert(
                digits(a[lane], c[lane], less_zero),
                digits(b[lane], d[lane], less_zero),
            )
        };
        let mut numbers = value(0);
        if LANES == 2 {
            let high = value(1);
            too_long = _mm256_or_si256(too_long, _mm256_cmpgt_epi64(high, _mm256_set1_epi64x(99)));
            numbers = _mm256_add_epi64(numbers, past_one_lane(high));
        }
        // SAFETY: `values` is 32 writable bytes.
        unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), numbers) };
    }
    spans < LANES * LANE && _mm256_testz_si256(too_long, too_long) == 1
}
