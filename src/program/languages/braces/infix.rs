//! Expressions in the syntax that the languages with braces share, with the meaning that they have in Python.

use crate::program::tree::{Call, Holds, Program, Returns, Rvalue, Slot, Storage};
use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, List, Op, Unary};
use crate::program::languages::text::as_update;

/// A larger set becomes a sorted array.
const MAX_INLINE_SET: usize = 4;

/// How tightly code binds. Bitwise operations are always in parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::program::languages) enum Binds {
    Loosely,
    Comparison,
    Sum,
    Product,
    Sign,
    Tightly,
}

/// Code, and how tightly it binds.
pub(super) type Code = (String, Binds);

/// Where the languages' expressions differ.
pub(in crate::program::languages) trait Spelling: Copy {
    /// Whether numbers have 128 bits, and not 64.
    fn is_wide(&self) -> bool;
    /// The type of every number.
    fn integer(&self) -> &'static str;
    /// The largest number in 64 bits.
    fn most(&self) -> &'static str;
    /// A constant that has that type even where nothing else says so.
    fn typed(&self, value: i64) -> String;
    /// A number of the usual type for a small one, or 1 or 0 for a truth value.
    fn number(&self, narrow: &str) -> String;
    /// A number in 32 bits.
    fn small(&self, number: Code) -> String;
    fn conditional(&self, condition: &str, then: &str, otherwise: &str) -> String;
    /// How tightly the parts of a conditional must bind.
    const BRANCHES: Binds;
    fn index(&self, index: Code) -> String;
    /// An item of an array that is [computed](Storage::Computed) above the functions.
    fn computed_item(&self, array: &str, index: &str) -> String;
    fn length(&self, array: &str) -> Code;
    /// An array as the argument of a call.
    fn lend(&self, array: &str) -> String;
    /// The same where the call changes it. It may be on loan already, as a parameter.
    fn lend_to_change(&self, array: &str, is_on_loan: bool) -> String;
    /// Whether the sorted array `set`, of this length, holds `value`.
    fn contains(&self, set: &str, length: usize, value: &str) -> String;
    /// The language's own function for a helper. It must have `min` and `max`.
    fn native(&self, helper: &str) -> Option<String>;
}

/// Writes expressions, and notes what they need defined.
pub(in crate::program::languages) struct Infix<'a, D> {
    pub program: &'a Program,
    pub dialect: D,
    /// The names that it has called, less the language's own functions.
    pub calls: RefCell<BTreeSet<String>>,
    /// Each is called `SET_1`, `SET_2` and so on.
    pub sets: RefCell<Vec<Vec<Int>>>,
    /// Those of the function that is being written.
    pub parameters: RefCell<Vec<Slot>>,
}

pub(super) fn within(context: Binds, (text, binds): Code) -> String {
    if binds < context {
        format!("({text})")
    } else {
        text
    }
}

/// Whether it is true or false, and no constant.
fn is_test(expr: &Expr) -> bool {
    expr.is_boolean() && expr.as_int().is_none()
}

impl<'a, D: Spelling> Infix<'a, D> {
    pub fn new(program: &'a Program, dialect: D) -> Self {
        Self {
            program,
            dialect,
            calls: RefCell::default(),
            sets: RefCell::default(),
            parameters: RefCell::default(),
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
                Expr::Call(builtin, arguments) if builtin.row().is_truth => {
                    self.apply(builtin.row().name, arguments)
                }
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
                Expr::Item(list, index) if self.holds(list) == Holds::Truths => {
                    self.item(list, index)
                }
                Expr::Binary(op @ (Op::Eq | Op::Ne), left, right)
                    if is_test(left) && is_test(right) =>
                {
                    let [left, right] = [left, right].map(|side| self.truth(side, Binds::Tightly));
                    (format!("{left} {} {right}", op.symbol()), Binds::Comparison)
                }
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
        self.dialect.index(self.bare(index))
    }

    /// A call of a helper on numbers.
    pub fn apply<'e>(&self, helper: &str, arguments: impl IntoIterator<Item = &'e Expr>) -> Code {
        let arguments = arguments
            .into_iter()
            .map(|one| self.value(one, Binds::Loosely));
        (self.called(helper, arguments.collect()), Binds::Tightly)
    }

    pub fn call(&self, call: &Call) -> String {
        let is_a_parameter = |array: usize| self.parameters.borrow().contains(&Slot::Array(array));
        let argument = |one: &Rvalue| match one {
            Rvalue::Changed(array) => self
                .dialect
                .lend_to_change(&self.rvalue(one), is_a_parameter(*array)),
            Rvalue::Array(_)
            | Rvalue::Call(Call {
                returns: Returns::Array(_),
                ..
            }) => self.dialect.lend(&self.rvalue(one)),
            _ => self.as_number(one).0,
        };
        self.called(&call.name, call.arguments.iter().map(argument).collect())
    }

    fn called(&self, name: &str, arguments: Vec<String>) -> String {
        let name = self.dialect.native(name).unwrap_or_else(|| {
            self.calls.borrow_mut().insert(name.into());
            name.into()
        });
        format!("{name}({})", arguments.join(", "))
    }

    /// In its own type.
    pub fn rvalue(&self, value: &Rvalue) -> String {
        match value {
            Rvalue::Truth(expr) => self.truth(expr, Binds::Loosely),
            Rvalue::Number(expr) => self.value(expr, Binds::Loosely),
            Rvalue::Array(array) | Rvalue::Changed(array) => {
                self.program.arrays[*array].name.clone()
            }
            Rvalue::Call(call) => self.call(call),
        }
    }

    pub fn as_number(&self, value: &Rvalue) -> Code {
        match value {
            Rvalue::Number(expr) => self.bare(expr),
            Rvalue::Truth(_)
            | Rvalue::Call(Call {
                returns: Returns::Truth,
                ..
            }) => (self.dialect.number(&self.rvalue(value)), Binds::Tightly),
            _ => (self.rvalue(value), Binds::Tightly),
        }
    }

    pub fn as_truth(&self, value: &Rvalue, context: Binds) -> String {
        match value {
            Rvalue::Truth(expr) | Rvalue::Number(expr) => self.truth(expr, context),
            Rvalue::Call(call) if call.returns == Returns::Truth => self.call(call),
            _ => within(
                context,
                (format!("{} != 0", self.rvalue(value)), Binds::Comparison),
            ),
        }
    }

    /// As a member of `array`.
    pub fn as_member(&self, array: usize, value: &Rvalue) -> String {
        match self.program.arrays[array].holds {
            Holds::Truths => self.as_truth(value, Binds::Loosely),
            Holds::SmallNumbers => self.dialect.small(self.as_number(value)),
            Holds::Numbers => self.as_number(value).0,
        }
    }

    /// `variable = value`, or `variable += ...` and the like where that says the same.
    pub fn assignment(&self, variable: usize, value: &Expr) -> String {
        let (symbol, operand) = match as_update(variable, value) {
            Some((Op::Div, by)) if self.divides_natively(&Expr::Var(variable), by) => ("/", by),
            Some((op, operand)) if op != Op::Div => (op.symbol(), operand),
            _ => ("", value),
        };
        format!(
            "{} {symbol}= {};",
            self.program.names[variable],
            self.value(operand, Binds::Loosely)
        )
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

    /// The constants, parted by commas, in short lines.
    pub fn listed(&self, members: &[Int]) -> String {
        crate::base::text::wrapped(
            members
                .iter()
                .map(|member| self.value(&Expr::Const(member.clone()), Binds::Loosely)),
            "    ",
        )
    }

    fn holds(&self, list: &List) -> Holds {
        match list {
            List::Var(array, _) => self.program.arrays[*array].holds,
            _ => Holds::Numbers,
        }
    }

    fn item(&self, list: &List, index: &Expr) -> Code {
        let (name, index) = (list.show(&self.program.names), self.index(index));
        let text = match list {
            List::Var(array, _)
                if matches!(self.program.arrays[*array].storage, Storage::Computed(_)) =>
            {
                self.dialect.computed_item(&name, &index)
            }
            _ => format!("{name}[{index}]"),
        };
        (text, Binds::Tightly)
    }

    fn is_natural(&self, expr: &Expr) -> bool {
        self.program.bounds_of(expr).never_below(0)
    }

    /// Built-in division rounds towards zero, which is Python's only for natural numbers.
    fn divides_natively(&self, value: &Expr, by: &Expr) -> bool {
        self.program.has_native_division || (self.is_natural(value) && self.is_natural(by))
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

    fn bare(&self, expr: &Expr) -> Code {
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
            Expr::Item(list, index) => match self.holds(list) {
                Holds::Numbers => self.item(list, index),
                _ => (
                    self.dialect.number(&self.item(list, index).0),
                    Binds::Tightly,
                ),
            },
            Expr::Fold(Fold::Len, array) => self.dialect.length(&array.show(&self.program.names)),
            Expr::Unary(Unary::Neg, operand) => (
                format!("-{}", self.typed(operand, Binds::Tightly)),
                Binds::Sign,
            ),
            Expr::Unary(Unary::Abs, operand) => self.apply("magnitude", [&**operand]),
            Expr::Call(builtin, arguments) if !builtin.row().is_truth => {
                self.apply(builtin.row().name, arguments)
            }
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
                let apply = |helper: &str| self.apply(helper, [&**left, &**right]);
                let width: i64 = if self.dialect.is_wide() { 127 } else { 63 };
                match op {
                    Op::Add | Op::Sub => (
                        self.infix(left, op.symbol(), right, [Binds::Sum, Binds::Product]),
                        Binds::Sum,
                    ),
                    Op::Mul => product("*"),

                    Op::Div if self.divides_natively(left, right) => product("/"),
                    Op::Mod if self.divides_natively(left, right) => product("%"),
                    Op::Div => apply("floor_div"),
                    Op::Mod => apply("floor_mod"),
                    Op::Min => apply("min"),
                    Op::Max => apply("max"),
                    Op::Pow if **right == Expr::int(2) && left.size() <= 3 => {
                        self.bare(&(**left).clone().op(Op::Mul, (**left).clone()))
                    }
                    Op::Pow => apply("power"),
                    Op::Shl if !self.is_natural(left) => self.bare(
                        &(**left)
                            .clone()
                            .op(Op::Mul, Expr::int(1).op(Op::Shl, (**right).clone())),
                    ),
                    // No language shifts by a number's whole width.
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
