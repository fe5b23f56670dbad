//! Drawing the numbers of a case, each within what the limits leave for it after those before.

use fastrand::Rng;

use super::{around, unless_refused};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::Linear;
use crate::base::random::{below, shuffle, up_to};
use crate::kernel::expr::{Expr, Fold, Label, List};
use crate::kernel::game::{Field, Game, Problem, State};

/// For working out one condition.
pub(crate) const MAX_STEPS: u64 = 1 << 24;

/// Where in its range a number is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Magnitude {
    Least,
    Greatest,
    /// Each number at one of its ends.
    Corner,
    /// Within so much of the value nearest to zero.
    Small(u32),
    /// With any number of digits.
    Any,
    /// Evenly, and so mostly with all its digits.
    Large,
    /// Close to the greatest, with lists as long as they may be.
    Huge,
}

pub(crate) struct Sampler<'a> {
    game: &'a Game,
    pub problem: &'a Problem,
    /// The ends of each number, and of each list's members. Nothing is drawn for one that lacks an end.
    pub numbers: Vec<Interval>,
    pub members: Vec<Interval>,
    /// What every case must meet: the limits, and then the rest.
    conditions: Vec<Expr>,
    /// Those that are linear, as `sum >= 0`. They narrow a range; the others are left to chance.
    inequalities: Vec<Linear<Expr>>,
    pub rng: Rng,
}

impl<'a> Sampler<'a> {
    /// For the cases of `problem`, which is the game's own or adds a layout to it, that meet all that is `given`.
    pub fn new(game: &'a Game, problem: &'a Problem, given: Vec<Expr>, seed: u64) -> Self {
        let limits = problem.limits.iter().map(|limit| limit.condition.clone());
        let legal = game
            .legal
            .conjuncts()
            .into_iter()
            .filter(|_| game.lists().is_empty())
            .cloned();
        let conditions: Vec<Expr> = limits.chain(legal).chain(given).collect();
        Self {
            game,
            problem,
            numbers: problem.bounds.clone(),
            members: problem
                .lists
                .iter()
                .map(|list| list.bounds.clone())
                .collect(),
            inequalities: inequalities(&conditions),
            conditions,
            rng: Rng::with_seed(seed),
        }
    }

    pub fn conditions(&self) -> &[Expr] {
        &self.conditions
    }

    /// A whole valid case, unless this draw makes none.
    pub fn case(&mut self, size: Magnitude, budget: &Budget) -> Result<Option<State>> {
        let (fields, mut case) = (self.fields(), self.problem.blank_case());
        for (index, &field) in fields.iter().enumerate() {
            if let Field::List(list) = field {
                let length = &case.values[self.problem.lists[list].length];
                budget.spend(length.index().unwrap_or(0))?;
            }
            if self
                .draw(&mut case, &fields[..index], &[field], &[], size)
                .is_none()
            {
                return Ok(None);
            }
        }
        Ok(self.complete(&mut case, &[], budget)?.then_some(case))
    }

    /// All that a case brings, in the order of the input if there is one.
    fn fields(&self) -> Vec<Field> {
        let problem = self.problem;
        if let Some(layout) = &problem.layout {
            return layout.fields().collect();
        }
        let members = self.game.singles()..self.game.piles.len();
        let is_drawn =
            |&variable: &usize| !members.contains(&variable) && !problem.is_worked_out(variable);
        let numbers = (0..problem.variables.len())
            .filter(is_drawn)
            .map(Field::Number);
        numbers
            .chain((0..problem.lists.len()).map(Field::List))
            .collect()
    }

    /// Works out the start of `case`, and returns whether it is valid and meets all the conditions, `extra` too.
    pub fn complete(&self, case: &mut State, extra: &[Expr], budget: &Budget) -> Result<bool> {
        if !self.game.complete_case_of(self.problem, case, budget)? {
            return Ok(false);
        }
        for condition in self.conditions[self.problem.limits.len()..]
            .iter()
            .chain(extra)
        {
            if !unless_refused(case.holds(condition, budget))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Draws `fields` into `case`, which holds those that are `known`. `extra` are further conditions.
    /// It fails if they leave some number no value.
    pub fn draw(
        &mut self,
        case: &mut State,
        known: &[Field],
        fields: &[Field],
        extra: &[Expr],
        size: Magnitude,
    ) -> Option<()> {
        let mut known = known.to_vec();
        let further = inequalities(extra);
        for &field in fields {
            let narrow = |bounds: &Interval, term: &Expr, sums: [&[Linear<Expr>]; 2]| {
                let ends = sums
                    .into_iter()
                    .flatten()
                    .filter_map(|sum| end(sum, term, case, &known));
                ends.fold(bounds.clone(), Interval::intersection)
            };
            let linear = [&self.inequalities[..], &further];
            match field {
                Field::Number(variable) => {
                    let range = narrow(&self.numbers[variable], &Expr::Var(variable), linear);
                    let is_length = self
                        .problem
                        .lists
                        .iter()
                        .any(|list| list.length == variable);
                    case.values[variable] = self.pick(
                        &range,
                        if is_length && size == Magnitude::Huge {
                            Magnitude::Greatest
                        } else {
                            size
                        },
                    )?;
                }
                // A long list is not worth drawing for numbers that are wrong already.
                Field::List(_) if !self.allows(case, &known) => return None,
                Field::List(list) => {
                    let whole = List::Var(list, Label("".into()));
                    let length = case.values[self.problem.lists[list].length].index()?;
                    let mut range = self.members[list].clone();
                    for condition in self.conditions.iter().chain(extra) {
                        if let Expr::Fold(Fold::All, each) = condition
                            && let List::Generator(each) = &**each
                            && each.source == whole
                            && each.condition == Expr::TRUE
                        {
                            range = narrow(
                                &range,
                                &Expr::Bound(each.binder),
                                [&inequalities(each.element.conjuncts()), &[]],
                            );
                        }
                    }
                    let sum = Expr::Fold(Fold::Sum, Box::new(whole));
                    let sum = narrow(&Interval::default(), &sum, linear);
                    let top = range.high.clone()?;
                    if let Some(most) = &sum.high {
                        range = range
                            .intersection(Interval::at_most(most.div_floor(&length.max(1).into())));
                    }
                    case.lists[list] = match &self.problem.lists[list].fixed {
                        Some(fixed) => fixed.clone(),
                        None => {
                            let mut members = self.list(length, &range, size)?;
                            if let Some(least) = &sum.low {
                                raise(&mut members, least, &top);
                            }
                            members.into()
                        }
                    };
                }
            }
            known.push(field);
        }
        Some(())
    }

    /// Whether `case` breaks no condition that is on its `known` numbers alone.
    pub fn allows(&self, case: &State, known: &[Field]) -> bool {
        let is_broken = |condition: &Expr| {
            !condition.mentions(|variable| !known.contains(&Field::Number(variable)))
                && !condition.reads_list(|_| true)
                && case
                    .holds(condition, &Budget::of_steps(MAX_STEPS))
                    .is_ok_and(|holds| !holds)
        };
        !self.conditions.iter().any(is_broken)
    }

    fn pick(&mut self, range: &Interval, size: Magnitude) -> Option<Int> {
        let (low, high) = range
            .low
            .as_ref()
            .zip(range.high.as_ref())
            .filter(|_| !range.is_empty())?;
        let width = high - low;
        let rng = &mut self.rng;
        Some(match size {
            Magnitude::Least => low.clone(),
            Magnitude::Greatest => high.clone(),
            Magnitude::Corner => if rng.bool() { low } else { high }.clone(),
            Magnitude::Small(reach) => {
                return self.pick(&around(range, 0, i64::from(reach)), Magnitude::Large);
            }
            Magnitude::Any => {
                let shorter = width.shift_right(below(rng, width.bits().max(1)));
                low + &up_to(rng, &shorter)
            }
            Magnitude::Large => low + &up_to(rng, &width),
            Magnitude::Huge => {
                high - &up_to(
                    rng,
                    &width.shift_right(4).max(width.clone().min(Int::from(3))),
                )
            }
        })
    }

    /// A list in one of the shapes that decide games: random lists nearly all have the same winner.
    fn list(&mut self, length: usize, range: &Interval, size: Magnitude) -> Option<Vec<Int>> {
        let size = match size {
            Magnitude::Huge => Magnitude::Large,
            // Small members beside a large number make a game long.
            Magnitude::Large | Magnitude::Any if self.rng.u8(..6) == 0 => {
                Magnitude::Small(1 << self.rng.u32(..8))
            }
            other => other,
        };
        let mut members: Vec<Int> = (0..length)
            .map(|_| self.pick(range, size))
            .collect::<Option<_>>()?;
        let Some((low, first)) = range.low.clone().zip(members.first().cloned()) else {
            return Some(members);
        };
        if matches!(size, Magnitude::Least | Magnitude::Greatest) {
            return Some(members);
        }
        let rng = &mut self.rng;
        match rng.u8(..12) {
            0 => members.fill(first),
            // Equal pairs cancel in a sum of games.
            1..=3 => {
                (0..length / 2).for_each(|pair| members[2 * pair] = members[2 * pair + 1].clone());
                shuffle(rng, &mut members);
            }
            4 => {
                let step = Int::from([2, 2, 3, 4][below(rng, 4)]);
                for member in &mut members {
                    let down = &*member - &member.mod_floor(&step);
                    *member = if down < low { &down + &step } else { down };
                }
            }
            5 => members[..below(rng, length + 1)].fill(low),
            6 => members.sort(),
            // Distinct and rising, as some limits ask.
            7 => {
                members.sort();
                (1..length).for_each(|at| {
                    members[at] = members[at].clone().max(&members[at - 1] + &Int::ONE)
                });
            }
            _ => {}
        }
        Some(members)
    }

    /// Moves some numbers of `case`, or one member of a list, by about `gap`. Where that is the value of
    /// a remainder, a difference or an xor in the rule, it is likely to become zero.
    pub fn nudge(&mut self, case: &mut State, fields: &[Field], gap: &Int) {
        let rng = &mut self.rng;
        let slip = Int::from([0, 0, 0, 1, -1, 2][below(rng, 6)]);
        let step = &if rng.u8(..3) == 0 { gap.clone() } else { -gap } + &slip;
        let is_length = |field: &&Field| {
            self.problem
                .lists
                .iter()
                .any(|list| **field == Field::Number(list.length))
        };
        let open: Vec<&Field> = fields.iter().filter(|field| !is_length(field)).collect();
        let surely = below(rng, open.len().max(1));
        for (index, field) in open.into_iter().enumerate() {
            match *field {
                _ if index != surely && rng.u8(..3) > 0 => {}
                Field::Number(variable) => case.values[variable] = &case.values[variable] + &step,
                Field::List(list)
                    if !case.lists[list].is_empty() && self.problem.lists[list].fixed.is_none() =>
                {
                    let mut members = case.lists[list].to_vec();
                    let member = &mut members[below(rng, case.lists[list].len())];
                    *member = if rng.bool() {
                        &*member ^ gap
                    } else {
                        &*member + &step
                    };
                    case.lists[list] = members.into();
                }
                Field::List(_) => {}
            }
        }
    }

    /// Whether each of `fields` is within its ends.
    pub fn is_within(&self, case: &State, fields: &[Field]) -> bool {
        fields.iter().all(|field| match *field {
            Field::Number(variable) => self.numbers[variable].contains(&case.values[variable]),
            Field::List(list) => case.lists[list]
                .iter()
                .all(|member| self.members[list].contains(member)),
        })
    }
}

/// Raises the first members, as far as `top`, until they all add up to `least`.
fn raise(members: &mut [Int], least: &Int, top: &Int) {
    let mut lack = members
        .iter()
        .fold(least.clone(), |lack, member| &lack - member);
    for member in members {
        if !lack.is_positive() {
            break;
        }
        let step = (top - member).min(lack.clone());
        (*member, lack) = (&*member + &step, &lack - &step);
    }
}

fn inequalities<'a>(conditions: impl IntoIterator<Item = &'a Expr>) -> Vec<Linear<Expr>> {
    let sums = conditions.into_iter().filter_map(Expr::inequalities);
    sums.flatten().collect()
}

/// What `sum >= 0` says of `term`, if all else in it is known.
fn end(sum: &Linear<Expr>, term: &Expr, case: &State, known: &[Field]) -> Option<Interval> {
    let factor = sum.terms.get(term)?;
    let mut sum = sum.clone();
    sum.terms.remove(term);
    let rest = Expr::sum(&sum);
    if rest.mentions(|variable| !known.contains(&Field::Number(variable)))
        || rest.reads_list(|list| !known.contains(&Field::List(list)))
    {
        return None;
    }
    let share = case
        .eval(&rest, &Budget::of_steps(MAX_STEPS))
        .ok()?
        .div_floor(&factor.abs());
    Some(if factor.is_negative() {
        Interval::at_most(share)
    } else {
        Interval::at_least(-&share)
    })
}
