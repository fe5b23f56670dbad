//! How large and how small an expression can get.

use super::{Expr, Op, Unary};
use crate::base::int::Int;

/// Ends longer than this many bits are dropped, so that working them out stays cheap.
const MAX_END_BITS: usize = 4096;

/// The values from `low` to `high`, both included. A missing end is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

impl Interval {
    pub fn new(low: impl Into<Int>, high: impl Into<Int>) -> Self {
        Self {
            low: Some(low.into()),
            high: Some(high.into()),
        }
    }

    pub fn at_least(low: impl Into<Int>) -> Self {
        Self {
            low: Some(low.into()),
            high: None,
        }
    }

    pub fn never_below(&self, bound: i64) -> bool {
        self.low
            .as_ref()
            .is_some_and(|low| *low >= Int::from(bound))
    }

    /// The most binary digits that a value's magnitude has.
    pub fn bits(&self) -> Option<usize> {
        Some(self.low.as_ref()?.bits().max(self.high.as_ref()?.bits()))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.zip(other.low).map(|(a, b)| a.min(b)),
            high: self.high.zip(other.high).map(|(a, b)| a.max(b)),
        }
    }

    fn negated(&self) -> Self {
        Self {
            low: self.high.as_ref().map(|high| -high),
            high: self.low.as_ref().map(|low| -low),
        }
    }

    /// For an operation that never falls as an operand rises within these intervals.
    fn rising(&self, op: Op, other: &Self) -> Self {
        let end = |a: &Option<Int>, b: &Option<Int>| {
            let (a, b) = (a.as_ref()?, b.as_ref()?);
            let affordable =
                !matches!(op, Op::Pow | Op::Shl) || *b <= Int::from(MAX_END_BITS / a.bits().max(1));
            affordable
                .then(|| op.apply(a, b).ok())?
                .filter(|end| end.bits() <= MAX_END_BITS)
        };
        Self {
            low: end(&self.low, &other.low),
            high: end(&self.high, &other.high),
        }
    }

    fn apply(&self, op: Op, other: &Self) -> Self {
        let natural = self.never_below(0) && other.never_below(0);
        let symmetric = |interval: &Self| interval.clone().union(interval.negated());
        let constant = other.low.is_some() && other.low == other.high;
        match op {
            _ if op.is_comparison() => Self::new(0, 1),
            Op::Add => self.rising(op, other),
            Op::Sub => self.rising(Op::Add, &other.negated()),
            Op::Mul | Op::Shl if natural => self.rising(op, other),
            Op::Pow if natural && (self.never_below(1) || constant) => self.rising(op, other),
            Op::Mul => symmetric(&Self {
                low: Some(Int::ZERO),
                ..symmetric(self).rising(op, &symmetric(other))
            }),
            Op::Pow | Op::Shl if other.never_below(0) => {
                let size = Self {
                    low: Some(Int::ONE),
                    ..symmetric(self).union(Self::new(1, 1))
                };
                symmetric(&size.rising(op, other))
            }
            Op::Div | Op::Shr if constant && other.never_below(1) => self.rising(op, other),
            Op::Div | Op::Shr if natural => Self {
                low: Some(Int::ZERO),
                high: self.high.clone(),
            },
            Op::Div | Op::Shr => symmetric(self),
            Op::Mod if other.never_below(0) => Self {
                low: Some(Int::ZERO),
                high: other.high.as_ref().map(|high| high - &Int::ONE),
            },
            Op::Mod => symmetric(other),
            Op::Max => Self {
                low: self.low.clone().max(other.low.clone()),
                ..self.rising(op, other)
            },
            Op::Min => self.negated().apply(Op::Max, &other.negated()).negated(),
            Op::BitAnd if constant && other.never_below(0) => Self {
                low: Some(Int::ZERO),
                high: other.high.clone(),
            },
            _ if op.is_bitwise() => {
                let high = self
                    .bits()
                    .zip(other.bits())
                    .map(|(a, b)| Int::ONE.shift_left(a.max(b)));
                Self {
                    low: if natural {
                        Some(Int::ZERO)
                    } else {
                        high.as_ref().map(|high| -high)
                    },
                    high,
                }
            }
            _ => Self::default(),
        }
    }
}

impl Expr {
    /// Contains every value that the expression takes with its variables in their intervals.
    pub fn bounds(&self, variables: &[Interval]) -> Interval {
        let bounds = |part: &Self| part.bounds(variables);
        let union = |parts: &[Self]| {
            parts
                .iter()
                .map(bounds)
                .reduce(Interval::union)
                .unwrap_or_default()
        };
        match self {
            Self::Const(value) if value.bits() > MAX_END_BITS => Interval::default(),
            Self::Const(value) => Interval::new(value.clone(), value.clone()),
            Self::Var(index) => variables[*index].clone(),
            Self::Unary(Unary::Not | Unary::Prime, _) | Self::In(..) => Interval::new(0, 1),
            Self::Unary(Unary::Neg, operand) => bounds(operand).negated(),
            Self::Unary(Unary::Abs, operand) => {
                let operand = bounds(operand);
                Interval {
                    low: Some(Int::ZERO),
                    ..operand.negated().union(operand)
                }
            }
            Self::Binary(op, left, right) => bounds(left).apply(*op, &bounds(right)),
            Self::And(parts) | Self::Or(parts) => union(parts),
            Self::If(parts) => union(&parts[1..]),
        }
    }

    /// The most binary digits that the magnitude of any part can have.
    pub fn widest(&self, variables: &[Interval]) -> Option<usize> {
        self.nodes().into_iter().try_fold(0, |widest: usize, node| {
            let members = if let Self::In(_, members) = node {
                &members[..]
            } else {
                &[]
            };
            Some(
                members
                    .iter()
                    .map(Int::bits)
                    .fold(widest.max(node.bounds(variables).bits()?), usize::max),
            )
        })
    }
}
