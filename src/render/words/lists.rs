//! The argument for a rule over a list, in words.

use crate::kernel::Grounds;
use crate::kernel::expr::Expr;
use crate::kernel::lists::{Argument, Order, Step};

pub fn grounds(theorem: &Grounds, argument: Argument) -> String {
    let show = |expr: &Expr| expr.show(theorem.game().variables());
    let step = match argument.step {
        Step::Tokens => {
            "the list counts tokens, each a game of its own,\n  whose Grundy values pass the mex step and cancel in pairs"
        }
        Step::FiniteTotals => {
            "the rule reads totals with finitely many values,\n  and every mix of the kinds of pile was tested"
        }
        Step::OneMoving => {
            "no move joins two lost lists,\n  and piles that have no winning move never add up to a won one"
        }
    };
    format!(
        "  The game ends: {}.\n  The induction step holds for every length: {step}.\n",
        ending(theorem, argument, &show)
    )
}

/// Why play ends, as a clause.
pub fn ending(theorem: &Grounds, argument: Argument, show: &dyn Fn(&Expr) -> String) -> String {
    let weight = show(&theorem.ending().weight());
    let falls = |end: &str| {
        format!("every move lowers the {end} pile that it changes, which cannot go on for ever")
    };
    match (argument.order, &theorem.game().list) {
        (Some(Order::FromTheLast), _) => falls("last"),
        (Some(Order::FromTheFirst), _) => falls("first"),
        (None, Some(list)) if list.changes_length() => format!(
            "each part that a move leaves has less of {weight} than its pile, and that cannot fall for ever"
        ),
        (None, _) => format!(
            "every move lowers {weight} in each pile that it changes, and that cannot fall for ever"
        ),
    }
}
