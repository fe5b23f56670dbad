//! Conditions on a case: where an expression has a value, and whether ranges alone settle a condition.

use super::intervals::Bounds;
use crate::kernel::expr::{Expr, Fold, Generator, Label, List, Op};

/// `condition` for each member of `list`.
pub(crate) fn for_all(list: List, condition: impl Fn(&Expr) -> Expr) -> Expr {
    /// No text nests generators so deep, so no condition can capture it.
    const BINDER: usize = 1 << 17;
    all_of(Generator {
        element: condition(&Expr::Bound(BINDER)),
        binder: BINDER,
        name: Label("x".into()),
        source: list,
        condition: Expr::TRUE,
    })
}

fn all_of(each: Generator) -> Expr {
    if each.element == Expr::TRUE {
        return Expr::TRUE;
    }
    Expr::Fold(Fold::All, Box::new(List::Generator(Box::new(each))))
}

/// What the outermost operation of `expr` needs of operands that have values.
pub(super) fn precondition(expr: &Expr) -> Expr {
    let length = |list: &List| Expr::Fold(Fold::Len, Box::new(list.clone()));
    let natural = |operand: &Expr| operand.clone().with(Op::Ge, 0).folded();
    match expr {
        Expr::Binary(Op::Div | Op::Mod, _, divisor) => (**divisor).clone().with(Op::Ne, 0).folded(),
        Expr::Binary(Op::Pow | Op::Shl | Op::Shr, _, amount) => natural(amount),
        Expr::Call(builtin, arguments) => builtin.precondition(arguments),
        Expr::Item(list, index) => {
            Expr::all([natural(index), (**index).clone().op(Op::Lt, length(list))])
        }
        Expr::Fold(Fold::Min | Fold::Max, list) => length(list).with(Op::Ge, 1),
        _ => Expr::TRUE,
    }
}

/// What going through `list` needs of expressions that have values.
pub(super) fn list_precondition(list: &List) -> Expr {
    match list.origin() {
        List::Range([.., step]) => step.clone().with(Op::Ne, 0).folded(),
        _ => Expr::TRUE,
    }
}

/// Holds just where `expr` has a value. Read from left to right, it always has one itself.
pub(crate) fn defined(expr: &Expr) -> Expr {
    match expr {
        Expr::And(parts) | Expr::Or(parts) => parts.iter().rfold(Expr::TRUE, |rest, part| {
            let decides = match expr {
                Expr::And(_) => !part.clone(),
                _ => part.clone(),
            };
            Expr::all([defined(part), Expr::any([decides, rest])])
        }),
        Expr::If(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(defined);
            Expr::all([condition, parts[0].clone().choose(then, otherwise)])
        }
        Expr::Item(list, index) => {
            Expr::all([defined_list(list), defined(index), precondition(expr)])
        }
        Expr::Fold(_, list) => Expr::all([defined_list(list), precondition(expr)]),
        _ => Expr::all(expr.children().map(defined).chain([precondition(expr)])),
    }
}

fn defined_list(list: &List) -> Expr {
    let List::Generator(each) = list else {
        let parts = list.expressions().into_iter().map(defined);
        return Expr::all(parts.chain([list_precondition(list)]));
    };
    let if_chosen = Expr::any([!each.condition.clone(), defined(&each.element)]);
    let of_members = Generator {
        element: Expr::all([defined(&each.condition), if_chosen]),
        condition: Expr::TRUE,
        ..(**each).clone()
    };
    Expr::all([defined_list(&each.source), all_of(of_members)])
}

/// `x >= 1` for `1 <= x`, whose opposite reads better.
pub(crate) fn subject_first(condition: &Expr) -> Expr {
    match condition {
        Expr::Binary(Op::Le, low, term) if low.as_int().is_some() => {
            Expr::Binary(Op::Ge, term.clone(), low.clone())
        }
        _ => condition.clone(),
    }
}

/// Whether `condition` holds wherever the names are within `bounds`. It errs only towards "no".
pub(crate) fn is_sure(condition: &Expr, bounds: &Bounds<'_>) -> bool {
    match condition {
        Expr::Const(value) => !value.is_zero(),
        Expr::And(parts) => parts.iter().all(|part| is_sure(part, bounds)),
        Expr::Or(parts) => parts.iter().any(|part| is_sure(part, bounds)),
        Expr::Binary(Op::Ne, left, right) => [Op::Lt, Op::Gt]
            .into_iter()
            .any(|op| is_sure(&(**left).clone().op(op, (**right).clone()), bounds)),
        Expr::Fold(Fold::All, list) if let List::Generator(each) = &**list => {
            let members = bounds.of_list(&each.source).members;
            is_sure(&each.element, &bounds.binding(each.binder, members))
        }
        _ => condition.inequalities().is_some_and(|sums| {
            sums.iter()
                .all(|sum| bounds.of(&Expr::sum(sum)).never_below(0))
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;
    use crate::base::interval::Interval;
    use crate::bounds::facts::Facts;
    use crate::bounds::failure::can_fail;
    use crate::kernel::game::Game;

    #[test]
    fn every_analysis_knows_every_way_to_fail() {
        let game: Game = "piles: x; both: x -= 1".parse().unwrap();
        let budget = Budget::of_steps(1_000_000);
        for text in [
            "1 // x",
            "1 << (x - 1)",
            "isqrt(x - 1)",
            "[1, 2][x + 2]",
            "max(i for i in range(x))",
            "sum(i for i in range(1, 3, x))",
        ] {
            let expr = game.expression("claim", text).unwrap();
            assert!(expr.eval(&[0.into()], &budget).is_err(), "{text}");
            assert!(
                !defined(&expr).holds(&[0.into()], &budget).unwrap(),
                "{text}"
            );
            assert!(can_fail(&expr, &[Interval::at_least(0)]), "{text}");
            assert!(!Facts::new(&[], &budget).is_safe(&expr).unwrap(), "{text}");
        }
    }
}
