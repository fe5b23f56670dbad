//! Proving that a sentence about digits says the same as a proved rule.
//!
//! People differ on how many zeros 0 ends in, so a fact has three values: true, false and open.
//! A sentence must come out right however its open facts are read.

mod pattern;
mod property;
#[cfg(test)]
mod tests;

pub(crate) use self::pattern::Pattern;
pub(crate) use self::property::Property;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::automaton::{Automaton, Digits};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::induction::Solution;
use crate::kernel::prover::Prover;
use crate::kernel::theorem::Theorem;
use crate::kernel::translate::{set_at, set_in};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Plain(Expr),
    /// The values of `terms` have the property, or lack it.
    Digits {
        property: Property,
        terms: Vec<Expr>,
        holds: bool,
    },
}

/// Of the legal positions that meet `given`, `player` moving first has the verdict `wins` just
/// where all the facts of some alternative are true, the exceptions aside.
#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub player: Player,
    pub digits: Digits,
    pub given: Expr,
    pub wins: bool,
    pub alternatives: Vec<Vec<Fact>>,
    /// Positions that lose, and positions that win, whatever the facts say.
    pub exceptions: [Vec<Vec<Int>>; 2],
}

impl Fact {
    /// Where it is false, and where it is true.
    fn sets(&self, digits: Digits, budget: &Budget) -> Result<[Automaton; 2]> {
        let (property, terms, holds) = match self {
            Self::Plain(condition) => {
                let set = set_in(digits, condition, budget)?;
                return Ok([set.clone().complement(), set]);
            }
            Self::Digits {
                property,
                terms,
                holds,
            } => (property, terms, *holds),
        };
        let floors = terms.iter().zip(property.floors(digits));
        let is_clear = Expr::all(floors.map(|(term, floor)| term.clone().with(Op::Ge, floor)));
        let clear = set_in(digits, &is_clear, budget)?;
        let having = property.machine(digits, budget)?.set(budget)?;
        let having = set_at(&having, terms, budget)?;
        let mut sets = [clear.without(&having, budget)?, clear.and(&having, budget)?];
        sets.rotate_left(usize::from(!holds));
        Ok(sets)
    }
}

impl Description {
    /// Where it calls a position lost, and where won. It may call one neither.
    fn verdicts(&self, budget: &Budget) -> Result<[Automaton; 2]> {
        let [mut none, mut some] = [true, false].map(Automaton::constant);
        for facts in &self.alternatives {
            let [mut fails, mut holds] = [false, true].map(Automaton::constant);
            for fact in facts {
                let [is_false, is_true] = fact.sets(self.digits, budget)?;
                fails = fails.or(&is_false, budget)?;
                holds = holds.and(&is_true, budget)?;
            }
            none = none.and(&fails, budget)?;
            some = some.or(&holds, budget)?;
        }
        let [lost, won] = if self.wins {
            [none, some]
        } else {
            [some, none]
        };
        let listed = |positions: &[Vec<Int>]| {
            let is_listed = Expr::any(positions.iter().map(|values| Expr::equal_to(values)));
            set_in(self.digits, &is_listed, budget)
        };
        let (losses, wins) = (listed(&self.exceptions[0])?, listed(&self.exceptions[1])?);
        Ok([
            lost.or(&losses, budget)?.without(&wins, budget)?,
            won.or(&wins, budget)?.without(&losses, budget)?,
        ])
    }
}

impl Prover {
    /// The theorem, or else the positions that the description gets wrong or leaves open.
    pub fn prove_description(
        &self,
        truth: &Theorem<Solution>,
        description: Description,
        budget: &Budget,
    ) -> Result<Result<Theorem<Description>, Automaton>> {
        let won = self.set(self.premise(truth).claim(description.player), budget)?;
        let [called_lost, called_won] = description.verdicts(budget)?;
        let wrong = self
            .legal()
            .and_where(&description.given, budget)?
            .without(&called_won.and(&won, budget)?, budget)?
            .without(&called_lost.without(&won, budget)?, budget)?;
        Ok(if wrong.is_empty() {
            Ok(truth.corollary(description))
        } else {
            Err(wrong)
        })
    }
}
