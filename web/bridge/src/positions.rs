//! The requests about single positions.

use std::cell::Cell;

use oneortwo::render::view;
use oneortwo::report::explain::Explanation;
use oneortwo::report::{StartingPosition, map, typed};
use oneortwo::{Result, Solver};
use serde::Deserialize;
use serde_json::{Value, json};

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

/// Reads one number.
#[derive(Deserialize)]
pub struct Size {
    game: GameOptions,
    text: String,
}

#[derive(Deserialize)]
pub struct Window {
    game: GameOptions,
    corner: String,
    extent: Vec<usize>,
}

thread_local! {
    /// Saves finding the rule again for each step across a map.
    static LAST: Cell<Option<(GameOptions, Solver)>> = const { Cell::new(None) };
}

/// Puts a question to the game's solver, and keeps that unless the question fails.
fn ask(game: &GameOptions, question: impl FnOnce(&mut Solver) -> Result<Value>) -> Result<Value> {
    let mut solver = match LAST.take() {
        Some((last, solver)) if last == *game => solver,
        _ => game.solver()?,
    };
    let answer = question(&mut solver)?;
    LAST.set(Some((game.clone(), solver)));
    Ok(answer)
}

impl Explain {
    pub fn run(&self) -> Result<Value> {
        let budget = self.game.budget();
        let game = self.game.load()?;
        let start = StartingPosition::read(&game, &self.position, &budget)?;
        let own = start.solver(&game, self.game.time_limit())?;
        let own = start.has_parameters().then_some(own);
        let explain = |solver: &mut Solver| {
            let report = Explanation::new(solver, start, self.game.first, &budget)?
                .with_reasons(solver, &budget);
            Ok(view::report(&report, report.omission.as_slice(), &STYLE))
        };
        match own {
            Some(mut solver) => explain(&mut solver),
            None => ask(&self.game, explain),
        }
    }
}

impl Locate {
    pub fn run(&self) -> Result<Value> {
        let (piles, parameters) =
            typed::place(&self.game.load()?, &self.position, &self.game.budget())?;
        Ok(json!({"piles": piles.piles(), "parameters": parameters}))
    }
}

impl Size {
    pub fn run(&self) -> Result<Value> {
        typed::size(&self.game.load()?, &self.text).map(Value::from)
    }
}

impl Window {
    pub fn run(&self) -> Result<Value> {
        let budget = self.game.watched_budget();
        let corner = typed::piles(&self.game.load()?, &self.corner)?;
        ask(&self.game, |solver| {
            let window = map::MapWindow::new(solver, &corner, &self.extent, &budget)?;
            Ok(view::window(&window))
        })
    }
}
