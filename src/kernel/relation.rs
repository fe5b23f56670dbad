//! Positions and moves as sets.

use super::automaton::{Automaton, Track};
use super::claim::Claim;
use super::expr::{Expr, Op};
use super::game::{Game, Move};
use super::translate::set_of;
use crate::base::budget::Budget;
use crate::base::error::Result;

/// Tracks from here on are free of piles and of moves' names.
pub(crate) const SPARE: Track = 16;

/// The legal positions, with their parameters.
pub(crate) fn legal_set(game: &Game, budget: &Budget) -> Result<Automaton> {
    let natural = (0..game.width()).map(|pile| Expr::Var(pile).with(Op::Ge, 0));
    set_of(&Expr::all(natural.chain([game.legal.clone()])), budget)
}

/// A move, and the legal positions and values of its names for which it exists.
pub(crate) struct MoveRelation {
    family: Move,
    exists: Automaton,
}

impl MoveRelation {
    pub(super) fn new(
        family: Move,
        game: &Game,
        legal: &Automaton,
        budget: &Budget,
    ) -> Result<Self> {
        let exists = legal.and_where(&family.exists(&game.legal, budget)?, budget)?;
        Ok(Self { family, exists })
    }

    pub fn family(&self) -> &Move {
        &self.family
    }

    pub fn exists(&self) -> &Automaton {
        &self.exists
    }

    /// The legal positions from which this move can reach one where `claim` does not hold.
    pub fn leaving(&self, claim: &Claim, budget: &Budget) -> Result<Automaton> {
        let holds_after = claim.after(&self.family.results, budget)?;
        self.without_names(self.exists.without(&holds_after, budget)?, budget)
    }

    /// The tuples that some values of the move's names complete to a member of `set`.
    pub fn without_names(&self, set: Automaton, budget: &Budget) -> Result<Automaton> {
        let names = self.family.results.len()..SPARE;
        set.exists(|track| names.contains(&track), budget)
    }
}
