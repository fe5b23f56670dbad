//! What a user types into a front end's fields.

use std::io::Read;
use std::ops::RangeInclusive;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::source::Source;
use crate::base::text::{self, quote};
use crate::kernel::game::Game;
use crate::notation::MAX_TEXT;
use crate::play::typed::{natural, pile_words};
use crate::play::{Position, StartingPosition};

/// Reads a game that has no file. Each of `overrides` is `NAME=VALUE`.
pub fn game(text: &str, overrides: &[String]) -> Result<Game> {
    let origin = &"the game".into();
    Game::read(Source { origin, text }, overrides)
}

/// The text of a game file, however an editor saved it.
pub fn game_text(file: impl Read) -> Result<String> {
    let text = text::read(file, MAX_TEXT).map_err(|error| Error::io("read the file", &error))?;
    if text.len() > MAX_TEXT {
        return Err(Error::input("the file is past a game's limit of 1 MiB"));
    }
    Ok(text)
}

/// The piles that `text` lists, as in `3 4` or `(1e18, 2**64)`.
pub fn piles(game: &Game, text: &str) -> Result<Position> {
    let piles = pile_words(text).map(|word| natural(game, word));
    let piles: Vec<Int> = piles.collect::<Result<_>>()?;
    game.bare_position(piles)
}

/// A position that need not be legal, as bare piles or by name, and the parameters that are named with it.
pub fn place(
    game: &Game,
    text: &str,
    budget: &Budget,
) -> Result<(Position, Vec<(String, String)>)> {
    if !text.contains('=') {
        return Ok((piles(game, text)?, Vec::new()));
    }
    let start = StartingPosition::read(game, text, budget)?;
    let values = start
        .parameters
        .iter()
        .flat_map(|case| game.parameters_in(case));
    let named = game
        .parameters
        .iter()
        .cloned()
        .zip(values.map(Int::to_string));
    let parameters = named.collect();
    Ok((start.piles, parameters))
}

/// The digits of one pile's size.
pub fn size(game: &Game, text: &str) -> Result<String> {
    natural(game, text).map(|size| size.to_string())
}

/// The number in the field `name`, which must lie within `range`.
pub fn whole(game: &Game, name: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let value = natural(game, text).ok();
    let value = value.and_then(|value| u64::try_from(value.big().as_ref()).ok());
    value.filter(|value| range.contains(value)).ok_or_else(|| {
        let (low, high) = range.into_inner();
        Error::input(format!(
            "expected a whole number from {low} to {high}, not {}",
            quote(text)
        ))
        .at(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_read_as_people_write_it() {
        let game = Game::bundled("nim").unwrap();
        let read = |text: &str| piles(&game, text).map(|piles| piles.to_string());
        for text in [
            "7 1000 8",
            "(007, 1e3,\u{a0}2**3)",
            "[7\t1000\r\n8]",
            "7 10^3 2^3",
            "2**3 - 1 10 ^ 3 2**2 +4",
            "2^3-1, 1e+3, 2*2^2",
        ] {
            assert_eq!(read(text).unwrap(), "(7, 1000, 8)", "{text}");
        }
        for text in [
            "1 2",
            "1 2 -3",
            "1 2 1 - 2^3",
            "1 2 2^3 -1",
            "1 2 2^3 +",
            "1 2 4 - 3",
            "1 2 4-3",
            "1 2 x",
            "1 2 1.5",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_sign_belongs_to_the_first_term() {
        let game: Game = "piles: x, y; signed: x, y; both: x -= 1 if x > y"
            .parse()
            .unwrap();
        let read = |text: &str| StartingPosition::read(&game, text, &Budget::default()).unwrap();
        assert_eq!(read("-2**3 + 1 -5").piles.to_string(), "(-7, -5)");
        assert_eq!(read("x = 1 - 2^3, y = -5").piles.to_string(), "(-7, -5)");
    }

    #[test]
    fn a_whole_number_keeps_to_its_range() {
        let game = Game::bundled("nim").unwrap();
        assert_eq!(whole(&game, "count", " 2e1 ", 1..=20).unwrap(), 20);
        assert_eq!(
            whole(&game, "count", "21", 1..=20).unwrap_err().to_string(),
            "count: expected a whole number from 1 to 20, not `21`"
        );
    }
}
