//! One pile and fixed takes: each loss marks the positions that can move to it.
//!
//! The work goes by words of 64 positions. A word without a loss costs nothing, so where losses are
//! rare, as with square takes, most of the table is never looked up.

use super::Table;
use super::step::{Take, fixed_takes, is_the_same_everywhere};
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::player::Player;
use crate::bounds::failure::Moves;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;

/// The positions from which one player's takes reach some set of positions.
struct Predecessors<'a> {
    /// In increasing order.
    takes: &'a [usize],
    /// Illegal positions are marked from the start, so that words can fill up.
    words: Vec<u64>,
    /// Words before this one are full or done with.
    open: usize,
}

impl<'a> Predecessors<'a> {
    fn new(takes: &'a [usize], legal: &[u64]) -> Self {
        let words = legal.iter().map(|word| !word).chain([u64::MAX]).collect();
        Self {
            takes,
            words,
            open: 0,
        }
    }

    /// Marks the positions that can move to the `targets` in word `index`, which never falls.
    fn spread(&mut self, index: usize, targets: u64, budget: &Budget) -> Result<()> {
        if targets == 0 {
            return Ok(());
        }
        let end = self.words.len() - 1;
        self.open = self.open.max(index);
        while self.open < end && self.words[self.open] == u64::MAX {
            self.open += 1;
        }
        let first = self
            .takes
            .partition_point(|take| index + take / 64 + 1 < self.open);
        let last = self.takes.partition_point(|take| index + take / 64 < end);
        let shifted = |shift: usize| [targets << shift, targets >> 1 >> (63 - shift)];
        let (words, takes) = (&mut self.words[index..], &self.takes[first..last]);
        let mut mark = |take: usize, [low, high]: [u64; 2]| {
            words[take / 64] |= low;
            words[take / 64 + 1] |= high;
        };
        if takes.len() <= 128 {
            takes
                .iter()
                .for_each(|&take| mark(take, shifted(take % 64)));
        } else {
            // Each shift is worked out once, so that a take costs one OR of two words.
            let shifted: [[u64; 2]; 64] = std::array::from_fn(shifted);
            takes
                .iter()
                .for_each(|&take| mark(take, shifted[take % 64]));
        }
        budget.spend((last - first) / 2)
    }

    /// Marks each position that has no move at all.
    fn add_stuck(&mut self, legal: &[u64], budget: &Budget) -> Result<()> {
        let mut movable = Self::new(self.takes, legal);
        for (index, &targets) in legal.iter().enumerate() {
            movable.spread(index, targets, budget)?;
            self.words[index] |= !movable.words[index];
        }
        Ok(())
    }

    /// A bit for each take that can stay within a word.
    fn small_takes(&self) -> u64 {
        let small = self.takes.iter().take_while(|&&take| take < 64);
        small.fold(0, |bits, take| bits | 1 << take)
    }
}

/// When a word's turn comes, it has the marks of every loss in an earlier word. Its lowest
/// unmarked position is then a loss, which marks others in the word, and so on upwards.
pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let [size] = table.sizes[..] else {
        return Ok(false);
    };
    if size / 2 > budget::MEMORY / 2 {
        return Ok(false);
    }
    let players = if game.is_impartial() {
        &Player::BOTH[..1]
    } else {
        &Player::BOTH
    };
    let mut takes: Vec<Vec<usize>> = Vec::new();
    for &player in players {
        let Some(own) = takes_below(game, player, size, budget)? else {
            return Ok(false);
        };
        takes.push(own);
    }
    let legal = legal_words(game, size, budget)?;
    let mut wins: Vec<Predecessors<'_>> = takes
        .iter()
        .map(|own| Predecessors::new(own, &legal))
        .collect();
    for (wins, &player) in wins.iter_mut().zip(players) {
        match game.wins_when_stuck(player).as_bool() {
            Some(true) => wins.add_stuck(&legal, budget)?,
            Some(false) => {}
            None => return Ok(false),
        }
    }
    // In an impartial game, these are one and the same.
    let sides = [0, players.len() - 1];
    let small_takes = sides.map(|side| wins[side].small_takes());
    for (index, &legal) in legal.iter().enumerate() {
        if index % 1024 == 0 {
            budget.report(index * 64, size);
        }
        budget.spend(32)?;
        let won = settle(sides.map(|side| wins[side].words[index]), small_takes);
        for (side, wins) in wins.iter_mut().enumerate() {
            wins.spread(index, !won[1 - side], budget)?;
        }
        store(table, index, legal, won.map(|won| won & legal));
    }
    Ok(true)
}

/// Each player's wins in a word, from those that earlier words have marked.
fn settle(mut won: [u64; 2], small_takes: [u64; 2]) -> [u64; 2] {
    if small_takes == [0, 0] {
        return won;
    }
    let mut pending = !(won[0] & won[1]);
    while pending != 0 {
        let bit = pending.trailing_zeros();
        for side in 0..2 {
            if won[1 - side] >> bit & 1 == 0 {
                won[side] |= small_takes[side] << bit;
            }
        }
        pending &= (pending - 1) & !(won[0] & won[1]);
    }
    won
}

fn store(table: &mut Table, index: usize, legal: u64, [left, right]: [u64; 2]) {
    for half in 0..2 {
        let spaced = |word: u64| space_out((word >> (32 * half)) as u32);
        table.words[2 * index + half] = spaced(left) | spaced(right) << 1;
    }
    let words = [legal, left, right, left & right];
    table.counts.add(words.map(|word| word.count_ones().into()));
}

/// Moves bit `i` to bit `2 × i`.
fn space_out(bits: u32) -> u64 {
    let mut word = u64::from(bits);
    for width in [16, 8, 4, 2, 1] {
        let alternate_groups = u64::MAX / ((1 << width) + 1);
        word = (word | word << width) & alternate_groups;
    }
    word
}

/// The player's takes in increasing order, if they are the same everywhere and none is a long span.
fn takes_below(
    game: &Game,
    player: Player,
    size: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>> {
    let are_fixed = game.moves[player].iter().all(is_the_same_everywhere);
    let Some(moves) = are_fixed.then(|| Moves::all_safe(game, player)).flatten() else {
        return Ok(None);
    };
    let is_span = |family| Take::of(family).is_some_and(|step| step.ray.is_some());
    if moves.iter().any(is_span) {
        return Ok(None);
    }
    let mut takes: Vec<usize> = Vec::new();
    for family in &moves {
        let Some(amounts) = fixed_takes(game, family, &[size], budget)? else {
            return Ok(None);
        };
        takes.extend(amounts.iter().map(|amounts| amounts[0] as usize));
    }
    takes.sort_unstable();
    takes.dedup();
    Ok(Some(takes))
}

fn legal_words(game: &Game, size: usize, budget: &Budget) -> Result<Vec<u64>> {
    let mut words = vec![u64::MAX; size / 64];
    words.push((1 << (size % 64)) - 1);
    if game.legal != Expr::TRUE {
        for pile in 0..size {
            if !game.is_legal(&[pile.into()], budget)? {
                words[pile / 64] &= !(1 << (pile % 64));
            }
        }
    }
    Ok(words)
}
