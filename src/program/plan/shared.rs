//! The work that the cases of a group share, which a program does once for them all.

use crate::bounds::conditions::defined;
use crate::kernel::expr::{Expr, Fold, List};
use crate::kernel::game::Layout;

/// The outermost folds in `expr` that read nothing of a case's own, and that are safe to work out ahead.
pub(crate) fn folds<'a>(expr: &'a Expr, layout: &Layout) -> Vec<&'a Expr> {
    let is_safe = match expr {
        Expr::Fold(Fold::Len, list) if matches!(**list, List::Var(..)) => false,
        // Of an empty list, a program takes the value that its loop starts from.
        Expr::Fold(_, list) => matches!(**list, List::Var(..)) || defined(expr) == Expr::TRUE,
        _ => false,
    };
    if is_safe && !expr.has_free_names() && layout.level_read_by(expr) < layout.depth() {
        return vec![expr];
    }
    expr.children()
        .flat_map(|child| folds(child, layout))
        .collect()
}
