//! Recognising moves of the octal kind, however they are written: each takes a fixed amount from any pile
//! that has it, and leaves no pile, one, or any two.
//!
//! It goes by their form. A move's conditions become linear ones on what it leaves, and these must describe
//! just such a set of options. Empty parts are dropped, which is right since an empty pile then has no move.

mod system;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use self::system::{Bound, System};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::bounds::failure::Moves;
use crate::kernel::expr::{Expr, List};
use crate::kernel::game::{Game, Move, Sum};
use crate::kernel::grundy::{Splitting, Takes};
use crate::table::step::fixed_takes;

/// The most piles that one move may name as those that it removes.
const MAX_REMOVED: i64 = 1 << 12;

pub(super) struct WrittenTakes {
    heap: Game,
    amounts: Amounts,
    /// The other moves that leave one pile. Each may yet be a family of fixed takes, such as `any -= i*i`.
    families: Vec<Move>,
}

#[derive(Clone, Default)]
struct Amounts {
    to_none: BTreeSet<usize>,
    to_one: BTreeSet<usize>,
    to_two: BTreeSet<Splitting>,
    /// These leave one pile only at some sizes. That is no harm if another move does so at all of them.
    sometimes_to_one: BTreeSet<usize>,
}

impl WrittenTakes {
    pub fn of(sum: &Sum) -> Option<Self> {
        let heap = sum.heap();
        if heap.width() != 1 || heap.has_parameters() || heap.legal != Expr::TRUE {
            return None;
        }
        // With the parts as its results, a split is checked and written out like any other move.
        let mut with_parts = heap.clone();
        for split in sum.splits() {
            let results: Vec<Expr> = match &split.parts {
                List::Items(parts) => parts.clone(),
                List::Values(parts) => parts.iter().cloned().map(Expr::Const).collect(),
                _ => return None,
            };
            with_parts.moves[Player::Left as usize].push(Move {
                results,
                ..split.family.clone()
            });
        }
        let mut takes = Self {
            heap: heap.clone(),
            amounts: Amounts::default(),
            families: Vec::new(),
        };
        for one in Moves::all_safe(&with_parts, Player::Left)? {
            match Amounts::of(&one) {
                Some(amounts) => takes.amounts.add(amounts),
                None if one.results.len() == 1 => takes.families.push(one),
                None => return None,
            }
        }
        Some(takes)
    }

    /// At least the takes that fit in a pile below `count`, if the moves are all of the octal kind.
    pub fn below(&self, count: usize, budget: &Budget) -> Result<Option<Takes>> {
        let mut amounts = self.amounts.clone();
        for family in &self.families {
            let Some(listed) = fixed_takes(&self.heap, family, &[count], budget)? else {
                return Ok(None);
            };
            for taken in listed.into_iter().map(|amounts| amounts[0] as usize) {
                amounts.to_none.insert(taken);
                amounts.to_one.insert(taken);
            }
        }
        if !amounts.sometimes_to_one.is_subset(&amounts.to_one) {
            return Ok(None);
        }
        Ok(Some(Takes {
            to_none: amounts.to_none.into_iter().collect(),
            to_one: amounts.to_one.into_iter().collect(),
            to_two: amounts.to_two.into_iter().collect(),
        }))
    }
}

impl Amounts {
    fn of(one: &Move) -> Option<Self> {
        let parts = one.results.iter().filter(|&part| *part != Expr::int(0));
        let parts: Vec<&Expr> = parts.collect();
        let mut amounts = Self::default();
        for system in System::cases(one, &parts)? {
            match parts.len() {
                0 => amounts.add_removals(&system.on_the_pile()?)?,
                1 => {
                    let (taken, bounds) = system.on_the_parts(1)?;
                    amounts.add_line(taken, span(&bounds, [0, 0], [1, 0]))?;
                }
                _ => {
                    let (taken, bounds) = system.on_the_parts(2)?;
                    amounts.add_splits(taken, &bounds)?;
                }
            }
        }
        Some(amounts)
    }

    fn add(&mut self, other: Self) {
        self.to_none.extend(other.to_none);
        self.to_one.extend(other.to_one);
        self.to_two.extend(other.to_two);
        self.sometimes_to_one.extend(other.sometimes_to_one);
    }

    /// The piles within `bounds` may be removed.
    fn add_removals(&mut self, bounds: &[Bound]) -> Option<()> {
        match span(bounds, [0, 0], [1, 0]) {
            None => {}
            Some((first @ 1.., Some(last))) if last - first < MAX_REMOVED => {
                for pile in first..=last {
                    self.to_none.insert(pile.try_into().ok()?);
                }
            }
            Some(_) => return None,
        }
        Some(())
    }

    /// Taking `taken` may leave one pile of these sizes.
    fn add_line(&mut self, taken: usize, sizes: Option<Span>) -> Option<()> {
        match sizes {
            None => return Some(()),
            _ if taken == 0 => return None,
            Some((_, Some(0))) => {}
            Some((0 | 1, None)) => self.to_one.extend([taken]),
            Some(_) => self.sometimes_to_one.extend([taken]),
        }
        if let Some((0, _)) = sizes {
            self.to_none.insert(taken);
        }
        Some(())
    }

    /// Taking `taken` may leave two parts within `bounds`.
    fn add_splits(&mut self, taken: usize, bounds: &[Bound]) -> Option<()> {
        if bounds
            .iter()
            .any(|one| bounds.iter().any(|other| one.excludes(other)))
        {
            return Some(());
        }
        for axis in [[1, 0], [0, 1]] {
            self.add_line(taken, span(bounds, [0, 0], axis))?;
        }
        // Whether it allows every split whose parts differ by `gap` or more, in one order at least.
        // Those make a wedge, which is within a bound if its corner and both its edges are.
        let has_wedge = |gap: i64| {
            [([1 + gap, 1], [1, 0]), ([1, 1 + gap], [0, 1])]
                .into_iter()
                .any(|(corner, edge)| {
                    [edge, [1, 1]]
                        .into_iter()
                        .all(|edge| span(bounds, corner, edge) == Some((0, None)))
                })
        };
        let must_differ = !has_wedge(0);
        if must_differ && (!has_wedge(1) || span(bounds, [1, 1], [1, 1]).is_some()) {
            return None;
        }
        self.to_two.insert(Splitting { taken, must_differ });
        Some(())
    }
}

/// The first of some numbers in a row, and the last if they end.
type Span = (i64, Option<i64>);

/// The natural numbers t, if any, for which `start + t × step` is within all the bounds.
fn span(bounds: &[Bound], start: [i64; 2], step: [i64; 2]) -> Option<Span> {
    let (mut first, mut last): Span = (0, None);
    for bound in bounds {
        let along = |[x, y]: [i64; 2]| bound.factors[0] * x + bound.factors[1] * y;
        let (value, slope) = (along(start) + bound.constant, along(step));
        match slope {
            1.. => first = first.max(-value.div_euclid(slope)),
            0 if value < 0 => return None,
            0 => {}
            _ => last = Some(value.div_euclid(-slope).min(last.unwrap_or(i64::MAX))),
        }
    }
    last.is_none_or(|last| first <= last)
        .then_some((first, last))
}
