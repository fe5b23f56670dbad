//! Python's expressions over unbounded integers.

mod ask;
mod binders;
mod builtin;
mod eval;
mod failure;
mod function;
mod list;
mod members;
mod scope;
mod step_function;
mod substitute;
mod term;
mod unroll;
mod value;

use std::ops::{Add, Not, Sub};
use std::sync::Arc;

pub(crate) use self::ask::{Ask, Oracle};
pub(crate) use self::builtin::{Builtin, CallCost, ListBuiltin};
pub(crate) use self::eval::MAX_BITS;
pub(crate) use self::function::{ListFunction, Takes};
pub(crate) use self::list::{End, Fold, Gather, Generator, Label, List, Slice};
pub(crate) use self::scope::Scope;
pub(crate) use self::step_function::StepFunction;
pub(crate) use self::term::{Call, Recursion, Term, TermRef};
pub(crate) use self::value::Value;
use crate::base::int::Int;
use crate::base::linear::Linear;

/// An expression whose value is a number, and whose variables are numbered. Truth values are 1 and 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Expr {
    Const(Int),
    Var(usize),
    Unary(Unary, Box<Expr>),
    Call(Builtin, Box<[Expr]>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// The members are sorted and distinct.
    In(Box<Expr>, Arc<[Int]>),
    /// As in Python, these give the operand that decided them.
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, then the value if it holds, then the value if not.
    If(Box<[Expr; 3]>),
    /// The name of the innermost generator around it that has this binder.
    Bound(usize),
    /// A list of numbers and an index into it, from 0.
    Item(Box<List>, Box<Expr>),
    /// Only [`Fold::Len`] takes a list of lists.
    Fold(Fold, Box<List>),
    /// Two lists of one depth, in dictionary order.
    Compare(Op, Box<[List; 2]>),
    Defined(Box<Call>),
    Ask(Box<Ask>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Unary {
    Neg,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Op {
    /// The comparison that holds exactly when this one does not.
    pub fn negated(self) -> Option<Self> {
        let pairs = [
            (Self::Eq, Self::Ne),
            (Self::Lt, Self::Ge),
            (Self::Le, Self::Gt),
        ];
        pairs
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .find(|pair| pair.0 == self)
            .map(|pair| pair.1)
    }

    pub fn is_comparison(self) -> bool {
        self >= Self::Eq
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor)
    }
}

impl Expr {
    pub const TRUE: Self = Self::Const(Int::ONE);
    pub const FALSE: Self = Self::Const(Int::ZERO);

    pub fn int(value: impl Into<Int>) -> Self {
        Self::Const(value.into())
    }

    /// `self op other`.
    pub fn op(self, op: Op, other: Self) -> Self {
        Self::Binary(op, Box::new(self), Box::new(other))
    }

    /// `self op constant`.
    pub fn with(self, op: Op, constant: impl Into<Int>) -> Self {
        self.op(op, Self::int(constant))
    }

    pub fn apply(self, unary: Unary) -> Self {
        Self::Unary(unary, Box::new(self))
    }

    pub fn among(self, members: impl IntoIterator<Item = Int>) -> Self {
        let mut members: Vec<Int> = members.into_iter().collect();
        members.sort();
        members.dedup();
        match &members[..] {
            [only] => self.with(Op::Eq, only.clone()),
            _ => Self::In(Box::new(self), members.into()),
        }
    }

    /// True where all the conditions are. Only its truth is kept, not Python's value.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(conditions, true)
    }

    /// True just where the first variables have these values.
    pub fn equal_to(values: &[Int]) -> Self {
        let values = values.iter().cloned().enumerate();
        Self::all(values.map(|(variable, value)| Self::Var(variable).with(Op::Eq, value)))
    }

    /// True where any of the conditions is.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(conditions, false)
    }

    fn connect(conditions: impl IntoIterator<Item = Self>, all: bool) -> Self {
        let mut parts: Vec<Self> = Vec::new();
        for condition in conditions {
            match condition {
                Self::Const(value) if value.is_zero() == all => return Self::int(!all),
                Self::Const(_) => {}
                Self::And(inner) if all => parts.extend(inner),
                Self::Or(inner) if !all => parts.extend(inner),
                _ => parts.push(condition),
            }
        }
        match parts.len() {
            0 | 1 => parts.pop().unwrap_or(Self::int(all)),
            _ if all => Self::And(parts),
            _ => Self::Or(parts),
        }
    }

    /// `then if self else otherwise`, for conditions, with no conditional where none is needed.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        match (then.as_bool(), otherwise.as_bool()) {
            _ if then == otherwise => then,
            (Some(true), _) => Self::any([self, otherwise]),
            (Some(false), _) => Self::all([!self, otherwise]),
            (_, Some(true)) => Self::any([!self, then]),
            (_, Some(false)) => Self::all([self, then]),
            _ => Self::If(Box::new([self, then, otherwise])),
        }
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let Self::Const(value) = self {
            Some(value)
        } else {
            None
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.as_int().map(|value| !value.is_zero())
    }

    /// Whether the value is always 0 or 1, going by the form.
    pub fn is_boolean(&self) -> bool {
        match self {
            Self::Const(value) => matches!(value, Int::Small(0 | 1)),
            Self::Var(_) | Self::Bound(_) | Self::Item(..) => false,

            Self::Defined(call) => call
                .definition
                .as_ref()
                .is_some_and(|own| matches!(&own.body, Term::Number(body) if body.is_boolean())),
            Self::Fold(fold, _) => matches!(fold, Fold::Any | Fold::All),
            Self::Unary(unary, _) => *unary == Unary::Not,
            Self::Call(builtin, _) => builtin.row().is_truth,
            Self::Binary(op, ..) => op.is_comparison(),
            Self::In(..) | Self::Compare(..) | Self::Ask(_) => true,
            Self::And(parts) | Self::Or(parts) => parts.iter().all(Self::is_boolean),
            Self::If(parts) => parts[1..].iter().all(Self::is_boolean),
        }
    }

    /// Whether this is something `% 2`.
    pub fn is_parity(&self) -> bool {
        matches!(self, Self::Binary(Op::Mod, _, modulus) if **modulus == Self::int(2))
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::And(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            _ if self.as_bool() == Some(true) => Vec::new(),
            _ => vec![self],
        }
    }

    /// The `and`, or else the `or`, of each half of `parts`. Halving keeps a recursion over a long chain shallow.
    pub(crate) fn halves(parts: &[Self], is_and: bool) -> [Self; 2] {
        let join = if is_and { Self::And } else { Self::Or };
        let (first, rest) = parts.split_at(parts.len() / 2);
        [join(first.to_vec()), join(rest.to_vec())]
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (first, rest): (Option<&Self>, &[Self]) = match self {
            Self::Const(_) | Self::Var(_) | Self::Bound(_) => (None, &[]),
            Self::Fold(..) | Self::Compare(..) | Self::Defined(_) | Self::Ask(_) => (None, &[]),
            Self::Unary(_, operand) | Self::In(operand, _) | Self::Item(_, operand) => {
                (Some(operand), &[])
            }
            Self::Binary(_, left, right) => (Some(left), std::slice::from_ref(right)),
            Self::And(parts) | Self::Or(parts) => (None, parts),
            Self::If(parts) => (None, &parts[..]),
            Self::Call(_, arguments) => (None, arguments),
        };
        let mut in_list: Vec<&Self> = Vec::new();
        if self.takes_lists() {
            self.held()
                .into_iter()
                .for_each(|term| term.add_expressions(&mut in_list));
        }
        first.into_iter().chain(rest).chain(in_list)
    }

    /// This expression and everything in it, outermost and leftmost first.
    pub fn nodes(&self) -> Vec<&Self> {
        fn collect<'a>(expr: &'a Expr, nodes: &mut Vec<&'a Expr>) {
            nodes.push(expr);
            expr.children().for_each(|child| collect(child, nodes));
        }
        let mut nodes: Vec<&Self> = Vec::new();
        collect(self, &mut nodes);
        nodes
    }

    pub fn mentions(&self, variable: impl Fn(usize) -> bool + Copy) -> bool {
        matches!(self, Self::Var(index) if variable(*index))
            || self.children().any(|child| child.mentions(variable))
    }

    /// A copy in which `replace` has had its say on each part, outermost first.
    pub fn rewrite(&self, replace: &dyn Fn(&Self) -> Option<Self>) -> Self {
        let rewrite = |part: &Self| part.rewrite(replace);
        replace(self).unwrap_or_else(|| match self {
            Self::Const(_) | Self::Var(_) | Self::Bound(_) => self.clone(),
            Self::Item(..)
            | Self::Fold(..)
            | Self::Compare(..)
            | Self::Defined(_)
            | Self::Ask(_) => {
                let rebuilt = self.rebuilt(&mut |part| rewrite(part), &|_| None);
                rebuilt.map_or_else(|| self.clone(), Self::folded)
            }
            Self::Unary(unary, operand) => rewrite(operand).apply(*unary).folded(),
            Self::Call(builtin, arguments) => builtin.of(arguments.iter().map(rewrite)).folded(),
            Self::Binary(op, left, right) => rewrite(left).op(*op, rewrite(right)).folded(),
            Self::In(operand, members) => {
                Self::In(Box::new(rewrite(operand)), Arc::clone(members)).folded()
            }
            Self::And(parts) => Self::And(parts.iter().map(rewrite).collect()).folded(),
            Self::Or(parts) => Self::Or(parts.iter().map(rewrite).collect()).folded(),
            Self::If(parts) => Self::If(Box::new(parts.each_ref().map(rewrite))).folded(),
        })
    }

    /// The expression as a sum of multiples of its variables and of its parts that are not sums.
    pub fn linear(&self) -> Linear<Self> {
        match self {
            Self::Const(value) => Linear::constant(value.clone()),
            Self::Unary(Unary::Neg, operand) => operand.linear().times(&Int::from(-1)),
            Self::Binary(Op::Add, left, right) => left.linear().plus(&right.linear()),
            Self::Binary(Op::Sub, left, right) => left.linear().minus(&right.linear()),
            // Small factors only, so that a chain of products stays cheap.
            Self::Binary(Op::Mul, left, right) => match (&**left, &**right) {
                (Self::Const(factor), other) | (other, Self::Const(factor))
                    if factor.bits() <= 1024 =>
                {
                    other.linear().times(factor)
                }
                _ => Linear::unknown(self.clone()),
            },
            _ => Linear::unknown(self.clone()),
        }
    }

    /// `sum` as a person would write it, with the added terms first.
    pub fn sum(sum: &Linear<Self>) -> Self {
        let term = |(part, coefficient): (&Self, &Int)| {
            let size = coefficient.abs();
            (
                coefficient.is_negative(),
                if size == Int::ONE {
                    part.clone()
                } else {
                    Self::Const(size).op(Op::Mul, part.clone())
                },
            )
        };
        let constant = (!sum.constant.is_zero())
            .then(|| (sum.constant.is_negative(), Self::Const(sum.constant.abs())));
        let mut terms: Vec<(bool, Self)> = sum.terms.iter().map(term).collect();
        terms.sort_by_key(|term| term.0);
        let constant_first = terms.first().is_some_and(|term| term.0) && sum.constant.is_positive();
        terms.splice(
            if constant_first {
                0..0
            } else {
                terms.len()..terms.len()
            },
            constant,
        );
        let total = terms
            .into_iter()
            .fold(None, |total: Option<Self>, (negative, term)| {
                Some(match total {
                    None if negative => term.apply(Unary::Neg).folded(),
                    None => term,
                    Some(total) => total.op(if negative { Op::Sub } else { Op::Add }, term),
                })
            });
        total.unwrap_or(Self::int(0))
    }

    /// `Σ coefficients[i] × variable i`.
    pub fn weighted(coefficients: impl IntoIterator<Item = Int>) -> Self {
        let add = |sum: Linear<Self>, (index, factor): (usize, Int)| {
            sum.plus_times(&factor, &Linear::unknown(Self::Var(index)))
        };
        Self::sum(
            &coefficients
                .into_iter()
                .enumerate()
                .fold(Linear::constant(Int::ZERO), add),
        )
    }
}

/// The opposite condition, with the `not` pushed inwards.
impl Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Const(value) => Self::int(value.is_zero()),
            Self::Unary(Unary::Not, operand) if operand.is_boolean() => *operand,
            Self::Binary(Op::Eq, left, right)
                if left.is_parity() && matches!(*right, Self::Const(Int::Small(0 | 1))) =>
            {
                left.op(Op::Eq, !*right)
            }
            Self::Binary(op, left, right) if let Some(negated) = op.negated() => {
                Self::Binary(negated, left, right)
            }
            Self::And(parts) => Self::any(parts.into_iter().map(Not::not)),
            Self::Or(parts) => Self::all(parts.into_iter().map(Not::not)),
            _ => self.apply(Unary::Not),
        }
    }
}

impl Add for Expr {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.op(Op::Add, other)
    }
}

impl Sub for Expr {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.op(Op::Sub, other)
    }
}
