//! Numbers as people type them.

use crate::base::decimal;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::Game;
use crate::notation;

pub(crate) fn pile_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || ",()[]".contains(character))
        .filter(|word| !word.is_empty())
}

/// Digits as in a case, or a constant power such as `1e18` or `2**64`. Other arithmetic is refused,
/// since `10^18` and `3-4` would be read as something that was not meant.
pub(crate) fn natural(game: &Game, word: &str) -> Result<Int> {
    let word = word.trim();
    let is_power = |word: &str| {
        let parts = word
            .split_once("**")
            .or_else(|| word.split_once(['e', 'E']));
        parts.is_some_and(|(base, exponent)| {
            let mut characters = base.chars().chain(exponent.chars());
            characters.all(|character| character.is_ascii_digit() || character == '.')
        })
    };
    let digits = decimal::pile(word.as_bytes());
    if digits.is_err() && is_power(word) {
        let value = match notation::number(word) {
            Some(value) => Some(value),
            None => game.expression("the number", word)?.as_int().cloned(),
        };
        if let Some(value) = value {
            return Ok(value);
        }
    }
    digits.map(Int::from_digits)
}
