//! Each command's result, as data. Nothing here prints, opens a file or chooses words for a result.

pub mod answering;
pub mod case_list;
pub mod check;
pub mod derive;
pub mod diagram;
pub(crate) mod editorial;
pub mod explain;
pub mod grundy;
pub(crate) mod guide;
pub mod map;
pub mod outline;
pub mod package;
pub mod play;

pub mod typed;

pub use crate::base::budget::Budget;
pub use crate::base::clock::set_clock;
use crate::base::player::Player;
pub use crate::check::Known;
use crate::play::Position;
pub use crate::play::StartingPosition;

/// How a question came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Settled,
    Refuted,
    Undecided,
}

impl Conclusion {
    fn of(known: &Known) -> Self {
        if known.is_a_guess() {
            Self::Undecided
        } else {
            Self::Settled
        }
    }
}

/// One move as it was made.
#[derive(Clone, Debug)]
pub struct Ply {
    pub mover: Player,
    pub from: Position,
    pub to: Position,
}
