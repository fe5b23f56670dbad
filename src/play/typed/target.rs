//! A move, typed as the position that it leaves or as changes to piles.

use super::numbers::pile_words;
use crate::base::budget::Budget;
use crate::base::decimal;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::quote;
use crate::kernel::game::{Game, State};
use crate::play::Position;

/// Reads `3 4` or `x -= 2, y += 1`, typed at `from`, where the names have the values of `state`.
pub(crate) fn target(
    game: &Game,
    state: &State,
    from: &Position,
    typed: &str,
    budget: &Budget,
) -> Result<Position> {
    if !typed.contains('=') {
        let number = |word: &str| decimal::pile(word.as_bytes()).map(Int::from_digits);
        return pile_words(typed)
            .map(number)
            .collect::<Result<_>>()
            .map(Position);
    }
    let names = game.pile_names(from.0.len());
    let mut piles = from.0.clone();
    for change in typed.split(',') {
        let unclear = || {
            let example = names.first().map_or("x", String::as_str);
            Error::input(format!(
                "{} is not a change such as `{example} -= 2`",
                quote(change.trim())
            ))
        };
        let (left, amount) = change.split_once('=').ok_or_else(unclear)?;
        let name = left.trim_end_matches(['-', '+']).replace(' ', "");
        let pile = names
            .iter()
            .position(|pile| *pile == name)
            .ok_or_else(unclear)?;
        let amount = game.expression("move", amount).map_err(|_| unclear())?;
        let (old, amount) = (&from.0[pile], state.eval(&amount, budget)?);
        piles[pile] = match left.chars().last() {
            Some('-') => old - &amount,
            Some('+') => old + &amount,
            _ => amount,
        };
        if piles[pile].is_negative() {
            return Err(Error::input(format!("{name} holds only {old}")));
        }
    }
    Ok(Position(piles))
}
