//! A search through all lists, where the totals have finitely many values.
//!
//! All that a step asks of a list is its value and the values that each action can leave. Those of a
//! longer list follow from them and the new member's kind, and there are finitely many. So a search
//! that adds one kind at a time meets those of every list, the shortest first.

use rustc_hash::FxHashSet;

use super::kinds::{PileKind, Situation};
use super::{Monoid, Reach, Value};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// The most values in all the summaries together, which then take some hundred MiB.
const MAX_SIZE: usize = 1 << 24;

/// What is known of a list.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    pub value: Value,
    /// For each action that is followed, the values of the lists that it can leave, in order.
    pub after: Vec<Vec<Value>>,
}

pub(super) struct SummarySearch<'a> {
    pub monoid: &'a mut Monoid,
    pub situation: &'a Situation,
    /// The actions to follow, by their numbers in a kind.
    pub actions: &'a [(usize, Reach)],
    pub may_be_empty: bool,
    pub budget: &'a Budget,
}

impl SummarySearch<'_> {
    /// A shortest list whose summary `is_wanted`, if there is any.
    pub fn shortest(&mut self, is_wanted: impl Fn(&Summary) -> bool) -> Result<Option<Vec<Int>>> {
        let empty = Summary {
            value: Monoid::EMPTY,
            after: vec![Vec::new(); self.actions.len()],
        };
        if self.may_be_empty && is_wanted(&empty) {
            return Ok(Some(Vec::new()));
        }
        let mut seen: FxHashSet<Summary> = FxHashSet::default();
        // Each with the number of the one that it grew from, and the member that it gained.
        let mut found: Vec<(Summary, Option<(usize, &Int)>)> = vec![(empty, None)];
        let mut size: usize = 0;
        let mut next: usize = 0;
        while next < found.len() {
            for (kind, member) in &self.situation.kinds {
                let longer = self.longer(&found[next].0, kind)?;
                if is_wanted(&longer) {
                    let links = std::iter::successors(Some((next, member)), |link| found[link.0].1);
                    let mut list: Vec<Int> = links.map(|link| link.1.clone()).collect();
                    list.sort();
                    return Ok(Some(list));
                }
                if seen.insert(longer.clone()) {
                    size += 32
                        + longer
                            .after
                            .iter()
                            .map(|left| 16 + left.len())
                            .sum::<usize>();
                    found.push((longer, Some((next, member))));
                }
            }
            if size > MAX_SIZE {
                return Err(Error::undecided(
                    "the search through all lists grew past its limit",
                ));
            }
            next += 1;
        }
        Ok(None)
    }

    fn longer(&mut self, list: &Summary, kind: &PileKind) -> Result<Summary> {
        let mut after: Vec<Vec<Value>> = Vec::new();
        for (&(action, reach), changed) in self.actions.iter().zip(&list.after) {
            let (kept, kept_member) = ([list.value], [kind.value]);
            let changed_member = &kind.after[action][..];
            // What may be left of the shorter list, and with it of the member.
            let ways: &[(&[Value], &[Value])] = match reach {
                Reach::One => &[(changed, &kept_member), (&kept, changed_member)],
                Reach::Some => &[
                    (changed, &kept_member),
                    (&kept, changed_member),
                    (changed, changed_member),
                ],
                Reach::Every if list.value == Monoid::EMPTY => &[(&kept, changed_member)],
                Reach::Every => &[(changed, changed_member)],
            };
            let mut left: Vec<Value> = Vec::new();
            for (of_list, of_member) in ways {
                self.budget
                    .spend(16 + 4 * of_list.len() * of_member.len())?;
                for &one in *of_list {
                    for &other in *of_member {
                        left.push(self.monoid.join(one, other)?);
                    }
                }
            }
            left.sort_unstable();
            left.dedup();
            after.push(left);
        }
        self.budget.spend(32)?;
        Ok(Summary {
            value: self.monoid.join(list.value, kind.value)?,
            after,
        })
    }
}
