//! The options with which a user brings a rule of their own.

use clap::Args;

use super::terminal;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::check::Check;
use crate::kernel::game::Game;
use crate::program::plan::{Export, Options};
use crate::render::Words;
use crate::report::Conclusion;

#[derive(Args)]
pub struct OwnRule {
    /// Use this rule of your own, once it is settled as by `check`
    #[arg(long, value_name = "CLAIM", allow_hyphen_values = true)]
    rule: Option<String>,
    /// Accept a rule that is only checked
    #[arg(long)]
    pub unproved: bool,
}

pub enum Brought {
    Nothing,
    /// The user has been shown where.
    Refuted,
    Accepted(Box<Export>),
}

impl OwnRule {
    pub fn settle(&self, game: &Game, options: Options, budget: &Budget) -> Result<Brought> {
        let Some(rule) = &self.rule else {
            return Ok(Brought::Nothing);
        };
        options.framing.expect_to_suit(game)?;
        let check = Check::new(game, options.first, rule, None, budget)?;
        if check.conclusion() == Conclusion::Refuted {
            terminal::refutation(&check.words(&terminal::STYLE));
            return Ok(Brought::Refuted);
        }
        Export::of_claim(check, options, budget).map(|export| Brought::Accepted(Box::new(export)))
    }
}

pub fn warn_if_unproved(export: &Export) {
    if let Some(caution) = export.caution() {
        terminal::note(caution);
    }
}
