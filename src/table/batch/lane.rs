//! The machine words that a batch works in.

use std::cell::RefCell;

use num_integer::Integer;
use num_traits::{PrimInt, Signed, WrappingMul, WrappingSub};

/// Rows in a column. A few columns fit the first-level cache.
pub(super) const ROWS: usize = 256;
/// The rows that an unrolled vector loop takes at a time.
pub(super) const VECTOR: usize = 32;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Lanes<L>(pub [L; ROWS]);

pub(super) trait Lane:
    PrimInt + Signed + Integer + WrappingMul + WrappingSub + Into<i64>
{
    const IS_NARROW: bool;
    /// The bits besides the sign.
    const DIGITS: usize;

    /// The low bits of `word`.
    fn cut(word: i64) -> Self;

    /// Divides natural numbers by `divisor`, which is positive and no power of two, with a product and a shift.
    fn divider(divisor: Self) -> impl Fn(Self) -> Self;

    /// Lends `count` columns that hold anything. They are kept, since clearing them would cost as much as the work.
    fn with_columns<T>(count: usize, work: impl FnOnce(&mut [Lanes<Self>]) -> T) -> T;
}

macro_rules! lane {
    ($word:ty, $unsigned:ty, $product:ty) => {
        impl Lane for $word {
            const IS_NARROW: bool = <$word>::BITS < 64;
            const DIGITS: usize = <$word>::BITS as usize - 1;

            #[inline(always)]
            fn cut(word: i64) -> Self {
                word as Self
            }

            #[inline(always)]
            fn divider(divisor: Self) -> impl Fn(Self) -> Self {
                // Granlund and Montgomery's factor, which has one bit more than the dividend.
                let shift = Self::BITS + divisor.ilog2();
                let factor = (((1 as $product) << shift) / divisor as $product + 1) as $unsigned;
                move |value| ((value as $unsigned as $product * factor as $product) >> shift) as Self
            }

            fn with_columns<T>(count: usize, work: impl FnOnce(&mut [Lanes<Self>]) -> T) -> T {
                thread_local!(static COLUMNS: RefCell<Vec<Lanes<$word>>> = const { RefCell::new(Vec::new()) });
                COLUMNS.with_borrow_mut(|columns| {
                    if columns.len() < count {
                        columns.resize(count, Lanes([0; ROWS]));
                    }
                    work(columns)
                })
            }
        }
    };
}

lane!(i32, u32, u64);
lane!(i64, u64, u128);
