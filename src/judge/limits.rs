//! Holding an input to its limits, and saying which value breaks one.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text;
use crate::kernel::expr::{Expr, Fold, Generator, List, Op};
use crate::kernel::game::{Field, Limit, Problem, State};

/// The sums that `total(...)` bounds, over one file so far. Each has the level of the layout whose rounds add to it.
#[derive(Clone)]
pub(crate) struct FileTotals(Vec<(usize, Int)>);

impl FileTotals {
    /// Without a layout, all are at level 0.
    pub fn new(problem: &Problem) -> Self {
        let level = |term: &Expr| {
            problem
                .layout
                .as_ref()
                .map_or(0, |layout| layout.level_read_by(term))
        };
        Self(
            problem
                .totals
                .iter()
                .map(|total| (level(&total.term), Int::ZERO))
                .collect(),
        )
    }

    /// Adds a round of `level`.
    pub fn add(
        &mut self,
        problem: &Problem,
        level: usize,
        case: &State,
        budget: &Budget,
    ) -> Result<()> {
        let totals = problem.totals.iter().zip(&mut self.0);
        for (total, (_, sum)) in totals.filter(|(_, own)| own.0 == level) {
            *sum = &*sum + &case.eval(&total.term, budget)?;
            if *sum > total.most {
                return Err(Error::input(format!(
                    "the limit `{}` is broken: with this case the total is {sum}",
                    total.text
                )));
            }
        }
        Ok(())
    }

    /// Adds the first `rounds`, up to one that has no term or breaks a limit, and counts them. `terms` has the number of
    /// each total that they add to, with its term in each round.
    pub(super) fn add_while_within(
        &mut self,
        problem: &Problem,
        terms: &[(usize, Vec<i64>)],
        mut rounds: usize,
    ) -> usize {
        for (number, terms) in terms {
            let room = &problem.totals[*number].most - &self.0[*number].1;

            let sums = terms.iter().scan(0_i64, |sum, &term| {
                *sum = sum.checked_add(term)?;
                Some(*sum)
            });
            rounds = sums
                .take(rounds)
                .take_while(|&sum| Int::Small(sum) <= room)
                .count();
        }
        for (number, terms) in terms {
            let sum = &mut self.0[*number].1;
            *sum = &*sum + &terms[..rounds].iter().sum::<i64>().into();
        }
        rounds
    }
}

/// The list, if `limit` compares each of its members with one value. Its least and greatest then settle it.
pub(super) fn ranged_list(limit: &Limit) -> Option<usize> {
    let Expr::Fold(Fold::All, members) = &limit.condition else {
        return None;
    };
    let List::Generator(each) = &**members else {
        return None;
    };
    let (List::Var(list, _), Expr::Binary(Op::Lt | Op::Le | Op::Gt | Op::Ge, left, right)) =
        (&each.source, &each.element)
    else {
        return None;
    };
    let member = Expr::Bound(each.binder);
    let is_end = |side: &Expr| !side.has_lists() && !side.nodes().contains(&&member);
    let compares = (**left == member && is_end(right)) || (**right == member && is_end(left));
    (compares && each.condition == Expr::TRUE).then_some(*list)
}

/// The members that first break `limit`, each as a list and an index, if it goes through a list or its indices.
pub(super) fn culprits(
    limit: &Limit,
    case: &State,
    budget: &Budget,
) -> Option<Vec<(usize, usize)>> {
    let Expr::Fold(Fold::All, each) = &limit.condition else {
        return None;
    };
    let List::Generator(each) = &**each else {
        return None;
    };
    let index = Expr::Bound(each.binder);
    let item = |list: &List| Expr::Item(Box::new(list.clone()), Box::new(index.clone()));
    let breaks = Expr::all([each.condition.clone(), !each.element.clone()]);
    let (source, breaks) = match &each.source {
        List::Range(_) => (each.source.clone(), breaks),
        list @ List::Var(..) => {
            let length = Expr::Fold(Fold::Len, Box::new(list.clone()));
            let indices = List::Range([Expr::int(0), length, Expr::int(1)]);
            (indices, breaks.bind(each.binder, &item(list)))
        }
        _ => return None,
    };
    let breaking = List::Generator(Box::new(Generator {
        element: index.clone(),
        source,
        condition: breaks.clone(),
        ..(**each).clone()
    }));
    let first = case
        .eval(&Expr::Fold(Fold::Min, Box::new(breaking)), budget)
        .ok()?;
    let mut members: Vec<(usize, usize)> = Vec::new();
    for node in breaks.nodes() {
        if let Expr::Item(list, place) = node
            && let List::Var(list, _) = **list
            && let place = place.bind(each.binder, &Expr::Const(first.clone()))
            && !place.has_free_names()
            && let Some(place) = case
                .eval(&place, budget)
                .ok()
                .and_then(|place| place.index())
            && place < case.lists[list].len()
            && !members.contains(&(list, place))
        {
            members.push((list, place));
        }
    }
    Some(members)
}

/// Adds to the error of a broken limit the values that it reads. Each of `members` is a list and an index in it.
pub(super) fn with_values(
    error: Error,
    limit: &Limit,
    problem: &Problem,
    case: &State,
    members: &[(usize, usize)],
) -> Error {
    let is = |name: &str, value: &Int| {
        format!(
            "{name} is {}",
            text::quote(value.to_string()).trim_matches('`')
        )
    };
    let members = members.iter().map(|&(list, index)| {
        is(
            &format!("{}[{index}]", problem.lists[list].name),
            &case.lists[list][index],
        )
    });
    let numbers = problem
        .variables
        .iter()
        .zip(&case.values)
        .enumerate()
        .filter(|(variable, _)| Field::Number(*variable).is_read_by(&limit.condition))
        .map(|(_, (name, value))| is(name, value));
    match text::list(members.chain(numbers), "and") {
        values if values.is_empty() => error,
        values => error.reworded(|message| format!("{message}: {values}")),
    }
}
