//! Pile games: their notation, positions and moves.

pub(crate) mod bundled;
mod cutoff;
mod moves;
mod notation;
mod position;
mod statement;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod weight;
mod words;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::str::FromStr;

pub(crate) use self::moves::{Move, Range, Values};
pub(crate) use self::notation::MAX_TEXT;
pub use self::position::Position;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::int::Int;
use crate::line;
use crate::player::{Names, Player};
use crate::source::Source;
use crate::text::plural;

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
    scope: BTreeMap<String, Expr>,
    /// The `where` condition.
    pub(crate) legal: Expr,
    pub(crate) misere: bool,
    pub(crate) moves: [Vec<Move>; 2],
}

impl Game {
    /// The bundled game of this name; `oneortwo games` lists them.
    pub fn bundled(name: &str) -> Result<Self> {
        Self::read(Source { name, text: bundled::text(name)? }, &[])
    }

    /// Reads a game file. Each of `settings` is `NAME=VALUE` and overrides a `const`.
    pub(crate) fn read(source: Source<'_>, settings: &[String]) -> Result<Self> {
        notation::read(source, settings)
    }

    /// The piles' names, in the order of a position's numbers.
    pub fn piles(&self) -> &[String] {
        &self.piles
    }

    /// A player's name.
    pub fn name(&self, player: Player) -> &str {
        &self.names[player]
    }

    /// The legal position with these piles, each written in decimal.
    pub fn position(&self, piles: impl IntoIterator<Item = impl ToString>) -> Result<Position> {
        let piles: Vec<String> = piles.into_iter().map(|pile| pile.to_string()).collect();
        let digits: Vec<&[u8]> = piles.iter().map(|pile| line::pile(pile.as_bytes())).collect::<Result<_>>()?;
        self.position_of_digits(&digits, &Budget::default())
    }

    pub(crate) fn position_of_digits(&self, digits: &[&[u8]], budget: &Budget) -> Result<Position> {
        self.expect_piles(digits.len())?;
        let position = Position::new(digits.iter().map(|digits| Int::from_digits(digits)));
        self.expect_legal(&position, budget).map(|()| position)
    }

    fn expect_piles(&self, count: usize) -> Result<()> {
        if count == self.piles.len() {
            return Ok(());
        }
        Err(Error::input(format!(
            "expected {} ({}), found {count}",
            plural(self.piles.len(), "pile"),
            self.piles.join(", ")
        )))
    }

    pub(crate) fn expect_legal(&self, position: &Position, budget: &Budget) -> Result<()> {
        self.expect_piles(position.values().len())?;
        if self.is_legal(position.values(), budget)? {
            return Ok(());
        }
        let condition = self.legal.show_condition(&self.piles);
        Err(Error::input(format!("{} is an illegal position: the game needs `{condition}`", position.brief())))
    }

    /// Whether `where` holds for these piles, none of which is negative.
    pub(crate) fn is_legal(&self, piles: &[Int], budget: &Budget) -> Result<bool> {
        self.legal.holds(piles, budget).map_err(|error| Position::new(piles.iter().cloned()).blame("in `where`", error))
    }

    /// Reads an expression over the piles and constants. `name` is what messages call it.
    pub(crate) fn expression(&self, name: &str, text: &str) -> Result<Expr> {
        notation::expression(name, text, &self.scope)
    }

    /// Whether both players have the same moves.
    pub(crate) fn is_impartial(&self) -> bool {
        let [left, right] = self
            .moves
            .each_ref()
            .map(|moves| moves.iter().map(Move::meaning).collect::<std::collections::BTreeSet<_>>());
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
        let moves = &self.moves[player];
        moves.iter().flat_map(|one| one.written_out(MAX_LISTED / moves.len())).collect()
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Source { name: "game", text }, &[])
    }
}
