//! What helps a person to believe and use a theorem on single piles, worked out on its automata and returned as data.

mod clause;
mod induction;
mod losses;

pub(crate) use self::clause::Reason;
pub(crate) use self::induction::{Induction, ProofCase};
pub(crate) use self::losses::Losses;
use super::{Solved, describe};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::Theorem;
use crate::kernel::digits::description::Description;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Game;

/// A description of just the positions where a case starts.
pub(crate) fn describe_starts(
    solved: &Solved,
    player: Player,
    budget: &Budget,
) -> Option<Theorem<Description>> {
    describe(solved, player, &start(solved.game())?, budget)
}

/// What the key `start` says of the piles, and the least values of the others.
fn start(game: &Game) -> Option<Expr> {
    let problem = &game.problem;
    let is_about_play =
        |value: &Expr| !value.has_lists() && !value.mentions(|variable| variable >= game.width());
    if problem.start.is_empty() || !problem.start.iter().all(|own| is_about_play(&own.1)) {
        return None;
    }
    let starts = problem.start.iter();
    let starts = starts.map(|(pile, value)| Expr::Var(*pile).op(Op::Eq, value.clone()));
    let floors = (0..game.width())
        .filter(|&variable| !problem.is_worked_out(variable))
        .filter_map(|variable| {
            let low = problem.bounds[variable]
                .low
                .clone()
                .filter(Int::is_positive)?;
            Some(Expr::Var(variable).with(Op::Ge, low))
        });
    Some(Expr::all(floors.chain(starts)))
}
