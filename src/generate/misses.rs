//! How long to look for a case, by what the latest searches have missed. The limits may rule out what is wanted,
//! and a file may want it a hundred thousand times.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use crate::kernel::expr::Expr;
use crate::play::cases::Magnitude;

/// The most draws for one case, and those for what was missed in so many searches in a row.
pub(super) const TRIES: usize = 300;
const FEW_TRIES: usize = 4;
const PATIENCE: usize = 8;
/// After so many searches in a row that met no case with a verdict, only one search in so many looks for it.
const LONG_ABSENCE: usize = 64;

/// What a case should be like.
#[derive(Clone)]
pub(super) struct WantedCase {
    pub size: Magnitude,
    pub wins: Option<bool>,
    pub region: Expr,
}

/// How far a case is what was wanted. The first point counts the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    pub has_the_verdict: bool,
    pub is_new: bool,
    pub is_in_region: bool,
}

impl Merit {
    pub const FULL: Self = Self {
        has_the_verdict: true,
        is_new: true,
        is_in_region: true,
    };
}

/// What one search may take.
pub(super) struct Effort {
    /// The fewest draws after which a case with `enough` merit will do, and the most.
    tries: [usize; 2],
    enough: Merit,
}

impl Effort {
    pub fn is_spent(&self, tries: usize, best: Merit) -> bool {
        let [fewest, most] = self.tries;
        tries >= most || (tries >= fewest && best >= self.enough)
    }
}

/// Each count is of the latest searches in a row.
#[derive(Default)]
pub(super) struct Misses {
    /// For a loss and for a win: those that met no new case with it, and no case.
    of_a_new_case: [usize; 2],
    of_any_case: [usize; 2],
    /// For each aim: those that fell short of it, and the best that they met.
    of_an_aim: FxHashMap<Aim, (usize, Merit)>,
}

/// A wanted case, with all small sizes taken as one.
type Aim = (Discriminant<Magnitude>, Option<bool>, Expr);

fn aim_of(wanted: &WantedCase) -> Aim {
    (
        discriminant(&wanted.size),
        wanted.wins,
        wanted.region.clone(),
    )
}

impl Misses {
    pub fn effort(&self, wanted: &WantedCase) -> Effort {
        let misses = |counts: [usize; 2]| wanted.wins.map_or(0, |wins| counts[usize::from(wins)]);
        let absence = misses(self.of_any_case);
        if absence > LONG_ABSENCE && !absence.is_multiple_of(LONG_ABSENCE) {
            return Effort {
                tries: [1, FEW_TRIES],
                enough: Merit {
                    is_new: true,
                    ..Merit::default()
                },
            };
        }
        let most = match misses(self.of_a_new_case) {
            PATIENCE.. => FEW_TRIES,
            _ => TRIES,
        };
        Effort {
            tries: [FEW_TRIES, most],
            enough: match self.of_an_aim.get(&aim_of(wanted)) {
                Some(&(PATIENCE.., best)) => best,
                _ => Merit::FULL,
            },
        }
    }

    /// Takes note of the `merit` of the case that a search ended with.
    pub fn record(&mut self, wanted: &WantedCase, merit: Merit) {
        let count =
            |misses: &mut usize, is_met: bool| *misses = if is_met { 0 } else { *misses + 1 };
        if let Some(verdict) = wanted.wins.map(usize::from) {
            count(
                &mut self.of_a_new_case[verdict],
                merit.has_the_verdict && merit.is_new,
            );
            count(&mut self.of_any_case[verdict], merit.has_the_verdict);
        }
        let (misses, best) = self.of_an_aim.entry(aim_of(wanted)).or_default();
        *best = if *misses == 0 {
            merit
        } else {
            merit.max(*best)
        };
        count(misses, merit == Merit::FULL);
    }
}
