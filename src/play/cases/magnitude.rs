//! Drawing one number from a range.

use fastrand::Rng;

use super::around;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::random::{below, up_to};

/// Where in its range a number is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Magnitude {
    Least,
    Greatest,
    /// Each number at one of its ends.
    Corner,
    /// Within so much of the value nearest to zero.
    Small(u32),
    /// With any number of digits.
    Any,
    /// Evenly, and so mostly with all its digits.
    Large,
    /// Close to the greatest, with lists as long as they may be.
    Huge,
}

impl Magnitude {
    pub(super) fn pick(self, range: &Interval, rng: &mut Rng) -> Option<Int> {
        let (low, high) = range
            .low
            .as_ref()
            .zip(range.high.as_ref())
            .filter(|_| !range.is_empty())?;
        let width = high - low;
        Some(match self {
            Self::Least => low.clone(),
            Self::Greatest => high.clone(),
            Self::Corner => if rng.bool() { low } else { high }.clone(),
            Self::Small(reach) => {
                return Self::Large.pick(&around(range, 0, i64::from(reach)), rng);
            }
            Self::Any => {
                let shorter = width.shift_right(below(rng, width.bits().max(1)));
                low + &up_to(rng, &shorter)
            }
            Self::Large => low + &up_to(rng, &width),
            Self::Huge => {
                high - &up_to(
                    rng,
                    &width.shift_right(4).max(width.clone().min(Int::from(3))),
                )
            }
        })
    }
}
