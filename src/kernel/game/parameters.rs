//! Parameters: numbers that come with each case, and that no move changes.

use super::{Game, Values};
use crate::kernel::expr::{Expr, List, Op};

/// The most names of piles in a game, and the most parameters.
pub(crate) const MAX_DECLARED: usize = 8;
/// The most parameters that tables and proofs take. One of them may be a list.
pub(crate) const MAX_PARAMETERS: usize = 3;

impl Game {
    /// How many variables a position and its parameters take.
    pub(crate) fn width(&self) -> usize {
        self.piles.len() + self.parameters.len()
    }

    /// The names of the piles and then of the parameters.
    pub(crate) fn variables(&self) -> &[String] {
        &self.problem.variables[..self.width()]
    }

    /// The parts of `condition` that a move might break.
    pub(crate) fn of_the_piles(&self, condition: &Expr) -> Expr {
        let reads_a_pile = |part: &&Expr| part.mentions(|variable| variable < self.piles.len());
        Expr::all(
            condition
                .conjuncts()
                .into_iter()
                .filter(reads_a_pile)
                .cloned(),
        )
    }

    /// The numbers of the input's lists that play depends on.
    pub(crate) fn list_parameters(&self) -> impl Iterator<Item = usize> {
        (0..self.problem.lists.len()).filter(|&list| self.problem.lists[list].is_parameter)
    }

    /// The first of those, which is the only one in a game with [few parameters](Self::has_few_parameters).
    pub(crate) fn list_parameter(&self) -> Option<usize> {
        self.list_parameters().next()
    }

    pub(crate) fn has_few_parameters(&self) -> bool {
        let lists = self.list_parameters().count();
        lists <= 1 && self.parameters.len() + lists <= MAX_PARAMETERS
    }

    pub(crate) fn has_parameters(&self) -> bool {
        !self.parameters.is_empty() || self.list_parameter().is_some()
    }
}

impl Values {
    /// The members of `list`, in the plainest form that has them.
    pub fn of(list: List) -> Self {
        match list {
            List::Items(items) => Self::Set(items),
            List::Values(values) => Self::Set(values.iter().cloned().map(Expr::Const).collect()),
            List::Range([from, stop, step]) if step == Expr::int(1) => Self::Span {
                from,
                to: Some(stop.with(Op::Sub, 1).folded()),
            },
            _ => Self::List(list),
        }
    }
}
