//! Reading the lines of a layout into a case, and holding each field to its limits as soon as it is in.

use std::sync::Arc;

use super::numbers::NumberStream;
use super::{MAX_COUNT, MAX_LENGTH, limits};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Place;
use crate::base::text::{plural, quote};
use crate::base::wide::widen;
use crate::kernel::game::{Field, Layout, Limit, Line, Problem, State};

/// The fast reader is tried after every so many records that it left.
const RETRY: usize = 32;

pub(super) struct FieldReader<'a> {
    problem: &'a Problem,
    layout: &'a Layout,
    pub numbers: NumberStream<'a>,
    pub note: &'a mut dyn FnMut(&str),
    /// Each limit that the input alone settles, with the last field that it reads.
    limits: Vec<(Field, &'a Limit)>,
    pub case: State,
    /// The case with each list cut to its least and greatest member.
    extremes: State,
    /// For each variable, the line that it was read on.
    pub lines: Vec<u64>,
    /// The fields that were read since the limits were last looked at, with their lines.
    unchecked: Vec<(Field, u64)>,
    latest_list: MemberLines,
    /// Room for a list while it is read.
    words: Vec<i64>,
    /// How many numbers the layout's current line should hold at least, and whether one is read.
    wanted: usize,
    is_mid_line: bool,
    /// Whether this may be the line of zeros, for which no limit holds.
    may_be_zeros: bool,
    has_departed: bool,
    /// It grows whenever numbers are read.
    pub progress: u64,
}

/// How the reading of a line of the layout ended.
#[derive(PartialEq)]
pub(super) enum LineEnd {
    Read,
    /// It has no number, as its lists are empty.
    Empty,
    /// It ends its level.
    Zeros,
    /// The input ended before it, or within it, where this field should be.
    Absent(Field),
    CutShort(Field),
}

/// The lines that the members of a list are on.
#[derive(Default)]
struct MemberLines {
    /// How many lines on the next member usually is.
    step: u64,
    /// The index and the line of each member that is elsewhere.
    turns: Vec<(usize, u64)>,
}

impl MemberLines {
    fn of(&self, index: usize) -> Option<u64> {
        let (first, line) = self.turns.iter().rfind(|turn| turn.0 <= index)?;
        Some(line + self.step * (index - first) as u64)
    }

    fn add(&mut self, index: usize, line: u64) {
        if self.of(index) != Some(line) {
            self.turns.push((index, line));
        }
    }
}

impl<'a> FieldReader<'a> {
    pub fn new(
        problem: &'a Problem,
        layout: &'a Layout,
        limits: Vec<(Field, &'a Limit)>,
        numbers: NumberStream<'a>,
        note: &'a mut dyn FnMut(&str),
    ) -> Self {
        Self {
            problem,
            layout,
            numbers,
            note,
            limits,
            case: problem.blank_case(),
            extremes: problem.blank_case(),
            lines: vec![0; problem.variables.len()],
            unchecked: Vec::new(),
            latest_list: MemberLines::default(),
            words: Vec::new(),
            wanted: 1,
            is_mid_line: false,
            may_be_zeros: false,
            has_departed: false,
            progress: 0,
        }
    }

    /// Reads `line`, and leaves its last limits to [`check`](Self::check).
    pub fn line(&mut self, line: &Line, may_be_zeros: bool, budget: &Budget) -> Result<LineEnd> {
        self.wanted = line.fields.len();
        self.is_mid_line = false;
        self.may_be_zeros = may_be_zeros;
        let may_be_lone =
            may_be_zeros && line.has_long_zeros(|list| self.problem.lists[list].length);
        let together = if line.is_records {
            line.fields.len()
        } else {
            1
        };
        for fields in line.fields.chunks(together) {
            let is_first = may_be_lone && !self.is_mid_line;
            let end = match fields[0] {
                Field::Number(variable) => self.number(variable, is_first)?,
                Field::List(first) => {
                    self.lists(first, fields.len(), line.is_records, is_first, budget)?
                }
            };
            match end {
                LineEnd::Read => {}
                LineEnd::Absent(field) if self.is_mid_line => return Ok(LineEnd::CutShort(field)),
                end => return Ok(end),
            }
            let line = self.numbers.line;
            self.unchecked
                .extend(fields.iter().map(|&field| (field, line)));
        }
        self.expect_no_spare_columns()?;
        if may_be_zeros && line.fields.iter().all(|&field| self.case.is_zero(field)) {
            self.unchecked.clear();
            return Ok(LineEnd::Zeros);
        }
        Ok(if self.is_mid_line {
            LineEnd::Read
        } else {
            LineEnd::Empty
        })
    }

    /// The line of the first field that is not checked yet.
    pub fn first_unchecked_line(&self) -> u64 {
        self.unchecked
            .first()
            .map_or(self.numbers.line, |field| field.1)
    }

    fn expect_no_spare_columns(&self) -> Result<()> {
        if !self.numbers.has_spare_columns() {
            return Ok(());
        }
        let error =
            Error::input("too many numbers between commas or semicolons for this line of `input`");
        Err(self
            .here(error.with_fix("write each number in plain digits, with no groups or fractions")))
    }

    /// The next number, with a note if it is the first that is not on the line where the layout has it.
    fn next(&mut self) -> Result<Option<Int>> {
        let before = self.numbers.line;
        let Some(value) = self.numbers.next(self.wanted)? else {
            return Ok(None);
        };
        self.progress += 1;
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

    /// Reads a variable. `may_be_lone` says that a last 0 here ends the cases.
    fn number(&mut self, variable: usize, may_be_lone: bool) -> Result<LineEnd> {
        let field = Field::Number(variable);
        let Some(value) = self.next()? else {
            return Ok(LineEnd::Absent(field));
        };
        if may_be_lone && value.is_zero() && self.numbers.is_over()? {
            return Ok(LineEnd::Zeros);
        }
        if value.is_negative() && self.problem.is_natural(field) {
            return Err(self.negative(&self.problem.variables[variable], &value));
        }
        if self.layout.is_count(field) {
            self.count_of(&value)?;
        }
        self.set(variable, value);
        Ok(LineEnd::Read)
    }

    fn set(&mut self, variable: usize, value: Int) {
        self.lines[variable] = self.numbers.line;
        self.extremes.values[variable] = value.clone();
        self.case.values[variable] = value;
    }

    /// How often the variable `count` says that a level repeats.
    pub fn count(&mut self, count: usize, budget: &Budget) -> Result<u64> {
        self.work_out(count, budget)?;
        self.check(budget)?;
        self.count_of(&self.case.values[count])
    }

    fn count_of(&self, value: &Int) -> Result<u64> {
        let count = value.small().and_then(|count| u64::try_from(count).ok());
        count.filter(|&count| count <= MAX_COUNT).ok_or_else(|| {
            let count = quote(value.to_string());
            self.here(Error::input(format!(
                "the count {count} is past the limit of 10^12 cases"
            )))
        })
    }

    /// Gives a length or a count the value of its formula, if it has one.
    fn work_out(&mut self, variable: usize, budget: &Budget) -> Result<()> {
        let Some(formula) = self.layout.formula(variable) else {
            return Ok(());
        };
        // A broken limit explains more than the length that it makes.
        self.check_unless_zeros(budget)?;
        let value = self.case.eval(formula, budget).map_err(|error| {
            self.here(error.at(format!("in `{}`", formula.show(&self.problem.variables))))
        })?;
        self.set(variable, value);
        self.unchecked
            .push((Field::Number(variable), self.numbers.line));
        Ok(())
    }

    fn length(&mut self, list: usize, budget: &Budget) -> Result<usize> {
        let declared = &self.problem.lists[list];
        self.work_out(declared.length, budget)?;
        let length = self.case.values[declared.length].clone();
        if !length.is_zero() {
            self.check_unless_zeros(budget)?;
        }
        length
            .index()
            .filter(|&length| length <= MAX_LENGTH)
            .ok_or_else(|| {
                self.here(Error::input(format!(
                    "`{}` cannot have {} numbers: a list has from 0 to 10^7",
                    declared.name,
                    quote(length.to_string())
                )))
            })
    }

    /// Reads `width` lists from `first` on: one in a row, or the columns of some records.
    fn lists(
        &mut self,
        first: usize,
        width: usize,
        is_records: bool,
        may_be_lone: bool,
        budget: &Budget,
    ) -> Result<LineEnd> {
        let length = self.length(first, budget)?;
        self.latest_list.step = is_records.into();
        self.latest_list.turns.clear();
        // Grown as the numbers come, so that a length alone costs nothing.
        let mut words = std::mem::take(&mut self.words);
        words.clear();
        // The members that no word holds, with their lists and places.
        let mut large: Vec<(usize, usize, Int)> = Vec::new();
        let mut slow_records: usize = 0;
        while words.len() < length * width {
            let index = if is_records {
                words.len() / width
            } else {
                words.len()
            };
            self.is_mid_line &= !is_records;
            for list in first..first + width {
                let Some(value) = self.next()? else {
                    if words.is_empty() {
                        return Ok(LineEnd::Absent(Field::List(list)));
                    }
                    return Err(self.cut_short(list, index, length, is_records));
                };
                if may_be_lone && index == 0 && value.is_zero() && self.numbers.is_over()? {
                    return Ok(LineEnd::Zeros);
                }
                if value.is_negative() && self.problem.is_natural(Field::List(list)) {
                    let name = format!("{}[{index}]", self.problem.lists[list].name);
                    return Err(self.negative(&name, &value));
                }
                words.push(value.small().unwrap_or_default());
                if value.small().is_none() {
                    large.push((list, index, value));
                }
            }
            self.latest_list.add(index, self.numbers.line);
            let left = length - index - 1;
            if !is_records {
                self.numbers.run(left, &mut words);
                continue;
            }
            self.expect_no_spare_columns()?;
            let is_worth_a_try = left >= RETRY && slow_records.is_multiple_of(RETRY);
            if !is_worth_a_try || self.numbers.records(width, left, &mut words) == 0 {
                slow_records += 1;
            }
        }
        for (column, list) in (first..first + width).enumerate() {
            let own = large.extract_if(.., |member| member.0 == list);
            let own = own.map(|(_, index, value)| (index, value)).collect();
            let members = &mut self.case.lists[list];
            self.extremes.lists[list] = match width {
                1 => store(&words, own, members),
                _ => store(
                    &Vec::from_iter(words.chunks(width).map(|record| record[column])),
                    own,
                    members,
                ),
            };
        }
        self.words = words;
        Ok(LineEnd::Read)
    }

    fn check_unless_zeros(&mut self, budget: &Budget) -> Result<()> {
        let is_zero =
            |&(field, _): &(Field, u64)| !self.layout.is_read(field) || self.case.is_zero(field);
        if self.may_be_zeros && self.unchecked.iter().all(is_zero) {
            return Ok(());
        }
        self.may_be_zeros = false;
        self.check(budget)
    }

    /// Checks the limits that the fields read of late have made checkable.
    pub fn check(&mut self, budget: &Budget) -> Result<()> {
        for &(field, line) in &self.unchecked {
            for (_, limit) in self.limits.iter().filter(|early| early.0 == field) {
                let enough = match limits::ranged_list(limit) {
                    Some(_) => &self.extremes,
                    None => &self.case,
                };
                let Err(error) = limit.expect(enough, budget) else {
                    continue;
                };
                let members = limits::culprits(limit, &self.case, budget).unwrap_or_default();
                let latest = members
                    .iter()
                    .filter(|member| field == Field::List(member.0));
                let own_line = latest
                    .filter_map(|member| self.latest_list.of(member.1))
                    .max();
                let error = limits::with_values(error, limit, self.problem, &self.case, &members);
                return Err(error.at(Place::Line(own_line.unwrap_or(line))));
            }
        }
        self.unchecked.clear();
        Ok(())
    }

    /// The first number that is left, if any is.
    pub fn extra(&mut self) -> Result<Option<Int>> {
        self.numbers.next(self.wanted)
    }

    fn cut_short(&self, list: usize, index: usize, length: usize, is_records: bool) -> Error {
        let name = &self.problem.lists[list].name;
        self.here(Error::input(match is_records {
            true => format!(
                "the input ends before `{name}`, after {} of the {length}",
                plural(index, "record")
            ),
            false => format!(
                "the input ends after {} of the {length} in `{name}`",
                plural(index, "number")
            ),
        }))
    }

    fn negative(&self, name: &str, value: &Int) -> Error {
        self.here(Error::input(format!(
            "{} is negative, and `{name}` is zero or more",
            quote(value.to_string())
        )))
    }

    pub fn here(&self, error: Error) -> Error {
        error.at(Place::Line(self.numbers.line.max(1)))
    }
}

/// Makes `list` hold `words`, with the `large` members in their places. Returns its least and greatest, if it has any.
fn store(words: &[i64], large: Vec<(usize, Int)>, list: &mut Arc<[Int]>) -> Arc<[Int]> {
    let members = words.iter().map(|&word| Int::Small(word));
    let is_same =
        Arc::strong_count(list) > 1 && large.is_empty() && list.iter().cloned().eq(members.clone());
    match Arc::get_mut(list).filter(|old| old.len() == words.len()) {
        Some(old) => old
            .iter_mut()
            .zip(members)
            .for_each(|(old, new)| *old = new),
        // A solver that holds it can then tell at a glance that nothing has changed.
        None if is_same => {}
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
