//! The code that works out one cell of a table after another.

use super::grid::{Found, Gaps, Grid, ILLEGAL, MAX_CELLS, SOLVED, lost_by};
use super::plan::Plan;
use super::rays::RaySteps;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, ListMove};
use crate::machine::{Bank, Builder, Label, Manner, Number, Place, Routine, Scene, Test, Turn};

/// A run goes through up to `count` cells from the one with these piles on, and leaves in `count` those that it did not do.
pub(super) struct CellRoutine {
    pub routine: Routine,
    pub piles: Vec<Number>,
    pub count: Number,
    /// About how many instructions a cell takes, beside those in its loops.
    pub instructions: usize,
}

impl CellRoutine {
    pub fn new(game: &Game, plan: &Plan, gaps: Gaps, budget: &Budget) -> Self {
        let (mut builder, bounds) = (Builder::new(), [0, MAX_CELLS as i64]);
        let count = builder.kept(bounds);
        let piles: Vec<Number> = plan.sizes.iter().map(|_| builder.kept(bounds)).collect();
        let mut grid = Grid::new(&mut builder, plan, piles.clone(), gaps);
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
