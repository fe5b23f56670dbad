//! Who wins a pile game.

// Some of the crate's private parts serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod budget;
mod closed_form;
mod expr;
mod game;
mod int;
mod line;
mod linear;
mod source;
mod table;
mod error;
mod judge;
mod player;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Result};
pub use game::{Game, Position};
pub use judge::{Framing, Judge};
pub use player::Player;
