//! Conditions on a case: where an expression has a value, and whether ranges alone settle a condition.

use super::intervals::Bounds;
use crate::kernel::expr::{Expr, Fold, Generator, Label, List, ListFunction, Op, Term, TermRef};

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

fn length(list: &List) -> Expr {
    Expr::Fold(Fold::Len, Box::new(list.clone()))
}

fn natural(operand: &Expr) -> Expr {
    operand.clone().with(Op::Ge, 0).folded()
}

fn not_zero(operand: &Expr) -> Expr {
    operand.clone().with(Op::Ne, 0).folded()
}

fn is_within(list: &List, index: &Expr) -> Expr {
    Expr::all([natural(index), index.clone().op(Op::Lt, length(list))])
}

/// What the outermost operation of `expr` needs of operands that have values. No condition makes sure
/// that a definition which calls itself comes to an end.
pub(super) fn precondition(expr: &Expr) -> Expr {
    match expr {
        Expr::Binary(Op::Div | Op::Mod, _, divisor) => not_zero(divisor),
        Expr::Binary(Op::Pow | Op::Shl | Op::Shr, _, amount) => natural(amount),
        Expr::Call(builtin, arguments) => builtin.precondition(arguments),
        Expr::Item(list, index) => is_within(list, index),
        Expr::Fold(Fold::Min | Fold::Max, list) => length(list).with(Op::Ge, 1),
        Expr::Defined(_) => Expr::FALSE,
        _ => Expr::TRUE,
    }
}

/// The same for a list.
pub(super) fn list_precondition(list: &List) -> Expr {
    match list {
        List::Range([.., step]) => not_zero(step),
        List::Slice(slice) => Expr::all(
            slice
                .computed_ends()
                .map(natural)
                .chain([not_zero(&slice.step)]),
        ),
        List::Row(list, index) => is_within(list, index),
        List::Extreme(_, list) => length(list).with(Op::Ge, 1),
        List::Apply(ListFunction::Combinations, arguments)
            if let [_, Term::Number(size)] = &arguments[..] =>
        {
            natural(size)
        }
        List::Defined(_) => Expr::FALSE,
        _ => Expr::TRUE,
    }
}

/// Holds just where `expr` has a value. Read from left to right, it always has one itself.
/// Of a definition that calls itself, it looks at the arguments alone.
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
        Expr::Defined(call) => all_defined(call.arguments.iter().map(Term::as_ref)),
        _ => Expr::all([
            all_defined(TermRef::Number(expr).operands()),
            precondition(expr),
        ]),
    }
}

fn all_defined<'a>(terms: impl IntoIterator<Item = TermRef<'a>>) -> Expr {
    Expr::all(terms.into_iter().map(|term| match term {
        TermRef::Number(expr) => defined(expr),
        TermRef::List(list) => defined_list(list),
    }))
}

fn defined_list(list: &List) -> Expr {
    match list {
        List::Generator(each) => defined_loop(each, defined(&each.element)),
        List::Loop(_, each) => defined_loop(each, defined_list(&each.element)),
        List::If(condition, sides) => {
            let [then, otherwise] = sides.each_ref().map(defined_list);
            Expr::all([
                defined(condition),
                condition.clone().choose(then, otherwise),
            ])
        }
        List::Defined(call) => all_defined(call.arguments.iter().map(Term::as_ref)),
        _ => Expr::all([
            all_defined(TermRef::List(list).operands()),
            list_precondition(list),
        ]),
    }
}

/// `of_element` holds where the element has a value.
fn defined_loop<E>(each: &Generator<E>, of_element: Expr) -> Expr {
    let if_chosen = Expr::any([!each.condition.clone(), of_element]);
    let of_members = Generator {
        element: Expr::all([defined(&each.condition), if_chosen]),
        binder: each.binder,
        name: each.name.clone(),
        source: each.source.clone(),
        condition: Expr::TRUE,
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
