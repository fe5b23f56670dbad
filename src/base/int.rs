//! Unbounded integers that cost little while they are small.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::budget::Budget;
use super::error::{Error, Result};
use super::primes;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Int {
    Small(i64),
    /// Never a value that `Small` can hold, so equal values are equal in form.
    Big(Arc<BigInt>),
}

impl Int {
    pub const ZERO: Self = Self::Small(0);
    pub const ONE: Self = Self::Small(1);

    /// Reads ASCII digits. Halving keeps a million of them from taking quadratic time.
    pub fn from_digits(digits: &[u8]) -> Self {
        if digits.len() <= 18 {
            return Self::Small(
                digits
                    .iter()
                    .fold(0, |value, digit| value * 10 + i64::from(digit - b'0')),
            );
        }
        let (high, low) = digits.split_at(digits.len() / 2);
        &(&Self::from_digits(high) * &Self::from(10).pow(low.len() as u32))
            + &Self::from_digits(low)
    }

    /// About the memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Small(_) => 0,
            Self::Big(_) => 80 + self.bits() / 8,
        }
    }

    pub fn small(&self) -> Option<i64> {
        match self {
            Self::Small(value) => Some(*value),
            Self::Big(_) => None,
        }
    }

    pub fn index(&self) -> Option<usize> {
        self.small()?.try_into().ok()
    }

    pub fn big(&self) -> Cow<'_, BigInt> {
        match self {
            Self::Small(value) => Cow::Owned(BigInt::from(*value)),
            Self::Big(value) => Cow::Borrowed(value),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0))
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Small(value) => *value < 0,
            Self::Big(value) => value.sign() == Sign::Minus,
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// The number of binary digits in the magnitude.
    pub fn bits(&self) -> usize {
        match self {
            Self::Small(value) => 64 - value.unsigned_abs().leading_zeros() as usize,
            Self::Big(value) => value.bits() as usize,
        }
    }

    /// A binary digit in two's complement.
    pub fn bit(&self, index: usize) -> bool {
        match self {
            Self::Small(value) => value >> index.min(63) & 1 == 1,
            Self::Big(value) => value.bit(index as u64),
        }
    }

    /// The quotient, rounded down. `divisor` is not zero.
    pub fn div_floor(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Self::Small(a), Self::Small(b @ 1..)) => Self::Small(a.div_euclid(*b)),
            _ => self.big().div_floor(&divisor.big()).into(),
        }
    }

    /// The remainder with the sign of `divisor`, which is not zero.
    pub fn mod_floor(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (Self::Small(a), Self::Small(b @ 1..)) => Self::Small(a.rem_euclid(*b)),
            _ => self.big().mod_floor(&divisor.big()).into(),
        }
    }

    /// The prime factors of a positive number below 2^63, in increasing order and with repeats.
    pub fn prime_factors(&self, budget: &Budget) -> Result<Vec<i64>> {
        let Some(number) = self.small() else {
            return Err(Error::input("only numbers below 2^63 are factored"));
        };
        let (factors, steps) = primes::factors(number);
        budget.spend(steps).map(|()| factors.into_vec())
    }

    /// The square root of a natural number, rounded down.
    pub fn isqrt(&self) -> Self {
        match self {
            Self::Small(value) => Self::Small(value.isqrt()),
            Self::Big(value) => value.sqrt().into(),
        }
    }

    pub fn pow(&self, exponent: u32) -> Self {
        self.small()
            .and_then(|base| base.checked_pow(exponent))
            .map_or_else(|| self.big().pow(exponent).into(), Self::Small)
    }

    pub fn shift_left(&self, bits: usize) -> Self {
        match self {
            Self::Small(value) if self.bits() + bits < 63 => Self::Small(value << bits),
            _ => (self.big().as_ref() << bits).into(),
        }
    }

    pub fn shift_right(&self, bits: usize) -> Self {
        match self {
            Self::Small(value) => Self::Small(value >> bits.min(63)),
            Self::Big(value) => (value.as_ref() >> bits).into(),
        }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $small:expr) => {
        impl $name for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                #[cold]
                fn big(a: &Int, b: &Int) -> Int {
                    a.big().as_ref().$method(b.big().as_ref()).into()
                }
                match (self, other) {
                    (Int::Small(a), Int::Small(b)) if let Some(value) = $small(*a, *b) => {
                        Int::Small(value)
                    }
                    _ => big(self, other),
                }
            }
        }
    };
}

operator!(Add, add, i64::checked_add);
operator!(Sub, sub, i64::checked_sub);
operator!(Mul, mul, i64::checked_mul);
operator!(BitAnd, bitand, |a: i64, b: i64| Some(a & b));
operator!(BitOr, bitor, |a: i64, b: i64| Some(a | b));
operator!(BitXor, bitxor, |a: i64, b: i64| Some(a ^ b));

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => self.big().cmp(&other.big()),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for Int {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Arc::new(value)), Self::Small)
    }
}

impl From<usize> for Int {
    fn from(value: usize) -> Self {
        i64::try_from(value).map_or_else(|_| BigInt::from(value).into(), Self::Small)
    }
}

impl From<i64> for Int {
    fn from(value: i64) -> Self {
        Self::Small(value)
    }
}

impl From<i32> for Int {
    fn from(value: i32) -> Self {
        Self::Small(value.into())
    }
}

impl From<bool> for Int {
    fn from(value: bool) -> Self {
        Self::Small(value.into())
    }
}

impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(value) => value.fmt(formatter),
            Self::Big(value) => value.fmt(formatter),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_values_behave_as_big_ones() {
        let values: Vec<BigInt> = [0, 3, 32, 62, 63, 64, 130]
            .into_iter()
            .flat_map(|power| (-2..=2).map(move |step| (BigInt::from(1) << power) + step))
            .flat_map(|value: BigInt| [-&value, value])
            .collect();
        for (a, b) in values
            .iter()
            .flat_map(|a| values.iter().map(move |b| (a, b)))
        {
            let (x, y) = (&Int::from(a.clone()), &Int::from(b.clone()));
            assert_eq!(
                [x + y, x - y, x * y, x & y, x | y, x ^ y],
                [a + b, a - b, a * b, a & b, a | b, a ^ b].map(Int::from)
            );
            assert_eq!(x.cmp(y), a.cmp(b));
            if !y.is_zero() {
                assert_eq!(
                    [x.div_floor(y), x.mod_floor(y)],
                    [a.div_floor(b), a.mod_floor(b)].map(Int::from)
                );
            }
            let by = y.bits();
            assert_eq!(
                [x.shift_left(by), x.shift_right(by), x.pow(3)],
                [a << by, a >> by, a.pow(3)].map(Int::from)
            );
            assert_eq!(x.bit(by), a.bit(by as u64));
            assert_eq!(
                Int::from_digits(a.magnitude().to_string().as_bytes()),
                x.abs()
            );
        }
    }
}
