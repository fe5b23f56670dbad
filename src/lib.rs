//! Who wins a pile game.
//!
//! Read a [`Game`] from its notation. Then [`derive()`] finds and proves its rule, [`check()`] settles a rule of
//! your own, [`grundy()`] gives Grundy values, a [`Solver`] answers single positions, a [`Judge`] answers a file
//! of cases, and an [`Export`] writes programs, proofs and tests. [`Game::with_values`] fixes a parameter.

mod base;
mod bounds;
mod check;
mod find;
mod judge;
mod kernel;
mod library;
mod machine;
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
pub use library::{Derivation, Export, GrundyValues, Test, Verdict, check, derive, grundy};
pub use play::Position;
pub use render::PackageFile;
pub use solver::Solver;
