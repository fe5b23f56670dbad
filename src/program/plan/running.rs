//! Tables in which one pile only bounds a range of moves, as the last take bounds the next.
//!
//! Along that pile's axis each cell has all the moves of the cell before, so it tries only those that are new.
//! Once the pile is so large that it makes no more difference, the axis ends.

use super::loops::{Loop, MoveLoops};
use super::reachable::Reachable;
use super::table::{Axis, TablePlan};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::bounds::facts::Facts;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::Game;

/// A pile that the moves read in their ranges, and that each of them sets anew.
pub(super) fn bounding_pile(game: &Game) -> Option<usize> {
    let moves = || game.moves.iter().flatten();
    let is_bounding = |&pile: &usize| {
        let reads = |expr: &Expr| expr.mentions(|own| own == pile);
        !moves().flat_map(|one| &one.results).any(reads)
            && moves()
                .flat_map(|one| &one.ranges)
                .any(|range| range.expressions().into_iter().any(reads))
    };
    (0..game.piles.len()).find(is_bounding)
}

fn no_mere_bound() -> Error {
    Error::undecided("a pile does more than bound a range")
}

impl TablePlan {
    /// Makes the cells of the last axis build on one another. It fails unless that axis only bounds ranges.
    pub(super) fn running(mut self, reachable: &Reachable<'_>) -> Result<Self> {
        let axis = self.axes.last_mut().ok_or_else(no_mere_bound)?;
        let pile = axis.variable;
        let reads = |expr: &Expr| expr.mentions(|own| own == pile);
        let mut spans: Vec<Span<'_>> = Vec::new();
        for nest in self.moves.iter_mut().flatten() {
            spans.extend(Span::within(nest, pile)?);
        }
        axis.is_falling = spans.iter().any(|span| reads(span.start));
        let is_one_sided = |span: &Span<'_>| !(axis.is_falling && reads(span.stop));
        if reads(&self.within) || !spans.iter().all(is_one_sided) {
            return Err(no_mere_bound());
        }
        let facts = reachable.positions()?;
        let above_the_least = facts.with(&Expr::Var(pile).with(Op::Gt, axis.low.clone()))?;
        for span in &spans {
            let end = if axis.is_falling {
                &*span.start
            } else {
                &*span.stop
            };
            let below = at(end, pile, &Expr::Var(pile).with(Op::Sub, 1));
            if !above_the_least.implies(&below.op(Op::Le, end.clone()))? {
                return Err(no_mere_bound());
            }
        }
        let top = last_that_matters(axis, &spans, &facts)?;
        axis.is_clipped = top < axis.high;
        axis.high = top;
        for span in spans {
            span.keep_what_is_new(axis);
        }
        Ok(self)
    }

    /// The axis along which the cells build on one another.
    pub fn running_axis(&self) -> Option<&Axis> {
        self.axes.last().filter(|_| self.is_running)
    }
}

impl Axis {
    /// Whether `value` is where the axis is begun.
    pub fn begins_at(&self, value: Expr) -> Expr {
        let first = if self.is_falling {
            &self.high
        } else {
            &self.low
        };
        value.with(Op::Eq, first.clone())
    }

    /// The value that is filled just before `value`.
    pub fn before(&self, value: Expr) -> Expr {
        value.with(if self.is_falling { Op::Add } else { Op::Sub }, 1)
    }
}

/// The loop that the pile bounds, from `start` up to but without `stop`.
struct Span<'a> {
    start: &'a mut Expr,
    stop: &'a mut Expr,
}

impl<'a> Span<'a> {
    /// It fails if anything else in `nest` reads the pile.
    fn within(nest: &'a mut MoveLoops, pile: usize) -> Result<Option<Self>> {
        let reads = |expr: &Expr| expr.mentions(|own| own == pile);
        let untils = nest.loops.iter().map(|one| &one.until);
        if untils
            .chain(&nest.target)
            .chain([&nest.condition])
            .any(reads)
        {
            return Err(no_mere_bound());
        }
        let is_bounded = |one: &&mut Loop| one.values.expressions().into_iter().any(reads);
        let mut bounded = nest.loops.iter_mut().filter(is_bounded);
        match (bounded.next(), bounded.next()) {
            (None, _) => Ok(None),
            (
                Some(Loop {
                    values: List::Range([start, stop, step]),
                    until,
                    ..
                }),
                None,
            ) if *until == Expr::FALSE && *step == Expr::int(1) => Ok(Some(Self { start, stop })),
            _ => Err(no_mere_bound()),
        }
    }

    /// Where it is just as it would be with `top` for a pile that is no smaller.
    fn is_as_at(&self, axis: &Axis, top: &Int) -> Expr {
        let at_the_top = |end: &Expr| at(end, axis.variable, &Expr::Const(top.clone()));
        let end = if axis.is_falling {
            &*self.start
        } else {
            &*self.stop
        };
        self.stop.clone().op(Op::Le, at_the_top(end))
    }

    fn keep_what_is_new(self, axis: &Axis) {
        let pile = || Expr::Var(axis.variable);
        let (kept, op, moving) = match axis.is_falling {
            true => (self.stop, Op::Min, self.start),
            false => (self.start, Op::Max, self.stop),
        };
        let earlier = at(moving, axis.variable, &axis.before(pile()));
        let narrowed = kept.clone().op(op, earlier);
        *kept = Expr::If(Box::new([axis.begins_at(pile()), kept.clone(), narrowed]));
    }
}

/// A small value past which the pile changes no span.
fn last_that_matters(axis: &Axis, spans: &[Span<'_>], facts: &Facts<'_>) -> Result<Int> {
    let (mut low, mut high) = (axis.low.clone(), axis.high.clone());
    while low < high {
        let middle = (&low + &high).shift_right(1);
        let beyond = facts.with(&Expr::Var(axis.variable).with(Op::Ge, middle.clone()))?;
        if beyond.implies(&Expr::all(
            spans.iter().map(|span| span.is_as_at(axis, &middle)),
        ))? {
            high = middle;
        } else {
            low = &middle + &Int::ONE;
        }
    }
    Ok(high)
}

fn at(expr: &Expr, pile: usize, value: &Expr) -> Expr {
    expr.rewrite(&|node| (*node == Expr::Var(pile)).then(|| value.clone()))
}
