//! All that a proof rests on. `docs/proofs.md` gives the argument.

#![forbid(unsafe_code)]

pub(crate) mod automaton;
mod ending;
pub(crate) mod expr;
pub(crate) mod game;
mod induction;
mod strategy;
#[cfg(test)]
mod tests;
mod translate;

pub(crate) use self::induction::{
    Claim, MoveRelation, Proved, Prover, Refutation, legal_set, pile_bound,
};
pub(crate) use self::strategy::{Advice, Strategy};
pub(crate) use self::translate::set_of;
