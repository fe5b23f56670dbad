//! Expressions in SMT-LIB's linear arithmetic.

use std::cell::Cell;

use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op, Unary};

/// One check, which must answer unsat.
pub(super) fn check(about: &str, assertions: &str) -> String {
    format!("\n; {about}\n(push 1)\n{assertions}(check-sat)\n(pop 1)\n")
}

pub(super) fn declarations(symbols: &[String]) -> String {
    symbols
        .iter()
        .map(|symbol| format!("({symbol} Int)"))
        .collect::<Vec<String>>()
        .join(" ")
}

pub(super) fn constants(symbols: &[String]) -> String {
    symbols
        .iter()
        .map(|symbol| format!("(declare-const {symbol} Int)\n"))
        .collect()
}

pub(super) fn number(value: &Int) -> String {
    if value.is_negative() {
        format!("(- {})", value.abs())
    } else {
        value.to_string()
    }
}

/// SMT-LIB's `and` and `or` take two operands or more.
pub(super) fn apply(function: &str, operands: &[String], none: &str) -> String {
    match operands {
        [] => none.into(),
        [only] => only.clone(),
        _ => format!("({function} {})", operands.join(" ")),
    }
}

/// Writes expressions over some variables.
pub(super) struct Terms {
    pub symbols: Vec<String>,
    /// How many values `let` has named.
    bound: Cell<usize>,
}

impl Terms {
    /// A longer name gets a prefix, since it could be one of SMT-LIB's own.
    pub fn new(names: &[String]) -> Self {
        let symbol = |name: &String| {
            if name.len() == 1 && name.starts_with(char::is_alphabetic) {
                name.clone()
            } else {
                format!("v.{name}")
            }
        };
        Self {
            symbols: names.iter().map(symbol).collect(),
            bound: Cell::new(0),
        }
    }

    pub fn truth(&self, expr: &Expr) -> Result<String> {
        let all = |parts: &[Expr]| {
            parts
                .iter()
                .map(|part| self.truth(part))
                .collect::<Result<Vec<String>>>()
        };
        Ok(match expr {
            Expr::Const(value) => (!value.is_zero()).to_string(),
            Expr::Unary(Unary::Not, operand) => format!("(not {})", self.truth(operand)?),
            Expr::And(parts) => apply("and", &all(parts)?, "true"),
            Expr::Or(parts) => apply("or", &all(parts)?, "false"),
            Expr::If(parts) => format!("(ite {})", all(&parts[..])?.join(" ")),
            Expr::In(term, members) => self.sharing(term, |term| {
                Ok(apply(
                    "or",
                    &members
                        .iter()
                        .map(|member| format!("(= {term} {})", number(member)))
                        .collect::<Vec<String>>(),
                    "false",
                ))
            })?,
            Expr::Binary(op, left, right) if op.is_comparison() => {
                let symbol = match op {
                    Op::Eq => "=",
                    Op::Ne => "distinct",
                    _ => op.symbol(),
                };
                format!("({symbol} {} {})", self.value(left)?, self.value(right)?)
            }
            _ => format!("(distinct {} 0)", self.value(expr)?),
        })
    }

    /// `body` with a name for `expr`, so that nesting does not double the text at each level.
    fn sharing(&self, expr: &Expr, body: impl FnOnce(&str) -> Result<String>) -> Result<String> {
        let value = self.value(expr)?;
        if !value.starts_with('(') {
            return body(&value);
        }
        let name = format!("t.{}", self.bound.replace(self.bound.get() + 1));
        Ok(format!("(let (({name} {value})) {})", body(&name)?))
    }

    pub fn value(&self, expr: &Expr) -> Result<String> {
        let nonlinear = |what: &str| {
            Err(Error::undecided(format!(
                "the rule or a move uses {what}, which SMT-LIB's linear arithmetic lacks"
            )))
        };
        let power_of_two = |bits: &Expr| {
            Some(Expr::int(Int::ONE.shift_left(
                bits.as_int()?.index().filter(|&bits| bits < 1 << 16)?,
            )))
        };
        Ok(match expr {
            Expr::Const(value) => number(value),
            Expr::Var(variable) => self.symbols[*variable].clone(),
            Expr::Call(builtin, _) => return nonlinear(&format!("{}()", builtin.row().name)),
            Expr::Bound(_) | Expr::Item(..) | Expr::Fold(..) | Expr::Compare(..) => {
                return nonlinear("a list");
            }
            Expr::Ask(_) => return nonlinear("`wins`"),
            Expr::Defined(_) => return nonlinear("a definition that calls itself"),
            _ if expr.is_boolean() => format!("(ite {} 1 0)", self.truth(expr)?),
            Expr::Unary(unary, operand) => {
                format!(
                    "({} {})",
                    if *unary == Unary::Abs { "abs" } else { "-" },
                    self.value(operand)?
                )
            }
            Expr::If(parts) => {
                format!(
                    "(ite {} {} {})",
                    self.truth(&parts[0])?,
                    self.value(&parts[1])?,
                    self.value(&parts[2])?
                )
            }
            Expr::And(parts) | Expr::Or(parts) if parts.len() > 1 => {
                let is_and = matches!(expr, Expr::And(_));
                let [first, rest] = Expr::halves(parts, is_and);
                let rest = self.value(&rest)?;
                self.sharing(&first, |first| {
                    Ok(if is_and {
                        format!("(ite (= {first} 0) 0 {rest})")
                    } else {
                        format!("(ite (= {first} 0) {rest} {first})")
                    })
                })?
            }
            Expr::Binary(op, left, right) => {
                let (left, right) = (&**left, &**right);
                let prefix = |symbol: &str| {
                    Ok::<String, Error>(format!(
                        "({symbol} {} {})",
                        self.value(left)?,
                        self.value(right)?
                    ))
                };
                match (op, right.as_int()) {
                    (Op::Add | Op::Sub, _) => prefix(op.symbol())?,
                    (Op::Mul, _) if left.as_int().or(right.as_int()).is_some() => prefix("*")?,
                    (Op::Div | Op::Mod, Some(divisor)) if divisor.is_positive() => {
                        prefix(if *op == Op::Div { "div" } else { "mod" })?
                    }
                    // SMT-LIB's remainder is never negative, where ours has the divisor's sign.
                    (Op::Div | Op::Mod, Some(divisor)) if divisor.is_negative() => {
                        let mirrored = left.clone().apply(Unary::Neg).with(*op, -divisor);
                        self.value(&if *op == Op::Div {
                            mirrored
                        } else {
                            mirrored.apply(Unary::Neg)
                        })?
                    }
                    (Op::Shl | Op::Shr, _) if let Some(factor) = power_of_two(right) => self
                        .value(
                            &left
                                .clone()
                                .op(if *op == Op::Shl { Op::Mul } else { Op::Div }, factor),
                        )?,
                    (Op::BitAnd, Some(mask))
                        if mask.is_positive() && (mask & &(mask + &Int::ONE)).is_zero() =>
                    {
                        self.value(&left.clone().with(Op::Mod, mask + &Int::ONE))?
                    }
                    (Op::Min | Op::Max, _) => {
                        let order = if *op == Op::Min { "<=" } else { ">=" };
                        self.sharing(left, |left| {
                            self.sharing(right, |right| {
                                Ok(format!("(ite ({order} {left} {right}) {left} {right})"))
                            })
                        })?
                    }
                    _ => return nonlinear(&format!("`{}`", op.symbol())),
                }
            }
            _ => self.value(expr.children().next().unwrap_or(&Expr::FALSE))?,
        })
    }
}
