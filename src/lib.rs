//! Who wins a pile game.
//!
//! Read a [`Game`] from its notation. Then [`derive()`] finds and proves its rule, [`check()`] settles a rule of
//! your own, a [`Solver`] answers single positions, and a [`Judge`] answers a file of cases.

// Some of the crate's private parts serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod automaton;
mod budget;
#[cfg(feature = "cli")]
mod cases;
mod check;
mod closed_form;
mod derive;
mod error;
#[cfg(feature = "cli")]
mod export;
mod expr;
mod game;
mod int;
mod judge;
mod line;
mod linear;
#[cfg(feature = "cli")]
mod picture;
mod player;
mod proof;
mod rule;
mod solver;
mod source;
mod table;
mod text;
mod wide;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use check::{Verdict, check};
pub use derive::{Derivation, derive};
pub use error::{Error, ErrorKind, Result};
pub use game::{Game, Position};
pub use judge::{Framing, Judge};
pub use player::Player;
pub use solver::Solver;
