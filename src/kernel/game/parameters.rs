//! Parameters: numbers that come with each case, and that no move changes.

use super::{Game, ListRules, Point, State, Values};
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::base::text;
use crate::kernel::expr::{Expr, List, Op};

pub(crate) const MAX_PARAMETERS: usize = 3;

impl Game {
    /// How many variables a position and its parameters take.
    pub(crate) fn width(&self) -> usize {
        self.piles.len() + self.parameters.len()
    }

    /// The names of the piles and then of the parameters.
    pub(crate) fn variables(&self) -> &[String] {
        &self.problem.variables[..self.width()]
    }

    /// The number of the input's list that play depends on, if there is one.
    pub(crate) fn list_parameter(&self) -> Option<usize> {
        self.problem.lists.iter().position(|list| list.is_parameter)
    }

    pub(crate) fn has_parameters(&self) -> bool {
        !self.parameters.is_empty() || self.list_parameter().is_some()
    }

    /// Whether a case is more than any legal position.
    pub(crate) fn is_set_as_a_problem(&self) -> bool {
        self.problem.layout.is_some() || self.problem.restricts_starts()
    }

    /// Refuses a game whose positions mean nothing without a case.
    pub(crate) fn expect_fixed(&self) -> Result<()> {
        if !self.has_parameters() {
            return Ok(());
        }
        let list = self
            .list_parameter()
            .map(|list| &self.problem.lists[list].name);
        let names = text::list(
            self.parameters
                .iter()
                .chain(list)
                .map(|name| format!("`{name}`")),
            "and",
        );
        let error = Error::input(format!("play depends on {names}, which each case brings"));
        Err(error.with_setting(Setting::Overrides, "give a value to each with {}"))
    }

    /// The limits that hold all through play, since they are on the parameters alone.
    pub(crate) fn lasting_limits(&self) -> Expr {
        let is_parameter = |variable: usize| (self.piles.len()..self.width()).contains(&variable);
        let lasts = |limit: &&Expr| {
            limit.mentions(is_parameter)
                && !limit.mentions(|variable| !is_parameter(variable))
                && !limit.reads_list(|_| true)
        };
        Expr::all(
            self.problem
                .limits
                .iter()
                .map(|limit| &limit.condition)
                .filter(lasts)
                .cloned(),
        )
    }

    /// The same without upper ends such as `k <= 1e9`, which cost states and which few rules need.
    pub(crate) fn usual_assumptions(&self) -> Expr {
        let is_upper_end = |limit: &Expr| match limit {
            Expr::Binary(Op::Le | Op::Lt, _, end) | Expr::Binary(Op::Ge | Op::Gt, end, _) => {
                end.as_int().is_some()
            }
            _ => false,
        };
        // A limit that automata cannot express would only stand in the way.
        let is_nonlinear = |node: &&Expr| match node {
            Expr::Binary(Op::Mul, left, right) => left.as_int().or(right.as_int()).is_none(),
            Expr::Binary(Op::Div | Op::Mod | Op::Shl | Op::Shr, _, right) => {
                right.as_int().is_none()
            }
            _ => matches!(node, Expr::Binary(Op::Pow, ..) | Expr::Call(..)),
        };
        let is_usual =
            |limit: &&Expr| !is_upper_end(limit) && !limit.nodes().iter().any(is_nonlinear);
        Expr::all(
            self.lasting_limits()
                .conjuncts()
                .into_iter()
                .filter(is_usual)
                .cloned(),
        )
    }

    /// `expr`, with the value that `start` gives it for a list of piles that the input does not hold.
    pub(crate) fn on_the_input(&self, expr: &Expr) -> Expr {
        match self.list.as_deref() {
            Some(ListRules {
                id,
                start: Some(start),
                ..
            }) => expr.with_list(*id, start),
            _ => expr.clone(),
        }
    }

    /// Where a case starts.
    pub(crate) fn position_of(&self, case: &State) -> Point {
        Point::new(case.values[..self.piles.len()].iter().cloned())
    }
}

impl Values {
    /// The members of `list`, in the plainest form that has them.
    pub fn of(list: List) -> Self {
        match list {
            List::Items(items) => Self::Set(items),
            List::Values(values) => Self::Set(values.iter().cloned().map(Expr::Const).collect()),
            List::Range([from, stop, step]) if step == Expr::int(1) => Self::Span {
                from,
                to: Some(stop.with(Op::Sub, 1).folded()),
            },
            _ => Self::List(list),
        }
    }
}
