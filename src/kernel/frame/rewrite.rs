//! Rewriting a condition for one unit m, so that nothing in it is divided or multiplied by m.
//!
//! Every value becomes D·m + S, where bounds on S leave only a few values for the carry `S // m`.
//! One linear case for each of those then settles a comparison, a quotient or a remainder.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::Unit;
use super::unit::MAX_MULTIPLE;
use super::value::{Attempt, Bound, DivMod, Piecewise, Snag, refusal};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::automaton::Track;
use crate::kernel::expr::{Expr, List, Op, Unary};

/// The most cases for one carry or one list, and the most values in a whole rewrite.
const MAX_CASES: usize = 64;
const MAX_VALUES: usize = 1 << 17;
/// A constant that can be more units than this is divided like a variable.
const NEAR: i64 = 12;

/// How a variable relates to the unit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Coordinate {
    /// It lies from 0 to so many units.
    Small(i64),
    /// Its track holds its remainder, and this one its quotient.
    DivMod(Track),
}

pub(super) struct Rewriter<'a> {
    pub unit: &'a Unit,
    /// The unit in the new coordinates, and a positive number that it is never below.
    pub m: Linear<Expr>,
    pub least: Int,
    pub forms: BTreeMap<usize, Coordinate>,
    /// The divided variables that stand for constants.
    pub constants: BTreeMap<Int, usize>,
    pub values: Cell<usize>,
    pub budget: &'a Budget,
}

/// `sum op 0`, with the constant on the right.
pub(super) fn against_zero(mut sum: Linear<Expr>, op: Op) -> Expr {
    let constant = -&std::mem::take(&mut sum.constant);
    if sum.terms.is_empty() {
        return Expr::int(op.holds(&Int::ZERO, &constant));
    }
    Expr::sum(&sum).with(op, constant)
}

fn plus(sum: &Linear<Expr>, constant: &Int) -> Linear<Expr> {
    sum.clone().plus(&Linear::constant(constant.clone()))
}

fn unrelated() -> Snag {
    refusal(
        "a number is divided by an expression in the parameters, and also meets a product, a bit operation or an unrelated divisor",
    )
}

impl Rewriter<'_> {
    /// A condition with the same truth in the new coordinates.
    pub fn truth(&self, expr: &Expr) -> Attempt<Expr> {
        let each = |parts: &[Expr]| {
            parts
                .iter()
                .map(|part| self.truth(part))
                .collect::<Attempt<Vec<Expr>>>()
        };
        match expr {
            _ if self.is_untouched(expr) => Ok(expr.as_test()),
            Expr::Unary(Unary::Not, operand) => Ok(!self.truth(operand)?),
            Expr::And(parts) => Ok(Expr::all(each(parts)?)),
            Expr::Or(parts) => Ok(Expr::any(each(parts)?)),
            Expr::If(parts) => Ok(self
                .truth(&parts[0])?
                .branch(self.truth(&parts[1])?, self.truth(&parts[2])?)),
            Expr::In(term, members) => self
                .value(term)?
                .test(&|value| self.is_among(value, members)),
            Expr::Binary(op, left, right) if op.is_comparison() => {
                let difference = (**left).clone() - (**right).clone();
                self.value(&difference)?
                    .test(&|value| self.compare(value, *op))
            }
            _ => self.value(expr)?.test(&|value| self.compare(value, Op::Ne)),
        }
    }

    fn is_untouched(&self, expr: &Expr) -> bool {
        let uses_unit = |node: &Expr| match node {
            Expr::Binary(Op::Div | Op::Mod, _, divisor) => self.unit.times_in(divisor).is_some(),
            Expr::Binary(Op::Mul, left, right) => self
                .unit
                .times_in(left)
                .or(self.unit.times_in(right))
                .is_some(),
            _ => false,
        };
        !expr.mentions(|variable| matches!(self.forms.get(&variable), Some(Coordinate::DivMod(_))))
            && !expr.nodes().into_iter().any(uses_unit)
    }

    fn one(&self, value: DivMod) -> Attempt<Piecewise> {
        self.budget.spend(64)?;
        if self.values.replace(self.values.get() + 1) > MAX_VALUES {
            return Err(refusal("dividing by the parameters makes too many cases"));
        }
        Ok(Piecewise::One(value))
    }

    fn variable(&self, variable: usize) -> DivMod {
        let own = Expr::Var(variable);
        match self.forms.get(&variable) {
            None => DivMod::plain(&own, Err(Snag::Variable(variable))),
            Some(&Coordinate::Small(units)) => {
                DivMod::plain(&own, Ok([Bound::new(0, 0), Bound::new(units, 0)]))
            }
            Some(&Coordinate::DivMod(quotient)) => {
                DivMod::divided(Expr::Var(quotient).linear(), own.linear())
            }
        }
    }

    fn value(&self, expr: &Expr) -> Attempt<Piecewise> {
        let constant = |value: i64| self.one(DivMod::constant(value));
        match expr {
            Expr::Const(value) => self.one(DivMod::constant(value.clone())),
            Expr::Var(variable) => self.one(self.variable(*variable)),
            Expr::Unary(Unary::Neg, operand) => self
                .value(operand)?
                .then(&|value| self.one(value.times(-1))),
            Expr::Unary(Unary::Abs, operand) => self
                .value(operand)?
                .then(&|value| self.larger(value, &value.times(-1), true)),
            Expr::Call(..)
            | Expr::Fold(..)
            | Expr::Bound(_)
            | Expr::Compare(..)
            | Expr::Defined(_)
            | Expr::Ask(_) => Err(unrelated()),
            Expr::Item(list, index) => self.item(list, index),
            Expr::Binary(op, left, right) if !op.is_comparison() => self.binary(*op, left, right),
            Expr::If(parts) => Ok(Piecewise::either(
                self.truth(&parts[0])?,
                self.value(&parts[1])?,
                self.value(&parts[2])?,
            )),
            // The first operand that decides is the value.
            Expr::And(parts) | Expr::Or(parts)
                if !expr.is_boolean() && parts.len() <= MAX_CASES =>
            {
                let decides = |part: &Expr| {
                    let truth = self.truth(part)?;
                    Ok((
                        if matches!(expr, Expr::And(_)) {
                            !truth
                        } else {
                            truth
                        },
                        self.value(part)?,
                    ))
                };
                Ok(Piecewise::first_of(
                    parts.iter().map(decides).collect::<Attempt<_>>()?,
                ))
            }
            _ if expr.is_boolean() => Ok(Piecewise::either(
                self.truth(expr)?,
                constant(1)?,
                constant(0)?,
            )),
            _ => Err(unrelated()),
        }
    }

    fn item(&self, list: &List, index: &Expr) -> Attempt<Piecewise> {
        let items: Vec<Expr> = match list {
            List::Values(values) if values.len() <= MAX_CASES => {
                values.iter().cloned().map(Expr::Const).collect()
            }
            List::Items(items) if items.len() <= MAX_CASES => items.clone(),
            _ => return Err(refusal("a list is too long to go by cases")),
        };
        let case = |(at, item): (usize, &Expr)| {
            Ok((
                self.truth(&index.clone().with(Op::Eq, at))?,
                self.value(item)?,
            ))
        };
        Ok(Piecewise::first_of(
            items.iter().enumerate().map(case).collect::<Attempt<_>>()?,
        ))
    }

    fn binary(&self, op: Op, left: &Expr, right: &Expr) -> Attempt<Piecewise> {
        let small = right
            .as_int()
            .and_then(Int::index)
            .filter(|&small| small < MAX_CASES);
        let is_scaling = left.as_int().is_some() && right.as_int().is_some()
            || self.unit.as_constant().is_none() && left.as_int().or(right.as_int()).is_some();
        match (op, small) {
            (Op::Shl | Op::Shr, Some(bits)) => {
                let op = if op == Op::Shl { Op::Mul } else { Op::Div };
                self.binary(op, left, &Expr::Const(Int::ONE.shift_left(bits)))
            }
            (Op::BitAnd, Some(mask)) if (mask + 1).is_power_of_two() => {
                self.binary(Op::Mod, left, &Expr::int(mask + 1))
            }
            (Op::Div | Op::Mod, _) if let Some(times) = self.unit.times_in(right) => {
                self.value(left)?.then(&|value| {
                    self.signed(op, value, &times, &|value, times| {
                        self.by_units(op, value, times)
                    })
                })
            }
            (Op::Mul, _) if !is_scaling && let Some(times) = self.unit.times_in(right) => {
                self.in_units(left, &times)
            }
            (Op::Mul, _) if !is_scaling && let Some(times) = self.unit.times_in(left) => {
                self.in_units(right, &times)
            }
            _ => {
                let rights = self.value(right)?;
                self.value(left)?
                    .then(&|left| rights.then(&|right| self.combine(op, left, right)))
            }
        }
    }

    /// `count × times × m`.
    fn in_units(&self, count: &Expr, times: &Int) -> Attempt<Piecewise> {
        self.value(count)?
            .then(&|count| self.one(DivMod::units(self.sum(count)?.times(times))))
    }

    fn sum(&self, value: &DivMod) -> Attempt<Linear<Expr>> {
        value.as_sum(&self.m).ok_or_else(unrelated)
    }

    fn combine(&self, op: Op, left: &DivMod, right: &DivMod) -> Attempt<Piecewise> {
        match (op, left.as_constant(), right.as_constant()) {
            (Op::Add, ..) => self.one(left.clone().plus_times(1, right)),
            (Op::Sub, ..) => self.one(left.clone().plus_times(-1, right)),
            (Op::Min | Op::Max, ..) => self.larger(left, right, op == Op::Max),
            (Op::Mul, Some(factor), _) => self.one(right.times(factor)),
            (Op::Mul, _, Some(factor)) => self.one(left.times(factor)),
            (Op::Div | Op::Mod, _, Some(divisor)) if divisor.is_zero() => {
                self.one(DivMod::constant(0))
            }
            (Op::Div | Op::Mod, _, Some(divisor)) => {
                self.signed(op, left, &divisor, &|value, divisor| {
                    self.by_constant(op, value, divisor)
                })
            }
            // A later unit may make sense of it.
            _ => {
                let whole = Expr::sum(&self.sum(left)?).op(op, Expr::sum(&self.sum(right)?));
                self.one(DivMod::plain(&whole.folded(), Err(unrelated())))
            }
        }
    }

    fn larger(&self, left: &DivMod, right: &DivMod, wanted: bool) -> Attempt<Piecewise> {
        let left_is_larger = self.compare(&left.clone().plus_times(-1, right), Op::Ge)?;
        let (if_so, if_not) = if wanted { (left, right) } else { (right, left) };
        Ok(Piecewise::either(
            left_is_larger,
            self.one(if_so.clone())?,
            self.one(if_not.clone())?,
        ))
    }

    /// Divides by a factor of either sign: x // -d is -x // d, and x % -d is -(-x % d).
    fn signed(
        &self,
        op: Op,
        value: &DivMod,
        factor: &Int,
        divide: &dyn Fn(&DivMod, &Int) -> Attempt<Piecewise>,
    ) -> Attempt<Piecewise> {
        if factor.is_positive() {
            return divide(value, factor);
        }
        let sign = if op == Op::Div { 1 } else { -1 };
        divide(&value.times(-1), &-factor)?.then(&|result| self.one(result.times(sign)))
    }

    /// One case for each remainder of `sum` by a positive divisor.
    fn by_remainder(
        &self,
        sum: &Linear<Expr>,
        divisor: &Int,
        case: &dyn Fn(Linear<Expr>) -> Attempt<Piecewise>,
    ) -> Attempt<Piecewise> {
        if let Some(constant) = sum.as_constant() {
            return case(Linear::constant(constant.mod_floor(divisor)));
        }
        let count = divisor
            .small()
            .filter(|&count| count <= MAX_MULTIPLE)
            .ok_or_else(unrelated)?;
        let remainder = Expr::sum(sum).with(Op::Mod, count);
        let one = |at: i64| {
            Ok((
                remainder.clone().with(Op::Eq, at),
                case(Linear::constant(at.into()))?,
            ))
        };
        Ok(Piecewise::first_of(
            (0..count).map(one).collect::<Attempt<_>>()?,
        ))
    }

    /// `value // divisor` or `value % divisor`: with D = d·a + b, D·m + S is d·(a·m) + (b·m + S).
    fn by_constant(&self, op: Op, value: &DivMod, divisor: &Int) -> Attempt<Piecewise> {
        self.by_remainder(&value.quotient, divisor, &|units| {
            let low = DivMod {
                quotient: units,
                ..value.clone()
            };
            let whole = Expr::sum(&self.sum(&low)?)
                .with(op, divisor.clone())
                .folded();
            if op == Op::Mod {
                let range = [Bound::new(0, 0), Bound::new(0, divisor - &Int::ONE)];
                return self.one(DivMod::plain(&whole, Ok(range)));
            }
            let shrunk = |bound: Bound, rounding: &Int| Bound {
                units: (&(&bound.units + &low.quotient.constant) + rounding).div_floor(divisor),
                ones: (&bound.ones + &low.offset).div_floor(divisor),
            };
            let range = low.range.clone().map(|[least, most]| {
                [
                    shrunk(least, &Int::ZERO),
                    shrunk(most, &(divisor - &Int::ONE)),
                ]
            });
            let units = DivMod::units(floored(&value.quotient, divisor));
            self.one(DivMod::plain(&whole, range).plus_times(1, &units))
        })
    }

    /// `value // (times·m)` or `value % (times·m)`, by cases on the carry.
    fn by_units(&self, op: Op, value: &DivMod, times: &Int) -> Attempt<Piecewise> {
        let (quotient, rest, carries) = self.carries(value)?;
        let mut cases: Vec<(Expr, Piecewise)> = Vec::new();
        for carry in &carries {
            let quotient = plus(&quotient, carry);
            let remainder = rest.clone().plus_times(&-carry, &self.m);
            let result = if op == Op::Div {
                let unbounded = refusal(
                    "a quotient by the parameters is added to or compared with a number that is divided by them",
                );
                self.one(DivMod::plain(
                    &Expr::sum(&floored(&quotient, times)),
                    Err(unbounded),
                ))?
            } else {
                self.by_remainder(&quotient, times, &|units| {
                    self.one(DivMod::divided(units, remainder.clone()))
                })?
            };
            cases.push((against_zero(remainder.minus(&self.m), Op::Lt), result));
        }
        Ok(Piecewise::first_of(cases))
    }

    /// The value as D and S, with all that `S // m` can be, in increasing order.
    fn carries(&self, value: &DivMod) -> Attempt<(Linear<Expr>, Linear<Expr>, Vec<Int>)> {
        let value = self.with_small_offset(value)?;
        let [low, high] = value.range?;
        let (low_ones, high_ones) = (&low.ones + &value.offset, &high.ones + &value.offset);
        // Ones count for most where the unit is least, and for next to nothing where it is large.
        let is_fixed = self.unit.as_constant().is_some();
        let carry = |ones: &Int| ones.div_floor(&self.least);
        let faded = |ones: &Int| {
            if is_fixed {
                carry(ones)
            } else {
                -&Int::from(ones.is_negative())
            }
        };
        let first = &low.units + &carry(&low_ones).min(faded(&low_ones));
        let last = &high.units + &carry(&high_ones).max(faded(&high_ones));
        let span = (&last - &first).index().filter(|&span| span < MAX_CASES);
        let span =
            span.ok_or_else(|| refusal("dividing by the parameters makes too many cases"))?;
        let carries = (0..=span).map(|step| &first + &step.into()).collect();
        Ok((value.quotient, plus(&value.rest, &value.offset), carries))
    }

    /// The same number, with a large constant in it divided.
    fn with_small_offset(&self, value: &DivMod) -> Attempt<DivMod> {
        let near = &self.least * &NEAR.into();
        let size = value.offset.abs();
        if size <= near {
            return Ok(value.clone());
        }
        let (constant, divided) = if let Some(unit) = self.unit.as_constant() {
            let count = size.div_floor(unit);
            (&count * unit, DivMod::units(Linear::constant(count)))
        } else {
            let mut known = self.constants.iter();
            let (constant, &variable) = known
                .find(|known| (known.0 - &size).abs() <= near)
                .ok_or(Snag::Constant(size.clone()))?;
            (constant.clone(), self.variable(variable))
        };
        let sign = if value.offset.is_negative() { -1 } else { 1 };
        Ok(value
            .clone()
            .plus_times(sign, &divided)
            .plus_times(-sign, &DivMod::constant(constant)))
    }

    /// `value op 0`. D·m + S is natural just when D plus the carry is.
    fn compare(&self, value: &DivMod, op: Op) -> Attempt<Expr> {
        if let Some(sum) = value.as_sum(&self.m) {
            return Ok(against_zero(sum, op));
        }
        match op {
            Op::Ne => return Ok(!self.compare(value, Op::Eq)?),
            Op::Lt => return Ok(!self.compare(value, Op::Ge)?),
            Op::Le => return self.compare(&value.times(-1), Op::Ge),
            Op::Gt => return Ok(!self.compare(value, Op::Le)?),
            _ => {}
        }
        let (quotient, rest, carries) = self.carries(value)?;
        let case = |carry: &Int| {
            let beyond = rest.clone().plus_times(&-carry, &self.m);
            let is_certain = op == Op::Ge && *carry == carries[0];
            Expr::all([
                against_zero(plus(&quotient, carry), op),
                if is_certain {
                    Expr::TRUE
                } else {
                    against_zero(beyond, op)
                },
            ])
        };
        Ok(Expr::any(carries.iter().map(case)))
    }

    fn is_among(&self, value: &DivMod, members: &[Int]) -> Attempt<Expr> {
        if let Some(sum) = value.as_sum(&self.m) {
            return Ok(Expr::sum(&sum).among(members.iter().cloned()).folded());
        }
        self.budget.spend(256 * members.len())?;
        let equals = |member: &Int| {
            self.compare(
                &value
                    .clone()
                    .plus_times(-1, &DivMod::constant(member.clone())),
                Op::Eq,
            )
        };
        Ok(Expr::any(
            members.iter().map(equals).collect::<Attempt<Vec<Expr>>>()?,
        ))
    }
}

/// `sum // divisor`, for a positive divisor.
fn floored(sum: &Linear<Expr>, divisor: &Int) -> Linear<Expr> {
    match sum.as_constant() {
        Some(constant) => Linear::constant(constant.div_floor(divisor)),
        None if *divisor == Int::ONE => sum.clone(),
        None => Linear::unknown(Expr::sum(sum).with(Op::Div, divisor.clone())),
    }
}
