//! Pile games: their positions and moves.

mod definition;
mod ends;
mod layout;
mod list;
mod moves;
mod output;
mod parameters;

mod powers;
mod problem;
mod shape;
mod state;
mod sum;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) use self::definition::Definition;
pub(crate) use self::ends::{Convention, End, EndResult};
pub(crate) use self::layout::{Field, Layout, Level, Line, Repetition};
pub(crate) use self::list::{ListChange, ListMove, ListRules, PileList, Selection, written_out};
pub(crate) use self::moves::{MAX_NAMES, Move, Range, Values};
pub(crate) use self::output::{Output, OutputLine, Text};
pub(crate) use self::parameters::{MAX_DECLARED, MAX_PARAMETERS};
pub(crate) use self::problem::{InputList, Limit, Problem, Total};
pub(crate) use self::shape::{Shape, ShapeCache};
pub(crate) use self::state::State;
pub(crate) use self::sum::{Part, Split, Sum, on_each_member};
use crate::base::budget::Budget;
use crate::base::player::{Names, Player};
pub use crate::base::point::Point;
pub(crate) use crate::base::point::{MAX_PILES, brief};
use crate::kernel::expr::Expr;

/// The rules of a game on single piles, or on lists of them.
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
    /// The numbers that each case brings and play depends on. Pile `i` is variable `i`, and these follow.
    pub(crate) parameters: Vec<String>,
    pub(crate) constants: BTreeMap<String, Expr>,
    pub(crate) definitions: Arc<[Definition]>,
    /// The `where` condition.
    pub(crate) legal: Expr,
    pub(crate) convention: Convention,
    pub(crate) moves: [Vec<Move>; 2],
    /// For any game but one on a few single piles that a table can hold. Its moves are here instead.
    pub(crate) list: Option<Arc<ListRules>>,
    pub(crate) problem: Arc<Problem>,
    pub(crate) shape: ShapeCache,
}

impl Game {
    /// The piles' names, in the order of a position's numbers. The lists' names come last.
    pub fn piles(&self) -> &[String] {
        &self.piles
    }

    /// A player's name.
    pub fn name(&self, player: Player) -> &str {
        &self.names[player]
    }

    /// Whether both players have the same moves and the same aim.
    pub(crate) fn is_impartial(&self) -> bool {
        let meanings =
            |player: Player| BTreeSet::from_iter(self.moves[player].iter().map(Move::meaning));
        (self.moves[0] == self.moves[1] || meanings(Player::Left) == meanings(Player::Right))
            && self.list.as_ref().is_none_or(|list| list.has_same_moves())
            && !matches!(&self.convention, Convention::WinsIf([left, right]) if left != right)
            && self
                .ends()
                .iter()
                .all(|end| !matches!(end.result, EndResult::Wins(_)))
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
}
