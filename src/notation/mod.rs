//! Text to games and expressions, and back.

pub(crate) mod bundled;
mod caret;
#[cfg(test)]
pub(crate) mod expression_tests;
mod game;
#[cfg(test)]
pub(crate) mod game_tests;
mod layout;
mod lex;
mod limits;
mod lists;
#[cfg(test)]
mod meaning_tests;
mod misread;
mod moves;
mod number;
mod overrides;
mod parse;
mod pasted;
mod piles;
mod print;
mod roles;

mod statement;
#[cfg(test)]
pub(crate) mod testing;
mod token;
mod vocabulary;

use std::str::FromStr;

pub(crate) use self::game::MAX_TEXT;
#[cfg(feature = "cli")]
pub(crate) use self::number::number;
use self::vocabulary::Vocabulary;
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

    /// Reads a game file. Each of `settings` is `NAME=VALUE` and overrides a `const` or fixes a parameter.
    pub(crate) fn read(source: Source<'_>, settings: &[String]) -> Result<Self> {
        let game = game::read(source, settings)?;
        for setting in settings {
            let name = setting.split('=').next().unwrap_or_default().trim();
            // The limits that decide a parameter's sign are read only while it is open.
            if game.problem.is_fixed_below_zero(name) {
                let others: Vec<String> = settings
                    .iter()
                    .filter(|&other| other != setting)
                    .cloned()
                    .collect();
                let open = game::read(source, &others)?;
                if open
                    .problem
                    .field(name)
                    .is_some_and(|field| open.problem.bounds_of(field).never_below(0))
                {
                    return Err(overrides::refusal(format!(
                        "the parameter `{name}` is never negative, unless a limit gives it a negative lower end"
                    )));
                }
            }
        }
        Ok(game)
    }

    /// Reads an expression over the piles, parameters and constants.
    pub(crate) fn expression(&self, origin: impl Into<Origin>, text: &str) -> Result<Expr> {
        let vocabulary =
            Vocabulary::of_play(&self.problem, self.width(), &self.constants).with_list_of(self);
        game::whole(&origin.into(), text, &vocabulary, |parser| {
            parser.expression()
        })
    }

    /// Reads a condition on a case, which may use every name of the input.
    pub(crate) fn claim(&self, origin: impl Into<Origin>, text: &str) -> Result<Expr> {
        let vocabulary = Vocabulary::of_case(&self.problem, &self.constants).with_list_of(self);
        game::whole(&origin.into(), text, &vocabulary, |parser| {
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
    game::whole(&"expression".into(), text, &vocabulary, |parser| {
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
