//! How long an expression takes in an exported C++ program, in steps of about a nanosecond.

use crate::base::error::Error;
use crate::bounds::intervals::Bounds;
use crate::judge::input::most;
use crate::kernel::expr::{
    CallCost, Expr, Fold, Gather, Generator, List, ListFunction, Op, Recursion, Term, TermRef,
};
use crate::kernel::game::MAX_DECLARED;

/// What fits a judge's usual 2 s and 256 MB, with some room to spare.
pub(crate) const MAX_STEPS: f64 = 1.5e9;
pub(super) const MAX_BYTES: f64 = 2.3e8;
/// Numbers up to this are factored by a sieve, and larger ones by trial.
pub(crate) const MAX_SIEVED: i64 = 10_000_000;

/// For each number that is put into an array.
const COPYING: f64 = 2.0;

/// The error for `what`, which takes too many steps.
pub(super) fn too_slow(what: &str, steps: f64) -> Error {
    Error::undecided(format!(
        "{what} would take about {steps:.0e} steps, and 2 s allow {MAX_STEPS:.1e}"
    ))
}

/// The steps for one value of `expr`. A fold that no loop around it affects is worked out once.
pub(crate) fn of_expr(expr: &Expr, bounds: &Bounds<'_>) -> f64 {
    let (each_time, once) = split(expr, bounds);
    each_time + once
}

/// The steps that each evaluation takes, and those that a loop around it takes only once.
pub(super) fn split(expr: &Expr, bounds: &Bounds<'_>) -> (f64, f64) {
    let add = |a: (f64, f64), b: (f64, f64)| (a.0 + b.0, a.1 + b.1);
    let going_through = |list: &List, per_member: f64| {
        let (turns, steps, once) = of_list(list, bounds);
        let steps = steps + turns * per_member;
        match depends_on_a_loop(list) {
            true => (steps, once),
            false => (0.0, steps + once),
        }
    };
    let own = match expr {
        Expr::Const(_) | Expr::Var(_) | Expr::Bound(_) => 0.0,
        Expr::Binary(Op::Div | Op::Mod, _, divisor) if divisor.as_int().is_none() => 5.0,
        Expr::Binary(Op::Pow, ..) => 3.0,
        Expr::Call(builtin, arguments) => of_call(builtin.row().cost, arguments, bounds),
        Expr::Fold(Fold::Len, list) if is_at_hand(list) => return (0.0, 0.0),
        Expr::Fold(fold, list) => {
            let per_member = if matches!(fold, Fold::Gcd | Fold::Lcm) {
                40.0
            } else {
                0.0
            };
            return match list.origin().as_prefix() {
                // Running totals serve all the prefixes.
                Some((whole @ List::Var(..), _))
                    if !depends_on_a_loop(
                        &list.replacing(&|_| None, &|own| own.as_prefix().map(|_| whole.clone())),
                    ) =>
                {
                    let (each_time, once) = going_through(list, per_member + 2.0);
                    (1.0, each_time + once)
                }
                _ => going_through(list, per_member),
            };
        }
        Expr::Item(list, index)
            if is_at_hand(list) || matches!(**list, List::Values(_) | List::Items(_)) =>
        {
            let parts = list.expressions().into_iter().chain([&**index]);
            return parts.map(|part| split(part, bounds)).fold((0.2, 0.0), add);
        }
        Expr::Item(list, index) => return add(going_through(list, COPYING), split(index, bounds)),
        Expr::Compare(_, sides) => {
            let each_time = sides
                .iter()
                .map(|side| turns(side, bounds))
                .fold(f64::INFINITY, f64::min);
            let compared = if expr.has_free_names() {
                (each_time, 0.0)
            } else {
                (0.0, each_time)
            };
            return sides
                .iter()
                .map(|side| going_through(side, COPYING))
                .fold(compared, add);
        }
        Expr::Defined(call)
            if let Some(Recursion {
                body: Term::Number(body),
                ..
            }) = &call.definition =>
        {
            let branches = body
                .nodes()
                .iter()
                .filter(|node| matches!(node, Expr::Defined(_)))
                .count() as f64;
            let depth = bounds
                .of_recursion(call)
                .map_or(f64::INFINITY, |own| own.depth as f64);
            let calls = if is_linear(body) {
                depth
            } else {
                branches.powf(depth)
            };
            return (calls * (5.0 + of_expr(body, bounds)), 0.0);
        }
        _ => 0.2,
    };
    expr.children()
        .map(|child| split(child, bounds))
        .fold((own, 0.0), add)
}

/// Whether one evaluation of `body` calls its own definition at most once.
fn is_linear(body: &Expr) -> bool {
    fn calls(expr: &Expr) -> usize {
        match expr {
            Expr::If(parts) => calls(&parts[0]) + calls(&parts[1]).max(calls(&parts[2])),
            Expr::Fold(..) => 2 * expr.children().map(calls).sum::<usize>(),
            _ => {
                usize::from(matches!(expr, Expr::Defined(_)))
                    + expr.children().map(calls).sum::<usize>()
            }
        }
    }
    calls(body) <= 1
}

fn depends_on_a_loop(list: &List) -> bool {
    !TermRef::List(list).free_names().is_empty()
}

/// Whether a program has its members in memory already.
fn is_at_hand(list: &List) -> bool {
    match list {
        List::Row(rows, Expr::Const(_)) => rows.is_named(),
        List::Slice(slice) if slice.is_reversal() => is_at_hand(&slice.list),
        _ => list.is_named(),
    }
}

/// The turns of a loop over `list`.
pub(super) fn turns(list: &List, bounds: &Bounds<'_>) -> f64 {
    of_list(list, bounds).0
}

/// As [`of_list`], for a loop over each number in it, at whatever depth.
pub(super) fn of_numbers(list: &List, bounds: &Bounds<'_>) -> (f64, f64, f64) {
    let (turns, steps, once) = of_list(list, bounds);
    let numbers = match list.depth() {
        // A loop takes a repeated member once, and an array cannot.
        1 if list
            .lists()
            .iter()
            .any(|own| matches!(own, List::Repeat(..))) =>
        {
            length(list, bounds)
        }
        1 => turns,
        _ => turns * most(&bounds.row_length(list)),
    };
    (numbers, steps, once)
}

/// The steps for putting `list` into an array, and those that are taken once.
fn of_writing_out(list: &List, bounds: &Bounds<'_>) -> (f64, f64) {
    if is_at_hand(list) {
        return (0.0, 0.0);
    }
    let (numbers, steps, once) = of_numbers(list, bounds);
    (steps + COPYING * numbers, once)
}

/// The turns of a loop over `list`, its steps, and the steps that are taken once. Making a row is among its steps.
pub(super) fn of_list(list: &List, bounds: &Bounds<'_>) -> (f64, f64, f64) {
    let of_numbers_in = || {
        list.expressions()
            .into_iter()
            .map(|part| of_expr(part, bounds))
            .sum::<f64>()
    };
    let written_out = |list: &List| of_writing_out(list, bounds);

    match list {
        List::Repeat(list, _) if list.depth() == 1 => of_list(list, bounds),
        List::Generator(each) => of_turns(each, bounds, |inner| {
            let (each_time, once) = split(&each.element, inner);
            (1.0, each_time, once)
        }),
        List::Loop(Gather::Members, each) => {
            of_turns(each, bounds, |inner| of_list(&each.element, inner))
        }
        List::Loop(Gather::Rows, each) => of_turns(each, bounds, |inner| {
            let (steps, once) = if each.element.depth() == 1 {
                of_writing_out(&each.element, inner)
            } else {
                (1.0, 0.0)
            };
            (1.0, steps, once)
        }),
        List::Call(builtin, number) => {
            let turns = (builtin.row().length)(most(&bounds.of(number)));
            (
                turns,
                10.0 * turns + of_call(builtin.row().cost, [number], bounds),
                0.0,
            )
        }
        List::Rows { rows, .. } => rows
            .iter()
            .map(written_out)
            .fold((rows.len() as f64, 0.0, 0.0), |all, row| {
                (all.0, all.1 + row.0, all.2 + row.1)
            }),
        List::Join(sides) | List::If(_, sides) => {
            let [left, right] = sides.each_ref().map(|side| of_list(side, bounds));
            let condition = if let List::If(condition, _) = list {
                of_expr(condition, bounds)
            } else {
                0.0
            };
            (
                left.0 + right.0,
                left.1 + right.1 + condition,
                left.2 + right.2,
            )
        }
        List::Slice(slice) => {
            let (turns, (steps, once)) = (
                of_list(&slice.list, bounds).0.max(length(list, bounds)),
                written_out(&slice.list),
            );
            let (steps, once) = if depends_on_a_loop(&slice.list) {
                (steps, once)
            } else {
                (0.0, steps + once)
            };
            (
                turns,
                turns
                    + steps
                    + slice
                        .computed_ends()
                        .map(|end| of_expr(end, bounds))
                        .sum::<f64>(),
                once,
            )
        }
        List::Row(rows, _) | List::Extreme(_, rows) if !is_at_hand(list) => {
            let (steps, once) = if let List::Row(..) = list
                && rows.depth() > 2
            {
                (0.0, 0.0)
            } else {
                written_out(rows)
            };
            (length(list, bounds), length(list, bounds) + steps, once)
        }
        List::Apply(function, arguments) => {
            let (source, (steps, once)) = match &arguments[0] {
                Term::List(source) => (
                    turns(source, bounds).max(length(source, bounds)),
                    written_out(source),
                ),
                Term::Number(whole) => (most(&bounds.of(whole)), split(whole, bounds)),
            };
            let row = if list.depth() > 1 {
                1.0 + most(&bounds.row_length(list))
            } else {
                1.0
            };
            let turns = match (function, &arguments[0]) {
                (ListFunction::Combinations, _) => source.powf(row - 1.0).min(source.exp2()),
                (ListFunction::Partitions, _) => (2.57 * source.sqrt()).exp() / source.max(1.0),
                (ListFunction::Product, Term::List(lists)) => {
                    most(&bounds.row_length(lists)).powf(source)
                }
                _ => source,
            };
            let sorting = if function.row().ignores_order {
                4.0 * (1.0 + source).log2()
            } else {
                0.0
            };
            (turns, steps + turns * row * (COPYING + sorting), once)
        }
        _ => {
            let turns = length(list, bounds);
            (turns, turns + of_numbers_in(), 0.0)
        }
    }
}

/// The most members of a list of numbers. The rows of any other are counted by [`of_list`].
fn length(list: &List, bounds: &Bounds<'_>) -> f64 {
    match bounds.of_list(list).length {
        length
            if length.high.is_none() && list.depth() > 1 && !matches!(list, List::Repeat(..)) =>
        {
            MAX_DECLARED as f64
        }
        length => most(&length),
    }
}

/// The same for `each`, given what one `element` makes and takes.
fn of_turns<E>(
    each: &Generator<E>,
    bounds: &Bounds<'_>,
    element: impl Fn(&Bounds<'_>) -> (f64, f64, f64),
) -> (f64, f64, f64) {
    let (turns, steps, once) = of_list(&each.source, bounds);
    let inner = bounds.within(each);
    let (condition, element) = (split(&each.condition, &inner), element(&inner));
    (
        turns * element.0,
        steps + turns * (condition.0 + element.1),
        once + condition.1 + element.2,
    )
}

pub(super) fn of_call<'a>(
    cost: CallCost,
    arguments: impl IntoIterator<Item = &'a Expr>,
    bounds: &Bounds<'_>,
) -> f64 {
    let factoring = |number: &Expr| match most(&bounds.of(number)) {
        size if size <= MAX_SIEVED as f64 => 1.0,
        size => 5.0 * size.sqrt(),
    };
    match cost {
        CallCost::Steps(steps) => steps,
        CallCost::Factoring => arguments.into_iter().map(factoring).sum(),
    }
}
