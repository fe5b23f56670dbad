//! Telling a user of a rule that is there to be had, but has no proof.

use super::Known;
use crate::base::error::Error;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::base::text;
use crate::kernel::game::Game;

impl Known {
    /// "the starter wins exactly when `n % 2 == 0`", or the rule's size if it is long.
    pub(crate) fn in_a_message(&self, game: &Game, first: Player) -> Option<String> {
        let formula = self.rule(first)?.formula();
        let definitions = formula.new_definitions(game).into_iter();
        let definitions: String = definitions.map(|line| format!(", with `{line}`")).collect();
        let formula = formula.show_condition(&game.problem.variables);
        Some(match text::size_if_long(&formula) {
            Some(size) => format!("it has {size}"),
            None => format!("the starter wins exactly when `{formula}`{definitions}"),
        })
    }

    /// `failure` of the exact means, with this guess as the way out.
    pub(crate) fn offered_after(&self, failure: Error, game: &Game, first: Player) -> Error {
        match self.in_a_message(game, first) {
            Some(rule) => failure
                .with_setting(Setting::Unproved, "{} takes a rule that has no proof")
                .with_fix(format!("that rule fits the cases tried: {rule}")),
            None => failure,
        }
    }
}
