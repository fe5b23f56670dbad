//! Holding an input to its limits, and saying which value breaks one.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::text;
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Field, Limit, Problem, State};

/// The sums that `total(...)` bounds, over the cases of one file so far.
#[derive(Clone)]
pub(crate) struct FileTotals(Vec<Int>);

impl FileTotals {
    pub fn new(problem: &Problem) -> Self {
        Self(vec![Int::ZERO; problem.totals.len()])
    }

    pub fn add(&mut self, problem: &Problem, case: &State, budget: &Budget) -> Result<()> {
        for (total, sum) in problem.totals.iter().zip(&mut self.0) {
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

/// The index of the first member of `list` that breaks `limit` even alone.
pub(super) fn culprit(limit: &Limit, list: usize, case: &State, budget: &Budget) -> Option<usize> {
    let mut alone = case.clone();
    case.lists[list].iter().position(|member| {
        alone.lists[list] = Arc::new([member.clone()]);
        limit.expect(&alone, budget).is_err()
    })
}

/// Adds to the error of a broken limit the values that it reads. `member` is a list and an index in it.
pub(super) fn with_values(
    error: Error,
    limit: &Limit,
    problem: &Problem,
    case: &State,
    member: Option<(usize, usize)>,
) -> Error {
    let is = |name: &str, value: &Int| {
        format!(
            "{name} is {}",
            text::quote(value.to_string()).trim_matches('`')
        )
    };
    let member = member.map(|(list, index)| {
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
    match text::list(member.into_iter().chain(numbers), "and") {
        values if values.is_empty() => error,
        values => error.reworded(|message| format!("{message}: {values}")),
    }
}
