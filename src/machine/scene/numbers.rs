//! Expressions whose value is a number.

use super::{Scene, named};
use crate::base::int::Int;
use crate::kernel::expr::{Builtin, Expr, Fold, List, Op, Term, Unary};
use crate::machine::arithmetic::{TRUTH, as_test, union};
use crate::machine::builder::{ANY, Builder, Label};
use crate::machine::code::{Helper, Test};
use crate::machine::routine::Number;

impl Scene {
    pub fn number(&self, builder: &mut Builder, expr: &Expr) -> Number {
        match expr {
            Expr::Const(Int::Small(value)) => builder.constant(*value),
            Expr::Const(Int::Big(_)) | Expr::Ask(_) => builder.give_up(),
            Expr::Var(variable) => named(builder, self.variables.get(*variable)),
            Expr::Bound(binder) => self.bound(builder, *binder),
            Expr::Unary(unary, operand) => {
                let operand = self.number(builder, operand);
                match unary {
                    Unary::Not => builder.with(operand, Op::Eq, 0),
                    Unary::Neg => builder.negated(operand),
                    Unary::Abs => builder.absolute(operand),
                }
            }
            Expr::Call(builtin, arguments) => {
                let arguments: Vec<Number> = (arguments.iter())
                    .map(|argument| self.number(builder, argument))
                    .collect();
                builder.builtin(*builtin, &arguments)
            }
            Expr::Binary(op, left, right) => {
                let left = self.number(builder, left);
                let right = match (op, &**right) {
                    // With a literal, these become multiplications and shifts.
                    (Op::Pow | Op::Shl | Op::Shr, Expr::Const(Int::Small(value))) => {
                        builder.literal(*value)
                    }
                    _ => self.number(builder, right),
                };
                builder.apply(left, *op, right)
            }
            Expr::In(operand, members) => {
                let operand = self.number(builder, operand);
                is_among(builder, operand, members)
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let decides = match expr {
                    Expr::And(_) => Test::Equal,
                    _ => Test::Unequal,
                };
                let value = builder.starting_at(0, if expr.is_boolean() { TRUTH } else { ANY });
                builder.block(|builder, end| {
                    for part in parts {
                        let part = self.number(builder, part);
                        builder.set(value, part);
                        builder.jump_on(part, decides, end);
                    }
                });
                value
            }
            Expr::If(parts) => self.either(builder, &parts[0], &mut |builder, side| {
                self.number(builder, &parts[1 + side])
            }),
            Expr::Item(..) | Expr::Fold(..) | Expr::Compare(..) | Expr::Defined(_) => {
                let mark = builder.mark();
                let value = self.of_lists(builder, expr);
                builder.release(mark);
                value
            }
        }
    }

    /// Jumps to `label` if the truth of `condition` is this one.
    pub fn branch(&self, builder: &mut Builder, condition: &Expr, truth: bool, label: Label) {
        match condition {
            Expr::Unary(Unary::Not, operand) => self.branch(builder, operand, !truth, label),
            Expr::And(parts) | Expr::Or(parts) if matches!(condition, Expr::Or(_)) == truth => {
                for part in parts {
                    self.branch(builder, part, truth, label);
                }
            }
            Expr::And(parts) | Expr::Or(parts) if let Some((last, rest)) = parts.split_last() => {
                builder.block(|builder, end| {
                    for part in rest {
                        self.branch(builder, part, !truth, end);
                    }
                    self.branch(builder, last, truth, label);
                })
            }
            Expr::Binary(op, left, right) if op.is_comparison() => {
                let (left, right) = (self.number(builder, left), self.number(builder, right));
                let (a, test, b) = as_test(*op, left, right);
                builder.jump_if(a, if truth { test } else { test.negated() }, b, label);
            }
            _ => {
                let value = self.number(builder, condition);
                builder.jump_on(
                    value,
                    if truth { Test::Unequal } else { Test::Equal },
                    label,
                );
            }
        }
    }

    /// The value of side 0 where `condition` holds, and of side 1 elsewhere.
    pub(super) fn either(
        &self,
        builder: &mut Builder,
        condition: &Expr,
        side: &mut dyn FnMut(&mut Builder, usize) -> Number,
    ) -> Number {
        let value = builder.starting_at(0, ANY);
        let (otherwise, end) = (builder.label(), builder.label());
        self.branch(builder, condition, false, otherwise);
        let first = side(builder, 0);
        builder.set(value, first);
        builder.jump(end);
        builder.place(otherwise);
        let second = side(builder, 1);
        builder.set(value, second);
        builder.place(end);
        value.within(union(first, second))
    }

    fn of_lists(&self, builder: &mut Builder, expr: &Expr) -> Number {
        match expr {
            Expr::Item(list, index) => self.item(builder, list, index),
            Expr::Fold(fold, list) => self.fold(builder, *fold, list),
            Expr::Compare(op, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.list(builder, side));
                let depth = builder.literal(sides[0].depth() as i64);
                let order = builder.call(Helper::Compare, &[left, right, depth], [-1, 1]);
                builder.with(order, *op, 0)
            }
            Expr::Defined(call) => {
                self.walked(builder, Term::Number(expr.clone()), &call.arguments)
            }
            _ => self.number(builder, expr),
        }
    }

    fn fold(&self, builder: &mut Builder, fold: Fold, list: &List) -> Number {
        if fold == Fold::Len && (list.is_named() || matches!(list, List::Apply(..))) {
            let list = self.list(builder, list);
            return builder.open(list)[1];
        }
        let (first, bounds) = match fold {
            Fold::Min => (i64::MAX, ANY),
            Fold::Max => (i64::MIN, ANY),
            Fold::Any | Fold::All => ((fold == Fold::All).into(), TRUTH),
            _ => ((fold == Fold::Lcm).into(), ANY),
        };
        let total = builder.starting_at(first, bounds);
        builder.block(|builder, end| {
            self.each(builder, list, &mut |builder, member| match fold {
                Fold::Len => builder.advance(total, 1),
                Fold::Sum => builder.update(total, Op::Add, member),
                Fold::Xor => builder.update(total, Op::BitXor, member),
                Fold::Min | Fold::Max if list.starts_with_its(fold) => {
                    builder.set(total, member);
                    builder.jump(end);
                }
                Fold::Min => builder.update(total, Op::Min, member),
                Fold::Max => builder.update(total, Op::Max, member),
                Fold::Any | Fold::All => builder.block(|builder, undecided| {
                    let goes_on = if fold == Fold::Any {
                        Test::Equal
                    } else {
                        Test::Unequal
                    };
                    builder.jump_on(member, goes_on, undecided);
                    builder.set_to(total, 1 - first);
                    builder.jump(end);
                }),
                Fold::Gcd | Fold::Lcm => {
                    let builtin = if fold == Fold::Gcd {
                        Builtin::Gcd
                    } else {
                        Builtin::Lcm
                    };
                    let value = builder.builtin(builtin, &[total, member]);
                    builder.set(total, value);
                }
            });
        });
        if let Fold::Min | Fold::Max = fold {
            // The list was empty, or the walker will say that it was not.
            let untouched = builder.literal(first);
            builder.jump_if(total, Test::Equal, untouched, builder.fault);
        }
        total
    }
}

fn is_among(builder: &mut Builder, number: Number, members: &[Int]) -> Number {
    let mask = members.iter().try_fold(0, |mask: i64, member| {
        Some(mask | 1 << member.index().filter(|&bit| bit < 63)?)
    });
    let Some(mask) = mask else {
        let members = builder
            .constants(members)
            .unwrap_or_else(|| builder.give_up());
        return builder.call(Helper::Contains, &[members, number], TRUTH);
    };
    let [mask, last] = [mask, 63].map(|value| builder.literal(value));
    let is_small = builder.is(number, Test::Below, last);
    let bit = builder.select(is_small, number, last).within([0, 63]);
    let shifted = builder.apply(mask, Op::Shr, bit);
    builder.with(shifted, Op::BitAnd, 1)
}
