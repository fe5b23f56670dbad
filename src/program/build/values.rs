//! The function that fills a table of Grundy values, and the xor of its entries.

use super::builder::Builder;
use super::table::TableCode;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Part;
use crate::kernel::grundy::xor_is_not_zero;
use crate::program::tree::{Statement, Value};

/// A value is at most the count of its pile's options, and no program is written that takes so many steps.
pub(super) const MAX_VALUE: i64 = 1 << 40;

impl TableCode<'_> {
    /// `seen[v]` holds the turn of the latest pile that had an option of value v, so it is never cleared.
    /// It is kept longer than twice each value, which no xor of values passes.
    pub fn fill_values(&self, builder: &mut Builder) -> Result<()> {
        let counts = Interval::new(0, 2 * MAX_VALUE + 1);
        self.declare(builder);
        let seen = builder.array(
            "seen",
            false,
            ListBounds {
                length: counts.clone(),
                members: counts.clone(),
            },
        );
        builder.push(Statement::Zeros(seen, Expr::int(2)));
        let room = builder.declare("room", counts.clone(), Expr::int(2));
        let turn = builder.declare("turn", counts, Expr::int(0));
        let next = |variable: usize| Statement::Set(variable, Expr::Var(variable).with(Op::Add, 1));
        self.each_cell(builder, &mut |builder| {
            builder.push(next(turn));
            for walk in &self.plan.walks[0] {
                self.walk(
                    builder,
                    walk,
                    0,
                    self.values.clone(),
                    &mut |builder, exists, target| {
                        builder.when(exists, |builder| {
                            builder.push(Statement::Store(
                                seen,
                                self.worth(builder, target),
                                Value::Of(Expr::Var(turn)),
                            ));
                            Ok(())
                        })
                    },
                )?;
            }
            let mex = builder.declare("mex", Interval::new(0, MAX_VALUE), Expr::int(0));
            let is_seen = builder
                .item(seen, Expr::Var(mex))
                .op(Op::Eq, Expr::Var(turn));
            builder.push(Statement::While(is_seen, vec![next(mex)]));
            builder.push(Statement::Store(
                self.cells,
                self.index(&self.values, Player::Left),
                Value::Of(Expr::Var(mex)),
            ));
            let is_short = Expr::Var(room).op(Op::Le, Expr::int(2).op(Op::Mul, Expr::Var(mex)));
            builder.push(Statement::While(
                is_short,
                vec![Statement::Push(seen, Expr::int(0)), next(room)],
            ));
            Ok(())
        })
    }

    /// The xor of the values of the parts that a walk's target lists.
    fn worth(&self, builder: &Builder, target: &[Expr]) -> Expr {
        let width = self.game.width();
        let of_part = |part: &[Expr]| {
            let value = builder.item(self.cells, self.index(part, Player::Left));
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
        let rules = self.game.list.as_ref().expect("a sum has a list");
        let piles = rules
            .start
            .clone()
            .unwrap_or_else(|| builder.list(rules.id));
        builder.lower_condition(&xor_is_not_zero(self.game, value, piles))
    }
}
