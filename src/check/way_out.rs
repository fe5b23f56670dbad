//! What a user can still do where no rule is proved.

use super::Known;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::base::text;
use crate::kernel::game::{Game, Shape};
use crate::play::has_start;
use crate::table::Counts;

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

/// Adds what may still help, by what stood in the way. Where more time would, the error says so already.
pub(super) fn with_a_way_out(game: &Game, mut error: Error) -> Error {
    let Some(obstacle) = error.obstacle().filter(|&own| own != Obstacle::Cycle) else {
        return error;
    };
    let is_drawn =
        matches!(game.shape(), Shape::Piles) && !game.has_parameters() && !has_start(game);
    if is_drawn {
        const MAP_STEPS: u64 = 20_000_000;
        let sides = vec![game.handy_side(); game.piles.len()];
        match Counts::below(game, &sides, &Budget::of_steps(MAP_STEPS)) {
            Ok(_) => error = error.with_setting(Setting::Map, "{} draws the exact table"),
            Err(failure) if failure.obstacle() == Some(Obstacle::Cycle) => return error,
            Err(_) => {}
        }
    } else {
        error = error.with_setting(Setting::Map, "{} lists the small cases");
    }
    let is_limited = (0..game.width()).all(|variable| game.problem.bounds[variable].high.is_some());
    error.with_fix(match (game.shape(), obstacle) {
        (Shape::List, Obstacle::NoRule | Obstacle::Outside) => "`check` settles a rule of your own",
        (Shape::List, _) => "",
        _ if !is_limited => "with an upper limit on each number, `export` can fill a table instead",
        _ => "`solve` and `export` can still answer from a table, and `check` settles a rule of your own",
    })
}
