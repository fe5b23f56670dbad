//! Fitting a few alternatives, each of one or two facts, to labelled samples.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::find::bits::{samples_where, without};
use crate::find::rule;
use crate::kernel::digits::description::{Fact, Property};
use crate::kernel::expr::Expr;

/// More facts than this are no short sentence.
const MAX_FACTS: usize = 4;
/// The most facts that are tried as the first of two.
const MAX_LEADS: usize = 200;

/// A fact, and the samples where it is true and those where it is false.
pub(super) struct FactColumn {
    fact: Fact,
    cost: usize,
    holds: FixedBitSet,
    fails: FixedBitSet,
}

impl FactColumn {
    pub fn new(fact: Fact) -> Self {
        Self {
            cost: cost_of_fact(&fact),
            fact,
            holds: FixedBitSet::default(),
            fails: FixedBitSet::default(),
        }
    }

    /// Records its truth at the next sample.
    pub fn note(&mut self, index: usize, truth: Option<bool>) {
        for (set, wanted) in [(&mut self.holds, true), (&mut self.fails, false)] {
            set.grow(index + 1);
            set.set(index, truth == Some(wanted));
        }
    }
}

/// Alternatives of which some is true at each sample labelled true, and all are false at those
/// labelled false. Each covers as much as it can of what those before it left.
pub(super) fn fit(
    columns: &[FactColumn],
    labels: &[Option<bool>],
    budget: &Budget,
) -> Result<Option<Vec<Vec<Fact>>>> {
    let [mut open, others] = [true, false]
        .map(|wanted| samples_where(labels.iter().map(|&label| label == Some(wanted))));
    let mut columns: Vec<&FactColumn> = columns.iter().collect();
    columns.sort_by_key(|column| column.cost);
    let mut seen: FxHashSet<[FixedBitSet; 2]> = FxHashSet::default();
    columns.retain(|column| seen.insert([&column.holds & &open, &column.fails & &others]));

    let mut alternatives: Vec<Vec<&FactColumn>> = Vec::new();
    while !open.is_clear() {
        budget.spend(MAX_LEADS * columns.len())?;
        let Some(mut best) = widest(&columns, &open, &others) else {
            return Ok(None);
        };
        let covered = |covered: FixedBitSet, column: &&FactColumn| &covered & &column.holds;
        open.difference_with(&best.iter().fold(open.clone(), covered));
        best.sort_by_key(|column| column.cost);
        alternatives.push(best);
        if alternatives.iter().map(Vec::len).sum::<usize>() > MAX_FACTS {
            return Ok(None);
        }
    }
    alternatives.sort_by_key(|columns| cost(columns));
    let facts = |columns: Vec<&FactColumn>| columns.iter().map(|own| own.fact.clone()).collect();
    Ok((!alternatives.is_empty()).then(|| alternatives.into_iter().map(facts).collect()))
}

fn cost(columns: &[&FactColumn]) -> usize {
    columns.iter().map(|column| column.cost).sum()
}

/// The facts that together fail at all the `others` and hold at the most of `open`; of those, the cheapest.
fn widest<'a>(
    columns: &[&'a FactColumn],
    open: &FixedBitSet,
    others: &FixedBitSet,
) -> Option<Vec<&'a FactColumn>> {
    let mut leads = columns.to_vec();
    leads.sort_by_cached_key(|lead| {
        Reverse(
            lead.holds.intersection_count(open) as u64
                * lead.fails.intersection_count(others) as u64,
        )
    });
    let mut choices: Vec<(usize, Vec<&FactColumn>)> = Vec::new();
    for &column in columns.iter().filter(|own| others.is_subset(&own.fails)) {
        choices.push((column.holds.intersection_count(open), vec![column]));
    }
    for &lead in leads.iter().take(MAX_LEADS) {
        let (covered, strays) = (open & &lead.holds, without(others, &lead.fails));
        if !strays.is_clear() {
            for &second in columns.iter().filter(|own| strays.is_subset(&own.fails)) {
                choices.push((
                    second.holds.intersection_count(&covered),
                    vec![lead, second],
                ));
            }
        }
    }
    let best = choices
        .into_iter()
        .min_by_key(|(count, columns)| (Reverse(*count), cost(columns)));
    best.filter(|best| best.0 > 0).map(|best| best.1)
}

/// How hard a fact is to read.
pub(super) fn cost_of_fact(fact: &Fact) -> usize {
    match fact {
        Fact::Plain(condition) => rule::cost(condition),
        Fact::Digits {
            property,
            terms,
            holds,
        } => {
            let own = match property {
                Property::Round(1) => 4,
                Property::Round(_) | Property::EndsIn(_) | Property::OddEnding(0) => 5,
                _ => 6,
            };
            // The digits of a sum are far from those that a player sees.
            let is_mixed = |term: &&Expr| term.linear().terms.len() > 1;
            let of_terms = terms.iter().map(rule::cost).sum::<usize>();
            own + usize::from(!holds) + of_terms + 4 * terms.iter().filter(is_mixed).count()
        }
    }
}
