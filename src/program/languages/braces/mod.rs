//! The languages with braces and numbers of a fixed width: one writer, and a dialect for each.

mod cpp;
mod dialect;
mod infix;
mod rust;
pub(super) mod testlib;
mod writer;

pub(super) use self::cpp::Cpp;
pub(super) use self::rust::Rust;
pub(super) use self::writer::write;
