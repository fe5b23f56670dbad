//! All that a proof rests on, and the only maker of a [`Theorem`]. It trusts nothing about where
//! a claim or a hint came from. `docs/proofs.md` gives the arguments.

#![forbid(unsafe_code)]

// The core: what a game means, its moves as sets, and the induction with its corollaries.
pub(crate) mod automaton;
mod claim;
mod comparison;
mod definedness;
mod ending;
pub(crate) mod expr;
pub(crate) mod formula;
pub(crate) mod game;
mod induction;
mod period;
mod proof;
mod prover;
#[cfg(test)]
mod reach_tests;
mod relation;
pub(crate) mod rule;
mod strategy;
#[cfg(test)]
mod tests;
mod theorem;
mod translate;

// The extensions: other digits, dividing by a parameter, sums, and rules over a list.
pub(crate) mod digits;
pub(crate) mod frame;
pub(crate) mod grundy;
pub(crate) mod lists;

pub(crate) use self::claim::Claim;
pub(crate) use self::digits::root::Square;
pub(crate) use self::ending::{Ending, Flaw, WeightTest, greatest};
pub(crate) use self::induction::{Claimed, Refutation, Route, Solution};
pub(crate) use self::period::Period;
pub(crate) use self::proof::Proof;
pub(crate) use self::prover::Prover;
pub(crate) use self::relation::{SPARE, legal_set};
pub(crate) use self::strategy::{Advice, Strategy, When};
pub(crate) use self::theorem::{Grounds, Theorem};
pub(crate) use self::translate::{set_in, set_of};
