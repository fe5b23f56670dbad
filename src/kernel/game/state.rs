//! The values of all of a game's names at one moment.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Scope};

/// The piles, the parameters and the rest of the input: a case as it is read, or as it stands later in play.
/// It can evaluate any expression of its game.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub values: Vec<Int>,
    pub lists: Vec<Arc<[Int]>>,
}

impl State {
    pub fn eval(&self, expr: &Expr, budget: &Budget) -> Result<Int> {
        expr.eval_in(&Scope::new(&self.values, &self.lists), budget)
    }

    pub fn holds(&self, condition: &Expr, budget: &Budget) -> Result<bool> {
        Ok(!self.eval(condition, budget)?.is_zero())
    }
}
