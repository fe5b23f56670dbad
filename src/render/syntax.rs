//! Rules as conditions in C++, Python and Rust, with the meaning they have here.

use std::cell::RefCell;

use super::wrapped;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Interval, Op, Unary};

/// A larger set becomes a sorted array.
const MAX_INLINE_SET: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Python,
    Rust,
}

impl Language {
    /// A literal for any text, in ASCII alone, so that no name can end it or hide in it.
    pub(super) fn string(self, text: &str) -> String {
        let escape = |character: char| match (character, self) {
            ('"' | '\\', _) | ('?', Self::Cpp) => format!("\\{character}"),
            (' '..='~', _) => character.to_string(),
            (_, Self::Cpp) => character
                .to_string()
                .bytes()
                .map(|byte| format!("\\{byte:03o}"))
                .collect(),
            (_, Self::Python) => format!("\\U{:08x}", u32::from(character)),
            (_, Self::Rust) => character.escape_unicode().to_string(),
        };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    }
}

/// The piles' names in code. One small letter is no keyword, macro or name of ours in any of the
/// languages, and neither is anything that starts with `pile_`.
pub(super) fn identifiers(piles: &[String]) -> Vec<String> {
    let is_tame = |name: &String| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    let identifier = |(index, name): (usize, &String)| match name.to_lowercase() {
        lower
            if name.len() == 1
                && is_tame(&lower)
                && (lower == *name || !piles.contains(&lower)) =>
        {
            lower
        }
        _ if is_tame(name) => format!("pile_{name}"),
        _ => format!("pile_{}", index + 1),
    };
    piles.iter().enumerate().map(identifier).collect()
}

/// How tightly code binds, in C++ and Rust alike. Bitwise operations are always in parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binds {
    Loosely,
    Comparison,
    Sum,
    Product,
    Sign,
    Tightly,
}

/// Writes conditions, and collects the definitions that they need.
pub(super) struct Writer {
    pub language: Language,
    pub names: Vec<String>,
    pub piles: Vec<Interval>,
    /// The type of a pile.
    pub integer: &'static str,
    pub definitions: RefCell<Vec<String>>,
}

impl Writer {
    pub fn condition(&self, expr: &Expr) -> Result<String> {
        if self.language == Language::Python {
            Ok(expr.show_condition(&self.names))
        } else {
            self.truth(expr, Binds::Loosely)
        }
    }

    pub fn define(&self, definition: String) {
        let mut definitions = self.definitions.borrow_mut();
        if !definitions.contains(&definition) {
            definitions.push(definition);
        }
    }

    fn truth(&self, expr: &Expr, context: Binds) -> Result<String> {
        let is_cpp = self.language == Language::Cpp;
        let join = |parts: &[Expr], symbol: &str| -> Result<(String, Binds)> {
            let parts: Vec<String> = parts
                .iter()
                .map(|part| self.truth(part, Binds::Comparison))
                .collect::<Result<_>>()?;
            let is_long = parts.iter().map(String::len).sum::<usize>() > 80;
            Ok((
                parts.join(&format!(
                    "{}{symbol} ",
                    if is_long { "\n        " } else { " " }
                )),
                Binds::Loosely,
            ))
        };
        let (text, binds) = match expr {
            Expr::Const(value) => ((!value.is_zero()).to_string(), Binds::Tightly),
            Expr::And(parts) => join(parts, "&&")?,
            Expr::Or(parts) => join(parts, "||")?,
            Expr::Unary(Unary::Not, operand) => (
                format!("!{}", self.truth(operand, Binds::Sign)?),
                Binds::Sign,
            ),
            Expr::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| {
                    self.truth(
                        part,
                        if is_cpp {
                            Binds::Comparison
                        } else {
                            Binds::Loosely
                        },
                    )
                });
                let (condition, then, otherwise) = (condition?, then?, otherwise?);
                (
                    if is_cpp {
                        format!("{condition} ? {then} : {otherwise}")
                    } else {
                        format!("if {condition} {{ {then} }} else {{ {otherwise} }}")
                    },
                    Binds::Loosely,
                )
            }
            Expr::In(term, members) if !is_cpp && members.len() <= 3 * MAX_INLINE_SET => (
                format!(
                    "[{}].contains(&{})",
                    members
                        .iter()
                        .map(Int::to_string)
                        .collect::<Vec<String>>()
                        .join(", "),
                    self.value(term, Binds::Tightly)?
                ),
                Binds::Tightly,
            ),
            Expr::In(term, members) if members.len() <= MAX_INLINE_SET => {
                return self.truth(
                    &Expr::any(
                        members
                            .iter()
                            .map(|member| (**term).clone().with(Op::Eq, member.clone())),
                    ),
                    context,
                );
            }
            Expr::In(term, members) => (
                self.look_up(
                    &self.value(
                        term,
                        if is_cpp {
                            Binds::Loosely
                        } else {
                            Binds::Tightly
                        },
                    )?,
                    members,
                ),
                Binds::Tightly,
            ),
            Expr::Binary(op, left, right) if op.is_comparison() => (
                format!(
                    "{} {} {}",
                    self.value(left, Binds::Sum)?,
                    op.symbol(),
                    self.value(right, Binds::Sum)?
                ),
                Binds::Comparison,
            ),
            _ => return self.truth(&expr.clone().with(Op::Ne, 0), context),
        };
        Ok(if binds < context {
            format!("({text})")
        } else {
            text
        })
    }

    fn look_up(&self, value: &str, members: &[Int]) -> String {
        let (name, integer) = (
            format!("SET_{}", self.definitions.borrow().len() + 1),
            self.integer,
        );
        let items = wrapped(members.iter().map(Int::to_string), "    ");
        if self.language == Language::Cpp {
            self.define(format!("const {integer} {name}[] = {{\n{items}\n}};"));
            format!(
                "std::binary_search({name}, {name} + {}, {value})",
                members.len()
            )
        } else {
            self.define(format!(
                "static {name}: [{integer}; {}] = [\n{items}\n];",
                members.len()
            ));
            format!("{name}.binary_search(&{value}).is_ok()")
        }
    }

    fn value(&self, expr: &Expr, context: Binds) -> Result<String> {
        let (is_cpp, integer) = (self.language == Language::Cpp, self.integer);
        let call = |name: &str, arguments: &[&Expr]| -> Result<(String, Binds)> {
            let arguments: Vec<String> = arguments
                .iter()
                .map(|argument| self.value(argument, Binds::Loosely))
                .collect::<Result<_>>()?;
            Ok((format!("{name}({})", arguments.join(", ")), Binds::Tightly))
        };
        let infix =
            |left: &Expr, symbol: &str, right: &Expr, sides: [Binds; 2]| -> Result<String> {
                Ok(format!(
                    "{} {symbol} {}",
                    self.value(left, sides[0])?,
                    self.value(right, sides[1])?
                ))
            };
        // Built-in division rounds towards zero, which is right only for natural numbers.
        let helper = |name: &str, rust_name: &str, parameters: &[&str], body: &str| {
            if is_cpp {
                let parameters: Vec<String> = parameters
                    .iter()
                    .map(|parameter| format!("{integer} {parameter}"))
                    .collect();
                self.define(format!(
                    "{integer} {name}({}) {{\n    return {body};\n}}",
                    parameters.join(", ")
                ));
                name.to_string()
            } else {
                format!("{integer}::{rust_name}")
            }
        };
        let (text, binds) = match expr {
            Expr::Const(value @ Int::Small(_)) => (
                value.to_string(),
                if value.is_negative() {
                    Binds::Sign
                } else {
                    Binds::Tightly
                },
            ),
            Expr::Var(pile) => (self.names[*pile].clone(), Binds::Tightly),
            Expr::Unary(Unary::Neg, operand) => (
                format!("-{}", self.value(operand, Binds::Tightly)?),
                Binds::Sign,
            ),
            Expr::Unary(Unary::Abs, operand) => call(
                &helper("magnitude", "abs", &["value"], "value < 0 ? -value : value"),
                &[operand],
            )?,
            Expr::Binary(op @ (Op::Add | Op::Sub), left, right) => (
                infix(left, op.symbol(), right, [Binds::Sum, Binds::Product])?,
                Binds::Sum,
            ),
            Expr::Binary(Op::Mul, left, right) => (
                infix(left, "*", right, [Binds::Product, Binds::Sign])?,
                Binds::Product,
            ),
            Expr::Binary(op @ (Op::Div | Op::Mod), left, right)
                if right.as_int().is_some_and(Int::is_positive) =>
            {
                match op {
                    _ if left.bounds(&self.piles).never_below(0) => (
                        infix(
                            left,
                            if *op == Op::Div { "/" } else { "%" },
                            right,
                            [Binds::Product, Binds::Sign],
                        )?,
                        Binds::Product,
                    ),
                    Op::Div => call(
                        &helper(
                            "floor_div",
                            "div_euclid",
                            &["value", "by"],
                            "value / by - (value % by < 0)",
                        ),
                        &[left, right],
                    )?,
                    _ => call(
                        &helper(
                            "floor_mod",
                            "rem_euclid",
                            &["value", "by"],
                            "(value % by + by) % by",
                        ),
                        &[left, right],
                    )?,
                }
            }
            Expr::Binary(op @ (Op::Min | Op::Max), left, right) => call(
                &if is_cpp {
                    format!("std::{}<{integer}>", op.symbol())
                } else {
                    format!("{integer}::{}", op.symbol())
                },
                &[left, right],
            )?,
            Expr::Binary(op, left, right) if op.is_bitwise() => {
                let first = if matches!(**left, Expr::Binary(inner, ..) if inner == *op) {
                    Binds::Loosely
                } else {
                    Binds::Sign
                };
                (
                    infix(left, op.symbol(), right, [first, Binds::Sign])?,
                    Binds::Loosely,
                )
            }
            _ => {
                return Err(Error::undecided(format!(
                    "`{}` cannot be written in this language",
                    expr.show(&self.names)
                )));
            }
        };
        Ok(if binds < context {
            format!("({text})")
        } else {
            text
        })
    }
}
