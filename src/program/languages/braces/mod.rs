//! The languages with braces and numbers of a fixed width: one writer, and a dialect for each.

mod cpp;
mod cpp_wide;
mod dialect;
mod infix;
mod java;
mod java_support;
mod rust;
mod spelling;
pub(super) mod testlib;
mod writer;

pub(super) use self::cpp::Cpp;
pub(super) use self::java::Java;
pub(super) use self::rust::Rust;
pub(super) use self::writer::write;
