//! A long family along one direction, at a constant cost for each cell.
//!
//! For each of the latest cells, a ring has the steps along the ray to the nearest loss for the opponent, and to the nearest legal position.

use super::grid::{Found, Gaps, Grid, ILLEGAL, MAX_CELLS, lost_by};
use super::plan::Plan;
use crate::base::budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::bounds::failure::move_can_fail;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Move;
use crate::machine::{Bank, Builder, Label, Number, Test, Turn};
use crate::table::step::{Take, Vector, shrinks};

/// The distance to a cell that does not exist.
const FAR: i64 = 1 << 30;
/// A ray of up to so many steps costs less as a loop.
const SHORT: i64 = 6;

pub(super) struct RaySteps<'a> {
    plan: &'a Plan,
    /// A ring is right only if every earlier cell is solved.
    are_allowed: bool,
    rings: Vec<Ring>,
    /// The places that all the rings take.
    length: usize,
}

#[derive(Clone, Copy)]
struct Ring {
    direction: Vector,
    opponent: Player,
    start: usize,
    /// A power of two.
    cells: usize,
}

impl<'a> RaySteps<'a> {
    pub fn new(plan: &'a Plan, gaps: Gaps) -> Self {
        Self {
            plan,
            are_allowed: gaps == Gaps::Fault,
            rings: Vec::new(),
            length: 0,
        }
    }

    pub fn memory(&self) -> Vec<u32> {
        vec![0; self.length]
    }

    /// How many cells back taking `amounts` leads, or more than the table has.
    fn offset(&self, amounts: &Vector) -> usize {
        let sizes = amounts.iter().zip(&self.plan.sizes);
        sizes.fold(0, |offset: usize, (&amount, &size)| {
            offset.saturating_mul(size).saturating_add(amount as usize)
        })
    }

    /// Writes the look at `family`, unless it is no such family.
    pub fn look_along(
        &mut self,
        builder: &mut Builder,
        turn: &Turn<'_>,
        grid: &Grid,
        family: &Move,
        found: &Found,
    ) -> bool {
        if !self.are_allowed || family.ranges.len() != 1 {
            return false;
        }
        let Some(Take {
            base,
            ray: Some(ray),
            gate,
        }) = Take::of(family)
        else {
            return false;
        };
        let is_short = |to: &Expr| to.as_int().is_some_and(|to| *to < Int::from(SHORT));
        if !shrinks(&ray.direction)
            || ray.to.as_ref().is_some_and(is_short)
            || move_can_fail(turn.game, family)
        {
            return false;
        }
        let reach = match ray.from == Expr::int(0) && shrinks(&base) {
            true => self.offset(&base).max(self.offset(&ray.direction)),
            false => usize::MAX,
        };
        let ring = Ring {
            direction: ray.direction,
            opponent: found.mover.opponent(),
            start: self.length,
            cells: (reach.min(self.plan.cells()) + 1).next_power_of_two(),
        };
        if self.length + 2 * ring.cells > budget::MEMORY / 4 / size_of::<u32>() {
            return false;
        }
        self.length += 2 * ring.cells;
        self.rings.push(ring);
        builder.block(|builder, none| {
            turn.scene.branch(builder, &gate, false, none);
            let from = turn.scene.number(builder, &ray.from);
            let mut most = builder.literal(FAR - 1);
            if let Some(to) = &ray.to {
                let to = turn.scene.number(builder, to);
                let steps = builder.apply(to, Op::Sub, from);
                builder.jump_on(steps, Test::Less, none);
                most = builder.apply(steps, Op::Min, most);
            }
            let first = |pile: usize| {
                let along = builder.with(from, Op::Mul, ray.direction[pile]);
                let base = builder.constant(base[pile]);
                builder.apply(base, Op::Add, along)
            };
            let first: Vec<Number> = (0..grid.piles.len()).map(first).collect();
            let [to_a_loss, to_any] = ring.behind(builder, grid, &first, none);
            builder.jump_if(most, Test::AtLeast, to_a_loss, found.won);
            builder.jump_if(most, Test::Less, to_any, none);
            builder.set_to(found.has_moved, 1);
        });
        true
    }

    /// Notes in each ring the `outcome` of the cell.
    pub fn record(&self, builder: &mut Builder, grid: &Grid, outcome: Number) {
        for ring in &self.rings {
            let steps = [FAR; 2].map(|far| builder.starting_at(far, [0, FAR]));
            builder.block(|builder, at_the_edge| {
                let direction = ring.direction[..grid.piles.len()].iter();
                let direction: Vec<Number> =
                    direction.map(|&amount| builder.constant(amount)).collect();
                let behind = ring.behind(builder, grid, &direction, at_the_edge);
                for (own, behind) in steps.into_iter().zip(behind) {
                    let further = builder.with(behind, Op::Add, 1);
                    let further = builder.with(further, Op::Min, FAR);
                    builder.set(own, further);
                }
            });
            let is_here = [
                builder.with(outcome, Op::BitAnd, lost_by(ring.opponent)),
                builder.with(outcome, Op::Ne, ILLEGAL.into()),
            ];
            let (places, zero) = (ring.places(builder, grid.cell), builder.literal(0));
            for kind in 0..2 {
                let steps = builder.select(is_here[kind], zero, steps[kind]);
                builder.store(Bank::Values, places[kind], steps);
            }
        }
    }
}

impl Ring {
    fn places(&self, builder: &mut Builder, cell: Number) -> [Number; 2] {
        let [start, mask] = [self.start, self.cells - 1]
            .map(|own| builder.input(own as i64, [0, MAX_CELLS as i64]));
        let slot = builder.apply(cell, Op::BitAnd, mask);
        let slot = builder.with(slot, Op::Mul, 2);
        let first = builder.apply(start, Op::Add, slot);
        [first, builder.with(first, Op::Add, 1)]
    }

    /// The distances from the cell that taking `amounts` leads to. If there is none, it jumps to `none`.
    /// It is a fault unless they shrink the piles.
    fn behind(
        &self,
        builder: &mut Builder,
        grid: &Grid,
        amounts: &[Number],
        none: Label,
    ) -> [Number; 2] {
        for &amount in amounts {
            builder.jump_on(amount, Test::Less, builder.fault);
        }
        for (&amount, &pile) in amounts.iter().zip(&grid.piles) {
            builder.jump_if(pile, Test::Less, amount, none);
        }
        let fitting: Vec<Number> = amounts
            .iter()
            .map(|own| own.within([0, MAX_CELLS as i64]))
            .collect();
        let offset = grid.cell_of(builder, &fitting);
        builder.jump_on(offset, Test::Equal, builder.fault);
        let cell = builder.apply(grid.cell, Op::Sub, offset);
        (self.places(builder, cell)).map(|place| builder.load(Bank::Values, place))
    }
}
