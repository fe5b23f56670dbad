//! How sure a result is.

use super::capitalised;
use crate::base::error::Error;
use crate::base::player::Player;
use crate::kernel::Theorem;
use crate::render::Style;

/// What a theorem covers and what its proof consists of. `scope` narrows the piles meant, and
/// `route` holds any further lines of the proof.
pub fn theorem<S>(theorem: &Theorem<S>, scope: &str, route: &str, style: &Style) -> String {
    let game = theorem.game();
    let status = style.stress(&capitalised(theorem.status()));
    let weight = theorem.ending().weight().show(game.variables());
    let [left, right] = Player::BOTH.map(|player| game.name(player));
    let stuck = game.win_without_a_move();
    format!(
        "{status} for all pile sizes{scope}.\n{route}  \
         The game ends: every move lowers {weight}, which cannot fall for ever.\n  \
         The induction step holds for both {left} and {right}: a position is won\n  \
         just when some move leaves a lost one{stuck}.\n"
    )
}

/// What agreeing with a table amounts to.
pub fn checked(below: usize, scope: &str, obstacle: &Error, style: &Style) -> String {
    format!(
        "{} for all piles below {below}{scope}, and may be wrong beyond.\n  There is no proof: {}.\n",
        style.stress("Checked"),
        obstacle.describe(style.naming)
    )
}
