//! The winning moves that a rule over a list gives, found from its totals in one pass over the members.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::lists::{
    Action, Change, Condition, ListMoves, Monoid, Reach, Total, Totals, Value,
};
use crate::solver::view::{View, Wanted};

/// Each total of some members. It is missing if there are none.
type Joined = Option<Vec<Int>>;

/// The totals of some members after a move, and whether any of them changed.
type Outcome = (Value, bool);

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
    pub budget: &'a Budget,
}

impl Winning<'_> {
    /// Up to `limit` lists that `action` leaves and that the opponent loses. Two may be the same.
    pub fn targets(&mut self, action: &Action, limit: usize) -> Result<Vec<Vec<Int>>> {
        match action.reach {
            Reach::One => self.of_one(&action.changes, limit),
            Reach::Some => self.of_some(&action.changes[0], limit),
            Reach::Every => Ok(self.of_every(&action.changes[0])?.into_iter().collect()),
        }
    }

    /// The terms of `member`, if it stood at the place in view.
    fn terms(&mut self, member: Int) -> Result<Vec<Int>> {
        let own = std::mem::replace(&mut self.view.values[0], member);
        let term = |total: &Total| total.term.eval(&self.view.values, self.budget);
        let terms = self.goal.totals.iter().map(term).collect();
        self.view.values[0] = own;
        terms
    }

    fn join(&self, one: &Joined, other: &Joined) -> Result<Joined> {
        let (Some(ones), Some(others)) = (one, other) else {
            return Ok(one.clone().or_else(|| other.clone()));
        };
        let pairs = self.goal.totals.iter().zip(ones.iter().zip(others));
        let joined = pairs.map(|(total, (one, other))| total.join(one, other));
        joined.collect::<Result<_>>().map(Some)
    }

    fn is_lost(&self, totals: Option<Vec<Expr>>) -> Result<bool> {
        let opponent_wins = self.goal.opponent_wins.at(totals.as_deref());
        Ok(!opponent_wins.holds(&self.view.values, self.budget)?)
    }

    fn of_one(&mut self, changes: &[Change], limit: usize) -> Result<Vec<Vec<Int>>> {
        let members = self.view.members;
        let mut terms: Vec<Joined> = Vec::new();
        let mut before: Vec<Joined> = vec![None];
        for (index, member) in members.iter().enumerate() {
            self.view.look_at(index);
            terms.push(Some(self.terms(member.clone())?));
            before.push(self.join(&before[index], &terms[index])?);
        }
        let mut from: Vec<Joined> = vec![None; members.len() + 1];
        for index in (0..members.len()).rev() {
            from[index] = self.join(&terms[index], &from[index + 1])?;
        }

        let mut found: Vec<Vec<Int>> = Vec::new();
        for index in 0..members.len() {
            self.view.look_at(index);
            let places = self.view.places();
            let (first, last) = (places[0], places[places.len() - 1]);
            self.budget.spend(1 + last - first)?;
            let mut rest = self.join(&before[first], &from[last + 1])?;
            for between in (first..last).filter(|place| !places.contains(place)) {
                rest = self.join(&rest, &terms[between])?;
            }
            self.view.set_rest(rest.as_deref().unwrap_or_default());
            for (change, wanted) in changes.iter().zip(&self.goal.wanted) {
                let wanted = &wanted[usize::from(rest.is_some())];
                for target in self
                    .view
                    .targets(change, wanted, limit - found.len(), self.budget)?
                {
                    if !found.contains(&target) {
                        found.push(target);
                    }
                }
                if found.len() >= limit {
                    return Ok(found);
                }
            }
        }
        Ok(found)
    }

    fn of_every(&mut self, change: &Change) -> Result<Option<Vec<Int>>> {
        let mut target: Vec<Int> = Vec::new();
        let mut totals: Joined = None;
        for index in 0..self.view.members.len() {
            self.view.look_at(index);
            let Some(result) = self.view.result(change, self.budget)? else {
                return Ok(None);
            };
            let terms = Some(self.terms(result.clone())?);
            totals = self.join(&totals, &terms)?;
            target.push(result);
        }
        let Some(totals) = totals else {
            return Ok(None);
        };
        let is_lost = self.is_lost(Some(totals.into_iter().map(Expr::Const).collect()))?;
        Ok(is_lost.then_some(target))
    }

    /// The totals have finitely many values here. Each member changes or stays only if the later ones can then still win.
    fn of_some(&mut self, change: &Change, limit: usize) -> Result<Vec<Vec<Int>>> {
        let mut monoid = Monoid::new(&self.goal.totals);
        let mut options: Vec<Vec<(Int, Outcome)>> = Vec::new();
        for (index, member) in self.view.members.iter().enumerate() {
            self.view.look_at(index);
            let changed = self.view.result(change, self.budget)?;
            let changed = changed.map(|result| (result, true));
            let mut own: Vec<(Int, Outcome)> = Vec::new();
            for (pile, is_changed) in changed.into_iter().chain([(member.clone(), false)]) {
                let value = monoid.number(self.terms(pile.clone())?)?;
                own.push((pile, (value, is_changed)));
            }
            options.push(own);
        }
        let join = |monoid: &mut Monoid, one: Outcome, other: Outcome| -> Result<Outcome> {
            self.budget.spend(1)?;
            Ok((monoid.join(one.0, other.0)?, one.1 || other.1))
        };

        let nothing: Outcome = (Monoid::EMPTY, false);
        let mut from: Vec<Vec<Outcome>> = vec![vec![nothing]; options.len() + 1];
        for (index, own) in options.iter().enumerate().rev() {
            let mut outcomes: Vec<Outcome> = Vec::new();
            for &later in &from[index + 1] {
                for (_, outcome) in own {
                    outcomes.push(join(&mut monoid, *outcome, later)?);
                }
            }
            outcomes.sort_unstable();
            outcomes.dedup();
            from[index] = outcomes;
        }
        let mut goals: Vec<Outcome> = Vec::new();
        for &(value, is_changed) in &from[0] {
            if is_changed && self.is_lost(monoid.totals(value))? {
                goals.push((value, true));
            }
        }

        let mut found: Vec<Vec<Int>> = Vec::new();
        let mut target: Vec<Int> = Vec::new();
        // Each way to go on: how many piles of the target it keeps, the next pile, and the outcome so far.
        let mut open: Vec<(usize, Option<&Int>, Outcome)> = vec![(0, None, nothing)];
        while found.len() < limit
            && !goals.is_empty()
            && let Some((kept, pile, so_far)) = open.pop()
        {
            target.truncate(kept);
            target.extend(pile.cloned());
            let Some(own) = options.get(target.len()) else {
                found.push(target.clone());
                continue;
            };
            for (pile, outcome) in own {
                let next = join(&mut monoid, so_far, *outcome)?;
                for &later in &from[target.len() + 1] {
                    if goals.contains(&join(&mut monoid, next, later)?) {
                        open.push((target.len(), Some(pile), next));
                        break;
                    }
                }
            }
        }
        Ok(found)
    }
}
