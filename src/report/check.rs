//! A user's claim, settled.

use super::Conclusion;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::check::{self, Known, Mistake};
use crate::kernel::game::Game;

pub struct Check {
    pub(crate) game: Game,
    pub(crate) first: Player,
    pub(crate) outcome: Result<Known, Box<Mistake>>,
}

impl Check {
    /// Settles `claim`, which should be true where `first` wins moving first, in the cases that meet `given`.
    pub fn new(
        game: &Game,
        first: Player,
        claim: &str,
        given: Option<&str>,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(Self {
            game: game.clone(),
            first,
            outcome: check::claim(game, first, claim, given, false, budget)?,
        })
    }

    /// Of a rule that a program or tests will be written from.
    pub fn for_use(
        game: &Game,
        first: Player,
        rule: &str,
        accepts_unproved: bool,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(Self {
            game: game.clone(),
            first,
            outcome: check::claim(game, first, rule, None, accepts_unproved, budget)?,
        })
    }

    /// The claim, unless it is refuted.
    pub fn known(&self) -> Option<&Known> {
        self.outcome.as_ref().ok()
    }

    pub fn conclusion(&self) -> Conclusion {
        self.known().map_or(Conclusion::Refuted, Conclusion::of)
    }
}
