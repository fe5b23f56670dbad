//! How large a judge's input can be, which is what an exported program is made for.

use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::bounds::intervals::{Bounds, ListBounds};
use crate::judge::{Framing, MAX_LENGTH};
use crate::kernel::expr::{Expr, Fold, List, Op};
use crate::kernel::game::{Field, Game, Layout, Problem, Repetition};

/// The bound on a number that `limits` does not bound.
const MAX_NUMBER: i64 = 10_i64.pow(18);

/// The input of a game, with a bound on each of its numbers.
#[derive(Clone)]
pub(crate) struct Input {
    /// The game's own, with a layout even if it states none.
    pub problem: Problem,
    pub layout: Layout,
    pub variables: Vec<Interval>,
    pub lists: Vec<ListBounds>,
    /// The numbers, and the lists' members, that are bounded by 10^18 for want of a limit.
    pub unlimited: Vec<Field>,
}

impl Input {
    pub fn new(game: &Game, framing: Framing) -> Self {
        let mut problem = (*game.problem).clone();
        let layout = problem
            .layout
            .clone()
            .unwrap_or_else(|| framed(&mut problem, framing));
        let mut input = Self {
            variables: problem.bounds.clone(),
            lists: Vec::new(),
            unlimited: Vec::new(),
            layout,
            problem,
        };
        for field in input.layout.fields().collect::<Vec<Field>>() {
            let bounds = match field {
                Field::Number(variable) => &mut input.variables[variable],
                Field::List(list) => {
                    let own = &input.problem.lists[list];
                    let length = &mut input.variables[own.length];
                    *length = length.clone().intersection(Interval::new(0, MAX_LENGTH));
                    input
                        .unlimited
                        .retain(|other| *other != Field::Number(own.length));
                    input.lists.push(ListBounds {
                        length: length.clone(),
                        members: own.bounds.clone(),
                    });
                    &mut input.lists[list].members
                }
            };
            if bounds.low.is_none() || bounds.high.is_none() {
                bounds.low.get_or_insert((-MAX_NUMBER).into());
                bounds.high.get_or_insert(MAX_NUMBER.into());
                input.unlimited.push(field);
            }
        }
        for (pile, value) in input.layout.formulas.iter().chain(&input.problem.start) {
            input.variables[*pile] = input
                .bounds()
                .of(value)
                .intersection(input.variables[*pile].clone());
        }
        input
    }

    pub fn bounds(&self) -> Bounds<'_> {
        Bounds::new(&self.variables, &self.lists)
    }

    /// Each limit once, as it was written, but for those that no input can break.
    pub fn limits(&self) -> Vec<&str> {
        let limits = self.problem.limits.iter();
        let limits = limits
            .filter(|limit| !self.layout.is_tie(&limit.condition))
            .filter(|limit| !self.equates_one_length(&limit.condition))
            .map(|limit| &limit.text);
        let totals = self.problem.totals.iter().map(|total| &total.text);
        let mut distinct: Vec<&str> = Vec::new();
        for text in limits.chain(totals) {
            if !distinct.contains(&text.as_str()) {
                distinct.push(text);
            }
        }
        distinct
    }

    /// Whether `condition` says that a list has the length that its `start` gives it anyway.
    fn equates_one_length(&self, condition: &Expr) -> bool {
        matches!(condition, Expr::Binary(Op::Eq, stated, length)
            if matches!(**length, Expr::Fold(Fold::Len, _)) && self.plain_length(stated) == self.plain_length(length))
    }

    /// A length as a constant or in the input's names, where the list's form tells it.
    fn plain_length(&self, length: &Expr) -> Expr {
        let of = |list: &List| self.plain_length(&Expr::Fold(Fold::Len, Box::new(list.clone())));
        let start = |variable: usize| self.problem.start.iter().find(|own| own.0 == variable);
        match length {
            Expr::Var(variable) if let Some((_, value)) = start(*variable) => {
                self.plain_length(value)
            }
            Expr::Fold(Fold::Len, list) => match &**list {
                List::Var(list, _) if let Some(read) = self.problem.lists.get(*list) => {
                    Expr::Var(read.length)
                }
                List::Values(members) => Expr::int(members.len()),
                List::Items(members) => Expr::int(members.len()),
                List::Generator(each) if each.condition == Expr::TRUE => of(&each.source),
                List::Repeat(list, times) if of(list) == Expr::int(1) => times.clone(),
                _ => length.clone(),
            },
            _ => length.clone(),
        }
    }

    /// How many of the largest rounds of `level` a file is worth, for work that grows at least in step with
    /// each variable that `scales` picks.
    pub fn rounds(&self, level: usize, scales: &dyn Fn(usize) -> bool) -> Rounds {
        let Some(outer) = level.checked_sub(1) else {
            return Rounds {
                most: 1.0,
                is_limited: true,
            };
        };
        let (outer, repetition) = (
            self.rounds(outer, scales),
            self.layout.levels[level].repetition,
        );
        let each = match repetition {
            Repetition::Times(count) if !self.unlimited.contains(&Field::Number(count)) => {
                Some(most(&self.variables[count]))
            }
            Repetition::Once => Some(1.0),
            _ => None,
        };
        let by_counts = outer.most * each.unwrap_or(1.0);
        let by_totals = self.problem.totals.iter().filter_map(|total| {
            let (own, sum) = (
                self.layout.level_read_by(&total.term),
                approximate(&total.most),
            );
            match total.term {
                Expr::Var(variable) if own == level && scales(variable) => {
                    Some((sum / most(&self.variables[variable])).max(1.0))
                }
                Expr::Var(count) if own + 1 == level && repetition == Repetition::Times(count) => {
                    Some(sum)
                }
                _ => None,
            }
        });
        let is_counted = outer.is_limited && each.is_some();
        let limit = by_totals
            .chain(is_counted.then_some(by_counts))
            .reduce(f64::min);
        Rounds {
            most: limit.unwrap_or(by_counts),
            is_limited: limit.is_some(),
        }
    }
}

/// How often a level comes in a file.
pub(crate) struct Rounds {
    pub most: f64,
    /// If not, each repetition that has no limit was counted once.
    pub is_limited: bool,
}

impl Rounds {
    /// The most, or else as many as a judge's file usually has.
    pub fn to_expect(&self) -> f64 {
        const USUAL_CASES: f64 = 100.0;
        self.most * if self.is_limited { 1.0 } else { USUAL_CASES }
    }
}

/// The layout of a game without `input`. A count becomes one more variable.
fn framed(problem: &mut Problem, framing: Framing) -> Layout {
    let piles = problem.variables.len();
    let case = vec![(0..piles).map(Field::Number).collect()];
    match framing {
        Framing::Lines => Layout::flat(Vec::new(), Repetition::UntilEnd, case),
        Framing::Zeros => Layout::flat(Vec::new(), Repetition::UntilZero, case),
        Framing::Count | Framing::Detect => {
            let name = ["t", "cases", "count", "tests", "times"]
                .into_iter()
                .find(|name| !problem.has_name(name));
            problem.variables.push(name.unwrap_or_default().into());
            problem.bounds.push(Interval::at_least(0));
            Layout::flat(
                vec![vec![Field::Number(piles)]],
                Repetition::Times(piles),
                case,
            )
        }
    }
}

pub(crate) fn approximate(value: &Int) -> f64 {
    value.small().map_or_else(
        || 2_f64.powi(value.bits().min(1000) as i32),
        |small| small as f64,
    )
}

/// About the upper end.
pub(crate) fn most(bounds: &Interval) -> f64 {
    bounds.high.as_ref().map_or(f64::INFINITY, approximate)
}
