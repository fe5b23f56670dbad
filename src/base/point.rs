//! The sizes of the piles.

use std::fmt;

use crate::base::error::Error;
use crate::base::int::Int;
use crate::base::place::Origin;

/// The most piles in a game.
pub(crate) const MAX_PILES: usize = 4;

/// The number of stones in each pile, of any size. [`Game::position`](crate::Game::position) makes one.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    piles: [Int; MAX_PILES],
    count: u8,
}

impl Point {
    pub(crate) fn new(piles: impl IntoIterator<Item = Int>) -> Self {
        let mut position = Self {
            piles: Default::default(),
            count: 0,
        };
        piles.into_iter().for_each(|pile| position.push(pile));
        position
    }

    pub(crate) fn of(piles: &[usize]) -> Self {
        Self::new(piles.iter().map(|&pile| pile.into()))
    }

    #[inline]
    pub(crate) fn push(&mut self, pile: Int) {
        self.piles[usize::from(self.count)] = pile;
        self.count += 1;
    }

    /// Each pile in decimal.
    pub fn piles(&self) -> Vec<String> {
        self.values().iter().map(Int::to_string).collect()
    }

    pub(crate) fn values(&self) -> &[Int] {
        &self.piles[..self.count.into()]
    }

    /// The position for a message.
    pub(crate) fn brief(&self) -> String {
        brief(self.values())
    }

    /// Says that an expression of `origin` failed at this position.
    pub(crate) fn blame(&self, origin: impl Into<Origin>, error: Error) -> Error {
        error.in_evaluation(origin, &|| self.brief())
    }
}

/// Piles for a message, with a huge one given only by its length, and many only by the first few.
pub(crate) fn brief(piles: &[Int]) -> String {
    const SHOWN: usize = 20;
    let pile = |pile: &Int| match pile.bits() {
        ..=200 => pile.to_string(),
        bits => format!(
            "<about {} digits>",
            (bits as f64 * std::f64::consts::LOG10_2) as usize
        ),
    };
    let mut shown: Vec<String> = piles.iter().take(SHOWN).map(pile).collect();
    if piles.len() > SHOWN {
        shown.push(format!("and {} more", piles.len() - SHOWN));
    }
    format!("({})", shown.join(", "))
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({})", self.piles().join(", "))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
