//! The program, run as a user runs it.

mod cases;
mod check;
mod derive;
mod digits;
mod docs;
mod editorial;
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
mod package;
mod parameters;
mod play;
mod problems;
mod reach;
mod rules;
mod solve;
mod statements;
mod sums;
mod support;
