//! Evaluating an expression for many small inputs at once, a column at a time.

use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::Square;
use crate::kernel::expr::{Expr, Op, StepFunction, Unary};

/// Rows in a column. A few columns fit the first-level cache.
const ROWS: usize = 128;

/// An expression that can neither fail nor overflow while its variables are at most `max`.
pub(crate) struct Batch {
    expr: Expr,
    variables: usize,
    pub max: i64,
}

impl Batch {
    pub fn new(expr: &Expr, variables: usize) -> Option<Self> {
        let expr = &expr.rewrite(&as_set);
        let total = expr.nodes().into_iter().all(|node| match node {
            Expr::Call(builtin, arguments) => {
                let is_sure = |least: i64| {
                    least <= 0 && arguments.iter().all(|one| Square::of(one).is_some())
                };
                builtin.row().columns.is_some() && builtin.row().domain.least.is_none_or(is_sure)
            }
            Expr::Bound(_)
            | Expr::Item(..)
            | Expr::Fold(..)
            | Expr::Compare(..)
            | Expr::Defined(_)
            | Expr::Ask(_) => false,
            Expr::Binary(Op::Div | Op::Mod, _, right) => {
                matches!(**right, Expr::Const(Int::Small(1..)))
            }
            Expr::Binary(Op::Pow | Op::Shl | Op::Shr, _, right) => {
                matches!(**right, Expr::Const(Int::Small(0..63)))
            }
            _ => true,
        });
        let fits = |&max: &i64| {
            expr.widest(&vec![Interval::new(0, max); variables])
                .is_some_and(|bits| bits < 63)
        };
        let max = [18, 15, 12, 9, 6, 4]
            .into_iter()
            .filter(|_| total)
            .map(|digits| 10_i64.pow(digits))
            .find(fits)?;
        Some(Self {
            expr: expr.clone(),
            variables,
            max,
        })
    }

    /// Sets `holds` to 1 or 0 for each row of `rows`, whose values are from 0 to `max`.
    pub fn eval(&self, rows: &[i64], holds: &mut [u8]) {
        let mut values = [0; ROWS];
        for (rows, holds) in rows
            .chunks(ROWS * self.variables)
            .zip(holds.chunks_mut(ROWS))
        {
            self.column(&self.expr, rows, &mut values[..holds.len()]);
            holds
                .iter_mut()
                .zip(&values)
                .for_each(|(holds, &value)| *holds = u8::from(value != 0));
        }
    }

    /// The value for each row.
    pub fn values(&self, rows: &[i64]) -> Vec<i64> {
        let mut values: Vec<i64> = vec![0; rows.len() / self.variables];
        rows.chunks(ROWS * self.variables)
            .zip(values.chunks_mut(ROWS))
            .for_each(|(rows, out)| self.column(&self.expr, rows, out));
        values
    }

    fn column(&self, expr: &Expr, rows: &[i64], out: &mut [i64]) {
        let other = |expr: &Expr, length: usize| {
            let mut values = [0; ROWS];
            self.column(expr, rows, &mut values[..length]);
            values
        };
        match expr {
            Expr::Bound(_)
            | Expr::Item(..)
            | Expr::Fold(..)
            | Expr::Compare(..)
            | Expr::Defined(_)
            | Expr::Ask(_) => unreachable!("`new` refuses lists"),
            Expr::Const(value) => out.fill(value.small().unwrap_or_default()),
            Expr::Var(index) => out
                .iter_mut()
                .zip(rows.chunks_exact(self.variables))
                .for_each(|(out, row)| *out = row[*index]),
            Expr::Unary(unary, operand) => {
                self.column(operand, rows, out);
                match unary {
                    Unary::Neg => map(out, |a| -a),
                    Unary::Abs => map(out, i64::abs),
                    Unary::Not => map(out, |a| i64::from(a == 0)),
                }
            }
            Expr::Call(builtin, arguments) => {
                self.column(&arguments[0], rows, out);
                let rest: Vec<[i64; ROWS]> = arguments[1..]
                    .iter()
                    .map(|one| other(one, out.len()))
                    .collect();
                let rest: Vec<&[i64]> = rest.iter().map(|column| &column[..out.len()]).collect();
                builtin.row().columns.expect("`new` refuses the others")(out, &rest);
            }
            Expr::Binary(op, left, right) => {
                self.column(left, rows, out);
                match **right {
                    Expr::Const(Int::Small(m)) if *op == Op::Mod && m.count_ones() == 1 => {
                        map(out, |a| a & (m - 1))
                    }
                    Expr::Const(Int::Small(m)) if *op == Op::Div && m.count_ones() == 1 => {
                        map(out, |a| a >> m.ilog2())
                    }
                    Expr::Const(Int::Small(constant)) => {
                        binary(*op, out, std::iter::repeat(constant))
                    }
                    _ => binary(*op, out, other(right, out.len()).iter().copied()),
                }
            }
            Expr::In(operand, members) => {
                self.column(operand, rows, out);
                let mask = members.iter().try_fold(0, |mask: i64, member| {
                    Some(mask | 1 << member.index().filter(|&at| at < 63)?)
                });
                match mask {
                    Some(mask) => map(out, |a| mask >> (a as u64).min(63) & 1),
                    None => map(out, |a| members.binary_search(&a.into()).is_ok().into()),
                }
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let is_and = matches!(expr, Expr::And(_));
                self.column(&parts[0], rows, out);
                for part in &parts[1..] {
                    if is_uniformly(out, !is_and) {
                        break;
                    }
                    let next = other(part, out.len());
                    zip(out, next.iter().copied(), |a, b| {
                        select((a != 0) == is_and, b, a)
                    });
                }
            }
            Expr::If(parts) => {
                let condition = &other(&parts[0], out.len())[..out.len()];
                let always = is_uniformly(condition, true);
                self.column(&parts[if always { 1 } else { 2 }], rows, out);
                if !always && !is_uniformly(condition, false) {
                    let then = other(&parts[1], out.len());
                    zip(
                        out,
                        condition.iter().zip(&then),
                        |otherwise, (&holds, &then)| select(holds != 0, then, otherwise),
                    );
                }
            }
        }
    }
}

/// Many tests of one remainder as a single look-up.
fn as_set(condition: &Expr) -> Option<Expr> {
    const MANY: usize = 6;
    const MAX_MODULUS: i64 = 1 << 22;
    let steps = (condition.children().count() >= MANY).then(|| StepFunction::of(condition))??;
    let Expr::Binary(Op::Mod, _, modulus) = steps.term else {
        return None;
    };
    let modulus = modulus
        .as_int()?
        .small()
        .filter(|modulus| (1..=MAX_MODULUS).contains(modulus))?;
    Some(
        steps.term.clone().among(
            (0..modulus)
                .map(Int::from)
                .filter(|value| steps.holds(value)),
        ),
    )
}

fn is_uniformly(values: &[i64], truth: bool) -> bool {
    if truth {
        values.iter().all(|&value| value != 0)
    } else {
        values.iter().fold(0, |any, value| any | value) == 0
    }
}

/// Chooses without a branch, which random data would mispredict.
fn select(first: bool, a: i64, b: i64) -> i64 {
    b ^ ((a ^ b) & -i64::from(first))
}

fn map(values: &mut [i64], change: impl Fn(i64) -> i64) {
    values.iter_mut().for_each(|value| *value = change(*value));
}

fn zip<T>(values: &mut [i64], others: impl Iterator<Item = T>, change: impl Fn(i64, T) -> i64) {
    values
        .iter_mut()
        .zip(others)
        .for_each(|(value, other)| *value = change(*value, other));
}

fn binary(op: Op, values: &mut [i64], right: impl Iterator<Item = i64>) {
    // Values have at most 62 bits, so a difference's sign compares them, in any vector unit.
    let below = |a: i64, b: i64| ((a - b) as u64 >> 63) as i64;
    match op {
        Op::Add => zip(values, right, |a, b| a + b),
        Op::Sub => zip(values, right, |a, b| a - b),
        Op::Mul => zip(values, right, |a, b| a * b),
        Op::Div => zip(values, right, i64::div_euclid),
        Op::Mod => zip(values, right, i64::rem_euclid),
        Op::Pow => zip(values, right, |a, b| a.pow(b as u32)),
        Op::BitAnd => zip(values, right, |a, b| a & b),
        Op::BitOr => zip(values, right, |a, b| a | b),
        Op::BitXor => zip(values, right, |a, b| a ^ b),
        Op::Shl => zip(values, right, |a, b| a << b),
        Op::Shr => zip(values, right, |a, b| a >> b),
        Op::Min => zip(values, right, |a, b| b + ((a - b) & -below(a, b))),
        Op::Max => zip(values, right, |a, b| a - ((a - b) & -below(a, b))),
        Op::Eq => zip(values, right, |a, b| i64::from(a == b)),
        Op::Ne => zip(values, right, |a, b| i64::from(a != b)),
        Op::Lt => zip(values, right, below),
        Op::Le => zip(values, right, |a, b| 1 - below(b, a)),
        Op::Gt => zip(values, right, |a, b| below(b, a)),
        Op::Ge => zip(values, right, |a, b| 1 - below(a, b)),
    }
}
