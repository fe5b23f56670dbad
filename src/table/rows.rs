//! Sixty-four positions at a time, for games of fixed takes and endless families.
//!
//! Every move lowers a weight. A row holds the positions of one weight that differ only in the
//! last two piles, so no move stays within a row, and a move is a shift and an OR of an earlier
//! row's "the mover loses" bits. A family keeps a row of "a loss lies along the ray" bits.
//! Rows are filled in order of weight, which keeps the edge exact where a move grows a pile.

use std::borrow::Cow;
use std::ops::Range;

use super::bits::Bits;
use super::line::{HalfSpace, Line, Slope, dot};
use super::step::{MAX_AMOUNT, Take, Vector, fixed_takes};
use super::{Counts, Outcome, Table, each_cell, volume};
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::wide::widen;
use crate::bounds::failure::Moves;
use crate::bounds::weight;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, MAX_PILES, Move};

/// Heavier piles leave most rows empty.
const MAX_WEIGHT: i64 = 1 << 10;
/// The most takes that one family is listed as.
const MAX_LISTED: usize = 1 << 11;
/// A row's planes 0 and 1 mark each player's losses, and this one the legal positions.
/// The rest belong to rays.
const LEGAL: usize = 2;

/// Reads plane `plane` at the position with `taken` less.
struct Look {
    plane: usize,
    taken: Vector,
}

/// A move that takes `base`, or a family that takes `base` and then `direction` any number of times.
struct PlainStep {
    base: Vector,
    direction: Option<Vector>,
}

/// A family's own plane: set where plane `source` is set at this position or further along the ray.
struct RayPlane {
    source: usize,
    direction: Vector,
}

/// The bits of one line's positions, plane by plane.
type BitRow = Vec<Bits>;

pub(super) struct Rows<'a> {
    piles: usize,
    weights: Vector,
    /// Play from within the box stays below these.
    limits: Vec<usize>,
    heaviest: i64,
    /// How many rows have each weight: one for each choice of the piles before the last two.
    lines: usize,
    /// How many weights are kept: one more than a move can drop.
    depth: usize,
    /// The positions below `limits`, and those of the box.
    board: Vec<HalfSpace>,
    wanted: Vec<HalfSpace>,
    /// `where`, as half-spaces and the rest.
    legal: Vec<HalfSpace>,
    legal_rest: Expr,
    game: &'a Game,
    /// If so, Right's wins are a copy of Left's.
    is_impartial: bool,
    /// For each player: the looks that find a winning move, and under misère play any move.
    winning: [Vec<Look>; 2],
    moving: [Vec<Look>; 2],
    /// The planes after [`LEGAL`].
    rays: Vec<RayPlane>,
}

/// A row that is being filled, and the earlier rows that its moves lead to.
struct RowFiller<'a> {
    weight: i64,
    /// The piles before the last two.
    outer: &'a [usize],
    line: Line,
    /// The part of the line that is on the board.
    board: Range<i64>,
    kept: &'a [BitRow],
}

impl<'a> Rows<'a> {
    /// The plan for the box of these sizes, if this engine suits the game.
    ///
    /// Play from the box never gets heavier than its far corner. So a pile that some move grows
    /// is followed as far as that weight allows, and every other pile only within the box.
    pub fn plan(game: &'a Game, sizes: &[usize], budget: &Budget) -> Option<Self> {
        let piles = sizes.len();
        let is_in_range = |&size: &usize| (1..=MAX_AMOUNT as u64).contains(&(size as u64));
        if piles < 2 || !sizes.iter().all(is_in_range) {
            return None;
        }
        let (left, is_left_listed) = plain_steps(game, Player::Left, sizes, budget)?;
        let (right, is_right_listed) = plain_steps(game, Player::Right, sizes, budget)?;
        let steps = [left, right];
        let grows = |step: &PlainStep| {
            step.direction
                .iter()
                .chain([&step.base])
                .flatten()
                .any(|&amount| amount < 0)
        };
        // Play may then leave the box, and so have takes that were not listed.
        if steps.iter().flatten().any(grows) && (is_left_listed || is_right_listed) {
            return None;
        }
        let mut drops: Vec<Vector> = Vec::new();
        for step in steps.iter().flatten() {
            drops.extend(step.direction);
            drops.push(step.base);
        }
        let weights = small_weights(piles, &drops)?;
        let heaviest: i64 = (0..piles)
            .map(|pile| (sizes[pile] as i64 - 1) * weights[pile])
            .sum();
        let mut limits = sizes.to_vec();
        for (pile, limit) in limits.iter_mut().enumerate() {
            if drops.iter().any(|drop| drop[pile] < 0) {
                *limit = (heaviest / weights[pile]) as usize + 1;
            }
        }
        let falls = drops.iter().map(|drop| dot(drop, &weights));
        let deepest = falls.filter(|&fall| fall <= heaviest).max().unwrap_or(0);

        let mut rays: Vec<RayPlane> = Vec::new();
        let winning =
            Player::BOTH.map(|player| looks(&steps[player], player.opponent() as usize, &mut rays));
        let mut moving: [Vec<Look>; 2] = Default::default();
        if game.is_misere() {
            moving = Player::BOTH.map(|player| looks(&steps[player], LEGAL, &mut rays));
        }
        let (legal, legal_rest) = HalfSpace::split(&game.legal);
        let rows = Self {
            piles,
            weights,
            heaviest,
            lines: volume(&limits[..piles - 2])?,
            depth: deepest as usize + 1,
            board: HalfSpace::below(&limits),
            wanted: HalfSpace::below(sizes),
            limits,
            legal,
            legal_rest,
            game,
            is_impartial: game.is_impartial(),
            winning,
            moving,
            rays,
        };
        (rows.bytes()? <= budget::MEMORY / 2).then_some(rows)
    }

    fn planes(&self) -> usize {
        LEGAL + 1 + self.rays.len()
    }

    /// The memory that the kept rows take.
    fn bytes(&self) -> Option<usize> {
        let longest = self.limits[self.piles - 2].min(self.limits[self.piles - 1]);
        volume(&[self.depth, self.lines, self.planes(), longest / 8 + 96])
    }

    /// Counts the outcomes in the box, and stores them in `table` if there is one.
    ///
    /// `kept` is a ring of the rows of the last `depth` weights. When a row is filled, every row
    /// that a move from it can reach is complete and still there, and is clear off the board.
    pub fn fill(&self, mut table: Option<&mut Table>, budget: &Budget) -> Result<Counts> {
        let outer_piles = self.piles - 2;
        let slope = Slope::new(self.weights, outer_piles);
        let empty: BitRow = vec![Bits::default(); self.planes()];
        let mut kept: Vec<BitRow> = vec![empty; self.depth * self.lines];
        let mut wins: [Bits; 2] = Default::default();
        let mut movable = Bits::default();
        let mut counts = Counts::default();
        if let Some(table) = table.as_deref_mut() {
            table.set_all_won();
        }
        for weight in 0..=self.heaviest {
            budget.report(weight as usize, self.heaviest as usize + 1);
            each_cell(&self.limits[..outer_piles], |number, outer| {
                let slot = weight as usize % self.depth * self.lines + number;
                let mut row = std::mem::take(&mut kept[slot]);
                let (line, extent) = slope.line(weight, outer);
                let board = line.within(&self.board[2 * outer_piles..], extent);
                for plane in &mut row {
                    plane.make_room(&board);
                }
                let passes = self.planes() + self.winning[0].len();
                // Finding a pass's row costs as much as some tens of its words.
                budget.spend(4 + (48 + row[LEGAL].words().len()) * passes / 16)?;
                if !board.is_empty() {
                    let cursor = RowFiller {
                        weight,
                        outer,
                        line,
                        board,
                        kept: &kept,
                    };
                    self.mark_legal(&cursor, &mut row[LEGAL], budget)?;
                    self.mark_outcomes(&cursor, &mut row, &mut wins, &mut movable);
                    self.mark_rays(&cursor, &mut row);
                    let wanted = self.count_wanted(&cursor, &row[LEGAL], &mut wins, &mut counts);
                    if let Some(table) = table.as_deref_mut() {
                        budget.spend(wanted.size_hint().0 / 4)?;
                        store(table, &cursor.line, wanted, &wins);
                    }
                }
                kept[slot] = row;
                Ok(())
            })?;
        }
        Ok(counts)
    }

    fn mark_legal(&self, cursor: &RowFiller<'_>, legal: &mut Bits, budget: &Budget) -> Result<()> {
        let range = cursor.line.within(&self.legal, cursor.board.clone());
        legal.words_mut().fill(u64::MAX);
        legal.keep(&range);
        if self.legal_rest == Expr::TRUE {
            return Ok(());
        }
        for t in range {
            let piles: [Int; MAX_PILES] = cursor.line.at(t).map(Int::from);
            if !self.game.is_legal(&piles[..self.piles], budget)? {
                legal.clear(t);
            }
        }
        Ok(())
    }

    /// Puts each player's wins in `wins` and losses in the row. `movable` is room to work in.
    fn mark_outcomes(
        &self,
        cursor: &RowFiller<'_>,
        row: &mut BitRow,
        wins: &mut [Bits; 2],
        movable: &mut Bits,
    ) {
        let (losses, later) = row.split_at_mut(LEGAL);
        let players = if self.is_impartial { 1 } else { 2 };
        for (player, wins) in wins.iter_mut().enumerate().take(players) {
            self.gather_all(cursor, wins, &self.winning[player]);
            if self.game.is_misere() {
                self.gather_all(cursor, movable, &self.moving[player]);
                for (wins, movable) in wins.words_mut().iter_mut().zip(movable.words()) {
                    *wins |= !movable;
                }
            }
            split_legal(&later[0], wins, &mut losses[player]);
        }
        if self.is_impartial {
            let [left, right] = wins;
            right.make_room(&cursor.board);
            right.words_mut().copy_from_slice(left.words());
            split_legal(&later[0], right, &mut losses[1]);
        }
    }

    /// A ray's plane is its source here, or the same plane one step along the ray.
    fn mark_rays(&self, cursor: &RowFiller<'_>, row: &mut BitRow) {
        let (sources, planes) = row.split_at_mut(LEGAL + 1);
        for (index, (plane, ray)) in planes.iter_mut().zip(&self.rays).enumerate() {
            plane
                .words_mut()
                .copy_from_slice(sources[ray.source].words());
            self.gather(cursor, plane, LEGAL + 1 + index, &ray.direction);
            plane.keep(&cursor.board);
        }
    }

    /// Counts the part of the row that is in the box, cuts `wins` down to it, and returns it.
    fn count_wanted(
        &self,
        cursor: &RowFiller<'_>,
        legal: &Bits,
        wins: &mut [Bits; 2],
        counts: &mut Counts,
    ) -> Range<i64> {
        let wanted = cursor.line.within(&self.wanted, cursor.board.clone());
        let mut legal = Cow::Borrowed(legal);
        if wanted != cursor.board {
            legal.to_mut().keep(&wanted);
            wins[0].keep(&wanted);
            wins[1].keep(&wanted);
        }
        count(counts, wins, &legal);
        wanted
    }

    /// Makes `into` the positions from which any of `looks` finds a set bit.
    #[inline]
    fn gather_all(&self, cursor: &RowFiller<'_>, into: &mut Bits, looks: &[Look]) {
        into.reset(&cursor.board);
        for look in looks {
            self.gather(cursor, into, look.plane, &look.taken);
        }
    }

    /// Adds to `into` the positions from which taking `taken` leads to a set bit of `plane`.
    #[inline]
    fn gather(&self, cursor: &RowFiller<'_>, into: &mut Bits, plane: usize, taken: &Vector) {
        if let Some(slot) = self.slot(cursor, taken) {
            let x = self.piles - 2;
            let shift = (cursor.line.origin[x] - taken[x]).div_euclid(cursor.line.step[x]);
            into.or_shifted(&cursor.kept[slot][plane], shift);
        }
    }

    /// Where the row is kept that taking `taken` leads to, if that is on the board.
    fn slot(&self, cursor: &RowFiller<'_>, taken: &Vector) -> Option<usize> {
        let weight = usize::try_from(cursor.weight - dot(taken, &self.weights)).ok()?;
        let mut number: usize = 0;
        for (pile, &before) in cursor.outer.iter().enumerate() {
            let after = usize::try_from(before as i64 - taken[pile]).ok()?;
            if after >= self.limits[pile] {
                return None;
            }
            number = number * self.limits[pile] + after;
        }
        Some(weight % self.depth * self.lines + number)
    }
}

pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let Some(rows) = Rows::plan(game, &table.sizes, budget) else {
        return Ok(false);
    };
    table.counts = rows.fill(Some(table), budget)?;
    Ok(true)
}

/// With whether some family is there only as its takes that fit the box, which may be none.
fn plain_steps(
    game: &Game,
    player: Player,
    sizes: &[usize],
    budget: &Budget,
) -> Option<(Vec<PlainStep>, bool)> {
    let (mut steps, mut is_listed): (Vec<PlainStep>, bool) = Default::default();
    for family in Moves::all_safe(game, player)? {
        if let Some(step) = plain_step(&family) {
            steps.push(step);
            continue;
        }
        // A long span with an end is better off in the sweep.
        let is_a_span = Take::of(&family).is_some_and(|take| take.ray.is_some());
        let takes = (!is_a_span).then(|| fixed_takes(game, &family, sizes, budget).ok())???;
        // With so many, the first few mostly win, and a sweep stops there.
        (takes.len() <= MAX_LISTED).then_some(())?;
        steps.extend(takes.into_iter().map(|base| PlainStep {
            base,
            direction: None,
        }));
        is_listed = true;
    }
    Some((steps, is_listed))
}

/// A move as a plain step, if it has no condition and no upper end.
fn plain_step(family: &Move) -> Option<PlainStep> {
    let Take { base, ray, .. } = Take::of(family).filter(|step| step.gate == Expr::TRUE)?;
    if let Some(ray) = &ray {
        // A ray that starts off the board must stay off it.
        let enters = (0..MAX_PILES).any(|pile| ray.direction[pile] < 0 && base[pile] > 0);
        if enters || ray.from != Expr::int(0) || ray.to.is_some() {
            return None;
        }
    }
    let direction = ray.map(|ray| ray.direction);
    Some(PlainStep { base, direction })
}

/// A weight for each pile such that taking any of `drops` lowers the total.
fn small_weights(piles: usize, drops: &[Vector]) -> Option<Vector> {
    let unbounded = |drop: &Vector| drop[..piles].iter().map(|&amount| amount.into()).collect();
    let drops: Vec<Vec<Int>> = drops.iter().map(unbounded).collect();
    let mut weights = Vector::default();
    for (weight, found) in weights.iter_mut().zip(weight::positive(piles, &drops)?) {
        *weight = found.small().filter(|&weight| weight <= MAX_WEIGHT)?;
    }
    Some(weights)
}

/// The looks that find whether any of `steps` leads to a set bit of plane `source`.
/// Each family gets a new plane in `rays`.
fn looks(steps: &[PlainStep], source: usize, rays: &mut Vec<RayPlane>) -> Vec<Look> {
    let mut looks: Vec<Look> = Vec::new();
    for step in steps {
        let mut plane = source;
        if let Some(direction) = step.direction {
            rays.push(RayPlane { source, direction });
            plane = LEGAL + rays.len();
        }
        looks.push(Look {
            plane,
            taken: step.base,
        });
    }
    looks
}

/// Divides the legal positions into those that `wins` marks and the rest.
fn split_legal(legal: &Bits, wins: &mut Bits, losses: &mut Bits) {
    widen(
        #[inline(always)]
        || {
            let pairs = losses.words_mut().iter_mut().zip(wins.words_mut());
            for ((losses, wins), legal) in pairs.zip(legal.words()) {
                *losses = legal & !*wins;
                *wins &= legal;
            }
        },
    );
}

fn count(counts: &mut Counts, wins: &[Bits; 2], legal: &Bits) {
    let mut sums: [u64; 4] = [0; 4];
    widen(
        #[inline(always)]
        || {
            let pairs = wins[0].words().iter().zip(wins[1].words());
            for ((left, right), legal) in pairs.zip(legal.words()) {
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
    let origin = cell(&line.origin);
    let step = cell(&line.step);
    let first = wins[0].first_bit();
    // The cells of a line lie far apart, and mostly keep the win for both that they start with.
    for (word, (left, right)) in (0..).zip(wins[0].words().iter().zip(wins[1].words())) {
        let mut others = !(left & right);
        while others != 0 {
            let bit = others.trailing_zeros();
            let t = first + 64 * word + i64::from(bit);
            if wanted.contains(&t) {
                let outcome = Outcome::new([left, right].map(|wins| wins >> bit & 1 == 1));
                table.take_wins_back((origin + t * step) as usize, outcome);
            }
            others &= others - 1;
        }
    }
}
