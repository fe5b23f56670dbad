//! Numbers of the form D·m + S for a unit m, where S is known to be within a few units of 0.

use crate::base::error::Error;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::Expr;

/// What stops a rewrite. All but a refusal can be mended, and the rewrite begun again.
#[derive(Clone, Debug)]
pub(super) enum Snag {
    /// This variable has to be bounded in units, or else divided.
    Variable(usize),
    /// This positive constant has to be divided.
    Constant(Int),
    Refusal(Error),
}

pub(super) type Attempt<T> = Result<T, Snag>;

impl From<Error> for Snag {
    fn from(error: Error) -> Self {
        Self::Refusal(error)
    }
}

pub(super) fn refusal(reason: &str) -> Snag {
    Error::undecided(reason).into()
}

/// `units·m + ones`.
#[derive(Clone, Debug, Default)]
pub(super) struct Bound {
    pub units: Int,
    pub ones: Int,
}

impl Bound {
    pub fn new(units: impl Into<Int>, ones: impl Into<Int>) -> Self {
        Self {
            units: units.into(),
            ones: ones.into(),
        }
    }

    fn plus_times(&self, factor: &Int, other: &Self) -> Self {
        Self {
            units: &self.units + &(factor * &other.units),
            ones: &self.ones + &(factor * &other.ones),
        }
    }
}

/// `quotient·m + rest + offset`.
#[derive(Clone, Debug)]
pub(super) struct DivMod {
    pub quotient: Linear<Expr>,
    pub rest: Linear<Expr>,
    /// The least and the most that `rest` can be, or why that is not known.
    pub range: Attempt<[Bound; 2]>,
    pub offset: Int,
}

impl DivMod {
    pub fn constant(offset: impl Into<Int>) -> Self {
        Self {
            quotient: Linear::constant(Int::ZERO),
            rest: Linear::constant(Int::ZERO),
            range: Ok(Default::default()),
            offset: offset.into(),
        }
    }

    /// A number with no quotient.
    pub fn plain(rest: &Expr, range: Attempt<[Bound; 2]>) -> Self {
        match rest.as_int() {
            Some(constant) => Self::constant(constant.clone()),
            None => Self {
                rest: rest.linear(),
                range,
                ..Self::constant(0)
            },
        }
    }

    /// `quotient·m + remainder`, where 0 <= remainder < m.
    pub fn divided(quotient: Linear<Expr>, remainder: Linear<Expr>) -> Self {
        Self {
            quotient,
            rest: remainder,
            range: Ok([Bound::new(0, 0), Bound::new(1, -1)]),
            offset: Int::ZERO,
        }
    }

    /// `count·m`.
    pub fn units(count: Linear<Expr>) -> Self {
        Self {
            quotient: count,
            ..Self::constant(0)
        }
    }

    /// `self + factor × other`.
    pub fn plus_times(self, factor: impl Into<Int>, other: &Self) -> Self {
        let factor: &Int = &factor.into();
        let range = self.range.and_then(|[low, high]| {
            let [least, most] = other.range.clone()?;
            let (least, most) = if factor.is_negative() {
                (most, least)
            } else {
                (least, most)
            };
            Ok([
                low.plus_times(factor, &least),
                high.plus_times(factor, &most),
            ])
        });
        let rest = self.rest.plus_times(factor, &other.rest);
        let offset = &self.offset + &(factor * &other.offset);
        let quotient = self.quotient.plus_times(factor, &other.quotient);
        match rest.as_constant() {
            Some(constant) => Self {
                quotient,
                ..Self::constant(&offset + constant)
            },
            None => Self {
                quotient,
                rest,
                range,
                offset,
            },
        }
    }

    pub fn times(&self, factor: impl Into<Int>) -> Self {
        Self::constant(0).plus_times(factor, self)
    }

    pub fn as_constant(&self) -> Option<Int> {
        let constant = self.rest.as_constant()? + &self.offset;
        self.quotient.as_constant()?.is_zero().then_some(constant)
    }

    /// The same number as a sum with no product, if its quotient is a constant.
    pub fn as_sum(&self, unit: &Linear<Expr>) -> Option<Linear<Expr>> {
        let sum = self
            .rest
            .clone()
            .plus_times(self.quotient.as_constant()?, unit);
        Some(sum.plus(&Linear::constant(self.offset.clone())))
    }
}

/// A value that depends on some linear conditions.
#[derive(Clone, Debug)]
pub(super) enum Piecewise {
    One(DivMod),
    If(Expr, Box<[Piecewise; 2]>),
}

impl Piecewise {
    pub fn either(condition: Expr, then: Self, otherwise: Self) -> Self {
        match condition.as_bool() {
            Some(true) => then,
            Some(false) => otherwise,
            None => Self::If(condition, Box::new([then, otherwise])),
        }
    }

    /// The first of the cases whose condition holds. That of the last need not be tested.
    pub fn first_of(mut cases: Vec<(Expr, Self)>) -> Self {
        let last = cases
            .pop()
            .map_or(Self::One(DivMod::constant(0)), |last| last.1);
        cases
            .into_iter()
            .rev()
            .fold(last, |later, (condition, case)| {
                Self::either(condition, case, later)
            })
    }

    /// The cases that `next` makes of each value.
    pub fn then(&self, next: &dyn Fn(&DivMod) -> Attempt<Self>) -> Attempt<Self> {
        match self {
            Self::One(value) => next(value),
            Self::If(condition, sides) => Ok(Self::either(
                condition.clone(),
                sides[0].then(next)?,
                sides[1].then(next)?,
            )),
        }
    }

    /// True where the value passes `test`.
    pub fn test(&self, test: &dyn Fn(&DivMod) -> Attempt<Expr>) -> Attempt<Expr> {
        match self {
            Self::One(value) => test(value),
            Self::If(condition, sides) => Ok(condition
                .clone()
                .choose(sides[0].test(test)?, sides[1].test(test)?)),
        }
    }
}
