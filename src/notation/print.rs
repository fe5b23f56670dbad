//! Writing expressions so that Python and our own parser read them back the same.

use super::caret::suggests_a_power;
use crate::kernel::expr::{Expr, Fold, List, Op, Term, Unary};
use crate::kernel::game::Game;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Conditional,
    Span,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Level {
    pub fn tighter(self) -> Self {
        use Level::*;
        [
            Span, Or, And, Not, Comparison, BitOr, BitXor, BitAnd, Shift, Sum, Product, Sign,
            Power, Atom, Atom,
        ][self as usize]
    }
}

pub(super) const OPERATORS: [(Op, &str, Level); 17] = [
    (Op::Add, "+", Level::Sum),
    (Op::Sub, "-", Level::Sum),
    (Op::Mul, "*", Level::Product),
    (Op::Div, "//", Level::Product),
    (Op::Mod, "%", Level::Product),
    (Op::Pow, "**", Level::Power),
    (Op::BitAnd, "&", Level::BitAnd),
    (Op::BitOr, "|", Level::BitOr),
    (Op::BitXor, "^", Level::BitXor),
    (Op::Shl, "<<", Level::Shift),
    (Op::Shr, ">>", Level::Shift),
    (Op::Eq, "==", Level::Comparison),
    (Op::Ne, "!=", Level::Comparison),
    (Op::Lt, "<", Level::Comparison),
    (Op::Le, "<=", Level::Comparison),
    (Op::Gt, ">", Level::Comparison),
    (Op::Ge, ">=", Level::Comparison),
];

pub(super) const FOLDS: [(Fold, &str); 9] = [
    (Fold::Sum, "sum"),
    (Fold::Xor, "xor"),
    (Fold::Min, "min"),
    (Fold::Max, "max"),
    (Fold::Any, "any"),
    (Fold::All, "all"),
    (Fold::Len, "len"),
    (Fold::Gcd, "gcd"),
    (Fold::Lcm, "lcm"),
];

impl List {
    /// The list in Python, with `names[i]` for variable `i`.
    pub fn show(&self, names: &[String]) -> String {
        Printer::new(names).list(self).0
    }
}

impl Op {
    /// The operator's symbol, or the function's name.
    pub fn symbol(self) -> &'static str {
        self.entry().0
    }

    fn entry(self) -> (&'static str, Level) {
        let function = if self == Self::Min { "min" } else { "max" };
        OPERATORS
            .iter()
            .find(|entry| entry.0 == self)
            .map_or((function, Level::Atom), |entry| (entry.1, entry.2))
    }
}

impl Expr {
    /// The expression in Python, with `names[i]` for variable `i`.
    pub fn show(&self, names: &[String]) -> String {
        Printer::new(names).print(self).0
    }

    /// The definitions of one number that it calls and that `game` lacks, as lines of a game file.
    pub fn new_definitions(&self, game: &Game) -> Vec<String> {
        let line = |node: &Self| {
            let Self::Defined(call) = node else {
                return None;
            };
            let (name, definition) = (&call.name.0, call.definition.as_ref()?);
            let is_new = game.definitions.iter().all(|own| own.name != **name);
            let (Term::Number(body), true) = (&definition.body, is_new) else {
                return None;
            };
            let argument = game.unused_name(["x", "size"]).0;
            let mut printer = Printer::new(&game.problem.variables);
            printer.bound.push((definition.binder, argument.to_string()));
            Some(format!("def: {name}({argument}) = {}", printer.print(body).0))
        };
        self.nodes().into_iter().filter_map(line).collect()
    }

    /// As [`show`](Self::show), with a constant as `True` or `False`.
    pub fn show_condition(&self, names: &[String]) -> String {
        self.as_bool().map_or_else(
            || self.show(names),
            |holds| if holds { "True" } else { "False" }.into(),
        )
    }
}

/// Whether `left ^ right` would have a number on each side of its `^`, as `10 ^ 9` has.
fn looks_like_a_power(left: &str, right: &str) -> bool {
    let parts_words = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let sides = [
        left.rsplit(parts_words).next(),
        right.split(parts_words).next(),
    ];
    sides.into_iter().flatten().all(suggests_a_power)
}

#[derive(Clone)]
pub(super) struct Printer<'a> {
    pub names: &'a [String],
    /// The binders and names of the generators around this place, the innermost last.
    pub bound: Vec<(usize, String)>,
}

impl<'a> Printer<'a> {
    fn new(names: &'a [String]) -> Self {
        Self {
            names,
            bound: Vec::new(),
        }
    }

    pub fn bound_name(&self, binder: usize) -> String {
        let innermost = self.bound.iter().rfind(|bound| bound.0 == binder);
        innermost.map_or("_".into(), |bound| bound.1.clone())
    }

    /// `expr` where the context binds at `level`.
    pub fn at(&self, level: Level, expr: &Expr) -> String {
        let (text, own) = self.print(expr);
        if own >= level {
            text
        } else {
            format!("({text})")
        }
    }

    pub fn print(&self, expr: &Expr) -> (String, Level) {
        // Bitwise operators get parentheses beside a comparison, where C would misread them.
        let compared = |expr: &Expr| self.at(Level::Shift, expr);
        let membership = |operand: &Expr, word: &str, members: &[_]| {
            let members: Vec<String> = members
                .iter()
                .map(crate::base::int::Int::to_string)
                .collect();
            (
                format!("{} {word} {{{}}}", compared(operand), members.join(", ")),
                Level::Comparison,
            )
        };
        match expr {
            Expr::Const(value) => (
                value.to_string(),
                if value.is_negative() {
                    Level::Sign
                } else {
                    Level::Atom
                },
            ),
            Expr::Var(index) => (self.names[*index].clone(), Level::Atom),
            Expr::Bound(binder) => (self.bound_name(*binder), Level::Atom),
            Expr::Item(list, index) => (self.member(list, index), Level::Atom),
            Expr::Fold(fold, list) => self.fold(*fold, list),
            Expr::Compare(op, sides) => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| self.list_at(Level::Shift, side));
                (format!("{left} {} {right}", op.symbol()), Level::Comparison)
            }
            Expr::Ask(_) => ("wins".into(), Level::Atom),
            Expr::Defined(call) => (self.call(&call.name.0, &call.arguments), Level::Atom),
            Expr::Unary(Unary::Not, operand)
                if let Expr::Fold(Fold::Any, hits) = &**operand
                    && let Some(text) = self.membership("not in", hits) =>
            {
                (text, Level::Comparison)
            }
            Expr::Call(builtin, arguments) => {
                let arguments: Vec<String> =
                    arguments.iter().map(|one| self.print(one).0).collect();
                (
                    format!("{}({})", builtin.row().name, arguments.join(", ")),
                    Level::Atom,
                )
            }
            Expr::Unary(Unary::Not, operand) if let Expr::In(operand, members) = &**operand => {
                membership(operand, "not in", members)
            }
            Expr::Unary(Unary::Not, operand) => (
                format!("not {}", self.at(Level::Shift, operand)),
                Level::Not,
            ),
            Expr::Unary(Unary::Neg, operand) => {
                (format!("-{}", self.at(Level::Power, operand)), Level::Sign)
            }
            Expr::Unary(Unary::Abs, operand) => {
                (format!("abs({})", self.print(operand).0), Level::Atom)
            }
            Expr::Binary(op, left, right) => {
                let (symbol, level) = op.entry();
                let text = match op {
                    Op::Min | Op::Max if matches!(**left, Expr::Binary(inner, ..) if inner == *op) =>
                    {
                        let inner = self.print(left).0;
                        format!("{}, {})", &inner[..inner.len() - 1], self.print(right).0)
                    }
                    Op::Min | Op::Max => {
                        format!("{symbol}({}, {})", self.print(left).0, self.print(right).0)
                    }
                    Op::Pow => format!(
                        "{}**{}",
                        self.at(Level::Atom, left),
                        self.at(Level::Power, right)
                    ),
                    Op::Mul => format!("{}*{}", self.at(level, left), self.at(Level::Sign, right)),
                    _ if op.is_comparison() => {
                        format!("{} {symbol} {}", compared(left), compared(right))
                    }
                    // Few readers know that a sum binds tighter than a bit operation.
                    _ if op.is_bitwise() => {
                        let operand = |expr: &Expr, level: Level| match expr {
                            Expr::Binary(Op::Add | Op::Sub, ..) => self.at(Level::Product, expr),
                            _ => self.at(level, expr),
                        };
                        let right = operand(right, level.tighter());
                        let left = operand(left, level);
                        if *op == Op::BitXor && looks_like_a_power(&left, &right) {
                            format!("({left}) {symbol} {right}")
                        } else {
                            format!("{left} {symbol} {right}")
                        }
                    }
                    _ => format!(
                        "{} {symbol} {}",
                        self.at(level, left),
                        self.at(level.tighter(), right)
                    ),
                };
                (text, level)
            }
            Expr::In(operand, members) => membership(operand, "in", members),
            Expr::And(parts) => self.conjunction(parts),
            Expr::Or(parts) => {
                let parts: Vec<String> =
                    parts.iter().map(|part| self.at(Level::Not, part)).collect();
                (parts.join(" or "), Level::Or)
            }
            Expr::If(parts) => {
                let [condition, then] = [&parts[0], &parts[1]].map(|part| self.at(Level::Or, part));
                (
                    format!("{then} if {condition} else {}", self.print(&parts[2]).0),
                    Level::Conditional,
                )
            }
        }
    }

    /// Joins `a <= b and b <= c` into `a <= b <= c`.
    fn conjunction(&self, parts: &[Expr]) -> (String, Level) {
        let (mut text, mut level) = (self.at(Level::Not, &parts[0]), Level::Comparison);
        for pair in parts.windows(2) {
            match pair {
                [
                    Expr::Binary(Op::Le | Op::Lt, _, middle),
                    Expr::Binary(op @ (Op::Le | Op::Lt), same, last),
                ] if middle == same => {
                    text += &format!(" {} {}", op.symbol(), self.at(Level::Shift, last));
                }
                _ => {
                    text += &format!(" and {}", self.at(Level::Not, &pair[1]));
                    level = Level::And;
                }
            }
        }
        (text, level)
    }
}
