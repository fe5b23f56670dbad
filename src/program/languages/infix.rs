//! Expressions in the syntax that C++ and Rust share, with the meaning that they have in Python.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::text::Helper;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{Builtin, Expr, List, Op, Unary};
use crate::program::tree::Program;

/// A larger set becomes a sorted array.
const MAX_INLINE_SET: usize = 4;

/// How tightly code binds. Bitwise operations are always in parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binds {
    Loosely,
    Comparison,
    Sum,
    Product,
    Sign,
    Tightly,
}

/// Where the two languages differ.
pub(super) trait Dialect {
    /// Whether numbers have 128 bits, and not 64.
    fn is_wide(&self) -> bool;
    /// The type of every number.
    fn integer(&self) -> &'static str;
    /// The largest number in 64 bits.
    fn most(&self) -> &'static str;
    /// A constant that has that type even where nothing else says so.
    fn typed(&self, value: i64) -> String;
    /// 1 or 0 for a truth value.
    fn number(&self, truth: &str) -> String;
    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String;
    /// How tightly the parts of a conditional must bind.
    const BRANCHES: Binds;
    fn index(&self, index: &str, binds: Binds) -> String;
    /// Whether the sorted array `set`, of this length, holds `value`.
    fn contains(&self, set: &str, length: usize, value: &str) -> String;
    fn helper(&self, helper: Helper) -> String;
}

/// Writes expressions, and notes what they need defined.
pub(super) struct Infix<'a, D> {
    pub program: &'a Program,
    pub dialect: D,
    pub helpers: RefCell<BTreeSet<Helper>>,
    /// Each is called `SET_1`, `SET_2` and so on.
    pub sets: RefCell<Vec<Vec<Int>>>,
}

fn within(context: Binds, (text, binds): (String, Binds)) -> String {
    if binds < context {
        format!("({text})")
    } else {
        text
    }
}

impl<'a, D: Dialect> Infix<'a, D> {
    pub fn new(program: &'a Program, dialect: D) -> Self {
        Self {
            program,
            dialect,
            helpers: RefCell::default(),
            sets: RefCell::default(),
        }
    }

    pub fn truth(&self, expr: &Expr, context: Binds) -> String {
        let join = |parts: &[Expr], symbol: &str| {
            let parts: Vec<String> = parts
                .iter()
                .map(|part| self.truth(part, Binds::Comparison))
                .collect();
            let is_long = parts.iter().map(String::len).sum::<usize>() > 80;
            (
                parts.join(&format!(
                    "{}{symbol} ",
                    if is_long { "\n    " } else { " " }
                )),
                Binds::Loosely,
            )
        };
        within(
            context,
            match expr {
                Expr::Const(value) => ((!value.is_zero()).to_string(), Binds::Tightly),
                Expr::And(parts) => join(parts, "&&"),
                Expr::Or(parts) => join(parts, "||"),
                Expr::Unary(Unary::Not, operand) => (
                    format!("!{}", self.truth(operand, Binds::Sign)),
                    Binds::Sign,
                ),
                Expr::Call(Builtin::Prime, arguments) => self.call(Helper::Prime, &[&arguments[0]]),
                Expr::If(parts) => {
                    let [condition, then, otherwise] =
                        parts.each_ref().map(|part| self.truth(part, D::BRANCHES));
                    (
                        self.dialect.conditional(&condition, &then, &otherwise),
                        Binds::Loosely,
                    )
                }
                Expr::In(term, members) if members.len() <= MAX_INLINE_SET => {
                    let each = members
                        .iter()
                        .map(|member| (**term).clone().with(Op::Eq, member.clone()));
                    return self.truth(&Expr::any(each), context);
                }
                Expr::In(term, members) => {
                    let term = self.value(term, Binds::Loosely);
                    let mut sets = self.sets.borrow_mut();
                    sets.push(members.to_vec());
                    (
                        self.dialect
                            .contains(&format!("SET_{}", sets.len()), members.len(), &term),
                        Binds::Tightly,
                    )
                }
                Expr::Item(list, index) if self.holds_truths(list) => self.item(list, index),
                Expr::Binary(op, left, right) if op.is_comparison() => (
                    self.infix(left, op.symbol(), right, [Binds::Sum; 2]),
                    Binds::Comparison,
                ),
                _ => return self.truth(&expr.clone().with(Op::Ne, 0), context),
            },
        )
    }

    pub fn value(&self, expr: &Expr, context: Binds) -> String {
        within(context, self.bare(expr))
    }

    /// As [`value`](Self::value), where no other operand gives a constant its type.
    pub fn typed(&self, expr: &Expr, context: Binds) -> String {
        match expr {
            Expr::Const(Int::Small(value)) if *value > i64::MIN => {
                within(context, (self.dialect.typed(*value), self.bare(expr).1))
            }
            _ => self.value(expr, context),
        }
    }

    pub fn index(&self, index: &Expr) -> String {
        let (text, binds) = self.bare(index);
        self.dialect.index(&text, binds)
    }

    pub fn call(&self, helper: Helper, arguments: &[&Expr]) -> (String, Binds) {
        self.helpers.borrow_mut().insert(helper);
        let arguments: Vec<String> = arguments
            .iter()
            .map(|argument| self.value(argument, Binds::Loosely))
            .collect();
        (
            format!("{}({})", self.dialect.helper(helper), arguments.join(", ")),
            Binds::Tightly,
        )
    }

    /// `variable = value`, or `variable += ...` where that says the same.
    pub fn assignment(&self, variable: usize, value: &Expr) -> String {
        let name = &self.program.names[variable];
        match value {
            Expr::Binary(op @ (Op::Add | Op::BitXor), own, other)
                if **own == Expr::Var(variable) =>
            {
                format!(
                    "{name} {}= {};",
                    op.symbol(),
                    self.value(other, Binds::Loosely)
                )
            }
            _ => format!("{name} = {};", self.value(value, Binds::Loosely)),
        }
    }

    /// What is stored in `array`.
    pub fn member(&self, array: usize, value: &Expr) -> String {
        if self.program.arrays[array].holds_truths {
            self.truth(value, Binds::Loosely)
        } else {
            self.value(value, Binds::Loosely)
        }
    }

    /// The ends of a number's range, as two arguments.
    pub fn ends(&self, range: &Interval) -> String {
        let end = |end: &Int| match end.small() {
            Some(i64::MAX) => self.dialect.most().into(),
            Some(end) if end == -i64::MAX => format!("-{}", self.dialect.most()),
            _ => self.value(&Expr::Const(end.clone()), Binds::Loosely),
        };
        let ends: Vec<String> = range.low.iter().chain(&range.high).map(end).collect();
        ends.join(", ")
    }

    /// The program's constant arrays and then the sets that were met, each as `array` declares it.
    pub fn constants(&self, array: impl Fn(&str, &[Int]) -> String) -> Vec<String> {
        let sets = self.sets.take();
        let sets = (1..)
            .zip(&sets)
            .map(|(number, members): (usize, _)| array(&format!("SET_{number}"), members));
        let own = self.program.constants().map(|(own, about, members)| {
            super::text::comment("//", about) + &array(&own.name, members)
        });
        own.chain(sets).collect()
    }

    /// The constants, parted by commas, in short lines.
    pub fn listed(&self, members: &[Int]) -> String {
        crate::base::text::wrapped(
            members
                .iter()
                .map(|member| self.value(&Expr::Const(member.clone()), Binds::Loosely)),
            "    ",
        )
    }

    fn holds_truths(&self, list: &List) -> bool {
        matches!(list, List::Var(array, _) if self.program.arrays[*array].holds_truths)
    }

    fn item(&self, list: &List, index: &Expr) -> (String, Binds) {
        (
            format!("{}[{}]", list.show(&self.program.names), self.index(index)),
            Binds::Tightly,
        )
    }

    fn infix(&self, left: &Expr, symbol: &str, right: &Expr, sides: [Binds; 2]) -> String {
        let is_alone = right.as_int().is_some() || matches!(symbol, "<<" | ">>");
        let left = if is_alone {
            self.typed(left, sides[0])
        } else {
            self.value(left, sides[0])
        };
        format!("{left} {symbol} {}", self.value(right, sides[1]))
    }

    fn bare(&self, expr: &Expr) -> (String, Binds) {
        let is_natural = |expr: &Expr| self.program.bounds_of(expr).never_below(0);
        match expr {
            Expr::Const(Int::Small(value)) if *value > i64::MIN => (
                value.to_string(),
                if *value < 0 {
                    Binds::Sign
                } else {
                    Binds::Tightly
                },
            ),
            // C++ has no literal past 64 bits.
            Expr::Const(value) => {
                let base = Int::from(10_i64.pow(18));
                self.bare(
                    &Expr::Const(value.div_floor(&base))
                        .with(Op::Mul, base.clone())
                        .with(Op::Add, value.mod_floor(&base)),
                )
            }
            Expr::Var(variable) => (self.program.names[*variable].clone(), Binds::Tightly),
            Expr::Item(list, index) if !self.holds_truths(list) => self.item(list, index),
            Expr::Unary(Unary::Neg, operand) => (
                format!("-{}", self.typed(operand, Binds::Tightly)),
                Binds::Sign,
            ),
            Expr::Unary(Unary::Abs, operand) => self.call(Helper::Abs, &[operand]),
            Expr::Call(Builtin::Isqrt, arguments) => self.call(Helper::Isqrt, &[&arguments[0]]),
            Expr::Binary(op, left, right) if !op.is_comparison() => {
                let product = |symbol: &str| {
                    (
                        self.infix(left, symbol, right, [Binds::Product, Binds::Sign]),
                        Binds::Product,
                    )
                };
                let loose = |right: &Expr| {
                    (
                        self.infix(left, op.symbol(), right, [Binds::Sign; 2]),
                        Binds::Loosely,
                    )
                };
                let width: i64 = if self.dialect.is_wide() { 127 } else { 63 };
                match op {
                    Op::Add | Op::Sub => (
                        self.infix(left, op.symbol(), right, [Binds::Sum, Binds::Product]),
                        Binds::Sum,
                    ),
                    Op::Mul => product("*"),
                    // Built-in division rounds towards zero, which is right only for natural numbers.
                    Op::Div if is_natural(left) && is_natural(right) => product("/"),
                    Op::Mod if is_natural(left) && is_natural(right) => product("%"),
                    Op::Div => self.call(Helper::FloorDiv, &[left, right]),
                    Op::Mod => self.call(Helper::FloorMod, &[left, right]),
                    Op::Min => self.call(Helper::Min, &[left, right]),
                    Op::Max => self.call(Helper::Max, &[left, right]),
                    Op::Pow if **right == Expr::int(2) && left.size() <= 3 => {
                        self.bare(&(**left).clone().op(Op::Mul, (**left).clone()))
                    }
                    Op::Pow => self.call(Helper::Power, &[left, right]),
                    Op::Shl if !is_natural(left) => self.bare(
                        &(**left)
                            .clone()
                            .op(Op::Mul, Expr::int(1).op(Op::Shl, (**right).clone())),
                    ),
                    // Neither language shifts by a number's whole width.
                    Op::Shr
                        if self
                            .program
                            .bounds_of(right)
                            .high
                            .is_none_or(|most| most > width.into()) =>
                    {
                        loose(&(**right).clone().with(Op::Min, width))
                    }
                    Op::BitXor | Op::BitAnd | Op::BitOr if matches!(**left, Expr::Binary(inner, ..) if inner == *op) => {
                        (
                            self.infix(left, op.symbol(), right, [Binds::Loosely, Binds::Sign]),
                            Binds::Loosely,
                        )
                    }
                    _ => loose(right),
                }
            }
            Expr::If(parts) => {
                let [then, otherwise] =
                    [&parts[1], &parts[2]].map(|part| self.typed(part, D::BRANCHES));
                (
                    self.dialect.conditional(
                        &self.truth(&parts[0], D::BRANCHES),
                        &then,
                        &otherwise,
                    ),
                    Binds::Loosely,
                )
            }
            // As in Python, these give the operand that decided them.
            Expr::And(parts) | Expr::Or(parts) if !expr.is_boolean() => {
                let choose = |rest: Expr, part: Expr| {
                    Expr::If(Box::new(match expr {
                        Expr::And(_) => [part, rest, Expr::int(0)],
                        _ => [part.clone(), part, rest],
                    }))
                };
                self.bare(
                    &parts
                        .iter()
                        .rev()
                        .cloned()
                        .reduce(choose)
                        .unwrap_or(Expr::FALSE),
                )
            }
            Expr::Bound(_) | Expr::Fold(..) => unreachable!("folds are loops by now"),
            _ => (
                self.dialect.number(&self.truth(expr, Binds::Loosely)),
                Binds::Tightly,
            ),
        }
    }
}
