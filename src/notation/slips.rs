//! Texts that have a meaning, though hardly the one that was meant. They keep it, with a warning.

use super::lex::Cursor;
use super::parse::Parser;
use crate::kernel::expr::Expr;

/// The power that a `^` at token `at` probably stands for. As in Clang, `0b10` or `0x2` says that xor is meant.
pub(super) fn mistaken_power(cursor: &Cursor<'_>, at: usize) -> Option<String> {
    let is_decimal =
        |token: &str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit());
    let [base, exponent] = [at.checked_sub(1)?, at + 1].map(|at| cursor.token(at));
    let is_telling = [base, exponent]
        .iter()
        .any(|side| is_decimal(side) && !["0", "1"].contains(side));
    (cursor.token(at) == "^" && is_telling).then(|| {
        let base = if base == ")" { "(...)" } else { base };
        let exponent = if exponent == "(" { "(...)" } else { exponent };
        format!("{base}**{exponent}")
    })
}

impl Parser<'_, '_> {
    pub fn warn(&mut self, start: usize, reading: &str, help: &str) {
        /// More would drown the result, and cost time in a long text.
        const MAX_WARNINGS: usize = 10;
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings
                .push(self.cursor.mistake(start, reading, help));
        }
    }

    /// After a binary operator at token `at`, in the expression that began at `start`.
    pub(super) fn check_operator(&mut self, start: usize, at: usize, left: &Expr, right: &Expr) {
        if let Some(power) = mistaken_power(&self.cursor, at) {
            let help = format!(
                "for a power write `{power}`; for xor, write the number in binary, as in `0b10`"
            );
            return self.warn(start, "`^` is read as xor", &help);
        }
        let (Some(left), Some(right)) = (left.as_int(), right.as_int()) else {
            return;
        };
        match self.cursor.token(at) {
            "/" if left.is_positive() && left < right && left.bits() < 64 && right.bits() < 64 => {
                let help = "division rounds down, so divide last, as in `2*n // 3`";
                self.warn(start, &format!("{left} / {right} is read as 0"), help);
            }
            "|" if self.amount_at == Some(start) => {
                self.warn(
                    start,
                    "`|` is read as one number, with the bits of both",
                    "for a choice write a set, as in `{1, 2}`",
                );
            }
            _ => {}
        }
    }

    /// After the operands of an `and` or an `or` that began at token `start`.
    pub(super) fn check_connective(&mut self, start: usize, operands: &[&Expr], is_or: bool) {
        let is_number = |operand: &Expr| operand.as_int().is_some_and(|value| !value.is_zero());
        let word = if is_or { "or" } else { "and" };
        let all_numbers = operands
            .iter()
            .all(|operand| is_number(operand) || !operand.is_boolean());
        let joins_numbers = operands
            .windows(2)
            .any(|pair| is_number(pair[0]) && !pair[1].is_boolean());
        let ends_in_number = self
            .cursor
            .token(self.cursor.at - 1)
            .starts_with(|c: char| c.is_ascii_digit());
        if joins_numbers || (all_numbers && self.amount_at == Some(start)) {
            let which = if is_or {
                "the first that is not zero"
            } else {
                "the last, unless one is zero"
            };
            self.warn(
                start,
                &format!("`{word}` between numbers is read as one number: {which}"),
                "for a choice write a set, as in `{1, 2}`",
            );
        } else if is_or
            && ends_in_number
            && operands[0].is_boolean()
            && is_number(operands[operands.len() - 1])
        {
            self.warn(
                start,
                "a number after `or` is read as a condition that always holds",
                "compare with a set, as in `x in {1, 2}`",
            );
        }
    }
}
