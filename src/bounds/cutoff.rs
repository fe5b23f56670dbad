//! When a range can stop early: once a pile's new value is negative and can only fall further.
//! This is also what gives `a..` an end.

use super::inequality::lower_bound;
use super::intervals::Bounds;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, List, Op, Unary};
use crate::kernel::game::{Field, Move, Range, Values};

/// The highest power of a name that is multiplied out.
const MAX_DEGREE: usize = 8;
/// Larger expressions get no cutoff, which keeps the analysis quick.
const MAX_NODES: usize = 500;

pub(crate) struct Cutoff {
    pub condition: Expr,
    /// Whether the condition is sure to hold in the end.
    pub is_reached: bool,
}

/// The cutoff of the move's range number `index`, in a game with this `where`.
/// `others` are further new values of piles, as in a move on a list.
/// Of the piles and parameters, only the `signed` ones may be negative.
pub(crate) fn find(
    family: &Move,
    others: &[&Expr],
    index: usize,
    legal: &Expr,
    signed: &[Field],
) -> Option<Cutoff> {
    let is_signed = |variable: usize| signed.contains(&Field::Number(variable));
    let mut variables: Vec<Interval> = (0..family.results.len())
        .map(|variable| Interval {
            low: (!is_signed(variable)).then_some(Int::ZERO),
            high: None,
        })
        .collect();
    let mut guards: Vec<Expr> = Vec::new();
    // That a number is not 0 makes it positive only if it is natural.
    let is_of_use =
        |condition: &&Expr| condition.inequalities().is_some() || !condition.mentions(is_signed);
    for (conditions, is_guard) in [(legal, false), (&family.condition, true)] {
        for (pile, low) in conditions
            .conjuncts()
            .into_iter()
            .filter(is_of_use)
            .filter_map(lower_bound)
        {
            if variables
                .get(pile)
                .is_some_and(|known| known.low < Some(low.clone()))
            {
                variables[pile].low = Some(low.clone());
                guards.extend(is_guard.then(|| Expr::Var(pile).with(Op::Lt, low)));
            }
        }
    }
    let variable = family.ranges[index].variable;
    for range in &family.ranges {
        let (from, to) = ends(range, signed)?;
        let low = from
            .bounds(&variables)
            .low
            .max((range.variable == variable).then_some(Int::ONE));
        variables.push(Interval {
            low,
            high: to.and_then(|to| to.bounds(&variables).high),
        });
    }
    let mut is_reached = false;
    let exhausted = (family.results.iter().enumerate())
        .filter(|&(pile, _)| !is_signed(pile))
        .map(|(_, result)| result)
        .chain(others.iter().copied())
        .filter_map(|result| {
            let most = upper_bound(
                result,
                variable,
                &family.ranges[index + 1..],
                &variables,
                signed,
            )?;
            let mut analysis = Analysis {
                variable,
                variables: &variables,
                start: None,
            };
            let Trend::Moves {
                rising: false,
                unbounded,
            } = analysis.trend(&most)?
            else {
                return None;
            };
            is_reached |= unbounded;
            let start = analysis.start.max(variables[variable].low.clone())?;
            Some(Expr::all([
                Expr::Var(variable).with(Op::Ge, start),
                most.with(Op::Lt, 0),
            ]))
        });
    let exhausted: Vec<Expr> = exhausted.collect();
    (!exhausted.is_empty()).then(|| Cutoff {
        condition: Expr::any(guards.into_iter().chain(exhausted)),
        is_reached,
    })
}

/// The least and the greatest value of a range.
fn ends(range: &Range, signed: &[Field]) -> Option<(Expr, Option<Expr>)> {
    match &range.values {
        Values::Span { from, to } => Some((from.clone(), to.clone())),
        // The variable only counts the choices.
        Values::List(list) if list.depth() > 1 => Some((Expr::int(0), None)),
        Values::List(list) => {
            let members = Bounds::new(&[], &[]).of_list(list).members;
            let low = if matches!(list, List::Var(own, _) if !signed.contains(&Field::List(*own))) {
                Int::ZERO
            } else {
                members.low?
            };
            Some((Expr::Const(low), members.high.map(Expr::Const)))
        }
        Values::Set(members) if members.iter().all(|member| member.as_int().is_some()) => Some((
            members.iter().min().cloned().unwrap_or(Expr::int(1)),
            members.iter().max().cloned(),
        )),
        Values::Set(members) => {
            let extreme = |op: Op| members.iter().cloned().reduce(|a, b| a.op(op, b));
            (members.len() <= 32).then(|| Some((extreme(Op::Min)?, extreme(Op::Max))))?
        }
    }
}

/// An expression without the `inner` names that is at least `result` for all their values.
fn upper_bound(
    result: &Expr,
    variable: usize,
    inner: &[Range],
    variables: &[Interval],
    signed: &[Field],
) -> Option<Expr> {
    let small = |expr: Expr| (expr.nodes().len() <= MAX_NODES).then_some(expr);
    let sum = small(result.clone())?.linear();
    // A part that goes up and down, but never far, counts at its extreme.
    let steady = sum.terms.iter().fold(
        Linear::constant(sum.constant.clone()),
        |steady, (part, factor)| {
            let bounds = part.bounds(variables);
            let wavers = match part {
                Expr::Var(_) => false,
                _ if part.mentions(|other| other == variable) => {
                    part.is_boolean() || matches!(part, Expr::Binary(Op::Mod | Op::BitAnd, ..))
                }
                _ => part.mentions(|other| other > variable) && bounds.bits().is_some(),
            };
            let extreme = if factor.is_negative() {
                bounds.low
            } else {
                bounds.high
            }
            .filter(|_| wavers);
            steady.plus_times(
                factor,
                &extreme.map_or_else(|| Linear::unknown(part.clone()), Linear::constant),
            )
        },
    );
    inner
        .iter()
        .rev()
        .try_fold(Expr::sum(&steady), |most, range| {
            let mut analysis = Analysis {
                variable: range.variable,
                variables,
                start: None,
            };
            let trend = analysis
                .trend(&most)
                .filter(|_| analysis.start <= variables[range.variable].low)?;
            let (from, to) = ends(range, signed)?;
            let extreme = if matches!(trend, Trend::Moves { rising: true, .. }) {
                to?
            } else {
                from
            };
            let budget = Budget::of_steps(MAX_NODES as u64);
            small(most.substitute(range.variable, &extreme, &budget).ok()?)
        })
}

/// What a value does as one variable grows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trend {
    Flat,
    Moves { rising: bool, unbounded: bool },
}

impl Trend {
    fn is_unbounded(self) -> bool {
        matches!(
            self,
            Self::Moves {
                unbounded: true,
                ..
            }
        )
    }

    fn flipped(self, flip: bool) -> Self {
        match self {
            Self::Moves { rising, unbounded } => Self::Moves {
                rising: rising != flip,
                unbounded,
            },
            Self::Flat => Self::Flat,
        }
    }

    /// The direction that both share, if they do, with `unbounded` told whether it is upwards.
    fn with(self, other: Self, unbounded: impl Fn(bool) -> bool) -> Option<Self> {
        match (self, other) {
            (Self::Flat, Self::Flat) => Some(Self::Flat),
            (Self::Moves { rising: a, .. }, Self::Moves { rising: b, .. }) if a != b => None,
            (Self::Moves { rising, .. }, _) | (_, Self::Moves { rising, .. }) => {
                Some(Self::Moves {
                    rising,
                    unbounded: unbounded(rising),
                })
            }
        }
    }
}

struct Analysis<'a> {
    variable: usize,
    variables: &'a [Interval],
    /// The trends found hold only from this value of the variable on.
    start: Option<Int>,
}

impl Analysis<'_> {
    fn trend(&mut self, expr: &Expr) -> Option<Trend> {
        if let Some(coefficients) = self.polynomial(expr) {
            return Some(self.polynomial_trend(&coefficients));
        }
        let sum = expr.linear();
        if sum != Linear::unknown(expr.clone()) {
            return sum
                .terms
                .iter()
                .try_fold(Trend::Flat, |total, (part, factor)| {
                    let trend = self.trend(part)?.flipped(factor.is_negative());
                    total.with(trend, |_| total.is_unbounded() || trend.is_unbounded())
                });
        }
        let variables = self.variables;
        let at_least = |expr: &Expr, low: i64| expr.bounds(variables).never_below(low);
        match expr {
            Expr::Unary(Unary::Abs, operand) if at_least(operand, 0) => self.trend(operand),
            Expr::If(parts) if self.trend(&parts[0])? == Trend::Flat => {
                let (a, b) = (self.trend(&parts[1])?, self.trend(&parts[2])?);
                a.with(b, |_| a.is_unbounded() && b.is_unbounded())
            }
            Expr::Binary(op, left, right) => {
                let (a, b) = (self.trend(left)?, self.trend(right)?);
                let (a_soars, b_soars) = (a.is_unbounded(), b.is_unbounded());
                let natural = at_least(left, 0) && at_least(right, 0);
                let rising = |unbounded: bool| {
                    a.with(b, |_| unbounded)
                        .filter(|trend| !matches!(trend, Trend::Moves { rising: false, .. }))
                };
                match op {
                    Op::Div | Op::Shr if b == Trend::Flat && at_least(right, 0) => Some(a),
                    Op::Mul if b == Trend::Flat && at_least(right, 1) => Some(a),
                    Op::Mul if natural => {
                        rising((a_soars && at_least(right, 1)) || (b_soars && at_least(left, 1)))
                    }
                    Op::Shl if natural => rising(a_soars || (b_soars && at_least(left, 1))),
                    Op::Pow if natural && (at_least(left, 1) || b == Trend::Flat) => {
                        rising((a_soars && at_least(right, 1)) || (b_soars && at_least(left, 2)))
                    }
                    Op::Min | Op::Max => a.with(b, |up| {
                        if up == (*op == Op::Max) {
                            a_soars || b_soars
                        } else {
                            a_soars && b_soars
                        }
                    }),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn polynomial_trend(&mut self, coefficients: &[Option<Int>]) -> Trend {
        let powers = || {
            coefficients
                .iter()
                .enumerate()
                .skip(1)
                .filter_map(|(power, factor)| {
                    Some((power, factor.as_ref().filter(|factor| !factor.is_zero())?))
                })
        };
        let Some((degree, leading)) = powers().next_back() else {
            return Trend::Flat;
        };
        if degree > 1 {
            // From here on the derivative's leading term outweighs the terms of the other sign.
            let opposed =
                powers().filter(|(_, factor)| factor.is_negative() != leading.is_negative());
            let start = opposed.fold(Int::ZERO, |sum, (power, factor)| {
                &sum + &(&factor.abs() * &power.into())
            });
            self.start = self.start.take().max(Some(start));
        }
        Trend::Moves {
            rising: leading.is_positive(),
            unbounded: true,
        }
    }

    /// The coefficients by power of the variable. Only the first may be unknown.
    fn polynomial(&self, expr: &Expr) -> Option<Vec<Option<Int>>> {
        let known = |value: i64| Some(Int::from(value));
        let add = |a: &Option<Int>, b: Option<Int>| Some(a.as_ref()? + &b?);
        let times = |a: &[Option<Int>], b: &[Option<Int>]| {
            let mut product = vec![known(0); a.len() + b.len() - 1];
            for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
                product[i + j] = add(
                    &product[i + j],
                    a[i].as_ref().zip(b[j].as_ref()).map(|(a, b)| a * b),
                );
            }
            let small =
                |factor: &Option<Int>| factor.as_ref().is_some_and(|factor| factor.bits() <= 4096);
            (product.len() <= MAX_DEGREE + 1 && product[1..].iter().all(small)).then_some(product)
        };
        match expr {
            _ if !expr.mentions(|variable| variable == self.variable) => {
                Some(vec![expr.as_int().cloned()])
            }
            Expr::Var(_) => Some(vec![known(0), known(1)]),
            Expr::Unary(Unary::Neg, operand) => times(&self.polynomial(operand)?, &[known(-1)]),
            Expr::Binary(Op::Mul, left, right) => {
                times(&self.polynomial(left)?, &self.polynomial(right)?)
            }
            Expr::Binary(Op::Pow, base, exponent) => {
                let (base, exponent) = (
                    self.polynomial(base)?,
                    exponent
                        .as_int()?
                        .index()
                        .filter(|&power| power <= MAX_DEGREE)?,
                );
                (0..exponent).try_fold(vec![known(1)], |power, _| times(&power, &base))
            }
            Expr::Binary(op @ (Op::Add | Op::Sub), left, right) => {
                let mut sum = self.polynomial(left)?;
                let other = times(
                    &self.polynomial(right)?,
                    &[known(if *op == Op::Add { 1 } else { -1 })],
                )?;
                sum.resize(sum.len().max(other.len()), known(0));
                sum.iter_mut()
                    .zip(other)
                    .for_each(|(sum, other)| *sum = add(sum, other));
                Some(sum)
            }
            _ => None,
        }
    }
}
