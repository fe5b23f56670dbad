//! How long an exported program takes as C++, in steps of about a nanosecond.

use std::ops::ControlFlow;
use std::sync::Arc;

use fastrand::Rng;

use super::table::TablePlan;
use super::walk::Walk;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::bounds::intervals::Bounds;
use crate::judge::input::{Input, approximate, most};
use crate::kernel::expr::{CallCost, Expr, Fold, List, Op, Scope};
use crate::kernel::game::{Game, State};
use crate::table::{Table, each_cell};

/// What fits a judge's usual 2 s and 256 MB, with some room to spare.
pub(super) const MAX_STEPS: f64 = 1.5e9;
pub(super) const MAX_BYTES: f64 = 2.3e8;
/// Numbers up to this are factored by a sieve, and larger ones by trial.
pub(crate) const MAX_SIEVED: i64 = 10_000_000;
/// A table larger than this misses the cache, unless it is read along its last axis.
const CACHE_BYTES: f64 = 4e6;
/// The most cells that are sampled, and the most turns of loops in all of them.
const SAMPLES: usize = 4000;
const SAMPLED_TURNS: f64 = 1e6;

/// The error for `what`, which takes too many steps.
pub(super) fn too_slow(what: &str, steps: f64) -> Error {
    Error::undecided(format!(
        "{what} would take about {steps:.0e} steps, and 2 s allow {MAX_STEPS:.1e}"
    ))
}

/// The steps for one value of `expr`. A fold that no loop around it affects is worked out once.
pub(crate) fn of_expr(expr: &Expr, bounds: &Bounds<'_>) -> f64 {
    let (each_time, once) = split(expr, bounds);
    each_time + once
}

/// The steps that each evaluation takes, and those that a loop around it takes only once.
fn split(expr: &Expr, bounds: &Bounds<'_>) -> (f64, f64) {
    let add = |a: (f64, f64), b: (f64, f64)| (a.0 + b.0, a.1 + b.1);
    let own = match expr {
        Expr::Const(_) | Expr::Var(_) | Expr::Bound(_) => 0.0,
        Expr::Binary(Op::Div | Op::Mod, _, divisor) if divisor.as_int().is_none() => 5.0,
        Expr::Binary(Op::Pow, ..) => 3.0,
        Expr::Call(builtin, arguments) => of_call(builtin.row().cost, arguments, bounds),
        Expr::Fold(Fold::Len, list) if matches!(**list, List::Var(..)) => return (0.0, 0.0),
        Expr::Fold(_, list) => {
            let (_, steps, once) = of_list(list, bounds);
            return if expr.has_free_names() {
                (steps, once)
            } else {
                (0.0, steps + once)
            };
        }
        _ => 0.2,
    };
    expr.children()
        .map(|child| split(child, bounds))
        .fold((own, 0.0), add)
}

/// The turns of a loop over `list`, its steps, and the steps that are taken once.
fn of_list(list: &List, bounds: &Bounds<'_>) -> (f64, f64, f64) {
    match list {
        List::Repeat(list, _) => of_list(list, bounds),
        List::Generator(each) => {
            let (turns, mut steps, mut once) = of_list(&each.source, bounds);
            let inner = bounds.binding(each.binder, bounds.of_list(&each.source).members);
            for part in [&each.condition, &each.element] {
                let (each_time, ahead) = split(part, &inner);
                steps += turns * each_time;
                once += ahead;
            }
            (turns, steps, once)
        }
        List::Call(builtin, number) => {
            let turns = (builtin.row().length)(most(&bounds.of(number)));
            (
                turns,
                10.0 * turns + of_call(builtin.row().cost, [number], bounds),
                0.0,
            )
        }
        _ => {
            let turns = most(&bounds.of_list(list).length);
            (
                turns,
                turns
                    + list
                        .expressions()
                        .into_iter()
                        .map(|part| of_expr(part, bounds))
                        .sum::<f64>(),
                0.0,
            )
        }
    }
}

pub(super) fn of_call<'a>(
    cost: CallCost,
    arguments: impl IntoIterator<Item = &'a Expr>,
    bounds: &Bounds<'_>,
) -> f64 {
    let factoring = |number: &Expr| match most(&bounds.of(number)) {
        size if size <= MAX_SIEVED as f64 => 1.0,
        size => 5.0 * size.sqrt(),
    };
    match cost {
        CallCost::Steps(steps) => steps,
        CallCost::Factoring => arguments.into_iter().map(factoring).sum(),
    }
}

/// The steps for filling the largest table once. With its `exact` outcomes the count is what the
/// program will really do; without them, no search for a winning move is taken to end early.
pub(super) fn of_table(
    plan: &TablePlan,
    game: &Game,
    input: &Input,
    exact: Option<&Table>,
    budget: &Budget,
) -> Result<f64> {
    let mut worst: f64 = 0.0;
    // The parameters at each corner of their limits; a list is as long as it may be.
    each_cell(&vec![2; game.parameters.len()], |_, corner| -> Result<()> {
        let mut case = State {
            values: vec![Int::ZERO; plan.variables.len()],
            lists: Vec::new(),
        };
        for (variable, &is_high) in (game.piles.len()..).zip(corner) {
            let bounds = &input.variables[variable];
            case.values[variable] = [&bounds.low, &bounds.high][is_high]
                .clone()
                .unwrap_or_default();
        }
        for (index, list) in input.lists.iter().enumerate() {
            let length = if game.list_parameter() == Some(index) {
                most(&list.length) as usize
            } else {
                0
            };
            case.lists.push(Arc::from(vec![
                list.members.low.clone().unwrap_or_default();
                length
            ]));
        }
        let mut sampler = Sampler {
            plan,
            input,
            exact,
            case,
            piles: game.piles.len(),
            steps: 0.0,
            turns: 0.0,
            budget,
        };
        worst = worst.max(sampler.mean()?);
        Ok(())
    })?;
    Ok(worst * plan.cells())
}

/// Runs a plan's loops at random cells, and adds up their steps.
struct Sampler<'a> {
    plan: &'a TablePlan,
    input: &'a Input,
    exact: Option<&'a Table>,
    case: State,
    piles: usize,
    steps: f64,
    turns: f64,
    budget: &'a Budget,
}

impl Sampler<'_> {
    fn mean(&mut self) -> Result<f64> {
        let mut rng = Rng::with_seed(0);
        let mut samples: usize = 0;
        while samples < SAMPLES && self.turns < SAMPLED_TURNS {
            samples += 1;
            for axis in &self.plan.axes {
                let size = approximate(&(&axis.high - &axis.low)) as u64;
                self.case.values[axis.variable] = &axis.low + &Int::from(rng.u64(..=size) as i64);
                self.case.values[axis.top_variable] = axis.high.clone();
            }
            self.steps += 1.0;
            if self.holds(&self.plan.within)? {
                self.cell()?;
            }
        }
        Ok(self.steps / samples as f64)
    }

    fn cell(&mut self) -> Result<()> {
        let plan = self.plan;
        let bounds = Bounds::new(&plan.variables, &self.input.lists);
        for (player, walks) in Player::BOTH.into_iter().zip(&plan.walks) {
            // Marks go out from the losses, which are too rare to sample, so each cell pays its share.
            let share = match self.exact.filter(|_| plan.marks_forward) {
                Some(table) => {
                    table.counts.losses(player.opponent()) as f64
                        / table.counts.total().max(1) as f64
                }
                None => 1.0,
            };
            for walk in walks {
                let last = plan.axes.last().map(|axis| axis.variable);
                let strides = |(pile, target): (usize, &Expr)| {
                    Some(pile) != last && *target != Expr::Var(pile)
                };
                let misses = plan.bytes() > CACHE_BYTES
                    && !walk.loops.is_empty()
                    && walk.target.iter().enumerate().any(strides);
                let parts = walk
                    .target
                    .iter()
                    .chain([&walk.condition])
                    .chain(walk.loops.iter().map(|one| &one.until));
                let turn = parts.map(|part| of_expr(part, &bounds)).sum::<f64>()
                    + if misses { 3.0 } else { 0.6 };
                if self.walk(walk, 0, player, turn * share)?.is_break() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Runs the loops from `depth` on, and breaks at a winning move.
    fn walk(
        &mut self,
        walk: &Walk,
        depth: usize,
        player: Player,
        turn: f64,
    ) -> Result<ControlFlow<()>> {
        let Some(one) = walk.loops.get(depth) else {
            self.steps += turn;
            self.turns += 1.0;
            return Ok(if self.is_winning(walk, player)? {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            });
        };
        let outside = self.case.clone();
        let scope = Scope::new(&outside.values, &outside.lists);
        if let List::Call(builtin, number) = &one.values {
            self.steps += 200.0
                + of_call(
                    builtin.row().cost,
                    [number],
                    &Bounds::new(&self.plan.variables, &[]),
                );
        }
        let length = Expr::Fold(Fold::Len, Box::new(one.values.clone()));
        if self.exact.is_none_or(|_| self.plan.marks_forward)
            && depth + 1 == walk.loops.len()
            && one.until == Expr::FALSE
        {
            self.steps += turn * approximate(&length.eval_in(&scope, self.budget)?);
            self.turns += 1.0;
            return Ok(ControlFlow::Continue(()));
        }
        let mut flow = ControlFlow::Continue(());
        let budget = self.budget;
        let _ = one.values.each(&scope, budget, &mut |value, _| {
            self.case.values[one.variable] = value;
            self.steps += 0.3;
            if self.holds(&one.until)? {
                return Ok(ControlFlow::Break(()));
            }
            flow = self.walk(walk, depth + 1, player, turn)?;
            Ok(flow)
        })?;
        Ok(flow)
    }

    fn is_winning(&self, walk: &Walk, player: Player) -> Result<bool> {
        let Some(table) = self.exact.filter(|_| !self.plan.marks_forward) else {
            return Ok(false);
        };
        if !self.holds(&walk.condition)? {
            return Ok(false);
        }
        let pile = |target: &Expr| self.case.eval(target, self.budget).ok()?.index();
        let cell = table.cell(walk.target[..self.piles].iter().map(pile));
        Ok(cell.is_some_and(|cell| !table.at(cell).wins(player.opponent())))
    }

    /// A corner of the parameters' box need not be within the limits, so an error there is no fault.
    fn holds(&self, condition: &Expr) -> Result<bool> {
        self.case
            .holds(condition, self.budget)
            .or_else(|_| self.budget.check().map(|()| false))
    }
}
