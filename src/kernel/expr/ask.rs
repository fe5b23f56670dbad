//! The questions that `output` puts to the game itself. No claim or move has one.

use super::{Expr, Scope, Term, Value};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;

/// Whether the starter wins, or draws, from a case's start with some piles replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ask {
    /// Each by its place among the game's piles.
    pub replaced: Vec<(usize, Term)>,
    /// In place of the usual starter.
    pub first: Option<Player>,
    pub is_of_a_draw: bool,
}

/// Answers for one case.
pub(crate) trait Oracle {
    fn ask(&self, ask: &Ask, scope: &Scope<'_>, budget: &Budget) -> Result<bool>;
    /// The value of [`List::Winning`](super::List::Winning).
    fn winning(&self, budget: &Budget) -> Result<Value>;
    /// Its length.
    fn count_winning(&self, budget: &Budget) -> Result<Int>;
}

impl Ask {
    pub fn expr(self) -> Expr {
        Expr::Ask(Box::new(self))
    }

    pub fn replacement(&self, pile: usize) -> Option<&Term> {
        self.replaced
            .iter()
            .find(|own| own.0 == pile)
            .map(|own| &own.1)
    }
}

impl<'a> Scope<'a> {
    pub(super) fn oracle(&self) -> Result<&'a dyn Oracle> {
        self.oracle
            .copied()
            .ok_or_else(|| Error::input("only `output` can ask who wins"))
    }
}
