//! What lists mean: going through their members.

use super::function::written_out;
use std::cmp::Ordering;
use std::sync::Arc;

use super::builtin::{gcd, lcm};
use super::scope::Memory;
use super::value::{Flow, GO_ON, STOP, Visit, each_number, each_run, gather};
use super::{End, Expr, Fold, Gather, Generator, List, Op, Scope, Slice, Term, TermRef, Value};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

const FROM_THE_END: &str =
    "only a written-out negative number counts from the end; write, say, `len(a) - k`";

#[cold]
fn of_nothing() -> Error {
    Error::input("an empty list has no `min` or `max`")
}

impl Term {
    pub fn value(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Value> {
        match self {
            Self::Number(expr) => expr.eval_in(scope, budget).map(Value::Number),
            Self::List(list) => list.value(scope, budget),
        }
    }
}

impl<E> Generator<E> {
    /// Shows `body` the scope of each turn that meets the condition, and how many turns in a row are like it.
    #[inline]
    pub fn each_turn(
        &self,
        scope: &Scope<'_>,
        budget: &Budget,
        mut body: impl FnMut(&Scope<'_>, &Int) -> Flow,
    ) -> Flow {
        let memory = Memory::default();
        self.source.each(scope, budget, &mut |value, count| {
            scope.turn(self.binder, &value, &memory, |inner| {
                if self.condition.eval_in(inner, budget)?.is_zero() {
                    return GO_ON;
                }
                body(inner, count)
            })
        })
    }
}

impl Slice {
    fn each(&self, scope: &Scope<'_>, budget: &Budget, visit: Visit<'_>) -> Flow {
        let list = self.list.value(scope, budget)?;
        let length = list.length();
        let place = |end: &End| match end {
            End::Open => Ok(None),
            End::Back(back) => Ok(Some(&length - back)),
            End::At(place) => match place.eval_in(scope, budget)? {
                place if place.is_negative() => Err(Error::input(format!(
                    "an end of a slice is {place}, below zero"
                ))
                .with_fix(FROM_THE_END)),
                place => Ok(Some(place)),
            },
        };
        let (start, stop) = (place(&self.ends[0])?, place(&self.ends[1])?);
        let step = self.step.eval_in(scope, budget)?;
        if step.is_zero() {
            return Err(Error::input("the step of a slice is zero"));
        }
        let shift = Int::from(step.is_negative());
        let (low, high) = (-&shift, &length - &shift);
        let (first, last) = if step.is_negative() {
            (&high, &low)
        } else {
            (&low, &high)
        };
        let within = |place: Option<Int>, open: &Int| {
            place.map_or(open.clone(), |place| place.clamp(low.clone(), high.clone()))
        };
        list.each_in(
            [within(start, first), within(stop, last), step],
            budget,
            visit,
        )
    }
}

impl List {
    /// Shows `visit` the members in order, until it breaks.
    pub fn each(&self, scope: &Scope<'_>, budget: &Budget, visit: Visit<'_>) -> Flow {
        match self {
            Self::Var(..) | Self::Values(_) if let Some(numbers) = self.stored(scope)? => {
                each_number(numbers.iter().cloned(), budget, visit)
            }
            Self::Items(items) => {
                let numbers = items.iter().map(|item| item.eval_in(scope, budget));
                each_number(
                    numbers.collect::<Result<Vec<Int>>>()?.into_iter(),
                    budget,
                    visit,
                )
            }
            Self::Range(ends) => each_in_range(ends, scope, budget, visit),
            Self::Repeat(list, times) => {
                list.each_repeated(|| times.eval_in(scope, budget), scope, budget, visit)
            }
            Self::Generator(each) => each.each_turn(scope, budget, |inner, count| {
                visit(Value::Number(each.element.eval_in(inner, budget)?), count)
            }),
            Self::Loop(Gather::Rows, each) => each.each_turn(scope, budget, |inner, count| {
                visit(each.element.value(inner, budget)?, count)
            }),
            Self::Loop(Gather::Members, each) => {
                each.each_turn(scope, budget, |inner, count| match count {
                    Int::Small(1) => each.element.each(inner, budget, visit),
                    _ => each
                        .element
                        .each_repeated(|| Ok(count.clone()), inner, budget, visit),
                })
            }
            Self::Join(sides) if sides[0].each(scope, budget, visit)?.is_break() => STOP,
            Self::Join(sides) => sides[1].each(scope, budget, visit),
            Self::If(condition, sides) => sides
                [usize::from(condition.eval_in(scope, budget)?.is_zero())]
            .each(scope, budget, visit),
            Self::Slice(slice) => slice.each(scope, budget, visit),
            Self::Apply(function, arguments) if function.row().is_of_choices => {
                function.each(arguments, scope, budget, visit)
            }
            _ => self.value(scope, budget)?.each(budget, visit),
        }
    }

    fn each_repeated(
        &self,
        times: impl FnOnce() -> Result<Int>,
        scope: &Scope<'_>,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Flow {
        let runs = gather(|visit| self.each(scope, budget, visit))?;
        let mut times = times()?;
        if let ([(value, count)], true) = (&runs[..], times.is_positive()) {
            return visit(value.clone(), &Op::Mul.apply(count, &times)?);
        }
        while times.is_positive() && !runs.is_empty() {
            if each_run(runs.iter().cloned(), budget, visit)?.is_break() {
                return STOP;
            }
            budget.spend(times.bits() / 64)?;
            times = &times - &Int::ONE;
        }
        GO_ON
    }

    /// The members of a list of numbers, each with how many in a row have it.
    pub fn runs(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Vec<(Int, Int)>> {
        let runs = gather(|visit| self.each(scope, budget, visit))?.into_iter();
        runs.map(|(value, count)| Ok((value.into_number()?, count)))
            .collect()
    }

    /// The members of a list of lists of numbers, each with how many in a row have it.
    pub fn rows(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Vec<(Vec<Int>, Int)>> {
        let numbers = |row: &Value| {
            written_out(row, budget)?
                .into_iter()
                .map(Value::into_number)
                .collect::<Result<Vec<Int>>>()
        };
        let runs = gather(|visit| self.each(scope, budget, visit))?.into_iter();
        runs.map(|(row, count)| Ok((numbers(&row)?, count)))
            .collect()
    }

    /// The members of a list of the case or of constants.
    #[inline]
    fn stored<'a>(&'a self, scope: &Scope<'a>) -> Result<Option<&'a Arc<[Int]>>> {
        match self {
            Self::Values(values) => Ok(Some(values)),
            Self::Var(index, name) => match scope.lists.get(*index) {
                Some(values) => Ok(Some(values)),
                None => Err(Error::input(format!(
                    "the list `{}` has no value here",
                    name.0
                ))),
            },
            _ => Ok(None),
        }
    }

    /// The whole list, in memory.
    pub(super) fn value(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Value> {
        match self {
            _ if let Some(numbers) = self.stored(scope)? => Ok(Value::Numbers(Arc::clone(numbers))),
            Self::Bound { binder, .. } => scope.bound(*binder).cloned(),
            Self::Chosen { variable, .. } => match variable {
                Expr::Var(variable) if let Some(value) = scope.chosen.get(*variable) => {
                    Ok(value.clone())
                }
                _ => Err(Error::undecided(
                    "a move's name that is a list is not covered here",
                )),
            },
            Self::If(condition, sides) => {
                sides[usize::from(condition.eval_in(scope, budget)?.is_zero())].value(scope, budget)
            }
            _ => scope.remembered(TermRef::List(self), || self.worked_out(scope, budget)),
        }
    }

    fn worked_out(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Value> {
        budget.spend(8)?;
        let runs = match self {
            Self::Row(list, index) => return list.member(index, scope, budget),
            Self::Extreme(op, list) => return list.extreme(*op, scope, budget),
            Self::Defined(call) => return call.value(scope, budget),
            Self::Winning => return scope.oracle()?.winning(budget),
            Self::Call(builtin, number) => {
                let members = (builtin.row().members)(&number.eval_in(scope, budget)?, budget)?;
                return Ok(Value::Numbers(members.into_iter().map(Int::from).collect()));
            }
            Self::Rows { rows, .. } => gather(|visit| {
                for row in rows {
                    let _ = visit(row.value(scope, budget)?, &Int::ONE)?;
                }
                GO_ON
            }),
            Self::Apply(function, arguments) => {
                gather(|visit| function.each(arguments, scope, budget, visit))
            }
            _ => gather(|visit| self.each(scope, budget, visit)),
        };
        runs.map(Value::of_runs)
    }

    #[inline]
    pub(super) fn item(&self, index: &Expr, scope: &Scope<'_>, budget: &Budget) -> Result<Int> {
        let Some(numbers) = self.stored(scope)? else {
            return self.member(index, scope, budget)?.into_number();
        };
        let place = index.eval_in(scope, budget)?;
        let found = place.index().and_then(|place| numbers.get(place)).cloned();
        found.ok_or_else(|| self.outside(index, place, &numbers.len().into()))
    }

    fn member(&self, index: &Expr, scope: &Scope<'_>, budget: &Budget) -> Result<Value> {
        let place = index.eval_in(scope, budget)?;
        let mut found: Option<Value> = None;
        let mut length = Int::ZERO;
        if self.is_named() || (scope.is_in_a_loop() && !matches!(self, Self::Items(_))) {
            let list = self.value(scope, budget)?;
            (found, length) = (list.get(&place), list.length());
        } else {
            let _ = self.each(scope, budget, &mut |value, count| {
                let end = &length + count;
                if (&length..&end).contains(&&place) {
                    found = Some(value);
                }
                length = end;
                GO_ON
            })?;
        }
        found.ok_or_else(|| self.outside(index, place, &length))
    }

    #[cold]
    fn outside(&self, index: &Expr, place: Int, length: &Int) -> Error {
        let (place, fix) = match self.counted_back(index) {
            Some((_, written)) => (written, ""),
            None if place.is_negative() => (place, FROM_THE_END),
            None => (place, ""),
        };
        Error::input(format!(
            "the index {place} is outside a list of length {length}"
        ))
        .with_fix(fix)
    }

    fn extreme(&self, op: Op, scope: &Scope<'_>, budget: &Budget) -> Result<Value> {
        let better = if op == Op::Min {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        let mut best: Option<Value> = None;
        let _ = self.each(scope, budget, &mut |value, _| {
            match &best {
                Some(best) if value.compare(best, budget)? != better => {}
                _ => best = Some(value),
            }
            GO_ON
        })?;
        best.ok_or_else(of_nothing)
    }

    /// Whether the form shows that `fold` is the first member, as in `min(i for i in a..b if c)`.
    pub fn starts_with_its(&self, fold: Fold) -> bool {
        match self {
            Self::Range([.., Expr::Const(step)]) => {
                fold == if step.is_negative() {
                    Fold::Max
                } else {
                    Fold::Min
                }
            }
            Self::Generator(each) => {
                matches!(each.element, Expr::Bound(binder) if binder == each.binder)
                    && each.source.starts_with_its(fold)
            }
            _ => false,
        }
    }

    /// The length, if it is known without going through the members.
    #[inline]
    pub(super) fn known_length(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Option<Int>> {
        Ok(match self.stored(scope)? {
            Some(numbers) => Some(numbers.len().into()),
            None if *self == Self::Winning => Some(scope.oracle()?.count_winning(budget)?),
            None if self.is_named() => Some(self.value(scope, budget)?.length()),
            None => None,
        })
    }

    pub(super) fn fold(&self, fold: Fold, scope: &Scope<'_>, budget: &Budget) -> Result<Int> {
        let mut total: Option<Int> = match fold {
            Fold::Min | Fold::Max => None,
            _ => Some(Int::from(matches!(fold, Fold::All | Fold::Lcm))),
        };
        let takes_the_first = total.is_none() && self.starts_with_its(fold);
        let _ = self.each(scope, budget, &mut |value, count| {
            let value = if fold == Fold::Len {
                Int::ONE
            } else {
                value.into_number()?
            };
            let so_far = total.take().unwrap_or_else(|| value.clone());
            let is_decided = matches!(
                (fold, value.is_zero()),
                (Fold::Any, false) | (Fold::All, true)
            );
            total = Some(match fold {
                Fold::Sum if matches!(count, Int::Small(1)) => Op::Add.apply(&so_far, &value)?,
                Fold::Sum => Op::Add.apply(&so_far, &Op::Mul.apply(&value, count)?)?,
                Fold::Len => &so_far + count,
                Fold::Xor if count.bit(0) => &so_far ^ &value,
                Fold::Xor => so_far,
                Fold::Min => so_far.min(value),
                Fold::Max => so_far.max(value),
                Fold::Any | Fold::All => Int::from(!value.is_zero()),
                Fold::Gcd | Fold::Lcm => {
                    budget.spend(4 + (so_far.bits() + value.bits()) / 8)?;
                    if fold == Fold::Gcd {
                        gcd(&so_far, &value)?
                    } else {
                        lcm(&so_far, &value)?
                    }
                }
            });
            if is_decided || takes_the_first {
                STOP
            } else {
                GO_ON
            }
        })?;
        total.ok_or_else(of_nothing)
    }
}

fn each_in_range(
    [start, stop, step]: &[Expr; 3],
    scope: &Scope<'_>,
    budget: &Budget,
    visit: Visit<'_>,
) -> Flow {
    let start = start.eval_in(scope, budget)?;
    let stop = stop.eval_in(scope, budget)?;
    let step = step.eval_in(scope, budget)?;
    if step.is_zero() {
        return Err(Error::input("the step of a range is zero"));
    }
    let before_stop = if step.is_positive() { Op::Lt } else { Op::Gt };
    let values = std::iter::successors(Some(start), |value| Some(value + &step));
    each_number(
        values.take_while(|value| before_stop.holds(value, &stop)),
        budget,
        visit,
    )
}
