//! Turning the folds in an expression into loops.
//!
//! A fold is worked out in the outermost block where all that it reads is known, so a loop around it
//! does not repeat it. One that could fail still runs only once it is reached, and then sets a flag.

use super::builder::{Builder, MAX_LENGTH, Need, OpenBlock, Questions, indices, unwritten};
use std::rc::Rc;

use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::ListBounds;
use crate::kernel::expr::{Builtin, Expr, Fold, Generator, List, Op, TermRef};
use crate::program::tree::{Holds, Instruction, Returns, Rvalue, Slot};

impl Builder {
    /// `expr` without folds, after instructions that work them out.
    pub fn lower(&mut self, expr: &Expr) -> Result<Expr> {
        self.lower_under(expr, &Expr::TRUE)
    }

    /// The same for a condition, whose value is then 0 or 1.
    pub fn lower_condition(&mut self, condition: &Expr) -> Result<Expr> {
        let lowered = self.lower(condition)?;
        Ok(if lowered.is_boolean() {
            lowered
        } else {
            lowered.with(Op::Ne, 0).folded()
        })
    }

    /// `guard` holds just where Python would evaluate `expr`.
    pub fn lower_under(&mut self, expr: &Expr, guard: &Expr) -> Result<Expr> {
        let also = |condition: Expr| Expr::all([guard.clone(), condition]);
        Ok(match expr {
            _ if !expr.has_lists() => expr.clone(),
            Expr::Unary(unary, operand) => self.lower_under(operand, guard)?.apply(*unary),
            Expr::Call(builtin, arguments) => {
                let lowered = arguments.iter().map(|one| self.lower_under(one, guard));
                Expr::Call(*builtin, lowered.collect::<Result<_>>()?)
            }
            Expr::Binary(op, left, right) => self
                .lower_under(left, guard)?
                .op(*op, self.lower_under(right, guard)?),
            Expr::In(term, members) => {
                Expr::In(Box::new(self.lower_under(term, guard)?), members.clone())
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let is_and = matches!(expr, Expr::And(_));
                let mut lowered: Vec<Expr> = Vec::new();
                for part in parts {
                    let before = lowered
                        .iter()
                        .map(|part| if is_and { part.clone() } else { !part.clone() });
                    let reached = also(Expr::all(before));
                    lowered.push(self.lower_under(part, &reached)?);
                }
                if is_and {
                    Expr::And(lowered)
                } else {
                    Expr::Or(lowered)
                }
            }
            Expr::If(parts) => {
                let condition = self.lower_under(&parts[0], guard)?;
                let then = self.lower_under(&parts[1], &also(condition.clone()))?;
                let otherwise = self.lower_under(&parts[2], &also(!condition.clone()))?;
                Expr::If(Box::new([condition, then, otherwise]))
            }
            Expr::Item(list, index) => self.member(list, index, guard)?,
            Expr::Fold(Fold::Len, list) if let Some(length) = self.known_length(list, guard)? => {
                length
            }
            Expr::Fold(fold, list)
                if let Some(total) = self.running_total(*fold, list, guard)? =>
            {
                total
            }
            Expr::Fold(fold, list) => self.fold(expr, *fold, list, guard)?,
            Expr::Compare(op, sides) => self.order(sides, guard)?.with(*op, 0),
            Expr::Defined(call) => self.recursive_call(call, guard)?,
            Expr::Ask(ask) => self.questions()?.ask(self, ask, guard)?,
            Expr::Const(_) | Expr::Var(_) | Expr::Bound(_) => expr.clone(),
        })
    }

    /// Below, at or above zero as the first list is before, equal to or after the second.
    fn order(&mut self, sides: &[List; 2], guard: &Expr) -> Result<Expr> {
        if sides[0].depth() > 1 {
            return Err(unwritten("a comparison of lists of lists"));
        }
        self.guarded("order", guard, |builder| {
            let arrays = vec![
                Rvalue::Array(builder.as_vector(&sides[0])?),
                Rvalue::Array(builder.as_vector(&sides[1])?),
            ];
            Ok(builder.helped(
                "order",
                Interval::new(-MAX_LENGTH, MAX_LENGTH),
                "list_order",
                arrays,
                Returns::Number,
            ))
        })
    }

    pub fn questions(&self) -> Result<Rc<dyn Questions>> {
        self.asks
            .clone()
            .ok_or_else(|| unwritten("a question outside `output`"))
    }

    /// A name for the value of `fold`, and its value for no members, given its `bounds`.
    fn neutral(fold: Fold, bounds: &Interval) -> (&'static str, Option<Int>) {
        match fold {
            Fold::Sum => ("total", Some(Int::ZERO)),
            Fold::Xor => ("nimsum", Some(Int::ZERO)),
            Fold::Len => ("count", Some(Int::ZERO)),
            Fold::Any => ("some", Some(Int::ZERO)),
            Fold::All => ("every", Some(Int::ONE)),
            Fold::Gcd => ("common", Some(Int::ZERO)),
            Fold::Lcm => ("multiple", Some(Int::ONE)),
            Fold::Min => ("least", bounds.high.clone()),
            Fold::Max => ("greatest", bounds.low.clone()),
        }
    }

    /// For a fold over `a[:i]` in a loop on `i`: an item of its values for all the prefixes, which are worked out once.
    fn running_total(&mut self, fold: Fold, list: &List, guard: &Expr) -> Result<Option<Expr>> {
        let Some((whole @ List::Var(array, _), end)) =
            list.origin().as_prefix().filter(|_| is_by_member(list))
        else {
            return Ok(None);
        };
        let all = Expr::Fold(fold, Box::new(with_origin(list, whole)));
        let bounds = self.bounds().of(&Expr::Fold(fold, Box::new(list.clone())));
        let (name, Some(neutral)) = Self::neutral(fold, &bounds) else {
            return Ok(None);
        };
        let is_repeated = self.open[self.level(&all) + 1..]
            .iter()
            .any(|block| block.is_loop);
        if !is_repeated || !(self.is_trusted || cannot_crash(&all)) {
            return Ok(None);
        }
        let bounds = bounds.union(Interval::new(neutral.clone(), neutral.clone()));
        let totals = self.array(
            "running",
            Holds::Numbers,
            ListBounds {
                length: indices(),
                members: bounds.clone(),
            },
        );
        self.work_out(
            &all,
            Instruction::Zeros(totals, Expr::int(0)),
            guard,
            &mut |builder| {
                let variable = builder.declare(name, bounds.clone(), Expr::Const(neutral.clone()));
                builder.push(Instruction::Push(totals, Expr::Var(variable)));
                builder.each(whole, "x", Need::Order, &mut |builder, member, _| {
                    builder.each(
                        &with_origin(list, &List::Items(vec![member])),
                        "x",
                        Need::Members,
                        &mut |builder, member, times| {
                            builder.accumulate(fold, variable, member, times);
                            Ok(())
                        },
                    )?;
                    builder.push(Instruction::Push(totals, Expr::Var(variable)));
                    Ok(())
                })
            },
        )?;
        let end = self
            .lower_under(end, guard)?
            .op(Op::Min, self.length(*array));
        let total = self.item(totals, end);
        Ok(Some(if matches!(fold, Fold::Any | Fold::All) {
            total.with(Op::Ne, 0)
        } else {
            total
        }))
    }

    fn fold(&mut self, whole: &Expr, fold: Fold, list: &List, guard: &Expr) -> Result<Expr> {
        if let Some((_, known)) = self
            .open
            .iter()
            .flat_map(|block| &block.known)
            .find(|known| known.0 == *whole)
        {
            return Ok(known.clone());
        }
        let bounds = self.bounds().of(whole);
        let stops_early = list.starts_with_its(fold)
            || (matches!(fold, Fold::Any | Fold::All) && !cannot_crash(whole));
        let stops = stops_early && is_one_loop(list);
        let (name, neutral) = Self::neutral(fold, &bounds);
        // With no bound to start from, the first member is the start.
        let takes_the_first = neutral.is_none() && !stops;
        let neutral = neutral.unwrap_or_default();
        let variable = self.variable(
            name,
            bounds.union(Interval::new(neutral.clone(), neutral.clone())),
        );
        let value = match fold {
            Fold::Any | Fold::All => Expr::Var(variable).with(Op::Ne, 0),
            _ => Expr::Var(variable),
        };
        let is_safe = self.work_out(
            whole,
            Instruction::Let(variable, Expr::Const(neutral).into()),
            guard,
            &mut |builder| {
                let is_first = takes_the_first
                    .then(|| builder.declare("first", Interval::new(0, 1), Expr::TRUE));
                if list.depth() > 1 {
                    return builder.each_row(list, &mut |builder, _| {
                        builder.accumulate(fold, variable, Expr::FALSE, Expr::int(1));
                        Ok(())
                    });
                }
                let need = if fold == Fold::Len {
                    Need::Count
                } else {
                    Need::Members
                };
                builder.each(list, "x", need, &mut |builder, member, times| {
                    if let Some(is_first) = is_first {
                        let start = vec![
                            Instruction::Set(variable, member.clone()),
                            Instruction::Set(is_first, Expr::FALSE),
                        ];
                        builder.push(Instruction::If(Expr::Var(is_first), start));
                    }

                    match fold {
                        Fold::Min | Fold::Max if stops => {
                            builder.push(Instruction::Set(variable, member))
                        }
                        _ => builder.accumulate(fold, variable, member, times),
                    }
                    if stops {
                        let is_decided = match fold {
                            Fold::Any => Expr::Var(variable).with(Op::Ne, 0),
                            Fold::All => Expr::Var(variable).with(Op::Eq, 0),
                            _ => Expr::TRUE,
                        };
                        builder.when(is_decided, |builder| {
                            builder.push(Instruction::Break);
                            Ok(())
                        })?;
                    }
                    Ok(())
                })
            },
        )?;
        if is_safe {
            let level = self.level(whole);
            self.open[level].known.push((whole.clone(), value.clone()));
        }
        Ok(value)
    }

    fn accumulate(&mut self, fold: Fold, variable: usize, member: Expr, times: Expr) {
        let set =
            |op: Op, value: Expr| Instruction::Set(variable, Expr::Var(variable).op(op, value));
        let is_once = times == Expr::int(1);
        match fold {
            Fold::Sum if is_once => self.push(set(Op::Add, member)),
            Fold::Sum => self.push(set(Op::Add, times.op(Op::Mul, member))),
            Fold::Xor if is_once => self.push(set(Op::BitXor, member)),
            Fold::Xor => self.push_if(
                times.with(Op::Mod, 2).with(Op::Eq, 1),
                set(Op::BitXor, member),
            ),
            Fold::Len => self.push(set(Op::Add, times)),
            Fold::Min => self.push(set(Op::Min, member)),
            Fold::Max => self.push(set(Op::Max, member)),
            Fold::Gcd => self.push(Instruction::Set(
                variable,
                Builtin::Gcd.of([Expr::Var(variable), member]),
            )),
            Fold::Lcm => self.push(Instruction::Set(
                variable,
                Builtin::Lcm.of([Expr::Var(variable), member]),
            )),
            // Written as an `if` even where it is sure, so that the variable's first value is read.
            Fold::Any => self.push(Instruction::If(
                member,
                vec![Instruction::Set(variable, Expr::TRUE)],
            )),
            Fold::All => self.push(Instruction::If(
                !member,
                vec![Instruction::Set(variable, Expr::FALSE)],
            )),
        }
    }

    /// The innermost block that declares something that `expr` reads.
    pub fn level(&self, expr: &Expr) -> usize {
        let declares = |block: &OpenBlock| {
            expr.mentions(|variable| block.declared.contains(&Slot::Number(variable)))
                || expr.reads_list(|array| block.declared.contains(&Slot::Array(array)))
        };
        let asks = |term: &TermRef<'_>| {
            matches!(
                term,
                TermRef::Number(Expr::Ask(_)) | TermRef::List(List::Winning)
            )
        };
        let floor = if self.asks.is_some() && TermRef::Number(expr).terms().iter().any(asks) {
            self.floor
        } else {
            0
        };
        self.open.iter().rposition(declares).unwrap_or(0).max(floor)
    }

    /// Adds `declaration` and the loop that `write` makes for the fold `whole`, as far out as they can
    /// go. Returns whether the loop is sure to have run, and not only under `guard`.
    pub fn work_out(
        &mut self,
        whole: &Expr,
        declaration: Instruction,
        guard: &Expr,
        write: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let level = self.level(whole);
        let is_safe = cannot_crash(whole);
        if !is_safe && !self.open[level + 1..].iter().any(|block| block.is_loop) {
            self.push(declaration);
            return self.when(guard.clone(), write).map(|()| false);
        }
        let inner = self.open.split_off(level + 1);
        self.push(declaration);
        if is_safe {
            write(self)?;
            self.open.extend(inner);
            return Ok(true);
        }
        let is_done = self.declare("done", Interval::new(0, 1), Expr::FALSE);
        self.open.extend(inner);
        self.when(
            Expr::all([Expr::Var(is_done).with(Op::Eq, 0), guard.clone()]),
            |builder| {
                builder.push(Instruction::Set(is_done, Expr::TRUE));
                write(builder)
            },
        )?;
        Ok(false)
    }
}

/// As [`Expr::is_total`], but a loop that finds no least or greatest member does no harm.
fn cannot_crash(expr: &Expr) -> bool {
    fn as_sums(expr: &Expr) -> Expr {
        expr.rewrite(&|node| match node {
            Expr::Fold(_, list) => Some(Expr::Fold(Fold::Sum, Box::new(list.map(&mut as_sums)))),
            _ => None,
        })
    }
    as_sums(expr).is_total()
}

/// Whether it is made of its [origin](List::origin) by generators alone.
fn is_by_member(list: &List) -> bool {
    match list {
        List::Generator(each) => is_by_member(&each.source),
        _ => !matches!(list, List::Repeat(..)),
    }
}

/// The same list, made of another origin.
fn with_origin(list: &List, origin: &List) -> List {
    match list {
        List::Generator(each) => List::Generator(Box::new(Generator {
            source: with_origin(&each.source, origin),
            ..(**each).clone()
        })),
        _ => origin.clone(),
    }
}

/// Whether going through it is just one loop, which a `break` leaves.
fn is_one_loop(list: &List) -> bool {
    is_by_member(list)
        && list.origin().depth() == 1
        && matches!(
            list.origin(),
            List::Var(..) | List::Range(_) | List::Slice(_) | List::Call(..) | List::Apply(..)
        )
}
