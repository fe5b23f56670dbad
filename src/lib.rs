//! Who wins a pile game.

// Some of the crate's private parts serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod closed_form;
mod error;
mod judge;
mod player;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Result};
pub use judge::{Framing, Judge};
pub use player::Player;
