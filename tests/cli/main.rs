//! The program, run as a user runs it.

mod cases;
mod check;
mod derive;
mod digits;
mod docs;
mod explain;
mod export;
mod expressions;
mod games;
mod honesty;
mod layouts;
mod library;
mod lists;
mod map;
mod output;
mod parameters;
mod play;
mod problems;
mod rules;
mod reach;
mod solve;
mod statements;
mod sums;
mod support;
