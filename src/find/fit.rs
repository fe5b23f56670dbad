//! Fitting a list of clauses to labelled positions, greedily and with a little backtracking.

use std::cmp::Reverse;

use super::vocabulary::{Term, Vocabulary};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::find::rule::cost;
use crate::find::rule::{Clause, Rule, is_cyclic, phrase};
use crate::kernel::expr::{Expr, Op};

/// How many first clauses are tried at each step, and how many steps are taken in all.
const BRANCHES: usize = 3;
const MAX_STEPS: usize = 12;
const MAX_CLAUSES: usize = 10;
const MAX_MODULUS: i64 = 64;

/// A term's value at each position, less its least value.
struct Column<'a> {
    term: &'a Term,
    least: i64,
    values: Vec<usize>,
}

/// A way to split some positions off a region.
struct Split {
    /// Whether the positions are those up to some value, from some value, or of some remainders.
    kind: Kind,
    column: usize,
    covered: Vec<usize>,
    is_uniform: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    End(Op),
    Remainders(i64),
}

pub(super) struct Sample<'a> {
    columns: Vec<Column<'a>>,
    moduli: &'a [i64],
    labels: Vec<bool>,
    /// For each value of a term, the number of the latest pass that met it, doubled, plus its label.
    marks: Vec<usize>,
    pass: usize,
    steps: usize,
    best: Option<Rule>,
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
        let column = |term: &'a Term| {
            let values = term.batch.values(&rows);
            let least = values.iter().copied().min().unwrap_or(0);
            Column {
                term,
                least,
                values: values
                    .into_iter()
                    .map(|value| (value - least) as usize)
                    .collect(),
            }
        };
        let columns: Vec<Column<'a>> = vocabulary.terms.iter().map(column).collect();
        let marks = vec![
            0;
            columns
                .iter()
                .flat_map(|column| &column.values)
                .max()
                .map_or(0, |max| max + 1)
        ];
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
        self.extend(
            &mut Vec::new(),
            &(0..self.labels.len()).collect::<Vec<usize>>(),
        )?;
        Ok(self.best)
    }

    /// Tries ways to finish `clauses`, which leave `region` to decide.
    fn extend(&mut self, clauses: &mut Vec<Clause>, region: &[usize]) -> Result<()> {
        /// Hardly any clause that is worth having costs less.
        const CLAUSE: usize = 9;
        let spent: usize = clauses.iter().map(Clause::cost).sum();
        if spent + 1 >= self.limit {
            return Ok(());
        }
        if let Some(otherwise) = self.verdict(region) {
            let rule = tidy(clauses.clone(), otherwise);
            if rule.cost() < self.limit {
                (self.limit, self.best) = (rule.cost(), Some(rule));
            }
            return Ok(());
        }
        if clauses.len() == MAX_CLAUSES
            || self.steps == MAX_STEPS
            || spent + CLAUSE + 1 >= self.limit
        {
            return Ok(());
        }
        self.steps += 1;
        self.budget.spend(region.len() * self.columns.len())?;
        let mut splits = self.splits(region);
        // Clauses about remainders come last, since they would cut any later region into scraps.
        if clauses.last().is_some_and(|last| is_cyclic(&last.when)) {
            splits.retain(|split| matches!(split.kind, Kind::Remainders(_)));
        }
        splits.retain(|split| (1..region.len()).contains(&split.covered.len()));
        // A plain "wins" or "loses" is worth a somewhat smaller clause.
        splits.sort_by_key(|split| {
            Reverse(split.covered.len() * if split.is_uniform { 5 } else { 4 })
        });
        let mut tried: Vec<Vec<usize>> = Vec::new();
        for split in splits {
            // A clause of any size is worth trying if one verdict will do for the rest.
            let is_branch = tried.len() < BRANCHES;
            if !is_branch && matches!(split.kind, Kind::Remainders(_)) {
                continue;
            }
            let mut is_covered = vec![false; self.labels.len()];
            split
                .covered
                .iter()
                .for_each(|&point| is_covered[point] = true);
            let (covered, rest): (Vec<usize>, Vec<usize>) =
                region.iter().partition(|&&point| is_covered[point]);
            if tried.contains(&covered) || (!is_branch && self.verdict(&rest).is_none()) {
                continue;
            }
            let Some(wins) = self.verdict(&covered) else {
                continue;
            };
            if matches!(split.kind, Kind::Remainders(_)) && !split.is_uniform && !is_cyclic(&wins) {
                continue;
            }
            clauses.push(Clause {
                when: self.condition(&split, &rest),
                wins,
            });
            self.extend(clauses, &rest)?;
            clauses.pop();
            tried.push(covered);
        }
        Ok(())
    }

    /// How many of `points`, from the first, have labels that depend on the term alone.
    fn agreeing(&mut self, column: usize, points: &[usize]) -> usize {
        self.pass += 1;
        let (values, pass) = (&self.columns[column].values, self.pass);
        let clashes = |&point: &usize| {
            let mark = 2 * pass + usize::from(self.labels[point]);
            std::mem::replace(&mut self.marks[values[point]], mark) == mark ^ 1
        };
        points.iter().position(clashes).unwrap_or(points.len())
    }

    /// The shortest condition on one term that gives the labels of `points`.
    fn verdict(&mut self, points: &[usize]) -> Option<Expr> {
        let first = points.first().is_some_and(|&point| self.labels[point]);
        if points.iter().all(|&point| self.labels[point] == first) {
            return Some(Expr::int(first));
        }
        let mut best: Option<(usize, Expr)> = None;
        for index in 0..self.columns.len() {
            if best
                .as_ref()
                .is_some_and(|best| best.0 <= self.columns[index].term.cost)
                || self.agreeing(index, points) < points.len()
            {
                continue;
            }
            let Column { term, least, .. } = self.columns[index];
            let met = (least..)
                .zip(&self.marks)
                .filter(|(_, mark)| *mark / 2 == self.pass);
            let labels: Vec<(i64, bool)> =
                met.map(|(value, mark)| (value, mark % 2 == 1)).collect();
            let changes = labels
                .windows(2)
                .filter(|pair| pair[0].1 != pair[1].1)
                .count();
            let periodic = || {
                let mut moduli = 2..=MAX_MODULUS.min(labels[labels.len() - 1].0 - labels[0].0);
                let (modulus, folded) = moduli.find_map(|modulus| {
                    Some((modulus, phrase::fold(labels.iter().copied(), modulus)?))
                })?;
                (labels.len() >= 2 * folded.len())
                    .then(|| phrase::remainders(&term.expr, modulus, &folded))
            };
            // A contrived term could pick out any few positions, or hide a plain remainder.
            let found = match changes {
                ..=2 if term.splits[0] || (changes == 1 && term.is_difference) => {
                    Some(phrase::values(&term.expr, &labels))
                }
                ..=2 if matches!(term.expr, Expr::Binary(Op::BitXor, ..)) && labels.len() > 8 => {
                    Some(phrase::values(&term.expr, &labels))
                }
                3.. if !matches!(term.expr, Expr::Binary(Op::BitXor, ..))
                    && (term.cycles || changes > 5) =>
                {
                    periodic()
                }
                _ => None,
            };
            best = best
                .into_iter()
                .chain(found.map(|found| (cost(&found), found)))
                .min_by_key(|best| best.0);
        }
        best.map(|best| best.1)
    }

    /// The largest ends and sets of remainders of each term on which the labels may be simple.
    fn splits(&mut self, region: &[usize]) -> Vec<Split> {
        let mut splits: Vec<Split> = Vec::new();
        for column in 0..self.columns.len() {
            let term = self.columns[column].term;
            let mut sorted = if term.splits[0] {
                region.to_vec()
            } else {
                Vec::new()
            };
            sorted.sort_by_key(|&point| self.columns[column].values[point]);
            for (op, _) in [Op::Le, Op::Ge]
                .into_iter()
                .zip(term.splits)
                .filter(|side| side.1)
            {
                let uniform = sorted
                    .iter()
                    .take_while(|&&point| self.labels[point] == self.labels[sorted[0]])
                    .count();
                let mut counts: Vec<usize> = (0..self.columns.len())
                    .map(|other| self.agreeing(other, &sorted))
                    .collect();
                let values = &self.columns[column].values;
                // Only whole values of the term can be split off.
                let whole = |count: usize| {
                    sorted.get(count).map_or(count, |&stop| {
                        count
                            - sorted[..count]
                                .iter()
                                .rev()
                                .take_while(|&&point| values[point] == values[stop])
                                .count()
                    })
                };
                counts.iter_mut().for_each(|count| *count = whole(*count));
                counts.retain(|&count| count > uniform);
                counts.sort_unstable();
                counts.dedup();
                counts.drain(
                    counts.len().min(1)..counts.len().saturating_sub(2).max(counts.len().min(1)),
                );
                counts.push(whole(uniform));
                for count in counts.into_iter().filter(|&count| count > 0) {
                    let covered = sorted[..count].to_vec();
                    splits.push(Split {
                        kind: Kind::End(op),
                        column,
                        covered,
                        is_uniform: count <= uniform,
                    });
                }
                sorted.reverse();
            }
            for &modulus in self.moduli.iter().filter(|_| term.cycles) {
                let mut classes: Vec<Vec<usize>> = vec![Vec::new(); modulus as usize];
                region.iter().for_each(|&point| {
                    classes[self.columns[column].values[point] % modulus as usize].push(point)
                });
                let split = |covered: Vec<usize>, is_uniform: bool| Split {
                    kind: Kind::Remainders(modulus),
                    column,
                    covered,
                    is_uniform,
                };
                for label in [true, false] {
                    let uniform = classes
                        .iter()
                        .filter(|class| class.iter().all(|&point| self.labels[point] == label));
                    splits.push(split(uniform.flatten().copied().collect(), true));
                }
                let mut covered: Vec<usize> = Vec::new();
                for class in classes {
                    let joined = [class, covered.clone()].concat();
                    if (0..self.columns.len()).any(|other| {
                        self.columns[other].term.cycles
                            && self.agreeing(other, &joined) == joined.len()
                    }) {
                        covered = joined;
                    }
                }
                splits.push(split(covered, false));
            }
        }
        splits
    }

    /// True on what `split` covers and false on `rest`.
    fn condition(&self, split: &Split, rest: &[usize]) -> Expr {
        let Column {
            term,
            least,
            values,
        } = &self.columns[split.column];
        let value = |&point: &usize| values[point] as i64 + least;
        match split.kind {
            // Negated, this reads `x == 0` rather than `x <= 0`.
            Kind::End(Op::Ge) if *least == 0 && rest.iter().all(|point| value(point) == 0) => {
                phrase::compare(&term.expr, Op::Ne, 0)
            }
            Kind::End(op) => {
                let (first, last) = (
                    value(&split.covered[0]),
                    value(&split.covered[split.covered.len() - 1]),
                );
                phrase::compare(&term.expr, if first == last { Op::Eq } else { op }, last)
            }
            Kind::Remainders(modulus) => {
                let labels = split
                    .covered
                    .iter()
                    .map(|point| (value(point), true))
                    .chain(rest.iter().map(|point| (value(point), false)));
                phrase::remainders(
                    &term.expr,
                    modulus,
                    &phrase::fold(labels, modulus).unwrap_or_default(),
                )
            }
        }
    }
}

/// Folds a last clause about a remainder into the verdict, where "a or b" reads better than two clauses.
fn tidy(mut clauses: Vec<Clause>, otherwise: Expr) -> Rule {
    match clauses.pop_if(|last| {
        is_cyclic(&last.when) && (last.wins.as_bool().is_some() || otherwise.as_bool().is_some())
    }) {
        Some(last) => Rule::new(clauses, last.when.choose(last.wins, otherwise)),
        None => Rule::new(clauses, otherwise),
    }
}
