//! Who wins a pile game.

// Some of the crate's private parts serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod automaton;
mod budget;
mod closed_form;
mod error;
mod expr;
mod game;
mod int;
mod judge;
mod line;
mod linear;
mod player;
mod proof;
mod source;
mod table;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Result};
pub use game::{Game, Position};
pub use judge::{Framing, Judge};
pub use player::Player;
