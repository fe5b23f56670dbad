//! The interval that the limits leave for each number of a case.
//!
//! Every interval starts as wide as it can be, and each limit narrows it by what is known of the
//! rest, round after round. A limit of an unknown form narrows nothing, which is always safe.

use super::inequality::Isolated;
use super::intervals::{Bounds, ListBounds};
use super::places::goes_by_index;
use super::signs::{self, SignError};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, List, Op, Unary};
use crate::kernel::game::{Field, InputList, Limit, PileList, Problem, Total};

/// Enough to pass a bound along a chain of all the names.
const ROUNDS: usize = 30;

/// Fills in the bounds of `problem`. Its first `width` variables are so many `piles` and then the parameters.
/// The `signed` piles have a lower end only if the limits give one.
pub(crate) fn narrow(
    problem: &mut Problem,
    piles: usize,
    width: usize,
    signed: &[Field],
) -> Result<(), SignError> {
    let lists = (0..problem.lists.len()).filter(|&list| problem.lists[list].is_parameter);
    let parameters: Vec<Field> = (piles..width)
        .map(Field::Number)
        .chain(lists.map(Field::List))
        .collect();
    let all: Vec<Field> = (0..problem.variables.len())
        .map(Field::Number)
        .chain((0..problem.lists.len()).map(Field::List))
        .collect();
    let (floored, floorless): (Vec<Field>, Vec<Field>) = all
        .iter()
        .partition(|&&field| signs::has_a_floor(problem, field));

    problem.bounds = vec![Interval::default(); problem.variables.len()];
    let counts = problem
        .lists
        .iter()
        .map(|list| list.length)
        .chain(problem.counts());
    let natural: Vec<Field> = (0..piles)
        .chain(counts)
        .map(Field::Number)
        .chain(
            parameters
                .iter()
                .copied()
                .filter(|field| floorless.contains(field)),
        )
        .collect();
    // A number may be negative only if the limits say how far. A floor may rest on another number's.
    for fields in [natural, floorless, floored] {
        for field in fields.into_iter().filter(|field| !signed.contains(field)) {
            problem.bounds_mut(field).low.get_or_insert(Int::ZERO);
        }
        propagate(problem);
    }
    all.iter()
        .filter(|field| !signed.contains(field))
        .try_for_each(|&field| signs::expect_floor_kept(problem, field, piles))?;
    (problem.signed, problem.signed_others) = all
        .into_iter()
        .filter(|&field| !problem.bounds_of(field).never_below(0))
        .partition(|field| parameters.contains(field));

    // A total of what is never negative is a limit on each case too.
    let lists = problem.list_bounds();
    for Total { term, most, text } in &problem.totals {
        if Bounds::new(&problem.bounds, &lists).of(term).never_below(0) {
            problem.limits.push(Limit {
                condition: term.clone().with(Op::Le, most.clone()),
                text: text.clone(),
            });
        }
    }
    Ok(())
}

/// Gives the variable that stands for one pile of the list the bounds of the starting piles.
pub(crate) fn bound_the_member(problem: &mut Problem, list: &PileList, member: usize) {
    let lists = problem.list_bounds();
    let members = match &list.start {
        Some(start) => {
            Bounds::new(&problem.bounds, &lists)
                .of_any_size()
                .of_list(start)
                .members
        }
        None => lists[list.id].members.clone(),
    };
    problem.bounds[member] = match list.is_signed {
        true => members,
        false => members.intersection(Interval::at_least(0)),
    };
}

fn propagate(problem: &mut Problem) {
    for _ in 0..ROUNDS {
        let lists = problem.list_bounds();
        let known = Bounds::new(&problem.bounds, &lists).of_any_size();
        let mut found: Vec<(Field, Interval)> = Vec::new();
        for limit in &problem.limits {
            from_condition(&limit.condition, None, &known, &mut found);
        }
        found.extend(from_places(problem, &lists));
        for total in &problem.totals {
            if known.of(&total.term).never_below(0) {
                from_condition(
                    &total.term.clone().with(Op::Le, total.most.clone()),
                    None,
                    &known,
                    &mut found,
                );
            }
        }
        for (pile, value) in &problem.start {
            found.push((Field::Number(*pile), known.of(value)));
        }
        let mut has_narrowed = false;
        for (subject, interval) in found {
            let bounds = problem.bounds_mut(subject);
            let narrowed = bounds.clone().intersection(interval);
            has_narrowed |= narrowed != *bounds;
            *bounds = narrowed;
        }
        if !has_narrowed {
            return;
        }
    }
}

/// What the limits that go index by index, as `l < r` does, say of the members.
fn from_places(problem: &Problem, lists: &[ListBounds]) -> Vec<(Field, Interval)> {
    let variables = problem.bounds_at_a_place();
    let known = Bounds::new(&variables, lists).of_any_size();
    let conditions = problem.limits.iter().map(|limit| &limit.condition);
    let mut found: Vec<(Field, Interval)> = Vec::new();
    for condition in conditions.filter(|condition| goes_by_index(condition)) {
        if let Some(condition) = problem.at_one_place(condition) {
            from_condition(&condition, None, &known, &mut found);
        }
    }
    // Nothing is learnt of anything else, since there may be no place.
    let of_a_member = |(field, interval): (Field, Interval)| match field {
        Field::Number(variable) => Some((Field::List(problem.list_of_member(variable)?), interval)),
        Field::List(_) => None,
    };
    found.into_iter().filter_map(of_a_member).collect()
}

/// Adds what `condition` says. Within "for all members", `member` is the binder and its list, and
/// nothing is learnt of anything else, since the list may be empty.
fn from_condition(
    condition: &Expr,
    member: Option<(usize, usize)>,
    known: &Bounds<'_>,
    found: &mut Vec<(Field, Interval)>,
) {
    match condition {
        Expr::And(parts) => parts
            .iter()
            .for_each(|part| from_condition(part, member, known, found)),
        Expr::Or(parts) => {
            let said = |part: &Expr| {
                let mut own: Vec<(Field, Interval)> = Vec::new();
                from_condition(part, member, known, &mut own);
                own
            };
            let each: Vec<Vec<(Field, Interval)>> = parts.iter().map(said).collect();
            let within = |own: &Vec<(Field, Interval)>, field: Field| {
                let intervals = own.iter().filter(|found| found.0 == field);
                intervals
                    .map(|found| found.1.clone())
                    .fold(Interval::default(), Interval::intersection)
            };
            for &(field, _) in &each[0] {
                let intervals = each.iter().map(|own| within(own, field));
                found.extend(intervals.reduce(Interval::union).map(|any| (field, any)));
            }
        }
        Expr::In(term, values) if let [least, .., greatest] = &values[..] => {
            from_term(
                term,
                Interval::new(least.clone(), greatest.clone()),
                member,
                known,
                found,
            );
        }
        Expr::Fold(Fold::All, list) => {
            // Members that the user fixed are there for sure, so the extreme ones speak of the rest.
            if let List::Generator(each) = &**list
                && let (List::Values(values), Some(true)) = (&each.source, each.condition.as_bool())
            {
                for value in values.iter().min().into_iter().chain(values.iter().max()) {
                    let known =
                        known.binding(each.binder, Interval::new(value.clone(), value.clone()));
                    from_condition(&each.element, member, &known, found);
                }
            }
            if let (List::Generator(each), None) = (&**list, member)
                && let (List::Var(list, _), Some(true)) = (&each.source, each.condition.as_bool())
            {
                let members = known.of_list(&each.source).members;
                from_condition(
                    &each.element,
                    Some((each.binder, *list)),
                    &known.binding(each.binder, members),
                    found,
                );
            }
        }
        _ => {
            for sum in condition
                .inequalities()
                .unwrap_or_default()
                .iter()
                .filter(|sum| sum.terms.len() <= ROUNDS)
            {
                for term in sum.terms.keys() {
                    if let Some(interval) =
                        Isolated::of(term, sum).and_then(|end| end.interval(known))
                    {
                        from_term(term, interval, member, known, found);
                    }
                }
            }
        }
    }
}

/// Adds what follows from `term` lying in `interval`.
fn from_term(
    term: &Expr,
    interval: Interval,
    member: Option<(usize, usize)>,
    known: &Bounds<'_>,
    found: &mut Vec<(Field, Interval)>,
) {
    let mut within =
        |part: &Expr, interval: Interval| from_term(part, interval, member, known, found);
    let at_most = Interval {
        low: None,
        ..interval.clone()
    };
    let at_least = Interval {
        high: None,
        ..interval.clone()
    };
    match (term, &interval.high) {
        (Expr::Var(variable), _) if member.is_none() => {
            found.push((Field::Number(*variable), interval))
        }
        (Expr::Bound(binder), _)
            if let Some((own, list)) = member
                && own == *binder =>
        {
            found.push((Field::List(list), interval))
        }
        (Expr::Unary(Unary::Abs, operand), Some(high)) => {
            within(operand, Interval::new(-high, high.clone()))
        }
        (Expr::Binary(op @ (Op::Min | Op::Max), left, right), _) => {
            let each = if *op == Op::Max { at_most } else { at_least };
            within(left, each.clone());
            within(right, each);
        }
        (Expr::Binary(Op::Mul, left, right), Some(high)) if !high.is_negative() => {
            for (part, other) in [(left, right), (right, left)] {
                if let Some(least) = known.of(other).low.filter(Int::is_positive) {
                    within(part, Interval::at_most(high.div_floor(&least)));
                }
            }
        }
        (Expr::Fold(fold, list), _) if let (List::Var(index, _), None) = (&**list, member) => {
            match fold {
                Fold::Max => found.push((Field::List(*index), at_most)),
                Fold::Min => found.push((Field::List(*index), at_least)),
                Fold::Sum if known.of_list(list).members.never_below(0) => {
                    found.push((Field::List(*index), at_most))
                }
                _ => {}
            }
        }
        _ => {}
    }
}

impl Problem {
    /// The bounds of a number, or of a list's members.
    pub fn bounds_of(&self, field: Field) -> &Interval {
        match field {
            Field::Number(variable) => &self.bounds[variable],
            Field::List(list) => &self.lists[list].bounds,
        }
    }

    fn bounds_mut(&mut self, field: Field) -> &mut Interval {
        match field {
            Field::Number(variable) => &mut self.bounds[variable],
            Field::List(list) => &mut self.lists[list].bounds,
        }
    }

    /// The bounds of each list's length and members.
    pub fn list_bounds(&self) -> Vec<ListBounds> {
        let bounds = |list: &InputList| ListBounds {
            length: self.bounds[list.length].clone(),
            members: list.bounds.clone(),
        };
        self.lists.iter().map(bounds).collect()
    }
}
