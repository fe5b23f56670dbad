//! Expressions in the syntax that the languages with braces share, with the meaning that they have in Python.

use std::cell::RefCell;

use super::spelling::{ArrayName, Binds, Code, Spelling, listed, numeral, within};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{Expr, Fold, List, Op, Unary};
use crate::program::helpers::Needs;
use crate::program::languages::text::as_update;
use crate::program::tree::Width::{Narrow, Wide};
use crate::program::tree::{Call, Holds, Program, Returns, Rvalue, Slot, Storage, Types, Width};

/// A larger set becomes a sorted array.
const MAX_INLINE_SET: usize = 4;

/// Writes expressions, and notes what they need defined.
pub(in crate::program::languages) struct Infix<'a> {
    pub program: &'a Program,
    pub types: Types<'a>,
    pub spelling: &'a dyn Spelling,
    /// The helpers that it has called, less the language's own functions, and the operators on wide numbers.
    pub needs: RefCell<Needs>,
    /// Each is called `SET_1`, `SET_2` and so on.
    pub sets: RefCell<Vec<(Vec<Int>, Width)>>,
    /// Those of the function that is being written.
    pub parameters: RefCell<Vec<Slot>>,
}

/// Whether it is true or false, and no constant.
fn is_test(expr: &Expr) -> bool {
    expr.is_boolean() && expr.as_int().is_none()
}

fn symbol(op: Op) -> &'static str {
    if op == Op::Div { "/" } else { op.symbol() }
}

/// The name of a helper for numbers of this width.
pub(super) fn helper_name(helper: &str, width: Width) -> String {
    match width {
        Narrow => helper.into(),
        Wide => format!("wide_{helper}"),
    }
}

impl<'a> Infix<'a> {
    pub fn new(program: &'a Program, types: Types<'a>, spelling: &'a dyn Spelling) -> Self {
        Self {
            program,
            types,
            spelling,
            needs: RefCell::default(),
            sets: RefCell::default(),
            parameters: RefCell::default(),
        }
    }

    pub fn name(&self, slot: Slot) -> String {
        self.spelling.identifier(self.program.name(slot))
    }

    pub fn array(&self, array: usize) -> ArrayName {
        ArrayName {
            name: self.name(Slot::Array(array)),
            kind: self.types.of_array(array),
            is_computed: matches!(self.program.arrays[array].storage, Storage::Computed { .. }),
        }
    }

    fn array_of(&self, list: &List) -> ArrayName {
        match list {
            List::Var(array, _) => self.array(*array),
            _ => unreachable!("lists are arrays by now"),
        }
    }

    pub fn note(&self, need: &str, width: Width) {
        self.needs.borrow_mut().insert((need.into(), width));
    }

    pub fn truth(&self, expr: &Expr, context: Binds) -> String {
        within(context, self.condition(expr))
    }

    fn condition(&self, expr: &Expr) -> Code {
        let join = |parts: &[Expr], symbol: &str| {
            let parts: Vec<String> = parts
                .iter()
                .map(|part| self.truth(part, Binds::Comparison))
                .collect();
            let is_long = parts.iter().map(String::len).sum::<usize>() > 80;
            let gap = if is_long { "\n    " } else { " " };
            (parts.join(&format!("{gap}{symbol} ")), Binds::Loosely)
        };
        match expr {
            Expr::Const(value) => ((!value.is_zero()).to_string(), Binds::Tightly),
            Expr::And(parts) => join(parts, "&&"),
            Expr::Or(parts) => join(parts, "||"),
            Expr::Unary(Unary::Not, operand) => (
                format!("!{}", self.truth(operand, Binds::Sign)),
                Binds::Sign,
            ),
            Expr::Call(builtin, arguments) if builtin.row().is_truth => {
                self.apply(builtin.row().name, self.types.holding(arguments), arguments)
            }
            Expr::If(parts) => {
                let branches = self.spelling.syntax().branches;
                let [condition, then, otherwise] =
                    parts.each_ref().map(|part| self.truth(part, branches));
                (
                    self.spelling.conditional(&condition, &then, &otherwise),
                    Binds::Loosely,
                )
            }
            Expr::In(term, members) if members.len() <= MAX_INLINE_SET => {
                let each = members
                    .iter()
                    .map(|member| (**term).clone().with(Op::Eq, member.clone()));
                self.condition(&Expr::any(each))
            }
            Expr::In(term, members) => self.among(term, members),
            Expr::Item(list, index) if self.array_of(list).kind.holds == Holds::Truths => {
                self.item(list, index)
            }
            Expr::Binary(op @ (Op::Eq | Op::Ne), left, right)
                if is_test(left) && is_test(right) =>
            {
                let [left, right] = [left, right].map(|side| self.truth(side, Binds::Tightly));
                (format!("{left} {} {right}", op.symbol()), Binds::Comparison)
            }
            Expr::Binary(op, left, right) if op.is_comparison() => {
                let width = self.types.holding([&**left, &**right]);
                self.operation(left, *op, right, width)
            }
            _ => self.condition(&expr.clone().with(Op::Ne, 0)),
        }
    }

    fn among(&self, term: &Expr, members: &[Int]) -> Code {
        let ends = [members.first(), members.last()]
            .map(|end| Expr::Const(end.cloned().unwrap_or_default()));
        let width = self.types.holding(ends.iter().chain([term]));
        let (term, set) = (self.code(term, width).0, (members.to_vec(), width));
        let mut sets = self.sets.borrow_mut();
        let place = sets.iter().position(|own| *own == set).unwrap_or_else(|| {
            sets.push(set);
            sets.len() - 1
        });
        self.spelling.contains(&format!("SET_{}", place + 1), &term)
    }

    /// `expr` as a number of this width. It may have only 32 bits if the language promotes those.
    pub fn code(&self, expr: &Expr, width: Width) -> Code {
        match expr {
            Expr::Const(value) if width == Wide => self.spelling.wide_constant(value),
            _ => {
                let own = self.types.of(expr);
                self.converted(self.bare(expr, own), own, width)
            }
        }
    }

    pub fn value(&self, expr: &Expr, width: Width, context: Binds) -> String {
        within(context, self.code(expr, width))
    }

    /// As [`code`](Self::code), where no other operand gives it its type.
    pub fn typed(&self, expr: &Expr, width: Width) -> Code {
        match expr {
            _ if width == Wide || !self.is_untyped(expr) => self.code(expr, width),
            Expr::Const(value) => numeral(value, self.spelling.syntax().suffix),
            _ => self.spelling.promoted(self.code(expr, width)),
        }
    }

    /// Whether its code has only 32 bits.
    pub fn is_small(&self, expr: &Expr) -> bool {
        let syntax = self.spelling.syntax();
        match expr {
            Expr::Const(value) => value.bits() < 32,
            Expr::Item(list, _) => {
                let holds = self.array_of(list).kind.holds;
                syntax.promotes && matches!(holds, Holds::SmallNumbers | Holds::Text)
            }
            Expr::Fold(Fold::Len, _) => syntax.has_small_lengths,
            // These cannot overflow, so their operands are not widened.
            Expr::Binary(Op::BitAnd | Op::BitOr | Op::BitXor, left, right) => {
                syntax.promotes && self.is_small(left) && self.is_small(right)
            }
            _ => false,
        }
    }

    fn is_untyped(&self, expr: &Expr) -> bool {
        self.is_small(expr) || expr.as_int().is_some_and(|value| value.bits() < 64)
    }

    fn converted(&self, number: Code, from: Width, to: Width) -> Code {
        if from == to {
            return number;
        }
        self.spelling.converted(number, to)
    }

    pub fn index(&self, index: &Expr) -> String {
        self.spelling
            .index(self.code(index, Narrow), self.is_small(index))
    }

    /// A call of a helper on numbers.
    pub fn apply<'e>(
        &self,
        helper: &str,
        width: Width,
        arguments: impl IntoIterator<Item = &'e Expr>,
    ) -> Code {
        let arguments: Vec<&Expr> = arguments.into_iter().collect();
        let mut codes: Vec<Code> = arguments.iter().map(|one| self.code(one, width)).collect();
        if self.spelling.native(helper, width, &codes).is_none() {
            return (self.helper_call(helper, width, &codes), Binds::Tightly);
        }
        // The language's own function may have a twin for 32 bits, which for a remainder goes by the divisor alone.

        let last = arguments.len() - 1;
        if helper == "floor_mod" || arguments.iter().all(|one| self.is_untyped(one)) {
            codes[last] = self.typed(arguments[last], width);
        }
        let call = self.spelling.native(helper, width, &codes);
        (call.unwrap_or_default(), Binds::Tightly)
    }

    fn helper_call(&self, helper: &str, width: Width, arguments: &[Code]) -> String {
        format!("{}({})", self.helper(helper, width), listed(arguments))
    }

    /// What to call it, now that it is needed.
    pub fn helper(&self, helper: &str, width: Width) -> String {
        self.note(helper, width);
        self.spelling.identifier(&helper_name(helper, width))
    }

    /// In the width that [`Types::of_call`] gives.
    pub fn call(&self, call: &Call) -> String {
        let (function, width) = (self.program.function(&call.name), self.types.of_call(call));
        let argument = |(place, one): (usize, &Rvalue)| {
            let text = match *one {
                Rvalue::Changed(array) => self.spelling.lend_to_change(
                    &self.array(array).name,
                    self.parameters.borrow().contains(&Slot::Array(array)),
                ),
                Rvalue::Text(ref text) => self.spelling.characters(text),
                Rvalue::Array(array) => self.spelling.lend(&self.array(array).name),
                _ => match function.map(|own| own.parameters[place]) {
                    Some(Slot::Number(own)) => self.as_number(one, self.types.of_variable(own)).0,
                    _ => self.as_number(one, width).0,
                },
            };
            (text, Binds::Loosely)
        };
        let arguments: Vec<Code> = call.arguments.iter().enumerate().map(argument).collect();
        match function {
            Some(_) => format!(
                "{}({})",
                self.spelling.identifier(&call.name),
                listed(&arguments)
            ),
            None => self.helper_call(&call.name, width, &arguments),
        }
    }

    /// The least width that is sure to hold it.
    pub fn width_of(&self, value: &Rvalue) -> Width {
        match value {
            Rvalue::Number(expr) => self.types.of(expr),
            Rvalue::Call(call) if call.returns == Returns::Number => self.types.of_call(call),
            _ => Narrow,
        }
    }

    pub fn as_number(&self, value: &Rvalue, width: Width) -> Code {
        let own = match value {
            Rvalue::Number(expr) => return self.code(expr, width),
            Rvalue::Call(call) if call.returns == Returns::Number => {
                (self.call(call), Binds::Tightly)
            }
            _ => self.spelling.counted(self.as_truth(value)),
        };
        self.converted(own, self.width_of(value), width)
    }

    pub fn as_truth(&self, value: &Rvalue) -> Code {
        match value {
            Rvalue::Truth(expr) | Rvalue::Number(expr) => self.condition(expr),
            Rvalue::Call(call) if call.returns == Returns::Truth => {
                (self.call(call), Binds::Tightly)
            }
            Rvalue::Call(call) => {
                let width = self.types.of_call(call);
                let zero = self.code(&Expr::FALSE, width);
                self.joined((self.call(call), Binds::Tightly), Op::Ne, zero, width)
            }
            _ => unreachable!("an array is no number"),
        }
    }

    /// As a member of `array`.
    pub fn as_member(&self, array: usize, value: &Rvalue) -> String {
        let kind = self.types.of_array(array);
        match (kind.holds, value) {
            (Holds::Truths, _) => self.as_truth(value).0,
            (Holds::Numbers, _) => self.as_number(value, kind.width).0,
            (_, Rvalue::Number(small)) if self.is_small(small) => self.code(small, Narrow).0,
            _ => self.spelling.small(self.as_number(value, Narrow)),
        }
    }

    /// `variable = value`, or `variable += ...` and the like where that says the same.
    pub fn assignment(&self, variable: usize, value: &Expr) -> String {
        let name = self.name(Slot::Number(variable));
        let width = self.types.of_variable(variable);
        let is_plain = |(op, operand): &(Op, &Expr)| {
            width.max(self.types.of(value)) == Narrow
                && (!matches!(op, Op::Div | Op::Mod)
                    || self.divides_natively(&Expr::Var(variable), operand))
        };
        match as_update(variable, value).filter(is_plain) {
            Some((op @ (Op::Add | Op::Sub), Expr::Const(Int::Small(1))))
                if self.spelling.syntax().has_increment =>
            {
                format!("{name}{0}{0}", op.symbol())
            }
            Some((op, operand)) => {
                format!("{name} {}= {}", symbol(op), self.code(operand, Narrow).0)
            }
            None => format!("{name} = {}", self.code(value, width).0),
        }
    }

    /// The ends of a number's range, as two arguments.
    pub fn ends(&self, range: &Interval, width: Width) -> String {
        let most = self.spelling.syntax().most;
        let end = |end: &Int| match (width, end.small()) {
            (Narrow, Some(i64::MAX)) => most.into(),
            (Narrow, Some(end)) if end == -i64::MAX => format!("-{most}"),
            _ => self.code(&Expr::Const(end.clone()), width).0,
        };
        let ends: Vec<String> = range.low.iter().chain(&range.high).map(end).collect();
        ends.join(", ")
    }

    fn item(&self, list: &List, index: &Expr) -> Code {
        let (array, is_small) = (self.array_of(list), self.is_small(index));
        let item = self
            .spelling
            .item(&array, self.code(index, Narrow), is_small);
        (item, Binds::Tightly)
    }

    fn is_natural(&self, expr: &Expr) -> bool {
        self.program.bounds_of(expr).never_below(0)
    }

    /// Built-in division rounds towards zero, which is Python's only for natural numbers.
    fn divides_natively(&self, value: &Expr, by: &Expr) -> bool {
        self.program.has_native_division || (self.is_natural(value) && self.is_natural(by))
    }

    /// The language's own operation, in this width.
    pub fn operation(&self, left: &Expr, op: Op, right: &Expr, width: Width) -> Code {
        let is_a_shift = matches!(op, Op::Shl | Op::Shr);
        let is_exact = self.spelling.syntax().promotes && (op.is_comparison() || op.is_bitwise());
        let mut own = match is_a_shift || (self.is_untyped(right) && !is_exact) {
            true => self.typed(left, width),
            false => self.code(left, width),
        };
        // A chain of one bitwise operation needs no parentheses.
        if op.is_bitwise()
            && matches!(left, Expr::Binary(inner, ..) if *inner == op)
            && self.types.of(left) == width
        {
            own.1 = own.1.max(Binds::Sign);
        }
        let other = self.code(right, if is_a_shift { Narrow } else { width });
        self.joined(own, op, other, width)
    }

    fn joined(&self, left: Code, op: Op, right: Code, width: Width) -> Code {
        let symbol = symbol(op);
        if width == Wide {
            self.note(symbol, Wide);
            if let Some(code) = self.spelling.wide_operation(&left, op, &right) {
                return code;
            }
        }
        let (sides, binds) = match op {
            _ if op.is_comparison() => ([Binds::Sum; 2], Binds::Comparison),
            Op::Add | Op::Sub => ([Binds::Sum, Binds::Product], Binds::Sum),
            Op::Mul | Op::Div | Op::Mod => ([Binds::Product, Binds::Sign], Binds::Product),
            _ => ([Binds::Sign; 2], Binds::Loosely),
        };
        let (left, right) = (within(sides[0], left), within(sides[1], right));
        (format!("{left} {symbol} {right}"), binds)
    }

    fn arithmetic(&self, left: &Expr, op: Op, right: &Expr, width: Width) -> Code {
        let apply = |helper: &str| self.apply(helper, width, [left, right]);
        match op {
            Op::Div if !self.divides_natively(left, right) => apply("floor_div"),
            Op::Mod if !self.divides_natively(left, right) => apply("floor_mod"),
            Op::Min => apply("min"),
            Op::Max => apply("max"),
            Op::Pow if *right == Expr::int(2) && left.size() <= 3 => {
                self.operation(left, Op::Mul, left, width)
            }
            Op::Pow => apply("power"),
            Op::Shl if !self.is_natural(left) => {
                let factor = Expr::int(1).op(Op::Shl, right.clone());
                self.operation(left, Op::Mul, &factor, width)
            }
            // No language shifts by a number's whole width.
            Op::Shr => {
                let most = match (width, self.program.bounds_of(left).bits()) {
                    (Narrow, _) => Int::from(63),
                    (Wide, Some(bits)) => bits.max(127).into(),
                    (Wide, None) => i64::from(i32::MAX).into(),
                };
                match self.program.bounds_of(right).high {
                    Some(high) if high <= most => self.operation(left, op, right, width),
                    _ => self.operation(left, op, &right.clone().with(Op::Min, most), width),
                }
            }
            _ => self.operation(left, op, right, width),
        }
    }

    /// `width` is the one in which it is worked out.
    fn bare(&self, expr: &Expr, width: Width) -> Code {
        let syntax = self.spelling.syntax();
        match expr {
            Expr::Const(value) if width == Wide => self.spelling.wide_constant(value),
            Expr::Const(value) => self.spelling.narrow_constant(value),
            Expr::Var(variable) => (self.name(Slot::Number(*variable)), Binds::Tightly),
            Expr::Item(list, index) => match self.array_of(list).kind.holds {
                Holds::Truths => self.spelling.counted(self.item(list, index)),
                Holds::SmallNumbers | Holds::Text if !syntax.promotes => {
                    self.spelling.promoted(self.item(list, index))
                }
                _ => self.item(list, index),
            },
            Expr::Fold(Fold::Len, array) => self.spelling.length(&self.array_of(array)),
            Expr::Unary(Unary::Neg, operand) => match (width, self.typed(operand, width)) {
                (Wide, operand) => self.spelling.wide_negation(operand),
                (Narrow, operand) => (format!("-{}", within(Binds::Tightly, operand)), Binds::Sign),
            },
            Expr::Unary(Unary::Abs, operand) => self.apply("magnitude", width, [&**operand]),
            Expr::Call(builtin, arguments) if !builtin.row().is_truth => {
                self.apply(builtin.row().name, width, arguments)
            }
            Expr::Binary(op, left, right) if !op.is_comparison() => {
                self.arithmetic(left, *op, right, width)
            }
            Expr::If(parts) => {
                let [then, otherwise] = [&parts[1], &parts[2]]
                    .map(|part| within(syntax.branches, self.typed(part, width)));
                let condition = self.truth(&parts[0], syntax.branches);
                (
                    self.spelling.conditional(&condition, &then, &otherwise),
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
                let chain = parts.iter().rev().cloned().reduce(choose);
                self.typed(&chain.unwrap_or(Expr::FALSE), width)
            }
            Expr::Bound(_) | Expr::Fold(..) => unreachable!("folds are loops by now"),
            _ => self.spelling.counted(self.condition(expr)),
        }
    }
}
