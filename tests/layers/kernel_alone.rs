//! The kernel with nothing beside it but `base`. That this builds shows that a proof relies on no
//! other code, not even through a method that a later layer adds to one of the kernel's types.

#![allow(dead_code, unused_imports)]

#[path = "../../src/base/mod.rs"]
mod base;
#[path = "../../src/kernel/mod.rs"]
mod kernel;
