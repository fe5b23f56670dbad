//! The box and the order of a sweep, guessed from the moves of a few positions. A wrong guess only leaves cells unsolved.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Move, Point, Range};
use crate::machine::Mover;
use crate::play::Play;

/// The most targets of one position that are looked at, and the most steps for that.
const MAX_TARGETS: usize = 1 << 10;
const MAX_STEPS: u64 = 1 << 15;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Plan {
    pub sizes: Vec<usize>,
    /// From the pile that changes most slowly.
    pub order: Vec<Axis>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Axis {
    pub pile: usize,
    pub falls: bool,
}

impl Plan {
    /// In the order in which a table is stored.
    pub fn rising(sizes: &[usize]) -> Self {
        let order = (0..sizes.len()).map(|pile| Axis { pile, falls: false });
        Self {
            sizes: sizes.to_vec(),
            order: order.collect(),
        }
    }

    pub fn cells(&self) -> usize {
        self.sizes.iter().product()
    }

    /// The piles of the cell that comes after so many others.
    pub fn piles_after(&self, mut done: usize) -> Vec<usize> {
        let mut piles: Vec<usize> = vec![0; self.sizes.len()];
        for &Axis { pile, falls } in self.order.iter().rev() {
            let size = self.sizes[pile];
            piles[pile] = if falls {
                size - 1 - done % size
            } else {
                done % size
            };
            done /= size;
        }
        piles
    }
}

/// A condition on the piles that every move of `player` starts with, as those that come from an `end` do.
pub(super) fn gate(game: &Game, player: Player) -> Expr {
    let on_piles = |family: &Move| {
        let has_safe_ranges =
            (family.ranges.iter().flat_map(Range::expressions)).all(Expr::is_total);
        let parts = family.condition.conjuncts().into_iter().cloned();
        let parts = parts.take_while(|part| {
            has_safe_ranges && !part.mentions(|variable| variable >= game.piles.len())
        });
        parts.collect::<Vec<Expr>>()
    };
    let common = |mut common: Vec<Expr>, own: Vec<Expr>| {
        common.truncate(common.iter().zip(&own).take_while(|(a, b)| a == b).count());
        common
    };
    let common = game.moves[player].iter().map(on_piles).reduce(common);
    common.map_or(Expr::FALSE, Expr::all)
}

/// What some positions have shown of the moves.
pub(super) struct Survey<'a> {
    game: &'a Game,
    /// Each with the [`gate`] of the opponent.
    movers: [(Mover, Expr); 2],
    /// For each kind of move seen, how each pile compares afterwards.
    changes: BTreeSet<Vec<Ordering>>,
    /// Whether the moves of some position were too much work.
    is_overtaxed: bool,
    budget: &'a Budget,
}

impl<'a> Survey<'a> {
    pub fn new(game: &'a Game, budget: &'a Budget) -> Self {
        Self {
            game,
            movers: Player::BOTH.map(|mover| {
                (
                    Mover::new(game.setting(), mover),
                    gate(game, mover.opponent()),
                )
            }),
            changes: BTreeSet::new(),
            is_overtaxed: false,
            budget,
        }
    }

    /// The most that each pile holds here, or one move later where play goes on.
    pub fn visit(&mut self, piles: &[usize]) -> Result<Vec<usize>> {
        let mut highest = piles.to_vec();
        if !(self.game.is_legal(Point::of(piles).values(), self.budget)).unwrap_or(false) {
            return Ok(highest);
        }
        let words: Vec<i64> = piles.iter().map(|&pile| pile as i64).collect();
        for (mover, gate) in &mut self.movers {
            let mut count: usize = 0;
            let listed = mover.each_move(&words, &self.budget.at_most(MAX_STEPS), |target| {
                let piles: Vec<Int> = target.iter().map(|&pile| pile.into()).collect();
                if gate.holds(&piles, self.budget).unwrap_or(true) {
                    let change = target
                        .iter()
                        .zip(&words)
                        .map(|(after, before)| after.cmp(before));
                    self.changes.insert(change.collect());
                    for (highest, &pile) in highest.iter_mut().zip(&*target) {
                        *highest = (*highest).max(usize::try_from(pile).unwrap_or(usize::MAX));
                    }
                }
                count += 1;
                if count < MAX_TARGETS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            self.is_overtaxed |= listed.is_err();
            self.budget.spend(16 * count)?;
        }
        Ok(highest)
    }

    /// An order in which every move seen leads to an earlier cell.
    pub fn order(&self) -> Option<Vec<Axis>> {
        let mut changes: Vec<&Vec<Ordering>> = self.changes.iter().collect();
        let mut piles: Vec<usize> = (0..self.game.piles.len()).collect();
        let mut order: Vec<Axis> = Vec::new();
        while !piles.is_empty() {
            let does =
                |pile: usize, what: Ordering| changes.iter().any(|change| change[pile] == what);
            let is_one_way =
                |&pile: &usize| !does(pile, Ordering::Less) || !does(pile, Ordering::Greater);
            let pile = piles.remove(piles.iter().position(is_one_way)?);
            let falls = does(pile, Ordering::Greater);
            order.push(Axis { pile, falls });
            changes.retain(|change| change[pile].is_eq());
        }
        Some(order)
    }

    /// The size, up to `most`, at which `pile` stops growing while the others are as in `from`.
    /// There is none if it grows only at the cost of another, and so by what that has to give.
    pub fn size_for(&mut self, pile: usize, from: &[usize], most: usize) -> Result<Option<usize>> {
        let is_free =
            |change: &Vec<Ordering>| change[pile].is_gt() && !change.contains(&Ordering::Less);
        if !self.changes.iter().any(is_free) {
            return Ok(None);
        }
        let mut piles = from.to_vec();
        let mut highest_from = |value: usize| {
            piles[pile] = value;
            self.visit(&piles).map(|highest| highest[pile])
        };
        let (mut low, mut high) = (from[pile], from[pile]);
        while let highest = highest_from(high)?
            && highest > high
        {
            if highest >= most {
                return Ok(None);
            }
            (low, high) = (high, highest.max(2 * high));
        }
        // The pile can grow from `low`, and not from `high`.
        let mut needed = highest_from(low)?;
        while high - low > 1 + low / 256 {
            let middle = low.midpoint(high);
            match highest_from(middle)? {
                highest if highest > middle => (low, needed) = (middle, needed.max(highest)),
                _ => high = middle,
            }
        }
        let needed = high.max(needed).min(most);
        // Others may lead a little further still.
        Ok(Some(needed + needed / 64 + 1).filter(|&size| size <= most && !self.is_overtaxed))
    }
}
