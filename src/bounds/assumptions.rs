//! What the limits give a proof to assume. The theorem states whatever it took, so a fault here cannot make it false.

use super::asks::may_ask_of_no_piles;
use super::intervals::Bounds;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Problem};

/// Whether `limit` is like `k <= 1e9`.
pub(super) fn is_upper_end(limit: &Expr) -> bool {
    match limit {
        Expr::Binary(Op::Le | Op::Lt, _, end) | Expr::Binary(Op::Ge | Op::Gt, end, _) => {
            end.as_int().is_some()
        }
        _ => false,
    }
}

impl Game {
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
        // A limit that automata cannot express would only stand in the way.
        let is_nonlinear = |node: &&Expr| match node {
            Expr::Binary(Op::Mul, left, right) => left.as_int().or(right.as_int()).is_none(),
            Expr::Binary(Op::Div | Op::Mod | Op::Shl | Op::Shr, _, right) => {
                right.as_int().is_none()
            }
            _ => matches!(
                node,
                Expr::Binary(Op::Pow, ..) | Expr::Call(..) | Expr::Compare(..) | Expr::Defined(_)
            ),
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

    /// Whether the limits keep the list of piles from starting empty, also in each question of `output`.
    pub(crate) fn starts_with_members(&self) -> bool {
        let problem = &self.problem;
        let is_length = |name: &String| self.lists().iter().any(|list| list.length == *name);
        let length = problem.variables.iter().position(is_length);
        let (output, lists) = (
            self.output(&self.names, Player::Left),
            problem.list_bounds(),
        );
        length.is_some_and(|length| problem.bounds[length].never_below(1))
            && !may_ask_of_no_piles(&output.0, &Bounds::new(&problem.bounds, &lists))
    }
}

impl Problem {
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
