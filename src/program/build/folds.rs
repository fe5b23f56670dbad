//! Turning the folds in an expression into loops.
//!
//! A fold is worked out in the outermost block where all that it reads is known, so a loop around it
//! does not repeat it. One that could fail still runs only once it is reached, and then sets a flag.

use super::builder::{Builder, OpenBlock};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::kernel::expr::{Expr, Fold, List, Op, TermRef};
use crate::program::tree::{Holds, Instruction, Slot};
use crate::program::writable::expect_writable;

/// More constants than this in a list are written out above the functions.
const MAX_INLINE: usize = 12;

/// Is given a member of a list, and how many times it counts.
pub(super) type WriteMember<'a> = &'a mut dyn FnMut(&mut Builder, Expr, Expr) -> Result<()>;

impl Builder {
    /// `expr` without folds, after instructions that work them out.
    pub fn lower(&mut self, expr: &Expr) -> Result<Expr> {
        expect_writable(TermRef::Number(expr))?;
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
    fn lower_under(&mut self, expr: &Expr, guard: &Expr) -> Result<Expr> {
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
            Expr::Item(list, index) => {
                let array = self.as_array(list, guard)?;
                let index = self.lower_under(index, guard)?;
                self.item(array, index)
            }
            Expr::Fold(Fold::Len, list) if let List::Var(list, _) = **list => {
                Expr::Var(self.lengths[list])
            }
            Expr::Fold(fold, list) => self.fold(expr, *fold, list, guard)?,
            Expr::Const(_) | Expr::Var(_) | Expr::Bound(_) => expr.clone(),
            Expr::Compare(..) | Expr::Defined(_) | Expr::Ask(_) => {
                unreachable!("it is not writable")
            }
        })
    }

    fn bounds(&self) -> Bounds<'_> {
        Bounds::new(&self.program.bounds, &self.program.array_bounds)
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
        let (name, neutral) = match fold {
            Fold::Sum => ("total", Some(Int::ZERO)),
            Fold::Xor => ("nimsum", Some(Int::ZERO)),
            Fold::Len => ("count", Some(Int::ZERO)),
            Fold::Any => ("some", Some(Int::ZERO)),
            Fold::All => ("every", Some(Int::ONE)),
            Fold::Min => ("least", bounds.high.clone()),
            Fold::Max => ("greatest", bounds.low.clone()),
            Fold::Gcd | Fold::Lcm => unreachable!("it is not writable"),
        };
        // With no bound to start from, the first member is the start.
        let takes_the_first = neutral.is_none();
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
                builder.each(
                    list,
                    "x",
                    fold != Fold::Len,
                    &mut |builder, member, times| {
                        if let Some(is_first) = is_first {
                            let start = vec![
                                Instruction::Set(variable, member.clone()),
                                Instruction::Set(is_first, Expr::FALSE),
                            ];
                            builder.push(Instruction::If(Expr::Var(is_first), start));
                        }
                        builder.accumulate(fold, variable, member, times);
                        Ok(())
                    },
                )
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
            Fold::Gcd | Fold::Lcm => unreachable!("it is not writable"),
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

    /// An array with the members of `list`.
    fn as_array(&mut self, list: &List, guard: &Expr) -> Result<usize> {
        if let List::Var(array, _) = list {
            return Ok(*array);
        }
        if let Some(members) = constants(list) {
            return Ok(self.constant("values", "", members));
        }
        let bounds: ListBounds = self.bounds().of_list(list);
        let array = self.array("items", Holds::Numbers, bounds);
        let whole = Expr::Fold(Fold::Sum, Box::new(list.clone()));
        self.work_out(
            &whole,
            Instruction::Zeros(array, Expr::int(0)),
            guard,
            &mut |builder| builder.append(array, list),
        )?;
        Ok(array)
    }

    fn append(&mut self, array: usize, list: &List) -> Result<()> {
        let once = |builder: &mut Self, list: &List| {
            builder.each(list, "x", true, &mut |builder, member, times| {
                builder.times(times, &mut |builder| {
                    builder.push(Instruction::Push(array, member.clone()));
                    Ok(())
                })
            })
        };
        match list {
            // The order of the members matters here.
            List::Repeat(list, times) => {
                let times = self.lower(times)?;
                self.times(times, &mut |builder| builder.append(array, list))
            }
            List::Generator(_) if has_mixed_repeat(list) => Err(Error::undecided(
                "an index into a generator over a repeated list cannot be written",
            )),
            _ => once(self, list),
        }
    }

    fn times(&mut self, times: Expr, write: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if times == Expr::int(1) {
            return write(self);
        }
        let bounds = self.bounds().of(&times).union(Interval::new(0, 0));
        self.for_each(
            "round",
            bounds,
            List::Range([Expr::int(0), times, Expr::int(1)]),
            |builder, _| write(builder),
        )
    }

    /// The innermost block that declares something that `expr` reads.
    fn level(&self, expr: &Expr) -> usize {
        let declares = |block: &OpenBlock| {
            expr.mentions(|variable| block.declared.contains(&Slot::Number(variable)))
                || expr.reads_list(|array| block.declared.contains(&Slot::Array(array)))
        };
        self.open.iter().rposition(declares).unwrap_or(0)
    }

    /// Adds `declaration` and the loop that `write` makes for the fold `whole`, as far out as they can
    /// go. Returns whether the loop is sure to have run, and not only under `guard`.
    fn work_out(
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

    /// Writes a loop over `list`, in which `visit` adds the body. `name` suits its members.
    pub fn each(
        &mut self,
        list: &List,
        name: &str,
        needs_members: bool,
        visit: WriteMember<'_>,
    ) -> Result<()> {
        let plain = match list {
            List::Generator(each) => {
                return self.each(
                    &each.source,
                    &each.name.0,
                    true,
                    &mut |builder, member, times| {
                        let condition =
                            builder.lower(&each.condition.bind(each.binder, &member))?;
                        builder.when(condition, |builder| {
                            let element = if needs_members {
                                builder.lower(&each.element.bind(each.binder, &member))?
                            } else {
                                Expr::FALSE
                            };
                            visit(builder, element, times)
                        })
                    },
                );
            }
            List::Repeat(list, times) => {
                let times = self.lower(times)?;
                let is_sure = self.bounds().of(&times).never_below(1);
                let happens = if is_sure {
                    Expr::TRUE
                } else {
                    times.clone().with(Op::Gt, 0)
                };
                return self.when(happens, |builder| {
                    builder.each(list, name, needs_members, &mut |builder, member, inner| {
                        visit(
                            builder,
                            member,
                            if inner == Expr::int(1) {
                                times.clone()
                            } else {
                                inner.op(Op::Mul, times.clone())
                            },
                        )
                    })
                });
            }
            List::Items(items) if items.len() <= 1 => {
                return items.iter().try_for_each(|item| {
                    let member = if needs_members {
                        self.lower(item)?
                    } else {
                        Expr::FALSE
                    };
                    visit(self, member, Expr::int(1))
                });
            }
            _ => self.plain_list(list)?,
        };
        let bounds = self.bounds().of_list(&plain).members;
        self.for_each(name, bounds, plain, |builder, member| {
            visit(builder, member, Expr::int(1))
        })
    }

    /// A list that is no generator or repeat, as a loop can take it.
    pub fn plain_list(&mut self, list: &List) -> Result<List> {
        match constants(list) {
            Some(members) if members.len() > MAX_INLINE => {
                let array = self.constant("values", "", members);
                return Ok(self.list(array));
            }
            Some(members) => {
                return Ok(List::Items(members.into_iter().map(Expr::Const).collect()));
            }
            None => {}
        }
        match list {
            List::Var(array, _) => return Ok(self.list(*array)),
            List::Range([.., step]) if step.as_bool() != Some(true) => {
                return Err(Error::undecided(
                    "a range whose step varies cannot be written",
                ));
            }
            _ => {}
        }
        let parts: Vec<Expr> = list
            .expressions()
            .into_iter()
            .map(|part| self.lower(part))
            .collect::<Result<_>>()?;
        let mut parts = parts.into_iter();
        Ok(list.map(&mut |old| parts.next().unwrap_or_else(|| old.clone())))
    }
}

fn constants(list: &List) -> Option<Vec<Int>> {
    match list {
        List::Values(values) => Some(values.to_vec()),
        List::Items(items) => items.iter().map(|item| item.as_int().cloned()).collect(),
        _ => None,
    }
}

/// Whether it repeats a list that may have several members, which a loop would meet out of order.
fn has_mixed_repeat(list: &List) -> bool {
    match list {
        List::Generator(each) => has_mixed_repeat(&each.source),
        List::Repeat(list, _) => !matches!(&**list, List::Items(items) if items.len() <= 1),
        _ => false,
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
