//! The totals that lists can have, as sets that grow by one member at a time.

use super::{INDEX, MAX_TOTALS, NEXT, Total, track};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::translate::set_of;

/// Totals that still take new values on lists this long are taken to do so for ever.
pub(super) const MAX_LENGTH: usize = 40;

pub(super) fn endless() -> Error {
    Error::undecided("the totals in the rule take new values on ever longer lists")
}

/// A set of members has the member and its index. A set of lists has their totals. Any other track of
/// either, such as a parameter, is the same for all the members of a list.
pub(super) struct Growth<'a> {
    totals: &'a [Total],
    /// For each total, where [`NEXT`] holds it with one more member.
    steps: Vec<Automaton>,
    budget: &'a Budget,
}

fn is_of_the_member(track: Track) -> bool {
    track == 0 || track == INDEX
}

impl<'a> Growth<'a> {
    pub fn new(totals: &'a [Total], budget: &'a Budget) -> Result<Self> {
        let step = |(index, total): (usize, &Total)| {
            let longer = total.joined(Expr::Var(track(index)), total.term.clone());
            set_of(&Expr::Var(NEXT).op(Op::Eq, longer), budget)
        };
        Ok(Self {
            totals,
            steps: totals.iter().enumerate().map(step).collect::<Result<_>>()?,
            budget,
        })
    }

    /// The lists of one of `members`.
    pub fn alone(&self, members: &Automaton) -> Result<Automaton> {
        let mut set = members.clone();
        for (index, total) in self.totals.iter().enumerate() {
            let is_own = Expr::Var(track(index)).op(Op::Eq, total.term.clone());
            set = set.and_where(&is_own, self.budget)?;
        }
        set.exists(is_of_the_member, self.budget)
    }

    /// Each of `lists` with one of `members` more.
    pub fn longer(&self, lists: &Automaton, members: &Automaton) -> Result<Automaton> {
        let mut set = lists.and(members, self.budget)?;
        for (index, step) in self.steps.iter().enumerate() {
            set = set
                .and(step, self.budget)?
                .exists(|own| own == track(index), self.budget)?
                .renamed(|own| if own == NEXT { track(index) } else { own });
        }
        set.exists(is_of_the_member, self.budget)
    }

    /// The lists that have one of `first`, and any number of `others`.
    pub fn all(&self, first: &Automaton, others: &Automaton) -> Result<Automaton> {
        let mut seen = self.alone(first)?;
        for _ in 0..MAX_LENGTH {
            let longer = self.longer(&seen, others)?;
            if longer.without(&seen, self.budget)?.is_empty() {
                return Ok(seen);
            }
            seen = seen.or(&longer, self.budget)?;
        }
        Err(endless())
    }

    /// A list of `members` that has the numbers and totals of `tuple`, which is in the last of the sets `by_length`.
    pub fn list_with(
        &self,
        mut tuple: Vec<Int>,
        members: &Automaton,
        by_length: &[Automaton],
    ) -> Result<Vec<Int>> {
        let lost = || Error::undecided("a list with the totals that were found was lost");
        let mut list: Vec<Int> = Vec::new();
        for before in (0..by_length.len()).rev() {
            let mut ways = members.clone();
            if before > 0 {
                ways = ways.and(&by_length[before - 1], self.budget)?;
            }
            for (index, total) in self.totals.iter().enumerate() {
                let whole = if before > 0 {
                    total.joined(Expr::Var(track(index)), total.term.clone())
                } else {
                    total.term.clone()
                };
                let is_as_found = whole.with(Op::Eq, tuple[track(index)].clone());
                ways = ways.and_where(&is_as_found, self.budget)?;
            }
            for number in ways.tracks().to_vec() {
                if number < track(0) && !is_of_the_member(number) {
                    let is_as_found = Expr::Var(number).with(Op::Eq, tuple[number].clone());
                    ways = ways.and_where(&is_as_found, self.budget)?;
                }
            }
            let way = ways.example(track(MAX_TOTALS)).ok_or_else(lost)?;
            tuple[track(0)..].clone_from_slice(&way[track(0)..]);
            list.push(way[0].clone());
        }
        list.sort();
        Ok(list)
    }
}
