//! Which members of a list to change together, so that its totals take a wanted value.
//!
//! The totals have finitely many values. So the members are of few kinds, and what is worked out for one serves all of its kind.

use std::collections::hash_map::Entry;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::lists::{Monoid, Total, Value};

/// The totals of some members after a move, and whether any of them changed.
type Outcome = (Value, bool);

const NOTHING: Outcome = (Monoid::EMPTY, false);

/// Numbers different things as they come.
type Numbered<T> = IndexSet<T, FxBuildHasher>;

pub(super) struct Subsets {
    monoid: Monoid,
    kinds: Numbered<Vec<Int>>,
    /// For each kind: its outcome if it changes, unless it cannot, and then if it stays.
    options: Vec<Vec<Outcome>>,
    /// The kind of each member.
    members: Vec<usize>,
}

impl Subsets {
    pub fn new(totals: &[Total]) -> Self {
        Self {
            monoid: Monoid::new(totals),
            kinds: Numbered::default(),
            options: Vec::new(),
            members: Vec::new(),
        }
    }

    /// Adds a member. Its `kind` is whether it can change, its terms if it does, and its terms as it is.
    pub fn push(&mut self, kind: &[Int]) -> Result<()> {
        if let Some(known) = self.kinds.get_index_of(kind) {
            self.members.push(known);
            return Ok(());
        }
        let (changed, staying) = kind[1..].split_at(kind.len() / 2);
        let mut options: Vec<Outcome> = Vec::new();
        if !kind[0].is_zero() {
            options.push((self.monoid.number(changed.to_vec())?, true));
        }
        options.push((self.monoid.number(staying.to_vec())?, false));
        self.options.push(options);
        self.members.push(self.kinds.insert_full(kind.to_vec()).0);
        Ok(())
    }

    /// Up to `limit` ways to change some members that leave totals which are a goal. Each says which members change.
    pub fn reaching(
        mut self,
        is_goal: &dyn Fn(Option<Vec<Expr>>) -> Result<bool>,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<bool>>> {
        let (sets, from) = self.outcomes_from(budget)?;
        let mut goals: Vec<Outcome> = Vec::new();
        for &(value, is_changed) in &sets[from[0]] {
            if is_changed && is_goal(self.monoid.totals(value))? {
                goals.push((value, true));
            }
        }

        // A member changes or stays only if the later ones can then still reach a goal.
        let mut ways: FxHashMap<(Outcome, usize, usize), Vec<(bool, Outcome)>> =
            FxHashMap::default();
        let mut found: Vec<Vec<bool>> = Vec::new();
        let mut subset: Vec<bool> = Vec::new();
        // Each way to go on: how much of the subset it keeps, whether the next member changes, and the outcome so far.
        let mut open: Vec<(usize, Option<bool>, Outcome)> = vec![(0, None, NOTHING)];
        while found.len() < limit
            && !goals.is_empty()
            && let Some((kept, is_changed, so_far)) = open.pop()
        {
            budget.spend(2)?;
            subset.truncate(kept);
            subset.extend(is_changed);
            let Some(&kind) = self.members.get(subset.len()) else {
                found.push(subset.clone());
                continue;
            };
            let later = from[subset.len() + 1];
            let own = match ways.entry((so_far, kind, later)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(self.ways(so_far, kind, &sets[later], &goals, budget)?)
                }
            };
            open.extend(
                own.iter()
                    .map(|&(is_changed, next)| (subset.len(), Some(is_changed), next)),
            );
        }
        Ok(found)
    }

    /// Sets of outcomes, and for each index the one that the members from there on can have.
    fn outcomes_from(&mut self, budget: &Budget) -> Result<(Numbered<Vec<Outcome>>, Vec<usize>)> {
        let mut sets = Numbered::from_iter([vec![NOTHING]]);
        let mut known: FxHashMap<(usize, usize), usize> = FxHashMap::default();
        let mut from: Vec<usize> = vec![0; self.members.len() + 1];
        for (index, &kind) in self.members.iter().enumerate().rev() {
            budget.spend(1)?;
            let later = from[index + 1];
            from[index] = match known.entry((kind, later)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let mut outcomes: Vec<Outcome> = Vec::new();
                    for &outcome in &sets[later] {
                        for &own in &self.options[kind] {
                            outcomes.push(join(&mut self.monoid, own, outcome, budget)?);
                        }
                    }
                    outcomes.sort_unstable();
                    outcomes.dedup();
                    *new.insert(sets.insert_full(outcomes).0)
                }
            };
        }
        Ok((sets, from))
    }

    /// The options of a member of `kind` after which one of the `later` outcomes makes a goal, each with the outcome so far.
    fn ways(
        &mut self,
        so_far: Outcome,
        kind: usize,
        later: &[Outcome],
        goals: &[Outcome],
        budget: &Budget,
    ) -> Result<Vec<(bool, Outcome)>> {
        let mut ways: Vec<(bool, Outcome)> = Vec::new();
        for &own in &self.options[kind] {
            let next = join(&mut self.monoid, so_far, own, budget)?;
            for &later in later {
                if goals.contains(&join(&mut self.monoid, next, later, budget)?) {
                    ways.push((own.1, next));
                    break;
                }
            }
        }
        Ok(ways)
    }
}

fn join(monoid: &mut Monoid, one: Outcome, other: Outcome, budget: &Budget) -> Result<Outcome> {
    budget.spend(2)?;
    Ok((monoid.join(one.0, other.0)?, one.1 || other.1))
}
