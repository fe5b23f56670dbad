//! The cells of a sweep, and the code that finds and reads one.

use super::plan::{Plan, gate};
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Game;
use crate::machine::{Bank, Builder, Label, Number, Scene, Test};

/// A cell is 0 until it is worked out. Then it is one of these; and where it is solved, bit 0 is set if Left loses
/// moving first, and bit 1 if Right does.
pub(super) const SOLVED: u8 = 4;
pub(super) const ILLEGAL: u8 = 8;
/// The most cells, which keeps their sums and products within a word.
pub(super) const MAX_CELLS: usize = 1 << 29;

/// What becomes of a cell that depends on one which is outside the table or not solved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gaps {
    Fault,
    StayUnsolved,
}

/// A table's shape, in registers.
pub(super) struct Grid {
    pub piles: Vec<Number>,
    sizes: Vec<Number>,
    strides: Vec<Number>,
    /// The number of the cell of `piles`.
    pub cell: Number,
    gaps: Gaps,
}

/// What one player's moves have shown so far.
pub(super) struct Found {
    pub mover: Player,
    pub won: Label,
    /// It is 0 until there is a move.
    pub has_moved: Number,
    /// The bits that all the targets' cells share.
    pub shared: Number,
}

pub(super) fn lost_by(player: Player) -> i64 {
    1 << player as i64
}

impl Grid {
    pub fn new(builder: &mut Builder, plan: &Plan, piles: Vec<Number>, gaps: Gaps) -> Self {
        let mut input = |value: usize| builder.input(value as i64, [0, MAX_CELLS as i64]);
        let stride = |pile: usize| plan.sizes[pile..].iter().product();
        Self {
            sizes: plan.sizes.iter().map(|&size| input(size)).collect(),
            strides: (1..piles.len()).map(stride).map(&mut input).collect(),
            cell: piles[0],
            piles,
            gaps,
        }
    }

    pub fn cell_of(&self, builder: &mut Builder, piles: &[Number]) -> Number {
        let mut cell = piles[piles.len() - 1];
        for (&pile, &stride) in piles.iter().zip(&self.strides) {
            let offset = builder.apply(pile, Op::Mul, stride);
            cell = builder.apply(offset, Op::Add, cell);
        }
        cell
    }

    /// Takes in a legal target.
    pub fn look_up(&self, builder: &mut Builder, game: &Game, target: &[Number], found: &Found) {
        builder.set_to(found.has_moved, 1);
        let opponent = found.mover.opponent();
        builder.block(|builder, end| {
            // The table need not reach as far as the positions where play is over.
            let gate = gate(game, opponent);
            if self.gaps == Gaps::StayUnsolved && gate != Expr::TRUE {
                builder.block(|builder, goes_on| {
                    let there = Scene::of(target);
                    there.branch(builder, &gate, true, goes_on);
                    there.branch(builder, &game.wins_when_stuck(opponent), false, found.won);
                    builder.jump(end);
                });
            }
            let (mut target, outside) = (target.to_vec(), builder.label());
            let inner = target.iter_mut().zip(&self.piles).zip(&self.sizes).skip(1);
            let mut may_be_outside = false;
            for ((after, _), &size) in inner.filter(|((after, before), _)| !after.is(**before)) {
                builder.jump_if(*after, Test::AtLeast, size, outside);
                (*after, may_be_outside) = (after.within([0, MAX_CELLS as i64]), true);
            }
            // Where the first pile is too large, the cell is outside the bank.
            let cell = self.cell_of(builder, &target);
            let cell = builder.load(Bank::Cells, cell);
            let is_lost = builder.with(cell, Op::BitAnd, lost_by(opponent));
            builder.jump_on(is_lost, Test::Unequal, found.won);
            builder.update(found.shared, Op::BitAnd, cell);
            if may_be_outside {
                builder.jump(end);
                builder.place(outside);
                builder.set_to(found.shared, 0);
            }
        });
    }

    /// Moves on to the next cell of the plan, as an odometer does.
    pub fn advance(&self, builder: &mut Builder, plan: &Plan) {
        builder.block(|builder, end| {
            for (place, axis) in plan.order.iter().enumerate().rev() {
                let (pile, size) = (self.piles[axis.pile], self.sizes[axis.pile]);
                builder.advance(pile, if axis.falls { -1 } else { 1 });
                if place > 0 {
                    builder.jump_if(pile.unbounded(), Test::Below, size, end);
                    let first = match axis.falls {
                        true => builder.with(size, Op::Sub, 1),
                        false => builder.literal(0),
                    };
                    builder.set(pile, first);
                }
            }
        });
    }
}
