//! A game's rule, found from its moves.

use super::Conclusion;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::{self, Finding, Solved};
use crate::kernel::game::Game;
use crate::kernel::{Period, Strategy, Theorem};

pub struct Derived {
    pub(crate) finding: Finding,
    /// Whose rules are shown.
    pub(crate) players: Vec<Player>,
    pub(crate) period: Option<Theorem<Period>>,
    pub(crate) strategies: Vec<Theorem<Strategy>>,
}

impl Derived {
    /// The rule for the starting player `only`, or else for each.
    pub fn new(game: &Game, only: Option<Player>, budget: &Budget) -> Result<Self> {
        let finding = find::find(game, budget).map_err(pointing_to_the_map)?;
        let players = match only {
            None if !game.is_impartial() => Player::BOTH.to_vec(),
            _ => vec![only.unwrap_or_default()],
        };
        let period = match &finding {
            Finding::Theorem(solved) => solved.period(budget),
            _ => None,
        };
        Ok(Self {
            finding,
            players,
            period,
            strategies: Vec::new(),
        })
    }

    /// Adds how to win, where that can be proved in time.
    pub fn with_strategies(mut self, budget: &Budget) -> Self {
        if let Finding::Theorem(solved) = &self.finding {
            let strategy = |&player: &Player| solved.strategy(player, budget);
            self.strategies = self.players.iter().filter_map(strategy).collect();
        }
        self
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.finding {
            Finding::Theorem(_) => Conclusion::Settled,
            Finding::Conjecture(_) => Conclusion::Undecided,
        }
    }
}

/// The theorem that a command cannot do without.
pub(super) fn needed(game: &Game, budget: &Budget) -> Result<Solved> {
    find::solve(game, budget).map_err(|error| {
        if error.is_undecided() {
            pointing_to_the_map(error.at("this needs a proved rule"))
        } else {
            error
        }
    })
}

fn pointing_to_the_map(error: Error) -> Error {
    if error.is_undecided() {
        error.with_setting(Setting::Map, "{} draws the exact table")
    } else {
        error
    }
}
