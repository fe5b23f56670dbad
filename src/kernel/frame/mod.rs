//! `%` and `//` by a parameter, made linear by a change of coordinates.
//!
//! For a unit m >= 1, a number x is just a pair (q, r) with x = q·m + r and 0 <= r < m. In those
//! coordinates `x % m` is r and `x // m` is q, and sums and comparisons stay linear. A constant too
//! large for an automaton to have a state for each remainder serves as a unit too.
//! `docs/parameters.md` gives the whole argument.

mod cover;
mod least;
mod rewrite;
mod scopes;
mod step;
#[cfg(test)]
mod tests;
mod unit;
mod value;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use self::unit::Unit;
use super::automaton::{Automaton, Track};
use super::expr::{Expr, Op};
use super::formula::{Formula, SetBuilder};
use super::game::Game;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

/// The tuples that formulas are about.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    /// The variables that a divisor may mention. They are natural throughout the domain.
    pub parameters: Range<usize>,
    pub domain: Expr,
}

/// Coordinates for one region of the parameters, in which some formulas are linear.
///
/// The tuples of the region match those of `domain` one to one, and each formula is as true of the
/// one as its rewritten form is of the other. Unless the frame [is exact](Self::is_exact), `domain`
/// has further tuples that match none.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// What sets the region apart, on parameters that were not divided at the time.
    pub region: Expr,
    pub stages: Vec<Stage>,
    pub domain: Expr,
    pub formulas: Vec<Formula>,
    /// A number above all the original variables, and one above all tracks that are in use.
    variables: usize,
    tracks: usize,
}

/// One division of some variables by a unit. A variable's own track then holds its remainder.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    /// At least 1, in the coordinates before this stage.
    pub unit: Expr,
    /// The track that holds the unit, if one of its own variables is divided.
    pub unit_track: Option<Track>,
    /// For each divided variable, the track of its quotient.
    pub quotients: BTreeMap<usize, Track>,
    /// Constants whose quotient depends on the unit too much to go by cases. Each is treated as a
    /// divided variable, of which it is forgotten what it equals.
    pub constants: BTreeMap<Int, usize>,
}

impl Space {
    /// The legal positions of `game`, with the parameters that meet `assumes`.
    pub fn of(game: &Game, assumes: &Expr) -> Self {
        let natural = (0..game.width()).map(|variable| Expr::Var(variable).with(Op::Ge, 0));
        Self {
            parameters: game.piles.len()..game.width(),
            domain: Expr::all(natural.chain([assumes.clone(), game.legal.clone()])),
        }
    }

    /// The first `count` variables of some tuple where `formula` holds. `None` means that there is none.
    pub fn example(
        &self,
        formula: Formula,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Int>>> {
        for frame in self.frames(vec![formula], budget)? {
            let set = frame.sets(budget)?.remove(0);
            if let Some(real) = frame.at_least_parameters(set, self, budget)? {
                return frame.example(&real, count, budget).map(Some);
            }
        }
        Ok(None)
    }
}

impl Frame {
    pub fn is_exact(&self) -> bool {
        self.stages.iter().all(|stage| stage.constants.is_empty())
    }

    /// For each formula, the tuples of the domain where it holds.
    pub fn sets(&self, budget: &Budget) -> Result<Vec<Automaton>> {
        let mut builder = SetBuilder::new(budget);
        let domain = builder.condition(&self.domain, &Automaton::constant(true))?;
        self.formulas
            .iter()
            .map(|formula| builder.formula(formula, &domain))
            .collect()
    }

    /// The tracks that together hold `variable`, most significant first.
    pub fn tracks_of(&self, variable: usize) -> Vec<Track> {
        self.stages.iter().fold(vec![variable], |tracks, stage| {
            let divided = |track: Track| {
                stage
                    .quotients
                    .get(&track)
                    .copied()
                    .into_iter()
                    .chain([track])
            };
            tracks.into_iter().flat_map(divided).collect()
        })
    }

    /// The tuple that matches these values of the variables. Missing ones are 0.
    pub fn encode(&self, values: &[Int], budget: &Budget) -> Result<Vec<Int>> {
        let mut tuple: Vec<Int> = values.iter().take(self.variables).cloned().collect();
        tuple.resize(self.tracks, Int::ZERO);
        for stage in &self.stages {
            let unit = stage.unit.eval(&tuple, budget)?;
            for (constant, &variable) in &stage.constants {
                tuple[variable] = constant.clone();
            }
            for (&variable, &quotient) in &stage.quotients {
                tuple[quotient] = Op::Div.apply(&tuple[variable], &unit)?;
                tuple[variable] = Op::Mod.apply(&tuple[variable], &unit)?;
            }
            if let Some(track) = stage.unit_track {
                tuple[track] = unit;
            }
        }
        Ok(tuple)
    }

    /// The first `count` variables that match a tuple of the domain.
    pub fn decode(&self, mut tuple: Vec<Int>, count: usize, budget: &Budget) -> Result<Vec<Int>> {
        tuple.resize(self.tracks, Int::ZERO);
        for stage in self.stages.iter().rev() {
            let unit = stage
                .unit_track
                .map_or(stage.unit.clone(), Expr::Var)
                .eval(&tuple, budget)?;
            for (&variable, &quotient) in &stage.quotients {
                tuple[variable] = &(&tuple[quotient] * &unit) + &tuple[variable];
            }
        }
        tuple.truncate(self.variables);
        tuple.resize(count, Int::ZERO);
        Ok(tuple)
    }

    /// The first `count` variables of some member of a set that is not empty.
    pub fn example(&self, set: &Automaton, count: usize, budget: &Budget) -> Result<Vec<Int>> {
        self.decode(
            set.example(self.tracks).ok_or_else(least::lost)?,
            count,
            budget,
        )
    }
}
