//! Sixty-four positions at a time, for games of fixed takes and endless families.
//!
//! Every move lowers a weight. A row holds the positions of one weight that differ only in the
//! last two piles, so no move stays within a row, and a move is a shift and an OR of an earlier
//! row's "the mover loses" bits. A family keeps a row of "a loss lies along the ray" bits.
//! Rows are filled in order of weight, which keeps the edge exact where a move grows a pile.

use std::borrow::Cow;
use std::ops::Range;

use num_integer::Integer;

use super::bits::Bits;
use super::step::{MAX_AMOUNT, Step, Vector, amount};
use super::{Counts, Outcome, Table, each_cell, volume};
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::wide::widen;
use crate::kernel::expr::Expr;
use crate::kernel::game::MAX_PILES;
use crate::kernel::game::{Game, weight};

/// Heavier piles leave most rows empty.
const MAX_WEIGHT: i64 = 1 << 10;
/// A row's planes 0 and 1 mark each player's losses, and this one the legal positions.
/// The rest belong to rays.
const LEGAL: usize = 2;

/// Reads plane `plane` at the position with `taken` less.
struct Look {
    plane: usize,
    taken: Vector,
}

/// `coefficients · piles + constant >= 0`.
struct HalfSpace(Vector, i64);

pub(super) struct Rows<'a> {
    piles: usize,
    weights: Vector,
    /// Play from within the box stays below these.
    limits: Vec<usize>,
    heaviest: i64,
    /// How many weights are kept: one more than a move can drop.
    depth: usize,
    board: Vec<HalfSpace>,
    wanted: Vec<HalfSpace>,
    /// `where`, as half-spaces and the rest.
    legal: Vec<HalfSpace>,
    legal_rest: Expr,
    game: &'a Game,
    /// For each player: the looks that find a winning move, and under misère play any move.
    winning: [Vec<Look>; 2],
    moving: [Vec<Look>; 2],
    /// The plane that each ray gathers, and its direction.
    rays: Vec<(usize, Vector)>,
}

/// The positions `origin + t × step`, where bit `t` is for the one with that `t`.
struct Line {
    origin: Vector,
    step: Vector,
}

fn dot(a: &Vector, b: &Vector) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn below(sizes: &[usize]) -> Vec<HalfSpace> {
    let unit =
        |pile: usize, sign: i64| std::array::from_fn(|other| if other == pile { sign } else { 0 });
    sizes
        .iter()
        .enumerate()
        .flat_map(|(pile, &size)| {
            [
                HalfSpace(unit(pile, 1), 0),
                HalfSpace(unit(pile, -1), size as i64 - 1),
            ]
        })
        .collect()
}

fn half_spaces(condition: &Expr) -> Option<Vec<HalfSpace>> {
    let read = |sum: crate::base::linear::Linear<Expr>| {
        let mut coefficients = Vector::default();
        for (part, factor) in &sum.terms {
            let Expr::Var(pile) = part else { return None };
            coefficients[*pile] = amount(factor).filter(|factor| factor.abs() <= MAX_WEIGHT)?;
        }
        Some(HalfSpace(
            coefficients,
            sum.constant.small().filter(|_| sum.constant.bits() < 62)?,
        ))
    };
    condition.inequalities()?.into_iter().map(read).collect()
}

impl Line {
    fn within(&self, spaces: &[HalfSpace], mut range: Range<i64>) -> Range<i64> {
        for HalfSpace(coefficients, constant) in spaces {
            let (value, slope) = (
                dot(coefficients, &self.origin) + constant,
                dot(coefficients, &self.step),
            );
            match slope {
                0 if value < 0 => return 0..0,
                0 => {}
                1.. => range.start = range.start.max(-value.div_euclid(slope)),
                _ => range.end = range.end.min(value.div_euclid(-slope) + 1),
            }
        }
        range
    }

    fn at(&self, t: i64) -> Vector {
        std::array::from_fn(|pile| self.origin[pile] + t * self.step[pile])
    }
}

impl<'a> Rows<'a> {
    /// The plan for the box of these sizes, if this engine suits the game.
    pub fn plan(game: &'a Game, sizes: &[usize]) -> Option<Self> {
        let piles = sizes.len();
        if piles < 2
            || sizes
                .iter()
                .any(|&size| size == 0 || size as u64 > MAX_AMOUNT as u64)
        {
            return None;
        }
        let [left, right] = Player::BOTH.map(|player| {
            game.listed_moves(player)
                .iter()
                .map(plain_step)
                .collect::<Option<Vec<_>>>()
        });
        let steps = [left?, right?];
        let drops: Vec<Vector> = steps
            .iter()
            .flatten()
            .flat_map(|&(base, direction)| direction.into_iter().chain([base]))
            .collect();
        let found = weight::positive(
            piles,
            &drops
                .iter()
                .map(|drop| drop[..piles].iter().map(|&n| n.into()).collect())
                .collect::<Vec<Vec<Int>>>(),
        )?;
        let mut weights = Vector::default();
        for (weight, found) in weights.iter_mut().zip(found) {
            *weight = found.small().filter(|&weight| weight <= MAX_WEIGHT)?;
        }
        let heaviest: i64 = sizes
            .iter()
            .zip(weights)
            .map(|(&size, weight)| (size as i64 - 1) * weight)
            .sum();
        let grows = |pile: usize| drops.iter().any(|drop| drop[pile] < 0);
        let limits: Vec<usize> = (0..piles)
            .map(|pile| {
                if grows(pile) {
                    (heaviest / weights[pile]) as usize + 1
                } else {
                    sizes[pile]
                }
            })
            .collect();
        let depth = drops
            .iter()
            .map(|drop| dot(drop, &weights))
            .filter(|&drop| drop <= heaviest)
            .max()
            .unwrap_or(0) as usize
            + 1;

        let (mut legal, mut rest): (Vec<HalfSpace>, Vec<Expr>) = Default::default();
        for condition in game.legal.conjuncts() {
            // Half-spaces go first, so they may not overtake a condition that could fail.
            match half_spaces(condition).filter(|_| rest.is_empty()) {
                Some(spaces) => legal.extend(spaces),
                None => rest.push(condition.clone()),
            }
        }
        let mut rays: Vec<(usize, Vector)> = Vec::new();
        let mut looks = |player: Player, plane: usize| {
            let look = |&(taken, direction): &(Vector, Option<Vector>)| {
                rays.extend(direction.map(|direction| (plane, direction)));
                Look {
                    plane: direction.map_or(plane, |_| LEGAL + rays.len()),
                    taken,
                }
            };
            steps[player].iter().map(look).collect::<Vec<Look>>()
        };
        let winning = Player::BOTH.map(|player| looks(player, player.opponent() as usize));
        let moving = Player::BOTH.map(|player| {
            if game.misere {
                looks(player, LEGAL)
            } else {
                Vec::new()
            }
        });
        let (board, wanted, legal_rest) = (below(&limits), below(sizes), Expr::all(rest));
        let row_bytes = limits[piles - 2].min(limits[piles - 1]) / 8 + 96;
        volume(&[
            depth,
            volume(&limits[..piles - 2])?,
            LEGAL + 1 + rays.len(),
            row_bytes,
        ])
        .filter(|&bytes| bytes <= budget::MEMORY / 2)?;
        Some(Self {
            piles,
            weights,
            limits,
            heaviest,
            depth,
            board,
            wanted,
            legal,
            legal_rest,
            game,
            winning,
            moving,
            rays,
        })
    }

    /// Counts the outcomes in the box, and stores them in `table` if there is one.
    pub fn fill(&self, mut table: Option<&mut Table>, budget: &Budget) -> Result<Counts> {
        let (x, y) = (self.piles - 2, self.piles - 1);
        let outer_limits = &self.limits[..x];
        let (lines, planes) = (
            outer_limits.iter().product::<usize>(),
            LEGAL + 1 + self.rays.len(),
        );
        let mut kept: Vec<Vec<Bits>> = vec![vec![Bits::default(); planes]; self.depth * lines];
        let (mut wins, mut movable): ([Bits; 2], Bits) = Default::default();
        let mut counts = Counts::default();
        let common = self.weights[x].gcd(&self.weights[y]);
        let (x_step, y_step) = (self.weights[y] / common, self.weights[x] / common);
        let inverse = y_step.extended_gcd(&x_step).x;
        for weight in 0..=self.heaviest {
            budget.report(weight as usize, self.heaviest as usize + 1);
            each_cell(outer_limits, |number, outer| {
                let mut line = Line {
                    origin: Vector::default(),
                    step: Vector::default(),
                };
                line.origin
                    .iter_mut()
                    .zip(outer)
                    .for_each(|(origin, &pile)| *origin = pile as i64);
                let rest = weight - dot(&line.origin, &self.weights);
                line.origin[x] = (rest / common % x_step * inverse).rem_euclid(x_step);
                line.origin[y] = (rest / common - y_step * line.origin[x]) / x_step;
                (line.step[x], line.step[y]) = (x_step, -y_step);
                let board = if rest % common == 0 {
                    line.within(&self.board[2 * x..], 0..i64::MAX)
                } else {
                    0..0
                };
                let slot = weight as usize % self.depth * lines + number;
                let mut row = std::mem::take(&mut kept[slot]);
                row.iter_mut().for_each(|plane| plane.make_room(&board));
                budget
                    .spend(4 + row[LEGAL].words().len() * (planes + self.winning[0].len()) / 16)?;
                if !board.is_empty() {
                    let gather = |into: &mut Bits, plane: usize, taken: &Vector| {
                        if let Some(slot) = self.slot(weight, outer, taken, lines) {
                            into.or_shifted(
                                &kept[slot][plane],
                                (line.origin[x] - taken[x]).div_euclid(x_step),
                            );
                        }
                    };
                    self.mark_legal(&line, &board, &mut row[LEGAL], budget)?;
                    for (player, wins) in wins.iter_mut().enumerate() {
                        wins.reset(&board);
                        self.winning[player]
                            .iter()
                            .for_each(|look| gather(wins, look.plane, &look.taken));
                        if self.game.misere {
                            movable.reset(&board);
                            self.moving[player]
                                .iter()
                                .for_each(|look| gather(&mut movable, look.plane, &look.taken));
                            wins.words_mut()
                                .iter_mut()
                                .zip(movable.words())
                                .for_each(|(wins, movable)| *wins |= !movable);
                        }
                        let (losses, legal) = row.split_at_mut(LEGAL);
                        split_legal(&legal[0], wins, &mut losses[player]);
                    }
                    let (sources, behind) = row.split_at_mut(LEGAL + 1);
                    for (ray, (behind, (source, direction))) in
                        behind.iter_mut().zip(&self.rays).enumerate()
                    {
                        behind.words_mut().copy_from_slice(sources[*source].words());
                        gather(behind, LEGAL + 1 + ray, direction);
                        behind.keep(&board);
                    }
                    let wanted = line.within(&self.wanted, board.clone());
                    let mut legal = Cow::Borrowed(&row[LEGAL]);
                    if wanted != board {
                        wins.iter_mut()
                            .chain([legal.to_mut()])
                            .for_each(|bits| bits.keep(&wanted));
                    }
                    count(&mut counts, &wins, &legal);
                    if let Some(table) = table.as_deref_mut() {
                        budget.spend(wanted.size_hint().0 / 4)?;
                        store(table, &line, wanted, &wins);
                    }
                }
                kept[slot] = row;
                Ok(())
            })?;
        }
        Ok(counts)
    }

    /// Where the row is kept that taking `taken` leads to, if that is on the board.
    fn slot(&self, weight: i64, outer: &[usize], taken: &Vector, lines: usize) -> Option<usize> {
        let weight = usize::try_from(weight - dot(taken, &self.weights)).ok()?;
        let number = outer.iter().zip(taken).zip(&self.limits).try_fold(
            0,
            |number: usize, ((&pile, taken), &limit)| {
                Some(
                    number * limit
                        + usize::try_from(pile as i64 - taken)
                            .ok()
                            .filter(|&pile| pile < limit)?,
                )
            },
        )?;
        Some(weight % self.depth * lines + number)
    }

    fn mark_legal(
        &self,
        line: &Line,
        board: &Range<i64>,
        legal: &mut Bits,
        budget: &Budget,
    ) -> Result<()> {
        let range = line.within(&self.legal, board.clone());
        legal.words_mut().fill(u64::MAX);
        legal.keep(&range);
        for t in if self.legal_rest == Expr::TRUE {
            0..0
        } else {
            range
        } {
            let piles: [Int; MAX_PILES] = line.at(t).map(Int::from);
            if !self.game.is_legal(&piles[..self.piles], budget)? {
                legal.clear(t);
            }
        }
        Ok(())
    }
}

/// The base and the direction of a move that has no condition and no upper end.
fn plain_step(family: &crate::kernel::game::Move) -> Option<(Vector, Option<Vector>)> {
    let Step { base, ray, .. } = Step::of(family).filter(|step| step.gate == Expr::TRUE)?;
    let Some(ray) = ray else {
        return Some((base, None));
    };
    // A ray that starts off the board must stay off it.
    let enters = (0..MAX_PILES).any(|pile| ray.direction[pile] < 0 && base[pile] > 0);
    (ray.from == Expr::int(0) && ray.to.is_none() && !enters).then_some((base, Some(ray.direction)))
}

/// Divides the legal positions into those that `wins` marks and the rest.
fn split_legal(legal: &Bits, wins: &mut Bits, losses: &mut Bits) {
    widen(
        #[inline(always)]
        || {
            for ((loss, wins), legal) in losses
                .words_mut()
                .iter_mut()
                .zip(wins.words_mut())
                .zip(legal.words())
            {
                (*loss, *wins) = (legal & !*wins, legal & *wins);
            }
        },
    );
}

fn count(counts: &mut Counts, wins: &[Bits; 2], legal: &Bits) {
    let mut sums: [u64; 4] = [0; 4];
    widen(
        #[inline(always)]
        || {
            for ((left, right), legal) in wins[0]
                .words()
                .iter()
                .zip(wins[1].words())
                .zip(legal.words())
            {
                for (sum, word) in sums.iter_mut().zip([*legal, *left, *right, left & right]) {
                    *sum += u64::from(word.count_ones());
                }
            }
        },
    );
    counts.add(sums);
}

fn store(table: &mut Table, line: &Line, wanted: Range<i64>, wins: &[Bits; 2]) {
    let cell = |piles: &Vector| {
        piles
            .iter()
            .zip(&table.sizes)
            .fold(0, |cell: i64, (pile, &size)| cell * size as i64 + pile)
    };
    let (origin, step) = (cell(&line.origin), cell(&line.step));
    for t in wanted {
        table.set(
            (origin + t * step) as usize,
            Outcome::new([wins[0].get(t), wins[1].get(t)]),
        );
    }
}
