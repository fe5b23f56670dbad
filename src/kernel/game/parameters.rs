//! Parameters: numbers that come with each case, and that no move changes.

use super::{Game, Values};
use crate::kernel::expr::{Expr, List, Op};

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

    /// The number of the input's list that play depends on, if there is one.
    pub(crate) fn list_parameter(&self) -> Option<usize> {
        self.problem.lists.iter().position(|list| list.is_parameter)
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
