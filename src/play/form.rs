//! What the form of the moves says about play.

use crate::base::error::Error;
use crate::kernel::expr::{Expr, List};
use crate::kernel::game::{Convention, Game, ListMove, ListRules, Move, Point, Selection};

impl Game {
    /// Whether the order of the members cannot matter, going by the form: nothing picks one by its index.
    pub(crate) fn ignores_order(&self, list: &ListRules) -> bool {
        let picks = |expr: &Expr| {
            let is_pick = |node: &&Expr| matches!(node, Expr::Item(from, _) if matches!(from.origin(), List::Var(index, _) if *index == list.id));
            expr.nodes().iter().any(is_pick)
        };
        let by_index = |one: &ListMove| {
            matches!(&one.selection, Selection::Indices(changes) if !changes.is_empty())
                || one.expressions().into_iter().any(picks)
        };
        !list.moves.iter().flatten().any(by_index)
            && !picks(&self.legal)
            && !matches!(&self.convention, Convention::LeftWinsIf(condition) if picks(condition))
    }
}

impl Move {
    /// Adds to an error about endless play that this move changes nothing at `position`.
    pub fn blame_for_idling(&self, position: &Point, error: Error) -> Error {
        error.reworded(|message| format!("{message}; the move on line {} changes nothing at {}, and is a move all the same unless an `if` rules it out", self.line, position.brief()))
    }
}
