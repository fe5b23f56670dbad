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
use crate::kernel::expr::{Expr, Fold, List, Op, Scope};
use crate::kernel::game::{Field, Game, InputList, State};
use crate::play::cases::{Magnitude, Sampler};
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
    let choices = list_parameters(game, input, budget)?;
    // The parameters at each corner of their limits, with each choice of lists.
    let sides = [vec![2; game.parameters.len()], vec![choices.len()]].concat();
    each_cell(&sides, |_, picks| -> Result<()> {
        let (corner, choice) = picks.split_at(game.parameters.len());
        let mut case = State {
            values: vec![Int::ZERO; plan.variables.len()],
            lists: choices[choice[0]].clone(),
        };
        for (variable, &is_high) in (game.piles.len()..).zip(corner) {
            let bounds = &input.variables[variable];
            case.values[variable] = [&bounds.low, &bounds.high][is_high]
                .clone()
                .unwrap_or_default();
        }
        let mut sampler = CellSampler {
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

/// Choices of the lists that play depends on, each as long as it may be: with the least members that the limits
/// allow, and with the greatest. The other lists are empty.
fn list_parameters(game: &Game, input: &Input, budget: &Budget) -> Result<Vec<Vec<Arc<[Int]>>>> {
    let problem = &input.problem;
    if !problem.lists.iter().any(|list| list.is_parameter) {
        return Ok(vec![problem.blank_case().lists]);
    }
    let mut sampler = Sampler::new(game, problem, Vec::new(), 0);
    sampler.numbers = input.variables.clone();
    sampler.members = input
        .lists
        .iter()
        .map(|list| list.members.clone())
        .collect();
    let (mut lists, numbers): (Vec<Field>, Vec<Field>) = input
        .layout
        .fields()
        .partition(|field| field.list().is_some());
    lists.retain(|&list| game.is_parameter(list));
    let longest = |list: &InputList| most(&input.variables[list.length]) as usize;
    let mut choices: Vec<Vec<Arc<[Int]>>> = Vec::new();
    for size in [Magnitude::Least, Magnitude::Greatest] {
        let mut case = problem.blank_case();
        let drawn = sampler
            .draw(&mut case, &[], &numbers, &[], Magnitude::Greatest)
            .and_then(|()| sampler.draw(&mut case, &numbers, &lists, &[], size));
        budget.spend(std::mem::take(&mut sampler.unpaid))?;
        // Where one number leaves another less than its own end, a shorter list would understate the cost.
        let is_full = |(list, members): (&InputList, &Arc<[Int]>)| {
            !list.is_parameter || members.len() == longest(list)
        };
        if drawn.is_some() && problem.lists.iter().zip(&case.lists).all(is_full) {
            choices.push(case.lists);
        }
    }
    if choices.is_empty() {
        let plainest = |list: &InputList| {
            let length = if list.is_parameter { longest(list) } else { 0 };
            vec![list.bounds.low.clone().unwrap_or_default(); length].into()
        };
        choices.push(problem.lists.iter().map(plainest).collect());
    }
    Ok(choices)
}

/// Runs a plan's loops at random cells, and adds up their steps.
struct CellSampler<'a> {
    plan: &'a TablePlan,
    input: &'a Input,
    exact: Option<&'a Table>,
    case: State,
    piles: usize,
    steps: f64,
    turns: f64,
    budget: &'a Budget,
}

impl CellSampler<'_> {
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
        let length = match &one.values {
            List::Range([start, stop, step]) if *step == Expr::int(1) => {
                (stop.clone() - start.clone()).with(Op::Max, 0)
            }
            values => Expr::Fold(Fold::Len, Box::new(values.clone())),
        };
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
