//! How long an expression takes in an exported C++ program, in steps of about a nanosecond.

use crate::base::error::Error;
use crate::bounds::intervals::Bounds;
use crate::judge::input::most;
use crate::kernel::expr::{CallCost, Expr, Fold, List, Op};

/// What fits a judge's usual 2 s and 256 MB, with some room to spare.
pub(super) const MAX_STEPS: f64 = 1.5e9;
pub(super) const MAX_BYTES: f64 = 2.3e8;
/// Numbers up to this are factored by a sieve, and larger ones by trial.
pub(crate) const MAX_SIEVED: i64 = 10_000_000;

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
fn split(expr: &Expr, bounds: &Bounds<'_>) -> (f64, f64) {
    let add = |a: (f64, f64), b: (f64, f64)| (a.0 + b.0, a.1 + b.1);
    let own = match expr {
        Expr::Const(_) | Expr::Var(_) | Expr::Bound(_) => 0.0,
        Expr::Binary(Op::Div | Op::Mod, _, divisor) if divisor.as_int().is_none() => 5.0,
        Expr::Binary(Op::Pow, ..) => 3.0,
        Expr::Call(builtin, arguments) => of_call(builtin.row().cost, arguments, bounds),
        Expr::Fold(Fold::Len, list) if matches!(**list, List::Var(..)) => return (0.0, 0.0),
        Expr::Fold(_, list) => {
            let (_, steps, once) = of_list(list, bounds);
            return if expr.has_free_names() {
                (steps, once)
            } else {
                (0.0, steps + once)
            };
        }
        _ => 0.2,
    };
    expr.children()
        .map(|child| split(child, bounds))
        .fold((own, 0.0), add)
}

/// The turns of a loop over `list`, its steps, and the steps that are taken once.
fn of_list(list: &List, bounds: &Bounds<'_>) -> (f64, f64, f64) {
    match list {
        List::Repeat(list, _) => of_list(list, bounds),
        List::Generator(each) => {
            let (turns, mut steps, mut once) = of_list(&each.source, bounds);
            let inner = bounds.binding(each.binder, bounds.of_list(&each.source).members);
            for part in [&each.condition, &each.element] {
                let (each_time, ahead) = split(part, &inner);
                steps += turns * each_time;
                once += ahead;
            }
            (turns, steps, once)
        }
        List::Call(builtin, number) => {
            let turns = (builtin.row().length)(most(&bounds.of(number)));
            (
                turns,
                10.0 * turns + of_call(builtin.row().cost, [number], bounds),
                0.0,
            )
        }
        _ => {
            let turns = most(&bounds.of_list(list).length);
            (
                turns,
                turns
                    + list
                        .expressions()
                        .into_iter()
                        .map(|part| of_expr(part, bounds))
                        .sum::<f64>(),
                0.0,
            )
        }
    }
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
