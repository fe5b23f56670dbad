//! What lists mean: going through their members.

use std::ops::ControlFlow;

use super::eval::Scope;
use super::{Fold, List, Op};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Is shown a value and how many members in a row have it, so that `[e] * k` costs no more than `[e]`.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Int, &Int) -> Result<ControlFlow<()>>;

const GO_ON: Result<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

impl List {
    /// Shows `visit` the members in order, until it breaks.
    pub fn each(
        &self,
        scope: &Scope<'_>,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        let mut each_of = |values: &mut dyn Iterator<Item = Int>| {
            for value in values {
                budget.spend(1 + value.bits() / 64)?;
                if visit(value, &Int::ONE)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            GO_ON
        };
        match self {
            Self::Var(..) | Self::Values(_) => {
                each_of(&mut self.stored(scope)?.unwrap_or_default().iter().cloned())
            }
            Self::Items(items) => {
                let values: Vec<Int> = items
                    .iter()
                    .map(|item| item.eval_in(scope, budget))
                    .collect::<Result<_>>()?;
                each_of(&mut values.into_iter())
            }
            Self::Call(builtin, number) => each_of(
                &mut (builtin.row().members)(&number.eval_in(scope, budget)?, budget)?
                    .into_iter()
                    .map(Int::from),
            ),
            Self::Range([start, stop, step]) => {
                let start = start.eval_in(scope, budget)?;
                let stop = stop.eval_in(scope, budget)?;
                let step = step.eval_in(scope, budget)?;
                if step.is_zero() {
                    return Err(Error::input("the step of a range is zero"));
                }
                let before_stop = if step.is_positive() { Op::Lt } else { Op::Gt };
                let values = std::iter::successors(Some(start), |value| Some(value + &step));
                each_of(&mut values.take_while(|value| before_stop.holds(value, &stop)))
            }
            Self::Repeat(list, times) => {
                let runs = list.runs(scope, budget)?;
                let mut times = times.eval_in(scope, budget)?;
                if let ([(value, count)], true) = (&runs[..], times.is_positive()) {
                    return visit(value.clone(), &(count * &times));
                }
                while times.is_positive() && !runs.is_empty() {
                    for (value, count) in &runs {
                        budget.spend(2)?;
                        if visit(value.clone(), count)?.is_break() {
                            return Ok(ControlFlow::Break(()));
                        }
                    }
                    times = &times - &Int::ONE;
                }
                GO_ON
            }
            Self::Generator(each) => each.source.each(scope, budget, &mut |value, count| {
                let inner = scope.binding(each.binder, &value);
                if each.condition.eval_in(&inner, budget)?.is_zero() {
                    return GO_ON;
                }
                visit(each.element.eval_in(&inner, budget)?, count)
            }),
        }
    }

    /// The members as values, each with how many in a row have it.
    pub fn runs(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Vec<(Int, Int)>> {
        const MAX_RUNS: usize = 1 << 22;
        let mut runs: Vec<(Int, Int)> = Vec::new();
        let mut size: usize = 0;
        let _ = self.each(scope, budget, &mut |value, count| {
            size += 1 + value.bits() / 256;
            if size > MAX_RUNS {
                return Err(Error::input("a list is past the limit of 2^22 members"));
            }
            runs.push((value, count.clone()));
            GO_ON
        })?;
        Ok(runs)
    }

    /// The members, if they lie in memory.
    fn stored<'a>(&'a self, scope: &Scope<'a>) -> Result<Option<&'a [Int]>> {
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

    pub(super) fn item(&self, index: &Int, scope: &Scope<'_>, budget: &Budget) -> Result<Int> {
        let mut found: Option<Int> = None;
        let mut length = Int::ZERO;
        if let Some(values) = self.stored(scope)? {
            found = index.index().and_then(|index| values.get(index)).cloned();
            length = values.len().into();
        } else {
            let _ = self.each(scope, budget, &mut |value, count| {
                let end = &length + count;
                if (&length..&end).contains(&index) {
                    found = Some(value);
                }
                length = end;
                GO_ON
            })?;
        }
        found.ok_or_else(|| {
            Error::input(format!(
                "the index {index} is outside a list of length {length}"
            ))
        })
    }

    pub(super) fn fold(&self, fold: Fold, scope: &Scope<'_>, budget: &Budget) -> Result<Int> {
        if let (Fold::Len, Some(values)) = (fold, self.stored(scope)?) {
            return Ok(values.len().into());
        }
        let mut total: Option<Int> = match fold {
            Fold::Min | Fold::Max => None,
            _ => Some(Int::from(fold == Fold::All)),
        };
        let _ = self.each(scope, budget, &mut |value, count| {
            let so_far = total.take().unwrap_or_else(|| value.clone());
            let is_decided = matches!(
                (fold, value.is_zero()),
                (Fold::Any, false) | (Fold::All, true)
            );
            total = Some(match fold {
                Fold::Sum => Op::Add.apply(&so_far, &Op::Mul.apply(&value, count)?)?,
                Fold::Len => &so_far + count,
                Fold::Xor if count.bit(0) => &so_far ^ &value,
                Fold::Xor => so_far,
                Fold::Min => so_far.min(value),
                Fold::Max => so_far.max(value),
                Fold::Any | Fold::All => Int::from(!value.is_zero()),
            });
            if is_decided {
                Ok(ControlFlow::Break(()))
            } else {
                GO_ON
            }
        })?;
        total.ok_or_else(|| Error::input("an empty list has no `min` or `max`"))
    }
}
