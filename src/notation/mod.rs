//! Text to games and expressions, and back.

mod atoms;
pub(crate) mod bundled;
mod calls;
mod caret;
mod comparisons;
mod definitions;
mod ends;
#[cfg(test)]
pub(crate) mod expression_tests;
mod game;
#[cfg(test)]
pub(crate) mod game_tests;
mod generators;
mod layout;
mod lex;
mod limits;
#[cfg(test)]
mod list_tests;
mod lists;
#[cfg(test)]
mod meaning_tests;
mod misread;
mod moves;
mod number;
mod output;
mod overrides;
mod parse;
mod pasted;
mod piles;
mod plain;
mod print;
mod print_lists;
#[cfg(test)]
pub(crate) mod python_tests;
mod questions;
mod roles;
mod split;
mod start;
mod statement;
#[cfg(test)]
pub(crate) mod testing;
mod token;
mod typed;
mod vocabulary;
mod whole;
mod written;

use std::fmt::Display;
use std::str::FromStr;

pub(crate) use self::lists::SOUGHT;
pub(crate) use self::number::number;
use self::overrides::Overrides;
use self::vocabulary::Vocabulary;
pub(crate) use self::whole::MAX_TEXT;
pub(crate) use self::written::written_constants;
use crate::base::error::{Error, Result};
use crate::base::place::Origin;
use crate::base::source::Source;
use crate::kernel::expr::{Expr, Label, List};
use crate::kernel::game::Game;

impl Game {
    /// The bundled game of this name; `oneortwo games` lists them.
    pub fn bundled(name: &str) -> Result<Self> {
        Self::read(
            Source {
                origin: &name.into(),
                text: bundled::text(name)?,
            },
            &[],
        )
    }

    /// The text of that game.
    pub fn bundled_text(name: &str) -> Result<&'static str> {
        bundled::text(name)
    }

    /// Reads a game, with each of `values` overriding a `const` or fixing a parameter.
    ///
    /// ```
    /// use oneortwo::{Game, Player, Solver};
    ///
    /// let game = Game::with_values(Game::bundled_text("hdu1846")?, [("m", 3)])?;
    /// let position = game.position([8])?;
    /// assert_eq!(Solver::new(game).winner(&position, Player::Left)?, Player::Right);
    /// # Ok::<(), oneortwo::Error>(())
    /// ```
    pub fn with_values<'a>(
        text: &str,
        values: impl IntoIterator<Item = (&'a str, impl Display)>,
    ) -> Result<Self> {
        let settings: Vec<String> = values
            .into_iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        Self::read(
            Source {
                origin: &"game".into(),
                text,
            },
            &settings,
        )
    }

    /// Reads a game file. Each of `settings` is `NAME=VALUE` and overrides a `const` or fixes a parameter.
    pub(crate) fn read(source: Source<'_>, settings: &[String]) -> Result<Self> {
        for name in Overrides::read(settings)?.negative_names() {
            // The limits that decide a parameter's sign are read only while it is open.
            let is_other =
                |setting: &&String| setting.split('=').next().map(str::trim) != Some(name);
            let others: Vec<String> = settings.iter().filter(is_other).cloned().collect();
            if let Ok(Self { problem, .. }) = game::read(source, &others)
                && problem
                    .field(name)
                    .is_some_and(|field| problem.bounds_of(field).never_below(0))
            {
                return Err(overrides::refusal(format!(
                    "the parameter `{name}` is never negative, unless a limit gives it a negative lower end"
                )));
            }
        }
        game::read(source, settings)
    }

    /// Reads an expression over the piles, parameters and constants.
    pub(crate) fn expression(&self, origin: impl Into<Origin>, text: &str) -> Result<Expr> {
        let vocabulary = Vocabulary::of_play(&self.problem, self.width(), &self.constants)
            .with_lists(&self.piles, self.lists())
            .with_definitions(&self.definitions);
        whole::whole(&origin.into(), text, &vocabulary, |parser| {
            parser.expression()
        })
    }

    /// Reads a condition on a case, which may use every name of the input.
    pub(crate) fn claim(&self, origin: impl Into<Origin>, text: &str) -> Result<Expr> {
        let vocabulary = Vocabulary::of_case(&self.problem, &self.constants)
            .with_lists(&self.piles, self.lists())
            .with_definitions(&self.definitions);
        whole::whole(&origin.into(), text, &vocabulary, |parser| {
            parser.expression()
        })
    }
}

/// Reads an expression of our own, in which `numbers[i]` is variable `i` and `lists[i]` is list `i`.
pub(crate) fn over_names(text: &str, numbers: &[String], lists: &[&str]) -> Result<Expr> {
    let mut vocabulary = Vocabulary::of_numbers(numbers, &Default::default());
    for (index, &name) in lists.iter().enumerate() {
        vocabulary
            .lists
            .insert(name.into(), List::Var(index, Label(name.into())));
    }
    whole::whole(&"expression".into(), text, &vocabulary, |parser| {
        parser.expression()
    })
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(
            Source {
                origin: &"game".into(),
                text,
            },
            &[],
        )
    }
}
