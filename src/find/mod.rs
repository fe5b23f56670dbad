//! Finding a game's rule from its moves alone.
//!
//! The finders guess as freely as they like, since only the kernel can call a guess proved.
//! A fault here costs a result, never a wrong one.

mod amount;
mod beatty;
mod describe;
#[cfg(test)]
mod digits_tests;
mod doubling;
mod fit;
mod grid;
pub(crate) mod grundy;
mod lattice;
mod learn;
mod limited;
pub(crate) mod lists;
pub(crate) mod members;
mod parameters;
mod patches;
mod period;
pub(crate) mod random;
pub(crate) mod rule;
mod sectors;
mod shorten;
mod solved;
mod strategy;
#[cfg(test)]
mod tests;
mod vocabulary;
pub(crate) mod witness;
mod xor;

use std::time::Duration;

pub(crate) use self::describe::describe;
use self::doubling::{Aim, Doubling};
pub(crate) use self::limited::{fit_to_limits, shortened_to_limits};
use self::rule::Rule;
pub(crate) use self::solved::{Solved, confirm};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::Prover;
use crate::kernel::game::Game;

/// More clauses would nest deeper than Python or our own parser reads.
const MAX_CLAUSES: usize = 90;

/// A rule that [`derive()`] found, proved or only checked.
pub struct Derivation(Finding);

pub(crate) enum Finding {
    Theorem(Box<Solved>),
    Conjecture(Box<Conjecture>),
}

/// Rules that match every position with all piles below `below`, and may be wrong beyond.
pub(crate) struct Conjecture {
    pub game: Game,
    pub rules: [Rule; 2],
    pub below: usize,
    /// Why there is no proof.
    pub obstacle: Error,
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
    find(game, &Budget::new(time_limit)).map(Derivation)
}

pub(crate) fn find(game: &Game, budget: &Budget) -> Result<Finding> {
    search(game, Prover::new(game, budget), Aim::Reading, budget)
}

/// A game on one pile is first looked at as one of a family.
fn search(game: &Game, prover: Result<Prover>, aim: Aim, budget: &Budget) -> Result<Finding> {
    let Some(family) = parameters::Family::of(game) else {
        return in_one_table(game, prover, aim, budget);
    };
    let share = if game.has_parameters() { 0.7 } else { 0.3 };
    let in_family = match family.find(&prover, &budget.share(share)) {
        Ok(theorem @ Finding::Theorem(_)) => return Ok(theorem),
        other => other,
    };
    match in_one_table(game, prover, aim, budget) {
        Err(error) if error.is_undecided() && game.has_parameters() => in_family,
        found => found,
    }
}

/// Takes each parameter for a pile that never changes.
fn in_one_table(game: &Game, prover: Result<Prover>, aim: Aim, budget: &Budget) -> Result<Finding> {
    let Some(lifted) = game.lifted(&game.usual_assumptions()) else {
        return Err(prover.err().unwrap_or_else(|| {
            Error::undecided("a rule is sought only for up to four piles and parameters together")
        }));
    };
    let mut finding = Doubling::new(&lifted, prover, aim, budget)?.run()?;
    if let Finding::Conjecture(guess) = &mut finding {
        guess.game = game.clone();
    }
    Ok(finding)
}

/// A proved rule or none, without the long search for a rule that could only be checked.
pub(crate) fn solve(game: &Game, budget: &Budget) -> Result<Solved> {
    solve_for(Aim::Reading, game, budget)
}

/// The same for a caller that shows nobody the rule, which may then be found sooner.
pub(crate) fn solve_for_answers(game: &Game, budget: &Budget) -> Result<Solved> {
    solve_for(Aim::Answers, game, budget)
}

fn solve_for(aim: Aim, game: &Game, budget: &Budget) -> Result<Solved> {
    let prover = Prover::new(game, budget)?;
    match search(game, Ok(prover), aim, budget)? {
        Finding::Theorem(solved) => Ok(*solved),
        Finding::Conjecture(guess) => Err(guess.obstacle.reworded(|reason| {
            format!(
                "a rule matches all piles below {}, but {reason}",
                guess.below
            )
        })),
    }
}

impl Finding {
    pub fn game(&self) -> &Game {
        match self {
            Self::Theorem(solved) => solved.game(),
            Self::Conjecture(guess) => &guess.game,
        }
    }

    /// Missing if the rule is an automaton.
    pub fn rules(&self) -> Option<&[Rule; 2]> {
        match self {
            Self::Theorem(solved) => solved.solution().rules(),
            Self::Conjecture(guess) => Some(&guess.rules),
        }
    }

    pub fn formula(&self, player: Player) -> Option<String> {
        Some(
            self.rules()?[player]
                .formula()
                .show_condition(self.game().variables()),
        )
    }
}

impl Derivation {
    /// Whether the rule is proved for every size. If not, it only matches a table.
    pub fn is_proved(&self) -> bool {
        matches!(self.0, Finding::Theorem(_))
    }

    /// A Python expression over the piles, true where `player` wins moving first.
    /// There is none if the rule is an automaton.
    pub fn formula(&self, player: Player) -> Option<String> {
        self.0.formula(player)
    }
}
