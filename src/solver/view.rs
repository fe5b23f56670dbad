//! One member of a list in view, and the lists that a change to it leaves, however many those are.

use std::ops::Range;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::frame::Space;
use crate::kernel::lists::{Change, INDEX, LENGTH, NEIGHBOURS, track};
use crate::kernel::{SPARE, set_of};

/// Where a change is looked for.
pub(super) struct Wanted {
    /// On the tracks of a view and the change's names. It implies that the change exists.
    condition: Expr,
    sets: Option<Sets>,
}

struct Sets {
    /// Where the condition holds.
    choices: Automaton,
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
            Ok(Sets { choices, places })
        };
        Self {
            sets: (!change.names.is_empty()).then(sets).and_then(Result::ok),
            condition,
        }
    }
}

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
    pub fn places(&self) -> Vec<usize> {
        let neighbours = (0..self.offsets.len()).filter_map(|number| self.place_of(number));
        let mut places: Vec<usize> = neighbours.chain([self.index]).collect();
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

    /// Up to `limit` distinct lists that `change` leaves where it is `wanted`.
    pub fn targets(
        &self,
        change: &Change,
        wanted: &Wanted,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Int>>> {
        if change.names.is_empty() {
            let is_wanted = wanted.condition.holds(&self.values, budget)?;
            let target = is_wanted.then(|| self.target(change, &self.values, budget));
            return target.into_iter().collect();
        }
        let choices: Option<Automaton> = match &wanted.sets {
            Some(sets) if !sets.places.contains(&self.values) => return Ok(Vec::new()),
            Some(sets) => Some(self.here(&sets.choices, change, budget)?),
            None => None,
        };
        let mut known: Vec<Expr> = self.values.iter().cloned().map(Expr::Const).collect();
        for &name in &change.names {
            known[name] = Expr::Var(name);
        }
        let example = |is_new: &Expr| -> Result<Option<Vec<Int>>> {
            let is_new = is_new.at(&known, budget)?;
            let Some(choices) = &choices else {
                let anywhere = Space {
                    parameters: 0..0,
                    domain: is_new,
                };
                return anywhere.example(
                    wanted.condition.at(&known, budget)?.into(),
                    SPARE,
                    budget,
                );
            };
            Ok(choices.and_where(&is_new, budget)?.example(SPARE))
        };
        let mut is_new = Expr::TRUE;
        let mut found: Vec<Vec<Int>> = Vec::new();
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

    /// The part of `set` that has the values in view on every track but the names of `change`.
    fn here(&self, set: &Automaton, change: &Change, budget: &Budget) -> Result<Automaton> {
        let tracks = set
            .tracks()
            .iter()
            .filter(|own| !change.names.contains(own));
        let is_in_view = |&own: &Track| Expr::Var(own).with(Op::Eq, self.values[own].clone());
        let in_view = set_of(&Expr::all(tracks.map(is_in_view)), budget)?;
        set.and(&in_view, budget)
    }

    fn target(&self, change: &Change, values: &[Int], budget: &Budget) -> Result<Vec<Int>> {
        budget.spend(self.members.len())?;
        let mut target = self.members.to_vec();
        for (number, result) in &change.neighbours {
            let place = self.place_of(*number);
            target[place.expect("the kernel showed that moves stay inside the list")] =
                result.eval(values, budget)?;
        }
        let parts = change.parts.iter().map(|part| part.eval(values, budget));
        let parts: Vec<Int> = parts.collect::<Result<_>>()?;
        target.splice(self.index..=self.index, parts);
        Ok(target)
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
