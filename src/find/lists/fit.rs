//! The cheapest features that tell the wins of a table from its losses.
//!
//! A win and a loss must differ in some chosen feature. So the choice must meet the difference of every such
//! pair. It is made for a few pairs, and a pair that it confuses joins those, until there is none.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::features::Feature;
use super::table::Row;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;

/// One bit for each feature.
type Mask = u128;

const MAX_CHOSEN: usize = 6;
const MAX_COST: u32 = 72;
const MAX_STEPS: u64 = 150_000_000;
/// How many wins are compared with the losses that they are confused with, to find a pair that differs little.
const SAMPLE: usize = 16;

/// The answers to the chosen features, one bit each, with whether lists that give them win.
pub(super) type Cells = BTreeMap<u32, bool>;

pub(crate) fn no_rule() -> Error {
    Error::stopped(
        Obstacle::NoRule,
        "no rule was found that fits the short lists",
    )
}

pub(super) struct FeatureColumns<'a> {
    /// The cheapest first, and none that says the same as an earlier one.
    features: Vec<&'a Feature>,
    rows: Vec<Mask>,
}

impl<'a> FeatureColumns<'a> {
    pub fn new(all: &'a [Feature], rows: &[&Row], budget: &Budget) -> Result<Self> {
        let mut all: Vec<&Feature> = all.iter().collect();
        all.sort_by_key(|feature| feature.cost);
        let mut columns = Self {
            features: Vec::new(),
            rows: vec![0; rows.len()],
        };
        let mut seen = FxHashSet::from_iter([vec![false; rows.len()]]);
        for feature in all {
            let column = rows
                .iter()
                .map(|row| row.case.holds(&feature.holds, budget));
            // It may divide by a parameter that can be 0.
            let Ok(column) = column.collect::<Result<Vec<bool>>>() else {
                budget.check()?;
                continue;
            };
            let pattern = column.iter().map(|&holds| holds != column[0]).collect();
            if columns.features.len() < Mask::BITS as usize && seen.insert(pattern) {
                for (row, holds) in columns.rows.iter_mut().zip(column) {
                    *row |= Mask::from(holds) << columns.features.len();
                }
                columns.features.push(feature);
            }
        }
        Ok(columns)
    }

    /// `labels` says which rows win.
    pub fn fewest(&self, labels: &[bool], budget: &Budget) -> Result<(Vec<&'a Feature>, Cells)> {
        if labels.is_empty() {
            return Err(Error::undecided("no short list is legal and can be solved"));
        }
        let allowance = budget.at_most(MAX_STEPS);
        let mut differences: Vec<Mask> = Vec::new();
        let mut allowed: u32 = 0;
        while allowed <= MAX_COST && differences.last() != Some(&0) {
            let Ok(chosen) = self.meeting(&differences, 0, 0, allowed, &allowance) else {
                break;
            };
            let Some(chosen) = chosen else {
                allowed += 1;
                continue;
            };
            match self.confused(chosen, labels) {
                Some(difference) => differences.push(difference),
                None => return Ok(self.cells(chosen, labels)),
            }
        }
        budget.check()?;
        Err(no_rule())
    }

    /// `chosen`, with features that are not `barred` and cost at most `allowed`, so that it meets all the `differences`.
    fn meeting(
        &self,
        differences: &[Mask],
        chosen: Mask,
        mut barred: Mask,
        allowed: u32,
        budget: &Budget,
    ) -> Result<Option<Mask>> {
        budget.spend(4 + differences.len())?;
        let open = differences
            .iter()
            .filter(|&difference| difference & chosen == 0);
        let open: Vec<Mask> = open.map(|difference| difference & !barred).collect();
        let Some(&narrowest) = open.iter().min_by_key(|difference| difference.count_ones()) else {
            return Ok(Some(chosen));
        };
        if chosen.count_ones() as usize == MAX_CHOSEN {
            return Ok(None);
        }
        let has_room_for_two = allowed >= 2 * self.features.first().map_or(0, |first| first.cost);
        let candidates = if has_room_for_two {
            narrowest
        } else {
            open.iter()
                .fold(narrowest, |common, difference| common & difference)
        };
        for feature in bits(candidates) {
            let Some(left) = allowed.checked_sub(self.features[feature].cost) else {
                break;
            };
            let found = self.meeting(&open, chosen | 1 << feature, barred, left, budget)?;
            if found.is_some() {
                return Ok(found);
            }
            barred |= 1 << feature;
        }
        Ok(None)
    }

    /// A small difference between a win and a loss that `chosen` does not tell apart.
    fn confused(&self, chosen: Mask, labels: &[bool]) -> Option<Mask> {
        let mut groups: BTreeMap<Mask, [Vec<Mask>; 2]> = BTreeMap::new();
        for (&row, &wins) in self.rows.iter().zip(labels) {
            groups.entry(row & chosen).or_default()[usize::from(wins)].push(row);
        }
        let differences = groups.values().flat_map(|[losses, wins]| {
            let sample = wins.iter().step_by(wins.len() / SAMPLE + 1);
            sample.flat_map(move |win| losses.iter().map(move |loss| win ^ loss))
        });
        differences.min_by_key(|difference| difference.count_ones())
    }

    fn cells(&self, chosen: Mask, labels: &[bool]) -> (Vec<&'a Feature>, Cells) {
        let answers = |row: &Mask| {
            let answers = bits(chosen).enumerate();
            answers
                .map(|(place, feature)| ((row >> feature & 1) as u32) << place)
                .sum()
        };
        (
            bits(chosen).map(|feature| self.features[feature]).collect(),
            self.rows
                .iter()
                .map(answers)
                .zip(labels.iter().copied())
                .collect(),
        )
    }
}

/// From the lowest.
fn bits(mask: Mask) -> impl Iterator<Item = usize> {
    let without_the_lowest = |&mask: &Mask| Some(mask & mask.wrapping_sub(1));
    std::iter::successors(Some(mask), without_the_lowest)
        .take_while(|&mask| mask != 0)
        .map(|mask| mask.trailing_zeros() as usize)
}
