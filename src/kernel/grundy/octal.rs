//! The table of an octal game, and the theorem that a period in it gives.

use std::sync::Arc;

use super::heaps::{HeapValues, Nimber, Planner, Splitting, Takes};
use super::{Function, Grundy, Method, Recurrence};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::ending::Ending;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Sum};
use crate::kernel::theorem::Theorem;

pub(crate) struct OctalTable {
    game: Arc<Game>,
    heaps: HeapValues,
}

impl OctalTable {
    pub const MAX_HEAPS: usize = HeapValues::MAX_HEAPS;

    /// An empty table, if the sum is an octal game.
    pub fn with_planner(sum: &Sum, planner: Planner) -> Option<Self> {
        let code = sum.octal_code()?;
        let with = |bit: u8| {
            code.iter()
                .filter(move |(_, digit)| *digit & bit != 0)
                .map(|(taken, _)| *taken)
        };
        let splitting = |taken: usize| Splitting {
            taken,
            must_differ: false,
        };
        let takes = Takes {
            to_none: with(1).collect(),
            to_one: with(2).collect(),
            to_two: with(4).map(splitting).collect(),
        };
        Some(Self {
            game: Arc::clone(sum.game()),
            heaps: HeapValues::new(takes, planner),
        })
    }

    pub fn heaps(&self) -> &HeapValues {
        &self.heaps
    }

    pub fn values(&self) -> &[Nimber] {
        self.heaps.values()
    }

    /// Works out the heaps below `count`. What was done before an error stays.
    pub fn extend(&mut self, count: usize, budget: &Budget) -> Result<()> {
        self.heaps.extend(count, budget)
    }

    /// The theorem, if the table repeats with this period from `start` on for long enough.
    pub fn prove(&self, start: usize, period: usize) -> Option<Theorem<Grundy>> {
        let heaps = self.heaps.witnesses(start, period)?;
        let (from, values) = (start.max(1), self.values());
        let value =
            |heap: usize| Some(values[heap.min(from + heap.saturating_sub(from) % period)].into());
        let recurrence = Recurrence {
            start: from,
            period,
            saltus: 0,
        }
        .least(&value);
        let statement = Grundy {
            function: Function::Formula(recurrence.formula(&value)),
            recurrence: Some(recurrence),
            method: Method::GuySmith { heaps },
        };
        Some(Theorem::new(
            Arc::clone(&self.game),
            Expr::TRUE,
            Ending::of_one_pile(),
            statement,
        ))
    }
}
