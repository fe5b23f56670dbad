//! The two players and their names.

use std::ops::Index;

use crate::base::error::{Error, Result};
use crate::base::text;

/// The longest name, in bytes.
const MAX_NAME: usize = 100;

/// One of the two players, by the names that game theory gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// How a game ends for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Wins,
    Loses,
    Draws,
}

impl Fate {
    pub fn of(wins: bool) -> Self {
        if wins { Self::Wins } else { Self::Loses }
    }

    /// Who wins when this is the fate of `mover`. In a draw nobody does.
    pub fn winner(self, mover: Player) -> Option<Player> {
        (self != Self::Draws).then(|| mover.winner(self == Self::Wins))
    }
}

/// The players' names and perhaps that of a draw: distinct, and each fit to be a line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Names([String; 2], Option<String>);

fn expect_a_name(name: &str) -> Result<()> {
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
    Ok(())
}

impl Names {
    pub fn new(left: &str, right: &str) -> Result<Self> {
        [left, right].into_iter().try_for_each(expect_a_name)?;
        if left == right {
            return Err(Error::input(format!(
                "both players are named {}",
                text::quote(left)
            )));
        }
        Ok(Self([left.into(), right.into()], None))
    }

    /// The same players, with `draw` as the verdict of a draw.
    pub fn with_draw(self, draw: &str) -> Result<Self> {
        expect_a_name(draw)?;
        if self.0.iter().any(|name| name == draw) {
            return Err(Error::input(format!(
                "a player and a draw are both named {}",
                text::quote(draw)
            )));
        }
        Ok(Self(self.0, Some(draw.into())))
    }

    pub fn draw(&self) -> Option<&str> {
        self.1.as_deref()
    }

    /// The name of the winner, or of a draw.
    pub fn verdict(&self, winner: Option<Player>) -> &str {
        winner.map_or(self.draw().unwrap_or_default(), |winner| &self[winner])
    }

    /// Reads `A, B` or `A, B, Draw`, where each name may stand in quotes.
    pub fn parse(list: &str) -> Result<Self> {
        let two_names = || {
            Error::input(
                "expected two names with a comma between them, as in `Alice, Bob`, and perhaps a third for a draw",
            )
        };
        let next = |rest| split_name(str::strip_prefix(rest, ',').ok_or_else(two_names)?);
        let (left, rest) = split_name(list)?;
        let (right, rest) = next(rest)?;
        let names = Self::new(&left, &right)?;
        if rest.is_empty() {
            return Ok(names);
        }
        match next(rest)? {
            (draw, "") if !draw.is_empty() => names.with_draw(&draw),
            _ => Err(two_names()),
        }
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
            "A,B,C,D",
            "A,B,A",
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
