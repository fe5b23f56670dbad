//! Numbers as people type them.

use std::ops::Range;

use crate::base::decimal;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text::quote;
use crate::kernel::game::Game;
use crate::notation;

const OPERATORS: [char; 6] = ['+', '-', '*', '^', '·', '×'];

/// Blanks, commas and brackets part the words, but for the blanks round an operator: `2**200 + 1` is one word.
pub(crate) fn pile_words(text: &str) -> impl Iterator<Item = &str> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut start: usize = 0;
    let is_gap = |character: char| character.is_whitespace() || ",()[]".contains(character);
    for (end, gap) in text.match_indices(is_gap).chain([(text.len(), "")]) {
        match words.last_mut() {
            _ if start == end => {}
            Some(last)
                if text[last.end..start].trim().is_empty()
                    && goes_on(&text[last.clone()], &text[start..end]) =>
            {
                last.end = end;
            }
            _ => words.push(start..end),
        }
        start = end + gap.len();
    }
    words.into_iter().map(|word| &text[word])
}

/// Whether `next` is more of the same number. In `5 -3` the sign begins another.
fn goes_on(word: &str, next: &str) -> bool {
    let is_signed = next.len() > 1 && next.starts_with(['+', '-']);
    word.ends_with(OPERATORS)
        || (next.starts_with(OPERATORS) && !is_signed)
        || (next.starts_with('+') && has_a_power(word))
}

fn has_a_power(word: &str) -> bool {
    word.contains("**") || word.contains(['^', 'e', 'E'])
}

/// The value of constant arithmetic that has a power in it. Without one, `3-4` is more likely a range or a slip.
fn worked_out(game: &Game, word: &str) -> Result<Option<Int>> {
    let is_allowed = |character: char| {
        character.is_ascii_digit() || ".eE ".contains(character) || OPERATORS.contains(&character)
    };
    let has_a_base = word.starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first));
    if !has_a_base || !has_a_power(word) || !word.chars().all(is_allowed) {
        return Ok(None);
    }
    if let Some(value) = notation::number(word) {
        return Ok(Some(value));
    }
    // Nobody writes a pile as an xor.
    let value = game.expression("the number", &word.replace('^', "**"))?;
    Ok(value.as_int().cloned())
}

/// Digits as in a case, or such as `1e18`, `10^18` and `2**200 + 1`.
pub(crate) fn natural(game: &Game, word: &str) -> Result<Int> {
    let word = word.trim();
    match worked_out(game, word)? {
        Some(value) if value.is_negative() => {
            Err(Error::input(format!("{} is negative", quote(word))))
        }
        Some(value) => Ok(value),
        None => decimal::pile(word.as_bytes()).map(Int::from_digits),
    }
}

/// The same with any sign.
pub(super) fn integer(game: &Game, word: &str) -> Result<Int> {
    match (worked_out(game, word)?, word.strip_prefix('-')) {
        (Some(value), _) => Ok(value),
        (None, Some(size)) => natural(game, size).map(|size| -&size),
        (None, None) => natural(game, word),
    }
}
