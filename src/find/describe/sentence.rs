//! Fitting a few alternatives, each of one or two facts, to labelled samples.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::facts;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::digits::description::Fact;

/// More facts than this are no short sentence.
const MAX_FACTS: usize = 4;
/// The most facts that are tried as the first of two.
const MAX_LEADS: usize = 200;

/// A set of samples, a bit for each.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Samples(Vec<u64>);

impl Samples {
    fn push(&mut self, index: usize, is_member: bool) {
        self.0.resize(index / 64 + 1, 0);
        self.0[index / 64] |= u64::from(is_member) << (index % 64);
    }

    fn count_shared(&self, other: &Self) -> u32 {
        let shared = self.0.iter().zip(&other.0).map(|(a, b)| a & b);
        shared.map(u64::count_ones).sum()
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }
}

/// A fact, and the samples where it is true and those where it is false.
pub(super) struct Column {
    fact: Fact,
    cost: usize,
    holds: Samples,
    fails: Samples,
}

impl Column {
    pub fn new(fact: Fact) -> Self {
        Self {
            cost: facts::cost(&fact),
            fact,
            holds: Samples::default(),
            fails: Samples::default(),
        }
    }

    /// Records its truth at the next sample.
    pub fn note(&mut self, index: usize, truth: Option<bool>) {
        self.holds.push(index, truth == Some(true));
        self.fails.push(index, truth == Some(false));
    }
}

/// Alternatives of which some is true at each sample labelled true, and all are false at those
/// labelled false. Each covers as much as it can of what those before it left.
pub(super) fn fit(
    columns: &[Column],
    labels: &[Option<bool>],
    budget: &Budget,
) -> Result<Option<Vec<Vec<Fact>>>> {
    let [mut open, mut others]: [Samples; 2] = Default::default();
    for (index, &label) in labels.iter().enumerate() {
        open.push(index, label == Some(true));
        others.push(index, label == Some(false));
    }
    let mut columns: Vec<&Column> = columns.iter().collect();
    columns.sort_by_key(|column| column.cost);
    let mut seen: FxHashSet<[Samples; 2]> = FxHashSet::default();
    columns.retain(|column| seen.insert([column.holds.and(&open), column.fails.and(&others)]));

    let mut alternatives: Vec<Vec<&Column>> = Vec::new();
    while !open.is_empty() {
        budget.spend(MAX_LEADS * columns.len())?;
        let Some(mut best) = widest(&columns, &open, &others) else {
            return Ok(None);
        };
        let covered = |covered: Samples, column: &&Column| covered.and(&column.holds);
        open = open.without(&best.iter().fold(open.clone(), covered));
        best.sort_by_key(|column| column.cost);
        alternatives.push(best);
        if alternatives.iter().map(Vec::len).sum::<usize>() > MAX_FACTS {
            return Ok(None);
        }
    }
    alternatives.sort_by_key(|columns| cost(columns));
    let facts = |columns: Vec<&Column>| columns.iter().map(|own| own.fact.clone()).collect();
    Ok((!alternatives.is_empty()).then(|| alternatives.into_iter().map(facts).collect()))
}

fn cost(columns: &[&Column]) -> usize {
    columns.iter().map(|column| column.cost).sum()
}

/// The facts that together fail at all the `others` and hold at the most of `open`; of those, the cheapest.
fn widest<'a>(columns: &[&'a Column], open: &Samples, others: &Samples) -> Option<Vec<&'a Column>> {
    let mut leads = columns.to_vec();
    leads.sort_by_cached_key(|lead| {
        Reverse(
            u64::from(lead.holds.count_shared(open)) * u64::from(lead.fails.count_shared(others)),
        )
    });
    let mut choices: Vec<(u32, Vec<&Column>)> = Vec::new();
    for &column in columns.iter().filter(|own| others.is_within(&own.fails)) {
        choices.push((column.holds.count_shared(open), vec![column]));
    }
    for &lead in leads.iter().take(MAX_LEADS) {
        let (covered, strays) = (open.and(&lead.holds), others.without(&lead.fails));
        if !strays.is_empty() {
            for &second in columns.iter().filter(|own| strays.is_within(&own.fails)) {
                choices.push((second.holds.count_shared(&covered), vec![lead, second]));
            }
        }
    }
    let best = choices
        .into_iter()
        .min_by_key(|(count, columns)| (Reverse(*count), cost(columns)));
    best.filter(|best| best.0 > 0).map(|best| best.1)
}
