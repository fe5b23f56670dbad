//! A game as a contest sets it: the judge's input, its limits, and where play starts.
//!
//! The numbers of a case are variables: first the piles, then the parameters, then the rest of the input.

use std::sync::Arc;

use super::State;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Interval, Op};

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub variables: Vec<String>,
    pub lists: Vec<InputList>,
    /// Missing without the key `input`.
    pub layout: Option<Layout>,
    /// One comparison each, where they can be split so.
    pub limits: Vec<Limit>,
    pub totals: Vec<Total>,
    /// The piles that the input does not hold, in the order in which they are worked out.
    pub start: Vec<(usize, Expr)>,
    /// For each variable, an interval that holds its value in every case. It always has a lower end.
    pub bounds: Vec<Interval>,
    /// The parameters that may be negative, since the limits give them a negative lower end.
    pub signed: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(crate) struct InputList {
    pub name: String,
    /// The variable that holds its length.
    pub length: usize,
    /// Whether play depends on it.
    pub is_parameter: bool,
    /// Its members, if the user fixed them.
    pub fixed: Option<Arc<[Int]>>,
    /// Holds every member in every case, and has a lower end.
    pub bounds: Interval,
}

/// The lines that all cases share, and then those of each case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub header: Vec<Vec<Field>>,
    pub repetition: Repetition,
    pub case: Vec<Vec<Field>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Number(usize),
    List(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repetition {
    Once,
    /// As often as this variable of the header says.
    Times(usize),
    UntilEnd,
    /// Until a case whose first line is zeros.
    UntilZero,
}

#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub condition: Expr,
    /// The whole chain that it is part of, as it was written.
    pub text: String,
}

/// The sum of `term` over the cases of a file is at most `most`.
#[derive(Clone, Debug)]
pub(crate) struct Total {
    pub term: Expr,
    pub most: Int,
    pub text: String,
}

impl Layout {
    /// Every field, in the order of reading.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.header.iter().chain(&self.case).flatten().copied()
    }
}

impl Field {
    pub fn is_read_by(self, expr: &Expr) -> bool {
        match self {
            Self::Number(own) => expr.mentions(|variable| variable == own),
            Self::List(own) => expr.reads_list(|list| list == own),
        }
    }
}

impl Limit {
    pub fn expect(&self, case: &State, budget: &Budget) -> Result<()> {
        match case.holds(&self.condition, budget) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::input(format!("the limit `{}` is broken", self.text))),
            Err(error) => Err(error.at(format!("in the limit `{}`", self.text))),
        }
    }
}

impl Problem {
    /// Whether only some positions can start a case.
    pub fn restricts_starts(&self) -> bool {
        !self.limits.is_empty() || !self.start.is_empty()
    }

    /// A case of zeros and empty lists, to be filled in.
    pub fn blank_case(&self) -> State {
        State {
            values: vec![Int::ZERO; self.variables.len()],
            lists: vec![Arc::default(); self.lists.len()],
        }
    }

    /// The variable that holds the number of cases.
    pub fn count(&self) -> Option<usize> {
        match self.layout.as_ref()?.repetition {
            Repetition::Times(count) => Some(count),
            _ => None,
        }
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    pub fn field(&self, name: &str) -> Option<Field> {
        let list = self.lists.iter().position(|list| list.name == name);
        let number = self.variables.iter().position(|own| own == name);
        list.map(Field::List).or(number.map(Field::Number))
    }

    pub fn is_worked_out(&self, variable: usize) -> bool {
        self.start.iter().any(|start| start.0 == variable)
    }

    /// Works out the piles of `start` in a case that holds the rest, and checks the limits but for the totals.
    pub fn complete(&self, case: &mut State, budget: &Budget) -> Result<()> {
        let needs_start = |limit: &&Limit| {
            limit
                .condition
                .mentions(|variable| self.is_worked_out(variable))
        };
        // A broken limit explains more than the failure of `start` that it may cause.
        for limit in self.limits.iter().filter(|limit| !needs_start(limit)) {
            limit.expect(case, budget)?;
        }
        for (pile, value) in &self.start {
            let name = &self.variables[*pile];
            let value = case
                .eval(value, budget)
                .map_err(|error| error.at(format!("in the start of `{name}`")))?;
            if value.is_negative() {
                return Err(Error::input(format!(
                    "the pile `{name}` would start at {value}, below zero"
                )));
            }
            case.values[*pile] = value;
        }
        self.limits
            .iter()
            .filter(needs_start)
            .try_for_each(|limit| limit.expect(case, budget))
    }

    /// Conditions that every case meets: the limits, the start, and the bounds that those leave unsaid.
    /// What is said of the sign of the first `width` variables is left to the game.
    pub fn region(&self, width: usize) -> Vec<Expr> {
        let mut conditions: Vec<Expr> = self
            .limits
            .iter()
            .map(|limit| limit.condition.clone())
            .collect();
        for (pile, value) in &self.start {
            conditions.push(Expr::Var(*pile).op(Op::Eq, value.clone()));
            if value.has_lists() {
                conditions.extend(self.bounds[*pile].conditions(&Expr::Var(*pile)));
            }
        }
        for (variable, bounds) in self.bounds.iter().enumerate().skip(width) {
            if bounds.low == Some(Int::ZERO) {
                conditions.push(Expr::int(0).op(Op::Le, Expr::Var(variable)));
            }
        }
        conditions
    }
}
