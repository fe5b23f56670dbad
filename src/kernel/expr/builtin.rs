//! The functions of the notation, one row each.
//!
//! The parser, the printer, bounds, the analyses of failure, batches and costs all go by the row. A prover
//! refuses a function that it does not name, and an exported program takes the helper of the row's name.

use num_integer::Integer;

use super::{Expr, Op};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::primes;

/// A function from numbers to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Builtin {
    Prime,
    Isqrt,
    Gcd,
    Lcm,
    BitLength,
    BitCount,
}

pub(crate) struct BuiltinRow {
    pub name: &'static str,
    pub arity: usize,
    pub value: fn(&[Int]) -> Result<Int>,
    /// The same for many calls at once, if it is quick in machine words.
    pub columns: Option<OnColumns>,
    pub domain: Domain,
    /// Whether the value is true or false, and not a count.
    pub is_truth: bool,
    /// Holds the value wherever the arguments are in these intervals and in the domain.
    pub bounds: fn(&[Interval]) -> Interval,
    pub cost: CallCost,
}

/// Is given a column for each argument, and puts the values in place of the first.
type OnColumns = fn(&mut [i64], &[&[i64]]);

/// The arguments for which a function has a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Domain {
    /// The precondition: no argument is below this.
    pub least: Option<i64>,
    /// Whether we refuse to work it out for large numbers, though it has a value there.
    pub is_capped: bool,
}

const EVERYWHERE: Domain = Domain {
    least: None,
    is_capped: false,
};

/// What a call takes in an exported program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CallCost {
    /// In steps of about a nanosecond.
    Steps(f64),
    /// As much as factoring its arguments, for which a program may fill a sieve.
    Factoring,
}

impl Builtin {
    pub const ALL: &[Self] = &[
        Self::Prime,
        Self::Isqrt,
        Self::Gcd,
        Self::Lcm,
        Self::BitLength,
        Self::BitCount,
    ];

    pub fn row(self) -> &'static BuiltinRow {
        match self {
            Self::Prime => &BuiltinRow {
                name: "prime",
                arity: 1,
                value: |of| is_prime(&of[0]).map(Int::from),
                columns: None,
                domain: Domain {
                    least: None,
                    is_capped: true,
                },
                is_truth: true,
                bounds: |_| Interval::new(0, 1),
                cost: CallCost::Factoring,
            },
            Self::Isqrt => &BuiltinRow {
                name: "isqrt",
                arity: 1,
                value: |of| square_root(&of[0]),
                columns: Some(|column, _| column.iter_mut().for_each(|n| *n = n.isqrt())),
                domain: Domain {
                    least: Some(0),
                    is_capped: false,
                },
                is_truth: false,
                bounds: |of| {
                    let root = |end: &Int| square_root(end).unwrap_or_default();
                    Interval {
                        low: Some(of[0].low.as_ref().map_or(Int::ZERO, root)),
                        high: of[0].high.as_ref().map(root),
                    }
                },
                cost: CallCost::Steps(30.0),
            },
            Self::Gcd => &BuiltinRow {
                name: "gcd",
                arity: 2,
                value: |of| gcd(&of[0], &of[1]),
                columns: Some(|column, rest| {
                    column.iter_mut().zip(rest[0]).for_each(|(a, b)| {
                        *a = primes::gcd(a.unsigned_abs(), b.unsigned_abs()) as i64
                    })
                }),
                domain: EVERYWHERE,
                is_truth: false,
                bounds: |of| {
                    let is_positive = |one: &&Interval| one.never_below(1);
                    let sizes = greatest_size(&of[0]).zip(greatest_size(&of[1]));
                    let highs = of.iter().filter(is_positive).filter_map(greatest_size);
                    Interval {
                        low: Some(of.iter().any(|one| is_positive(&one)).into()),
                        high: highs.chain(sizes.map(|(a, b)| a.max(b))).min(),
                    }
                },
                cost: CallCost::Steps(100.0),
            },
            Self::Lcm => &BuiltinRow {
                name: "lcm",
                arity: 2,
                value: |of| lcm(&of[0], &of[1]),
                columns: Some(|column, rest| {
                    column
                        .iter_mut()
                        .zip(rest[0])
                        .for_each(|(a, b)| *a = a.lcm(b))
                }),
                domain: EVERYWHERE,
                is_truth: false,
                bounds: |of| {
                    let sizes = greatest_size(&of[0]).zip(greatest_size(&of[1]));
                    let sizes = sizes.filter(|(a, b)| a.bits() + b.bits() <= MAX_GCD_BITS);
                    Interval {
                        low: Some(of.iter().all(|one| one.never_below(1)).into()),
                        high: sizes.map(|(a, b)| &a * &b),
                    }
                },
                cost: CallCost::Steps(100.0),
            },
            Self::BitLength => &BuiltinRow {
                name: "bit_length",
                arity: 1,
                value: |of| Ok(of[0].bits().into()),
                columns: Some(|column, _| {
                    column
                        .iter_mut()
                        .for_each(|n| *n = 64 - i64::from(n.unsigned_abs().leading_zeros()))
                }),
                domain: EVERYWHERE,
                is_truth: false,
                bounds: up_to_its_bits,
                cost: CallCost::Steps(30.0),
            },
            Self::BitCount => &BuiltinRow {
                name: "bit_count",
                arity: 1,
                value: |of| {
                    Ok(Int::Small(match &of[0] {
                        Int::Small(n) => n.unsigned_abs().count_ones().into(),
                        Int::Big(n) => n.magnitude().count_ones() as i64,
                    }))
                },
                columns: Some(|column, _| {
                    column
                        .iter_mut()
                        .for_each(|n| *n = n.unsigned_abs().count_ones().into())
                }),
                domain: EVERYWHERE,
                is_truth: false,
                bounds: up_to_its_bits,
                cost: CallCost::Steps(30.0),
            },
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|one| one.row().name == name)
    }

    /// The call, with as many arguments as the row says.
    pub fn of(self, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::Call(self, arguments.into_iter().collect())
    }

    /// Holds just where these arguments are in the domain.
    pub fn precondition(self, arguments: &[Expr]) -> Expr {
        let Some(least) = self.row().domain.least else {
            return Expr::TRUE;
        };
        Expr::all(arguments.iter().map(|one| one.clone().with(Op::Ge, least)))
    }

    /// Whether every call has a value.
    pub fn is_total(self) -> bool {
        let domain = self.row().domain;
        domain.least.is_none() && !domain.is_capped
    }
}

/// A function from a number `n` to a list of at most `n` members, each from 1 to `n`. Bounds rest on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ListBuiltin {
    /// In rising order; none of a number below 1.
    Divisors,
    /// The primes, with repeats and in rising order; none of a number below 2.
    Factors,
}

pub(crate) struct ListBuiltinRow {
    pub name: &'static str,
    /// It may refuse a large number.
    pub members: fn(&Int, &Budget) -> Result<Vec<i64>>,
    /// About how long the list gets for numbers up to this size.
    pub length: fn(f64) -> f64,
    pub cost: CallCost,
}

impl ListBuiltin {
    pub const ALL: &[Self] = &[Self::Divisors, Self::Factors];

    pub fn row(self) -> &'static ListBuiltinRow {
        match self {
            Self::Divisors => &ListBuiltinRow {
                name: "divisors",
                members: divisors,
                length: |size| 3.5 * size.cbrt(),
                cost: CallCost::Factoring,
            },
            Self::Factors => &ListBuiltinRow {
                name: "factors",
                members: |number, budget| match number.is_positive() {
                    true => number.prime_factors(budget),
                    false => Ok(Vec::new()),
                },
                length: |size| size.max(1.0).log2(),
                cost: CallCost::Factoring,
            },
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|one| one.row().name == name)
    }
}

fn greatest_size(interval: &Interval) -> Option<Int> {
    Some(
        interval
            .low
            .as_ref()?
            .abs()
            .max(interval.high.as_ref()?.abs()),
    )
}

fn up_to_its_bits(of: &[Interval]) -> Interval {
    Interval {
        low: Some(of[0].never_below(1).into()),
        high: of[0].bits().map(Int::from),
    }
}

/// The most binary digits in the smaller number of a `gcd`, whose time grows as their square.
const MAX_GCD_BITS: usize = 1 << 14;

pub(super) fn gcd(a: &Int, b: &Int) -> Result<Int> {
    let (a, b) = (a.abs(), b.abs());
    let (smaller, larger) = if a < b { (a, b) } else { (b, a) };
    match (&smaller, &larger) {
        (Int::Small(0), _) => Ok(larger),
        (Int::Small(a), Int::Small(b)) => Ok(a.gcd(b).into()),
        _ if smaller.bits() > MAX_GCD_BITS => Err(Error::input(
            "`gcd` and `lcm` are limited to 2^14 bits in the smaller number",
        )),
        _ => Ok(smaller.big().gcd(&larger.mod_floor(&smaller).big()).into()),
    }
}

pub(super) fn lcm(a: &Int, b: &Int) -> Result<Int> {
    match gcd(a, b)? {
        Int::Small(0) => Ok(Int::ZERO),
        common => Op::Mul.apply(&a.div_floor(&common).abs(), &b.abs()),
    }
}

fn square_root(number: &Int) -> Result<Int> {
    if number.is_negative() {
        return Err(Error::input("the square root of a negative number"));
    }
    Ok(number.isqrt())
}

fn is_prime(number: &Int) -> Result<bool> {
    if number.is_negative() {
        return Ok(false);
    }
    u64::try_from(number.big().as_ref())
        .map(primes::is_prime)
        .map_err(|_| Error::input("prime() is limited to numbers below 2^64"))
}

fn divisors(number: &Int, budget: &Budget) -> Result<Vec<i64>> {
    let mut divisors: Vec<i64> = Vec::new();
    if number.is_positive() {
        primes::add_divisors(&number.prime_factors(budget)?, &mut divisors);
    }
    budget.spend(divisors.len()).map(|()| divisors)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::config;

    proptest! {
        #![proptest_config(config(500))]

        /// Each argument comes with the room below and above it in its interval.
        #[test]
        fn each_part_of_a_row_agrees_with_its_value(drawn in vec((-20..200_i64, 0..30_i64, 0..30_i64), 4)) {
            for builtin in Builtin::ALL {
                let row = builtin.row();
                let drawn = &drawn[..row.arity];
                let arguments: Vec<Int> = drawn.iter().map(|one| one.0.into()).collect();
                let constants: Vec<Expr> = arguments.iter().cloned().map(Expr::Const).collect();
                let is_defined = builtin.precondition(&constants).holds(&[], &Budget::default()).unwrap();
                let value = (row.value)(&arguments);
                prop_assert_eq!(value.is_ok(), is_defined, "{}", row.name);
                let Ok(value) = value else { continue };

                let around: Vec<Interval> = drawn.iter().map(|(n, below, above)| Interval::new(n - below, n + above)).collect();
                prop_assert!((row.bounds)(&around).contains(&value), "{}", row.name);
                prop_assert!((row.bounds)(&vec![Interval::default(); row.arity]).contains(&value), "{}", row.name);
                prop_assert!(!row.is_truth || Interval::new(0, 1).contains(&value), "{}", row.name);
                if let Some(columns) = row.columns {
                    let mut first = [drawn[0].0];
                    let rest: Vec<&[i64]> = drawn[1..].iter().map(|one| std::slice::from_ref(&one.0)).collect();
                    columns(&mut first, &rest);
                    prop_assert_eq!(Int::from(first[0]), value, "{}", row.name);
                }
            }
        }
    }

    #[test]
    fn a_list_stays_within_its_argument() {
        for row in ListBuiltin::ALL.iter().map(|builtin| builtin.row()) {
            for n in -3..200_i64 {
                let members = (row.members)(&n.into(), &Budget::default()).unwrap();
                assert!(members.len() as i64 <= n.max(0), "{}({n})", row.name);
                assert!(
                    members.iter().all(|member| (1..=n).contains(member)),
                    "{}({n})",
                    row.name
                );
            }
        }
    }
}
