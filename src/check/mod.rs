//! Settling a rule: by proof if possible, and otherwise against exact answers. A user's claim and a finder's guess
//! are held to one standard here, and nothing else can call a rule verified or checked.

mod cases;
mod derive;
mod drawn;
mod draws;
mod examples;
mod far;
mod finders;
mod guess;
mod known;
mod list;
mod mistake;
mod offer;
mod proof;
mod quest;
mod question;
mod settle;
mod step;
mod table;
mod values;
mod walk;
mod way_out;

pub(crate) use self::derive::{RuleSearch, derive, prove};
pub(crate) use self::finders::with_whole_induction;
pub(crate) use self::guess::guess_in_the_input;
pub use self::known::Known;
pub(crate) use self::known::{Coverage, Evidence, GrundyFunction, Measure, Scope};
pub(crate) use self::mistake::{Mistake, NamedValue};
use self::question::Question;
pub(crate) use self::values::values;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::kernel::game::Game;
use crate::solver::Solver;

/// Settles `claim`, which should be true where `first` wins moving first, in the cases that meet `given`.
/// If a checked claim `will_do`, time is left for what follows.
pub(crate) fn claim(
    game: &Game,
    first: Player,
    claim: &str,
    given: Option<&str>,
    will_do: bool,
    budget: &Budget,
) -> Result<Result<Known, Box<Mistake>>> {
    let question = Question {
        game,
        first,
        claim: game.claim("claim", claim)?,
        given: game.claim(Setting::Given, given.unwrap_or("True"))?,
        may_take_all_the_time: !will_do,
    };
    let budget = budget.share(if will_do { 0.4 } else { 1.0 });
    let graded = question.settle(&mut Solver::new(game.clone()), &budget)?;
    let rules = Player::BOTH.map(|player| (player == first).then(|| question.claim.clone().into()));
    Ok(graded.map(|evidence| Known::new(rules, None, Scope::new(game, given.is_some()), evidence)))
}
