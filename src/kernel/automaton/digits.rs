//! The number systems that automata read.
//!
//! Each has place values with `W(k+1) = a·W(k) + b·W(k-1)` and `W(0) = 1`, and the digits from 0
//! to `a + b - 1`. Whole bases have `b = 0`. With `b = 1` there are two ways to start:
//!
//! - People's digits have `W(1) = a + 1`, as in Zeckendorf's 1, 2, 3, 5. A [`Machine`](super::Machine) reads them.
//! - An [`Automaton`](super::Automaton) reads `U`, with `U(1) = a`, in which -1 has a spelling too.
//!
//! A *greedy* spelling takes as much as it can at each place. With `b = 1`, that puts a 0 after
//! each top digit, and in `U` no top digit last.

use std::fmt;

use super::Letter;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Spelling takes quadratic time where the places are not powers.
const MAX_METALLIC_BITS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Digits {
    /// Each place is worth so many times the one before. At least 2.
    Base(u8),
    /// Each place is worth so many times the one before, plus the one before that. At least 1.
    Metallic(u8),
}

impl Digits {
    pub const BINARY: Self = Self::Base(2);
    pub const FIBONACCI: Self = Self::Metallic(1);

    /// The `a` and `b` of the place values' recurrence.
    pub fn recurrence(self) -> (usize, usize) {
        match self {
            Self::Base(base) => (base.into(), 0),
            Self::Metallic(factor) => (factor.into(), 1),
        }
    }

    /// How many digits there are.
    pub fn radix(self) -> usize {
        let (a, b) = self.recurrence();
        a + b
    }

    /// The largest digit.
    pub fn top(self) -> usize {
        self.radix() - 1
    }

    /// The digit of `letter` for the track at `place`.
    pub fn digit(self, letter: Letter, place: usize) -> usize {
        letter / self.radix().pow(place as u32) % self.radix()
    }

    /// The letter with these digits, the first track's first.
    pub fn letter(self, digits: impl DoubleEndedIterator<Item = usize>) -> Letter {
        digits.rfold(0, |letter, digit| letter * self.radix() + digit)
    }

    /// In a greedy spelling, the tracks that must read 0 after `letter`, a bit for each. There is
    /// none if `letter` is not 0 on the tracks of `resting`.
    pub fn resting_after(self, resting: u8, mut letter: Letter) -> Option<u8> {
        let mut after: u8 = 0;
        let mut track: u8 = 1;
        while letter > 0 && matches!(self, Self::Metallic(_)) {
            let digit = letter % self.radix();
            if digit > 0 && resting & track != 0 {
                return None;
            }
            after |= if digit == self.top() { track } else { 0 };
            letter /= self.radix();
            track <<= 1;
        }
        Some(after)
    }

    /// People's place values, from the lowest.
    pub fn places(self) -> impl Iterator<Item = Int> {
        let pairs = std::iter::successors(Some((Int::ONE, Int::ONE)), move |(place, below)| {
            Some((self.place_above(place, below), place.clone()))
        });
        pairs.map(|(place, _)| place)
    }

    /// A natural number in people's digits, from the lowest. Zero has none.
    pub fn of(self, value: &Int) -> Vec<u8> {
        self.greedy(value, Int::ONE)
    }

    /// The number that people's digits spell, from the highest.
    pub fn value(self, digits: impl Iterator<Item = usize>) -> Int {
        let (p, q) = self.horner(Default::default(), digits);
        &p + &q
    }

    /// Refuses a number that would take too long to spell.
    pub fn expect_short(self, value: &Int) -> Result<()> {
        if matches!(self, Self::Metallic(_)) && value.bits() > MAX_METALLIC_BITS {
            return Err(Error::undecided(format!(
                "numbers are read in {} only below 2^{MAX_METALLIC_BITS}",
                self.in_words()
            )));
        }
        Ok(())
    }

    /// As in "n is written in ...".
    pub fn in_words(self) -> String {
        match self {
            Self::BINARY => "binary".into(),
            Self::FIBONACCI => "Fibonacci digits".into(),
            Self::Base(_) => self.to_string(),
            Self::Metallic(_) => {
                let places: Vec<String> = self
                    .places()
                    .take(4)
                    .map(|place| place.to_string())
                    .collect();
                format!("the digits worth {}, ...", places.join(", "))
            }
        }
    }

    /// An automaton's spelling of any integer. A natural one's is greedy.
    pub fn spell(self, value: &Int) -> Spelling {
        // As in two's complement, -1 - n has the top digit less each digit of n.
        if value.is_negative() {
            let top = self.top() as u8;
            let opposite = self.greedy(&(&Int::from(-1) - value), Int::ZERO);
            return Spelling {
                digits: opposite.into_iter().map(|digit| top - digit).collect(),
                padding: top,
            };
        }
        Spelling {
            digits: self.greedy(value, Int::ZERO),
            padding: 0,
        }
    }

    /// The integer that an automaton reads in a sign and these digits, from the highest.
    pub fn read(self, is_negative: bool, digits: impl Iterator<Item = usize>) -> Int {
        let sign = -&Int::from(is_negative);
        let below = &sign * &self.recurrence().1.into();
        self.horner((sign, below), digits).0
    }

    /// Reads on from `(p, q)`, which with `k` digits to go stands for `p·W(k) + q·W(k-1)`.
    fn horner(self, start: (Int, Int), digits: impl Iterator<Item = usize>) -> (Int, Int) {
        let (a, b) = self.recurrence();
        digits.fold(start, |(p, q), digit| {
            (&(&(&p * &a.into()) + &q) + &digit.into(), &p * &b.into())
        })
    }

    fn place_above(self, place: &Int, below: &Int) -> Int {
        let (a, b) = self.recurrence();
        &(place * &a.into()) + &(below * &b.into())
    }

    /// The greedy digits of a natural number, from the lowest, where `W(-1)` is `below`.
    fn greedy(self, value: &Int, mut below: Int) -> Vec<u8> {
        let factor = match self {
            _ if value.is_zero() => return Vec::new(),
            Self::Base(base) => return value.big().magnitude().to_radix_le(base.into()),
            Self::Metallic(factor) => Int::from(usize::from(factor)),
        };
        let mut place = Int::ONE;
        let mut length: usize = 0;
        while place <= *value {
            (place, below) = (self.place_above(&place, &below), place);
            length += 1;
        }
        let mut rest = value.clone();
        let mut digits: Vec<u8> = vec![0; length];
        for digit in digits.iter_mut().rev() {
            (below, place) = (&place - &(&factor * &below), below);
            while rest >= place {
                rest = &rest - &place;
                *digit += 1;
            }
        }
        digits
    }
}

/// The name in JSON.
impl fmt::Display for Digits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::FIBONACCI => write!(formatter, "fibonacci"),
            Self::Base(base) => write!(formatter, "base {base}"),
            Self::Metallic(factor) => write!(formatter, "metallic {factor}"),
        }
    }
}

/// An integer's digits from the lowest, and the one that repeats above them.
pub(crate) struct Spelling {
    digits: Vec<u8>,
    padding: u8,
}

impl Spelling {
    pub fn length(&self) -> usize {
        self.digits.len()
    }

    pub fn at(&self, place: usize) -> usize {
        (*self.digits.get(place).unwrap_or(&self.padding)).into()
    }
}
