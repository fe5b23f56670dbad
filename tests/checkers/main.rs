//! Exports and cases, judged by other people's software. Each test fails if its tool is missing, so
//! plain `cargo test` leaves them out: `.ci/run` installs the tools and runs `cargo test --test checkers`.

mod built;
mod judge;
mod old_tools;
mod package;
mod plans;
mod problems;
mod programs;
mod random_games;
mod solvers;
#[path = "../cli/support.rs"]
#[allow(dead_code)]
mod support;
