//! The function that fills a table of Grundy values, and the xor of its entries.

use super::cells::{CellCode, MAX_VALUE};
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Part;
use crate::kernel::grundy::xor_is_not_zero;
use crate::program::build::builder::Builder;
use crate::program::tree::{Call, Holds, Instruction, Returns, Rvalue};

impl CellCode<'_> {
    /// Adds the function, and gives the call that returns the table.
    pub fn table_of_values(&self, builder: &mut Builder) -> Result<Call> {
        let about = "The Grundy value of each pile: the least that none of its options has.";
        builder.function("table", about, Returns::Array(Holds::Numbers), |builder| {
            self.fill_values(builder)?;
            builder.push(Instruction::Return(Rvalue::Array(self.array)));
            Ok(())
        })
    }

    /// `seen[v]` holds the turn of the latest pile that had an option of value v, so it is never cleared.
    /// In a running table a turn lasts for all the cells that build on one another.
    /// It is kept longer than twice each value, which no xor of values passes.
    fn fill_values(&self, builder: &mut Builder) -> Result<()> {
        let counts = Interval::new(0, 2 * MAX_VALUE + 1);
        self.declare(builder);
        let seen = builder.array(
            "seen",
            Holds::Numbers,
            ListBounds {
                length: counts.clone(),
                members: counts.clone(),
            },
        );
        builder.push(Instruction::Zeros(seen, Expr::int(2)));
        let room = builder.declare("room", counts.clone(), Expr::int(2));
        let turn = builder.declare("turn", counts, Expr::int(0));
        let next =
            |variable: usize| Instruction::Set(variable, Expr::Var(variable).with(Op::Add, 1));
        let new_mex = |builder: &mut Builder| {
            builder.declare("mex", Interval::new(0, MAX_VALUE), Expr::int(0))
        };
        let carried = self.plan.is_running.then(|| new_mex(builder));
        self.each_cell(builder, &mut |builder| {
            builder.when(self.stands_alone(), |builder| {
                builder.push(next(turn));
                if let Some(mex) = carried {
                    builder.push(Instruction::Set(mex, Expr::int(0)));
                }
                Ok(())
            })?;
            for family in &self.plan.moves[0] {
                self.each_move(
                    builder,
                    family,
                    0,
                    self.values.clone(),
                    &mut |builder, exists, target| {
                        builder.when(exists, |builder| {
                            builder.push(Instruction::Store(
                                seen,
                                self.value_of(builder, target),
                                Rvalue::Number(Expr::Var(turn)),
                            ));
                            Ok(())
                        })
                    },
                )?;
            }
            let mex = carried.unwrap_or_else(|| new_mex(builder));
            let is_seen = builder
                .item(seen, Expr::Var(mex))
                .op(Op::Eq, Expr::Var(turn));
            builder.push(Instruction::While(is_seen, vec![next(mex)]));
            builder.push(Instruction::Store(
                self.array,
                self.index(&self.values, Player::Left),
                Rvalue::Number(Expr::Var(mex)),
            ));
            let is_short = Expr::Var(room).op(Op::Le, Expr::int(2).op(Op::Mul, Expr::Var(mex)));
            builder.push(Instruction::While(
                is_short,
                vec![Instruction::Push(seen, Expr::int(0)), next(room)],
            ));
            Ok(())
        })
    }

    /// The xor of the values of the parts that a move's target lists.
    fn value_of(&self, builder: &Builder, target: &[Expr]) -> Expr {
        let width = self.game.width();
        let of_part = |part: &[Expr]| {
            let value = builder.item(self.array, self.index(part, Player::Left));
            let part = Part {
                variables: Vec::new(),
                count: part[width].clone(),
            };
            Expr::If(Box::new([part.is_odd(), value, Expr::int(0)])).folded()
        };
        target
            .chunks(width + 1)
            .map(of_part)
            .reduce(|xor, part| xor.op(Op::BitXor, part))
            .unwrap_or(Expr::int(0))
    }

    /// Whether the starting piles' values have an xor other than 0. `value` is that of one.
    pub fn by_xor(&self, builder: &mut Builder, value: &Expr) -> Result<Expr> {
        let piles = self.game.whole_list(0);
        let piles = self.game.lists()[0].start.clone().unwrap_or(piles);
        builder.lower_condition(&xor_is_not_zero(self.game, value, piles))
    }
}
