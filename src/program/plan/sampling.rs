//! How long a table takes to fill, from running its loops at random cells.

use std::ops::ControlFlow;
use std::sync::Arc;

use fastrand::Rng;

use super::cost::{of_call, of_expr};
use super::loops::MoveLoops;
use super::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::bounds::intervals::Bounds;
use crate::judge::input::{Input, approximate, most};
use crate::kernel::expr::{Expr, Fold, List, Scope};
use crate::kernel::game::{Game, State};
use crate::table::{Table, each_cell};

/// A table larger than this misses the cache, unless it is read along its last axis.
const CACHE_BYTES: f64 = 4e6;
/// The most cells that are sampled, and the most turns of loops in all of them.
const SAMPLES: usize = 4000;
const SAMPLED_TURNS: f64 = 1e6;

/// The steps for filling the largest table once. With its `exact` outcomes the count is what the
/// program will really do; without them, no search for a winning move is taken to end early.
pub(super) fn steps_to_fill(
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
        for (player, moves) in Player::BOTH.into_iter().zip(&plan.moves) {
            // Marks go out from the losses, which are too rare to sample, so each cell pays its share.
            let share = match self.exact.filter(|_| plan.marks_forward) {
                Some(table) => {
                    table.counts.losses(player.opponent()) as f64
                        / table.counts.total().max(1) as f64
                }
                None => 1.0,
            };
            for nest in moves {
                let last = plan.axes.last().map(|axis| axis.variable);
                let strides = |(pile, target): (usize, &Expr)| {
                    Some(pile) != last && *target != Expr::Var(pile)
                };
                let misses = plan.bytes() > CACHE_BYTES
                    && !nest.loops.is_empty()
                    && nest.target.iter().enumerate().any(strides);
                let parts = nest
                    .target
                    .iter()
                    .chain([&nest.condition])
                    .chain(nest.loops.iter().map(|one| &one.until));
                let turn = parts.map(|part| of_expr(part, &bounds)).sum::<f64>()
                    + if misses { 3.0 } else { 0.6 };
                if self.run(nest, 0, player, turn * share)?.is_break() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Runs the loops from `depth` on, and breaks at a winning move.
    fn run(
        &mut self,
        nest: &MoveLoops,
        depth: usize,
        player: Player,
        turn: f64,
    ) -> Result<ControlFlow<()>> {
        let Some(one) = nest.loops.get(depth) else {
            self.steps += turn;
            self.turns += 1.0;
            return Ok(if self.is_winning(nest, player)? {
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
            && depth + 1 == nest.loops.len()
            && one.until == Expr::FALSE
        {
            self.steps += turn * approximate(&length.eval_in(&scope, self.budget)?);
            self.turns += 1.0;
            return Ok(ControlFlow::Continue(()));
        }
        let mut flow = ControlFlow::Continue(());
        let budget = self.budget;
        let _ = one.values.each(&scope, budget, &mut |value, _| {
            self.case.values[one.variable] = value.into_number()?;
            self.steps += 0.3;
            if self.holds(&one.until)? {
                return Ok(ControlFlow::Break(()));
            }
            flow = self.run(nest, depth + 1, player, turn)?;
            Ok(flow)
        })?;
        Ok(flow)
    }

    fn is_winning(&self, nest: &MoveLoops, player: Player) -> Result<bool> {
        let Some(table) = self.exact.filter(|_| !self.plan.marks_forward) else {
            return Ok(false);
        };
        if !self.holds(&nest.condition)? {
            return Ok(false);
        }
        let pile = |target: &Expr| self.case.eval(target, self.budget).ok()?.index();
        let cell = table.cell(nest.target[..self.piles].iter().map(pile));
        Ok(cell.is_some_and(|cell| !table.at(cell).wins(player.opponent())))
    }

    /// A corner of the parameters' box need not be within the limits, so an error there is no fault.
    fn holds(&self, condition: &Expr) -> Result<bool> {
        self.case
            .holds(condition, self.budget)
            .or_else(|_| self.budget.check().map(|()| false))
    }
}
