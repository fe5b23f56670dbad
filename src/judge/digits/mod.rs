//! Turning digits into machine words, many digits at a time.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;

/// Numbers of this many digits fit an `i64`.
pub(super) const SHORT_DIGITS: usize = 18;

/// The first eight bytes, or 0 if there are fewer.
#[inline]
pub(super) fn word(bytes: &[u8]) -> u64 {
    bytes
        .first_chunk()
        .map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

/// The value and the length of the digits that start `bytes`. Past 19 digits, both are too small.
#[inline]
pub(super) fn leading_number(bytes: &[u8; 32]) -> (u64, usize) {
    const POWERS: [u64; 9] = [
        1,
        10,
        100,
        1000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    const EACH_BYTE: u64 = u64::MAX / 255;
    let (mut value, mut length): (u64, usize) = (0, 0);
    for start in [0, 8, 16] {
        let digits = word(&bytes[start..]) ^ (EACH_BYTE * 0x30);
        let others = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
        let count = others.trailing_zeros() / 8;
        let digits = digits.unbounded_shl(64 - 8 * count);
        let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        let eight = (fours * 10_000 + (fours >> 32)) & 0xFFFF_FFFF;
        value = value
            .wrapping_mul(POWERS[count as usize])
            .wrapping_add(eight);
        length += count as usize;
        if count < 8 {
            break;
        }
    }
    (value, length)
}
