//! The program, run as a user runs it.

mod cases;
mod check;
mod derive;
mod docs;
mod explain;
mod export;
mod games;
mod map;
mod play;
mod problems;
mod solve;
mod support;
