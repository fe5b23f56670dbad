//! Python's operators on machine words. A check is left out where the operands' bounds make it needless.

use super::builder::{ANY, Bounds, Builder};
use super::code::{Helper, Opcode, Test};
use super::routine::Number;
use crate::kernel::expr::{Builtin, Op};

pub(super) const TRUTH: Bounds = [0, 1];

/// A comparison as a test of the machine.
pub(super) fn as_test(op: Op, a: Number, b: Number) -> (Number, Test, Number) {
    match op {
        Op::Eq => (a, Test::Equal, b),
        Op::Ne => (a, Test::Unequal, b),
        Op::Lt => (a, Test::Less, b),
        Op::Le => (b, Test::AtLeast, a),
        Op::Gt => (b, Test::Less, a),
        _ => (a, Test::AtLeast, b),
    }
}

pub(super) fn union(a: Number, b: Number) -> Bounds {
    [a.low.min(b.low), a.high.max(b.high)]
}

impl Builder {
    /// `a op b`. It is a fault where that fails or fits no word, and where a divisor is negative.
    pub fn apply(&mut self, a: Number, op: Op, b: Number) -> Number {
        match (op, self.as_literal(b)) {
            (Op::Add | Op::Sub | Op::Shl | Op::Shr, Some(0))
            | (Op::Mul | Op::Div | Op::Pow, Some(1)) => a,
            (Op::Add, _) => self.checked(a, b, [Opcode::Add, Opcode::CheckedAdd], |a, b| a + b),
            (Op::Sub, _) => self.checked(a, b, [Opcode::Sub, Opcode::CheckedSub], |a, b| a - b),
            (Op::Mul, _) => self.checked(a, b, [Opcode::Mul, Opcode::CheckedMul], |a, b| a * b),
            (Op::Mod, Some(modulus @ 1..)) if modulus.count_ones() == 1 => {
                self.with(a, Op::BitAnd, modulus - 1)
            }
            (Op::Div, _) => self.quotient(a, b),
            (Op::Mod, _) => {
                let quotient = self.quotient(a, b);
                let whole = self.result(Opcode::Mul, &[quotient, b], ANY);
                self.result(Opcode::Sub, &[a, whole], [0, b.high.max(1) - 1])
            }
            (Op::Pow, Some(exponent @ 2..=4)) => {
                (1..exponent).fold(a, |power, _| self.apply(power, Op::Mul, a))
            }
            (Op::Pow, _) if self.as_literal(a) == Some(2) => self.power_of_two(b),
            (Op::Pow, _) => self.call(
                Helper::Power,
                &[a, b],
                [if a.low < 0 { i64::MIN } else { 0 }, i64::MAX],
            ),
            (Op::Shl, _) => {
                let factor = self.power_of_two(b);
                self.apply(a, Op::Mul, factor)
            }
            (Op::Shr, _) => {
                self.jump_on(b, Test::Less, self.fault);
                let amount = if b.high > 63 {
                    self.with(b, Op::Min, 63)
                } else {
                    b
                };
                self.result(Opcode::Shr, &[a, amount], [a.low.min(0), a.high.max(0)])
            }
            (Op::BitAnd, _) => {
                let natural = [a, b].into_iter().filter(|own| own.low >= 0);
                let bounds = natural
                    .map(|own| own.high)
                    .min()
                    .map_or(ANY, |high| [0, high]);
                self.result(Opcode::And, &[a, b], bounds)
            }
            (Op::BitOr | Op::BitXor, _) => {
                let bounds = match union(a, b) {
                    [low, high] if low >= 0 => [0, i64::MAX >> (high.leading_zeros() - 1)],
                    _ => ANY,
                };
                let opcode = if op == Op::BitOr {
                    Opcode::Or
                } else {
                    Opcode::Xor
                };
                self.result(opcode, &[a, b], bounds)
            }
            (Op::Min, _) => {
                self.result(Opcode::Min, &[a, b], [a.low.min(b.low), a.high.min(b.high)])
            }
            (Op::Max, _) => {
                self.result(Opcode::Max, &[a, b], [a.low.max(b.low), a.high.max(b.high)])
            }
            _ => {
                let (a, test, b) = as_test(op, a, b);
                self.is(a, test, b)
            }
        }
    }

    /// `a op literal`.
    pub fn with(&mut self, a: Number, op: Op, literal: i64) -> Number {
        let b = self.literal(literal);
        self.apply(a, op, b)
    }

    /// `variable op= b`.
    pub fn update(&mut self, variable: Number, op: Op, b: Number) {
        let value = self.apply(variable, op, b);
        self.set(variable, value);
    }

    pub fn is(&mut self, a: Number, test: Test, b: Number) -> Number {
        self.result(Opcode::Is(test), &[a, b], TRUTH)
    }

    pub fn select(&mut self, condition: Number, then: Number, otherwise: Number) -> Number {
        self.result(
            Opcode::Select,
            &[condition, then, otherwise],
            union(then, otherwise),
        )
    }

    pub(super) fn absolute(&mut self, a: Number) -> Number {
        if a.low >= 0 {
            return a;
        }
        let negated = self.negated(a);
        self.apply(a, Op::Max, negated).within([0, i64::MAX])
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Number]) -> Number {
        let opcode = match builtin {
            Builtin::BitCount => Opcode::BitCount,
            Builtin::BitLength => Opcode::BitLength,
            _ => return self.call(Helper::Builtin(builtin), arguments, ANY),
        };
        let size = self.absolute(arguments[0]);
        self.result(opcode, &[size], [0, 64])
    }

    pub(super) fn negated(&mut self, a: Number) -> Number {
        let zero = self.literal(0);
        self.apply(zero, Op::Sub, a)
    }

    /// For an operation whose extremes are at the corners of its operands' bounds.
    fn checked(
        &mut self,
        a: Number,
        b: Number,
        [plain, checked]: [Opcode; 2],
        exact: fn(i128, i128) -> i128,
    ) -> Number {
        let mut corners = [
            (a.low, b.low),
            (a.low, b.high),
            (a.high, b.low),
            (a.high, b.high),
        ]
        .map(|(a, b)| exact(a.into(), b.into()));
        corners.sort_unstable();
        let ends = [corners[0], corners[3]];
        let bounds = ends.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let fits = bounds.map(i128::from) == ends;
        self.result(if fits { plain } else { checked }, &[a, b], bounds)
    }

    fn quotient(&mut self, a: Number, b: Number) -> Number {
        let bounds = [a.low.min(0), a.high.max(0) / b.low.max(1)];
        if let Some(divisor @ 1..) = self.as_literal(b)
            && divisor.count_ones() == 1
        {
            return self.with(a, Op::Shr, divisor.ilog2().into()).within(bounds);
        }
        if let Some(divisor) = self.as_constant(b)
            && a.low >= 0
            && a.high <= 1 << 30
        {
            // The reciprocal, rounded up, is out by less than the divisor, and that times `a` is below the unit.
            let shift = 31 + (divisor - 1).ilog2();
            let factor = self.input(
                (1_u64 << shift).div_ceil(divisor as u64) as i64,
                [0, 1 << 31],
            );
            let (product, shift) = (
                self.apply(a, Op::Mul, factor),
                self.input(shift.into(), [0, 63]),
            );
            return self.apply(product, Op::Shr, shift).within(bounds);
        }
        self.jump_on(b, Test::Less, self.fault);
        if a.low >= 0 {
            return self.result(Opcode::Div, &[a, b], bounds);
        }
        // Rounding down commutes with the complement, which is natural where `a` is not.
        let sign = self.with(a, Op::Shr, 63);
        let natural = self.apply(a, Op::BitXor, sign);
        let quotient = self.result(Opcode::Div, &[natural, b], ANY);
        self.result(Opcode::Xor, &[quotient, sign], bounds)
    }

    fn power_of_two(&mut self, exponent: Number) -> Number {
        let [one, too_many] = [1, 63].map(|value| self.literal(value));
        self.jump_if(exponent, Test::NotBelow, too_many, self.fault);
        self.result(
            Opcode::Shl,
            &[one, exponent],
            [1, 1 << exponent.high.clamp(0, 62)],
        )
    }
}
