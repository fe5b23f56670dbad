//! What terms are made with, one row each: its cost, its values on columns of small numbers, and its expression.
//!
//! A name costs 2, and so does what a contestant tries first. Terms come in the order of their costs, so each
//! unit here is worth a factor of about two in time.

use std::sync::LazyLock;

use crate::base::primes;
use crate::kernel::expr::{
    Builtin, End, Expr, Fold, List, ListBuiltin, ListFunction, Op, Slice, Term, Unary,
};

pub(super) struct Operator {
    pub cost: u8,
    pub action: Action,
    pub nature: Nature,
}

/// Each function on columns says whether it had a small value everywhere.
pub(super) enum Action {
    /// On a number, or on each member of a list.
    Unary(fn(&[i32], &mut Vec<i32>) -> bool, fn(Expr) -> Expr),
    /// The same with two operands. Two lists must have one length.
    Binary(OnTwo, fn(Expr, Expr) -> Expr),
    Total(fn(&[i32]) -> Option<i64>, Total),
    /// Adds the members that one list gives.
    Reshape(fn(&[i32], &mut Vec<i32>), Reshape),
    Expand(fn(i64, &mut Vec<i32>), ListBuiltin),
}

type OnTwo = fn(&[i32], &[i32], &mut Vec<i32>) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Total {
    Fold(Fold),
    /// The greatest member less the least.
    Spread,
    First,
    Last,
    /// The first index whose member is not zero, or else the length.
    FirstHit,
    Distinct,
    Mex,
    /// Whether the members pair off into equal ones, or read the same backwards. Either lets one player copy the other.
    Paired,
    Palindrome,
    /// The pairs of members that are out of order.
    Inversions,
}

#[derive(Clone, Copy)]
pub(super) enum Reshape {
    Whole(fn(List) -> List),
    /// Each member less the one before it.
    Differences,
    /// How often each distinct member occurs.
    Counts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    Plain,
    /// The order of its operands makes no difference.
    Symmetric,
    /// Symmetric too. The bits of a product are as good as random, and so fit anything by chance.
    Product,
    /// It looks at binary digits, and so takes no product.
    Bitwise,
    /// Its operands are compared, which is of use only on members: a number's comparison is a test.
    Comparison,
    /// It takes some tens of times as long as an addition.
    Slow,
    /// It takes the square of a list's length in a program.
    Quadratic,
}

/// No value in a column is this large, so that a product of two fits a word.
pub(super) const LARGE: i64 = 1 << 30;
/// Only numbers below this are factored.
pub(super) const FACTORED: i64 = 1 << 16;

static LEAST_FACTORS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut least: Vec<u16> = (0..=u16::MAX).collect();
    for factor in (2..256).rev() {
        let multiples = least[factor * factor..].iter_mut().step_by(factor);
        multiples.for_each(|least| *least = factor as u16);
    }
    least
});

/// Of a number below [`FACTORED`].
fn factors(mut number: i64) -> impl Iterator<Item = i64> {
    let least: &[u16] = &LEAST_FACTORS;
    std::iter::from_fn(move || {
        let factor = (number > 1).then(|| i64::from(least[number as usize]))?;
        number /= factor;
        Some(factor)
    })
}

/// The same.
pub(super) fn is_prime(number: i32) -> bool {
    number > 1 && i32::from(LEAST_FACTORS[number as usize]) == number
}

#[inline]
fn fill(values: impl ExactSizeIterator<Item = Option<i64>>, column: &mut Vec<i32>) -> bool {
    let mut sizes: i64 = 0;
    column.extend(values.map(|value| {
        let value = value.unwrap_or(LARGE);
        sizes |= value.abs();
        value as i32
    }));
    sizes < LARGE
}

macro_rules! unary {
    ($cost:literal, $nature:ident, |$x:ident| $value:expr, $spell:expr) => {
        Operator {
            cost: $cost,
            nature: Nature::$nature,
            action: Action::Unary(
                |of, column| fill(of.iter().map(|&x| i64::from(x)).map(|$x| $value), column),
                $spell,
            ),
        }
    };
}

macro_rules! binary {
    ($cost:literal, $nature:ident, |$x:ident, $y:ident| $value:expr, $spell:expr) => {
        Operator {
            cost: $cost,
            nature: Nature::$nature,
            action: Action::Binary(
                |left, right, column| {
                    let pairs = left.iter().zip(right);
                    let pairs = pairs.map(|(&x, &y)| (i64::from(x), i64::from(y)));
                    fill(pairs.map(|($x, $y)| $value), column)
                },
                $spell,
            ),
        }
    };
}

const fn total(cost: u8, total: Total, value: fn(&[i32]) -> Option<i64>) -> Operator {
    Operator {
        cost,
        action: Action::Total(value, total),
        nature: match total {
            Total::Fold(Fold::Xor) => Nature::Bitwise,
            Total::Fold(Fold::Gcd) | Total::Distinct | Total::Mex | Total::Paired => Nature::Slow,
            Total::Inversions => Nature::Quadratic,
            _ => Nature::Plain,
        },
    }
}

const fn reshape(cost: u8, reshape: Reshape, members: fn(&[i32], &mut Vec<i32>)) -> Operator {
    Operator {
        cost,
        action: Action::Reshape(members, reshape),
        nature: match reshape {
            Reshape::Counts => Nature::Quadratic,
            _ => Nature::Plain,
        },
    }
}

/// The quotient and the remainder, for a positive divisor.
#[inline]
fn divided(x: i64, y: i64) -> Option<(i64, i64)> {
    let (x, y) = (x as i32, y as i32);
    (y > 0).then(|| (x.div_euclid(y).into(), x.rem_euclid(y).into()))
}

fn gcd(x: i64, y: i64) -> i64 {
    primes::gcd(x.unsigned_abs(), y.unsigned_abs()) as i64
}

fn wide(list: &[i32]) -> impl Iterator<Item = i64> {
    list.iter().map(|&member| member.into())
}

fn sorted(list: &[i32]) -> smallvec::SmallVec<[i32; 16]> {
    let mut members = smallvec::SmallVec::from_slice(list);
    members.sort_unstable();
    members
}

fn distinct(list: &[i32]) -> smallvec::SmallVec<[i32; 16]> {
    let mut members = sorted(list);
    members.dedup();
    members
}

pub(super) fn applied(function: ListFunction, list: List) -> List {
    List::Apply(function, vec![Term::List(list)])
}

pub(super) fn slice(list: List, ends: [End; 2], step: i64) -> List {
    let step = Expr::int(step);
    List::Slice(Box::new(Slice { list, ends, step }))
}

pub(super) fn from_the_second() -> [End; 2] {
    [End::At(Expr::int(1)), End::Open]
}

fn but_the_last() -> [End; 2] {
    [End::Open, End::Back(1.into())]
}

fn lowest_bit(x: Expr) -> Expr {
    x.clone().op(Op::BitAnd, x.apply(Unary::Neg))
}

/// `expr + more`, with the constants gathered.
pub(super) fn plus(expr: Expr, more: i64) -> Expr {
    Expr::sum(&expr.with(Op::Add, more).linear())
}

fn times(factor: i64, x: Expr) -> Expr {
    Expr::int(factor).op(Op::Mul, x)
}

impl Operator {
    /// Whether the kernel has any way to reason about it.
    pub fn may_be_proved(&self) -> bool {
        let [x, y] = [0, 1].map(Expr::Var);
        let example = match self.action {
            Action::Unary(_, spell) => spell(x),
            Action::Binary(_, spell) => spell(x, y),
            Action::Total(..) | Action::Reshape(..) => return true,
            Action::Expand(..) => return false,
        };
        let is_foreign = |node: &&Expr| match node {
            Expr::Call(builtin, _) => *builtin != Builtin::Isqrt,
            _ => node.takes_lists(),
        };
        !example.nodes().iter().any(is_foreign)
    }
}

/// Among equal costs, the plainer stands first, since the first term with some values is the one that is kept.
#[rustfmt::skip]
pub(super) static OPERATORS: &[Operator] = &[
    unary!(2, Plain, |x| Some(x - 1), |x| plus(x, -1)),
    unary!(2, Plain, |x| Some(x + 1), |x| plus(x, 1)),
    unary!(2, Plain, |x| Some(x & 1), |x| x.with(Op::Mod, 2)),
    unary!(2, Plain, |x| Some(2 * x), |x| times(2, x)),
    unary!(3, Plain, |x| Some(x >> 1), |x| x.with(Op::Div, 2)),
    unary!(3, Product, |x| Some(x * x), |x| x.with(Op::Pow, 2)),
    unary!(4, Plain, |x| Some(x.rem_euclid(3)), |x| x.with(Op::Mod, 3)),
    unary!(4, Plain, |x| Some(x & 3), |x| x.with(Op::Mod, 4)),
    unary!(4, Plain, |x| (x >= 0).then(|| (x as f64).sqrt() as i64), |x| Builtin::Isqrt.of([x])),
    unary!(4, Plain, |x| Some(64 - i64::from(x.abs().leading_zeros())), |x| Builtin::BitLength.of([x])),
    unary!(4, Bitwise, |x| Some(x.abs().count_ones().into()), |x| Builtin::BitCount.of([x])),
    unary!(4, Bitwise, |x| Some(x & -x), lowest_bit),
    // The multiple of the golden ratio, rounded down, which decides the games of Wythoff's and Euclid's kinds.
    unary!(4, Product, |x| (0..1 << 24).contains(&x).then(|| (x + (5.0 * (x * x) as f64).sqrt() as i64) / 2),
        |x| (x.clone() + Builtin::Isqrt.of([times(5, x.with(Op::Pow, 2))])).with(Op::Div, 2)),
    // The sum of the numbers below x, and its inverse.
    unary!(5, Product, |x| Some(x * (x - 1) / 2), |x| x.clone().op(Op::Mul, x.with(Op::Sub, 1)).with(Op::Div, 2)),
    unary!(6, Plain, |x| (x >= 0).then(|| (((8 * x + 1) as f64).sqrt() as i64 - 1) / 2),
        |x| Builtin::Isqrt.of([times(8, x).with(Op::Add, 1)]).with(Op::Sub, 1).with(Op::Div, 2)),
    // The odd part, and how often 2 divides x.
    unary!(5, Bitwise, |x| (x > 0).then(|| x >> x.trailing_zeros()), |x| x.clone().op(Op::Div, lowest_bit(x))),
    unary!(5, Plain, |x| (x > 0).then(|| x.trailing_zeros().into()), |x| Builtin::BitLength.of([lowest_bit(x)]).with(Op::Sub, 1)),
    unary!(4, Slow, |x| (x < FACTORED).then(|| factors(x).count() as i64),
        |x| Expr::Fold(Fold::Len, Box::new(List::Call(ListBuiltin::Factors, x)))),
    unary!(5, Slow, |x| (1..FACTORED).contains(&x).then(|| factors(x).next().unwrap_or(1)), |x| {
        let factors = List::Join(Box::new([List::Call(ListBuiltin::Factors, x), List::Items(vec![Expr::int(1)])]));
        Expr::Item(Box::new(factors), Box::new(Expr::int(0)))
    }),
    // The greatest proper divisor, or else 0.
    unary!(5, Slow, |x| (1..FACTORED).contains(&x).then(|| factors(x).next().map_or(0, |least| x / least)), |x| {
        let proper = slice(List::Call(ListBuiltin::Divisors, x), but_the_last(), 1);
        Expr::Fold(Fold::Max, Box::new(List::Join(Box::new([List::Items(vec![Expr::int(0)]), proper]))))
    }),

    binary!(2, Comparison, |x, y| Some((x == y).into()), |x, y| x.op(Op::Eq, y)),
    binary!(2, Comparison, |x, y| Some((x > y).into()), |x, y| x.op(Op::Gt, y)),
    binary!(3, Comparison, |x, y| Some((x >= y).into()), |x, y| x.op(Op::Ge, y)),
    binary!(2, Plain, |x, y| Some(x - y), |x, y| x - y),
    binary!(2, Symmetric, |x, y| Some(x + y), |x, y| x + y),
    binary!(2, Symmetric, |x, y| Some(x.min(y)), |x, y| x.op(Op::Min, y)),
    binary!(2, Symmetric, |x, y| Some(x.max(y)), |x, y| x.op(Op::Max, y)),
    binary!(2, Product, |x, y| Some(x * y), |x, y| x.op(Op::Mul, y)),
    binary!(3, Symmetric, |x, y| Some((x - y).abs()), |x, y| (x - y).apply(Unary::Abs)),
    binary!(3, Plain, |x, y| Some(divided(x, y)?.1), |x, y| x.op(Op::Mod, y)),
    binary!(3, Plain, |x, y| Some(divided(x, y)?.0), |x, y| x.op(Op::Div, y)),
    binary!(3, Bitwise, |x, y| (x | y >= 0).then_some(x ^ y), |x, y| x.op(Op::BitXor, y)),
    binary!(4, Bitwise, |x, y| (x | y >= 0).then_some(x & y), |x, y| x.op(Op::BitAnd, y)),
    binary!(5, Bitwise, |x, y| (x | y >= 0).then_some(x | y), |x, y| x.op(Op::BitOr, y)),
    binary!(5, Slow, |x, y| Some(gcd(x, y)), |x, y| Builtin::Gcd.of([x, y])),

    total(2, Total::Fold(Fold::Any), |a| a.iter().all(|x| (0..2).contains(x)).then(|| a.contains(&1).into())),
    total(2, Total::Fold(Fold::Sum), |a| Some(wide(a).sum())),
    total(2, Total::Fold(Fold::Max), |a| wide(a).max()),
    total(2, Total::Fold(Fold::Min), |a| wide(a).min()),
    total(2, Total::Fold(Fold::Xor), |a| wide(a).try_fold(0, |xor, x| (x >= 0).then_some(xor ^ x))),
    total(2, Total::Fold(Fold::Len), |a| Some(a.len() as i64)),
    total(3, Total::First, |a| wide(a).next()),
    total(3, Total::Last, |a| wide(a).last()),
    total(3, Total::Fold(Fold::Gcd), |a| Some(wide(a).fold(0, gcd))),
    total(3, Total::Distinct, |a| Some(distinct(a).len() as i64)),
    total(3, Total::FirstHit, |a| Some(a.iter().take_while(|&&x| x == 0).count() as i64)),
    total(3, Total::Spread, |a| Some(wide(a).max()? - wide(a).min()?)),
    total(4, Total::Mex, |a| Some((0..).zip(distinct(a)).filter(|(at, x)| at == x).count() as i64)),
    total(4, Total::Paired, |a| Some(sorted(a).chunks(2).all(|two| two.get(1) == two.first()).into())),
    total(5, Total::Palindrome, |a| Some(a.iter().eq(a.iter().rev()).into())),
    total(6, Total::Inversions, |a| Some((0..a.len()).map(|at| a[..at].iter().filter(|&&x| x > a[at]).count() as i64).sum())),

    reshape(2, Reshape::Whole(|a| applied(ListFunction::Sorted, a)), |a, to| to.extend(sorted(a))),
    reshape(2, Reshape::Differences, |a, to| to.extend(a.windows(2).map(|two| two[1] - two[0]))),
    reshape(2, Reshape::Whole(|a| slice(a, [End::Open, End::Open], 2)), |a, to| to.extend(a.iter().step_by(2))),
    reshape(2, Reshape::Whole(|a| slice(a, from_the_second(), 2)), |a, to| to.extend(a.iter().skip(1).step_by(2))),
    reshape(2, Reshape::Whole(|a| slice(a, [End::Open, End::Open], -1)), |a, to| to.extend(a.iter().rev())),
    reshape(3, Reshape::Whole(|a| slice(a, [End::Open, End::Open], -2)), |a, to| to.extend(a.iter().rev().step_by(2))),
    reshape(3, Reshape::Whole(|a| slice(a, from_the_second(), 1)), |a, to| to.extend(a.iter().skip(1))),
    reshape(3, Reshape::Whole(|a| slice(a, but_the_last(), 1)), |a, to| to.extend(&a[..a.len().max(1) - 1])),
    reshape(3, Reshape::Whole(|a| applied(ListFunction::Set, a)), |a, to| to.extend(distinct(a))),
    reshape(2, Reshape::Whole(|a| List::Join(Box::new([List::Items(vec![Expr::int(0)]), a]))), |a, to| to.extend([0].iter().chain(a))),
    reshape(4, Reshape::Whole(|a| applied(ListFunction::Accumulate, a)), |a, to| {
        to.extend(a.iter().scan(0_i32, |sum, &x| Some(std::mem::replace(sum, sum.saturating_add(x)).saturating_add(x))));
    }),
    reshape(3, Reshape::Counts, |a, to| to.extend(sorted(a).chunk_by(i32::eq).map(|run| run.len() as i32))),

    Operator {
        cost: 5,
        nature: Nature::Slow,
        action: Action::Expand(|x, to| to.extend(factors(x).map(|factor| factor as i32)), ListBuiltin::Factors),
    },
    Operator {
        cost: 6,
        nature: Nature::Slow,
        action: Action::Expand(|x, to| {
            let mut divisors: Vec<i64> = Vec::new();
            if x > 0 {
                primes::add_divisors(&Vec::from_iter(factors(x)), &mut divisors);
            }
            to.extend(divisors.into_iter().map(|divisor| divisor as i32));
        }, ListBuiltin::Divisors),
    },
];
