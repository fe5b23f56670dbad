//! A family of moves as loops that a program can run: each with two ends, and sure not to fail.

use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::Linear;
use crate::bounds::facts::Facts;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Move, Range, Values};

/// A range that no bound is found for below 2 to this power has none.
const MAX_END_BITS: usize = 62;

#[derive(Clone)]
pub(crate) struct MoveLoops {
    pub loops: Vec<Loop>,
    /// Whether the names' values make a move.
    pub condition: Expr,
    /// The piles and parameters at the move's other end.
    pub target: Vec<Expr>,
}

#[derive(Clone)]
pub(crate) struct Loop {
    pub variable: usize,
    pub name: String,
    pub values: List,
    pub bounds: Interval,
    /// The loop ends as soon as this holds.
    pub until: Expr,
}

impl MoveLoops {
    /// The loops of `family`, unless it never gives a move. `exists` is its whole condition but for the ranges.
    pub(super) fn new(family: &Move, exists: &Expr, before: &Facts<'_>) -> Result<Option<Self>> {
        let refuse =
            |what: &str| Error::undecided(format!("the move on line {} {what}", family.line));
        let may_fail = || {
            refuse("may fail, as by a division by zero, at a position that the table would hold")
        };
        if family
            .ranges
            .iter()
            .any(|range| matches!(&range.values, Values::List(list) if list.depth() > 1))
        {
            return Err(refuse("chooses a list"));
        }
        let mut facts = before.clone();
        let mut loops: Vec<Loop> = Vec::new();
        for range in &family.ranges {
            if !facts.are_safe(range.expressions())? {
                return Err(may_fail());
            }
            let name = family.variables[range.variable].clone();
            let one = Loop::new(range, name, &mut facts)?;
            loops.push(one.ok_or_else(|| refuse("has a range that the limits do not bound"))?);
        }
        if !facts.is_safe(exists)? {
            return Err(may_fail());
        }
        let condition = facts.simplify(exists)?;

        let nest = Self {
            loops,
            condition,
            target: family.results.clone(),
        };
        Ok((!facts.with(exists)?.is_impossible()?).then_some(nest))
    }
}

impl Loop {
    /// Adds to `facts` what holds within the loop.
    fn new(range: &Range, name: String, facts: &mut Facts<'_>) -> Result<Option<Self>> {
        let listed = match &range.values {
            Values::Span { from, to } => return Self::span(range, name, from, to.clone(), facts),
            Values::Set(members) => List::Items(members.clone()),
            Values::List(list) => list.clone(),
        };
        let bounds = facts.members(&listed)?;
        *facts = within(range, facts)?;
        Ok(Some(Self {
            variable: range.variable,
            name,
            values: listed,
            bounds,
            until: Expr::FALSE,
        }))
    }

    fn span(
        range: &Range,
        name: String,
        from: &Expr,
        mut to: Option<Expr>,
        facts: &mut Facts<'_>,
    ) -> Result<Option<Self>> {
        let variable = Expr::Var(range.variable);
        let outside = facts.clone();
        *facts = facts.with(&range.contains())?;
        let mut until = match &range.cutoff {
            Some(cutoff) if facts.is_safe(cutoff)? => facts.simplify(cutoff)?,
            _ => Expr::FALSE,
        };
        if let Some(last) = last_value(&until, range.variable) {
            until = Expr::FALSE;
            to = Some(match to {
                Some(to) if !outside.implies(&last.clone().op(Op::Le, to.clone()))? => {
                    to.op(Op::Min, last)
                }
                _ => last,
            });
        }
        let first = outside.range(from)?.unwrap_or(Interval::new(0, 0));
        let end = first_sure_stop(&until, range.variable, first.high, &outside)?;
        let Some(to) = to.or(end.clone().map(Expr::Const)) else {
            return Ok(None);
        };
        let high = outside.range(&to)?.and_then(|to| to.high);
        let bounds = Interval {
            low: first.low,
            high,
        }
        .intersection(Interval {
            low: None,
            high: end,
        });
        *facts = facts
            .within(&variable, &bounds)?
            .with(&variable.op(Op::Le, to.clone()))?
            .with(&!until.clone())?;
        Ok(Some(Self {
            variable: range.variable,
            name,
            values: List::span(from.clone(), to),
            bounds,
            until,
        }))
    }
}

/// What is known once a name is in its range.
pub(super) fn within<'a>(range: &Range, facts: &Facts<'a>) -> Result<Facts<'a>> {
    let variable = Expr::Var(range.variable);
    match &range.values {
        Values::Span { .. } => facts.with(&range.contains()),
        Values::Set(members) => facts
            .within(&variable, &facts.members(&List::Items(members.clone()))?)?
            .with(&range.contains()),
        Values::List(List::Call(_, number)) => facts
            .within(&variable, &Interval::at_least(1))?
            .with(&variable.op(Op::Le, number.clone())),
        Values::List(list) => facts.within(&variable, &facts.members(list)?),
    }
}

/// The last value of the variable before `until` holds, if that is one linear comparison.
fn last_value(until: &Expr, variable: usize) -> Option<Expr> {
    let [mut room]: [Linear<Expr>; 1] = (!until.clone()).inequalities()?.try_into().ok()?;
    let size = -&room.terms.remove(&Expr::Var(variable))?;
    let rest = Expr::sum(&room);
    if !size.is_positive() || rest.mentions(|other| other == variable) {
        return None;
    }
    Some(if size == Int::ONE {
        rest
    } else {
        rest.with(Op::Div, size)
    })
}

/// A small value, from `start` on, at which `until` is sure to hold.
fn first_sure_stop(
    until: &Expr,
    variable: usize,
    start: Option<Int>,
    facts: &Facts<'_>,
) -> Result<Option<Int>> {
    let Some(start) = start.filter(|_| *until != Expr::FALSE) else {
        return Ok(None);
    };
    let stops = |step: &Int| {
        let value = Expr::Const(&start + step);
        facts.implies(&until.rewrite(&|part| (*part == Expr::Var(variable)).then(|| value.clone())))
    };
    for bits in 0..MAX_END_BITS {
        let mut step = Int::ONE.shift_left(bits);
        if stops(&step)? {
            for bit in (0..bits).rev() {
                let less = &step - &Int::ONE.shift_left(bit);
                if stops(&less)? {
                    step = less;
                }
            }
            return Ok(Some(&start + &step));
        }
    }
    Ok(None)
}
