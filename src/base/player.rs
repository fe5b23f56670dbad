//! The two players and their names.

use std::ops::Index;

use crate::base::error::{Error, Result};
use crate::base::text;

/// The longest name, in bytes.
const MAX_NAME: usize = 100;

/// One of the two players, by the names that game theory gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player named first, who starts unless told otherwise.
    #[default]
    Left,
    /// The player named second.
    Right,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Who wins when this player is to move, given whether the mover wins.
    pub(crate) fn winner(self, mover_wins: bool) -> Self {
        if mover_wins { self } else { self.opponent() }
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

/// Two distinct names, each fit to be a line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Names([String; 2]);

impl Names {
    pub fn new(left: &str, right: &str) -> Result<Self> {
        for name in [left, right] {
            if name.trim().is_empty() {
                return Err(Error::input("a player's name is empty"));
            }
            if name.len() > MAX_NAME {
                return Err(Error::input(format!(
                    "a player's name is longer than {MAX_NAME} bytes"
                )));
            }
            text::expect_utf8(name.as_bytes())?;
            if name.chars().any(text::is_control) {
                return Err(Error::input(format!(
                    "the name {} holds a control character",
                    text::quote(name)
                )));
            }
        }
        if left == right {
            return Err(Error::input(format!(
                "both players are named {}",
                text::quote(left)
            )));
        }
        Ok(Self([left.into(), right.into()]))
    }

    /// Reads `A, B`, where each name may stand in quotes.
    pub fn parse(list: &str) -> Result<Self> {
        let two_names =
            || Error::input("expected two names with a comma between them, as in `Alice, Bob`");
        let (left, rest) = split_name(list)?;
        let (right, rest) = split_name(rest.strip_prefix(',').ok_or_else(two_names)?)?;
        if !rest.is_empty() {
            return Err(two_names());
        }
        Self::new(&left, &right)
    }

    /// The player that `word` means. A name goes before `left` and `right`.
    #[cfg(feature = "cli")]
    pub fn find(&self, word: &str) -> Result<Player> {
        let exact = self.0.iter().position(|name| name == word);
        let side = || {
            ["left", "right"]
                .iter()
                .position(|side| side.eq_ignore_ascii_case(word))
        };
        let loose = || {
            self.0
                .iter()
                .position(|name| name.to_lowercase() == word.to_lowercase())
        };
        exact
            .or_else(side)
            .or_else(loose)
            .map(|index| Player::BOTH[index])
            .ok_or_else(|| {
                let [left, right] = &self.0;
                Error::input(format!(
                    "{} is not a player; use left, right, {left} or {right}",
                    text::quote(word)
                ))
            })
    }
}

impl Index<Player> for Names {
    type Output = str;

    fn index(&self, player: Player) -> &str {
        &self.0[player]
    }
}

/// Splits off the first name of a list.
fn split_name(list: &str) -> Result<(String, &str)> {
    let list = list.trim_start();
    if let Some(quoted) = text::unquote(list) {
        let (name, rest) = quoted?;
        return Ok((name, rest.trim_start()));
    }
    let (name, rest) = list.split_at(list.find(',').unwrap_or(list.len()));
    Ok((name.trim_end().into(), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_bare_and_quoted_names() {
        for (list, left, right) in [
            ("A,B", "A", "B"),
            (" Player 1 , O'Neil ", "Player 1", "O'Neil"),
            (r#""a, b", 'say "hi"'"#, "a, b", "say \"hi\""),
            (r#""a\"b", "c:\d\\""#, "a\"b", "c:\\d\\"),
            ("“Well done”, ‘Bad luck’", "Well done", "Bad luck"),
        ] {
            assert_eq!(
                Names::parse(list).unwrap(),
                Names::new(left, right).unwrap()
            );
        }
    }

    #[test]
    fn refuses_names_that_cannot_be_verdicts() {
        for list in [
            "A",
            "A,B,C",
            "A,",
            "A,A",
            "\"A,B",
            "A\x1b[2J,B",
            "A\nB,C",
            "\"A\"x,B",
        ] {
            assert!(Names::parse(list).is_err(), "{list}");
        }
    }
}
