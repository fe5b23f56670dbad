//! The least cases of each length, in the order in which a person would go through them.

use std::sync::Arc;

use super::{around, nearest, values_in};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::obstacle::Obstacle;
use crate::kernel::game::{Field, Game, State};
use crate::play::fields::open_fields;

/// The most choices of numbers that are looked at in one go, where the user has said how far to go and where not.
pub(crate) const MAX_ASKED: usize = 1 << 18;
const MAX_CHOICES: usize = 1 << 15;
/// The most values of one number.
const MAX_SIDE: usize = 100;
/// So few cases show too little.
const FEW: usize = 20;

/// Unlike [`SmallCases`](super::SmallCases), these are all real, and a list's length does not hold back its members.
pub(crate) struct LeastCases<'a> {
    game: &'a Game,
    /// What a user gives for a case.
    pub fields: Vec<Field>,
    /// The numbers that set the lengths of the lists.
    pub lengths: Vec<usize>,
    /// A list of piles whose order cannot matter, and which is therefore only taken rising.
    pub rising: Option<usize>,
    blank: State,
}

/// Cases of one length, the least first.
#[derive(Default)]
pub(crate) struct Batch {
    /// Each with the furthest that one of its numbers lies from its least value.
    pub cases: Vec<(usize, State)>,
    /// Whether no case is missing that lies as near as the last.
    pub is_whole: bool,
}

/// How far numbers may lie from their least values: each less than `side`, and together at most `total`.
#[derive(Clone, Copy)]
struct Reach {
    side: usize,
    total: usize,
    /// What bounds each number's size besides.
    below: Option<usize>,
}

/// One pass through the choices within a reach.
struct Pass<'a> {
    least: &'a LeastCases<'a>,
    reach: Reach,
    case: State,
    /// How far each number so far lies from its least value.
    distances: Vec<usize>,
    choices_left: usize,
    found: Vec<(usize, State)>,
    budget: &'a Budget,
}

impl<'a> LeastCases<'a> {
    pub fn new(game: &'a Game) -> Self {
        let problem = &game.problem;
        let mut blank = problem.blank_case();
        for count in problem.counts() {
            blank.values[count] = nearest(&problem.bounds[count], 1);
        }
        let mut lengths: Vec<usize> = Vec::new();
        for (variable, name) in problem.variables.iter().enumerate() {
            let mut lists = problem.lists.iter();
            let fixed = lists.find_map(|own| own.fixed.as_ref().filter(|_| own.length == variable));
            if let Some(value) = game.constants.get(name).and_then(|value| value.as_int()) {
                blank.values[variable] = value.clone();
            } else if let Some(members) = fixed {
                blank.values[variable] = members.len().into();
            } else if problem.sets_a_length(variable) && problem.formula(variable).is_none() {
                lengths.push(variable);
            }
        }
        for (members, list) in blank.lists.iter_mut().zip(&problem.lists) {
            *members = list.fixed.clone().unwrap_or_default();
        }
        let mut fields = match problem.layout {
            Some(_) => open_fields(game),
            None => (0..game.singles()).map(Field::Number).collect(),
        };
        fields.retain(|field| {
            !matches!(*field, Field::Number(variable) if problem.formula(variable).is_some())
        });
        Self {
            game,
            fields,
            lengths,
            rising: game.unordered_input(),
            blank,
        }
    }

    /// Cases that hold only their lengths, the shortest first.
    pub fn outlines(&self) -> Vec<State> {
        const MOST: usize = 32;
        let spread = if self.lengths.len() == 1 { 7 } else { 3 };
        let mut outlines = vec![self.blank.clone()];
        for &length in &self.lengths {
            let values = around(&self.game.problem.bounds[length], 0, spread);
            let longer = |outline: &State| {
                Vec::from_iter(values_in(values.clone()).map(|value| {
                    let mut outline = outline.clone();
                    outline.values[length] = value;
                    outline
                }))
            };
            outlines = outlines.iter().flat_map(longer).collect();
            outlines.sort_by_cached_key(|outline| {
                let lengths = self.lengths.iter().map(|&own| &outline.values[own]);
                lengths.fold(Int::ZERO, |sum, length| &sum + length)
            });
            outlines.truncate(MOST);
        }
        outlines
    }

    /// The least cases with the lengths of `outline`, until there are `enough` or more would be hard to find.
    pub fn first(&self, outline: &State, enough: usize, budget: &Budget) -> Batch {
        let reach = |side: usize, total: usize| Reach {
            side,
            total,
            below: None,
        };
        let sides = std::iter::successors(Some(1), |&side| {
            (side < MAX_SIDE).then(|| MAX_SIDE.min(side + 1 + side / 8))
        });
        let widen = |reaches: &mut dyn Iterator<Item = Reach>| {
            let (mut batch, mut looked_at) = (Batch::default(), 0);
            for reach in reaches {
                let Ok((wider, choices)) = self.within(outline, reach, MAX_CHOICES, budget) else {
                    return (batch, false);
                };
                batch = wider;
                if batch.cases.len() >= enough || choices == looked_at {
                    break;
                }
                looked_at = choices;
            }
            (batch, true)
        };
        match widen(&mut sides.map(|side| reach(side, usize::MAX))) {
            // With many numbers, even two values of each are too many.
            (batch, false) if batch.cases.len() < FEW => {
                let (other, _) = widen(&mut (1..MAX_SIDE).map(|total| reach(total + 1, total)));
                match other.cases.len() > batch.cases.len() {
                    true => other,
                    false => batch,
                }
            }
            (batch, _) => batch,
        }
    }

    /// All the cases with the lengths of `outline` whose other numbers are below `size`. Too many is a lack of memory.
    pub fn below(&self, outline: &State, size: usize, budget: &Budget) -> Result<Batch> {
        let reach = Reach {
            side: size,
            total: usize::MAX,
            below: Some(size),
        };
        Ok(self.within(outline, reach, MAX_ASKED, budget)?.0)
    }

    /// The cases within `reach`, and the choices that were looked at.
    fn within(
        &self,
        outline: &State,
        reach: Reach,
        most: usize,
        budget: &Budget,
    ) -> Result<(Batch, usize)> {
        let mut pass = Pass {
            least: self,
            reach,
            case: outline.clone(),
            distances: Vec::new(),
            choices_left: most,
            found: Vec::new(),
            budget,
        };
        pass.choose(&self.fields)?;
        pass.found.sort_by_key(|found| found.0);
        let batch = Batch {
            cases: pass.found,
            is_whole: reach.total == usize::MAX,
        };
        Ok((batch, most - pass.choices_left))
    }
}

impl Pass<'_> {
    fn choose(&mut self, fields: &[Field]) -> Result<()> {
        /// A longer list is no small case.
        const MAX_LENGTH: usize = 256;
        let problem = &self.least.game.problem;
        match fields.split_first() {
            None => self.keep(),
            Some((&Field::Number(variable), rest)) if self.least.lengths.contains(&variable) => {
                self.choose(rest)
            }
            Some((&Field::Number(variable), rest)) => {
                self.each_value(&problem.bounds[variable], None, &mut |pass, value| {
                    pass.case.values[variable] = value;
                    pass.choose(rest)
                })
            }
            Some((&Field::List(list), rest)) => {
                match problem.length_in(list, &mut self.case, self.budget) {
                    Some(length @ ..=MAX_LENGTH) => self.fill(list, &mut Vec::new(), length, rest),
                    _ => self.budget.check(),
                }
            }
        }
    }

    fn fill(
        &mut self,
        list: usize,
        members: &mut Vec<Int>,
        length: usize,
        rest: &[Field],
    ) -> Result<()> {
        if members.len() == length {
            self.case.lists[list] = Arc::from(&members[..]);
            return self.choose(rest);
        }
        let least = self.least;
        let from = members.last().filter(|_| least.rising == Some(list));
        let bounds = &least.game.problem.lists[list].bounds;
        self.each_value(bounds, from.cloned(), &mut |pass, value| {
            members.push(value);
            pass.fill(list, members, length, rest)?;
            members.pop();
            Ok(())
        })
    }

    /// Goes on with each value within `bounds` and the reach, and no less than `from`.
    fn each_value(
        &mut self,
        bounds: &Interval,
        from: Option<Int>,
        go_on: &mut dyn FnMut(&mut Self, Int) -> Result<()>,
    ) -> Result<()> {
        let Reach { side, total, below } = self.reach;
        let spare = total - self.distances.iter().sum::<usize>();
        let limits = from.map(Interval::at_least).into_iter();
        let limits = limits.chain(below.map(|size| around(&Interval::default(), 0, size - 1)));
        let values = limits.fold(
            around(bounds, 0, spare.min(side - 1)),
            Interval::intersection,
        );
        let least = nearest(bounds, 0);
        for value in values_in(values) {
            let distance = (&value - &least).abs().index();
            self.distances.push(distance.unwrap_or_default());
            go_on(self, value)?;
            self.distances.pop();
        }
        Ok(())
    }

    fn keep(&mut self) -> Result<()> {
        self.budget.spend(64)?;
        let too_many = || Error::stopped(Obstacle::Memory, "there are too many small cases");
        self.choices_left = self.choices_left.checked_sub(1).ok_or_else(too_many)?;
        let game = self.least.game;
        for (variable, formula) in game.problem.layout.iter().flat_map(|own| &own.formulas) {
            if let Ok(value) = self.case.eval(formula, self.budget) {
                self.case.values[*variable] = value;
            }
        }
        let is_valid = match game.problem.open.is_empty() {
            true => game.complete_case(&mut self.case, self.budget)?,
            // Such a case has no start that could be illegal.
            false => super::unless_refused(
                (game.problem.complete(&mut self.case, self.budget)).map(|()| true),
            )?,
        };
        if is_valid {
            let furthest = self.distances.iter().copied().max().unwrap_or_default();
            self.found.push((furthest, self.case.clone()));
        }
        Ok(())
    }
}
