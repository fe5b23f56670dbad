//! What helps a person to read a rule that is an automaton.

use super::diagram::Diagram;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find::{Solved, describe, members};
use crate::kernel::Theorem;
use crate::kernel::digits::description::Description;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Game;

const LOSSES: usize = 8;
/// More losses without a move than this would crowd out the rest.
const MAX_STUCK: usize = 3;

pub(crate) struct Reading {
    pub diagram: Diagram,
    pub description: Option<Theorem<Description>>,
    /// A description of just the positions where a case starts.
    pub at_the_start: Option<Theorem<Description>>,
    pub losses: Losses,
}

/// The first positions that a player loses.
#[derive(Default)]
pub(crate) struct Losses {
    pub positions: Vec<Vec<Int>>,
    /// Whether those without a move are left out.
    pub have_moves: bool,
}

impl Reading {
    /// Of the rule for `player` moving first, if it is an automaton.
    pub fn new(solved: &Solved, player: Player, budget: &Budget) -> Option<Self> {
        let machine = &solved.solution().machines()?[player];
        let described = |given: &Expr| describe(solved, player, given, budget);
        Some(Self {
            diagram: Diagram::new(machine, solved.game().variables()),
            losses: Losses::first(solved, player, budget).unwrap_or_default(),
            description: described(&Expr::TRUE),
            at_the_start: start(solved.game()).and_then(|start| described(&start)),
        })
    }
}

impl Losses {
    fn first(solved: &Solved, player: Player, budget: &Budget) -> Result<Self> {
        let width = solved.game().width();
        let lost = solved.positions(player, false, budget)?;
        let stuck = solved.prover.stuck(player, budget)?.and(&lost, budget)?;
        let have_moves = members::first(&stuck, width, MAX_STUCK + 1, budget)?.len() > MAX_STUCK;
        let shown = if have_moves {
            lost.without(&stuck, budget)?
        } else {
            lost
        };
        Ok(Self {
            positions: members::first(&shown, width, LOSSES, budget)?,
            have_moves,
        })
    }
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
