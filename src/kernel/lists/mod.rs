//! Rules over a list of piles, for every length. Such a rule is a condition on a few *totals*, each of
//! which joins one term for every member, so what is true of all lists can be found one member at a time.

#[cfg(test)]
pub(crate) mod brute_force;
mod change;
mod comparison;
#[cfg(test)]
mod end_tests;
mod finite;
mod growth;
mod kinds;
mod members;
mod monoid;
mod moves;
mod one_moving;
mod prover;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod token_tests;
mod tokens;
mod totals;
mod window;

pub(crate) use self::change::Change;
pub(crate) use self::members::Members;
pub(crate) use self::monoid::{Monoid, Value};
pub(crate) use self::moves::{Action, ListMoves, Reach};
pub(crate) use self::prover::{ListHints, ListProver};
pub(crate) use self::tokens::Tokens;
pub(crate) use self::totals::{Condition, FewValues, Total, Totals};
pub(crate) use self::window::Order;
use super::automaton::Track;
use super::game::{Game, State};
use super::relation::SPARE;
use super::rule::Rule;
use crate::base::int::Int;

/// The member in view is variable 0. These are the tracks of its index, and of the list's length.
pub(crate) const INDEX: Track = SPARE;
pub(crate) const LENGTH: Track = SPARE + 1;
/// The first track of the members beside it that a move by index reads or changes.
pub(crate) const NEIGHBOURS: Track = SPARE + 2;
const MAX_NEIGHBOURS: usize = 3;
/// Holds a total for the moment in which its track still has the old one.
const NEXT: Track = NEIGHBOURS + MAX_NEIGHBOURS;
const MAX_TOTALS: usize = 12;

/// The track of the total with this number. Past `MAX_TOTALS` they are spare.
pub(crate) const fn track(total: usize) -> Track {
    NEXT + 1 + total
}

/// Each player's rule says where that player wins moving first, on every legal list.
#[derive(Clone, Debug)]
pub(crate) struct ListRule {
    pub rules: [Rule; 2],
    pub argument: Argument,
}

/// How a rule over a list was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Argument {
    pub step: Step,
    /// The order in which every move lowers the list, if some move piles from one index to another.
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The totals have finitely many values, and every way to mix the kinds of pile was tested.
    FiniteTotals,
    /// Piles that have no winning move were shown never to add up to a win.
    OneMoving,
    /// The list counts tokens that are played apart, and their Grundy values passed the mex step.
    Tokens,
}

/// A case where something that was to be shown fails. It may break a condition that automata cannot express.
#[derive(Debug)]
pub(crate) struct Suspect {
    /// For each variable of a case. Those that the claim and play do not read mean nothing.
    pub values: Vec<Int>,
    /// The number of the case's list that the piles come from, and its members.
    pub list: Option<(usize, Vec<Int>)>,
}

impl Suspect {
    /// Of a failed step in a game with no single piles: a case with its parameters, and its list.
    pub fn position(&self, game: &Game) -> (State, Vec<Int>) {
        let mut case = State {
            values: vec![Int::ZERO; game.problem.variables.len()],
            lists: vec![Default::default(); game.problem.lists.len()],
        };

        case.values[1..game.width()].clone_from_slice(&self.values[1..game.width()]);
        (
            case,
            self.list
                .iter()
                .flat_map(|list| list.1.iter().cloned())
                .collect(),
        )
    }
}
