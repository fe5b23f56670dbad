//! From a program's tree to its text.

pub(super) mod cpp;
mod infix;
pub(super) mod python;
pub(super) mod rust;
pub(super) mod text;
