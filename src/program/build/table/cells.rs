//! What every table's code needs: its array, the index of a position, and the loops over cells and over moves.

use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::Game;
use crate::program::build::builder::{Builder, Need};
use crate::program::plan::loops::MoveLoops;
use crate::program::plan::table::{Axis, TablePlan};
use crate::program::tree::{Holds, Instruction};

/// A Grundy value is at most the count of its pile's options, and no program is written that takes so many steps.
pub(super) const MAX_VALUE: i64 = 1 << 40;

pub(super) type WriteCell<'a> = &'a mut dyn FnMut(&mut Builder) -> Result<()>;

pub(super) type WriteMove<'a> = &'a mut dyn FnMut(&mut Builder, Expr, &[Expr]) -> Result<()>;

pub(super) struct CellCode<'a> {
    pub game: &'a Game,
    pub plan: &'a TablePlan,
    /// What stands in the program for each of the plan's variables.
    pub values: Vec<Expr>,
    /// The table itself.
    pub array: usize,
}

impl<'a> CellCode<'a> {
    pub fn new(builder: &mut Builder, game: &'a Game, plan: &'a TablePlan) -> Self {
        let mut values: Vec<Expr> = (0..plan.variables.len()).map(Expr::Var).collect();
        for axis in &plan.axes {
            let bounds = Interval::new(axis.low.clone(), axis.high.clone());
            let own = &mut builder.program.bounds[axis.variable];
            if axis.is_clipped {
                // The pile itself goes further than the loop over its axis.
                let name = builder.program.names[axis.variable].clone();
                values[axis.variable] = Expr::Var(builder.variable(&name, bounds.clone()));
            } else if plan.kinds.is_empty() {
                *own = bounds.clone();
            } else {
                *own = own.clone().union(bounds.clone());
            }
            values[axis.top_variable] = if axis.follows_case {
                Expr::Var(builder.named(
                    format!("max_{}", builder.program.names[axis.variable]),
                    bounds,
                ))
            } else {
                Expr::Const(axis.high.clone())
            };
        }
        let (name, holds, most) = if plan.holds_values {
            ("grundy", Holds::Numbers, MAX_VALUE)
        } else {
            ("wins", Holds::Truths, 1)
        };
        let bounds = ListBounds {
            length: Interval::at_least(0),
            members: Interval::new(0, most),
        };
        let array = builder.array(name, holds, bounds);
        Self {
            game,
            plan,
            values,
            array,
        }
    }

    /// The same as `values`, for a look-up of the piles as they stand.
    pub fn asked(&self) -> Vec<Expr> {
        let mut values = self.values.clone();
        for axis in &self.plan.axes {
            values[axis.variable] = Expr::Var(axis.variable);
        }
        values
    }

    /// Whether the cell has no earlier one to build on.
    pub fn stands_alone(&self) -> Expr {
        let begins = |axis: &Axis| axis.begins_at(self.values[axis.variable].clone());
        self.plan.running_axis().map_or(Expr::TRUE, begins)
    }

    /// The variable for the end of each axis that follows the case, with the pile that it must reach.
    pub fn tops(&self) -> impl Iterator<Item = (usize, Expr)> {
        self.plan
            .axes
            .iter()
            .filter_map(|axis| match self.values[axis.top_variable] {
                Expr::Var(top) => Some((top, Expr::Var(axis.variable))),
                _ => None,
            })
    }

    fn length(&self, axis: &Axis) -> Expr {
        tidy(self.values[axis.top_variable].clone() + Expr::Const(&Int::ONE - &axis.origin()))
    }

    /// Where the table says whether `mover` wins with these values of the piles and parameters.
    pub fn index(&self, values: &[Expr], mover: Player) -> Expr {
        let mut index = Expr::int(0);
        for axis in &self.plan.axes {
            let mut value = values[axis.variable].clone();
            if axis.is_clipped && value != self.values[axis.variable] {
                value = value.with(Op::Min, axis.high.clone()).folded();
            }
            let place = tidy(value - Expr::Const(axis.origin()));
            index = if index == Expr::int(0) {
                place
            } else {
                index.op(Op::Mul, self.length(axis)) + place
            };
        }
        match (self.plan.moves.len(), mover) {
            (1, _) => index,
            (_, Player::Left) => Expr::int(2).op(Op::Mul, index),
            (_, Player::Right) => Expr::int(2).op(Op::Mul, index).with(Op::Add, 1),
        }
    }

    /// Writes the loops from `depth` on. Within them, `visit` is given the condition and the target.
    pub fn each_move(
        &self,
        builder: &mut Builder,
        family: &MoveLoops,
        depth: usize,
        values: Vec<Expr>,
        visit: WriteMove<'_>,
    ) -> Result<()> {
        let Some(one) = family.loops.get(depth) else {
            let exists = builder.lower(&put(&family.condition, &values))?;
            let mut target = family.target.iter().map(|pile| put(pile, &values));
            if !family.target.iter().any(Expr::has_lists) {
                return visit(builder, exists, &target.collect::<Vec<Expr>>());
            }
            return builder.when(exists, |builder| {
                let target: Vec<Expr> = target
                    .by_ref()
                    .map(|pile| builder.lower(&pile))
                    .collect::<Result<_>>()?;
                visit(builder, Expr::TRUE, &target)
            });
        };
        let list = one.values.map(&mut |part| put(part, &values));
        builder.each(
            &list,
            &one.name,
            Need::Members,
            &mut |builder, member, _| {
                if let (Expr::Var(variable), List::Range(_)) = (&member, &list) {
                    builder.program.bounds[*variable] = one.bounds.clone();
                }
                let mut values = values.clone();
                values[one.variable] = member;
                let until = builder.lower(&put(&one.until, &values))?;
                builder.push_if(until, Instruction::Break);
                self.each_move(builder, family, depth + 1, values, visit)
            },
        )
    }

    /// Declares the table.
    pub fn declare(&self, builder: &mut Builder) {
        let mut lengths: Vec<Expr> = self
            .plan
            .axes
            .iter()
            .map(|axis| self.length(axis))
            .collect();
        lengths.extend((self.plan.moves.len() == 2).then(|| Expr::int(2)));
        let size = lengths
            .into_iter()
            .reduce(|a, b| a.op(Op::Mul, b).folded())
            .unwrap_or(Expr::int(1));
        builder.push(Instruction::Zeros(self.array, size));
    }

    /// The loops over the cells that are filled, in their order.
    pub fn each_cell(&self, builder: &mut Builder, write: WriteCell<'_>) -> Result<()> {
        let cell: WriteCell<'_> = &mut |builder| {
            let within = builder.lower(&self.plan.within)?;
            builder.when(within, |builder| write(builder))
        };
        match &self.plan.weights {
            None => self.along(builder, &self.plan.axes, cell),
            Some(weights) => self.by_total(builder, weights, cell),
        }
    }

    fn along(&self, builder: &mut Builder, axes: &[Axis], cell: WriteCell<'_>) -> Result<()> {
        let Some((axis, rest)) = axes.split_first() else {
            return cell(builder);
        };
        let top = self.values[axis.top_variable].clone();
        let values = if axis.is_falling {
            List::Range([top, Expr::Const(&axis.low - &Int::ONE), Expr::int(-1)])
        } else {
            List::span(Expr::Const(axis.low.clone()), top)
        };
        let Expr::Var(variable) = self.values[axis.variable] else {
            unreachable!("each axis has a variable")
        };
        builder.repeat(variable, values, |builder| self.along(builder, rest, cell))
    }

    /// Goes up by the piles' weighted total, which with the other piles gives the last.
    fn by_total(&self, builder: &mut Builder, weights: &[Int], cell: WriteCell<'_>) -> Result<()> {
        let Some((last, others)) = self.plan.axes.split_last() else {
            return Ok(());
        };
        let mut tops = self.values.clone();
        for axis in &self.plan.axes {
            tops[axis.variable] = self.values[axis.top_variable].clone();
        }
        let most = tidy(put(&Expr::weighted(weights.to_vec()), &tops));
        let bounds = builder.program.bounds_of(&most).union(Interval::new(0, 0));
        builder.for_each(
            "total",
            bounds,
            List::span(Expr::int(0), most),
            |builder, total| {
                self.along(builder, others, &mut |builder| {
                    let weight = &weights[last.variable];
                    let rest =
                        tidy(total.clone() - Expr::weighted(weights[..last.variable].to_vec()));
                    let (is_whole, pile) = if *weight == Int::ONE {
                        (Expr::TRUE, rest)
                    } else {
                        (
                            rest.clone().with(Op::Mod, weight.clone()).with(Op::Eq, 0),
                            rest.with(Op::Div, weight.clone()),
                        )
                    };
                    let is_on_the_axis = [
                        Expr::Const(last.low.clone()).op(Op::Le, pile.clone()),
                        pile.clone().op(Op::Le, tops[last.variable].clone()),
                    ];
                    builder.when(
                        Expr::all([is_whole].into_iter().chain(is_on_the_axis)),
                        |builder| {
                            builder.push(Instruction::Let(last.variable, pile.into()));
                            cell(builder)
                        },
                    )
                })
            },
        )
    }
}

/// `expr` with `values[i]` for variable `i`.
fn put(expr: &Expr, values: &[Expr]) -> Expr {
    expr.rewrite(&|part| {
        if let Expr::Var(variable) = part {
            Some(values[*variable].clone())
        } else {
            None
        }
    })
}

fn tidy(sum: Expr) -> Expr {
    Expr::sum(&sum.linear())
}
