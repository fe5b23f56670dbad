//! One member of a list in view, and the lists that a change to it leaves, however many those are.

use std::ops::Range;

use smallvec::SmallVec;

use super::splice::{Distinct, Splice};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::listing::Query;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::frame::Space;
use crate::kernel::lists::{Change, INDEX, LENGTH, NEIGHBOURS, track};
use crate::kernel::{SPARE, set_of};
use crate::table::Batch;

/// So many members repay the making of a batch, and go through one together.
const CHUNK: usize = 1 << 10;

/// Where a change is looked for.
pub(super) struct Wanted {
    /// On the tracks of a view and the change's names. It implies that the change exists.
    condition: Expr,
    sets: Option<Sets>,
}

struct Sets {
    /// Where the condition holds, unless a name can then be the only negative number.
    choices: Option<Automaton>,
    /// Where it does for some choice of the names.
    places: Automaton,
}

impl Wanted {
    /// To be asked of one view.
    pub fn once(condition: Expr) -> Self {
        Self {
            condition,
            sets: None,
        }
    }

    /// To be asked of many, which repays making its automata if there are any.
    pub fn often(condition: Expr, change: &Change, budget: &Budget) -> Self {
        let sets = || -> Result<Sets> {
            let choices = set_of(&condition, budget)?;
            let is_a_name = |own: Track| change.names.contains(&own);
            let places = choices.clone().exists(is_a_name, budget)?;
            let is_natural = |&own: &Track| Expr::Var(own).with(Op::Ge, 0);
            let others = choices.tracks().iter().filter(|&&own| !is_a_name(own));
            let has_a_sign = !Expr::all(change.names.iter().map(is_natural));
            let signed = Expr::all(others.map(is_natural).chain([has_a_sign]));
            let are_natural = choices.and_where(&signed, budget)?.is_empty();
            Ok(Sets {
                choices: are_natural.then_some(choices),
                places,
            })
        };
        Self {
            sets: (!change.names.is_empty()).then(sets).and_then(Result::ok),
            condition,
        }
    }
}

#[derive(Clone)]
pub(super) struct View<'a> {
    pub members: &'a [Int],
    /// Where each neighbour stands.
    offsets: &'a [i64],
    index: usize,
    /// On each track: the member, the parameters, its place, its neighbours, and last the totals of the rest.
    pub values: Vec<Int>,
}

impl<'a> View<'a> {
    /// `variables` are the game's, of which only the parameters matter.
    pub fn new(members: &'a [Int], offsets: &'a [i64], variables: &[Int]) -> Self {
        let mut values = variables.to_vec();
        values.resize(track(0), Int::ZERO);
        values[LENGTH] = members.len().into();
        Self {
            members,
            offsets,
            index: 0,
            values,
        }
    }

    pub fn look_at(&mut self, index: usize) {
        self.index = index;
        self.values[0] = self.members[index].clone();
        self.values[INDEX] = index.into();
        for number in 0..self.offsets.len() {
            let neighbour = self.place_of(number).map(|place| &self.members[place]);
            self.values[NEIGHBOURS + number] = neighbour.cloned().unwrap_or_default();
        }
    }

    pub fn set_rest(&mut self, totals: &[Int]) {
        self.values.truncate(track(0));
        self.values.extend_from_slice(totals);
    }

    /// The index of the neighbour with this number, unless the list ends before it.
    pub fn place_of(&self, neighbour: usize) -> Option<usize> {
        let offset = isize::try_from(self.offsets[neighbour]).ok()?;
        let place = self.index.checked_add_signed(offset)?;
        (place < self.members.len()).then_some(place)
    }

    /// The indices of the member and its neighbours, in order.
    pub fn places(&self) -> SmallVec<[usize; 4]> {
        let neighbours = (0..self.offsets.len()).filter_map(|number| self.place_of(number));
        let mut places: SmallVec<[usize; 4]> = neighbours.chain([self.index]).collect();
        places.sort_unstable();
        places
    }

    /// What the member becomes by a change with one part and no names, if that exists.
    pub fn result(&self, change: &Change, budget: &Budget) -> Result<Option<Int>> {
        let exists = change.exists.holds(&self.values, budget)?;
        exists
            .then(|| change.parts[0].eval(&self.values, budget))
            .transpose()
    }

    /// Shows `visit` the values of `exprs` at each member in turn. They read no neighbour and no total.
    pub fn each_row(
        &mut self,
        exprs: &[Expr],
        budget: &Budget,
        mut visit: impl FnMut(&[Int]) -> Result<()>,
    ) -> Result<()> {
        let batches = (self.members.len() >= CHUNK).then(|| self.batches(exprs, budget));
        let batches = batches.flatten();
        let mut row = vec![Int::ZERO; exprs.len()];
        for start in (0..self.members.len()).step_by(CHUNK) {
            let chunk = start..self.members.len().min(start + CHUNK);
            budget.spend(chunk.len() * (1 + exprs.len()))?;
            let columns = batches
                .as_ref()
                .and_then(|own| self.columns(own, chunk.clone()));
            for index in chunk {
                if let Some(columns) = &columns {
                    for (value, column) in row.iter_mut().zip(columns) {
                        *value = column[index - start].into();
                    }
                } else {
                    self.look_at(index);
                    for (value, expr) in row.iter_mut().zip(exprs) {
                        *value = expr.eval(&self.values, budget)?;
                    }
                }
                visit(&row)?;
            }
        }
        Ok(())
    }

    /// Each of `exprs` on a member and its index, if machine words suit them all.
    fn batches(&self, exprs: &[Expr], budget: &Budget) -> Option<Vec<Batch>> {
        let mut values: Vec<Expr> = self.values.iter().cloned().map(Expr::Const).collect();
        (values[0], values[INDEX]) = (Expr::Var(0), Expr::Var(1));
        let batch = |expr: &Expr| Batch::new(&expr.at(&values, budget).ok()?, 2);
        exprs.iter().map(batch).collect()
    }

    /// The values of each batch at the members in `chunk`, unless one is too large for it.
    fn columns(&self, batches: &[Batch], chunk: Range<usize>) -> Option<Vec<Vec<i64>>> {
        let max = batches.iter().map(|batch| batch.max).min()?;
        let mut rows: Vec<i64> = Vec::with_capacity(2 * chunk.len());
        for index in chunk {
            rows.extend([self.members[index].small()?, index as i64]);
        }
        let all_fit = rows.iter().all(|value| (0..=max).contains(value));
        all_fit.then(|| batches.iter().map(|batch| batch.values(&rows)).collect())
    }

    /// Up to `limit` distinct lists that `change` leaves where it is `wanted`.
    pub fn targets(
        &self,
        change: &Change,
        wanted: &Wanted,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Splice>> {
        if change.names.is_empty() {
            let is_wanted = wanted.condition.holds(&self.values, budget)?;
            let target = is_wanted.then(|| self.target(change, &self.values, budget));
            return target.into_iter().collect();
        }
        if let Some(Sets { choices, places }) = &wanted.sets {
            if !places.contains(&self.values) {
                return Ok(Vec::new());
            }
            if let Some(choices) = choices
                && let Some(found) = self.by_listing(change, choices, limit, budget)?
            {
                return Ok(found);
            }
        }
        self.by_examples(change, &wanted.condition, limit, budget)
    }

    /// The targets, unless a value in view cannot be listed or too many of the first `choices` leave the same.
    fn by_listing(
        &self,
        change: &Change,
        choices: &Automaton,
        limit: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Splice>>> {
        let (mut values, mut names) = (self.values.clone(), change.names.clone());
        names.sort_unstable();
        names.iter().for_each(|&name| values[name] = Int::ZERO);
        if values.iter().any(Int::is_negative) {
            return Ok(None);
        }
        let query = Query {
            fixed: &values,
            free: &names,
            max: None,
            limit,
        };
        let Ok(listed) = choices.members(&query, &mut |_| (), budget) else {
            return budget.check().map(|()| None);
        };
        let is_all = listed.len() < limit;
        let mut targets = Distinct::new(self.members, limit);
        for choice in listed {
            for (&name, value) in names.iter().zip(choice) {
                values[name] = value;
            }
            targets.add(self.target(change, &values, budget)?);
        }
        Ok((is_all || targets.room() == 0).then_some(targets.found))
    }

    /// Asks the kernel for one choice after another that meets `condition` and leaves something new.
    fn by_examples(
        &self,
        change: &Change,
        condition: &Expr,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Splice>> {
        let mut known: Vec<Expr> = self.values.iter().cloned().map(Expr::Const).collect();
        for &name in &change.names {
            known[name] = Expr::Var(name);
        }
        let example = |is_new: &Expr| -> Result<Option<Vec<Int>>> {
            let anywhere = Space {
                parameters: 0..0,
                domain: is_new.at(&known, budget)?,
            };
            anywhere.example(condition.at(&known, budget)?.into(), SPARE, budget)
        };
        let mut is_new = Expr::TRUE;
        let mut found: Vec<Splice> = Vec::new();
        while found.len() < limit
            && let Some(choice) = example(&is_new)?
        {
            let mut values = self.values.clone();
            for &name in &change.names {
                values[name] = choice[name].clone();
            }
            let mut same: Vec<Expr> = Vec::new();
            for result in change.results() {
                same.push(result.clone().with(Op::Eq, result.eval(&values, budget)?));
            }
            is_new = Expr::all([is_new, !Expr::all(same)]);
            found.push(self.target(change, &values, budget)?);
        }
        Ok(found)
    }

    fn target(&self, change: &Change, values: &[Int], budget: &Budget) -> Result<Splice> {
        let places = self.places();
        let span = places[0]..places[places.len() - 1] + 1;
        budget.spend(span.len())?;
        let mut piles = self.members[span.clone()].to_vec();
        for (number, result) in &change.neighbours {
            let place = self.place_of(*number);
            let place = place.expect("the kernel showed that moves stay inside the list");
            piles[place - span.start] = result.eval(values, budget)?;
        }
        let parts = change.parts.iter().map(|part| part.eval(values, budget));
        let parts: Vec<Int> = parts.collect::<Result<_>>()?;
        let own = self.index - span.start;
        piles.splice(own..=own, parts);
        Ok(Splice::new(span, piles))
    }
}

/// The indices of `from` where other piles in place of that one could give `to`.
pub(super) fn replaceable(from: &[Int], to: &[Int]) -> Range<usize> {
    let is_same = |(one, other): &(&Int, &Int)| one == other;
    let before = from.iter().zip(to).take_while(is_same).count();
    let backwards = from.iter().rev().zip(to.iter().rev());
    let after = backwards.take_while(is_same).count();
    from.len().saturating_sub(after + 1)..from.len().min(before + 1)
}
