//! What follows from some conditions: the range of an expression, and whether it can fail.
//!
//! The conditions are kept as a union of polyhedra. A part that is not linear counts as an unknown,
//! tied to its operands by inequalities that always hold. Whatever cannot be put so is forgotten, so
//! every answer errs towards "may be".

use super::conditions::{list_precondition, precondition};
use super::intervals::{Bounds, ListBounds};
use super::polyhedron::{Greatest, Polyhedron};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::{Builtin, Expr, Fold, List, Op, Unary};

/// A choice that would make more polyhedra than this is forgotten.
const MAX_BRANCHES: usize = 32;

#[derive(Clone)]
pub(crate) struct Facts<'a> {
    branches: Vec<Polyhedron>,
    lists: &'a [ListBounds],
    budget: &'a Budget,
}

impl<'a> Facts<'a> {
    pub fn new(lists: &'a [ListBounds], budget: &'a Budget) -> Self {
        Self {
            branches: vec![Polyhedron::default()],
            lists,
            budget,
        }
    }

    pub fn with(&self, condition: &Expr) -> Result<Self> {
        let mut more = self.clone();
        more.assume(condition)?;
        Ok(more)
    }

    pub fn within(&self, term: &Expr, bounds: &Interval) -> Result<Self> {
        self.with(&Expr::all(bounds.conditions(term)))
    }

    pub fn is_impossible(&self) -> Result<bool> {
        Ok(self.range(&Expr::int(0))?.is_none())
    }

    pub fn implies(&self, condition: &Expr) -> Result<bool> {
        self.with(&!condition.clone())?.is_impossible()
    }

    /// Holds every value of `expr`, unless the facts are impossible.
    pub fn range(&self, expr: &Expr) -> Result<Option<Interval>> {
        let mut facts = self.clone();
        facts.introduce(expr)?;
        facts.known_range(expr)
    }

    /// `condition` without the parts that the facts settle.
    pub fn simplify(&self, condition: &Expr) -> Result<Expr> {
        Ok(match condition {
            Expr::And(parts) | Expr::Or(parts) => {
                let is_and = matches!(condition, Expr::And(_));
                let mut facts = self.clone();
                let mut kept: Vec<Expr> = Vec::new();
                for part in parts {
                    kept.push(facts.simplify(part)?);
                    facts.assume(&if is_and { part.clone() } else { !part.clone() })?;
                }
                if is_and {
                    Expr::all(kept)
                } else {
                    Expr::any(kept)
                }
            }
            _ if self.implies(condition)? => Expr::TRUE,
            _ if self.with(condition)?.is_impossible()? => Expr::FALSE,
            _ => condition.clone(),
        })
    }

    /// Whether `expr` is sure to have a value: no division by zero, no index outside its list, and so on.
    pub fn is_safe(&self, expr: &Expr) -> Result<bool> {
        if expr.is_total() {
            return Ok(true);
        }
        let needs = match expr {
            Expr::And(parts) | Expr::Or(parts) => {
                let mut facts = self.clone();
                for part in parts {
                    if !facts.is_safe(part)? {
                        return Ok(false);
                    }
                    facts.assume(&if matches!(expr, Expr::And(_)) {
                        part.clone()
                    } else {
                        !part.clone()
                    })?;
                }
                return Ok(true);
            }
            Expr::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                return Ok(self.is_safe(condition)?
                    && self.with(condition)?.is_safe(then)?
                    && self.with(&!condition.clone())?.is_safe(otherwise)?);
            }
            _ => Expr::all(
                expr.lists()
                    .into_iter()
                    .map(list_precondition)
                    .chain([precondition(expr)]),
            ),
        };
        Ok(self.are_safe(expr.children())? && self.implies(&needs)?)
    }

    pub fn are_safe<'e>(&self, all: impl IntoIterator<Item = &'e Expr>) -> Result<bool> {
        for expr in all {
            if !self.is_safe(expr)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Holds every member of `list`.
    pub fn members(&self, list: &List) -> Result<Interval> {
        let range = |expr: &Expr| Ok(self.range(expr)?.unwrap_or(Interval::new(0, 0)));
        Ok(match list {
            List::Items(items) => {
                let all: Vec<Interval> = items.iter().map(range).collect::<Result<_>>()?;
                all.into_iter()
                    .reduce(Interval::union)
                    .unwrap_or(Interval::new(0, 0))
            }
            List::Call(_, number) => Interval {
                low: Some(Int::ONE),
                high: range(number)?.high,
            },
            List::Range([start, stop, _]) => range(start)?.union(range(stop)?),
            _ => self.of_list(list).members,
        })
    }

    fn of_list(&self, list: &List) -> ListBounds {
        Bounds::new(&[], self.lists).of_list(list)
    }

    fn assume(&mut self, condition: &Expr) -> Result<()> {
        match condition {
            Expr::Const(value) if value.is_zero() => self.branches.clear(),
            Expr::Const(_) => {}
            Expr::And(parts) => parts.iter().try_for_each(|part| self.assume(part))?,
            Expr::Or(parts) => {
                self.split(parts.len(), |index, facts| facts.assume(&parts[index]))?
            }
            Expr::If(parts) => self.split(2, |index, facts| {
                facts.assume(&if index == 0 {
                    parts[0].clone()
                } else {
                    !parts[0].clone()
                })?;
                facts.assume(&parts[1 + index])
            })?,
            Expr::Unary(Unary::Not, operand) if !operand.is_boolean() => {
                self.assume(&(**operand).clone().with(Op::Eq, 0))?
            }
            Expr::Unary(Unary::Not, operand) => match !(**operand).clone() {
                Expr::Unary(Unary::Not, _) => {}
                pushed_inwards => self.assume(&pushed_inwards)?,
            },
            Expr::Call(Builtin::Prime, arguments) => {
                self.assume(&arguments[0].clone().with(Op::Ge, 2))?
            }
            Expr::In(term, members) => {
                let hull = Interval {
                    low: members.first().cloned(),
                    high: members.last().cloned(),
                };
                self.assume(&Expr::all(hull.conditions(term)))?;
            }
            Expr::Binary(Op::Ne, left, right) => {
                let sides = [Op::Lt, Op::Gt].map(|op| (**left).clone().op(op, (**right).clone()));
                self.assume(&Expr::Or(sides.into()))?;
            }
            Expr::Binary(op, left, right) if op.is_comparison() => {
                self.introduce(left)?;
                self.introduce(right)?;
                self.require(condition);
            }
            Expr::Fold(Fold::Any | Fold::All, _)
            | Expr::Compare(..)
            | Expr::Defined(_)
            | Expr::Ask(_) => {}
            _ => self.assume(&condition.clone().with(Op::Ne, 0))?,
        }
        Ok(())
    }

    /// Keeps what one of `count` alternatives allows, each of which `narrow` adds.
    fn split(
        &mut self,
        count: usize,
        narrow: impl Fn(usize, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut branches: Vec<Polyhedron> = Vec::new();
        for index in 0..count {
            let mut facts = self.clone();
            narrow(index, &mut facts)?;
            for branch in facts.branches {
                if !matches!(
                    branch.greatest(&Expr::int(0).linear(), self.budget)?,
                    Greatest::Impossible
                ) {
                    branches.push(branch);
                }
            }
            if branches.len() > MAX_BRANCHES {
                return Ok(());
            }
        }
        self.branches = branches;
        Ok(())
    }

    fn require(&mut self, comparison: &Expr) {
        for sum in comparison.inequalities().unwrap_or_default() {
            self.branches
                .iter_mut()
                .for_each(|branch| branch.require(sum.clone()));
        }
    }

    fn known_range(&self, expr: &Expr) -> Result<Option<Interval>> {
        let sum = expr.linear();
        let mut range: Option<Interval> = None;
        for branch in &self.branches {
            let mut ends: [Option<Int>; 2] = Default::default();
            let mut is_possible = true;
            for (end, sign) in ends.iter_mut().zip([-1, 1].map(Int::from)) {
                match branch.greatest(&sum.times(&sign), self.budget)? {
                    Greatest::Impossible => is_possible = false,
                    Greatest::AtMost(bound) => *end = Some(&bound * &sign),
                    Greatest::Unbounded => {}
                }
            }
            let [low, high] = ends;
            let own = Interval { low, high };
            if is_possible && !own.is_empty() {
                range = Some(range.map_or(own.clone(), |range| range.union(own)));
            }
        }
        Ok(range)
    }

    /// Ties each part of `expr` that is not linear to its operands.
    fn introduce(&mut self, expr: &Expr) -> Result<()> {
        for part in expr.linear().terms.keys() {
            let either = |condition: Expr, then: &Expr, otherwise: &Expr| {
                [condition, then.clone(), otherwise.clone()]
            };
            match part {
                Expr::Var(_) | Expr::Bound(_) => {}
                Expr::If(parts) => self.introduce_choice(part, parts)?,
                Expr::Binary(op @ (Op::Min | Op::Max), left, right) => {
                    let order = if *op == Op::Min { Op::Le } else { Op::Ge };
                    self.introduce_choice(
                        part,
                        &either((**left).clone().op(order, (**right).clone()), left, right),
                    )?;
                }
                Expr::Unary(Unary::Abs, operand) => {
                    let negated = (**operand).clone().apply(Unary::Neg);
                    self.introduce_choice(
                        part,
                        &either((**operand).clone().with(Op::Ge, 0), operand, &negated),
                    )?;
                }
                Expr::Binary(op, left, right) if !op.is_comparison() => {
                    let ranges = [self.operand(left)?, self.operand(right)?];
                    self.bound(part, &Expr::Var(0).op(*op, Expr::Var(1)).bounds(&ranges));
                    relations(part, *op, [left, right], &ranges)
                        .iter()
                        .for_each(|relation| self.require(relation));
                }
                Expr::Call(builtin, arguments) if !part.is_boolean() => {
                    let ranges: Vec<Interval> = arguments
                        .iter()
                        .map(|one| self.operand(one))
                        .collect::<Result<_>>()?;
                    self.bound(part, &(builtin.row().bounds)(&ranges));
                    if *builtin == Builtin::Isqrt {
                        let twice = part.clone().with(Op::Mul, 2);
                        self.require(&twice.op(Op::Le, arguments[0].clone() + Expr::int(1)));
                    }
                }
                _ => self.bound(part, &Bounds::new(&[], self.lists).of(part)),
            }
        }
        Ok(())
    }

    fn introduce_choice(
        &mut self,
        part: &Expr,
        [condition, then, otherwise]: &[Expr; 3],
    ) -> Result<()> {
        self.split(2, |index, facts| {
            facts.assume(&if index == 0 {
                condition.clone()
            } else {
                !condition.clone()
            })?;
            let value = [then, otherwise][index];
            facts.introduce(value)?;
            facts.require(&part.clone().op(Op::Eq, value.clone()));
            Ok(())
        })
    }

    fn operand(&mut self, operand: &Expr) -> Result<Interval> {
        self.introduce(operand)?;
        Ok(self.known_range(operand)?.unwrap_or_default())
    }

    fn bound(&mut self, part: &Expr, bounds: &Interval) {
        bounds
            .conditions(part)
            .iter()
            .for_each(|end| self.require(end));
    }
}

/// Linear comparisons that hold between `value`, which is `left op right`, and its operands in these ranges.
fn relations(value: &Expr, op: Op, [left, right]: [&Expr; 2], ranges: &[Interval; 2]) -> Vec<Expr> {
    let at_most = |small: &Expr, large: &Expr| small.clone().op(Op::Le, large.clone());
    let times = |factor: &Int, term: &Expr| Expr::Const(factor.clone()).op(Op::Mul, term.clone());
    let are_natural = ranges.iter().all(|range| range.never_below(0));
    let [left_low, right_low] = ranges.each_ref().map(|range| range.low.clone());
    match (op, right.as_int()) {
        (Op::Div | Op::Mod, Some(divisor)) if divisor.is_positive() => {
            let [quotient, remainder] =
                [Op::Div, Op::Mod].map(|op| left.clone().op(op, right.clone()));
            let mut all = Interval::new(0, divisor - &Int::ONE).conditions(&remainder);
            all.push((times(divisor, &quotient) + remainder).op(Op::Eq, left.clone()));
            all
        }
        (Op::Div, _) if are_natural => {
            vec![at_most(&times(&right_low.unwrap_or_default(), value), left)]
        }
        (Op::Mod, _) if are_natural => vec![
            at_most(value, left),
            value.clone().op(Op::Lt, right.clone()),
        ],
        (Op::Shr, _) if are_natural => vec![at_most(
            &times(&(1 + i64::from(ranges[1].never_below(1))).into(), value),
            left,
        )],
        (Op::BitAnd, _) if are_natural => vec![at_most(value, left), at_most(value, right)],
        (Op::BitAnd, _) if ranges[0].never_below(0) => {
            vec![at_most(&Expr::int(0), value), at_most(value, left)]
        }
        (Op::BitOr, _) if are_natural => vec![at_most(left, value), at_most(right, value)],
        (Op::Pow | Op::Shl, _) if are_natural && ranges[1].never_below(1) => {
            vec![at_most(left, value)]
        }
        // The product of the operands' distances from their least values is never negative.
        (Op::Mul, _) if let (Some(a), Some(b)) = (left_low, right_low) => {
            vec![at_most(
                &(times(&b, left) + times(&a, right)),
                &(value.clone() + Expr::Const(&a * &b)),
            )]
        }
        _ => Vec::new(),
    }
}
