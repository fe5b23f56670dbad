//! Who wins a pile game.
//!
//! Read a [`Game`] from its notation. Then [`derive()`] finds and proves its rule, [`check()`] settles a rule of
//! your own, a [`Solver`] answers single positions, and a [`Judge`] answers a file of cases.

mod base;
mod bounds;
mod check;
mod find;
mod judge;
mod kernel;
mod notation;
mod play;

mod solver;
mod table;

// These are public for the front ends alone, and may change with any release.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod report;

pub use base::error::{Error, ErrorKind, Result};
pub use base::obstacle::Obstacle;
pub use base::player::Player;

pub use judge::{Framing, Judge};
pub use kernel::game::Game;
pub use play::Position;
pub use report::derivation::{Derivation, derive};
pub use report::verdict::{Verdict, check};
pub use solver::Solver;
