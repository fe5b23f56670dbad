//! Pile games: their positions and moves.

pub(crate) mod cutoff;
mod moves;
mod position;
pub(crate) mod weight;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub(crate) use self::moves::{MAX_NAMES, Move, Range, Values};
pub(crate) use self::position::MAX_PILES;
pub use self::position::Position;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::{Names, Player};
use crate::kernel::expr::Expr;

/// The rules of a game on one to four piles.
///
/// ```
/// let game: oneortwo::Game = "piles: n; both: n -= i for i in 1..3".parse()?;
/// assert_eq!(game.piles(), ["n"]);
/// # Ok::<(), oneortwo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) piles: Vec<String>,
    pub(crate) names: Names,
    /// What each pile's and constant's name stands for. Pile `i` is variable `i`.
    pub(crate) scope: BTreeMap<String, Expr>,
    /// The `where` condition.
    pub(crate) legal: Expr,
    pub(crate) misere: bool,
    pub(crate) moves: [Vec<Move>; 2],
}

impl Game {
    /// The piles' names, in the order of a position's numbers.
    pub fn piles(&self) -> &[String] {
        &self.piles
    }

    /// A player's name.
    pub fn name(&self, player: Player) -> &str {
        &self.names[player]
    }

    /// Whether `where` holds for these piles, none of which is negative.
    pub(crate) fn is_legal(&self, piles: &[Int], budget: &Budget) -> Result<bool> {
        self.legal
            .holds(piles, budget)
            .map_err(|error| Position::new(piles.iter().cloned()).blame("`where`", error))
    }

    /// Whether both players have the same moves.
    pub(crate) fn is_impartial(&self) -> bool {
        let [left, right] = self.moves.each_ref().map(|moves| {
            moves
                .iter()
                .map(Move::meaning)
                .collect::<std::collections::BTreeSet<_>>()
        });
        left == right
    }

    /// Shows `visit` each position that `mover` can move to, some perhaps twice, until it breaks.
    pub(crate) fn each_move(
        &self,
        position: &Position,
        mover: Player,
        budget: &Budget,
        visit: &mut dyn FnMut(Position) -> ControlFlow<()>,
    ) -> Result<()> {
        for one in &self.moves[mover] {
            if one.each_target(self, position, budget, visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The player's moves, with short families written out as one move for each choice.
    pub(crate) fn listed_moves(&self, player: Player) -> Vec<Move> {
        /// Past this many moves in all, families stay whole.
        const MAX_LISTED: usize = 1024;
        /// The same for their size in all.
        const MAX_NODES: u64 = 1 << 19;
        let budget = Budget::of_steps(MAX_NODES);
        let moves = &self.moves[player];
        let written_out = |one: &Move| {
            let written = one.written_out(MAX_LISTED / moves.len(), &budget);
            written.unwrap_or_else(|_| vec![one.clone()])
        };
        moves.iter().flat_map(written_out).collect()
    }

    /// Where `mover` wins on having no move.
    pub(crate) fn wins_when_stuck(&self, _mover: Player) -> Expr {
        Expr::int(self.misere)
    }
}
