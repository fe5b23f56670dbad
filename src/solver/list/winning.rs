//! The winning moves that a rule over a list gives, found from its totals in one pass over the members.

use super::subsets::Subsets;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::lists::{Action, Change, Condition, ListMoves, Reach, Total, Totals};
use crate::solver::splice::{Distinct, Splice};
use crate::solver::view::{View, Wanted};

/// What one player aims at.
pub(super) struct Goal {
    totals: Vec<Total>,
    opponent_wins: Condition,
    /// Where each change of one member wins: without a rest of the list, and with one.
    wanted: Vec<[Wanted; 2]>,
}

impl Goal {
    pub fn new(
        moves: &ListMoves,
        mover: Player,
        opponent_wins: &Expr,
        budget: &Budget,
    ) -> Result<Self> {
        let totals = Totals::new(moves.list);
        let opponent_wins = totals.condition(opponent_wins)?;
        let totals = totals.all();
        let wanted = |change: &Change, has_a_rest: bool| -> Result<Wanted> {
            let after = moves.totals_with(&totals, has_a_rest, Some(change), budget)?;
            let wins = Expr::all([change.exists.clone(), !opponent_wins.at(after.as_deref())]);
            Ok(Wanted::often(wins, change, &budget.share(0.3)))
        };
        let changes = moves.actions[mover][0].changes.iter();
        let wanted = changes.map(|change| Ok([wanted(change, false)?, wanted(change, true)?]));
        Ok(Self {
            wanted: wanted.collect::<Result<_>>()?,
            totals,
            opponent_wins,
        })
    }
}

pub(super) struct Winning<'a> {
    pub goal: &'a Goal,
    pub view: View<'a>,
    /// The lists that the opponent loses, as far as they are found.
    pub targets: Distinct<'a>,
    pub budget: &'a Budget,
}

impl Winning<'_> {
    pub fn add_targets(&mut self, action: &Action) -> Result<()> {
        match action.reach {
            _ if self.view.members.is_empty() => Ok(()),
            Reach::One => self.of_one(&action.changes),
            Reach::Some => self.of_some(&action.changes[0]),
            Reach::Every => self.of_every(&action.changes[0]),
        }
    }

    fn terms(&self) -> Vec<Expr> {
        let totals = self.goal.totals.iter();
        totals.map(|total| total.term.clone()).collect()
    }

    /// What a member becomes by `change`, whether it can, and its terms then. All are 0 where it cannot.
    fn after(&self, change: &Change) -> Result<Vec<Expr>> {
        let (result, exists) = (&change.parts[0], change.exists.clone().with(Op::Ne, 0));
        let guarded = |value: Expr| Expr::If(Box::new([exists.clone(), value, Expr::int(0)]));
        let mut exprs = vec![guarded(result.clone()), exists.clone()];
        for total in &self.goal.totals {
            exprs.push(guarded(total.term_of(result, 0, self.budget)?));
        }
        Ok(exprs)
    }

    /// Takes more members, which have the totals `more`, into `totals`. That is empty while it has none.
    fn join(&self, totals: &mut Vec<Int>, more: &[Int]) -> Result<()> {
        if totals.is_empty() {
            totals.extend_from_slice(more);
            return Ok(());
        }
        for (total, (own, more)) in self.goal.totals.iter().zip(totals.iter_mut().zip(more)) {
            *own = total.join(own, more)?;
        }
        Ok(())
    }

    fn is_lost(&self, totals: Option<Vec<Expr>>) -> Result<bool> {
        let opponent_wins = self.goal.opponent_wins.at(totals.as_deref());
        Ok(!opponent_wins.holds(&self.view.values, self.budget)?)
    }

    fn of_one(&mut self, changes: &[Change]) -> Result<()> {
        let (length, totals) = (self.view.members.len(), &self.goal.totals);
        // These have a row for each member: its terms, the totals from it on, and those up to it.
        let row = |index: usize| index * totals.len()..(index + 1) * totals.len();
        let mut terms: Vec<Int> = Vec::with_capacity(length * totals.len());
        self.view.each_row(&self.terms(), self.budget, |own| {
            terms.extend_from_slice(own);
            Ok(())
        })?;
        let mut from = terms.clone();
        for index in (0..length - 1).rev() {
            for (at, total) in row(index).zip(totals) {
                from[at] = total.join(&from[at], &from[at + totals.len()])?;
            }
        }
        let mut up_to: Vec<Int> = Vec::new();

        let (mut so_far, mut rest): (Vec<Int>, Vec<Int>) = Default::default();
        for index in 0..length {
            self.view.look_at(index);
            let places = self.view.places();
            let (first, last) = (places[0], places[places.len() - 1]);
            self.budget.spend(16 + last - first)?;
            rest.clear();
            if first > 0 {
                self.join(&mut rest, &up_to[row(first - 1)])?;
            }
            for between in (first..last).filter(|place| !places.contains(place)) {
                self.join(&mut rest, &terms[row(between)])?;
            }
            if last + 1 < length {
                self.join(&mut rest, &from[row(last + 1)])?;
            }
            self.view.set_rest(&rest);
            for (change, wanted) in changes.iter().zip(&self.goal.wanted) {
                let (wanted, room) = (
                    &wanted[usize::from(places.len() < length)],
                    self.targets.room(),
                );
                for target in self.view.targets(change, wanted, room, self.budget)? {
                    self.targets.add(target);
                }
                if self.targets.room() == 0 {
                    return Ok(());
                }
            }
            self.join(&mut so_far, &terms[row(index)])?;
            up_to.extend_from_slice(&so_far);
        }
        Ok(())
    }

    fn of_every(&mut self, change: &Change) -> Result<()> {
        let length = self.view.members.len();
        let (mut target, mut totals): (Vec<Int>, Vec<Int>) = Default::default();
        self.view
            .clone()
            .each_row(&self.after(change)?, self.budget, |row| {
                if row[1].is_zero() {
                    return Ok(());
                }
                target.push(row[0].clone());
                self.join(&mut totals, &row[2..])
            })?;
        let totals = totals.into_iter().map(Expr::Const).collect();
        if target.len() == length && self.is_lost(Some(totals))? {
            self.targets.add(Splice::new(0..length, target));
        }
        Ok(())
    }

    /// The totals have finitely many values here.
    fn of_some(&mut self, change: &Change) -> Result<()> {
        let members = self.view.members;
        let mut subsets = Subsets::new(&self.goal.totals);
        let mut results: Vec<Int> = Vec::with_capacity(members.len());
        let exprs = [self.after(change)?, self.terms()].concat();
        self.view.each_row(&exprs, self.budget, |row| {
            results.push(row[0].clone());
            subsets.push(&row[1..])
        })?;
        let is_goal = |totals: Option<Vec<Expr>>| self.is_lost(totals);
        // Another action may have found some of them.
        let limit = self.targets.found.len() + self.targets.room();
        for is_changed in subsets.reaching(&is_goal, limit, self.budget)? {
            let first = is_changed.iter().position(|&own| own).unwrap_or_default();
            let last = is_changed.iter().rposition(|&own| own).unwrap_or_default();
            let span = first..last + 1;
            let pile = |at: usize| {
                if is_changed[at] {
                    &results[at]
                } else {
                    &members[at]
                }
            };
            let piles = span.clone().map(pile).cloned().collect();
            self.targets.add(Splice::new(span, piles));
        }
        Ok(())
    }
}
