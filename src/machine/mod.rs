//! Any game as code for a small machine of 64-bit words: the one fast way to play it.
//!
//! Short work is interpreted, and long work is compiled to the processor's own code. The machine has no errors of
//! its own. Where an expression fails or a number outgrows a word, the run ends in a fault, and the tree walker
//! of `play` takes that position.

mod arithmetic;
mod builder;
mod choices;
mod code;
mod heap;
mod inputs;
mod interpret;
mod memory;
mod mover;
#[cfg(feature = "native")]
mod native;
mod options;
mod routine;
mod scene;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use self::builder::{ANY, Builder, Label};
pub(crate) use self::choices::Manner;
pub(crate) use self::code::{Bank, Ending, Test};
pub(crate) use self::inputs::Inputs;
pub(crate) use self::memory::{INSTRUCTIONS_PER_STEP, Memory};
pub(crate) use self::mover::{Listed, Mover};
pub(crate) use self::routine::{Number, Routine};
pub(crate) use self::scene::Scene;
pub(crate) use self::turn::{Place, Turn};
