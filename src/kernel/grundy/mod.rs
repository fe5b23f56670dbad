//! Grundy values for every size: by the mex step, or for an octal game by the theorem of Guy and Smith.

mod guy_smith;
mod heaps;
mod mex;
mod octal;
mod options;
mod recurrence;
mod splits;
#[cfg(test)]
mod tests;
mod winner;

use std::collections::BTreeMap;

pub(crate) use self::heaps::{HeapValues, Nimber, Parity, Plan, Splitting, Takes, class};
pub(crate) use self::mex::{KnownValues, MexProver};
pub(crate) use self::octal::OctalTable;
pub(crate) use self::options::Options;
pub(crate) use self::recurrence::Recurrence;
pub(crate) use self::winner::{winning_condition, xor_is_not_zero};
use super::automaton::{Automaton, Digits, Machine, StateId, Track};
use super::expr::{Expr, Op};
use super::relation::SPARE;
use super::translate::set_of;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// The track of a Grundy value.
const VALUE: Track = SPARE;

/// What is said to give the Grundy value of each legal pile.
#[derive(Clone, Debug)]
pub(crate) enum Function {
    Formula(Expr),
    /// For one pile without parameters: the pairs of a pile and its value, in binary.
    /// With `is_power` a pair holds 2 to the value, which suits values that grow like a logarithm.
    Graph {
        pairs: Machine,
        is_power: bool,
    },
}

/// `function` gives the Grundy value of every legal pile.
#[derive(Clone, Debug)]
pub(crate) struct Grundy {
    pub function: Function,
    /// The least one that the values obey, if one is known.
    pub recurrence: Option<Recurrence>,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    MexStep,
    /// It rests on the table of so many heaps.
    GuySmith {
        heaps: usize,
    },
}

impl Function {
    pub fn formula(&self) -> Option<&Expr> {
        match self {
            Self::Formula(formula) => Some(formula),
            Self::Graph { .. } => None,
        }
    }

    /// The value of a legal pile, which `variables` holds with the parameters.
    pub fn value(&self, variables: &[Int], budget: &Budget) -> Result<Int> {
        let (pairs, is_power) = match self {
            Self::Formula(formula) => return formula.eval(variables, budget),
            Self::Graph { pairs, is_power } => (pairs, *is_power),
        };
        let held = partner(pairs, &variables[0], budget)?
            .ok_or_else(|| Error::undecided("the automaton gives a pile no value"))?;
        Ok(if is_power {
            held.bits().saturating_sub(1).into()
        } else {
            held
        })
    }

    fn is_power(&self) -> bool {
        matches!(self, Self::Graph { is_power: true, .. })
    }

    /// The piles with what [`VALUE`] holds for them.
    fn graph(&self, budget: &Budget) -> Result<Automaton> {
        match self {
            Self::Formula(formula) => set_of(&Expr::Var(VALUE).op(Op::Eq, formula.clone()), budget),
            Self::Graph { pairs, .. } => {
                assert!(pairs.digits() == Digits::BINARY && pairs.numbers() == 2);
                Ok(pairs.set(budget)?.renamed(|track| track * VALUE))
            }
        }
    }
}

/// The one number that `pairs` accepts beside `pile`. Both of its digits are tried at each place, and of two
/// beginnings that reach one state either will do: if they led anywhere, the pile would have two partners.
fn partner(pairs: &Machine, pile: &Int, budget: &Budget) -> Result<Option<Int>> {
    let mut beginnings: BTreeMap<StateId, Int> = BTreeMap::from([(0, Int::ZERO)]);
    for place in (0..pile.bits() + pairs.states()).rev() {
        budget.spend(beginnings.len() * (8 + pile.bits() / 64))?;
        for (state, beginning) in std::mem::take(&mut beginnings) {
            for digit in 0..2 {
                let next = pairs.step(state, usize::from(pile.bit(place)) + 2 * digit);
                beginnings
                    .entry(next)
                    .or_insert_with(|| &beginning.shift_left(1) + &digit.into());
            }
        }
    }
    Ok(beginnings
        .into_iter()
        .find(|end| pairs.accepts(end.0))
        .map(|end| end.1))
}
