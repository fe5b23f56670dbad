//! Putting expressions in place of variables. The result can be as large as the product of the
//! sizes, so it is measured and paid for before it is made.

use super::{Expr, List};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;

/// The most nodes in a result, which then takes some tens of MiB.
const MAX_SIZE: usize = 1 << 20;

impl Expr {
    /// A copy with `values[i]` for variable `i`, all at once.
    pub fn at(&self, values: &[Self], budget: &Budget) -> Result<Self> {
        let sizes: Vec<usize> = values.iter().map(Self::size).collect();
        let size = self.size_with(&|variable| sizes.get(variable).copied().unwrap_or(1));
        if size > MAX_SIZE {
            return Err(Error::stopped(
                Obstacle::Memory,
                "written out, an expression would pass the limit of 2^20 terms",
            ));
        }
        budget.spend(size)?;
        Ok(self.rewrite(&|part| match part {
            Self::Var(variable) => values.get(*variable).cloned(),
            _ => None,
        }))
    }

    /// A copy with `value` for one variable.
    pub fn substitute(&self, variable: usize, value: &Self, budget: &Budget) -> Result<Self> {
        let values: Vec<Self> = (0..variable)
            .map(Self::Var)
            .chain([value.clone()])
            .collect();
        self.at(&values, budget)
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.size_with(&|_| 1)
    }

    fn size_with(&self, of_variable: &dyn Fn(usize) -> usize) -> usize {
        if let Self::Var(variable) = self {
            return of_variable(*variable);
        }
        let sizes = self.children().map(|child| child.size_with(of_variable));
        sizes.fold(1, usize::saturating_add)
    }
}

/// Has its say on each number or on each list, outermost first. What it gives is not looked into.
type Replace<'a, T> = &'a dyn Fn(&T) -> Option<T>;

impl Expr {
    /// A copy with numbers and lists replaced, all at once.
    pub fn replacing(&self, number: Replace<'_, Self>, list: Replace<'_, List>) -> Self {
        self.rewrite(&|node| {
            number(node).or_else(|| {
                node.rebuilt(&mut |part| part.replacing(number, list), list)
                    .map(Self::folded)
            })
        })
    }
}

impl List {
    /// As [`Expr::replacing`].
    pub fn replacing(&self, number: Replace<'_, Expr>, list: Replace<'_, Self>) -> Self {
        self.rebuilt(&mut |part| part.replacing(number, list), list)
    }
}
