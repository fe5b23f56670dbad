//! A move, typed as the position that it leaves or as changes to piles.

use super::named::named_words;
use super::numbers::pile_words;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::quote;
use crate::kernel::game::{Game, State};
use crate::play::Position;

/// Reads `3 4`, `x -= 2, y += 1` or `a=[1, 2]`, typed at `from`, where the names have the values of `state`.
pub(crate) fn target(
    game: &Game,
    state: &State,
    from: &Position,
    typed: &str,
    budget: &Budget,
) -> Result<Position> {
    if !typed.contains('=') {
        let piles: Vec<Int> = pile_words(typed)
            .map(|word| game.pile_from(word))
            .collect::<Result<_>>()?;
        return match game.lists().len() > 1 && piles.len() == from.0.len() {
            true => Ok(from.with_piles(piles)),
            false => game.bare_position(piles),
        };
    }
    if !game.lists().is_empty() && typed.replace(' ', "").contains("=[") {
        return named_target(game, from, typed);
    }
    let names = game.pile_names(from);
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
        if piles[pile].is_negative() && !game.has_signed_piles() {
            return Err(Error::input(format!("{name} holds only {old}")));
        }
    }
    Ok(from.with_piles(piles))
}

/// Reads `a=[1, 2] last=0`. A pile that is not named stays as it is.
fn named_target(game: &Game, from: &Position, typed: &str) -> Result<Position> {
    let mut piles: Vec<Vec<Int>> = (0..game.piles.len())
        .map(|pile| game.pile_in(pile, from).to_vec())
        .collect();
    for (name, words) in named_words(typed)? {
        let pile = game.piles.iter().position(|own| own == name);
        let pile = pile.ok_or_else(|| Error::input(format!("{} is not a pile", quote(name))))?;
        if pile < game.singles() && words.len() != 1 {
            return Err(Error::input(format!("`{name}` is one number")));
        }
        piles[pile] = words
            .iter()
            .map(|word| game.pile_from(word))
            .collect::<Result<_>>()?;
    }
    let (singles, lists) = piles.split_at(game.singles());
    Ok(game.position_with(&singles.concat(), lists))
}
