//! A user's claim, settled.

use super::Conclusion;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::check::{self, Known, Mistake};
use crate::kernel::game::Game;
use crate::program::plan::Options;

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

    /// Of a user's rule that is to give answers. It is an error if that is only checked, unless this is accepted.
    pub fn for_use(game: &Game, rule: &str, options: Options, budget: &Budget) -> Result<Self> {
        let Options {
            first,
            framing,
            accepts_unproved,
        } = options;
        framing.expect_to_suit(game)?;
        let outcome = match check::claim(game, first, rule, None, accepts_unproved, budget)? {
            Ok(known) => Ok(known.accepted(accepts_unproved)?),
            refuted => refuted,
        };
        Ok(Self {
            game: game.clone(),
            first,
            outcome,
        })
    }

    /// The claim, or an error if it is refuted.
    pub(crate) fn into_known(self) -> Result<Known> {
        self.outcome.map_err(|mistake| {
            Error::input(format!("the rule is wrong at {}", mistake.position.brief()))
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
