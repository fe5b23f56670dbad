//! Refusing what has a meaning in Python, but hardly the one that its writer had.

use std::ops::Range;

use super::number::{is_decimal, is_number};
use super::parse::{Operand, Parser};
use super::token::{is_comparison, is_name, nesting};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op};

const CONNECTIVES: [&str; 4] = ["or", "||", "and", "&&"];

impl<'a> Parser<'a, '_> {
    fn tokens(&self, places: Range<usize>) -> impl Iterator<Item = &'a str> {
        places.map(|at| self.cursor.token(at))
    }

    /// Whether these tokens are arithmetic on numbers, which no constant or override can change.
    pub(super) fn is_written_out(&self, places: Range<usize>) -> bool {
        const ARITHMETIC: [&str; 9] = ["+", "-", "*", "**", "/", "//", "<<", "(", ")"];
        self.tokens(places)
            .all(|token| is_number(token) || ARITHMETIC.contains(&token))
    }

    fn written_value<'e>(&self, operand: &Operand<'e>) -> Option<&'e Int> {
        let value = operand.expr.as_int();
        value.filter(|_| self.is_written_out(operand.places.clone()))
    }

    /// Refuses `1 or 2` and `i == 1 or 3`.
    pub(super) fn check_connective(&self, operands: &[Operand<'_>], is_or: bool) -> Result<()> {
        let start = operands[0].places.start;
        for pair in operands.windows(2) {
            let (before, after) = (&pair[0], &pair[1]);
            // `0 and ...` switches a condition off.
            if self
                .written_value(before)
                .is_some_and(|value| is_or || !value.is_zero())
            {
                return Err(self.not_a_choice(start, self.cursor.token(before.places.end)));
            }
            if self.lacks_a_comparison(before, after, is_or) {
                let value = self.cursor.written(after.places.clone());
                let test = if is_or { "in" } else { "not in" };
                let mut help = format!("compare with a set, as in `i {test} {{1, {value}}}`");
                if self.written_value(after).is_none() {
                    help += &format!(", or write `{value} != 0`");
                }
                let message = format!("`{value}` is compared with nothing");
                return Err(self.cursor.mistake(start, &message, &help));
            }
        }
        Ok(())
    }

    /// Whether `after` is a further value for the comparison that ends `before`.
    fn lacks_a_comparison(&self, before: &Operand<'_>, after: &Operand<'_>, is_or: bool) -> bool {
        let token = |at: usize| self.cursor.token(at);
        let is_a_joint =
            |at: &usize| is_comparison(token(*at)) || CONNECTIVES.contains(&token(*at));
        let Some(at) = before.places.clone().rfind(is_a_joint) else {
            return false;
        };
        if !before.expr.is_boolean() || !is_comparison(token(at)) {
            return false;
        }
        if self.written_value(after).is_some() {
            // `c and 2 or 1` is Python's old conditional.
            return is_or || (["==", "!="].contains(&token(at)) && self.cursor.peek() != "or");
        }
        let (subject, value) = (token(at - 1), token(at + 1));
        if token(at) != if is_or { "==" } else { "!=" } || after.expr.is_boolean() {
            return false;
        }
        let is_bare = after.places.len() == 1;
        match after.expr {
            Expr::Const(_) => is_bare,
            Expr::Binary(Op::Mod | Op::BitAnd, ..) => false,
            _ if !is_or || value == "0" => false,
            _ => {
                let is_chosen = self.local.contains_key(subject) && subject != "any";
                (is_chosen && self.tokens(after.places.clone()).all(|own| own != subject))
                    || (is_bare && is_name(value) && at + 2 == before.places.end)
            }
        }
    }

    /// Refuses a choice, such as `a or b` or `1|2`, in the one value that began at token `start`.
    /// `is_fixed` says which names are no more likely than a number to be sets of bits.
    pub(super) fn check_one_value(
        &self,
        start: usize,
        value: &Expr,
        is_fixed: impl Fn(&Expr) -> bool,
    ) -> Result<()> {
        let tokens: Vec<&str> = self.tokens(start..self.cursor.at).collect();
        let bare = match &tokens[..] {
            ["(", inside @ .., ")"] if !inside.contains(&")") => inside,
            all => all,
        };
        let joins = |joints: &[&str], is_part: &dyn Fn(&str) -> bool| {
            let mut pairs = bare.chunks(2);
            bare.len() > 2
                && pairs.all(|pair| {
                    is_part(pair[0]) && pair[1..].iter().all(|own| joints.contains(own))
                })
        };
        let is_plain = |token: &str| is_decimal(token) || self.lookup(token).is_some_and(&is_fixed);
        let is_taken_or_added = ["-=", "+="].contains(&self.cursor.token(start.wrapping_sub(1)));
        if joins(&["|", "&"], &is_plain)
            || joins(&CONNECTIVES, &|token| {
                is_decimal(token) || self.lookup(token).is_some()
            })
            || (is_taken_or_added && matches!(bare, [first, "|", ..] if is_decimal(first)))
        {
            return Err(self.not_a_choice(start, bare[1]));
        }
        let mut depth: isize = 0;
        let outermost = tokens.iter().copied().filter(|token| {
            depth += nesting(token);
            depth == 0
        });
        let outermost: Vec<&str> = outermost.collect();
        let is_a_test = (value.is_boolean() && value.as_int().is_none())
            || outermost.contains(&"if")
            || tokens
                .iter()
                .any(|&token| is_comparison(token) || token == "not");
        match outermost.iter().find(|token| CONNECTIVES.contains(token)) {
            Some(word) if !is_a_test => Err(self.not_a_choice(start, word)),
            _ => Ok(()),
        }
    }

    fn not_a_choice(&self, start: usize, word: &str) -> Error {
        let help = match word {
            _ if self.cursor.peek().ends_with('=') && !is_comparison(self.cursor.peek()) => {
                "give each move its own line, and join the changes of one move with commas"
            }
            "|" | "&" => {
                "for a choice write a set, as in `{1, 2}`; for bits, binary, as in `0b01 | 0b10`"
            }
            _ => "for a choice write a set, as in `{1, 2}`; for one value, `(a if a != 0 else b)`",
        };
        let message = format!("`{word}` between numbers gives one number, not a choice");
        self.cursor.mistake(start, &message, help)
    }

    /// Refuses a `/` that is meant to leave a fraction, as in `1/2*n` and `n**(1/2)`.
    pub(super) fn check_fraction(&self, above: &Operand<'_>, below: &Operand<'_>) -> Result<()> {
        let (start, end) = (above.places.start, below.places.end);
        let token = |at: usize| self.cursor.token(at);
        let is_enclosed = token(start.wrapping_sub(1)) == "(" && token(end) == ")";
        let before = if is_enclosed {
            token(start.wrapping_sub(2))
        } else {
            ""
        };
        let after = token(end + usize::from(is_enclosed));
        let is_scaling = ["*", "**"].contains(&before)
            || ["*", "**"].contains(&after)
            || token(start.wrapping_sub(1)) == "*=";
        let is_fraction = match (above.expr.as_int(), self.written_value(below)) {
            (Some(top), Some(bottom)) => {
                let leaves_some = Op::Mod.apply(top, bottom).is_ok_and(|rest| !rest.is_zero());
                leaves_some
                    && (is_scaling || top.big().magnitude() < bottom.big().magnitude())
                    && self.written_value(above).is_some()
            }
            _ => is_scaling && above.places.len() == 1 && token(start) == "1",
        };
        if !is_fraction {
            return Ok(());
        }
        let help = if before == "**" {
            "for a square root write `isqrt(n)`; compare other roots by their powers, as in `i**3 <= n`"
        } else {
            "divide last, as in `2*n // 3`; to round down here, write `//`"
        };
        let fraction = self.cursor.written(start..end);
        let message = format!("`{fraction}` is no fraction, since division rounds down");
        Err(self.cursor.mistake(start, &message, help))
    }

    /// Refuses a range such as `3..1`, which began at token `start`.
    pub(super) fn check_span(&self, start: usize, from: &Expr, to: &Expr) -> Result<()> {
        let is_written_out =
            |at: usize| self.cursor.token(at) == ".." || self.is_written_out(at..at + 1);
        match (from.as_int(), to.as_int()) {
            (Some(from), Some(to)) if from > to && (start..self.cursor.at).all(is_written_out) => {
                let help = format!("write the lower end first, as in `{to}..{from}`");
                Err(self.cursor.mistake(start, "this range is empty", &help))
            }
            _ => Ok(()),
        }
    }

    /// The same for `range(3, 1)`.
    pub(super) fn check_range(&self, start: usize, ends: &[Expr; 3]) -> Result<()> {
        let is_written_out =
            |at: usize| self.cursor.token(at) == "," || self.is_written_out(at..at + 1);
        match ends.each_ref().map(Expr::as_int) {
            [Some(from), Some(stop), Some(step)]
                if !step.is_zero()
                    && (from == stop || (from > stop) == step.is_positive())
                    && (start + 1..self.cursor.at).all(is_written_out) =>
            {
                let help = "`range(a, b)` rises from a to b - 1, and `range(a, b, -1)` falls";
                Err(self.cursor.mistake(start, "this range is empty", help))
            }
            _ => Ok(()),
        }
    }
}
