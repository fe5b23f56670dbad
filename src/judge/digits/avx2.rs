//! What the vector readers share: finding where numbers end, and converting four at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

/// The digits in one load. A longer number takes two.
pub const LANE: usize = 16;
/// How far loads reach back from a number's end.
pub const REACH: usize = 2 * LANE;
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
        let marks = !digits & (digits << 1 | digit_before);
        digit_before = digits >> 63;
        visit(Stretch {
            offset,
            halves,
            digits,
            ends: marks,
            earlier: count,
        });
        count += each_bit(marks, &mut ends[count..], |marks| {
            offset as u32 + marks.trailing_zeros()
        });
        offset += 64;
    }
    count
}

/// Writes an entry for each bit of `bits`, from the lowest, and counts them. `entry` sees that bit and those above it.
/// `out` needs 8 places to spare.
#[inline]
#[target_feature(enable = "bmi1,popcnt")]
pub fn each_bit(mut bits: u64, out: &mut [u32], entry: impl Fn(u64) -> u32) -> usize {
    let count = bits.count_ones() as usize;
    // Eight at a time, needed or not: a loop of varying length would be mispredicted.
    let mut next: usize = 0;
    loop {
        for place in &mut out[next..next + 8] {
            // SAFETY: It is a reference. A plain write would be gathered into a vector, at twice the cost.
            unsafe { std::ptr::write_volatile(place, entry(bits)) };
            bits &= bits.wrapping_sub(1);
        }
        next += 8;
        if next >= count {
            return count;
        }
    }
}

/// Four numbers in both halves of a vector.
#[inline]
#[target_feature(enable = "avx2")]
pub fn twice(four: &[u32; 4]) -> __m256i {
    // SAFETY: `four` is 16 readable bytes.
    _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(four.as_ptr().cast()) })
}

/// How far each of four ends is from the one before it. Both vectors are as [`twice`] makes them.
#[inline]
#[target_feature(enable = "avx2")]
pub fn spans(earlier: __m256i, ends: __m256i) -> __m256i {
    _mm256_sub_epi32(ends, _mm256_alignr_epi8::<12>(ends, earlier))
}

/// Whether each 32-bit number of `values` is at most `most`.
#[inline]
#[target_feature(enable = "avx2")]
pub fn are_at_most(values: __m256i, most: usize) -> bool {
    let most = _mm256_set1_epi32(most as i32);
    _mm256_movemask_epi8(_mm256_cmpeq_epi32(_mm256_max_epu32(values, most), most)) == -1
}

/// The digits of four numbers, as [`convert`] takes them: their last 16 if `lane` is 0, and else the 16 before those.
/// `lengths` is as [`twice`] makes it, and `less_zero` turns bytes into digits.
///
/// # Safety
/// The `REACH` bytes before each of the offsets `ends` from `text` are readable, and `lane` is 0 or 1.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn digits(
    text: *const u8,
    ends: &[u32; 4],
    lengths: __m256i,
    lane: usize,
    less_zero: impl Fn(__m256i) -> __m256i,
) -> [__m256i; 2] {
    let from_the_end = _mm256_broadcastsi128_si256(_mm_set_epi8(
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    ));
    let from_the_end = _mm256_add_epi8(from_the_end, _mm256_set1_epi8((lane * LANE) as i8));
    let pair = |low: usize, high: usize| {
        // SAFETY: The caller vouches for the `REACH` bytes before each end.
        let bytes = unsafe {
            let start = |number: usize| {
                text.add(ends[number] as usize)
                    .sub((lane + 1) * LANE)
                    .cast()
            };
            _mm256_loadu2_m128i(start(high), start(low))
        };
        let own = _mm256_set_m128i(_mm_set1_epi8(4 * high as i8), _mm_set1_epi8(4 * low as i8));
        let is_digit = _mm256_cmpgt_epi8(_mm256_shuffle_epi8(lengths, own), from_the_end);
        _mm256_and_si256(less_zero(bytes), is_digit)
    };
    [pair(0, 2), pair(1, 3)]
}

/// Four 16-digit numbers as 64-bit values: digits join into pairs, fours, eights and sixteens.
#[inline]
#[target_feature(enable = "avx2")]
pub fn convert([even, odd]: [__m256i; 2]) -> __m256i {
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
