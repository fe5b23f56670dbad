//! Going through the cases that the limits allow, from the small ones up.

use std::sync::Arc;

use super::{around, values_in};
use crate::base::budget::Budget;
use crate::base::cells::each_cell;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::Bounds;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Problem, State};

type Visit<'a> = &'a mut dyn FnMut(&State) -> Result<()>;

/// Every case of a game, as far as some conditions can tell them apart.
///
/// Where nothing asked about reads a list, the lists are left out: a pile that is worked out from
/// one takes every value within its bounds. That takes in starts that no real case has.
pub(crate) struct SmallCases<'a> {
    game: &'a Game,
    /// The parameters come first, so that cases of one game come together.
    chosen: Vec<usize>,
    /// The game's own, less the limits and starts that read what is left out.
    reduced: Problem,
    pub has_lists: bool,
}

impl<'a> SmallCases<'a> {
    pub fn new(game: &'a Game, asked: &[&Expr]) -> Self {
        let problem = &*game.problem;
        let reads_list = |expr: &Expr| expr.reads_list(|_| true);
        let has_lists = !game.lists().is_empty()
            || game.list_parameter().is_some()
            || asked.iter().any(|expr| reads_list(expr));
        let mut worked_out = problem.start.clone();
        worked_out.retain(|start| has_lists || !reads_list(&start.1));
        let only_counts = |variable: usize| {
            problem.counts().any(|count| count == variable) && !problem.sets_a_length(variable)
        };
        let matters = |variable: usize| {
            let mut users = asked
                .iter()
                .copied()
                .chain(worked_out.iter().map(|start| &start.1));
            variable < game.width()
                || (has_lists && !only_counts(variable))
                || users.any(|expr| expr.mentions(|other| other == variable))
        };
        let members = game.singles()..game.piles.len();
        let is_chosen = |&variable: &usize| {
            matters(variable)
                && !members.contains(&variable)
                && problem.formula(variable).is_none()
                && worked_out.iter().all(|start| start.0 != variable)
        };
        let variables = (game.piles.len()..problem.variables.len()).chain(0..game.piles.len());
        let can_test = |limit: &Expr| {
            !limit.mentions(|variable| !matters(variable)) && (has_lists || !reads_list(limit))
        };
        let chosen = variables.filter(is_chosen).collect();
        let mut limits = problem.limits.clone();
        limits.retain(|limit| can_test(&limit.condition));
        Self {
            game,
            chosen,
            reduced: Problem {
                limits,
                start: worked_out,
                ..problem.clone()
            },
            has_lists,
        }
    }

    /// The values that `case` was given. It leaves the other variables open.
    pub fn settled(&self, case: &State) -> Vec<Option<Int>> {
        let is_settled =
            |variable: usize| variable < self.game.width() || self.chosen.contains(&variable);
        let values = case.values.iter().enumerate();
        values
            .map(|(variable, value)| is_settled(variable).then(|| value.clone()))
            .collect()
    }

    fn intervals(&self) -> impl Iterator<Item = &Interval> {
        let problem = &self.game.problem;
        let lists = problem
            .lists
            .iter()
            .filter(|list| self.has_lists && list.fixed.is_none());
        self.chosen
            .iter()
            .map(|&variable| &problem.bounds[variable])
            .chain(lists.map(|list| &list.bounds))
    }

    /// The sides to try in turn. Lists multiply so fast that theirs grow slowly.
    pub fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        let has_lists = self.has_lists;
        std::iter::successors(Some(2_usize), move |&side| {
            side.checked_add(if has_lists { 1 + side / 8 } else { side })
        })
    }

    /// The side that covers every case, if there are limits and they allow few enough.
    pub fn whole_side(&self) -> Option<usize> {
        const MAX_VERIFIED: f64 = (1 << 28) as f64;
        let mut affordable = self
            .sides()
            .take_while(|&side| self.count(side) <= MAX_VERIFIED);
        affordable.find(|&side| self.is_covered_by(side))
    }

    /// Whether the cases within `side` are all that there are.
    pub fn is_covered_by(&self, side: usize) -> bool {
        self.intervals()
            .all(|bounds| window(bounds, side) == *bounds)
    }

    /// Whether some piles take every value within their bounds, though the input gives only some.
    pub fn has_free_piles(&self) -> bool {
        let problem = &self.game.problem;
        self.chosen
            .iter()
            .any(|&variable| problem.is_worked_out(variable))
    }

    /// The cases within `side` take in all whose numbers are below this in size.
    pub fn complete_below(&self, side: usize) -> usize {
        let first_left_out = |bounds: &Interval| {
            let Interval { low, high } = window(bounds, side);
            let ends = [(low, &bounds.low), (high, &bounds.high)].into_iter();
            let cut = ends.filter(|(own, whole)| own != *whole);
            cut.filter_map(|(end, _)| {
                Some(end?.abs().index().unwrap_or(usize::MAX).saturating_add(1))
            })
            .min()
        };
        self.intervals()
            .filter_map(first_left_out)
            .min()
            .unwrap_or(side)
    }

    /// About how many cases lie within `side`.
    pub fn count(&self, side: usize) -> f64 {
        let problem = &self.game.problem;
        let size = |bounds: &Interval| values(bounds, side).size_hint().0 as f64;
        let mut count: f64 = self
            .chosen
            .iter()
            .map(|&variable| size(&problem.bounds[variable]))
            .product();
        for list in problem
            .lists
            .iter()
            .filter(|list| self.has_lists && list.fixed.is_none())
        {
            let longest = self
                .lengths(list.length, side)
                .high
                .and_then(|length| length.small());
            count *= size(&list.bounds).powf(longest.unwrap_or(i64::MAX) as f64);
        }
        count
    }

    /// The values of the variable `length` within `side`.
    fn lengths(&self, length: usize, side: usize) -> Interval {
        let problem = &self.game.problem;
        let Some(formula) = problem.formula(length) else {
            return window(&problem.bounds[length], side);
        };
        let variables: Vec<Interval> = problem
            .bounds
            .iter()
            .map(|bounds| window(bounds, side))
            .collect();
        let mut lists = problem.list_bounds();
        for (list, bounds) in problem.lists.iter().zip(&mut lists) {
            bounds.members = window(&bounds.members, side);
            if problem.formula(list.length).is_none() {
                bounds.length = variables[list.length].clone();
            }
        }
        Bounds::new(&variables, &lists).of(formula)
    }

    /// Shows `visit` each case whose numbers are all among the `side` values nearest to zero that they can have.
    /// Piles go from large to small, so that the first table filled holds all the rest.
    pub fn each(&self, side: usize, budget: &Budget, visit: Visit<'_>) -> Result<()> {
        let mut case = self.game.problem.blank_case();
        self.choose_numbers(&self.chosen, side, &mut case, budget, visit)
    }

    fn choose_numbers(
        &self,
        variables: &[usize],
        side: usize,
        case: &mut State,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let Some((&variable, rest)) = variables.split_first() else {
            return self.choose_lists(0, side, case, budget, visit);
        };
        let all = values(&self.game.problem.bounds[variable], side);
        let ordered: Box<dyn Iterator<Item = Int>> = if variable < self.game.piles.len() {
            Box::new(all.rev())
        } else {
            Box::new(all)
        };
        for value in ordered {
            case.values[variable] = value;
            self.choose_numbers(rest, side, case, budget, visit)?;
        }
        Ok(())
    }

    fn choose_lists(
        &self,
        index: usize,
        side: usize,
        case: &mut State,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let Some(list) = self
            .game
            .problem
            .lists
            .get(index)
            .filter(|_| self.has_lists)
        else {
            budget.spend(if self.has_lists { 128 } else { 16 })?;
            return if self.game.complete_case_of(&self.reduced, case, budget)? {
                visit(case)
            } else {
                Ok(())
            };
        };
        let Some(length) = self.game.problem.length_in(index, case, budget) else {
            return budget.check();
        };
        if let Some(fixed) = &list.fixed {
            case.lists[index] = Arc::clone(fixed);
            return self.choose_lists(index + 1, side, case, budget, visit);
        }
        let choices: Vec<Int> = values(&list.bounds, side).collect();

        each_cell(&vec![choices.len(); length], |_, picks| {
            case.lists[index] = picks.iter().map(|&pick| choices[pick].clone()).collect();
            self.choose_lists(index + 1, side, case, budget, visit)
        })
    }
}

/// The part of `bounds` within `side` of its value nearest to zero.
fn window(bounds: &Interval, side: usize) -> Interval {
    around(bounds, 0, side - 1)
}

fn values(bounds: &Interval, side: usize) -> impl DoubleEndedIterator<Item = Int> + use<> {
    values_in(window(bounds, side))
}
