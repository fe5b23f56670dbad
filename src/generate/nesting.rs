//! How many cases a file may have, and how they are shared out among its groups.

use fastrand::Rng;

use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::random::below;
use crate::bounds::intervals::Bounds;
use crate::judge::input::Input;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Layout, Repetition};
use crate::play::cases::Magnitude;

/// The most cases that the limits may force on a file.
const MAX_FORCED: usize = 2_000_000;

pub(super) struct Nesting<'a> {
    layout: &'a Layout,
    /// For each level, the fewest and the most rounds in one round of the level before.
    each: Vec<[usize; 2]>,
    /// For each level, the most rounds that the totals have room for.
    in_all: Vec<usize>,
}

/// A round of a level that is not the innermost. The first is the file itself.
pub(super) struct Group {
    pub level: usize,
    /// The counts that it holds, each as a variable and its value.
    pub counts: Vec<(usize, usize)>,
    /// How many cases follow it directly.
    pub cases: usize,
}

impl<'a> Nesting<'a> {
    pub fn new(input: &'a Input) -> Result<Self> {
        let (problem, layout) = (&input.problem, &input.layout);
        let index = |value: &Int| value.clone().max(Int::ZERO).index().unwrap_or(usize::MAX);
        let each = layout.levels.iter().map(|level| {
            let bounds = match level.repetition {
                Repetition::Once => Interval::new(1, 1),
                Repetition::Times(count) => problem.bounds[count].clone(),
                Repetition::UntilEnd | Repetition::UntilZero => Interval::default(),
            };
            [
                bounds.low.as_ref().map_or(1, index).max(1),
                bounds.high.as_ref().map_or(usize::MAX, index),
            ]
        });
        let mut in_all = vec![usize::MAX; layout.levels.len()];
        for total in &problem.totals {
            let level = layout.level_read_by(&total.term);
            let least = Bounds::new(&problem.bounds, &input.lists)
                .of(&total.term)
                .low;
            if let Some(least) = least.filter(Int::is_positive) {
                in_all[level] = in_all[level].min(index(&total.most.div_floor(&least)));
            }
            let next = layout.levels.get(level + 1).and_then(|next| next.count());
            if next.is_some_and(|count| total.term == Expr::Var(count)) {
                in_all[level + 1] = in_all[level + 1].min(index(&total.most));
            }
        }
        let nesting = Self {
            layout,
            each: each.collect(),
            in_all,
        };
        let [fewest, most] = nesting.counts();
        if fewest > most.min(MAX_FORCED) {
            return Err(Error::input(
                "the limits allow no file of 1 to 2,000,000 cases",
            ));
        }
        Ok(nesting)
    }

    /// The fewest and the most cases that a file may have.
    pub fn counts(&self) -> [usize; 2] {
        self.cases_within(0)
    }

    /// The same for one round of `level`.
    fn cases_within(&self, level: usize) -> [usize; 2] {
        let inner = self.each.iter().zip(&self.in_all).skip(level + 1);
        inner.fold([1, 1], |[fewest, most], (each, &in_all)| {
            [
                each[0].saturating_mul(fewest),
                each[1].saturating_mul(most).min(in_all),
            ]
        })
    }

    /// The groups of a file with as near to `count` cases as the counts allow, in the order of reading.
    pub fn groups(&self, count: usize, size: Magnitude, rng: &mut Rng) -> Vec<Group> {
        // For each level, its rounds in each round of the level before, the last first.
        let mut rounds: Vec<Vec<usize>> = vec![vec![1]];
        for level in 1..=self.layout.depth() {
            let parents: usize = rounds[level - 1].iter().sum();
            let own = self.layout.levels[level].count();
            let is_same =
                |&earlier: &usize| own.is_some() && self.layout.levels[earlier].count() == own;
            let total = self.rounds_in_file(level, parents, count, size);
            rounds.push(match (1..level).find(is_same) {
                Some(earlier) => vec![rounds[earlier][0]; parents],
                None if own.is_some_and(|own| self.is_shared(own, level)) => {
                    vec![total / parents; parents]
                }
                None => shared_out(total, parents, self.each[level], rng),
            });
        }
        let mut groups: Vec<Group> = Vec::new();
        self.add_group(0, &mut rounds, &mut groups);
        groups
    }

    /// Whether one value of the count of `level` serves more than once.
    fn is_shared(&self, count: usize, level: usize) -> bool {
        self.layout.level_of(Field::Number(count)) + 1 < level
            || self.layout.counts().filter(|&other| other == count).count() > 1
    }

    /// How many rounds of `level` a file of `count` cases has, given those of the level before.
    fn rounds_in_file(&self, level: usize, parents: usize, count: usize, size: Magnitude) -> usize {
        let [fewest, most] = self.cases_within(level);
        let wish = match size {
            // The largest groups, and the most.
            Magnitude::Huge => 1,
            Magnitude::Corner => count,
            _ => parents * (count / parents).isqrt(),
        };
        let [low, high] = self.each[level].map(|each| each.saturating_mul(parents));
        let enough = wish.min(count / fewest).max(count.div_ceil(most));
        let top = high.min(self.in_all[level]);
        // Groups that share their count are equal, so only a divisor makes up the whole.
        let next = self
            .layout
            .levels
            .get(level + 1)
            .and_then(|next| next.count());
        let are_equal = next.is_some_and(|next| self.is_shared(next, level + 1));
        let mut even = enough..=if are_equal {
            top.min(count / fewest)
        } else {
            0
        };
        let even = even.find(|&rounds| count.is_multiple_of(rounds));
        even.unwrap_or(enough).min(top).max(low)
    }

    fn add_group(&self, level: usize, rounds: &mut [Vec<usize>], groups: &mut Vec<Group>) {
        let inner = self.layout.levels.iter().zip(&*rounds).skip(level + 1);
        let counts = inner.filter_map(|(inner, rounds)| Some((inner.count()?, *rounds.last()?)));
        let is_own = |count: &(usize, usize)| self.layout.level_of(Field::Number(count.0)) == level;
        let counts = counts.filter(is_own).collect();
        let inside = rounds[level + 1].pop().unwrap_or(0);
        let cases = if level + 1 == self.layout.depth() {
            inside
        } else {
            0
        };
        groups.push(Group {
            level,
            counts,
            cases,
        });
        (cases..inside).for_each(|_| self.add_group(level + 1, rounds, groups));
    }
}

/// So many uneven `parts` of `total`, each within the ends.
fn shared_out(total: usize, parts: usize, [fewest, most]: [usize; 2], rng: &mut Rng) -> Vec<usize> {
    let mut shares: Vec<usize> = (0..parts).map(|part| (total + part) / parts).collect();
    for pair in shares.chunks_exact_mut(2) {
        let moved = below(rng, (pair[0] - fewest).min(most - pair[1]) + 1);
        (pair[0], pair[1]) = (pair[0] - moved, pair[1] + moved);
    }
    shares
}
