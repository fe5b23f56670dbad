//! What a game asks of a case, and where play then starts.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::setting::Setting;
use crate::base::text;
use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::kernel::game::{Field, Game, Limit, MAX_PILES, Point, Problem, State};
use std::sync::Arc;

impl Game {
    /// Whether a case is more than any legal position of a table.
    pub(crate) fn is_set_as_a_problem(&self) -> bool {
        self.problem.layout.is_some() || self.problem.restricts_starts() || self.list.is_some()
    }

    /// Whether play depends on `field`, and leaves it as it is.
    pub(crate) fn is_parameter(&self, field: Field) -> bool {
        match field {
            Field::Number(variable) => (self.piles.len()..self.width()).contains(&variable),
            Field::List(list) => self.problem.lists[list].is_parameter,
        }
    }

    /// Refuses a game whose positions mean nothing without a case.
    pub(crate) fn expect_fixed(&self) -> Result<()> {
        if !self.has_parameters() {
            return Ok(());
        }
        let lists = self
            .list_parameters()
            .map(|list| &self.problem.lists[list].name);
        let names = text::list(
            self.parameters
                .iter()
                .chain(lists)
                .map(|name| format!("`{name}`")),
            "and",
        );
        let error = Error::input(format!("play depends on {names}, which each case brings"));
        Err(error.with_setting(Setting::Overrides, "give a value to each with {}"))
    }

    /// `expr`, with the value that `start` gives it for each list of piles that the input does not hold.
    pub(crate) fn on_the_input(&self, expr: &Expr) -> Expr {
        let started = self
            .lists()
            .iter()
            .filter_map(|list| Some((list.id, list.start.as_ref()?)));
        started.fold(expr.clone(), |expr, (id, start)| expr.with_list(id, start))
    }

    /// Whether `start` works out a list of piles.
    pub(crate) fn starts_a_list(&self) -> bool {
        self.lists().iter().any(|list| list.start.is_some())
    }

    /// Where a case starts.
    pub(crate) fn position_of(&self, case: &State) -> Point {
        Point::new(case.values[..self.piles.len()].iter().cloned())
    }

    /// Refuses a game where only a few single piles that are never negative have a meaning.
    pub(crate) fn expect_single_piles(&self, what: &str) -> Result<()> {
        let kind = match self.lists() {
            [_, ..] => "a list of piles",
            _ if self.piles.len() > MAX_PILES => "more than four piles",
            _ if self.has_signed_piles() => "piles that may be negative",
            _ => return Ok(()),
        };
        Err(Error::input(format!("{what} has no meaning for {kind}")))
    }
}

impl Problem {
    /// A case of zeros and empty lists, to be filled in. A pile that no case gives has its least value.
    pub fn blank_case(&self) -> State {
        let least_if_open = |variable: usize| match self.open.contains(&variable) {
            true => self.bounds[variable].low.clone().unwrap_or_default(),
            false => Int::ZERO,
        };
        State {
            values: (0..self.variables.len()).map(least_if_open).collect(),
            lists: vec![Arc::default(); self.lists.len()],
        }
    }

    /// Whether only some positions can start a case.
    pub fn restricts_starts(&self) -> bool {
        !self.limits.is_empty() || !self.start.is_empty()
    }

    /// The length of `list` in a case that holds all that comes before it. One that has a formula is worked out.
    pub fn length_in(&self, list: usize, case: &mut State, budget: &Budget) -> Option<usize> {
        let length = self.lists[list].length;
        if let Some(formula) = self.formula(length) {
            case.values[length] = case.eval(formula, budget).ok()?;
        }
        case.values[length].index()
    }

    /// Works out the piles of `start` in a case that holds the rest, and checks the limits but for the totals.
    pub fn complete(&self, case: &mut State, budget: &Budget) -> Result<()> {
        let needs_start = |limit: &&Limit| {
            let reads = |pile: usize| limit.condition.mentions(|variable| variable == pile);
            self.start.iter().any(|start| reads(start.0))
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
            if value.is_negative() && self.is_natural(Field::Number(*pile)) {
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
}

impl State {
    /// Whether all its numbers are smaller than this in size.
    pub fn is_below(&self, size: usize) -> bool {
        let mut numbers = self.values.iter().chain(self.lists.iter().flat_map(|list| list.iter()));
        numbers.all(|number| number.abs().index().is_some_and(|own| own < size))
    }

    /// Whether a number, or each member of a list, is zero.
    pub fn is_zero(&self, field: Field) -> bool {
        match field {
            Field::Number(variable) => self.values[variable].is_zero(),
            Field::List(list) => self.lists[list].iter().all(|member| member.is_zero()),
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

impl Field {
    /// An expression that reads it.
    pub fn expr(self) -> Expr {
        match self {
            Self::Number(variable) => Expr::Var(variable),
            Self::List(list) => Expr::Fold(Fold::Len, Box::new(List::Var(list, Label("".into())))),
        }
    }

    pub fn is_read_by(self, expr: &Expr) -> bool {
        match self {
            Self::Number(own) => expr.mentions(|variable| variable == own),
            Self::List(own) => expr.reads_list(|list| list == own),
        }
    }
}
