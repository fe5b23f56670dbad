//! Reading chains of comparisons, and `in`.

use super::parse::{Parsed, Parser};
use super::print::Level;
use super::typed::Typed;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Fold, Op, TermRef, Unary};

impl Parser<'_, '_> {
    /// Reads `a < b <= c` as `a < b and b <= c`.
    pub(super) fn comparisons(&mut self, start: usize, mut left: Typed) -> Result<Parsed> {
        let mut links: Vec<Parsed> = Vec::new();
        while let Some((Level::Comparison, op)) = self.operator() {
            let negated = self.cursor.eat("not");
            self.cursor.advance();
            let right_start = self.cursor.at;
            let mut right = op
                .map(|_| self.typed(Level::Comparison.tighter()))
                .transpose()?;
            if let (Some(Op::Eq | Op::Ne), Some(Typed::Number(right))) = (op, &right) {
                self.check_one_value(right_start, &right.expr, |_| false)?;
            }
            if left.about().bare_bitwise
                || right
                    .as_mut()
                    .is_some_and(|right| right.about().bare_bitwise)
            {
                let message = "C and Python read a comparison beside `&`, `|` or `^` differently";
                let help = if (start..self.cursor.at).any(|at| self.cursor.token(at) == "^") {
                    "add parentheses, as in `(x ^ y) == 0`; for a power write `**`"
                } else {
                    "add parentheses, as in `(x & 1) == 0`"
                };
                return Err(self.cursor.mistake(start, message, help));
            }
            let (Some(op), Some(right)) = (op, right) else {
                links.push(self.membership(start, left, negated)?);
                if self
                    .operator()
                    .is_some_and(|operator| operator.0 >= Level::Comparison)
                {
                    return Err(self.cursor.mistake(
                        self.cursor.at,
                        "a set takes no operator",
                        "put `a in {...}` in parentheses",
                    ));
                }
                break;
            };
            let chained = self
                .operator()
                .is_some_and(|operator| operator.0 == Level::Comparison);
            let next = if chained {
                self.count_copy(start, right.as_ref())?;
                right.clone()
            } else {
                Expr::FALSE.into()
            };
            links.push(self.compared(start, op, std::mem::replace(&mut left, next), right)?);
        }
        if links.len() == 1 {
            Ok(links.remove(0))
        } else {
            self.build(start, links, Expr::And)
        }
    }

    fn membership(&mut self, start: usize, value: Typed, negated: bool) -> Result<Parsed> {
        let found = if self.cursor.peek() == "{" {
            let value = self.number(start, value)?;
            self.set_membership(start, value)?
        } else {
            self.list_membership(start, value)?
        };
        if negated {
            self.build(start, vec![found], |mut parts| {
                parts.remove(0).apply(Unary::Not)
            })
        } else {
            Ok(found)
        }
    }

    /// Reads the list or the `a..b` after `value in`.
    fn list_membership(&mut self, start: usize, value: Typed) -> Result<Parsed> {
        let first = self.cursor.at;
        let among = self.typed(Level::Comparison.tighter())?;
        if !self.cursor.eat("..") {
            let list = self.list(
                first,
                among,
                "write a set, a list or a range, as in `{1, 2}` or `1..n`",
            )?;
            return self.sought(start, Fold::Any, value, list);
        }
        let (value, from) = (self.number(start, value)?, self.number(first, among)?);
        let to = self.parse(Level::Comparison.tighter())?;
        self.check_span(first, &from.expr, &to.expr)?;
        let copy = self.repeat(start, &value)?;
        let ends = vec![
            self.binary(start, Op::Le, from, value)?,
            self.binary(start, Op::Le, copy, to)?,
        ];
        self.build(start, ends, Expr::And)
    }

    fn set_membership(&mut self, start: usize, value: Parsed) -> Result<Parsed> {
        let (mut tests, mut constants): (Vec<Parsed>, Vec<Int>) = (Vec::new(), Vec::new());
        let first = self.cursor.at;
        let members = self.arguments("{", "}")?;
        for member in self.numbers(first, members)? {
            if let Expr::Const(constant) = member.expr {
                constants.push(constant);
            } else {
                let copy = self.repeat(start, &value)?;
                tests.push(self.binary(start, Op::Eq, copy, member)?);
            }
        }
        tests.push(self.build(start, vec![value], |mut parts| {
            parts.remove(0).among(constants)
        })?);
        if tests.len() == 1 {
            Ok(tests.remove(0))
        } else {
            self.build(start, tests, Expr::Or)
        }
    }

    fn repeat(&mut self, start: usize, node: &Parsed) -> Result<Parsed> {
        self.count_copy(start, TermRef::Number(&node.expr))?;
        Ok(Parsed {
            expr: node.expr.clone(),
            fault: None,
            ..*node
        })
    }
}
