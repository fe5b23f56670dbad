//! The values of a pile whose moves are all of the octal kind, from the kernel's table of heaps.

use super::plan::plan;
use super::takes::WrittenTakes;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::game::{Point, Sum};
use crate::kernel::grundy::{HeapValues, Nimber, OctalTable};

/// So few piles are walked sooner than their moves are recognised.
const FEW: usize = 64;
/// Where every take is larger, play from one pile may meet so few others that a whole table is the slower way.
const MAX_STRIDE: usize = 64;

pub(super) enum QuickTable {
    Octal(Box<OctalTable>),
    /// The moves have not been looked at.
    Unread(Sum),
    Written(Box<WrittenTable>),
    None,
}

pub(super) struct WrittenTable {
    takes: WrittenTakes,
    heaps: HeapValues,
    /// The table has all the takes of the heaps below this.
    reach: usize,
}

impl OctalTable {
    /// An empty table, if the sum is an octal game.
    pub fn new(sum: &Sum) -> Option<Self> {
        Self::with_planner(sum, plan)
    }
}

impl QuickTable {
    pub fn new(sum: &Sum) -> Self {
        OctalTable::new(sum)
            .map(Box::new)
            .map_or_else(|| Self::Unread(sum.clone()), Self::Octal)
    }

    pub fn octal(&mut self) -> Option<&mut OctalTable> {
        match self {
            Self::Octal(octal) => Some(octal),
            _ => None,
        }
    }

    /// The values of the piles below `count`, unless they must be worked out in the general way.
    pub fn below(&mut self, count: usize, budget: &Budget) -> Result<Option<&[Nimber]>> {
        self.list_takes(count, budget)?;
        let (filled, heaps) = match self {
            Self::Octal(octal) => (octal.extend(count, budget), octal.heaps()),
            Self::Written(table) if count > table.reach => return Ok(None),
            Self::Written(table) => (table.heaps.extend(count, budget), &table.heaps),
            Self::Unread(_) | Self::None => return Ok(None),
        };
        // The general way holds larger values.
        if !heaps.is_full() {
            filled?;
        }
        Ok(heaps.values().get(..count))
    }

    /// The same for one position.
    pub fn value(&mut self, position: &Point, budget: &Budget) -> Result<Option<Nimber>> {
        let [pile] = position.values() else {
            return Ok(None);
        };
        let heap = pile.index().unwrap_or(usize::MAX);
        let count = heap.saturating_add(1);
        self.list_takes(count, budget)?;
        if let Self::Written(table) = self
            && table.is_sparse()
        {
            return Ok(table.heaps.values().get(heap).copied());
        }
        Ok(self.below(count, budget)?.map(|values| values[heap]))
    }

    /// The values so far if the next is too large to hold, for the general way to go on from. Otherwise none.
    pub fn outgrown(&self) -> &[Nimber] {
        match self {
            Self::Octal(octal) if octal.heaps().is_full() => octal.values(),
            Self::Written(table) if table.heaps.is_full() => table.heaps.values(),
            _ => &[],
        }
    }

    /// Recognises the moves, and lists their takes for the heaps below `count`, where that is still to do.
    fn list_takes(&mut self, count: usize, budget: &Budget) -> Result<()> {
        if count > HeapValues::MAX_HEAPS {
            return Ok(());
        }
        // With room to spare, since more takes mean a new start.
        let reach = (4 * count).min(HeapValues::MAX_HEAPS);
        match self {
            Self::Unread(sum) if count > FEW => {
                let Some(takes) = WrittenTakes::of(sum) else {
                    *self = Self::None;
                    return Ok(());
                };
                *self = takes.below(reach, budget)?.map_or(Self::None, |listed| {
                    Self::Written(Box::new(WrittenTable {
                        takes,
                        heaps: HeapValues::new(listed, plan),
                        reach,
                    }))
                });
            }
            Self::Written(table) if count > table.reach && !table.heaps.is_full() => {
                let Some(listed) = table.takes.below(reach, budget)? else {
                    *self = Self::None;
                    return Ok(());
                };
                if listed != *table.heaps.takes() {
                    table.heaps = HeapValues::new(listed, plan);
                }
                table.reach = reach;
            }
            _ => {}
        }
        Ok(())
    }
}

impl WrittenTable {
    fn is_sparse(&self) -> bool {
        let takes = self.heaps.takes();
        takes.to_two.is_empty() && takes.to_one.first().is_none_or(|&least| least > MAX_STRIDE)
    }
}
