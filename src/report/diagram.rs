//! An automaton as data, for a front end to draw.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::check::{self, GrundyFunction};
use crate::kernel::automaton::{Digits, Machine, StateId};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Shape};
use crate::kernel::grundy::Function;
use crate::kernel::{Grounds, Proof};
use crate::program::plan::Export;
use crate::solver::Solver;

/// An automaton that reads some numbers side by side, a digit of each at a time, from the highest
/// place. Shorter numbers are padded with zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(crate) digits: Digits,
    /// What the numbers are called.
    pub numbers: Vec<String>,
    /// Reading starts in the first.
    pub states: Vec<DiagramState>,
    /// For one that is shown without its theorem: what that assumes.
    pub(crate) assumes: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagramState {
    /// `A` to `Z`, then `AA` and so on, since a number would pass for digits.
    pub name: String,
    /// Whether numbers that end here are accepted: in a rule, whether the player wins.
    pub accepts: bool,
    /// Digits that no number can have here are on no edge.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// A place in the diagram's states.
    pub to: usize,
    /// Each has a digit for every number.
    pub labels: Vec<Vec<u8>>,
}

impl Diagram {
    pub(crate) fn new(machine: &Machine, numbers: &[String]) -> Self {
        let digits = machine.digits();
        let mut labels = vec![BTreeMap::<usize, BTreeSet<Vec<u8>>>::new(); machine.states()];
        // With each state goes which numbers must read 0 next.
        let mut seen: BTreeSet<(StateId, u8)> = BTreeSet::from([(0, 0)]);
        let mut pending: Vec<(StateId, u8)> = vec![(0, 0)];
        while let Some((state, resting)) = pending.pop() {
            for letter in 0..machine.letters() {
                let Some(resting) = digits.resting_after(resting, letter) else {
                    continue;
                };
                let next = machine.step(state, letter);
                let label = (0..machine.numbers()).map(|number| digits.digit(letter, number) as u8);
                let edge = labels[state as usize].entry(next as usize).or_default();
                edge.insert(label.collect());
                if seen.insert((next, resting)) {
                    pending.push((next, resting));
                }
            }
        }
        let node = |(state, edges): (usize, BTreeMap<usize, BTreeSet<Vec<u8>>>)| DiagramState {
            name: name(state),
            accepts: machine.accepts(state as StateId),
            edges: edges
                .into_iter()
                .map(|(to, labels)| Edge {
                    to,
                    labels: labels.into_iter().collect(),
                })
                .collect(),
        };
        Self {
            digits,
            numbers: numbers.to_vec(),
            states: labels.into_iter().enumerate().map(node).collect(),
            assumes: None,
        }
    }

    fn resting_on(self, theorem: Option<&Grounds>) -> Self {
        let narrower = theorem.filter(|own| *own.assumes() != Expr::TRUE);
        let assumes = narrower.map(|own| own.assumes().show(own.game().variables()));
        Self { assumes, ..self }
    }

    /// The automaton that accepts each pile beside its Grundy value, if that is what gives the values.
    pub(crate) fn of_values(game: &Game, values: &GrundyFunction) -> Option<Self> {
        let Function::Graph { pairs, is_power } = &values.function else {
            return None;
        };
        let pile = game.piles.join(", ");
        let value = format!("{}g({pile})", if *is_power { "2**" } else { "" });
        Some(Self::new(pairs, &[pile, value]))
    }

    /// The automaton of the starting player's wins, or in a sum that of the Grundy values.
    pub fn of_export(export: &Export, budget: &Budget) -> Result<Self> {
        let game = &export.game;
        let mut solver = Solver::new(game.clone());
        if game.list.is_some() {
            let none = || {
                Error::undecided(
                    "a list of piles has an automaton only where one gives its Grundy values",
                )
            };
            let is_a_sum = matches!(game.shape(), Shape::Sum(_));
            let known = is_a_sum
                .then(|| check::derive(&mut solver, budget))
                .ok_or_else(none)??;
            return known
                .values()
                .and_then(|values| Self::of_values(game, values))
                .map(|diagram| diagram.resting_on(known.proof().map(Proof::grounds)))
                .ok_or_else(none);
        }
        let solved = match export.solved() {
            Some(solved) => solved,
            None => check::prove(&mut solver, budget).and_then(|_| solver.find_solution(budget))?,
        };
        let diagram = Self::new(&solved.machine(export.first, budget)?, game.variables());
        Ok(diagram.resting_on(Some(&solved.theorem)))
    }

    /// The system of digits: `base 3`, `fibonacci`, or `metallic 2` for the places 1, 3, 7, 17.
    pub fn digits(&self) -> String {
        self.digits.to_string()
    }

    /// A state other than the start that is never left; of two, the one with more ways in.
    /// A drawing is far clearer without it.
    pub fn sink(&self) -> Option<usize> {
        let is_sink = |&state: &usize| self.states[state].edges.iter().all(|edge| edge.to == state);
        let ways_in = |&state: &usize| -> usize {
            let edges = self.states.iter().flat_map(|node| &node.edges);
            let inward = edges.filter(|edge| edge.to == state);
            inward.map(|edge| edge.labels.len()).sum()
        };
        (1..self.states.len()).filter(is_sink).max_by_key(ways_in)
    }
}

fn name(state: usize) -> String {
    let last = char::from(b'A' + (state % 26) as u8);
    match state / 26 {
        0 => last.into(),
        rest => format!("{}{last}", name(rest - 1)),
    }
}
