//! Reading cases as a game's `input` lays them out.

use std::sync::Arc;
use std::time::Duration;

use super::limits::{self, FileTotals};
use super::numbers::NumberStream;
use super::{MAX_COUNT, MAX_LENGTH};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Place;
use crate::base::text::{plural, quote};
use crate::base::wide::widen;
use crate::kernel::game::{Field, Layout, Limit, Problem, Repetition, State};

pub(super) struct LayoutReader<'a> {
    problem: &'a Problem,
    numbers: NumberStream<'a>,
    note: &'a mut dyn FnMut(&str),
    /// Each limit that the input alone settles, with the last field that it reads.
    early_limits: Vec<(Field, &'a Limit)>,
    /// The problem with the other limits.
    late: Problem,
    case: State,
    /// The case with each list cut to its least and greatest member.
    extremes: State,
    /// The fields that were read since the limits were last looked at, with their lines.
    unchecked: Vec<(Field, u64)>,
    /// For the latest list, the index of the first member on each of its lines.
    list_lines: Vec<(usize, u64)>,
    /// Room for a list while it is read.
    words: Vec<i64>,
    /// How many numbers the layout's current line should hold at least, and whether one is read.
    wanted: usize,
    is_mid_line: bool,
    has_departed: bool,
    cases: u64,
    /// The count, and its line.
    count: Option<(u64, u64)>,
}

/// How the reading of a line of the layout ended.
#[derive(PartialEq)]
enum LineEnd {
    Read,
    /// The input ended before it, and may.
    Absent,
}

impl<'a> LayoutReader<'a> {
    pub fn new(
        problem: &'a Problem,
        numbers: NumberStream<'a>,
        note: &'a mut dyn FnMut(&str),
    ) -> Self {
        let mut early_limits: Vec<(Field, &Limit)> = Vec::new();
        let mut late = Problem {
            limits: Vec::new(),
            ..problem.clone()
        };
        for limit in &problem.limits {
            let fields = problem.layout.iter().flat_map(Layout::fields);
            let needs_start = limit
                .condition
                .mentions(|variable| problem.is_worked_out(variable));
            match fields
                .filter(|field| field.is_read_by(&limit.condition))
                .last()
            {
                Some(field) if !needs_start => early_limits.push((field, limit)),
                _ => late.limits.push(limit.clone()),
            }
        }
        Self {
            problem,
            numbers,
            note,
            early_limits,
            late,
            case: problem.blank_case(),
            extremes: problem.blank_case(),
            unchecked: Vec::new(),
            list_lines: Vec::new(),
            words: Vec::new(),
            wanted: 1,
            is_mid_line: false,
            has_departed: false,
            cases: 0,
            count: None,
        }
    }

    /// Shows `answer` each case, complete and within the limits, with a budget of its own.
    /// Someone who `is_typing` need not end the input after the last one.
    pub fn each_case(
        mut self,
        is_typing: bool,
        time_limit: Duration,
        answer: &mut dyn FnMut(&State, &Budget) -> Result<()>,
    ) -> Result<()> {
        let Some(layout) = &self.problem.layout else {
            return Ok(());
        };
        let budget = Budget::new(time_limit);
        for line in &layout.header {
            self.line(line, false, &budget)?;
            self.check(&budget)?;
        }
        let count = match layout.repetition {
            Repetition::Once => 1,
            _ => self.count.map_or(u64::MAX, |(count, _)| count),
        };
        let mut totals = FileTotals::new(self.problem);
        while self.cases < count {
            let Some(first_line) = self.read_case(layout, &budget.renewed())? else {
                return Ok(());
            };
            let budget = budget.renewed();
            self.late
                .complete(&mut self.case, &budget)
                .and_then(|()| totals.add(self.problem, &self.case, &budget))
                .and_then(|()| answer(&self.case, &budget))
                .map_err(|error| error.at(Place::Line(first_line)))?;
            self.cases += 1;
        }
        if is_typing { Ok(()) } else { self.expect_end() }
    }

    /// Returns the line on which the case starts, unless the cases have ended.
    fn read_case(&mut self, layout: &Layout, budget: &Budget) -> Result<Option<u64>> {
        let is_open_ended = matches!(
            layout.repetition,
            Repetition::UntilEnd | Repetition::UntilZero
        );
        let ends_at_zeros = layout.repetition == Repetition::UntilZero;
        let first = &layout.case[0];
        if self.line(first, is_open_ended && self.numbers.line > 0, budget)? == LineEnd::Absent {
            if ends_at_zeros {
                (self.note)("the input ended without its line of zeros");
            }
            return Ok(None);
        }
        let is_zero = |field: &Field| match *field {
            Field::Number(variable) => self.case.values[variable].is_zero(),
            Field::List(list) => self.case.lists[list].iter().all(Int::is_zero),
        };
        if ends_at_zeros && first.iter().all(is_zero) {
            return Ok(None);
        }
        let first_line = self
            .unchecked
            .first()
            .map_or(self.numbers.line, |field| field.1);
        self.check(budget)?;
        for line in &layout.case[1..] {
            self.line(line, false, budget)?;
            self.check(budget)?;
        }
        Ok(Some(first_line))
    }

    fn line(&mut self, fields: &[Field], may_be_absent: bool, budget: &Budget) -> Result<LineEnd> {
        self.wanted = fields.len();
        self.is_mid_line = false;
        for &field in fields {
            let is_read = match field {
                Field::Number(variable) => self.number(variable)?,
                Field::List(list) => self.list(list, budget)?,
            };
            if !is_read && may_be_absent && !self.is_mid_line {
                return Ok(LineEnd::Absent);
            }
            if !is_read {
                return Err(self.missing(field));
            }
            self.unchecked.push((field, self.numbers.line));
        }
        if self.numbers.has_spare_columns() {
            let error = Error::input(
                "too many numbers between commas or semicolons for this line of `input`",
            );
            return Err(self.here(
                error.with_fix("write each number in plain digits, with no groups or fractions"),
            ));
        }
        // Cases of empty lists alone would never end.
        Ok(if may_be_absent && !self.is_mid_line {
            LineEnd::Absent
        } else {
            LineEnd::Read
        })
    }

    /// The next number, with a note if it is the first that is not on the line where the layout has it.
    fn next(&mut self) -> Result<Option<Int>> {
        let before = self.numbers.line;
        let Some(value) = self.numbers.next(self.wanted)? else {
            return Ok(None);
        };
        let should_follow = std::mem::replace(&mut self.is_mid_line, true);
        if should_follow != (self.numbers.line == before)
            && !std::mem::replace(&mut self.has_departed, true)
        {
            let amount = if should_follow { "fewer" } else { "more" };
            (self.note)(&format!(
                "line {before} holds {amount} numbers than `input` has there; they are read in order all the same"
            ));
        }
        Ok(Some(value))
    }

    /// Reads a variable, unless the input has ended.
    fn number(&mut self, variable: usize) -> Result<bool> {
        let Some(value) = self.next()? else {
            return Ok(false);
        };
        let name = &self.problem.variables[variable];
        if value.is_negative() && self.problem.is_natural(Field::Number(variable)) {
            return Err(self.negative(name, &value));
        }
        let repetition = self.problem.layout.as_ref().map(|layout| layout.repetition);
        if repetition == Some(Repetition::Times(variable)) {
            let count = value
                .small()
                .and_then(|count| u64::try_from(count).ok())
                .filter(|&count| count <= MAX_COUNT);
            let refusal = || {
                Error::input(format!(
                    "the count {} is past the limit of 10^12 cases",
                    quote(value.to_string())
                ))
            };
            self.count = Some((
                count.ok_or_else(|| self.here(refusal()))?,
                self.numbers.line,
            ));
        }
        self.extremes.values[variable] = value.clone();
        self.case.values[variable] = value;
        Ok(true)
    }

    /// Reads a list, unless the input ends before it.
    fn list(&mut self, list: usize, budget: &Budget) -> Result<bool> {
        let declared = &self.problem.lists[list];
        let length = self.case.values[declared.length].clone();
        if !length.is_zero() {
            self.check(budget)?;
        }
        let Some(length) = length.index().filter(|&length| length <= MAX_LENGTH) else {
            let message = format!(
                "`{}` cannot have {} numbers: a list has from 0 to 10^7",
                declared.name,
                quote(length.to_string())
            );
            return Err(self.here(Error::input(message)));
        };
        self.list_lines.clear();
        // Grown as the numbers come, so that a length alone costs nothing.
        let mut members = std::mem::take(&mut self.words);
        members.clear();
        // Those that no word holds, with their places.
        let mut large: Vec<(usize, Int)> = Vec::new();
        while members.len() < length {
            let Some(value) = self.next()? else {
                if members.is_empty() {
                    return Ok(false);
                }
                let message = format!(
                    "the input ends after {} of the {length} in `{}`",
                    plural(members.len(), "number"),
                    declared.name
                );
                return Err(self.here(Error::input(message)));
            };
            if value.is_negative() && self.problem.is_natural(Field::List(list)) {
                return Err(self.negative(&format!("{}[{}]", declared.name, members.len()), &value));
            }
            if self
                .list_lines
                .last()
                .is_none_or(|last| last.1 != self.numbers.line)
            {
                self.list_lines.push((members.len(), self.numbers.line));
            }
            members.push(value.small().unwrap_or_default());
            if value.small().is_none() {
                large.push((members.len() - 1, value));
            }
            self.numbers.run(length - members.len(), &mut members);
        }
        self.extremes.lists[list] = store(&members, large, &mut self.case.lists[list]);
        self.words = members;
        Ok(true)
    }

    /// Checks the limits that the fields read of late have made checkable.
    fn check(&mut self, budget: &Budget) -> Result<()> {
        for &(field, line) in &self.unchecked {
            for (_, limit) in self.early_limits.iter().filter(|early| early.0 == field) {
                let ranged = limits::ranged_list(limit);
                let enough = if ranged.is_some() {
                    &self.extremes
                } else {
                    &self.case
                };
                let Err(error) = limit.expect(enough, budget) else {
                    continue;
                };
                let member = ranged.and_then(|list| {
                    Some((list, limits::culprit(limit, list, &self.case, budget)?))
                });
                let line = match member {
                    Some((list, index)) if field == Field::List(list) => self
                        .list_lines
                        .iter()
                        .rfind(|first| first.0 <= index)
                        .map_or(line, |first| first.1),
                    _ => line,
                };
                return Err(
                    limits::with_values(error, limit, self.problem, &self.case, member)
                        .at(Place::Line(line)),
                );
            }
        }
        self.unchecked.clear();
        Ok(())
    }

    fn expect_end(&mut self) -> Result<()> {
        let Some(extra) = self.numbers.next(self.wanted)? else {
            return Ok(());
        };
        let extra = quote(extra.to_string());
        Err(self.here(Error::input(match self.count {
            Some((count, line)) => format!("{extra} is an extra number: the count on line {line} is {count}, and its cases have ended"),
            None => format!("{extra} is an extra number: the case has ended"),
        })))
    }

    fn missing(&self, field: Field) -> Error {
        let name = match field {
            Field::Number(variable) => &self.problem.variables[variable],
            Field::List(list) => &self.problem.lists[list].name,
        };
        self.here(Error::input(match self.count {
            _ if self.numbers.line == 0 => format!("no input: expected `{name}`"),
            Some((count, line)) => format!(
                "the input ends before `{name}`, after {}, but the count on line {line} is {count}",
                plural(self.cases, "case")
            ),
            None => format!("the input ends before `{name}`"),
        }))
    }

    fn negative(&self, name: &str, value: &Int) -> Error {
        self.here(Error::input(format!(
            "{} is negative, and `{name}` is zero or more",
            quote(value.to_string())
        )))
    }

    fn here(&self, error: Error) -> Error {
        error.at(Place::Line(self.numbers.line.max(1)))
    }
}

/// Makes `list` hold `words`, with the `large` members in their places. Returns its least and greatest, if it has any.
fn store(words: &[i64], large: Vec<(usize, Int)>, list: &mut Arc<[Int]>) -> Arc<[Int]> {
    let members = words.iter().map(|&word| Int::Small(word));
    match Arc::get_mut(list).filter(|old| old.len() == words.len()) {
        Some(old) => old
            .iter_mut()
            .zip(members)
            .for_each(|(old, new)| *old = new),
        None => *list = members.collect(),
    }
    if large.is_empty() && !words.is_empty() {
        let (least, greatest) = widen(
            #[inline(always)]
            || {
                words
                    .iter()
                    .fold((i64::MAX, i64::MIN), |(least, greatest), &word| {
                        (least.min(word), greatest.max(word))
                    })
            },
        );
        return [least.into(), greatest.into()].into();
    }
    for (place, value) in large {
        Arc::make_mut(list)[place] = value;
    }
    list.iter()
        .min()
        .into_iter()
        .chain(list.iter().max())
        .cloned()
        .collect()
}
