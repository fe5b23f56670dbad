//! Each command's result, as data.

#[cfg(feature = "cli")]
pub(crate) mod cases;
pub(crate) mod check;
