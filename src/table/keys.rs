//! Positions packed into two words, so that a search remembers many in little memory.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::base::int::Int;

/// From this word on, a word stands for a large number by its place in a list. No other word is as large.
const LARGE: i64 = 1 << 62;

/// The fields of a key, from its lowest bit. The owner's two bits come first.
const OWN_BITS: u32 = 2;
const MOVER: u32 = 2;
const SIGNED: u32 = 3;
const WIDTH: u32 = 4;
const COUNT: u32 = 11;
const WORDS: u32 = 18;
/// In place of a count: the words are held apart, and the key says where.
const APART: usize = 127;

/// Some words, all in as many bits as the widest needs, with one more bit for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key([u64; 2]);

impl Key {
    fn of(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    fn field(self, from: u32, to: u32) -> usize {
        (self.0[0] >> from & ((1 << (to - from)) - 1)) as usize
    }

    pub fn mover(self) -> usize {
        self.field(MOVER, SIGNED)
    }

    /// The two bits that are free for whoever holds it. They are 0 in a new key.
    pub fn note(self) -> u8 {
        self.field(0, OWN_BITS) as u8
    }

    pub fn noted(self, note: u8) -> Self {
        Self([
            self.0[0] >> OWN_BITS << OWN_BITS | u64::from(note),
            self.0[1],
        ])
    }

    /// The same whatever its note.
    #[inline]
    pub fn hash(self) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let low = fold(self.0[0] >> OWN_BITS, 0x9E37_79B9_7F4A_7C15);
        fold(low ^ self.0[1], 0xD6E8_FEB8_6659_FD93)
    }
}

/// What keys refer to.
#[derive(Default)]
pub(super) struct Keys {
    /// The bytes of all the words that are held apart, and where each key's start and end.
    apart: Vec<u8>,
    spans: HashTable<[u32; 2]>,
    large: IndexSet<Int, FxBuildHasher>,

    /// About the memory that these take.
    pub bytes: usize,
}

/// Whether each word stands for itself.
#[inline]
pub(super) fn are_small(words: &[i64]) -> bool {
    words.iter().all(|&word| word < LARGE)
}

impl Keys {
    pub fn word_for(&mut self, number: &Int) -> i64 {
        number
            .small()
            .filter(|&word| word < LARGE)
            .unwrap_or_else(|| {
                let (place, is_new) = self.large.insert_full(number.clone());
                self.bytes += usize::from(is_new) * (64 + number.heap_bytes());
                LARGE + place as i64
            })
    }

    pub fn number_for(&self, word: i64) -> Int {
        match word {
            LARGE.. => self.large[(word - LARGE) as usize].clone(),
            _ => word.into(),
        }
    }

    #[inline]
    pub fn key(&mut self, words: &[i64], mover: usize) -> Key {
        let is_signed = words.iter().fold(0, |all, word| all | word) < 0;
        let natural = |&word: &i64| {
            (if is_signed {
                word << 1 ^ word >> 63
            } else {
                word
            }) as u64
        };
        let all = words.iter().map(natural).fold(0, |all, word| all | word);
        let width = u64::BITS - all.leading_zeros();
        let (count, bits) =
            if words.len() < APART && words.len() as u32 * width <= u128::BITS - WORDS {
                let add = |bits: u128, word: u64| bits << width | u128::from(word);
                (words.len(), words.iter().rev().map(natural).fold(0, add))
            } else {
                (
                    APART,
                    self.put_apart(words.iter().map(natural), width) as u128,
                )
            };
        let head = mover << MOVER
            | usize::from(is_signed) << SIGNED
            | (width as usize) << WIDTH
            | count << COUNT;
        Key::of(bits << WORDS | head as u128)
    }

    /// Where the words are held, as the two halves of a number.
    fn put_apart(&mut self, words: impl Iterator<Item = u64>, width: u32) -> u64 {
        let start = self.apart.len();
        match width.div_ceil(8) {
            ..=1 => self.apart.extend(words.map(|word| word as u8)),
            bytes => {
                words.for_each(|word| self.apart.extend(&word.to_le_bytes()[..bytes as usize]))
            }
        }
        let held = |&[start, end]: &[u32; 2]| &self.apart[start as usize..end as usize];
        let hash = |span: &[u32; 2]| FxBuildHasher.hash_one(held(span));
        let own = [start as u32, self.apart.len() as u32];
        let entry = self
            .spans
            .entry(hash(&own), |other| held(other) == held(&own), hash);
        let span = *entry.or_insert(own).get();
        match span == own {
            true => self.bytes += 24 + 2 * (self.apart.len() - start),
            false => self.apart.truncate(start),
        }
        u64::from(span[0]) << 32 | u64::from(span[1])
    }

    /// Makes `words` those of `key`.
    pub fn unpack(&self, key: Key, words: &mut Vec<i64>) {
        let (width, count, bits) = (
            key.field(WIDTH, COUNT),
            key.field(COUNT, WORDS),
            key.bits() >> WORDS,
        );
        let signed = |word: u64| match key.field(SIGNED, WIDTH) {
            0 => word as i64,
            _ => (word >> 1) as i64 ^ -((word & 1) as i64),
        };
        words.clear();
        if count == APART {
            let word = |bytes: &[u8]| {
                bytes
                    .iter()
                    .rfold(0, |word: u64, &byte| word << 8 | u64::from(byte))
            };
            let packed = self.apart[(bits >> 32) as usize..bits as u32 as usize]
                .chunks(width.div_ceil(8).max(1));
            words.extend(packed.map(word).map(signed));
        } else {
            let word = |at: usize| (bits >> (at * width) & ((1 << width) - 1)) as u64;
            words.extend((0..count).map(word).map(signed));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::config;

    fn numbers() -> impl Strategy<Value = Vec<Int>> {
        let number = |bits: u32, is_signed: bool| {
            (any::<i128>(), 0..=bits).prop_map(move |(number, bits)| {
                let number = if is_signed {
                    number
                } else {
                    number & i128::MAX
                };
                Int::from(num_bigint::BigInt::from(number >> (127 - bits)))
            })
        };
        (
            0..70_u32,
            any::<bool>(),
            prop_oneof![0..5_usize, 0..140_usize],
        )
            .prop_flat_map(move |(bits, is_signed, count)| vec(number(bits, is_signed), count))
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn a_key_gives_back_just_what_it_was_made_of(positions in vec((numbers(), 0..2_usize), 1..8)) {
            let (mut keys, mut words) = (Keys::default(), Vec::new());
            for (numbers, mover) in positions {
                let own: Vec<i64> = numbers.iter().map(|number| keys.word_for(number)).collect();
                let key = keys.key(&own, mover);
                prop_assert_eq!(key, keys.key(&own, mover));
                prop_assert_eq!((key.mover(), key.noted(3).note(), key.noted(3).hash()), (mover, 3, key.hash()));
                keys.unpack(key.noted(3), &mut words);
                prop_assert_eq!(Vec::from_iter(words.iter().map(|&word| keys.number_for(word))), numbers);
            }
        }
    }
}
