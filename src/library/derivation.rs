//! The library's own form of a derived rule.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::check::{self, Known};
use crate::kernel::game::Game;
use crate::solver::Solver;

/// A rule that [`derive()`] found, proved or not.
pub struct Derivation {
    game: Game,
    known: Known,
}

/// Finds the rule of `game` and tries to prove it. Finding none is an
/// [`Undecided`](crate::ErrorKind::Undecided) error.
///
/// ```
/// use oneortwo::{Game, Player};
///
/// let rule = oneortwo::derive(&Game::bundled("nim")?, std::time::Duration::from_secs(10))?;
/// assert!(rule.is_proved());
/// assert_eq!(rule.formula(Player::Left).unwrap(), "(x ^ y ^ z) != 0");
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub fn derive(game: &Game, time_limit: Duration) -> Result<Derivation> {
    Ok(Derivation {
        game: game.clone(),
        known: check::derive(&mut Solver::new(game.clone()), &Budget::new(time_limit))?,
    })
}

impl Derivation {
    /// Whether the rule is proved for every size. If not, it only matches exact answers.
    pub fn is_proved(&self) -> bool {
        self.known.proof().is_some()
    }

    /// Whether it may be wrong in a case within the game's limits, being neither proved nor verified.
    pub fn is_a_guess(&self) -> bool {
        self.known.is_a_guess()
    }

    /// The condition, taken from the limits, under which a proved rule holds.
    pub fn assumes(&self) -> Option<String> {
        super::assumptions(self.known.proof()?)
    }

    /// The definitions that a formula calls, as lines to add to the game.
    pub fn definitions(&self) -> Vec<String> {
        self.known.definitions(&self.game)
    }

    /// A Python expression over the piles, true where `player` wins moving first.
    /// There is none if the rule is an automaton.
    pub fn formula(&self, player: Player) -> Option<String> {
        let formula = self.known.rule(player)?.formula();
        Some(formula.show_condition(&self.game.problem.variables))
    }
}
