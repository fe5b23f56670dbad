//! How sure a result is.

use super::capitalised;
use crate::base::error::Error;
use crate::base::player::Player;
use crate::base::text;
use crate::check::{Measure, Reach};
use crate::kernel::Theorem;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::render::Style;

/// What a theorem covers and what its proof consists of. `scope` narrows the piles meant, and
/// `route` holds any further lines of the proof.
pub fn theorem<S>(theorem: &Theorem<S>, scope: &str, route: &str, style: &Style) -> String {
    let game = theorem.game();

    let weight = theorem.ending().weight().show(game.variables());
    let [left, right] = Player::BOTH.map(|player| game.name(player));
    let stuck = game.win_without_a_move();
    format!(
        "{}{route}  \
         The game ends: every move lowers {weight}, which cannot fall for ever.\n  \
         The induction step holds for both {left} and {right}: a position is won\n  \
         just when some move leaves a lost one{stuck}.\n",
        self::scope(theorem, "all pile sizes", scope, style)
    )
}

/// That a theorem holds for `positions` and all parameters, narrowed by `scope`, and what it assumes.
pub fn scope<S>(theorem: &Theorem<S>, positions: &str, scope: &str, style: &Style) -> String {
    let game = theorem.game();
    let status = style.stress(&capitalised(theorem.status()));
    let parameters = if game.parameters.is_empty() {
        String::new()
    } else {
        format!(
            " and all {}",
            text::list(game.parameters.iter().cloned(), "and")
        )
    };
    let assumes = match theorem.assumes() {
        assumes if *assumes == Expr::TRUE => String::new(),
        assumes => format!(
            "  It assumes, from the limits, that {}.\n",
            assumes.show(game.variables())
        ),
    };
    format!("{status} for {positions}{parameters}{scope}.\n{assumes}")
}

/// What working out every case amounts to.
pub fn verified(cases: u64, scope: &str, style: &Style) -> String {
    format!(
        "{} for every case that the limits allow{scope}: {} worked out.\n  That rests on exact tables, and says nothing beyond the limits.\n",
        style.stress("Verified"),
        text::plural(cases, "starting position")
    )
}

/// What agreeing with exact answers amounts to.
pub fn checked(game: &Game, reach: Reach, scope: &str, obstacle: &Error, style: &Style) -> String {
    let what = match reach.of {
        Measure::Positions if game.has_parameters() => "piles and parameters",
        Measure::Positions => "piles",
        Measure::Cases => "cases with numbers",
        Measure::CasesAndPiles => "cases with numbers and piles",
    };
    let problem = &game.problem;
    let mut all = problem
        .bounds
        .iter()
        .chain(problem.lists.iter().map(|list| &list.bounds));
    let size = if all.all(|bounds| bounds.never_below(0)) {
        ""
    } else {
        " in size"
    };
    let member = if game.list.is_some() {
        "pile"
    } else {
        "list member"
    };
    let length = reach.length.map_or(String::new(), |length| {
        format!(" and up to {}", text::plural(length, member))
    });
    format!(
        "{} for all {what} below {}{size}{length}{scope}, and may be wrong beyond.\n  There is no proof: {}.\n",
        style.stress("Checked"),
        reach.below,
        obstacle.describe(style.naming)
    )
}
