//! What can be said of a value's range, and whether an expression can fail. No proof rests on any of it.

pub(crate) mod asks;
mod assumptions;
pub(crate) mod conditions;
pub(crate) mod cutoff;
pub(crate) mod descent;
pub(crate) mod facts;
pub(crate) mod failure;
mod inequality;
pub(crate) mod intervals;
pub(crate) mod limits;
pub(crate) mod places;
mod polyhedron;
mod reach;
mod signs;
pub(crate) mod weight;
