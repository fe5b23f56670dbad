//! The pieces of an operator's value, from one piece of each operand.

use super::{MAX_FACTOR_BITS, Piece, Translator, outside};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::automaton::{Automaton, Digits, Track};
use crate::kernel::expr::Op;

impl Translator<'_> {
    pub(super) fn binary(
        &mut self,
        op: Op,
        guard: Automaton,
        left: Linear<Track>,
        right: Linear<Track>,
    ) -> Result<Vec<Piece>> {
        let budget = self.budget;
        let constant = |sum: &Linear<Track>| {
            sum.as_constant()
                .filter(|value| value.bits() <= MAX_FACTOR_BITS)
                .cloned()
        };
        let power_of_two = |sum: &Linear<Track>| {
            Some(
                Int::ONE.shift_left(
                    constant(sum)?
                        .index()
                        .filter(|&bits| bits < MAX_FACTOR_BITS)?,
                ),
            )
        };
        let (guard, sum) = match op {
            Op::Add => (guard, left.plus(&right)),
            Op::Sub => (guard, left.minus(&right)),
            Op::Mul => match (constant(&left), constant(&right)) {
                (Some(factor), _) => (guard, right.times(&factor)),
                (_, Some(factor)) => (guard, left.times(&factor)),
                _ => return Err(outside("a product of two unknowns")),
            },
            Op::Shl | Op::Shr => {
                let factor =
                    power_of_two(&right).ok_or_else(|| outside("a shift by an unknown"))?;
                return self.binary(
                    if op == Op::Shl { Op::Mul } else { Op::Div },
                    guard,
                    left,
                    Linear::constant(factor),
                );
            }
            Op::Div if constant(&right) == Some(Int::ONE) => (guard, left),
            Op::Div | Op::Mod => {
                let divisor = constant(&right)
                    .filter(|divisor| !divisor.is_zero())
                    .ok_or_else(|| outside("a division by an unknown"))?;
                let below = &divisor - &Int::ONE;
                // A quotient costs a state for each remainder, and a mask only a few for each digit.
                let is_mask = divisor > Int::from(256) && (&divisor & &below).is_zero();
                if op == Op::Mod && is_mask && self.digits == Digits::BINARY {
                    return self.binary(Op::BitAnd, guard, left, Linear::constant(below));
                }
                let quotient = Linear::unknown(self.helper());
                let remainder = left.plus_times(&-&divisor, &quotient);
                let (low, high) = if divisor.is_positive() {
                    (Int::ZERO, below)
                } else {
                    (&divisor + &Int::ONE, Int::ZERO)
                };
                let fits = Automaton::linear(
                    self.digits,
                    &remainder,
                    &[&low - &Int::ONE, high.clone()],
                    &|value| (&low..=&high).contains(&value),
                    budget,
                )?;
                (
                    guard.and(&fits, budget)?,
                    if op == Op::Div { quotient } else { remainder },
                )
            }
            _ if op.is_bitwise() && self.digits != Digits::BINARY => {
                let modulus = constant(&right).map(|mask| &mask + &Int::ONE);
                let is_power = |modulus: &Int| {
                    modulus.is_positive() && (modulus & &(modulus - &Int::ONE)).is_zero()
                };
                return match modulus.filter(is_power) {
                    Some(modulus) if op == Op::BitAnd => {
                        self.binary(Op::Mod, guard, left, Linear::constant(modulus))
                    }
                    _ => Err(Error::undecided(format!(
                        "a bit operation cannot be read in {}",
                        self.digits.in_words()
                    ))),
                };
            }
            Op::BitAnd | Op::BitOr | Op::BitXor => {
                let (guard, left) = self.on_a_track(guard, left)?;
                let (guard, right) = self.on_a_track(guard, right)?;
                let join: fn(bool, bool) -> bool = match op {
                    Op::BitAnd => |a, b| a & b,
                    Op::BitOr => |a, b| a | b,
                    _ => |a, b| a ^ b,
                };
                let result = self.helper();
                (
                    guard.and(
                        &Automaton::digitwise(left, right, result, join, budget)?,
                        budget,
                    )?,
                    Linear::unknown(result),
                )
            }
            Op::Min | Op::Max => return self.larger(&guard, left, right, op == Op::Max),
            Op::Pow if constant(&right) == Some(Int::ONE) => (guard, left),
            _ => return Err(outside("a power with an unknown in it")),
        };
        Ok(self.piece(guard, sum)?.into_iter().collect())
    }

    /// The larger of two sums, or the smaller if not `wanted`.
    pub(super) fn larger(
        &self,
        guard: &Automaton,
        left: Linear<Track>,
        right: Linear<Track>,
        wanted: bool,
    ) -> Result<Vec<Piece>> {
        let left_is_larger =
            Automaton::natural(self.digits, &left.clone().minus(&right), self.budget)?;
        let (if_so, if_not) = if wanted { (left, right) } else { (right, left) };
        let sides = [
            (left_is_larger.clone(), if_so),
            (left_is_larger.complement(), if_not),
        ];
        sides
            .into_iter()
            .filter_map(|(side, sum)| {
                guard
                    .and(&side, self.budget)
                    .and_then(|guard| self.piece(guard, sum))
                    .transpose()
            })
            .collect()
    }

    /// A track that equals `sum` under the guard returned.
    pub(super) fn on_a_track(
        &mut self,
        guard: Automaton,
        sum: Linear<Track>,
    ) -> Result<(Automaton, Track)> {
        if let Some(&track) = sum
            .terms
            .keys()
            .next()
            .filter(|&&track| sum == Linear::unknown(track))
        {
            return Ok((guard, track));
        }
        let track = self.helper();
        Ok((
            guard.and(
                &Automaton::zero(
                    self.digits,
                    &sum.minus(&Linear::unknown(track)),
                    self.budget,
                )?,
                self.budget,
            )?,
            track,
        ))
    }
}
