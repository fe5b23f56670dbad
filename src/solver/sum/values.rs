//! The Grundy values of a sum without parameters: from a rule if one is found, and else from a table.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::find::{Found, grundy};
use crate::kernel::game::{Point, Sum};
use crate::kernel::grundy::KnownValues;
use crate::solver::patience::Patience;
use crate::table::GrundyTable;

/// Up to this pile, a table is quicker than the search for a rule.
const SMALL: usize = 1 << 8;

/// Past this one, a table that is not soon done is not likely to be.
const LARGE: usize = 1 << 24;
/// The steps of a table that comes before any look for a rule, and those of the first look.
const BRIEF_TABLE: u64 = 500_000;
const FIRST_LOOK: u64 = 2_000_000;

pub(in crate::solver) struct Values {
    pub sum: Arc<Sum>,
    table: GrundyTable,
    pub known: Option<KnownValues>,
    /// No rule need be sought for a pile up to this.
    searched: usize,
    patience: Patience,
}

impl Values {
    pub fn new(sum: Sum, known: Option<KnownValues>) -> Self {
        Self {
            table: GrundyTable::new(&sum),
            sum: Arc::new(sum),
            known,
            searched: SMALL,
            patience: Patience::default(),
        }
    }

    /// Whether the value of `largest` is to be had at once, from a rule or from the table.
    pub fn has_at_once(&mut self, largest: &Int, budget: &Budget) -> bool {
        let pile = largest.index().unwrap_or(usize::MAX);
        if self.known.is_some() || pile <= self.searched {
            return true;
        }
        let steps = if pile <= LARGE {
            BRIEF_TABLE
        } else {
            BRIEF_TABLE / 16
        };
        let is_reached = self.reach(largest, steps, budget).is_ok();
        if is_reached {
            self.searched = pile;
        }
        is_reached
    }

    fn reach(&mut self, pile: &Int, steps: u64, budget: &Budget) -> Result<u32> {
        let before = budget.spent();
        let value = (self.table).value(&Point::new([pile.clone()]), &budget.at_most(steps));
        self.patience.add_work(budget.spent() - before);
        value
    }

    /// Gives the search for a rule and the table turns, until one of them has the value of `largest`.
    pub fn prepare_for(&mut self, largest: &Int, budget: &Budget) {
        if self.has_at_once(largest, budget) {
            return;
        }
        let pile = largest.index().unwrap_or(usize::MAX);
        let mut look = self.patience.look_with(FIRST_LOOK);
        loop {
            if let Some(steps) = look {
                self.look_for_rule(pile, steps, budget);
            }
            if self.known.is_some() || self.patience.is_over() {
                break;
            }
            let steps = self.patience.until_due();
            let goes_on = match self
                .reach(largest, steps, budget)
                .map_err(|error| error.obstacle())
            {
                Ok(_) => break,
                Err(Some(Obstacle::Steps)) => pile <= LARGE && budget.left() > 2 * steps,
                Err(_) => false,
            };
            look = self.patience.due(if goes_on { 0 } else { u64::MAX });
        }
        self.searched = pile.saturating_add(pile / 4);
    }

    fn look_for_rule(&mut self, pile: usize, steps: u64, budget: &Budget) {
        // An octal game's search fills the table, and need go no further than that must. Any other sees a rule only from afar.
        let reach = pile.saturating_mul(if self.table.octal().is_some() { 1 } else { 64 });
        let budget = budget.share(0.7).at_most(steps);
        if let Ok(Found::Theorem(known)) = grundy::find_in(&mut self.table, reach, &budget) {
            self.known = Some(*known);
        }
    }

    /// The value of a legal pile.
    pub fn value(&mut self, pile: &Int, budget: &Budget) -> Result<Int> {
        self.prepare_for(pile, budget);
        if let Some(known) = &self.known {
            return known
                .theorem
                .statement()
                .function
                .value(std::slice::from_ref(pile), budget);
        }
        let pile = Point::new([pile.clone()]);
        match self.table.value(&pile, budget) {
            Ok(value) => Ok(i64::from(value).into()),
            Err(error) if error.is_undecided() => Err(error.at(format!(
                "the pile {} is out of reach without a proved rule",
                pile.brief()
            ))),
            Err(error) => Err(error),
        }
    }

    /// The xor of the values of legal piles, each of which stands so many times.
    pub fn of_runs<'a>(
        &mut self,
        runs: impl IntoIterator<Item = (&'a Int, &'a Int)>,
        budget: &Budget,
    ) -> Result<Int> {
        let mut xor = Int::ZERO;
        for (pile, count) in runs {
            // Even a pair that cancels must be known to end.
            let value = self.value(pile, budget)?;
            if count.bit(0) {
                xor = &xor ^ &value;
            }
        }
        Ok(xor)
    }
}
