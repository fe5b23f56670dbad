//! The functions that fill a table of winners, and the look-up in it.

use super::builder::Builder;
use super::values::MAX_VALUE;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Convention, Game};
use crate::program::plan::table::{Axis, TablePlan};
use crate::program::plan::walk::Walk;
use crate::program::tree::{Returns, Statement, Value};

pub(super) type Write<'a> = &'a mut dyn FnMut(&mut Builder) -> Result<()>;

pub(super) type VisitMove<'a> = &'a mut dyn FnMut(&mut Builder, Expr, &[Expr]) -> Result<()>;

pub(super) struct TableCode<'a> {
    pub game: &'a Game,
    pub plan: &'a TablePlan,
    /// What stands in the program for each of the plan's variables.
    pub values: Vec<Expr>,
    /// The table itself.
    pub cells: usize,
    /// The function that fills it.
    filler: usize,
}

impl<'a> TableCode<'a> {
    /// Adds the functions.
    pub fn new(builder: &mut Builder, game: &'a Game, plan: &'a TablePlan) -> Result<Self> {
        let mut values: Vec<Expr> = (0..plan.variables.len()).map(Expr::Var).collect();
        for axis in &plan.axes {
            let bounds = Interval::new(axis.low.clone(), axis.high.clone());
            builder.program.bounds[axis.variable] = bounds.clone();
            values[axis.top_variable] = if axis.follows_case {
                Expr::Var(builder.named(
                    format!("max_{}", builder.program.names[axis.variable]),
                    bounds,
                ))
            } else {
                Expr::Const(axis.high.clone())
            };
        }
        let (name, most) = if plan.holds_values {
            ("grundy", MAX_VALUE)
        } else {
            ("wins", 1)
        };
        let bounds = ListBounds {
            length: Interval::at_least(0),
            members: Interval::new(0, most),
        };
        let cells = builder.array(name, !plan.holds_values, bounds);
        let mut code = Self {
            game,
            plan,
            values,
            cells,
            filler: 0,
        };
        if plan.holds_values {
            let about = "The Grundy value of each pile: the least that none of its options has.";
            code.filler = builder.function("table", about, Returns::Array(cells), |builder| {
                code.fill_values(builder)
            })?;
            return Ok(code);
        }
        let mut deciders: Vec<usize> = Vec::new();
        for player in code.players().filter(|_| !plan.marks_forward) {
            let (name, mover) = match (plan.walks.len(), player) {
                (1, _) => ("mover_wins", "the player to move"),
                (_, Player::Left) => ("left_wins", "the game's first player, to move,"),
                (_, Player::Right) => ("right_wins", "the game's second player, to move,"),
            };
            let about = format!("Whether {mover} wins, given the table for wherever a move leads.");
            deciders.push(builder.function(name, &about, Returns::Truth, |builder| {
                code.decide(builder, player)
            })?);
        }
        let about = if plan.marks_forward {
            "Who wins each position. A loss marks as won every position that can move to it."
        } else {
            "Who wins each position, in an order in which every move leads to an earlier one."
        };
        code.filler = builder.function("table", about, Returns::Array(cells), |builder| {
            code.fill(builder, &deciders)
        })?;
        Ok(code)
    }

    /// What `main` does once the numbers that all the cases share are read.
    pub fn before_the_cases(&self, builder: &mut Builder) {
        if !self.plan.is_per_case {
            builder.push(Statement::Fill(self.cells, self.filler));
        }
    }

    /// The body of `first_wins`.
    pub fn look_up(&self, builder: &mut Builder, first: Player) -> Result<()> {
        for axis in &self.plan.axes {
            if let Expr::Var(top) = self.values[axis.top_variable] {
                builder.push(Statement::Let(top, Expr::Var(axis.variable)));
            }
        }
        if self.plan.is_per_case {
            builder.push(Statement::Fill(self.cells, self.filler));
        }
        let cell = builder.item(self.cells, self.index(&self.values, first));
        let wins = if self.plan.holds_values {
            self.by_xor(builder, &cell)?
        } else {
            cell
        };
        builder.push(Statement::Return(wins));
        Ok(())
    }

    fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::BOTH.into_iter().take(self.plan.walks.len())
    }

    fn length(&self, axis: &Axis) -> Expr {
        tidy(self.values[axis.top_variable].clone() + Expr::Const(&Int::ONE - &axis.origin()))
    }

    /// Where the table says whether `mover` wins with these values of the piles and parameters.
    pub fn index(&self, values: &[Expr], mover: Player) -> Expr {
        let mut index = Expr::int(0);
        for axis in &self.plan.axes {
            let place = tidy(values[axis.variable].clone() - Expr::Const(axis.origin()));
            index = if index == Expr::int(0) {
                place
            } else {
                index.op(Op::Mul, self.length(axis)) + place
            };
        }
        match (self.plan.walks.len(), mover) {
            (1, _) => index,
            (_, Player::Left) => Expr::int(2).op(Op::Mul, index),
            (_, Player::Right) => Expr::int(2).op(Op::Mul, index).with(Op::Add, 1),
        }
    }

    fn decide(&self, builder: &mut Builder, player: Player) -> Result<()> {
        let is_stuck = (self.game.convention != Convention::Normal)
            .then(|| builder.declare("stuck", Interval::new(0, 1), Expr::TRUE));
        for walk in &self.plan.walks[player as usize] {
            self.walk(
                builder,
                walk,
                0,
                self.values.clone(),
                &mut |builder, exists, target| {
                    let loses = !builder.item(self.cells, self.index(target, player.opponent()));
                    let Some(is_stuck) = is_stuck else {
                        builder.push_if(Expr::all([exists, loses]), Statement::Return(Expr::TRUE));
                        return Ok(());
                    };
                    builder.when(exists, |builder| {
                        builder.push_if(loses, Statement::Return(Expr::TRUE));
                        builder.push(Statement::Set(is_stuck, Expr::FALSE));
                        Ok(())
                    })
                },
            )?;
        }
        let is_stuck = is_stuck.map_or(Expr::FALSE, |is_stuck| Expr::Var(is_stuck).with(Op::Eq, 1));
        let wins = builder.lower_condition(
            &Expr::And(vec![is_stuck, self.game.wins_when_stuck(player)]).folded(),
        )?;
        builder.push(Statement::Return(wins));
        Ok(())
    }

    /// Writes the loops from `depth` on. Within them, `visit` is given the condition and the target.
    pub fn walk(
        &self,
        builder: &mut Builder,
        walk: &Walk,
        depth: usize,
        values: Vec<Expr>,
        visit: VisitMove<'_>,
    ) -> Result<()> {
        let Some(one) = walk.loops.get(depth) else {
            let exists = builder.lower(&put(&walk.condition, &values))?;
            let mut target = walk.target.iter().map(|pile| put(pile, &values));
            if !walk.target.iter().any(Expr::has_lists) {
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
        builder.each(&list, &one.name, true, &mut |builder, member, _| {
            if let (Expr::Var(variable), List::Range(_)) = (&member, &list) {
                builder.program.bounds[*variable] = one.bounds.clone();
            }
            let mut values = values.clone();
            values[one.variable] = member;
            let until = builder.lower(&put(&one.until, &values))?;
            builder.push_if(until, Statement::Break);
            self.walk(builder, walk, depth + 1, values, visit)
        })
    }

    /// Declares the table.
    pub fn declare(&self, builder: &mut Builder) {
        let mut lengths: Vec<Expr> = self
            .plan
            .axes
            .iter()
            .map(|axis| self.length(axis))
            .collect();
        lengths.extend((self.plan.walks.len() == 2).then(|| Expr::int(2)));
        let size = lengths
            .into_iter()
            .reduce(|a, b| a.op(Op::Mul, b).folded())
            .unwrap_or(Expr::int(1));
        builder.push(Statement::Zeros(self.cells, size));
    }

    fn fill(&self, builder: &mut Builder, deciders: &[usize]) -> Result<()> {
        self.declare(builder);
        self.each_cell(builder, &mut |builder| {
            for player in self.players() {
                match deciders.get(player as usize) {
                    Some(&decider) => builder.push(Statement::Store(
                        self.cells,
                        self.index(&self.values, player),
                        Value::Call(decider),
                    )),
                    None => self.mark(builder, player)?,
                }
            }
            Ok(())
        })
    }

    /// The loops over the cells that are filled, in their order.
    pub fn each_cell(&self, builder: &mut Builder, write: Write<'_>) -> Result<()> {
        let cell: Write<'_> = &mut |builder| {
            let within = builder.lower(&self.plan.within)?;
            builder.when(within, |builder| write(builder))
        };
        match &self.plan.weights {
            None => self.along(builder, &self.plan.axes, cell),
            Some(weights) => self.by_total(builder, weights, cell),
        }
    }

    /// If this cell is lost for the opponent, marks the positions from which `player` can move to it.
    fn mark(&self, builder: &mut Builder, player: Player) -> Result<()> {
        let is_loss = !builder.item(self.cells, self.index(&self.values, player.opponent()));
        builder.when(is_loss, |builder| {
            self.plan.walks[player as usize]
                .iter()
                .try_for_each(|walk| {
                    self.walk(
                        builder,
                        walk,
                        0,
                        self.values.clone(),
                        &mut |builder, exists, source| {
                            builder.when(exists, |builder| {
                                builder.push(Statement::Store(
                                    self.cells,
                                    self.index(source, player),
                                    Value::Of(Expr::TRUE),
                                ));
                                Ok(())
                            })
                        },
                    )
                })
        })
    }

    fn along(&self, builder: &mut Builder, axes: &[Axis], cell: Write<'_>) -> Result<()> {
        let Some((axis, rest)) = axes.split_first() else {
            return cell(builder);
        };
        let top = self.values[axis.top_variable].clone();
        let values = if axis.is_falling {
            List::Range([top, Expr::Const(&axis.low - &Int::ONE), Expr::int(-1)])
        } else {
            List::span(Expr::Const(axis.low.clone()), top)
        };
        builder.repeat(axis.variable, values, |builder| {
            self.along(builder, rest, cell)
        })
    }

    /// Goes up by the piles' weighted total, which with the other piles gives the last.
    fn by_total(&self, builder: &mut Builder, weights: &[Int], cell: Write<'_>) -> Result<()> {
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
                            builder.push(Statement::Let(last.variable, pile));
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
