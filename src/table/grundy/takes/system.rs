//! Where a move on one pile exists, as linear conditions on the pile and on the parts that it leaves.

use num_integer::Integer;

use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{Move, Range};
use crate::table::step::amount;

type Sum = Linear<Expr>;

const PILE: Expr = Expr::Var(0);
/// Variables that no move has.
const PARTS: [Expr; 2] = [Expr::Var(usize::MAX - 1), Expr::Var(usize::MAX)];
/// The most cases that a move's conditions are taken apart into.
const MAX_CASES: usize = 256;

/// Conditions that must all hold.
#[derive(Clone, Default)]
pub(super) struct System {
    zeros: Vec<Sum>,
    naturals: Vec<Sum>,
}

/// `factors · (x, y) + constant >= 0`, where the factors have no common divisor.
pub(super) struct Bound {
    pub factors: [i64; 2],
    pub constant: i64,
}

impl System {
    /// The move can leave these parts just where one of the cases holds. They no longer have its names.
    /// Conditions change places and terms cancel here, so it must be a move that cannot fail.
    pub fn cases(one: &Move, parts: &[&Expr]) -> Option<Vec<Self>> {
        let named = PARTS.get(..parts.len())?.iter().zip(parts);
        let conditions = named
            .map(|(name, &part)| name.clone().op(Op::Eq, part.clone()))
            .chain(one.ranges.iter().map(Range::contains))
            .chain([one.condition.clone()]);
        let mut cases = Self::where_holds(&Expr::all(conditions))?;
        for case in &mut cases {
            for name in one.names() {
                case.eliminate(&Expr::Var(name))?;
            }
        }
        Some(cases)
    }

    fn where_holds(condition: &Expr) -> Option<Vec<Self>> {
        let any = |conditions: Vec<Expr>| Self::where_holds(&Expr::Or(conditions));
        let cases = match condition {
            Expr::Const(value) => vec![Self::default(); usize::from(!value.is_zero())],
            Expr::And(parts) => parts
                .iter()
                .try_fold(vec![Self::default()], |cases, part| {
                    let more = Self::where_holds(part)?;
                    let pairs = cases
                        .iter()
                        .flat_map(|case| more.iter().map(|other| case.and(other)));
                    (cases.len() * more.len() <= MAX_CASES).then(|| pairs.collect())
                })?,
            Expr::Or(parts) => {
                let cases = parts.iter().map(Self::where_holds);
                cases.collect::<Option<Vec<_>>>()?.concat()
            }
            Expr::In(operand, members) if members.len() <= MAX_CASES => {
                let is = |member: &Int| (**operand).clone().with(Op::Eq, member.clone());
                any(members.iter().map(is).collect())?
            }
            Expr::Unary(Unary::Not, operand) => match !(**operand).clone() {
                Expr::Unary(Unary::Not, _) => return None,
                opposite => Self::where_holds(&opposite)?,
            },
            Expr::Binary(Op::Ne, left, right) => {
                let side = |op: Op| Expr::Binary(op, left.clone(), right.clone());
                any(vec![side(Op::Lt), side(Op::Gt)])?
            }
            Expr::Binary(Op::Eq, left, right) => vec![Self {
                zeros: vec![left.linear().minus(&right.linear())],
                naturals: Vec::new(),
            }],
            _ => vec![Self {
                zeros: Vec::new(),
                naturals: condition
                    .inequalities()?
                    .into_iter()
                    .map(undivided)
                    .collect(),
            }],
        };
        (cases.len() <= MAX_CASES).then_some(cases)
    }

    fn and(&self, other: &Self) -> Self {
        Self {
            zeros: [&self.zeros[..], &other.zeros].concat(),
            naturals: [&self.naturals[..], &other.naturals].concat(),
        }
    }

    /// Solves an equation for `unknown`, and puts the solution in its place everywhere. A factor of 1 or -1 keeps it whole.
    fn eliminate(&mut self, unknown: &Expr) -> Option<()> {
        let solves = |zero: &Sum| {
            zero.terms
                .get(unknown)
                .is_some_and(|own| own.abs() == Int::ONE)
        };
        let zero = self.zeros.iter().find(|zero| solves(zero))?.clone();
        // A term that is no variable could hide the unknown.
        let is_plain = |sum: &Sum| sum.terms.keys().all(|term| matches!(term, Expr::Var(_)));
        self.zeros
            .iter()
            .chain(&self.naturals)
            .all(is_plain)
            .then(|| self.put(unknown, &zero))
    }

    fn put(&mut self, unknown: &Expr, zero: &Sum) {
        for sum in self.zeros.iter_mut().chain(&mut self.naturals) {
            if let Some(factor) = sum.terms.get(unknown) {
                *sum = sum
                    .clone()
                    .plus_times(&-&(factor * &zero.terms[unknown]), zero);
            }
        }
    }

    /// The bounds on the pile, as x, of a move that leaves nothing.
    pub fn on_the_pile(&self) -> Option<Vec<Bound>> {
        self.bounds(&[PILE])
    }

    /// If the pile exceeds the sum of `count` parts by a fixed amount: that amount, and the bounds on the parts.
    pub fn on_the_parts(mut self, count: usize) -> Option<(usize, Vec<Bound>)> {
        let parts = &PARTS[..count];
        let lost = parts
            .iter()
            .fold(PILE.linear(), |lost, part| lost.minus(&part.linear()));
        let signed = self
            .zeros
            .iter()
            .flat_map(|zero| [zero.clone(), zero.times(&Int::from(-1))]);
        let zero = signed.into_iter().find(|zero| zero.terms == lost.terms)?;
        self.put(&PILE, &zero);
        Some((
            amount(&-&zero.constant)?.try_into().ok()?,
            self.bounds(parts)?,
        ))
    }

    fn bounds(&self, unknowns: &[Expr]) -> Option<Vec<Bound>> {
        let opposites: Vec<Sum> = self
            .zeros
            .iter()
            .map(|zero| zero.times(&Int::from(-1)))
            .collect();
        let sums = self.naturals.iter().chain(&self.zeros).chain(&opposites);
        let natural: Vec<Sum> = unknowns.iter().map(Expr::linear).collect();
        sums.chain(&natural)
            .map(|sum| Bound::of(sum, unknowns))
            .collect()
    }
}

/// What `sum >= 0` says without a quotient by a constant, as in `i <= any // 2`. Any other sum stays as it is.
fn undivided(sum: Sum) -> Sum {
    let quotient = sum.terms.iter().find_map(|(term, factor)| {
        let Expr::Binary(op, dividend, by) = term else {
            return None;
        };
        let divisor = match (op, by.as_int()?.small()?) {
            (Op::Div, divisor @ 1..) => divisor,
            (Op::Shr, bits @ 0..32) => 1 << bits,
            _ => return None,
        };
        (factor.abs() == Int::ONE).then_some((term, factor, dividend, divisor))
    });
    let Some((term, factor, dividend, divisor)) = quotient else {
        return sum;
    };
    // r + e // d >= 0 just when d r + e >= 0, and r - e // d >= 0 just when d r - e + d - 1 >= 0.
    let slack = if factor.is_negative() { divisor - 1 } else { 0 };
    let mut rest = sum.clone();
    rest.terms.remove(term);
    rest.times(&divisor.into())
        .plus_times(factor, &dividend.linear())
        .plus(&Linear::constant(slack.into()))
}

impl Bound {
    fn of(sum: &Sum, unknowns: &[Expr]) -> Option<Self> {
        let mut factors: [i64; 2] = [0; 2];
        for (term, factor) in &sum.terms {
            factors[unknowns.iter().position(|unknown| unknown == term)?] = amount(factor)?;
        }
        let divisor = factors[0].gcd(&factors[1]).max(1);
        Some(Self {
            factors: factors.map(|factor| factor / divisor),
            constant: amount(&sum.constant)?.div_euclid(divisor),
        })
    }

    /// Whether it is plain that nothing is within both.
    pub fn excludes(&self, other: &Self) -> bool {
        self.factors == other.factors.map(|factor| -factor) && self.constant + other.constant < 0
    }
}
