//! A position, the moves from it, and valid cases.

mod apart;
mod case;
pub(crate) mod cases;
mod fields;
mod fixed;
mod form;
mod legal;
mod list;
mod list_fixed;
mod piles;
mod position;
mod start;
mod sum;
pub(crate) mod typed;
mod walk;

use std::ops::ControlFlow;

pub(crate) use self::apart::PileKind;
pub(crate) use self::fields::{form_of_a_case, has_start, name, parameter_fields};
pub(crate) use self::list::ListGame;
pub use self::position::Position;
pub(crate) use self::start::CaseEntry;
pub use self::start::StartingPosition;
pub(crate) use self::sum::Family;
pub(crate) use self::walk::{Choice, Site};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::{Fate, Player};
use crate::kernel::game::{Game, State};

/// A game with the case that settles its parameters, if it has any.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub game: &'a Game,
    pub case: Option<&'a State>,
    /// As in [`ListGame`].
    pub is_unordered: bool,
}

/// All that a search asks of a game whose parameters are settled.
pub(crate) trait Play {
    type Position: Clone + Eq + Into<Position>;

    fn setting(&self) -> Setting<'_>;

    fn own_form(position: Position) -> Self::Position;

    /// Shows `visit` each position that `mover` can move to, some perhaps twice, until it breaks.
    fn each_move(
        &self,
        position: &Self::Position,
        mover: Player,
        budget: &Budget,
        visit: &mut dyn FnMut(Self::Position) -> ControlFlow<()>,
    ) -> Result<()>;

    /// What becomes of `mover` at `position`, from which there is no move.
    fn last_fate(&self, position: &Self::Position, mover: Player, budget: &Budget) -> Result<Fate>;

    /// One form for all the positions that need not be told apart.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    fn piles(position: &Self::Position) -> &[Int];

    /// The bytes that a position holds beyond its own size.
    fn heap_bytes(position: &Self::Position) -> usize;

    /// Adds to an error about a cycle through `position` what is likely to cause it.
    fn explain_cycle(&self, _position: &Self::Position, error: Error, _budget: &Budget) -> Error {
        error
    }
}
