//! A rule that answers cases in the solver's place. Whether it may is settled by whoever hands it over.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, State};
use crate::play::Position;
use crate::solver::Solver;

pub(crate) struct CaseRule {
    /// Where each player wins moving first. It has those that the output asks about.
    at_a_position: [Option<Expr>; 2],
    /// The same where a case starts, with no list that must be worked out.
    at_the_start: [Option<Expr>; 2],
    /// What the user has yet to be told of it.
    pub(super) note: Option<String>,
}

/// Where a judge turns once the solver cannot answer.
pub(crate) struct Reserve {
    /// Whether the solver may take a case's whole time first.
    pub is_patient: bool,
    pub find: FindRule,
}

/// Is given a fresh solver and the old one's failure. It gives a rule, or none if that solver should try again.
pub(crate) type FindRule =
    Box<dyn FnOnce(&mut Solver, Error, &Budget) -> Result<Option<CaseRule>> + Send>;

impl CaseRule {
    pub fn new(game: &Game, wins: [Option<Expr>; 2], note: Option<String>) -> Self {
        let at_the_start = wins
            .each_ref()
            .map(|own| Some(game.on_the_input(own.as_ref()?)));
        Self {
            at_a_position: wins,
            at_the_start,
            note,
        }
    }

    pub(super) fn at_the_start(&self, mover: Player) -> Option<&Expr> {
        self.at_the_start[mover].as_ref()
    }

    /// Whether `mover` wins moving first from `position`, or without one from the start of `case`.
    pub(super) fn wins(
        &self,
        game: &Game,
        case: &State,
        position: Option<&Position>,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let state = position.map(|position| game.state_at(case, position));
        let formulas = state
            .as_ref()
            .map_or(&self.at_the_start, |_| &self.at_a_position);
        let missing =
            || Error::undecided(format!("the rule does not speak of {}", game.name(mover)));
        let formula = formulas[mover].as_ref().ok_or_else(missing)?;
        let holds = state.as_ref().unwrap_or(case).holds(formula, budget);
        holds.map_err(|error| error.at("in the rule"))
    }
}
