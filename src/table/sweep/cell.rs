//! The code that works out one cell of a table after another.

use super::plan::{Plan, gate};
use super::rays::RaySteps;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, ListMove};
use crate::machine::{Bank, Builder, Label, Manner, Number, Place, Routine, Scene, Test, Turn};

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

/// A run goes through up to `count` cells from the one with these piles on, and leaves in `count` those that it did not do.
pub(super) struct CellRoutine {
    pub routine: Routine,
    pub piles: Vec<Number>,
    pub count: Number,
    /// About how many instructions a cell takes, beside those in its loops.
    pub instructions: usize,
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
    shared: Number,
}

pub(super) fn lost_by(player: Player) -> i64 {
    1 << player as i64
}

impl Grid {
    pub fn cell_of(&self, builder: &mut Builder, piles: &[Number]) -> Number {
        let mut cell = piles[piles.len() - 1];
        for (&pile, &stride) in piles.iter().zip(&self.strides) {
            let offset = builder.apply(pile, Op::Mul, stride);
            cell = builder.apply(offset, Op::Add, cell);
        }
        cell
    }

    /// Takes in a legal target.
    fn look_up(&self, builder: &mut Builder, game: &Game, target: &[Number], found: &Found) {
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
    fn advance(&self, builder: &mut Builder, plan: &Plan) {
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

impl CellRoutine {
    pub fn new(game: &Game, plan: &Plan, gaps: Gaps, budget: &Budget) -> Self {
        let (mut builder, bounds) = (Builder::new(), [0, MAX_CELLS as i64]);
        let count = builder.kept(bounds);
        let piles: Vec<Number> = plan.sizes.iter().map(|_| builder.kept(bounds)).collect();
        let mut input = |value: usize| builder.input(value as i64, bounds);
        let stride = |pile: usize| plan.sizes[pile..].iter().product();
        let mut grid = Grid {
            sizes: plan.sizes.iter().map(|&size| input(size)).collect(),
            strides: (1..piles.len()).map(stride).map(&mut input).collect(),
            piles: piles.clone(),
            cell: count,
            gaps,
        };
        let corner: Vec<Int> = plan.sizes.iter().map(|size| (size - 1).into()).collect();
        let place = Place {
            singles: piles.clone(),
            lists: Vec::new(),
        };
        let turn = Turn {
            game,
            place: &place,
            scene: Scene::of(&piles),
            manner: Manner::InTable(&corner, budget),
            is_unordered: false,
        };
        let (again, mut rays) = (builder.label(), RaySteps::new(plan, gaps));
        builder.place(again);
        grid.cell = grid.cell_of(&mut builder, &piles);
        let (mark, outcome) = (
            builder.mark(),
            builder.starting_at(ILLEGAL.into(), [0, 255]),
        );
        builder.block(|builder, next| {
            builder.block(|builder, known| {
                turn.scene.branch(builder, &game.legal, false, known);
                let unsolved = if gaps == Gaps::Fault {
                    builder.fault
                } else {
                    next
                };
                write_outcome(builder, &turn, &grid, &mut rays, outcome, unsolved);
            });
            builder.store(Bank::Cells, grid.cell, outcome);
            rays.record(builder, &grid, outcome);
        });
        builder.release(mark);
        grid.advance(&mut builder, plan);
        builder.advance(count, -1);
        builder.block(|builder, tired| {
            builder.jump_if_tired(tired);
            builder.jump_on(count, Test::Unequal, again);
        });
        let instructions = builder.length().min(64) / 2;
        let mut routine = builder.finish();
        routine.memory.values = rays.memory();
        Self {
            routine,
            piles,
            count,
            instructions,
        }
    }
}

/// Sets `outcome` for a legal cell, or jumps to `unsolved`.
fn write_outcome(
    builder: &mut Builder,
    turn: &Turn<'_>,
    grid: &Grid,
    rays: &mut RaySteps<'_>,
    outcome: Number,
    unsolved: Label,
) {
    let game = turn.game;
    let players = &Player::BOTH[..if game.is_impartial() { 1 } else { 2 }];
    builder.set_to(outcome, SOLVED.into());
    for &mover in players {
        builder.block(|builder, won| {
            let found = Found {
                mover,
                won,
                has_moved: builder.starting_at(0, [0, 1]),
                shared: builder.starting_at(SOLVED.into(), [0, 255]),
            };
            for family in &game.moves[mover] {
                if !rays.look_along(builder, turn, grid, family, &found) {
                    turn.each_target(
                        builder,
                        &ListMove::from(family.clone()),
                        &mut |builder, target| grid.look_up(builder, game, &target.singles, &found),
                    );
                }
            }
            builder.jump_on(found.shared, Test::Equal, unsolved);
            let stuck = game.wins_when_stuck(mover);
            if stuck != Expr::FALSE {
                builder.block(|builder, lost| {
                    builder.jump_on(found.has_moved, Test::Unequal, lost);
                    turn.scene.branch(builder, &stuck, true, won);
                });
            }
            let losers = if players.len() == 1 {
                3
            } else {
                lost_by(mover)
            };
            builder.advance(outcome, losers);
        });
    }
}
