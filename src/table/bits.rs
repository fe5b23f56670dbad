//! A stretch of an endless row of bits that is zero elsewhere.

use std::ops::Range;

use crate::base::wide::widen;

#[derive(Clone, Default)]
pub(super) struct Bits {
    /// The index in the endless row of the first word after the margin.
    first: i64,
    /// With a zero word as a margin at each end, so that shifting needs no special cases.
    words: Vec<u64>,
}

impl Bits {
    /// Makes room for these bits, and leaves the caller to overwrite every word.
    pub fn make_room(&mut self, bits: &Range<i64>) {
        self.first = bits.start >> 6;
        let words = if bits.is_empty() {
            0
        } else {
            (((bits.end - 1) >> 6) - self.first + 1) as usize
        };
        self.words.resize(words + 2, 0);
        self.words[words + 1] = 0;
    }

    /// Makes room for these bits, all clear.
    pub fn reset(&mut self, bits: &Range<i64>) {
        self.make_room(bits);
        self.words.fill(0);
    }

    pub fn words(&self) -> &[u64] {
        &self.words[1..self.words.len() - 1]
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        let end = self.words.len() - 1;
        &mut self.words[1..end]
    }

    /// The index of the first bit of [`words`](Self::words).
    pub fn first_bit(&self) -> i64 {
        self.first * 64
    }

    pub fn clear(&mut self, bit: i64) {
        self.words[((bit >> 6) - self.first + 1) as usize] &= !(1 << (bit & 63));
    }

    /// Clears every bit outside `bits`.
    pub fn keep(&mut self, bits: &Range<i64>) {
        let (offset, words) = (self.first_bit(), self.words_mut());
        let length = words.len() as i64 * 64;
        let [start, end] =
            [bits.start, bits.end].map(|bit| (bit - offset).clamp(0, length) as usize);
        if start >= end {
            return words.fill(0);
        }
        words[..start / 64].fill(0);
        words[start / 64] &= u64::MAX << (start % 64);
        words[(end - 1) / 64] &= u64::MAX >> (63 - (end - 1) % 64);
        words[(end - 1) / 64 + 1..].fill(0);
    }

    /// Sets each bit `t` for which `source` has bit `t + shift`.
    pub fn or_shifted(&mut self, source: &Self, shift: i64) {
        // Our word `j` is made of the source's stored words `j + lag` and `j + lag + 1`.
        let (lag, bits) = (self.first + (shift >> 6) - source.first + 1, shift & 63);
        let (Some(ours), Some(theirs)) = (
            self.words_mut().get_mut((-lag).max(0) as usize..),
            source.words.get(lag.max(0) as usize..),
        ) else {
            return;
        };
        widen(
            #[inline(always)]
            || {
                for (word, (low, high)) in ours
                    .iter_mut()
                    .zip(theirs.iter().zip(theirs.get(1..).unwrap_or_default()))
                {
                    *word |= low >> bits | (high << 1) << (63 - bits);
                }
            },
        );
    }
}
