//! Who wins a pile game.
//!
//! Read a [`Game`] from its notation. Then [`derive()`] finds and proves its rule, [`check()`] settles a rule of
//! your own, a [`Solver`] answers single positions, and a [`Judge`] answers a file of cases.

// Some of the crate's private parts serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod base;
mod find;
mod judge;
mod kernel;
mod notation;
#[cfg(feature = "cli")]
mod render;
mod report;
mod solver;
mod table;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use base::error::{Error, ErrorKind, Result};
pub use base::player::Player;
pub use find::{Derivation, derive};
pub use judge::{Framing, Judge};
pub use kernel::game::{Game, Position};
pub use report::check::{Verdict, check};
pub use solver::Solver;
