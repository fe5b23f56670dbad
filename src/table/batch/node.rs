//! An expression as loops over columns.

use fixedbitset::FixedBitSet;

use super::lane::{Lane, Lanes, ROWS, VECTOR};
use crate::base::int::Int;
use crate::base::wide::widen;
use crate::kernel::Square;
use crate::kernel::expr::{Builtin, Expr, List, Op, Unary};

/// Whether an expression may have parts that can fail.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Failure {
    Refused,
    Allowed,
}

pub(super) enum Node {
    Const(i64),
    Input(usize),
    Unary(Unary, Box<Node>),
    Call(Builtin, Vec<Node>),
    Binary(Op, Box<[Node; 2]>),
    In(Box<Node>, Members),
    /// An index into a table of numbers.
    Lookup(Box<Node>, Vec<i64>),
    /// An index into a list of expressions.
    Pick(Box<Node>, Vec<Node>),
    /// The second, where the first is as true as the flag says: an `and` or an `or`.
    Then(bool, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
}

pub(super) enum Members {
    /// All are from 0 to 62.
    Mask(i64),
    Bits(FixedBitSet),
    Sorted(Vec<i64>),
}

impl Node {
    /// It adds the variables that it reads to `inputs`.
    pub fn of(expr: &Expr, failure: Failure, inputs: &mut Vec<usize>) -> Option<Self> {
        let may_fail = failure == Failure::Allowed;
        let mut of = |part: &Expr| Self::of(part, failure, inputs);
        let words = |values: &[Int]| values.iter().map(Int::small).collect::<Option<Vec<i64>>>();
        Some(match expr {
            Expr::Const(value) => Self::Const(value.small()?),
            Expr::Var(variable) => {
                if !inputs.contains(variable) {
                    inputs.push(*variable);
                }
                Self::Input(inputs.iter().position(|input| input == variable)?)
            }
            Expr::Unary(unary, operand) => Self::Unary(*unary, Box::new(of(operand)?)),
            Expr::Call(builtin, arguments) => {
                let is_sure = |least: i64| {
                    least <= 0 && arguments.iter().all(|one| Square::of(one).is_some())
                };
                let row = builtin.row();
                row.columns
                    .filter(|_| row.domain.least.is_none_or(is_sure))?;
                Self::Call(*builtin, arguments.iter().map(of).collect::<Option<_>>()?)
            }
            Expr::Binary(op, left, right) => {
                let suits = match op {
                    Op::Div | Op::Mod => {
                        may_fail || matches!(**right, Expr::Const(Int::Small(1..)))
                    }
                    Op::Pow | Op::Shl | Op::Shr => {
                        matches!(**right, Expr::Const(Int::Small(0..63)))
                    }
                    _ => true,
                };
                suits.then_some(Self::Binary(*op, Box::new([of(left)?, of(right)?])))?
            }
            Expr::In(operand, members) => {
                Self::In(Box::new(of(operand)?), Members::of(words(members)?))
            }
            Expr::And(parts) | Expr::Or(parts) => Self::chain(
                matches!(expr, Expr::And(_)),
                parts.iter().map(of).collect::<Option<_>>()?,
            )?,
            Expr::If(parts) => Self::If(Box::new([of(&parts[0])?, of(&parts[1])?, of(&parts[2])?])),
            Expr::Item(list, index) if may_fail => match &**list {
                List::Values(table) => Self::Lookup(Box::new(of(index)?), words(table)?),
                List::Items(items) => Self::Pick(
                    Box::new(of(index)?),
                    items.iter().map(of).collect::<Option<_>>()?,
                ),
                _ => return None,
            },
            Expr::Bound(_)
            | Expr::Item(..)
            | Expr::Fold(..)
            | Expr::Compare(..)
            | Expr::Defined(_)
            | Expr::Ask(_) => return None,
        })
    }

    /// In halves, so that a long chain is not deep.
    fn chain(is_and: bool, mut parts: Vec<Self>) -> Option<Self> {
        if parts.len() <= 1 {
            return parts.pop();
        }
        let later = parts.split_off(parts.len() / 2);
        Some(Self::Then(
            is_and,
            Box::new([Self::chain(is_and, parts)?, Self::chain(is_and, later)?]),
        ))
    }

    /// The spare columns that it needs.
    pub fn room(&self) -> usize {
        let most = |parts: &[Self]| parts.iter().map(Self::room).max().unwrap_or(0);
        3 + match self {
            Self::Const(_) | Self::Input(_) => 0,
            Self::Unary(_, part) | Self::In(part, _) | Self::Lookup(part, _) => part.room(),
            Self::Call(_, parts) => most(parts),
            Self::Pick(index, parts) => index.room().max(most(parts)),
            Self::Binary(_, parts) | Self::Then(_, parts) => most(&parts[..]),
            Self::If(parts) => most(&parts[..]),
        }
    }

    /// Its values, which it puts in `own` unless they are an input. Missing if it fails.
    #[inline(always)]
    pub fn column<'a, L: Lane>(
        &self,
        inputs: &'a [Lanes<L>],
        own: &'a mut [L],
        spare: &mut [Lanes<L>],
    ) -> Option<&'a [L]> {
        match self {
            Self::Input(input) => Some(&inputs[*input].0[..own.len()]),
            _ => self.fill(inputs, own, spare).map(|()| &*own),
        }
    }

    fn fill<L: Lane>(
        &self,
        inputs: &[Lanes<L>],
        out: &mut [L],
        spare: &mut [Lanes<L>],
    ) -> Option<()> {
        widen(
            #[inline(always)]
            || self.fill_inline(inputs, out, spare),
        )
    }

    #[inline(always)]
    fn fill_inline<L: Lane>(
        &self,
        inputs: &[Lanes<L>],
        out: &mut [L],
        spare: &mut [Lanes<L>],
    ) -> Option<()> {
        let ([first, second, third], spare) =
            spare.split_first_chunk_mut().expect("`room` counts them");
        let (first, second) = (&mut first.0[..out.len()], &mut second.0[..out.len()]);
        match self {
            Self::Const(value) => out.fill(L::cut(*value)),
            Self::Input(input) => out.copy_from_slice(&inputs[*input].0[..out.len()]),
            Self::Unary(unary, operand) => {
                let operand = operand.column(inputs, first, spare)?;
                match unary {
                    Unary::Neg => map(out, operand, |a| -a),
                    Unary::Abs => map(out, operand, |a| a.abs()),
                    Unary::Not => map(out, operand, |a| truth(a.is_zero())),
                }
            }
            Self::Call(builtin, arguments) => {
                let mut words: Vec<[i64; ROWS]> = vec![[0; ROWS]; arguments.len()];
                for (words, argument) in words.iter_mut().zip(arguments) {
                    map(words, argument.column(inputs, first, spare)?, L::into);
                }
                let (values, rest) = words.split_first_mut()?;
                let rest: Vec<&[i64]> = rest.iter().map(|words| &words[..out.len()]).collect();
                builtin.row().columns?(&mut values[..out.len()], &rest);
                map(out, values, L::cut);
            }
            Self::Binary(op, parts) => {
                let left = parts[0].column(inputs, first, spare)?;
                match parts[1] {
                    Self::Const(constant) => with_constant(*op, out, left, constant)?,
                    ref right => {
                        let right = right.column(inputs, second, spare)?;
                        binary(*op, out, left.iter().copied().zip(right.iter().copied()))?
                    }
                }
            }
            Self::In(operand, members) => members.test(out, operand.column(inputs, first, spare)?),
            Self::Lookup(index, table) => {
                let indices = within(index.column(inputs, first, spare)?, table.len())?;
                map(out, indices, |index| L::cut(table[index.into() as usize]));
            }
            Self::Pick(index, items) => {
                let indices = within(index.column(inputs, first, spare)?, items.len())?;
                out.fill(L::zero());
                for (item, place) in items.iter().zip(0..) {
                    let values = item.column(inputs, second, spare)?;
                    for (out, (&index, &value)) in out.iter_mut().zip(indices.iter().zip(values)) {
                        *out = *out + value * truth(index == L::cut(place));
                    }
                }
            }
            Self::Then(is_and, parts) => {
                let left = parts[0].column(inputs, first, spare)?;
                if is_uniformly(left, !is_and) {
                    out.copy_from_slice(left);
                } else {
                    let right = parts[1].column(inputs, second, spare)?;
                    let (then, otherwise) = if *is_and {
                        (right, left)
                    } else {
                        (left, right)
                    };
                    select(out, left, then, otherwise);
                }
            }
            Self::If(parts) => {
                let condition = parts[0].column(inputs, first, spare)?;
                if is_uniformly(condition, true) {
                    parts[1].fill(inputs, out, spare)?;
                } else if is_uniformly(condition, false) {
                    parts[2].fill(inputs, out, spare)?;
                } else {
                    let then = parts[1].column(inputs, second, spare)?;
                    let otherwise = parts[2].column(inputs, &mut third.0[..out.len()], spare)?;
                    select(out, condition, then, otherwise);
                }
            }
        }
        Some(())
    }
}

impl Members {
    fn of(sorted: Vec<i64>) -> Self {
        const MAX_BITS: i64 = 1 << 22;
        match (sorted.first(), sorted.last()) {
            (Some(0..), Some(..63)) => Self::Mask(sorted.iter().map(|member| 1 << member).sum()),
            (Some(0..), Some(..MAX_BITS)) => {
                Self::Bits(sorted.iter().map(|&member| member as usize).collect())
            }
            _ => Self::Sorted(sorted),
        }
    }

    #[inline(always)]
    fn test<L: Lane>(&self, out: &mut [L], values: &[L]) {
        match self {
            Self::Mask(mask) => map(out, values, |a| {
                L::cut(mask >> (a.into() as u64).min(63) & 1)
            }),
            // Exceptions lie near 0, so most columns have none.
            Self::Bits(bits) if all(values, |a| a.into() >= bits.len() as i64) => {
                out.fill(L::zero())
            }
            Self::Bits(bits) => map(out, values, |a| {
                truth(a.to_usize().is_some_and(|a| bits.contains(a)))
            }),
            Self::Sorted(sorted) => map(out, values, |a| {
                truth(sorted.binary_search(&a.into()).is_ok())
            }),
        }
    }
}

#[inline(always)]
fn truth<L: Lane>(holds: bool) -> L {
    L::cut(holds.into())
}

/// It stops early only between vectors, which keeps the loop a vector loop.
#[inline(always)]
fn all<L: Lane>(values: &[L], test: impl Fn(L) -> bool) -> bool {
    for vector in values.as_chunks::<VECTOR>().0 {
        if !vector.iter().fold(true, |all, &value| all & test(value)) {
            return false;
        }
    }
    true
}

#[inline(always)]
fn is_uniformly<L: Lane>(values: &[L], truth: bool) -> bool {
    all(values, |value| value.is_zero() != truth)
}

#[inline(always)]
fn within<L: Lane>(indices: &[L], length: usize) -> Option<&[L]> {
    all(indices, |index| (index.into() as u64) < length as u64).then_some(indices)
}

/// Chooses without a branch, which random data would mispredict.
#[inline(always)]
fn select<L: Lane>(out: &mut [L], condition: &[L], then: &[L], otherwise: &[L]) {
    for ((out, holds), (&a, &b)) in out
        .iter_mut()
        .zip(condition)
        .zip(then.iter().zip(otherwise))
    {
        *out = a ^ ((a ^ b) & -truth::<L>(holds.is_zero()));
    }
}

#[inline(always)]
fn map<A: Copy, B>(out: &mut [B], values: &[A], change: impl Fn(A) -> B) {
    for (out, &value) in out.iter_mut().zip(values) {
        *out = change(value);
    }
}

#[inline(always)]
fn zip<L>(out: &mut [L], pairs: impl Iterator<Item = (L, L)>, change: impl Fn(L, L) -> L) {
    for (out, (a, b)) in out.iter_mut().zip(pairs) {
        *out = change(a, b);
    }
}

#[inline(always)]
fn with_constant<L: Lane>(op: Op, out: &mut [L], left: &[L], constant: i64) -> Option<()> {
    let right = L::cut(constant);
    let shift = (constant as usize).min(L::DIGITS);
    let is_power = constant > 0 && constant.count_ones() == 1;
    match op {
        Op::Mod if is_power => map(out, left, |a| a & (right - L::one())),
        Op::Div if is_power => map(out, left, |a| a >> constant.trailing_zeros() as usize),
        Op::Div | Op::Mod if constant > 0 => {
            let divide = L::divider(right);
            // The complement of a negative number is natural, and so is that of its quotient.
            let quotient = |a: L| divide(a ^ (a >> L::DIGITS)) ^ (a >> L::DIGITS);
            match op {
                Op::Div => map(out, left, quotient),
                _ => map(out, left, |a| {
                    a.wrapping_sub(&quotient(a).wrapping_mul(&right))
                }),
            }
        }
        Op::Pow => map(out, left, |a| a.pow(constant as u32)),
        Op::Shl => map(out, left, |a| a << shift),
        Op::Shr => map(out, left, |a| a >> shift),
        _ => return binary(op, out, left.iter().map(|&a| (a, right))),
    }
    Some(())
}

#[inline(always)]
fn binary<L: Lane>(
    op: Op,
    out: &mut [L],
    pairs: impl Iterator<Item = (L, L)> + Clone,
) -> Option<()> {
    match op {
        Op::Add => zip(out, pairs, |a, b| a + b),
        Op::Sub => zip(out, pairs, |a, b| a - b),
        Op::Mul => zip(out, pairs, |a, b| a * b),
        Op::Div | Op::Mod if pairs.clone().any(|(_, b)| b.is_zero()) => return None,
        Op::Div => zip(out, pairs, |a, b| a.div_floor(&b)),
        Op::Mod => zip(out, pairs, |a, b| a.mod_floor(&b)),
        Op::Pow | Op::Shl | Op::Shr => unreachable!("`of` wants a constant on their right"),
        Op::BitAnd => zip(out, pairs, |a, b| a & b),
        Op::BitOr => zip(out, pairs, |a, b| a | b),
        Op::BitXor => zip(out, pairs, |a, b| a ^ b),
        Op::Min => zip(out, pairs, L::min),
        Op::Max => zip(out, pairs, L::max),
        Op::Eq => zip(out, pairs, |a, b| truth(a == b)),
        Op::Ne => zip(out, pairs, |a, b| truth(a != b)),
        Op::Lt => zip(out, pairs, |a, b| truth(a < b)),
        Op::Le => zip(out, pairs, |a, b| truth(a <= b)),
        Op::Gt => zip(out, pairs, |a, b| truth(a > b)),
        Op::Ge => zip(out, pairs, |a, b| truth(a >= b)),
    }
    Some(())
}
