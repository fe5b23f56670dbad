//! What the vector readers share: finding where numbers end, and converting four at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

/// The digits in one load. A longer number takes two.
pub const LANE: usize = 16;
/// How far loads reach back from a number's end.
pub const REACH: usize = 2 * LANE;
/// The 16 bytes from index `n` keep the last `n` bytes of a lane.
static KEEP: [u8; 2 * LANE] = {
    let mut bytes = [0; 2 * LANE];
    bytes.split_at_mut(LANE).1.copy_from_slice(&[0xFF; LANE]);
    bytes
};

/// 64 bytes of text, with a bit for each in the masks.
pub struct Stretch {
    pub offset: usize,
    pub halves: [__m256i; 2],
    pub digits: u64,
    /// The bytes that follow a run of digits, and how many such came before.
    pub ends: u64,
    pub earlier: usize,
}

/// The bytes of `halves` that `test` sets.
#[inline]
#[target_feature(enable = "avx2")]
pub fn mask([low, high]: [__m256i; 2], test: impl Fn(__m256i) -> __m256i) -> u64 {
    let bits = |half: __m256i| u64::from(_mm256_movemask_epi8(test(half)) as u32);
    bits(low) | bits(high) << 32
}

/// Lists the offsets of the bytes that follow a run of digits, and counts them. `window` starts at `offset`, and
/// `ends` needs 8 places to spare.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn find_ends(
    window: &[u8],
    mut offset: usize,
    follows_a_digit: bool,
    ends: &mut [u32],
    mut visit: impl FnMut(Stretch),
) -> usize {
    let (mut count, mut digit_before): (usize, u64) = (0, follows_a_digit.into());
    for block in window.as_chunks::<64>().0 {
        // SAFETY: `at` is 0 or 32, and `block` has 64 bytes.
        let half = |at: usize| unsafe { _mm256_loadu_si256(block.as_ptr().add(at).cast()) };
        let halves = [half(0), half(32)];
        let digits = mask(halves, |bytes| {
            // The sum moves the ten digits to the top of the signed range.
            let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(127 - b'9' as i8));
            _mm256_cmpgt_epi8(moved, _mm256_set1_epi8(127 - 10))
        });
        let mut marks = !digits & (digits << 1 | digit_before);
        digit_before = digits >> 63;
        visit(Stretch {
            offset,
            halves,
            digits,
            ends: marks,
            earlier: count,
        });
        let mut next = count;
        count += marks.count_ones() as usize;
        // Eight at a time, needed or not: a loop of varying length would be mispredicted.
        loop {
            for end in &mut ends[next..next + 8] {
                *end = offset as u32 + marks.trailing_zeros();
                marks &= marks.wrapping_sub(1);
            }
            next += 8;
            if marks == 0 {
                break;
            }
        }
        offset += 64;
    }
    count
}

/// The two lanes of text before `end`, the last first, each with the mask of its share of the last `length` bytes.
///
/// # Safety
/// The `REACH` bytes before `end` are readable, and `length` is at most `REACH`.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn lanes_before(end: *const u8, length: usize) -> [(__m128i, __m128i); 2] {
    // SAFETY: The caller vouches for the text, and `kept` is at most `LANE`.
    let lane = |lane: usize, kept: usize| unsafe {
        (
            _mm_loadu_si128(end.sub((lane + 1) * LANE).cast()),
            _mm_loadu_si128(KEEP.as_ptr().add(kept).cast()),
        )
    };
    [
        lane(0, length.min(LANE)),
        lane(1, length.saturating_sub(LANE)),
    ]
}

/// The digit values of two numbers, each given as a lane of text and the mask of its digits.
#[inline]
#[target_feature(enable = "avx2")]
pub fn digits(
    low: (__m128i, __m128i),
    high: (__m128i, __m128i),
    less_zero: impl Fn(__m256i) -> __m256i,
) -> __m256i {
    let values = less_zero(_mm256_set_m128i(high.0, low.0));
    _mm256_and_si256(values, _mm256_set_m128i(high.1, low.1))
}

/// Four 16-digit numbers as 64-bit values: digits join into pairs, fours, eights and sixteens.
#[inline]
#[target_feature(enable = "avx2")]
pub fn convert(even: __m256i, odd: __m256i) -> __m256i {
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
#[inline]
#[target_feature(enable = "avx2")]
pub fn past_one_lane(values: __m256i) -> __m256i {
    let factor = _mm256_set1_epi64x(5_i64.pow(8));
    _mm256_slli_epi64::<16>(_mm256_mul_epu32(_mm256_mul_epu32(values, factor), factor))
}
