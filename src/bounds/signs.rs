//! The lower ends that the limits state, which decide whether a number may be negative.

use super::inequality::Isolated;
use super::intervals::Bounds;
use super::places::goes_by_index;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, List, Op, Unary};
use crate::kernel::game::{Field, Problem};

/// Why a lower end cannot be kept.
pub(crate) struct SignError {
    pub message: String,
    pub help: String,
}

/// Whether a limit gives `field` a lower end of its own. `a + b >= 1` gives none to either.
pub(crate) fn has_a_floor(problem: &Problem, field: Field) -> bool {
    !floors(problem, field).is_empty()
}

/// Refuses a number that is taken to be natural although its limits let it be negative.
pub(crate) fn expect_floor_kept(
    problem: &Problem,
    field: Field,
    piles: usize,
) -> Result<(), SignError> {
    let lists = problem.list_bounds();
    let known = Bounds::new(&problem.bounds, &lists).of_any_size();
    let floors: Vec<Interval> = floors(problem, field)
        .iter()
        .map(|floor| known.of(floor))
        .collect();
    // A floor such as `n - 5` is about `n`, and one such as `-n` about the sign.
    let is_negative =
        |floor: &Interval| floor.high.as_ref().is_some_and(|high| !high.is_positive());
    if !problem.bounds_of(field).never_below(0)
        || problem.bounds_of(field).never_below(1)
        || floors.iter().any(|floor| floor.never_below(0))
        || !floors.iter().any(is_negative)
    {
        return Ok(());
    }
    let name = match field {
        Field::Number(variable) => &problem.variables[variable],
        Field::List(list) => &problem.lists[list].name,
    };
    let (message, help) = if problem.variables[..piles].contains(name) {
        (
            format!("`{name}` is a pile, and a pile is never negative"),
            "give the pile another name and work it out, as in `start: p = x + 100`".into(),
        )
    } else if floors.iter().all(|floor| floor.low.is_none()) {
        (
            format!("the limits let `{name}` be negative, but do not say how far"),
            format!("give it a constant lower end too, as in `-10**18 <= {name}`"),
        )
    } else {
        return Ok(());
    };
    Err(SignError { message, help })
}

/// The expressions that the limits put at or below `field`.
fn floors(problem: &Problem, field: Field) -> Vec<Expr> {
    let conditions = problem
        .limits
        .iter()
        .flat_map(|limit| limit.condition.conjuncts());
    conditions
        .flat_map(|condition| match (problem.at_one_place(condition), field) {
            (Some(at_a_place), Field::List(list)) if goes_by_index(condition) => {
                let member = Expr::Var(problem.member_variable(list));
                let floors = at_a_place
                    .conjuncts()
                    .into_iter()
                    .filter_map(|part| floor_of(&member, part));
                floors
                    .map(|floor| problem.at_the_first_place(&floor))
                    .collect()
            }
            _ => floors_in(condition, field),
        })
        .collect()
}

fn floors_in(condition: &Expr, field: Field) -> Vec<Expr> {
    let list = match field {
        Field::Number(variable) => {
            return floor_of(&Expr::Var(variable), condition)
                .into_iter()
                .collect();
        }
        Field::List(list) => list,
    };
    let is_it = |own: &List| matches!(own, List::Var(own, _) if *own == list);
    if let Expr::Fold(Fold::All, members) = condition
        && let List::Generator(each) = &**members
        && is_it(&each.source)
    {
        let member = Expr::Bound(each.binder);
        return each
            .element
            .conjuncts()
            .into_iter()
            .filter_map(|part| floor_of(&member, part))
            .collect();
    }
    let least = |node: &&Expr| matches!(node, Expr::Fold(Fold::Min, own) if is_it(own));
    condition
        .nodes()
        .into_iter()
        .filter(least)
        .filter_map(|term| floor_of(term, condition))
        .collect()
}

/// What `condition` puts at or below `term`, where that stands alone on its side or beside constants only.
fn floor_of(term: &Expr, condition: &Expr) -> Option<Expr> {
    let is_its_size =
        |expr: &Expr| matches!(expr, Expr::Unary(Unary::Abs, inner) if **inner == *term);
    match condition {
        Expr::In(own, members) if **own == *term => members.first().cloned().map(Expr::Const),
        Expr::Or(parts) => {
            let floors: Option<Vec<Expr>> = parts
                .iter()
                .map(|part| {
                    part.conjuncts()
                        .into_iter()
                        .find_map(|part| floor_of(term, part))
                })
                .collect();
            floors?.into_iter().reduce(|a, b| a.op(Op::Min, b))
        }
        Expr::Binary(Op::Le | Op::Lt | Op::Eq, size, most)
        | Expr::Binary(Op::Ge | Op::Gt | Op::Eq, most, size)
            if is_its_size(size) =>
        {
            Some((**most).clone().apply(Unary::Neg))
        }
        Expr::Binary(_, left, right) => condition.inequalities()?.iter().find_map(|sum| {
            let end = Isolated::of(term, sum)?;
            let is_direct = end.rest.terms.is_empty() || **left == *term || **right == *term;
            end.floor().filter(|_| is_direct)
        }),
        _ => None,
    }
}
