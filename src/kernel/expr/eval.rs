//! What expressions mean.

use super::{Expr, Fold, List, Op, Scope, TermRef, Unary, Value};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// The most binary digits in a value: the product of two million-digit piles fits.
pub(crate) const MAX_BITS: usize = 1 << 23;

pub(super) fn too_large() -> Error {
    Error::input("a value is past the limit of 2^23 bits, about 2.5 million digits")
}

impl Op {
    /// Whether a comparison holds.
    #[inline]
    pub fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Le => left <= right,
            Self::Gt => left > right,
            _ => left >= right,
        }
    }

    fn compare_lists(
        self,
        [left, right]: &[List; 2],
        scope: &Scope<'_>,
        budget: &Budget,
    ) -> Result<Int> {
        let order = left
            .value(scope, budget)?
            .compare(&right.value(scope, budget)?, budget)?;
        Ok(self.holds(&order, &std::cmp::Ordering::Equal).into())
    }

    #[inline]
    pub fn apply(self, left: &Int, right: &Int) -> Result<Int> {
        let within = |bits: usize| {
            if bits <= MAX_BITS + 1 {
                Ok(())
            } else {
                Err(too_large())
            }
        };
        let amount = || right.index().unwrap_or(usize::MAX);
        let value = match self {
            Self::Add => left + right,
            Self::Sub => left - right,
            Self::Mul => within(left.bits() + right.bits()).map(|()| left * right)?,
            Self::Div | Self::Mod if right.is_zero() => {
                return Err(Error::input("division by zero"));
            }
            Self::Div => left.div_floor(right),
            Self::Mod => left.mod_floor(right),
            Self::Pow if right.is_negative() => return Err(Error::input("a negative exponent")),
            // Powers of 0, 1 and -1 repeat from the first on.
            Self::Pow if left.bits() <= 1 => left.pow(if right.is_zero() {
                0
            } else {
                2 - u32::from(right.bit(0))
            }),
            Self::Pow => within((left.bits() - 1).saturating_mul(amount()))
                .map(|()| left.pow(amount() as u32))?,
            Self::Shl | Self::Shr if right.is_negative() => {
                return Err(Error::input("a negative shift"));
            }
            Self::Shl if left.is_zero() => Int::ZERO,
            Self::Shl => {
                within(left.bits().saturating_add(amount())).map(|()| left.shift_left(amount()))?
            }
            Self::Shr => left.shift_right(amount()),
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::BitXor => left ^ right,
            Self::Min => left.min(right).clone(),
            Self::Max => left.max(right).clone(),
            _ => self.holds(left, right).into(),
        };
        if value.small().is_none() && value.bits() > MAX_BITS {
            Err(too_large())
        } else {
            Ok(value)
        }
    }
}

impl Unary {
    fn apply(self, operand: &Int) -> Int {
        match self {
            Self::Neg => -operand,
            Self::Not => operand.is_zero().into(),
            Self::Abs => operand.abs(),
        }
    }
}

impl Expr {
    /// The value, with `variables[i]` for variable `i`.
    #[inline]
    pub fn eval(&self, variables: &[Int], budget: &Budget) -> Result<Int> {
        self.eval_in(&Scope::new(variables, &[]), budget)
    }

    #[inline]
    pub fn eval_in(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Int> {
        match self {
            Self::Const(value) => Ok(value.clone()),
            Self::Var(index) => Ok(scope.variables[*index].clone()),
            _ => self.eval_compound(scope, budget),
        }
    }

    /// The value, if there is one that depends on nothing and is quickly found.
    pub fn constant_value(&self) -> Option<Int> {
        self.is_closed()
            .then(|| self.eval(&[], &Budget::of_steps(1 << 24)).ok())?
    }

    pub fn holds(&self, variables: &[Int], budget: &Budget) -> Result<bool> {
        Ok(!self.eval(variables, budget)?.is_zero())
    }

    fn eval_compound(&self, scope: &Scope<'_>, budget: &Budget) -> Result<Int> {
        let eval = |part: &Self| part.eval_in(scope, budget);
        let paid = |part: &Self| {
            let value = eval(part)?;
            budget.spend(value.bits() / 64).map(|()| value)
        };
        budget.spend(2)?;
        match self {
            Self::Const(_) | Self::Var(_) => eval(self),
            Self::Bound(binder) => scope.bound(*binder)?.number().cloned(),
            Self::Item(list, index) => list.item(index, scope, budget),
            Self::Fold(Fold::Len, list)
                if let Some(length) = list.known_length(scope, budget)? =>
            {
                Ok(length)
            }
            Self::Fold(fold, list) => self.once(scope, &|| list.fold(*fold, scope, budget)),
            Self::Compare(op, sides) => {
                self.once(scope, &|| op.compare_lists(sides, scope, budget))
            }
            Self::Defined(call) => self.once(scope, &|| call.value(scope, budget)?.into_number()),
            Self::Ask(ask) => self.once(scope, &|| {
                scope.oracle()?.ask(ask, scope, budget).map(Int::from)
            }),
            Self::Unary(unary, operand) => Ok(unary.apply(&paid(operand)?)),
            Self::Call(builtin, arguments) => match &arguments[..] {
                [only] => (builtin.row().value)(&[paid(only)?]),
                _ => (builtin.row().value)(
                    &arguments.iter().map(paid).collect::<Result<Vec<Int>>>()?,
                ),
            },
            Self::Binary(op, left, right) => {
                let (left, right) = (eval(left)?, eval(right)?);
                let value = op.apply(&left, &right)?;
                if matches!(left, Int::Big(_)) || matches!(value, Int::Big(_)) {
                    budget.spend(left.bits().max(value.bits()) / 16)?;
                }
                Ok(value)
            }
            Self::In(operand, members) => Ok(members.binary_search(&eval(operand)?).is_ok().into()),
            Self::And(parts) | Self::Or(parts) => {
                let mut value = Int::ZERO;
                for part in parts {
                    value = eval(part)?;
                    if value.is_zero() == matches!(self, Self::And(_)) {
                        break;
                    }
                }
                Ok(value)
            }
            Self::If(parts) => eval(&parts[if eval(&parts[0])?.is_zero() { 2 } else { 1 }]),
        }
    }

    /// What `work` finds, unless an earlier turn of a loop around this node has.
    #[inline(never)]
    fn once(&self, scope: &Scope<'_>, work: &dyn Fn() -> Result<Int>) -> Result<Int> {
        scope
            .remembered(TermRef::Number(self), || work().map(Value::Number))?
            .into_number()
    }

    /// The same value, with the outermost operation done if that is possible and cheap.
    pub fn folded(self) -> Self {
        let is_and = matches!(self, Self::And(_));
        let value = match self {
            Self::Unary(unary, ref operand) => operand.as_int().map(|operand| unary.apply(operand)),
            Self::Call(builtin, ref arguments) => {
                let values: Option<Vec<Int>> =
                    arguments.iter().map(|one| one.as_int().cloned()).collect();
                values.and_then(|values| (builtin.row().value)(&values).ok())
            }
            Self::Binary(op, ref left, ref right) => match (left.as_int(), right.as_int()) {
                (Some(Int::Small(_)), Some(Int::Small(257..)))
                    if matches!(op, Op::Pow | Op::Shl) =>
                {
                    None
                }
                (Some(left @ Int::Small(_)), Some(right @ Int::Small(_))) => {
                    op.apply(left, right).ok()
                }
                _ => None,
            },
            Self::In(ref operand, ref members) => operand
                .as_int()
                .map(|value| members.binary_search(value).is_ok().into()),
            Self::Item(ref list, ref index) if let List::Values(values) = &**list => index
                .as_int()
                .and_then(|index| values.get(index.index()?))
                .cloned(),
            Self::If(parts) if parts[0].as_bool().is_some() => {
                let [condition, then, otherwise] = *parts;
                return if condition.as_bool() == Some(true) {
                    then
                } else {
                    otherwise
                };
            }
            Self::And(mut parts) | Self::Or(mut parts) => {
                // Nothing after a deciding constant is reached, and other constants matter only last.
                let end = parts
                    .iter()
                    .position(|part| part.as_bool() == Some(!is_and))
                    .unwrap_or(parts.len() - 1);
                let last = parts.swap_remove(end);
                parts.truncate(end);
                parts.retain(|part| part.as_int().is_none());
                if parts.is_empty() {
                    return last;
                }
                parts.push(last);
                return if is_and {
                    Self::And(parts)
                } else {
                    Self::Or(parts)
                };
            }
            _ => None,
        };
        value.map_or(self, Self::Const)
    }
}
