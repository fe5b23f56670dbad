//! One cell at a time in table order, for games whose moves all lead to earlier cells.

use crate::play::Play;
use std::ops::ControlFlow;

use super::divisors::Divisors;
use super::step::{Ray, Take, Vector, fixed_takes, shrinks};
use super::{Outcome, Table, each_cell};
use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::bounds::failure::Moves;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Move, Point};

/// The distance to a cell that does not exist.
const FAR: u32 = u32::MAX;

/// How one move is tried.
enum Lookup {
    /// Amounts that shrink the piles, each with the distance between cells, in increasing order.
    Takes(Vec<(usize, Vector)>, Expr),
    Along(Along),
    Divisors(Divisors),
    /// By going through its targets.
    Walk(Move),
}

/// A family along one direction, at a constant cost for each cell.
struct Along {
    base: Vector,
    ray: Ray,
    gate: Expr,
    /// For the last so many cells: the steps along the ray to the nearest loss for the opponent,
    /// and to the nearest legal position.
    distances: Vec<[u32; 2]>,
}

/// What a player's moves from one cell have shown.
#[derive(Default)]
struct Reached {
    win: bool,
    any: bool,
}

struct Sweep<'a> {
    game: &'a Game,
    table: &'a mut Table,
    /// A bit for each cell; empty if all are legal.
    illegal: Vec<u64>,
    budget: &'a Budget,
}

/// Fills `table`, or returns false on meeting a move that leaves it or leads to a later cell.
pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let (sizes, cells) = (table.sizes.clone(), table.cells());
    let illegal = vec![
        0;
        if game.legal == Expr::TRUE {
            0
        } else {
            cells / 64 + 1
        }
    ];
    let mut sweep = Sweep {
        game,
        table,
        illegal,
        budget,
    };
    let players = if game.is_impartial() {
        &Player::BOTH[..1]
    } else {
        &Player::BOTH
    };
    let mut memory = budget::MEMORY / 4;
    let mut methods: Vec<Vec<Lookup>> = Vec::new();
    for &player in players {
        let Moves { safe, fallible } = Moves::of(game, player);
        let mut own: Vec<Lookup> = fallible.into_iter().map(Lookup::Walk).collect();
        for family in safe {
            own.push(sweep.method(family, &mut memory)?);
        }
        methods.push(own);
    }
    // `None` as the error stands for a move that this engine cannot follow.
    let swept = each_cell(&sizes, |cell, piles| {
        if cell % 4096 == 0 {
            budget.report(cell, cells);
        }
        budget.spend(2)?;
        let position = Point::of(piles);
        let is_legal = sweep.illegal.is_empty() || game.is_legal(position.values(), budget)?;
        if is_legal {
            let mut wins = [false; 2];
            for (methods, &player) in methods.iter().zip(players) {
                let found = sweep
                    .try_moves(methods, player, cell, piles, &position)?
                    .ok_or(None)?;
                let mover_wins = if found.any {
                    found.win
                } else {
                    game.stuck_mover_wins(&position, player, budget)?
                };
                wins[player as usize..].fill(mover_wins);
            }
            sweep.table.record(cell, Outcome::new(wins));
        } else {
            sweep.illegal[cell / 64] |= 1 << (cell % 64);
        }
        for (methods, &player) in methods.iter_mut().zip(players) {
            for method in methods {
                if let Lookup::Along(along) = method {
                    along.record(
                        &sweep,
                        cell,
                        piles,
                        [
                            is_legal && !sweep.table.at(cell).wins(player.opponent()),
                            is_legal,
                        ],
                    );
                }
            }
        }
        Ok(())
    });
    swept
        .map(|()| true)
        .or_else(|error: Option<Error>| error.map_or(Ok(false), Err))
}

impl Sweep<'_> {
    /// How many cells back taking `amounts` leads, or more than the table has.
    fn offset(&self, amounts: &Vector) -> usize {
        amounts
            .iter()
            .zip(&self.table.sizes)
            .fold(0, |offset: usize, (&amount, &size)| {
                offset.saturating_mul(size).saturating_add(amount as usize)
            })
    }

    fn is_legal(&self, cell: usize) -> bool {
        self.illegal
            .get(cell / 64)
            .is_none_or(|word| word >> (cell % 64) & 1 == 0)
    }

    fn method(&self, family: Move, memory: &mut usize) -> Result<Lookup> {
        let mut claim = |bytes: usize| {
            memory
                .checked_sub(bytes)
                .map(|left| *memory = left)
                .ok_or_else(|| budget::out_of_memory("the table"))
        };
        if let Some(mut divisors) = Divisors::of(&family) {
            let size = self.table.sizes[divisors.pile];
            claim(size * size_of::<u32>())?;
            divisors.sieve(size, self.budget)?;
            return Ok(Lookup::Divisors(divisors));
        }
        Ok(match Take::of(&family) {
            Some(Take {
                base,
                ray: None,
                gate,
            }) if shrinks(&base) => Lookup::Takes(vec![(self.offset(&base), base)], gate),
            Some(Take {
                base,
                ray: Some(ray),
                gate,
            }) if shrinks(&ray.direction) => {
                let reach = if ray.from == Expr::int(0) && shrinks(&base) {
                    self.offset(&base).max(self.offset(&ray.direction))
                } else {
                    usize::MAX
                };
                let length = (reach.min(self.table.cells()) + 1).next_power_of_two();
                claim(length * size_of::<[u32; 2]>())?;
                Lookup::Along(Along {
                    base,
                    ray,
                    gate,
                    distances: vec![[FAR; 2]; length],
                })
            }
            _ => match self.takes(&family)? {
                Some(takes) if claim(size_of_val(&takes[..])).is_ok() => {
                    Lookup::Takes(takes, Expr::TRUE)
                }
                _ => Lookup::Walk(family),
            },
        })
    }

    /// The family's fixed takes, if it has such, nearest first.
    fn takes(&self, family: &Move) -> Result<Option<Vec<(usize, Vector)>>> {
        let takes = fixed_takes(self.game, family, &self.table.sizes, self.budget)?;
        let with_offset = |amounts: Vector| (self.offset(&amounts), amounts);
        Ok(takes.map(|takes| takes.into_iter().map(with_offset).collect()))
    }

    /// `None` if a move leaves the table or leads to a later cell.
    #[inline]
    fn try_moves(
        &self,
        methods: &[Lookup],
        player: Player,
        cell: usize,
        piles: &[usize],
        position: &Point,
    ) -> Result<Option<Reached>> {
        let mut found = Reached::default();
        let reach = |found: &mut Reached, target: usize| {
            found.any = true;
            found.win |= !self.table.at(target).wins(player.opponent());
        };
        let eval = |expr: &Expr| {
            expr.eval(position.values(), self.budget)
                .map_err(|error| position.blame("a move", error))
        };
        for method in methods {
            match method {
                Lookup::Takes(takes, gate) if !eval(gate)?.is_zero() => {
                    let mut tried: usize = 0;
                    for (offset, amounts) in takes {
                        if found.win || *offset > cell {
                            break;
                        }
                        tried += 1;
                        if fits(amounts, piles) && self.is_legal(cell - offset) {
                            reach(&mut found, cell - offset);
                        }
                    }
                    self.budget.spend(tried / 2)?;
                }
                Lookup::Takes(..) => {}
                Lookup::Along(along) => {
                    let from = eval(&along.ray.from)?;
                    let length = along
                        .ray
                        .to
                        .as_ref()
                        .map(|to| eval(to).map(|to| &to - &from))
                        .transpose()?;
                    if length.as_ref().is_some_and(Int::is_negative) || eval(&along.gate)?.is_zero()
                    {
                        continue;
                    }
                    let Some(from) = super::step::amount(&from) else {
                        return Ok(None);
                    };
                    let first: Vector = std::array::from_fn(|pile| {
                        along.base[pile] + from * along.ray.direction[pile]
                    });
                    if !shrinks(&first) {
                        return Ok(None);
                    }
                    let most = length
                        .and_then(|length| length.index())
                        .unwrap_or(usize::MAX)
                        .min(FAR as usize - 1);
                    let [win, any] = along
                        .behind(self, cell, piles, &first)
                        .map(|distance| distance as usize <= most);
                    (found.win, found.any) = (found.win | win, found.any | any);
                }
                Lookup::Divisors(divisors) => {
                    let mut is_followed = true;
                    let is_listed = divisors.each_result(piles, self.budget, |target| {
                        match self.earlier_cell(target, cell) {
                            Some(target) if self.is_legal(target) => reach(&mut found, target),
                            Some(_) => {}
                            None => is_followed &= !self.game.is_legal(target, self.budget)?,
                        }
                        Ok(())
                    })?;
                    if !is_listed {
                        is_followed = self.walk(&divisors.family, cell, position, |target| {
                            reach(&mut found, target)
                        })?;
                    }
                    if !is_followed {
                        return Ok(None);
                    }
                }
                Lookup::Walk(family) => {
                    if !self.walk(family, cell, position, |target| reach(&mut found, target))? {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(found))
    }

    #[inline]
    fn earlier_cell(&self, piles: &[Int], cell: usize) -> Option<usize> {
        let target = self.table.cell(piles.iter().map(Int::index))?;
        (target < cell).then_some(target)
    }

    /// Shows `reach` the cell of each target, or returns false if one is not an earlier cell.
    /// A win does not end this early: a move not looked at might be one that repeats.
    fn walk(
        &self,
        family: &Move,
        cell: usize,
        position: &Point,
        mut reach: impl FnMut(usize),
    ) -> Result<bool> {
        let mut visit = |target: Point| match self.earlier_cell(target.values(), cell) {
            Some(target) => {
                reach(target);
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        };
        let flow = family.each_target(self.game, position, self.budget, &mut visit)?;
        Ok(flow.is_continue())
    }
}

#[inline]
fn fits(amounts: &Vector, piles: &[usize]) -> bool {
    amounts
        .iter()
        .zip(piles)
        .all(|(&amount, &pile)| amount as usize <= pile)
}

impl Along {
    /// The distances from the cell that taking `amounts` leads to.
    #[inline]
    fn behind(
        &self,
        sweep: &Sweep<'_>,
        cell: usize,
        piles: &[usize],
        amounts: &Vector,
    ) -> [u32; 2] {
        if fits(amounts, piles) {
            self.distances[(cell - sweep.offset(amounts)) & (self.distances.len() - 1)]
        } else {
            [FAR; 2]
        }
    }

    #[inline]
    fn record(&mut self, sweep: &Sweep<'_>, cell: usize, piles: &[usize], is_here: [bool; 2]) {
        let (behind, slot) = (
            self.behind(sweep, cell, piles, &self.ray.direction),
            cell & (self.distances.len() - 1),
        );
        self.distances[slot] = [0, 1].map(|kind| {
            if is_here[kind] {
                0
            } else {
                behind[kind].saturating_add(1)
            }
        });
    }
}
