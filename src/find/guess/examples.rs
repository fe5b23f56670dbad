//! The cases that a guess is fitted to, with their exact answers.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::clauses::information;
use super::rows::ROWS;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::random::shuffle;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, State};

/// So many of the smallest examples of each answer are always among the rows.
const SMALLEST: usize = 48;
/// The most rows for examples that a guess was wrong in.
const MAX_HARD: usize = 96;
/// A row with larger numbers would make squares too large or leave them unfactored, and one with more members takes too long.
const HANDY_SIZE: usize = 1 << 14;
const HANDY_LENGTH: usize = 14;

pub(crate) struct Example {
    pub case: State,
    /// 1 for a win and 0 otherwise, or else a Grundy value.
    pub answer: i64,
    /// That of its largest number.
    pub(super) size: usize,
    members: usize,
}

pub(crate) struct Examples {
    /// What tells cases apart.
    pub(super) fields: Vec<Field>,
    pub(super) all: Vec<Example>,
    keys: FxHashSet<u64>,
    /// Every case with smaller numbers than this is among them, if cases have no lists.
    pub complete_below: usize,
    /// The places of those that a guess was wrong in, the latest last.
    hard: Vec<usize>,
}

impl Example {
    fn bulk(&self) -> usize {
        self.size.saturating_add(self.members)
    }

    fn is_handy(&self) -> bool {
        self.size < HANDY_SIZE && self.members <= HANDY_LENGTH
    }

    pub(super) fn is_answered_by(&self, formula: &Expr, budget: &Budget) -> bool {
        (self.case.eval(formula, budget)).is_ok_and(|own| own == self.answer.into())
    }
}

impl Examples {
    pub fn new(fields: Vec<Field>) -> Self {
        Self {
            fields,
            all: Vec::new(),
            keys: FxHashSet::default(),
            complete_below: 0,
            hard: Vec::new(),
        }
    }

    fn numbers(field: Field, case: &State) -> &[Int] {
        match field {
            Field::Number(variable) => &case.values[variable..=variable],
            Field::List(list) => &case.lists[list],
        }
    }

    fn key(&self, case: &State) -> u64 {
        let mut hasher = FxHasher::default();
        (self.fields.iter()).for_each(|&field| Self::numbers(field, case).hash(&mut hasher));
        hasher.finish()
    }

    /// It may take a new case for a known one, but hardly ever.
    pub fn has(&self, case: &State) -> bool {
        !self.keys.is_empty() && self.keys.contains(&self.key(case))
    }

    /// The fields that are not the same in all.
    pub fn varying(&self) -> Vec<Field> {
        let varies = |&field: &Field| {
            let mut numbers = self.all.iter().map(|own| Self::numbers(field, &own.case));
            numbers
                .next()
                .is_some_and(|first| numbers.any(|own| own != first))
        };
        self.fields.iter().copied().filter(varies).collect()
    }

    /// Whether many differ only in the order of the places of these lists, which have one length, and those always have one answer.
    pub(super) fn ignore_the_order_of(&self, lists: &[usize]) -> bool {
        const MANY: usize = 20;
        let mut answers: FxHashMap<u64, i64> = FxHashMap::default();
        let agree = self.all.iter().all(|Example { case, answer, .. }| {
            let record = |place: usize| lists.iter().map(move |&list| case.lists[list].get(place));
            let mut places = Vec::from_iter(0..case.lists[lists[0]].len());
            places.sort_by(|&one, &other| record(one).cmp(record(other)));
            let mut sorted = case.clone();
            for &list in lists {
                sorted.lists[list] = places
                    .iter()
                    .filter_map(|&place| case.lists[list].get(place).cloned())
                    .collect();
            }
            answers.entry(self.key(&sorted)).or_insert(*answer) == answer
        });
        agree && answers.len() + MANY <= self.all.len()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn smallest(&self, count: usize) -> Self {
        let mut rising: Vec<&Example> = self.all.iter().collect();
        rising.sort_by_key(|own| own.bulk());
        let mut smallest = Self::new(self.fields.clone());
        (rising.into_iter().take(count)).for_each(|own| smallest.add(own.case.clone(), own.answer));
        smallest
    }

    /// How many have this answer.
    pub fn count_of(&self, answer: i64) -> usize {
        self.all.iter().filter(|own| own.answer == answer).count()
    }

    pub fn add(&mut self, case: State, answer: i64) {
        if self.keys.insert(self.key(&case)) {
            let numbers = || {
                self.fields
                    .iter()
                    .flat_map(|&field| Self::numbers(field, &case))
            };
            let size = numbers().map(|number| number.abs().index().unwrap_or(usize::MAX));
            let (size, members) = (size.max().unwrap_or(0), numbers().count());
            self.all.push(Example {
                case,
                answer,
                size,
                members,
            });
        }
    }

    /// Adds a case that a guess was wrong in, and gives it a row.
    pub fn add_hard(&mut self, case: State, answer: i64) {
        let key = self.key(&case);
        self.add(case, answer);
        if let Some(place) = self.all.iter().rposition(|own| self.key(&own.case) == key) {
            self.stress(place);
        }
    }

    pub(super) fn stress(&mut self, place: usize) {
        if !self.hard.contains(&place) && self.all[place].size < 1 << 28 {
            self.hard.push(place);
        }
    }

    /// The places of all, with those first that are the most likely to show a guess wrong. Those that make poor rows come last.
    pub(super) fn hardest_first(&self) -> impl Iterator<Item = usize> {
        let latest = move |are_handy: bool| {
            let places = (0..self.all.len()).rev();
            places.filter(move |&place| self.all[place].is_handy() == are_handy)
        };
        let hard = self.hard.iter().rev().copied();
        hard.chain(latest(true)).chain(latest(false))
    }

    /// About the bits that it takes to list the answers.
    pub(super) fn information(&self) -> f64 {
        let most = self.by_answer().values().map(Vec::len).max().unwrap_or(0);
        information(most as f64, self.all.len() as f64)
    }

    /// The places of those with each answer, with any large values as one.
    fn by_answer(&self) -> BTreeMap<i64, Vec<usize>> {
        let mut groups: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (place, example) in self.all.iter().enumerate() {
            groups.entry(example.answer.min(3)).or_default().push(place);
        }
        groups
    }

    /// The examples to work terms out on: the hard ones, and as many of each answer, some the smallest and the rest
    /// drawn. If there are too few, some stand twice.
    pub(super) fn rows(&self) -> Vec<&Example> {
        let mut rng = Rng::with_seed(self.hard.len() as u64);
        let mut groups: Vec<Vec<usize>> = self.by_answer().into_values().collect();
        let smallest = SMALLEST / groups.len().max(1);
        for group in &mut groups {
            group.sort_by_key(|&place| self.all[place].bulk());
            let start = smallest.min(group.len());
            shuffle(&mut rng, &mut group[start..]);
            group[start..].sort_by_key(|&place| !self.all[place].is_handy());
        }
        let longest = groups.iter().map(Vec::len).max().unwrap_or(0);
        let in_turn = (0..longest).flat_map(|at| groups.iter().filter_map(move |own| own.get(at)));
        let in_turn = in_turn.filter(|&&place| self.all[place].size < 1 << 28);
        let mut taken: FxHashSet<usize> = FxHashSet::default();
        let places = self.hard.iter().rev().take(MAX_HARD).chain(in_turn);
        let places: Vec<&usize> = places
            .filter(|&&place| taken.insert(place))
            .take(ROWS)
            .collect();
        let rows = places.into_iter().cycle().take(ROWS);
        rows.map(|&place| &self.all[place]).collect()
    }
}
