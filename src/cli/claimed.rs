//! The options with which a user brings a rule of their own.

use crate::program::plan::Options;
use clap::Args;

use super::terminal;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::check::Known;
use crate::judge::Framing;
use crate::kernel::game::Game;
use crate::render::Words;
use crate::report::check::Check;

#[derive(Args)]
pub struct OwnRule {
    /// Use this rule of your own, once it is settled as by `check`
    #[arg(long, value_name = "CLAIM", allow_hyphen_values = true)]
    rule: Option<String>,
    /// Accept a rule that is only checked: yours, or else the one that `derive` offers
    #[arg(long)]
    pub unproved: bool,
}

pub enum OwnRuleOutcome {
    Nothing,
    /// The user has been shown where.
    Refuted,
    Accepted(Box<Known>),
}

impl OwnRule {
    pub fn settle(
        &self,
        game: &Game,
        first: Player,
        framing: Framing,
        budget: &Budget,
    ) -> Result<OwnRuleOutcome> {
        let Some(rule) = &self.rule else {
            return Ok(OwnRuleOutcome::Nothing);
        };
        let options = Options {
            first,
            framing,
            accepts_unproved: self.unproved,
        };
        let check = Check::for_use(game, rule, options, budget)?;
        let Some(known) = check.known() else {
            terminal::refutation(&check.words(&terminal::STYLE));
            return Ok(OwnRuleOutcome::Refuted);
        };
        Ok(OwnRuleOutcome::Accepted(Box::new(known.clone())))
    }
}

pub fn warn_if_unproved(known: Option<&Known>) {
    if let Some(caution) = known.and_then(Known::caution) {
        terminal::note(caution);
    }
}
