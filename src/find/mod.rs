//! Finding a game's rule from its moves alone.
//!
//! The finders guess as freely as they like, since only the kernel can call a guess proved.
//! A fault here costs a result, never a wrong one.

mod amount;
mod beatty;
mod bits;
mod describe;
#[cfg(test)]
mod digits_tests;
mod doubling;
mod fit;
mod grid;
pub(crate) mod grundy;
mod hints;
mod lattice;
mod learn;
mod limited;
pub(crate) mod listing;
pub(crate) mod lists;
pub(crate) mod members;
mod parameters;
mod patches;
mod period;
pub(crate) mod random;
pub(crate) mod rule;
mod sectors;
mod shorten;
mod signs;
mod solved;
mod strategy;
#[cfg(test)]
mod tests;
mod vocabulary;
mod weights;
pub(crate) mod witness;
mod xor;

pub(crate) use self::describe::describe;
use self::doubling::{Aim, Doubling};
pub(crate) use self::hints::{digits_for, value_in};
pub(crate) use self::limited::{fit_to_limits, shortened_to_limits};
use self::rule::Rule;
pub(crate) use self::solved::{Solved, confirm};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};

use crate::kernel::Prover;
use crate::kernel::game::Game;

/// More clauses would nest deeper than Python or our own parser reads.
const MAX_CLAUSES: usize = 90;

pub(crate) enum Finding {
    Theorem(Box<Solved>),
    Conjecture(Box<Conjecture>),
}

/// Rules that match every position with all piles below `below`, and may be wrong beyond.
pub(crate) struct Conjecture {
    pub rules: [Rule; 2],
    pub below: usize,
    /// Why there is no proof.
    pub obstacle: Error,
}

/// Finding nothing is an undecided error.
pub(crate) fn find(game: &Game, budget: &Budget) -> Result<Finding> {
    match Prover::new(game, budget) {
        Err(obstacle) if !game.problem.signed.is_empty() => {
            signs::guess(game, obstacle, budget).map(|guess| Finding::Conjecture(Box::new(guess)))
        }
        prover => search(game, prover, Aim::Reading, budget),
    }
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
    Doubling::new(&lifted, prover, aim, budget)?.run()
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
    /// Missing if the rule is an automaton.
    pub fn rules(&self) -> Option<&[Rule; 2]> {
        match self {
            Self::Theorem(solved) => solved.solution().rules(),
            Self::Conjecture(guess) => Some(&guess.rules),
        }
    }
}
