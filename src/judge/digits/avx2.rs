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
/// `ends` needs 16 places to spare.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn find_ends(
    window: &[u8],
    offset: usize,
    follows_a_digit: bool,
    ends: &mut [u32],
    visit: impl FnMut(Stretch),
) -> usize {
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi1,popcnt")]
    fn packing(
        window: &[u8],
        offset: usize,
        follows_a_digit: bool,
        ends: &mut [u32],
        visit: impl FnMut(Stretch),
    ) -> usize {
        find_ends_with(
            window,
            offset,
            follows_a_digit,
            ends,
            visit,
            |bits, offset, out| pack_offsets(bits, offset, out),
        )
    }
    if can_pack() {
        // SAFETY: `packing` needs only this function's features and those that were just detected.
        return unsafe { packing(window, offset, follows_a_digit, ends, visit) };
    }
    find_ends_with(
        window,
        offset,
        follows_a_digit,
        ends,
        visit,
        |bits, offset, out| list_offsets(bits, offset, out),
    )
}

#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn find_ends_with(
    window: &[u8],
    mut offset: usize,
    follows_a_digit: bool,
    ends: &mut [u32],
    mut visit: impl FnMut(Stretch),
    list: impl Fn(u64, u32, &mut [u32]) -> usize,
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
        count += list(marks, offset as u32, &mut ends[count..]);
        offset += 64;
    }
    count
}

/// Writes `offset` plus the place of each bit of `bits`, and counts them.
#[inline]
#[target_feature(enable = "bmi1,popcnt")]
fn list_offsets(bits: u64, offset: u32, out: &mut [u32]) -> usize {
    each_bit(bits, out, |rest| offset + rest.trailing_zeros())
}

#[inline]
fn can_pack() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi2")
}

/// The same by AVX-512, which packs the places together in one step.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi1,popcnt")]
fn pack_offsets(bits: u64, offset: u32, out: &mut [u32]) -> usize {
    const EIGHT: i64 = 0x0808_0808_0808_0808;
    let firsts = _mm512_set_epi64(
        7 * EIGHT,
        6 * EIGHT,
        5 * EIGHT,
        4 * EIGHT,
        3 * EIGHT,
        2 * EIGHT,
        EIGHT,
        0,
    );
    let places = _mm512_add_epi8(firsts, _mm512_set1_epi64(0x0706_0504_0302_0100));
    let mut packed = _mm512_mask_compress_epi8(places, bits, places);
    let (count, mut next) = (bits.count_ones() as usize, 0);
    loop {
        let sixteen = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
        let offsets = _mm512_add_epi32(sixteen, _mm512_set1_epi32(offset as i32));
        // SAFETY: The slice is 64 writable bytes.
        unsafe { _mm512_storeu_si512(out[next..next + 16].as_mut_ptr().cast(), offsets) };
        next += 16;
        if next >= count {
            return count;
        }
        packed = _mm512_alignr_epi32::<4>(packed, packed);
    }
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
        // SAFETY: The caller vouches for the `REACH` bytes before each end. A plain read of an end would take it out
        // of a vector, which is slower.
        let bytes = unsafe {
            let start = |number: usize| {
                text.add(std::ptr::read_volatile(&ends[number]) as usize)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::wide::has_avx2;

    #[test]
    fn each_way_that_the_processor_has_lists_the_set_bits() {
        type Way = unsafe fn(u64, u32, &mut [u32]) -> usize;
        let ways: [(bool, Way); 2] = [
            (has_avx2(), list_offsets),
            (has_avx2() && can_pack(), pack_offsets),
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let random =
            (0..500).map(|round| (0..=round % 5).fold(u64::MAX, |bits, _| bits & rng.u64(..)));
        for bits in random.chain([0, u64::MAX]) {
            let expected = Vec::from_iter(
                (0..64)
                    .filter(|bit| bits >> bit & 1 == 1)
                    .map(|bit| 640 + bit),
            );
            for (_, way) in ways.iter().filter(|way| way.0) {
                let mut out = [0; 80];
                // SAFETY: The processor has what this way needs.
                let count = unsafe { way(bits, 640, &mut out) };
                assert_eq!(out[..count], expected);
            }
        }
    }
}
