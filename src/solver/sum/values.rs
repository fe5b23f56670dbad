//! The Grundy values of a sum without parameters: from a rule if one is found, and else from a table.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::find::{Found, grundy};
use crate::kernel::game::{Point, Sum};
use crate::kernel::grundy::KnownValues;
use crate::table::GrundyTable;

/// Up to this pile, a table is quicker than the search for a rule.
pub(super) const SMALL: usize = 1 << 8;

pub(in crate::solver) struct Values {
    pub sum: Arc<Sum>,
    table: GrundyTable,
    pub known: Option<KnownValues>,
    /// No rule need be sought for a pile up to this.
    searched: usize,
}

impl Values {
    pub fn new(sum: Sum, known: Option<KnownValues>) -> Self {
        Self {
            table: GrundyTable::new(&sum),
            sum: Arc::new(sum),
            known,
            searched: SMALL,
        }
    }

    /// Looks for a rule, if `largest` is beyond what earlier searches were made for.
    pub fn prepare_for(&mut self, largest: &Int, budget: &Budget) {
        let largest = largest.index().unwrap_or(usize::MAX);
        if self.known.is_some() || largest <= self.searched {
            return;
        }
        // An octal game's search only fills the table that is needed anyway. Any other is worth making once.
        let reach = if self.table.octal().is_some() {
            largest
        } else {
            largest.saturating_mul(64)
        };
        self.searched = reach.saturating_add(reach / 4);
        if let Ok(Found::Theorem(known)) =
            grundy::find_in(&mut self.table, reach, &budget.share(0.7))
        {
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
