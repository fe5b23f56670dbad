//! Reading the lines of a layout into a case, and holding each field to its limits as soon as it is in.

use super::held::{HeldCase, MemberLines};
use super::numbers::NumberStream;
use super::{MAX_COUNT, MAX_LENGTH, limits};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Place;
use crate::base::text::{plural, quote};

use crate::kernel::game::{Field, Layout, Limit, Line, Problem};

pub(super) struct FieldReader<'a> {
    problem: &'a Problem,
    layout: &'a Layout,
    pub numbers: NumberStream<'a>,
    pub note: &'a mut dyn FnMut(&str),
    /// Each limit that the input alone settles, with the last field that it reads, and whether it needs whole lists.
    limits: Vec<(Field, &'a Limit, bool)>,
    pub case: HeldCase,
    /// For each variable, the line that it was read on.
    pub lines: Vec<u64>,
    /// The fields that were read since the limits were last looked at, with their lines.
    unchecked: Vec<(Field, u64)>,
    latest_list: MemberLines,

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

impl<'a> FieldReader<'a> {
    pub fn new(
        problem: &'a Problem,
        layout: &'a Layout,
        limits: Vec<(Field, &'a Limit)>,
        numbers: NumberStream<'a>,
        note: &'a mut dyn FnMut(&str),
    ) -> Self {
        let needs_lists =
            |limit: &Limit| limit.condition.has_lists() && limits::ranged_list(limit).is_none();
        let limits = limits
            .into_iter()
            .map(|(field, limit)| (field, limit, needs_lists(limit)))
            .collect();
        Self {
            problem,
            layout,
            numbers,
            note,
            limits,
            case: HeldCase::new(problem),
            lines: vec![0; problem.variables.len()],
            unchecked: Vec::new(),
            latest_list: MemberLines::default(),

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
        if may_be_zeros
            && line
                .fields
                .iter()
                .all(|&field| self.case.outline().is_zero(field))
        {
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
        self.case.set(variable, value);
    }

    /// How often the variable `count` says that a level repeats.
    pub fn count(&mut self, count: usize, budget: &Budget) -> Result<u64> {
        self.work_out(count, budget)?;
        self.check(budget)?;
        self.count_of(&self.case.outline().values[count])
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
        let value = self
            .case
            .enough(formula.has_lists())
            .eval(formula, budget)
            .map_err(|error| {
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
        let length = self.case.outline().values[declared.length].clone();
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
        self.latest_list.clear();
        // Grown as the numbers come, so that a length alone costs nothing.
        let mut words = self.case.room_for(first);
        // The members that no word holds, with their lists and places.
        let mut large: Vec<(usize, usize, Int)> = Vec::new();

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
            let (line, left) = (self.numbers.line, length - index - 1);
            if is_records {
                self.expect_no_spare_columns()?;
                self.numbers.records(width, left, &mut words);
            }
            // Once the note on other line breaks is given, a list may as well stand in a column.
            let is_a_column = is_records
                || (self.numbers.run(left, &mut words) == 0
                    && self.has_departed
                    && self.numbers.records(1, left, &mut words) > 0);
            self.latest_list.add(index, line, is_a_column.into());
        }
        self.case.set_lists(first, width, words, large);
        Ok(LineEnd::Read)
    }

    fn check_unless_zeros(&mut self, budget: &Budget) -> Result<()> {
        let is_zero = |&(field, _): &(Field, u64)| {
            !self.layout.is_read(field) || self.case.outline().is_zero(field)
        };
        if self.may_be_zeros && self.unchecked.iter().all(is_zero) {
            return Ok(());
        }
        self.may_be_zeros = false;
        self.check(budget)
    }

    /// Checks the limits that the fields read of late have made checkable.
    pub fn check(&mut self, budget: &Budget) -> Result<()> {
        for &(field, line) in &self.unchecked {
            for &(_, limit, needs_lists) in self.limits.iter().filter(|early| early.0 == field) {
                let Err(error) = limit.expect(self.case.enough(needs_lists), budget) else {
                    continue;
                };
                let case = self.case.whole();
                let members = limits::culprits(limit, case, budget).unwrap_or_default();
                let latest = members
                    .iter()
                    .filter(|member| field == Field::List(member.0));
                let own_line = latest
                    .filter_map(|member| self.latest_list.of(member.1))
                    .max();
                let error = limits::with_values(error, limit, self.problem, case, &members);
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
