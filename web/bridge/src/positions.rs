//! The requests about single positions.

use std::cell::Cell;

use oneortwo::Result;
use oneortwo::render::view;
use oneortwo::report::explain::Explanation;
use oneortwo::report::start::Start;
use oneortwo::report::{Oracle, map, typed};
use serde::Deserialize;
use serde_json::Value;

use crate::options::{GameOptions, STYLE};

#[derive(Deserialize)]
pub struct Explain {
    game: GameOptions,
    position: String,
}

/// Reads a position that need not be legal, for the map to go to.
#[derive(Deserialize)]
pub struct Locate {
    game: GameOptions,
    position: String,
}

#[derive(Deserialize)]
pub struct Window {
    game: GameOptions,
    corner: String,
    extent: Vec<usize>,
}

thread_local! {
    /// Saves finding the rule again for each step across a map.
    static LAST: Cell<Option<(GameOptions, Oracle)>> = const { Cell::new(None) };
}

/// Puts a question to the game's oracle, and keeps that unless the question fails.
fn ask(game: &GameOptions, question: impl FnOnce(&mut Oracle) -> Result<Value>) -> Result<Value> {
    let mut oracle = match LAST.take() {
        Some((last, oracle)) if last == *game => oracle,
        _ => game.oracle()?,
    };
    let answer = question(&mut oracle)?;
    LAST.set(Some((game.clone(), oracle)));
    Ok(answer)
}

impl Explain {
    pub fn run(&self) -> Result<Value> {
        let budget = self.game.budget();
        let game = self.game.load()?;
        let start = Start::read(&game, &self.position, &budget)?;
        let own = start
            .has_parameters()
            .then(|| start.oracle(&game, self.game.time_limit(), &budget))
            .transpose()?;
        let explain = |oracle: &mut Oracle| {
            let report = Explanation::new(oracle, start, self.game.first, &budget)?
                .with_reasons(oracle, &budget);
            Ok(view::report(&report, report.omission.as_slice(), &STYLE))
        };
        match own {
            Some(mut oracle) => explain(&mut oracle),
            None => ask(&self.game, explain),
        }
    }
}

impl Locate {
    pub fn run(&self) -> Result<Value> {
        let piles = typed::piles(&self.game.load()?, &self.position)?;
        Ok(piles.decimal().into())
    }
}

impl Window {
    pub fn run(&self) -> Result<Value> {
        let budget = self.game.watched_budget();
        let corner = typed::piles(&self.game.load()?, &self.corner)?;
        ask(&self.game, |oracle| {
            let window = map::Window::new(oracle, &corner, &self.extent, &budget)?;
            Ok(view::window(&window))
        })
    }
}
