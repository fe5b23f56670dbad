//! How hard an expression is to read: about its characters, with some habits of mind weighed in.

use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op, Unary};

pub(crate) fn cost(expr: &Expr) -> usize {
    let digits = |value: &Int| 1 + value.bits().saturating_sub(1) * 3 / 10;
    let own = match expr {
        Expr::Const(value) => digits(value),
        Expr::Var(_) | Expr::Bound(_) | Expr::Unary(Unary::Neg, _) => 1,
        Expr::Unary(..) | Expr::Call(..) | Expr::Item(..) | Expr::Fold(..) => 3,
        Expr::Compare(..) | Expr::Defined(_) | Expr::Ask(_) => 3,
        Expr::In(_, members) => {
            3 + members
                .iter()
                .map(|member| 1 + digits(member))
                .sum::<usize>()
        }
        Expr::And(parts) | Expr::Or(parts) => 3 * (parts.len() - 1),
        Expr::If(_) => 7,
        Expr::Binary(op, left, right) => {
            let parentheses =
                2 * usize::from(matches!(**left, Expr::Binary(Op::Add | Op::Sub, ..)));
            let is_cyclic = matches!(**left, Expr::Binary(Op::Mod | Op::BitXor, ..));
            match op {
                // `min(x, y) % 2 == 1` says more than `(x + y) % 4 > 1`.
                Op::Mod => {
                    let contrived = left
                        .children()
                        .filter(|part| matches!(part, Expr::Binary(..)))
                        .count();
                    1 + parentheses
                        + 3 * contrived
                        + right
                            .as_int()
                            .and_then(Int::index)
                            .map_or(0, |modulus| modulus.clamp(2, 8) - 2)
                }
                Op::Div => 3 + parentheses,
                Op::Mul | Op::Min | Op::Max => 3,
                // `n % 3 != 0` is the usual way to say `n % 3 > 0`.
                Op::Lt | Op::Le | Op::Gt | Op::Ge if is_cyclic => 3,
                // A way to pick out a few positions near the origin, which are clearer as exceptions.
                _ if op.is_comparison()
                    && matches!(**left, Expr::Binary(Op::Add | Op::Max, ..))
                    && right.as_bool() == Some(true) =>
                {
                    8
                }
                // A negated range, as in `3 > n or n > 9`.
                Op::Gt | Op::Ge if left.as_int().is_some() => 12,
                _ if op.is_comparison() => 2,
                _ => 1,
            }
        }
    };
    own + expr.children().map(cost).sum::<usize>()
}
