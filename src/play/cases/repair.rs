//! Changing a drawn list until it meets conditions that chance would not, such as distinct members.
//!
//! No condition is known by its spelling. Those on each place are met by drawing that member again. For the
//! rest, some changes are tried in turn, and one is kept if fewer conditions are then broken.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;

use super::ends::{MAX_STEPS, end, inequalities, is_settled_by};
use super::magnitude::Magnitude;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::random::{below, shuffle};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Problem, State};

/// The most draws for one member.
const MEMBER_TRIES: usize = 64;
/// The most values that changes put in or take out, and how often each change is tried.
const MAX_VALUES: usize = 8;
const ROUNDS: usize = 2;
/// About what it takes to change one member and test it.
const MEMBER_STEPS: usize = 16;

pub(super) struct Repair<'a> {
    problem: &'a Problem,
    list: usize,
    range: &'a Interval,
    /// The other lists with a member at each place.
    partners: Vec<usize>,
    /// What has a value at a place, but for this list and its member.
    known: Vec<Field>,
    on_each_place: Vec<&'a Expr>,
    on_the_whole: Vec<&'a Expr>,
    pub steps: usize,
}

enum Change {
    Distinct,
    /// Moves each member by one that equals the one before it.
    UnlikeNeighbours,
    /// Rising or falling.
    Ordered {
        is_strict: bool,
        falls: bool,
    },
    /// Moves one member by one.
    Nudge,
    /// Puts a value in place of the member that is next in size, which keeps any order.
    Include(Int),
    Exclude(Int),
    First(Int),
    Last(Int),
}

impl<'a> Repair<'a> {
    /// For those `conditions` that `list` settles together with what is `known`. Each comes with what it says of one place.
    pub fn new(
        problem: &'a Problem,
        list: usize,
        range: &'a Interval,
        known: &[Field],
        conditions: impl Iterator<Item = (&'a Expr, &'a Option<Expr>)>,
    ) -> Self {
        let is_as_long = |&other: &usize| problem.lists[other].length == problem.lists[list].length;
        let partners: Vec<usize> = known
            .iter()
            .filter_map(|field| field.list())
            .filter(is_as_long)
            .collect();
        let members = partners.iter().map(|&other| problem.member_variable(other));
        let of_a_place = members.chain([problem.index_variable()]).map(Field::Number);
        let mut repair = Self {
            problem,
            list,
            range,
            known: known.iter().copied().chain(of_a_place).collect(),
            partners,
            on_each_place: Vec::new(),
            on_the_whole: Vec::new(),
            steps: 0,
        };
        let member = Expr::Var(problem.member_variable(list));
        let with_member = [
            &repair.known[..],
            &[Field::Number(problem.member_variable(list))],
        ]
        .concat();
        let with_list = [known, &[Field::List(list)]].concat();
        // The range has seen to a plain end.
        let is_an_end = |condition: &Expr| {
            condition.inequalities().is_some_and(|sums| {
                let mut terms = sums.iter().flat_map(|sum| sum.terms.keys());
                terms.all(|term| *term == member || is_settled_by(term, known))
            })
        };
        for (whole, at_a_place) in conditions {
            match at_a_place {
                _ if !Field::List(list).is_read_by(whole) || !is_settled_by(whole, &with_list) => {}
                Some(own) if is_settled_by(own, &with_member) => {
                    repair
                        .on_each_place
                        .extend(own.conjuncts().into_iter().filter(|part| !is_an_end(part)));
                }
                _ => repair.on_the_whole.push(whole),
            }
        }
        repair
    }

    /// Whether any list within the range will do.
    pub fn is_needless(&self) -> bool {
        self.on_each_place.is_empty() && self.on_the_whole.is_empty()
    }

    /// Changes the list in `case`. It fails if a condition is known to be broken still.
    pub fn run(&mut self, case: &mut State, size: Magnitude, rng: &mut Rng) -> Option<()> {
        self.mend_members(case, size, rng)?;
        let Some(mut broken) = self.broken(case).filter(|&broken| broken > 0) else {
            return Some(());
        };
        let changes = self.changes(case);
        for change in changes.iter().cycle().take(ROUNDS * changes.len()) {
            let mut members = case.lists[self.list].to_vec();
            self.steps += MEMBER_STEPS * members.len();
            if change.apply(&mut members, self.range, rng).is_none() {
                continue;
            }
            let before = std::mem::replace(&mut case.lists[self.list], members.into());
            match self
                .mend_members(case, size, rng)
                .map(|()| self.broken(case))
            {
                Some(None | Some(0)) => return Some(()),
                Some(Some(fewer)) if fewer < broken => broken = fewer,
                _ => case.lists[self.list] = before,
            }
        }
        None
    }

    /// How many conditions on the whole list `case` breaks, unless one takes too long to tell.
    fn broken(&self, case: &State) -> Option<usize> {
        let steps = MAX_STEPS + (MEMBER_STEPS * MEMBER_STEPS * case.lists[self.list].len()) as u64;
        let is_broken = |condition: &&Expr| match case.holds(condition, &Budget::of_steps(steps)) {
            Err(error) if error.is_undecided() => None,
            holds => Some(usize::from(!holds.unwrap_or(false))),
        };
        self.on_the_whole.iter().map(is_broken).sum()
    }

    /// Draws again each member that breaks a condition on its place.
    fn mend_members(&mut self, case: &mut State, size: Magnitude, rng: &mut Rng) -> Option<()> {
        if self.on_each_place.is_empty() {
            return Some(());
        }
        let problem = self.problem;
        let own = problem.member_variable(self.list);
        let sums = inequalities(self.on_each_place.iter().copied());
        let mut members = case.lists[self.list].to_vec();
        let budget =
            Budget::of_steps(MAX_STEPS + (MEMBER_TRIES * MEMBER_STEPS * members.len()) as u64);
        let fits = |place: &State| {
            self.on_each_place
                .iter()
                .all(|own| place.holds(own, &budget).unwrap_or(false))
        };
        let mut place = case.clone();
        place.values.resize(problem.index_variable() + 1, Int::ZERO);
        self.steps += MEMBER_STEPS * members.len();
        for (index, member) in members.iter_mut().enumerate() {
            for &other in &self.partners {
                place.values[problem.member_variable(other)] =
                    case.lists[other].get(index)?.clone();
            }
            place.values[problem.index_variable()] = index.into();
            place.values[own] = member.clone();
            if fits(&place) {
                continue;
            }
            let ends = sums
                .iter()
                .filter_map(|sum| end(sum, &Expr::Var(own), &place, &self.known));
            let range = ends.fold(self.range.clone(), Interval::intersection);
            let sizes = [size, Magnitude::Large, Magnitude::Any, Magnitude::Large];
            *member = sizes
                .into_iter()
                .cycle()
                .take(MEMBER_TRIES)
                .find_map(|size| {
                    place.values[own] = size.pick(&range, rng)?;
                    fits(&place).then(|| place.values[own].clone())
                })?;
        }
        case.lists[self.list] = Arc::from(members);
        Some(())
    }

    /// The changes that keep the most of a list come first. Their values are the numbers in the conditions, and the ends.
    fn changes(&self, case: &State) -> Vec<Change> {
        let nodes = self
            .on_the_whole
            .iter()
            .flat_map(|condition| condition.nodes());
        let named = nodes.flat_map(|node| match node {
            Expr::Const(value) => vec![value.clone()],
            Expr::Var(variable) => vec![case.values[*variable].clone()],
            Expr::In(_, values) => values.to_vec(),
            _ => Vec::new(),
        });
        let mut seen: BTreeSet<Int> = BTreeSet::new();
        let values = named
            .chain(self.range.low.clone())
            .chain(self.range.high.clone());
        let values =
            values.filter(|value| self.range.contains(value) && seen.insert(value.clone()));
        let ordered = [(false, false), (true, false), (false, true), (true, true)]
            .map(|(is_strict, falls)| Change::Ordered { is_strict, falls });
        let with_values = values.take(MAX_VALUES).flat_map(|value| {
            [
                Change::Include,
                Change::Exclude,
                Change::First,
                Change::Last,
            ]
            .map(|change| change(value.clone()))
        });
        [Change::Nudge, Change::UnlikeNeighbours, Change::Distinct]
            .into_iter()
            .chain(ordered)
            .chain(with_values)
            .collect()
    }
}

impl Change {
    /// It fails if `members` cannot be changed so within `range`.
    fn apply(&self, members: &mut [Int], range: &Interval, rng: &mut Rng) -> Option<()> {
        match self {
            Self::Distinct => {
                members.sort();
                spread(members, range)?;
                shuffle(rng, members);
            }
            Self::Ordered { is_strict, falls } => {
                members.sort();
                if *is_strict {
                    spread(members, range)?;
                }
                if *falls {
                    members.reverse();
                }
            }
            Self::Nudge => nudge(members.get_mut(below(rng, members.len().max(1)))?, range)?,
            Self::UnlikeNeighbours => {
                for at in 1..members.len() {
                    if members[at] == members[at - 1] {
                        nudge(&mut members[at], range)?;
                    }
                }
            }
            Self::Include(value) => {
                let distance = |member: &&mut Int| (&**member - value).abs();
                *members.iter_mut().min_by_key(distance)? = value.clone();
            }
            Self::Exclude(value) => {
                let taken: BTreeSet<Int> = members.iter().cloned().collect();
                let steps = (1..=members.len() as i64).flat_map(|step| [step, -step]);
                let mut near = steps
                    .map(|step| value + &step.into())
                    .filter(|other| range.contains(other));
                let nearest = near.clone().next()?;
                let other = near.find(|other| !taken.contains(other));
                // With repeats, the nearest value keeps any order. Without, a free one keeps them distinct.
                let other = other
                    .filter(|_| taken.len() == members.len())
                    .unwrap_or(nearest);
                members
                    .iter_mut()
                    .filter(|member| *member == value)
                    .for_each(|member| *member = other.clone());
            }
            Self::First(value) => put_at(members, 0, value)?,
            Self::Last(value) => put_at(members, members.len().checked_sub(1)?, value)?,
        }
        Some(())
    }
}

fn nudge(member: &mut Int, range: &Interval) -> Option<()> {
    let near = [&*member + &Int::ONE, &*member - &Int::ONE];
    *member = near.into_iter().find(|value| range.contains(value))?;
    Some(())
}

/// If `value` is a member already, the two change places.
fn put_at(members: &mut [Int], index: usize, value: &Int) -> Option<()> {
    match members.iter().position(|member| member == value) {
        Some(place) => members.swap(place, index),
        None => *members.get_mut(index)? = value.clone(),
    }
    Some(())
}

/// Moves sorted `members` as little as makes them distinct. If `range` has too few values, it leaves them and fails.
pub(super) fn spread(members: &mut [Int], range: &Interval) -> Option<()> {
    let (low, high) = range.low.as_ref().zip(range.high.as_ref())?;
    let mut top = &(high + &Int::ONE) - &members.len().into();
    if top < *low {
        return None;
    }
    let mut least = low.clone();
    for member in members {
        *member = member.clone().max(least).min(top.clone());
        (least, top) = (&*member + &Int::ONE, &top + &Int::ONE);
    }
    Some(())
}
