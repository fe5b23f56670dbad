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
pub(crate) mod explain;
mod fit;
mod grid;
pub(crate) mod grundy;
pub(crate) mod guess;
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
pub(crate) mod witness;
mod xor;

pub(crate) use self::describe::describe;
use self::doubling::{Aim, Doubling};
pub(crate) use self::hints::{digits_for, value_in};
pub(crate) use self::limited::{fit_to_limits, shortened_to_limits};

pub(crate) use self::solved::{Solved, confirm};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};

use crate::kernel::Prover;
use crate::kernel::game::{Game, State};

/// More clauses would nest deeper than Python or our own parser reads.
const MAX_CLAUSES: usize = 90;

/// What a finder comes back with: a theorem, or a `Rule` that only `check` can put a value on.
pub(crate) enum Found<Theorem, Rule = [self::rule::Rule; 2]> {
    Theorem(Box<Theorem>),
    Guess(Box<Guess<Rule>>),
}

pub(crate) struct Guess<Rule> {
    pub rule: Rule,
    /// The side of the table that it fits, if it came from one.
    pub fits_below: Option<usize>,
/// The positions that it was fitted to, if they were drawn.
pub samples: Vec<State>,
/// Why there is no proof.
    pub obstacle: Error,
}

impl<Theorem, Rule> Found<Theorem, Rule> {
    fn guess(rule: Rule, fits_below: Option<usize>, obstacle: Error) -> Self {
        Self::Guess(Box::new(Guess {
            rule,
            fits_below, samples: Vec::new(), obstacle, }))
    }

    /// The theorem, or why there is none.
    pub fn into_theorem(self) -> Result<Theorem> {
        match self {
            Self::Theorem(theorem) => Ok(*theorem),
            Self::Guess(guess) => Err(guess.obstacle),
        }
    }
}

/// Finding nothing is an undecided error.
pub(crate) fn find(game: &Game, budget: &Budget) -> Result<Found<Solved>> {
    match Prover::new(game, budget) {
        Err(obstacle) if !game.problem.signed.is_empty() => signs::guess(game, obstacle, budget),
        prover => search(game, prover, Aim::Reading, budget),
    }
}

/// A game on one pile is first looked at as one of a family.
fn search(game: &Game, prover: Result<Prover>, aim: Aim, budget: &Budget) -> Result<Found<Solved>> {
    let Some(family) = parameters::Family::of(game) else {
        return in_one_table(game, prover, aim, budget);
    };
    let share = if game.has_parameters() { 0.7 } else { 0.3 };
    let in_family = match family.find(&prover, &budget.share(share)) {
        Ok(theorem @ Found::Theorem(_)) => return Ok(theorem),
        other => other,
    };
    match in_one_table(game, prover, aim, budget) {
        Err(error) if error.is_undecided() && game.has_parameters() => in_family,
        found => found,
    }
}

/// Takes each parameter for a pile that never changes.
fn in_one_table(
    game: &Game,
    prover: Result<Prover>,
    aim: Aim,
    budget: &Budget,
) -> Result<Found<Solved>> {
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
    search(game, Ok(prover), aim, budget)?.into_theorem()
}
