//! What can be said in other digits than binary, and about digits: square roots, sentences and automata to show.

pub(crate) mod description;
mod recogniser;
pub(crate) mod root;
