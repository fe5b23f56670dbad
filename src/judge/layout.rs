//! Reading cases as a game's `input` lays them out, level within level.

use std::cell::RefCell;

use super::bulk::BulkReader;
use super::fields::{FieldReader, LineEnd};
use super::limits::FileTotals;
use super::numbers::NumberStream;
use super::outbox::Outbox;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::place::Place;
use crate::base::text::{plural, quote};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Layout, Limit, Problem, Repetition};

/// The cases that are read with care after the bulk reader could answer none.
const REST: u64 = 8;

pub(super) struct LayoutReader<'a> {
    problem: &'a Problem,
    layout: &'a Layout,
    fields: FieldReader<'a>,
    /// For each level, the start and the limits on it that a new round makes stale.
    stale: Vec<Problem>,
    /// The outermost level that has had a new round since the latest case.
    renewed: usize,
    totals: FileTotals,
    /// For each level that is open, the rounds that have ended.
    done: Vec<u64>,
    outbox: &'a RefCell<Outbox>,
    /// The limits that are checked while a case's own lines are read.
    early: Expr,
    bulk: Option<BulkReader<'a>>,
    /// The cases that the solver has answered, and those to go before the bulk reader's next try.
    solved: u64,
    rest: u64,
}

impl<'a> LayoutReader<'a> {
    pub fn new(
        problem: &'a Problem,
        layout: &'a Layout,
        numbers: NumberStream<'a>,
        note: &'a mut dyn FnMut(&str),
        outbox: &'a RefCell<Outbox>,
    ) -> Self {
        let mut early: Vec<(Field, &Limit)> = Vec::new();
        let mut late: Vec<Limit> = Vec::new();
        for limit in problem
            .limits
            .iter()
            .filter(|limit| !layout.is_tie(&limit.condition))
        {
            let condition = &limit.condition;
            let needs_start = condition.mentions(|variable| problem.is_worked_out(variable));
            match layout
                .fields()
                .filter(|field| field.is_read_by(condition))
                .last()
            {
                Some(field) if !needs_start => early.push((field, limit)),
                _ => late.push(limit.clone()),
            }
        }
        let stale = (0..=layout.depth()).map(|level| stale_at(level, problem, layout, &late));
        let of_a_case = early
            .iter()
            .filter(|(field, _)| layout.level_of(*field) == layout.depth());
        Self {
            problem,
            layout,
            outbox,
            early: Expr::all(of_a_case.map(|(_, limit)| limit.condition.clone())),
            bulk: None,
            solved: 0,
            rest: 0,
            fields: FieldReader::new(problem, layout, early, numbers, note),
            stale: stale.collect(),
            renewed: 0,
            totals: FileTotals::new(problem),
            done: Vec::new(),
        }
    }

    /// Answers each case, with a budget of its own. Someone who `is_typing` need not end the input after the last one.
    pub fn answer_all(mut self, is_typing: bool) -> Result<()> {
        let budget = self.outbox.borrow().answers.solver.budget();
        self.rounds(0, &budget)?;
        match self.layout.levels[1].repetition {
            Repetition::Once | Repetition::Times(_) if !is_typing => self.expect_end(),
            _ => Ok(()),
        }
    }

    /// Reads all the rounds of `level`.
    fn rounds(&mut self, level: usize, budget: &Budget) -> Result<()> {
        let count = match self.layout.levels[level].repetition {
            Repetition::Once => 1,
            Repetition::Times(count) => self.fields.count(count, &budget.renewed())?,
            Repetition::UntilEnd | Repetition::UntilZero => u64::MAX,
        };
        self.done.push(0);
        while self.done[level] < count {
            if level == self.layout.depth() {
                self.done[level] += self.cases_in_bulk(count - self.done[level]);
                if self.done[level] == count {
                    break;
                }
            }
            let before = self.fields.progress;
            let Some(first_line) = self.read_round(level, &budget.renewed())? else {
                break;
            };
            let (budget, place) = (budget.renewed(), Place::Line(first_line));
            self.renewed = self.renewed.min(level);
            if level == self.layout.depth() {
                self.case(place, &budget)?;
            } else {
                let added = self
                    .totals
                    .add(self.problem, level, self.fields.case.whole(), &budget);
                added.map_err(|error| error.at(place))?;
                self.rounds(level + 1, &budget)?;
                // The rest would be as this one, with no number and no case.
                if self.fields.progress == before && self.renewed <= level {
                    break;
                }
            }
            self.done[level] += 1;
        }
        self.done.pop();
        Ok(())
    }

    /// Reads and answers as many of the next `most` cases as need no care, and counts them.
    fn cases_in_bulk(&mut self, most: u64) -> u64 {
        self.rest = self.rest.saturating_sub(1);
        let Some(bulk) = self
            .bulk
            .as_mut()
            .filter(|_| self.rest == 0 && self.outbox.borrow().is_settled())
        else {
            return 0;
        };
        let FieldReader {
            numbers,
            case,
            progress,
            ..
        } = &mut self.fields;
        let answered =
            bulk.read_and_answer(numbers, case.outline(), most, &mut self.totals, |wins| {
                self.outbox.borrow_mut().add_verdicts(wins)
            });
        *progress += answered;
        if answered == 0 {
            self.rest = REST;
        }
        answered
    }

    /// Answers the case that was just read.
    fn case(&mut self, place: Place, budget: &Budget) -> Result<()> {
        let mut outbox = self.outbox.borrow_mut();
        if let Some(bulk) = self.bulk.as_ref().filter(|_| outbox.is_settled())
            && let Some(lists) = self.fields.case.long_words()
            && let Some(wins) = bulk.answer(self.fields.case.outline(), lists, &mut self.totals)
        {
            outbox.add_verdicts(&[wins]);
            return Ok(());
        }
        let (case, depth) = (self.fields.case.whole(), self.layout.depth());
        (self.stale[self.renewed].complete(case, budget))
            .and_then(|()| self.totals.add(self.problem, depth, case, budget))
            .map_err(|error| error.at(place.clone()))?;
        self.renewed = usize::MAX;
        let had_a_rule = outbox.answers.rule.is_some();
        outbox.add(case, place, budget)?;
        if !had_a_rule && outbox.answers.rule.is_some() {
            self.solved = 0;
        }
        self.solved += 1;
        // The solver may have learnt something. Looking ever less often at most doubles the cases that need it.
        if self.solved.is_power_of_two() && !self.layout.is_one_case() {
            let limits = (&self.early, &self.stale[0].limits[..]);
            self.bulk = BulkReader::new(self.problem, self.layout, limits, &outbox.answers, case);
        }
        if let Some(note) = outbox.answers.take_note() {
            (self.fields.note)(&note);
        }
        Ok(())
    }

    /// Reads the lines of a round, and returns the line on which it starts, unless the rounds have ended.
    fn read_round(&mut self, level: usize, budget: &Budget) -> Result<Option<u64>> {
        let level = &self.layout.levels[level];
        let ends_at_zeros = level.repetition == Repetition::UntilZero;
        let is_open_ended = ends_at_zeros || level.repetition == Repetition::UntilEnd;
        let may_end = is_open_ended && self.fields.numbers.line > 0;
        let mut first_line = self.fields.numbers.line;
        for (index, line) in level.lines.iter().enumerate() {
            let is_first = index == 0;
            match self.fields.line(line, is_first && ends_at_zeros, budget)? {
                LineEnd::Zeros => return Ok(None),
                // Cases of empty lists alone would never end.
                LineEnd::Absent(_) | LineEnd::Empty if is_first && may_end => {
                    if ends_at_zeros {
                        (self.fields.note)("the input ended without its line of zeros");
                    }
                    return Ok(None);
                }
                LineEnd::Absent(field) | LineEnd::CutShort(field) => {
                    return Err(self.missing(field));
                }
                LineEnd::Read | LineEnd::Empty => {}
            }
            if is_first {
                first_line = self.fields.first_unchecked_line();
            }
            self.fields.check(budget)?;
        }
        Ok(Some(first_line.max(1)))
    }

    /// What says how many rounds `level` has, as in "the count on line 1 is 5".
    fn count_of(&self, level: usize) -> Option<String> {
        let count = self.layout.levels[level].count()?;
        let (value, line) = (
            &self.fields.case.outline().values[count],
            self.fields.lines[count],
        );
        Some(match self.layout.formula(count) {
            Some(_) => format!("the count in `input` is {value}"),
            None => format!("the count on line {line} is {value}"),
        })
    }

    fn expect_end(&mut self) -> Result<()> {
        let Some(extra) = self.fields.extra()? else {
            return Ok(());
        };
        let extra = quote(extra.to_string());
        Err(self.fields.here(Error::input(match self.count_of(1) {
            Some(count) => format!("{extra} is an extra number: {count}, and its cases have ended"),
            None => format!("{extra} is an extra number: the case has ended"),
        })))
    }

    fn missing(&self, field: Field) -> Error {
        let name = match field {
            Field::Number(variable) => &self.problem.variables[variable],
            Field::List(list) => &self.problem.lists[list].name,
        };
        let level = self.done.len() - 1;
        let round = if level == self.layout.depth() {
            "case"
        } else {
            "group"
        };
        self.fields.here(Error::input(match self.count_of(level) {
            _ if self.fields.numbers.line == 0 => format!("no input: expected `{name}`"),
            Some(count) => format!(
                "the input ends before `{name}`, after {}, but {count}",
                plural(self.done[level], round)
            ),
            None => format!("the input ends before `{name}`"),
        }))
    }
}

/// The problem with just those starts and `limits` that read something of `level` or of one within it.
fn stale_at(level: usize, problem: &Problem, layout: &Layout, limits: &[Limit]) -> Problem {
    let fields = layout.levels[level..].iter().flat_map(|own| &own.fields);
    let mut changed: Vec<Field> = fields.copied().collect();
    let is_stale = |expr: &Expr, changed: &[Field]| {
        level == 0 || changed.iter().any(|field| field.is_read_by(expr))
    };
    let mut stale = problem.clone();
    stale.start.retain(|(pile, value)| {
        let is_stale = is_stale(value, &changed);
        changed.extend(is_stale.then_some(Field::Number(*pile)));
        is_stale
    });
    stale.limits = limits.to_vec();
    stale
        .limits
        .retain(|limit| is_stale(&limit.condition, &changed));
    stale
}
