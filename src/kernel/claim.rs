//! Where a player is said to win.

use std::borrow::Cow;

use super::automaton::{Automaton, Digits};
use super::expr::Expr;
use super::translate::{set_at, set_in, set_of};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

/// The positions where a player is said to win moving first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Formula(Expr),
    Set(Automaton),
}

impl Claim {
    pub fn holds(&self, values: &[Int], budget: &Budget) -> Result<bool> {
        match self {
            Self::Formula(formula) => formula.holds(values, budget),
            Self::Set(set) => {
                for &track in set.tracks() {
                    set.digits().expect_short(&values[track])?;
                }
                Ok(set.contains(values))
            }
        }
    }

    pub fn formula(&self) -> Option<&Expr> {
        match self {
            Self::Formula(formula) => Some(formula),
            Self::Set(_) => None,
        }
    }

    /// The same claim, for use beside sets in `digits`. A formula's own sets are binary.
    pub fn in_digits(&self, digits: Digits, budget: &Budget) -> Result<Cow<'_, Self>> {
        Ok(match self {
            Self::Formula(formula) if digits != Digits::BINARY => {
                Cow::Owned(Self::Set(set_in(digits, formula, budget)?))
            }
            _ => Cow::Borrowed(self),
        })
    }

    /// The set where it holds, which may take in illegal positions.
    pub fn set(&self, budget: &Budget) -> Result<Automaton> {
        match self {
            Self::Formula(formula) => set_of(formula, budget),
            Self::Set(set) => Ok(set.clone()),
        }
    }

    /// The set where it holds after a move with these results.
    pub fn after(&self, results: &[Expr], budget: &Budget) -> Result<Automaton> {
        match self {
            Self::Formula(formula) => set_of(&formula.at(results, budget)?, budget),
            Self::Set(set) => set_at(set, results, budget),
        }
    }
}
