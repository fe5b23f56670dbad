//! The box and the order of a sweep, guessed from the moves of a few positions. A wrong guess only leaves cells unsolved.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::game::{Game, Point};
use crate::machine::Mover;
use crate::play::Play;

/// The most targets of one position that are looked at.
const MAX_TARGETS: usize = 1 << 10;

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

/// What some positions have shown of the moves.
pub(super) struct Survey<'a> {
    game: &'a Game,
    movers: [Mover; 2],
    /// For each kind of move seen, how each pile compares afterwards.
    changes: BTreeSet<Vec<Ordering>>,
    budget: &'a Budget,
}

impl<'a> Survey<'a> {
    pub fn new(game: &'a Game, budget: &'a Budget) -> Self {
        Self {
            game,
            movers: Player::BOTH.map(|mover| Mover::new(game.setting(), mover)),
            changes: BTreeSet::new(),
            budget,
        }
    }

    /// The most that each pile holds here or one move later.
    pub fn visit(&mut self, piles: &[usize]) -> Result<Vec<usize>> {
        let mut highest = piles.to_vec();
        if !(self.game.is_legal(Point::of(piles).values(), self.budget)).unwrap_or(false) {
            return Ok(highest);
        }
        let words: Vec<i64> = piles.iter().map(|&pile| pile as i64).collect();
        for mover in &mut self.movers {
            let mut count: usize = 0;
            mover.each_move(&words, self.budget, |target| {
                let change = target
                    .iter()
                    .zip(&words)
                    .map(|(after, before)| after.cmp(before));
                self.changes.insert(change.collect());
                for (highest, &pile) in highest.iter_mut().zip(&*target) {
                    *highest = (*highest).max(usize::try_from(pile).unwrap_or(usize::MAX));
                }
                count += 1;
                if count < MAX_TARGETS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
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
    pub fn size_for(&mut self, pile: usize, from: &[usize], most: usize) -> Result<Option<usize>> {
        let mut piles = from.to_vec();
        let mut highest_from = |value: usize| {
            piles[pile] = value;
            self.visit(&piles).map(|highest| highest[pile])
        };
        let (mut low, mut high, mut needed) = (from[pile], from[pile], from[pile]);
        while let highest = highest_from(high)?
            && highest > high
        {
            if highest >= most {
                return Ok(None);
            }
            (low, high, needed) = (high, highest.max(2 * high), highest);
        }
        while high - low > 1 + low / 64 {
            let middle = low.midpoint(high);
            match highest_from(middle)? {
                highest if highest > middle => (low, needed) = (middle, needed.max(highest)),
                _ => high = middle,
            }
        }
        // Those between may lead a little further still.
        Ok(Some(
            high.max(needed.saturating_add(needed / 32))
                .saturating_add(1),
        )
        .filter(|&size| size <= most))
    }
}
