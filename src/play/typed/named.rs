//! Names with values, as in `a=[1, 2] k=3`.

use std::collections::BTreeMap;

use super::numbers::pile_words;
use crate::base::error::{Error, Result};
use crate::base::text::quote;

/// Each name with the words of its value.
pub(super) type NamedWords<'a> = BTreeMap<&'a str, Vec<&'a str>>;

pub(super) fn named_words(text: &str) -> Result<NamedWords<'_>> {
    let unnamed = |word: &str| {
        Error::input(format!("{} has no name", quote(word)))
            .with_fix("name all the numbers or none, as in `a=[1, 2] k=3`")
    };
    // Each piece between two signs holds a value, and then the next name.
    let pieces: Vec<&str> = text.split('=').collect();
    let mut named = NamedWords::new();
    let mut current: Option<&str> = None;
    for (index, piece) in pieces.iter().enumerate() {
        let (inside, after) = piece.split_once(']').unwrap_or((piece, ""));
        let [mut words, mut rest] =
            [inside, after].map(|part| pile_words(part).collect::<Vec<&str>>());
        let mut next: Option<&str> = None;
        if index + 1 < pieces.len() {
            let missing = || Error::input("expected a name before `=`");
            next = Some(rest.pop().or_else(|| words.pop()).ok_or_else(missing)?);
        }
        if let Some(word) = rest.first().or(words.first().filter(|_| current.is_none())) {
            return Err(unnamed(word));
        }
        if let Some(name) = current
            && named.insert(name, words).is_some()
        {
            return Err(Error::input(format!("{} is given twice", quote(name))));
        }
        current = next;
    }
    Ok(named)
}
