//! All that a proof rests on, and the only maker of a [`Theorem`]. It trusts nothing about where
//! a claim came from. `docs/proofs.md` gives the arguments.

#![forbid(unsafe_code)]

pub(crate) mod automaton;
mod claim;
mod comparison;
mod definedness;
pub(crate) mod description;
mod ending;
pub(crate) mod expr;
pub(crate) mod formula;
pub(crate) mod frame;
pub(crate) mod game;
pub(crate) mod grundy;
mod induction;
pub(crate) mod lists;
mod period;
mod proof;
mod prover;
mod relation;
mod root;
pub(crate) mod rule;
mod splits;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod theorem;
mod translate;

pub(crate) use self::claim::Claim;
pub(crate) use self::ending::greatest;
pub(crate) use self::induction::{Claimed, Refutation, Route, Solution};
pub(crate) use self::period::Period;
pub(crate) use self::proof::Proof;
pub(crate) use self::prover::Prover;
pub(crate) use self::relation::{SPARE, legal_set};
pub(crate) use self::root::{Square, digits_for};
pub(crate) use self::strategy::{Advice, Strategy, When};
pub(crate) use self::theorem::{Grounds, Theorem};
pub(crate) use self::translate::{set_in, set_of};
