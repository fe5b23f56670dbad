//! Sets of the few examples that terms are worked out on.

use std::ops::{BitAnd, BitXor, Not};

/// How many examples those are. Fewer would let chance fit too much.
pub(super) const ROWS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rows([u64; ROWS / 64]);

impl Rows {
    pub const ALL: Self = Self([u64::MAX; ROWS / 64]);

    /// The rows whose values meet `test`.
    #[inline]
    pub fn of(values: &[i32], test: impl Fn(i32) -> bool) -> Self {
        /// Moves the lowest bit of each byte to the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        // A byte for each row lets the compiler test many at once.
        let mut bytes = [0_u8; ROWS];
        for (byte, &value) in bytes.iter_mut().zip(values) {
            *byte = test(value).into();
        }
        let mut words = [0_u64; ROWS / 64];
        for (at, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
            words[at / 8] |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (at % 8 * 8);
        }
        Self(words)
    }

    pub fn at(test: impl Fn(usize) -> bool) -> Self {
        let values: [i32; ROWS] = std::array::from_fn(|row| test(row).into());
        Self::of(&values, |value| value != 0)
    }

    #[inline]
    pub fn has(self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        (0..ROWS).filter(move |&row| self.has(row))
    }

    /// All the other rows if `is_negated`, and else these.
    #[inline]
    pub fn unless(self, is_negated: bool) -> Self {
        if is_negated { !self } else { self }
    }
}

impl BitAnd for Rows {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitXor for Rows {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] ^ other.0[at]))
    }
}

impl Not for Rows {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
