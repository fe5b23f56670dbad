//! The proof for an SMT solver to redo.

mod direct;
mod rewritten;
mod terms;

use super::plan::Export;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Move;

pub fn smt(export: &Export, budget: &Budget) -> Result<String> {
    export.game.expect_single_piles("an induction in SMT-LIB")?;
    let solved = export.needs_solved("a proof for an SMT solver")?;
    let rules = solved.solution().rules().ok_or_else(|| {
        Error::undecided("the rule is an automaton, and only a formula has an SMT-LIB form")
    })?;
    let is_power = |node: &Expr| matches!(node, Expr::Binary(Op::Pow | Op::Shl, _, exponent) if exponent.as_int().is_none());
    let families = Player::BOTH
        .map(|player| solved.game().listed_moves(player))
        .concat();
    if families
        .iter()
        .flat_map(Move::expressions)
        .flat_map(Expr::nodes)
        .any(is_power)
    {
        return Err(Error::undecided(
            "a move uses a power, which SMT-LIB's linear arithmetic lacks",
        ));
    }
    if solved.is_in_frames() {
        rewritten::script(solved, rules, budget)
    } else {
        direct::script(solved, rules, budget)
    }
}
