//! The requests about all positions at once.

use oneortwo::Result;
use oneortwo::render::view;
use oneortwo::report::check;
use oneortwo::report::derive::{Derived, Detail, NoRule};
use oneortwo::report::grundy::GrundyValues;
use serde::Deserialize;
use serde_json::Value;

use crate::options::{Failure, GameOptions, STYLE, filled};

#[derive(Deserialize)]
pub struct Derive {
    game: GameOptions,
}

#[derive(Deserialize)]
pub struct Check {
    game: GameOptions,
    claim: String,
    given: String,
}

#[derive(Deserialize)]
pub struct Grundy {
    game: GameOptions,
}

impl Derive {
    pub fn run(&self) -> Result<Value, Failure> {
        let (game, budget) = (self.game.load()?, self.game.budget());
        match Derived::new(&game, None, Detail::Strategies, &budget) {
            Ok(report) => Ok(view::rule(&report, &STYLE)),
            Err(error) => {
                let report = NoRule::new(&game, self.game.first, error, &budget)?;
                Err(Failure(view::no_rule(&report, &STYLE)))
            }
        }
    }
}

impl Check {
    pub fn run(&self) -> Result<Value> {
        let report = check::Check::new(
            &self.game.load()?,
            self.game.first,
            &self.claim,
            filled(&self.given),
            &self.game.budget(),
        )?;
        Ok(view::check(&report, &STYLE))
    }
}

impl Grundy {
    pub fn run(&self) -> Result<Value> {
        let values =
            GrundyValues::with_rule(&self.game.load()?, None, &self.game.watched_budget())?;
        Ok(view::grundy_rule(&values, &STYLE))
    }
}
