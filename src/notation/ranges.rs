//! The interval that the limits leave for each number of a case.
//!
//! Every interval starts as wide as it can be, and each limit narrows it by what is known of the
//! rest, round after round. A limit of an unknown form narrows nothing, which is always safe.

use crate::base::int::Int;
use crate::kernel::expr::{Bounds, Expr, Fold, Interval, List, ListBounds, Op, Unary};
use crate::kernel::game::{InputList, Limit, ListRules, Problem, Repetition, Total};

/// Enough to pass a bound along a chain of all the names.
const ROUNDS: usize = 18;

/// What a limit is about.
#[derive(Clone, Copy)]
enum Subject {
    Variable(usize),
    Members(usize),
}

/// Fills in the bounds of `problem`, whose first `width` variables are never negative.
pub(super) fn narrow(problem: &mut Problem, width: usize) {
    problem.bounds = vec![Interval::default(); problem.variables.len()];
    problem.bounds[..width].fill(Interval::at_least(0));
    for list in &mut problem.lists {
        problem.bounds[list.length] = Interval::at_least(0);
        if list.is_parameter {
            list.bounds = Interval::at_least(0);
        }
    }
    if let Some(Repetition::Times(count)) = problem.layout.as_ref().map(|layout| layout.repetition)
    {
        problem.bounds[count] = Interval::at_least(0);
    }
    propagate(problem);
    // A number may be negative only if the limits say how far.
    let lists = problem.lists.iter_mut().map(|list| &mut list.bounds);
    for bounds in problem.bounds.iter_mut().chain(lists) {
        bounds.low.get_or_insert(Int::ZERO);
    }
    propagate(problem);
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
}

/// Gives the variable that stands for one pile of the list the bounds of the starting piles.
pub(super) fn bound_the_member(problem: &mut Problem, list: &ListRules, member: usize) {
    let lists = problem.list_bounds();
    let members = match &list.start {
        Some(start) => Bounds::new(&problem.bounds, &lists).of_list(start).members,
        None => lists[list.id].members.clone(),
    };
    problem.bounds[member] = members.intersection(Interval::at_least(0));
}

fn propagate(problem: &mut Problem) {
    for _ in 0..ROUNDS {
        let lists = problem.list_bounds();
        let known = Bounds::new(&problem.bounds, &lists);
        let mut found: Vec<(Subject, Interval)> = Vec::new();
        for limit in &problem.limits {
            from_condition(&limit.condition, None, &known, &mut found);
        }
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
            found.push((Subject::Variable(*pile), known.of(value)));
        }
        let mut has_narrowed = false;
        for (subject, interval) in found {
            let bounds = match subject {
                Subject::Variable(variable) => &mut problem.bounds[variable],
                Subject::Members(list) => &mut problem.lists[list].bounds,
            };
            let narrowed = bounds.clone().intersection(interval);
            has_narrowed |= narrowed != *bounds;
            *bounds = narrowed;
        }
        if !has_narrowed {
            return;
        }
    }
}

/// Adds what `condition` says. Within "for all members", `member` is the binder and its list, and
/// nothing is learnt of anything else, since the list may be empty.
fn from_condition(
    condition: &Expr,
    member: Option<(usize, usize)>,
    known: &Bounds<'_>,
    found: &mut Vec<(Subject, Interval)>,
) {
    match condition {
        Expr::And(parts) => parts
            .iter()
            .for_each(|part| from_condition(part, member, known, found)),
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
                // `factor * term + rest >= 0`, so `factor * term` is at least minus the most that `rest` can be.
                for (term, factor) in &sum.terms {
                    let mut rest = sum.clone();
                    rest.terms.remove(term);
                    let Some(most) = known.of(&Expr::sum(&rest)).high else {
                        continue;
                    };
                    let end = most.div_floor(&factor.abs());
                    let interval = if factor.is_positive() {
                        Interval::at_least(-&end)
                    } else {
                        Interval::at_most(end)
                    };
                    from_term(term, interval, member, known, found);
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
    found: &mut Vec<(Subject, Interval)>,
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
            found.push((Subject::Variable(*variable), interval))
        }
        (Expr::Bound(binder), _)
            if let Some((own, list)) = member
                && own == *binder =>
        {
            found.push((Subject::Members(list), interval))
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
                Fold::Max => found.push((Subject::Members(*index), at_most)),
                Fold::Min => found.push((Subject::Members(*index), at_least)),
                Fold::Sum if known.of_list(list).members.never_below(0) => {
                    found.push((Subject::Members(*index), at_most))
                }
                _ => {}
            }
        }
        _ => {}
    }
}

impl Problem {
    /// The bounds of each list's length and members.
    pub fn list_bounds(&self) -> Vec<ListBounds> {
        let bounds = |list: &InputList| ListBounds {
            length: self.bounds[list.length].clone(),
            members: list.bounds.clone(),
        };
        self.lists.iter().map(bounds).collect()
    }
}
