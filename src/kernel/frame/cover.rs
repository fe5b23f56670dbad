//! Covering a space with frames: first cases on the parameters, then one division after another.

use super::scopes::{divide, linear_part};
use super::{Frame, Space, Unit};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;
use crate::kernel::translate::set_of;

/// Past this many regions, conditions on the parameters stay inside the formulas.
const MAX_REGIONS: usize = 128;
const MAX_STAGES: usize = 3;

impl Space {
    /// Frames whose regions share out the domain, each with the linear forms of `formulas`.
    pub fn frames(&self, formulas: Vec<Formula>, budget: &Budget) -> Result<Vec<Frame>> {
        let counts = formulas.iter().map(Formula::variable_count);
        let variables = counts.fold(
            self.domain.variable_count().max(self.parameters.end),
            usize::max,
        );
        let whole = Frame {
            region: Expr::TRUE,
            stages: Vec::new(),
            variables,
            tracks: variables,
            domain: self.domain.clone(),
            formulas,
        };
        let known = linear_part(self.domain.conjuncts(), &self.parameters, budget)?;
        let known = known.exists(|track| !self.parameters.contains(&track), budget)?;
        let mut pending: Vec<(Frame, Automaton)> = vec![(
            whole.map(&|condition| condition.unrolled().as_test()),
            known,
        )];
        let mut frames: Vec<Frame> = Vec::new();
        while let Some((frame, known)) = pending.pop() {
            let has_room = frames.len() + pending.len() < MAX_REGIONS;
            match self.guard(&frame).filter(|_| has_room) {
                Some(guard) => pending.extend(frame.by_cases(guard, &known, budget)?),
                None => frames.extend(self.linearised(frame, budget)?),
            }
        }
        Ok(frames)
    }

    /// A condition on the parameters alone that may choose between divisors, or keep one from being 0.
    fn guard<'a>(&self, frame: &'a Frame) -> Option<&'a Expr> {
        if self.units(frame).is_empty() {
            return None;
        }
        let nodes = frame
            .formulas
            .iter()
            .flat_map(Formula::conditions)
            .flat_map(Expr::nodes);
        let mut tests = nodes.filter_map(|node| match node {
            Expr::If(parts) => Some(&parts[0]),
            _ => node.is_boolean().then_some(node),
        });
        tests.find(|test| {
            test.mentions(|_| true)
                && !test.mentions(|variable| !self.parameters.contains(&variable))
                && test.is_total()
                && Unit::all_in([*test], &self.parameters).is_empty()
        })
    }

    fn units(&self, frame: &Frame) -> Vec<Unit> {
        let conditions = frame.formulas.iter().flat_map(Formula::conditions);
        Unit::all_in(conditions.chain([&frame.domain]), &self.parameters)
    }

    /// Divides by one unit after another, in the first order that leaves everything linear.
    fn linearised(&self, frame: Frame, budget: &Budget) -> Result<Vec<Frame>> {
        let units = self.units(&frame);
        if units.is_empty() {
            return Ok(vec![frame]);
        }
        let mut first_error: Option<Error> = None;
        for unit in units
            .iter()
            .take(MAX_STAGES + 1)
            .filter(|_| frame.stages.len() < MAX_STAGES)
        {
            match self.by_sign(&frame, unit, budget) {
                Ok(frames) => return Ok(frames),
                Err(error) => first_error = first_error.or(Some(error)),
            }
            budget.check()?;
        }
        Err(first_error.unwrap_or_else(|| {
            Error::undecided("divisions by the parameters are nested more than three deep")
        }))
    }

    /// Only a positive unit gives coordinates. Where it is 0, a remainder would have an empty range.
    fn by_sign(&self, frame: &Frame, unit: &Unit, budget: &Budget) -> Result<Vec<Frame>> {
        let known = linear_part(frame.domain.conjuncts(), &self.parameters, budget)?;
        let mut frames: Vec<Frame> = Vec::new();
        for op in [Op::Gt, Op::Eq, Op::Lt] {
            let sign = unit.expr().with(op, 0);
            let side = known.and_where(&sign, budget)?;
            if side.is_empty() {
                continue;
            }
            let is_implied = op != Op::Eq && known.without(&side, budget)?.is_empty();
            let frame = if is_implied {
                frame.clone()
            } else {
                frame.narrowed(sign)
            };
            let next = match op {
                Op::Gt => divide(frame, unit, &side, &self.parameters, budget)?,
                Op::Lt => divide(frame, &unit.negated(), &side, &self.parameters, budget)?,
                _ => frame.map(&|condition| unit.as_zero(condition).as_test()),
            };
            frames.extend(self.linearised(next, budget)?);
        }
        Ok(frames)
    }
}

impl Frame {
    fn map(&self, change: &dyn Fn(&Expr) -> Expr) -> Self {
        Self {
            region: self.region.clone(),
            stages: self.stages.clone(),
            domain: change(&self.domain),
            formulas: self
                .formulas
                .iter()
                .map(|formula| formula.map(change))
                .collect(),
            variables: self.variables,
            tracks: self.tracks,
        }
    }

    /// The part that meets a condition on parameters which are not divided.
    fn narrowed(&self, condition: Expr) -> Self {
        Self {
            region: Expr::all([self.region.clone(), condition.clone()]),
            domain: Expr::all([self.domain.clone(), condition]),
            ..self.clone()
        }
    }

    /// The parts where `guard` fails and where it holds, each without it, and with what is then known.
    fn by_cases(
        &self,
        guard: &Expr,
        known: &Automaton,
        budget: &Budget,
    ) -> Result<Vec<(Self, Automaton)>> {
        let holds = set_of(guard, budget)?;
        let sides = [known.without(&holds, budget)?, known.and(&holds, budget)?];
        let is_split = !sides.iter().any(Automaton::is_empty);
        let mut parts: Vec<(Self, Automaton)> = Vec::new();
        for (truth, side) in [false, true]
            .into_iter()
            .zip(sides)
            .filter(|side| !side.1.is_empty())
        {
            let settle = |condition: &Expr| settled(condition, guard, truth).as_test();
            let mut part = if is_split {
                self.narrowed(if truth {
                    guard.as_test()
                } else {
                    !guard.as_test()
                })
            } else {
                self.clone()
            };
            part.formulas = self
                .formulas
                .iter()
                .map(|formula| formula.map(&settle))
                .collect();
            budget.spend(
                part.formulas
                    .iter()
                    .flat_map(Formula::conditions)
                    .map(Expr::size)
                    .sum(),
            )?;
            parts.push((part, side));
        }
        Ok(parts)
    }
}

/// What `expr` is where `guard` has this truth.
fn settled(expr: &Expr, guard: &Expr, truth: bool) -> Expr {
    expr.rewrite(&|node| match node {
        Expr::If(parts) if parts[0] == *guard => {
            Some(settled(&parts[if truth { 1 } else { 2 }], guard, truth))
        }
        _ => (node == guard && guard.is_boolean()).then(|| Expr::int(truth)),
    })
}
