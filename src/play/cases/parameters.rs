//! Small values of a game's parameters, as cases that hold nothing else.

use std::ops::Range;

use super::{nearest, values_in};
use crate::base::budget::Budget;
use crate::base::cells::each_cell;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, MAX_PARAMETERS, State};

impl Game {
    fn parameter_variables(&self) -> Range<usize> {
        self.piles.len()..self.width()
    }

    pub(crate) fn parameters_in<'a>(&self, case: &'a State) -> &'a [Int] {
        &case.values[self.parameter_variables()]
    }

    /// Each choice of parameters that meets `limits`, the last running fastest. `range` is given a parameter's
    /// bounds, and says which few values to try.
    pub(crate) fn parameter_choices(
        &self,
        range: impl Fn(&Interval) -> Interval,
        limits: &Expr,
        budget: &Budget,
    ) -> Result<Vec<State>> {
        let bounds = self.problem.bounds[self.parameter_variables()].iter();
        let choices: Vec<Vec<Int>> = bounds
            .map(|bounds| values_in(range(bounds)).collect())
            .collect();
        let counts: Vec<usize> = choices.iter().map(Vec::len).collect();
        let mut cases: Vec<State> = Vec::new();
        each_cell(&counts, |_, picks| {
            let values = choices
                .iter()
                .zip(picks)
                .map(|(all, &pick)| all[pick].clone());
            let case = self.with_parameters(values);
            if case.holds(limits, budget)? {
                cases.push(case);
            }
            Ok::<(), Error>(())
        })?;
        Ok(cases)
    }

    /// The same for the first `count` values of each.
    pub(crate) fn first_parameters(
        &self,
        count: usize,
        limits: &Expr,
        budget: &Budget,
    ) -> Result<Vec<State>> {
        let first = |bounds: &Interval| {
            let low = bounds.low.clone().unwrap_or_default();
            Interval::new(low.clone(), &(&low + &count.into()) - &Int::ONE)
        };
        self.parameter_choices(first, limits, budget)
    }

    /// The least parameters that the limits allow.
    pub(crate) fn least_parameters(&self, budget: &Budget) -> Result<State> {
        let first = self.first_parameters(16, &self.lasting_limits(), budget)?;
        match first.into_iter().next() {
            Some(least) if self.list_parameter().is_none() => Ok(least),
            _ => self.expect_fixed().map(|()| self.problem.blank_case()),
        }
    }

    /// These values, each moved into its parameter's own bounds. The limits may not allow them together.
    pub(crate) fn parameters_near(&self, wanted: [i64; MAX_PARAMETERS]) -> State {
        let bounds = self.problem.bounds[self.parameter_variables()].iter();
        self.with_parameters(
            bounds
                .zip(wanted)
                .map(|(bounds, wanted)| nearest(bounds, wanted)),
        )
    }

    fn with_parameters(&self, values: impl Iterator<Item = Int>) -> State {
        let mut case = self.problem.blank_case();
        for (variable, value) in self.parameter_variables().zip(values) {
            case.values[variable] = value;
        }
        case
    }
}
