//! Fitting a list of clauses to labelled positions, greedily and with a little backtracking.
//!
//! A clause splits some positions off by the value of one term, and gives them a verdict in one
//! term, perhaps another. What is left is the region that later clauses must decide.

use std::cmp::Reverse;

use super::vocabulary::{Term, Vocabulary};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::find::rule::phrase::{self, Labels};
use crate::find::rule::{Clause, Rule, cost, is_cyclic};
use crate::kernel::expr::{Expr, Op};

/// How many first clauses are tried at each step, and how many steps are taken in all.
const BRANCHES: usize = 3;
const MAX_STEPS: usize = 12;
const MAX_CLAUSES: usize = 10;
const MAX_MODULUS: i64 = 64;
/// For one position and one term in the search for splits, which sorts by each term and compares it with the others.
const SPLIT_STEPS: usize = 4;
/// Hardly any clause that is worth having costs less.
const LEAST_CLAUSE_COST: usize = 9;

/// A term's value at each position, less its least value.
struct TermColumn<'a> {
    term: &'a Term,
    least: i64,
    values: Vec<usize>,
}

impl<'a> TermColumn<'a> {
    fn new(term: &'a Term, rows: &[i64]) -> Self {
        let values = term.batch.values(rows);
        let least = values.iter().copied().min().unwrap_or(0);
        let above_least = |value: i64| (value - least) as usize;
        Self {
            term,
            least,
            values: values.into_iter().map(above_least).collect(),
        }
    }
}

/// A way to split some positions off a region.
struct Cut {
    /// Whether the positions are those up to some value, from some value, or of some remainders.
    kind: CutKind,
    column: usize,
    covered: Vec<usize>,
    /// Whether the covered positions all have one label.
    is_uniform: bool,
}

impl Cut {
    fn is_by_remainders(&self) -> bool {
        matches!(self.kind, CutKind::Remainders(_))
    }

    /// A plain "wins" or "loses" is worth a somewhat smaller clause.
    fn promise(&self) -> usize {
        self.covered.len() * if self.is_uniform { 5 } else { 4 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CutKind {
    End(Op),
    Remainders(i64),
}

pub(super) struct Sample<'a> {
    columns: Vec<TermColumn<'a>>,
    moduli: &'a [i64],
    labels: Vec<bool>,
    /// For each value of a term, the number of the latest pass that met it, doubled, plus its label.
    marks: Vec<usize>,
    pass: usize,
    steps: usize,
    best: Option<Rule>,
    /// A rule must cost less than this to be kept.
    limit: usize,
    budget: &'a Budget,
}

impl<'a> Sample<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        points: &[&(Vec<usize>, bool)],
        budget: &'a Budget,
    ) -> Self {
        let rows: Vec<i64> = points
            .iter()
            .flat_map(|point| &point.0)
            .map(|&pile| pile as i64)
            .collect();
        let terms = vocabulary.terms.iter();
        let columns: Vec<TermColumn<'a>> = terms.map(|term| TermColumn::new(term, &rows)).collect();
        let largest = columns.iter().flat_map(|column| &column.values).max();
        let marks = vec![0; largest.map_or(0, |largest| largest + 1)];
        let labels = points.iter().map(|point| point.1).collect();
        Self {
            columns,
            moduli: &vocabulary.moduli,
            labels,
            marks,
            pass: 0,
            steps: 0,
            best: None,
            limit: 0,
            budget,
        }
    }

    /// The shortest rule found that fits every position, if it costs less than `limit`.
    pub fn fit(mut self, limit: usize) -> Result<Option<Rule>> {
        self.limit = limit;
        let everything: Vec<usize> = (0..self.labels.len()).collect();
        self.extend(&mut Vec::new(), &everything)?;
        Ok(self.best)
    }

    /// Tries ways to finish `clauses`, which leave `region` to decide.
    ///
    /// This is branch and bound on a rule's cost. `clauses` are right on every position outside
    /// `region` and hold on none inside it, so one verdict for `region` completes a rule. Failing
    /// that, each of the most promising splits becomes the next clause in turn.
    fn extend(&mut self, clauses: &mut Vec<Clause>, region: &[usize]) -> Result<()> {
        let spent: usize = clauses.iter().map(Clause::cost).sum();
        if spent + 1 >= self.limit {
            return Ok(());
        }
        if let Some(otherwise) = self.verdict(region) {
            self.offer(tidy(clauses.clone(), otherwise));
            return Ok(());
        }
        let is_too_costly = spent + LEAST_CLAUSE_COST + 1 >= self.limit;
        if is_too_costly || clauses.len() == MAX_CLAUSES || self.steps == MAX_STEPS {
            return Ok(());
        }
        self.steps += 1;
        self.budget
            .spend(SPLIT_STEPS * region.len() * self.columns.len())?;
        let mut tried: Vec<Vec<usize>> = Vec::new();
        for split in self.ranked_splits(region, clauses.last()) {
            // Past the first few, a split is worth trying only if one verdict will do for the rest.
            let must_finish = tried.len() >= BRANCHES;
            if must_finish && split.is_by_remainders() {
                continue;
            }
            let (covered, rest) = self.divide(region, &split);
            if tried.contains(&covered) || (must_finish && self.verdict(&rest).is_none()) {
                continue;
            }
            let Some(wins) = self.verdict(&covered) else {
                continue;
            };
            if split.is_by_remainders() && !split.is_uniform && !is_cyclic(&wins) {
                continue;
            }
            let when = self.condition(&split, &rest);
            clauses.push(Clause { when, wins });
            self.extend(clauses, &rest)?;
            clauses.pop();
            tried.push(covered);
        }
        Ok(())
    }

    /// Keeps `rule` if it is the cheapest so far.
    fn offer(&mut self, rule: Rule) {
        if rule.cost() < self.limit {
            self.limit = rule.cost();
            self.best = Some(rule);
        }
    }

    /// The positions of `region` that `split` covers, and the rest, both in the region's order.
    fn divide(&self, region: &[usize], split: &Cut) -> (Vec<usize>, Vec<usize>) {
        let mut is_covered = vec![false; self.labels.len()];
        for &point in &split.covered {
            is_covered[point] = true;
        }
        region.iter().partition(|&&point| is_covered[point])
    }

    /// How many of `points`, from the first, have labels that depend on the term alone.
    ///
    /// Each point leaves its label in `marks`, under its value, until one finds the other label
    /// there. A mark names its pass, so older ones never need clearing.
    fn agreeing(&mut self, column: usize, points: &[usize]) -> usize {
        self.pass += 1;
        let values = &self.columns[column].values;
        for (count, &point) in points.iter().enumerate() {
            let mark = 2 * self.pass + usize::from(self.labels[point]);
            let earlier = std::mem::replace(&mut self.marks[values[point]], mark);
            if earlier == mark ^ 1 {
                return count;
            }
        }
        points.len()
    }

    /// The label of each value that the term takes on `points`, if the term decides their labels.
    fn labels_by_value(&mut self, column: usize, points: &[usize]) -> Option<Vec<(i64, bool)>> {
        if self.agreeing(column, points) < points.len() {
            return None;
        }
        let marks = (self.columns[column].least..).zip(&self.marks);
        let met = marks.filter(|(_, mark)| *mark / 2 == self.pass);
        Some(met.map(|(value, mark)| (value, mark % 2 == 1)).collect())
    }

    /// The shortest condition on one term that gives the labels of `points`.
    fn verdict(&mut self, points: &[usize]) -> Option<Expr> {
        let first = points.first().is_some_and(|&point| self.labels[point]);
        if points.iter().all(|&point| self.labels[point] == first) {
            return Some(Expr::int(first));
        }
        let mut best: Option<Expr> = None;
        let mut best_cost = usize::MAX;
        for column in 0..self.columns.len() {
            let term = self.columns[column].term;
            if term.cost >= best_cost {
                continue;
            }
            if let Some(labels) = self.labels_by_value(column, points)
                && let Some(found) = plausible_condition(term, &labels)
                && cost(&found) < best_cost
            {
                best_cost = cost(&found);
                best = Some(found);
            }
        }
        best
    }

    /// The splits that may follow the clause `previous`, the most promising first.
    fn ranked_splits(&mut self, region: &[usize], previous: Option<&Clause>) -> Vec<Cut> {
        let mut splits = self.splits(region);
        // Clauses about remainders come last, since they would cut any later region into scraps.
        if previous.is_some_and(|clause| is_cyclic(&clause.when)) {
            splits.retain(Cut::is_by_remainders);
        }
        splits.retain(|split| (1..region.len()).contains(&split.covered.len()));
        splits.sort_by_key(|split| Reverse(split.promise()));
        splits
    }

    /// The largest ends and sets of remainders of each term on which the labels may be simple.
    fn splits(&mut self, region: &[usize]) -> Vec<Cut> {
        let mut splits: Vec<Cut> = Vec::new();
        for column in 0..self.columns.len() {
            let term = self.columns[column].term;
            let [at_low_end, at_high_end] = term.splits;
            if at_low_end {
                let mut sorted = region.to_vec();
                sorted.sort_by_key(|&point| self.columns[column].values[point]);
                splits.extend(self.end_splits(column, Op::Le, &sorted));
                if at_high_end {
                    sorted.reverse();
                    splits.extend(self.end_splits(column, Op::Ge, &sorted));
                }
            }
            if term.cycles {
                for &modulus in self.moduli {
                    splits.extend(self.remainder_splits(column, modulus, region));
                }
            }
        }
        splits
    }

    /// Splits that cover the first positions of `sorted`, which starts at one end of the term.
    ///
    /// Each term decides the labels of some first positions, and so offers a place to cut. The
    /// nearest and the two farthest are kept, and so is the place where the label first changes.
    fn end_splits(&mut self, column: usize, op: Op, sorted: &[usize]) -> Vec<Cut> {
        let is_like_first = |&&point: &&usize| self.labels[point] == self.labels[sorted[0]];
        let uniform = sorted.iter().take_while(is_like_first).count();
        let mut counts: Vec<usize> = Vec::new();
        for other in 0..self.columns.len() {
            let agreeing = self.agreeing(other, sorted);
            counts.push(self.whole_values(column, sorted, agreeing));
        }
        counts.retain(|&count| count > uniform);
        counts.sort_unstable();
        counts.dedup();
        if counts.len() > 3 {
            counts.drain(1..counts.len() - 2);
        }
        counts.push(self.whole_values(column, sorted, uniform));
        counts.retain(|&count| count > 0);
        let split = |count: usize| Cut {
            kind: CutKind::End(op),
            column,
            covered: sorted[..count].to_vec(),
            is_uniform: count <= uniform,
        };
        counts.into_iter().map(split).collect()
    }

    /// `count`, lowered until a cut there parts no positions at which the term has one value.
    fn whole_values(&self, column: usize, sorted: &[usize], count: usize) -> usize {
        let Some(&next) = sorted.get(count) else {
            return count;
        };
        let values = &self.columns[column].values;
        let differs = |&point: &usize| values[point] != values[next];
        let last = sorted[..count].iter().rposition(differs);
        last.map_or(0, |last| last + 1)
    }

    /// The remainders that always win, those that always lose, and as many as can be gathered,
    /// one by one, while some term still decides all their labels.
    fn remainder_splits(&mut self, column: usize, modulus: i64, region: &[usize]) -> [Cut; 3] {
        let mut classes: Vec<Vec<usize>> = vec![Vec::new(); modulus as usize];
        for &point in region {
            classes[self.columns[column].values[point] % modulus as usize].push(point);
        }
        let split = |covered: Vec<usize>, is_uniform: bool| Cut {
            kind: CutKind::Remainders(modulus),
            column,
            covered,
            is_uniform,
        };
        let [winning, losing] = [true, false].map(|label| {
            let has_label = |&point: &usize| self.labels[point] == label;
            let uniform = classes.iter().filter(|class| class.iter().all(has_label));
            split(uniform.flatten().copied().collect(), true)
        });
        let mut gathered: Vec<usize> = Vec::new();
        for mut joined in classes {
            joined.extend(&gathered);
            if self.is_decided_by_a_cyclic_term(&joined) {
                gathered = joined;
            }
        }
        [winning, losing, split(gathered, false)]
    }

    fn is_decided_by_a_cyclic_term(&mut self, points: &[usize]) -> bool {
        (0..self.columns.len()).any(|column| {
            self.columns[column].term.cycles && self.agreeing(column, points) == points.len()
        })
    }

    /// True on what `split` covers and false on `rest`.
    fn condition(&self, split: &Cut, rest: &[usize]) -> Expr {
        let TermColumn {
            term,
            least,
            values,
        } = &self.columns[split.column];
        let value = |&point: &usize| values[point] as i64 + least;
        match split.kind {
            // Negated, this reads `x == 0` rather than `x <= 0`.
            CutKind::End(Op::Ge) if *least == 0 && rest.iter().all(|point| value(point) == 0) => {
                phrase::compare(&term.expr, Op::Ne, 0)
            }
            CutKind::End(op) => {
                let first = value(&split.covered[0]);
                let last = value(&split.covered[split.covered.len() - 1]);
                phrase::compare(&term.expr, if first == last { Op::Eq } else { op }, last)
            }
            CutKind::Remainders(modulus) => {
                let inside = split.covered.iter().map(|point| (value(point), true));
                let outside = rest.iter().map(|point| (value(point), false));
                let labels = phrase::fold(inside.chain(outside), modulus).unwrap_or_default();
                phrase::remainders(&term.expr, modulus, &labels)
            }
        }
    }
}

/// A condition that gives the labels of the term's values, if it is likely to hold beyond them.
/// A contrived term could pick out any few positions, or hide a plain remainder.
fn plausible_condition(term: &Term, labels: &Labels) -> Option<Expr> {
    let differ = |pair: &&[(i64, bool)]| pair[0].1 != pair[1].1;
    let changes = labels.windows(2).filter(differ).count();
    let is_xor = matches!(term.expr, Expr::Binary(Op::BitXor, ..));
    if changes <= 2 {
        let is_plausible =
            term.splits[0] || (changes == 1 && term.is_difference) || (is_xor && labels.len() > 8);
        is_plausible.then(|| phrase::values(&term.expr, labels))
    } else if !is_xor && (term.cycles || changes > 5) {
        periodic_condition(term, labels)
    } else {
        None
    }
}

/// A condition on the term's remainder by the least modulus that fits, if the labels repeat.
fn periodic_condition(term: &Term, labels: &Labels) -> Option<Expr> {
    let span = labels[labels.len() - 1].0 - labels[0].0;
    for modulus in 2..=MAX_MODULUS.min(span) {
        if let Some(folded) = phrase::fold(labels.iter().copied(), modulus) {
            let repeats = labels.len() >= 2 * folded.len();
            return repeats.then(|| phrase::remainders(&term.expr, modulus, &folded));
        }
    }
    None
}

/// Folds a last clause about a remainder into the verdict, where "a or b" reads better than two clauses.
fn tidy(mut clauses: Vec<Clause>, otherwise: Expr) -> Rule {
    let folds = |last: &mut Clause| {
        is_cyclic(&last.when) && (last.wins.as_bool().is_some() || otherwise.as_bool().is_some())
    };
    match clauses.pop_if(folds) {
        Some(last) => Rule::new(clauses, last.when.choose(last.wins, otherwise)),
        None => Rule::new(clauses, otherwise),
    }
}
