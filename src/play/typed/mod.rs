//! Positions, cases and moves as a user types them.

mod case;
mod named;
mod numbers;
mod target;

use self::case::CaseBuilder;
use self::named::named_words;
pub(crate) use self::numbers::{natural, pile_words};
pub(crate) use self::target::target;
use super::StartingPosition;
use super::fields::{has_start, ways_to_give};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::game::Game;

impl StartingPosition {
    /// Reads bare numbers such as `3 4`, or names with values such as `a=[1, 2] last=0`.
    pub fn read(game: &Game, text: &str, budget: &Budget) -> Result<Self> {
        if text.contains('=') {
            CaseBuilder::new(game, budget).by_name(&named_words(text)?)
        } else {
            Self::of_numbers(game, &pile_words(text).collect::<Vec<&str>>(), budget)
        }
    }

    /// In a game with `start` these are a case, and in any other the piles.
    pub(crate) fn of_numbers(game: &Game, words: &[&str], budget: &Budget) -> Result<Self> {
        if words.is_empty() {
            return Err(Error::input("no numbers were given").with_fix(ways_to_give(game)));
        }
        let builder = CaseBuilder::new(game, budget);
        if has_start(game) {
            return builder.in_order(words);
        }
        game.expect_fixed()?;
        let bounds = Interval {
            low: (!game.has_signed_piles()).then_some(Int::ZERO),
            high: None,
        };
        game.bare_position(builder.numbers(words, &bounds)?)
            .map(Self::from)
    }
}
