//! Answering the cases of a layout in machine words: many short ones at a time, or one with long lists.
//!
//! It reports nothing. A case that is written in any odd way or breaks a limit is left to the careful reader.

use super::answers::Answers;
use super::formula::{CaseFormula, Cases, NO_WORD};
use super::limits::FileTotals;
use super::numbers::NumberStream;
use super::plain::{Cursor, PlainNumbers};
use super::snapshot::{Snapshot, as_read};
use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Layout, Level, Limit, Problem, Repetition, State};

/// The cases that are read at a time. A small start keeps the cost low where few can be answered.
const FEWEST: usize = 16;
const MOST: usize = 1 << 10;

pub(super) struct BulkReader<'a> {
    problem: &'a Problem,
    level: &'a Level,
    snapshot: Snapshot,
    /// Each total that a case adds to, by its number, with its term.
    totals: Vec<(usize, CaseFormula)>,
    /// The limits that the careful reader checks as it reads a case. Missing if only it can read one.
    early: Option<CaseFormula>,
    /// The cases that were read ahead, and the place after each.
    rows: Vec<i64>,
    lists: Vec<Vec<i64>>,
    ends: Vec<Cursor>,
    size: usize,
}

impl<'a> BulkReader<'a> {
    /// With what the solver knows now that it has answered `latest`. The `late` limits are all but the `early` ones.
    pub fn new(
        problem: &'a Problem,
        layout: &'a Layout,
        (early, late): (&Expr, &[Limit]),
        answers: &Answers,
        latest: &State,
    ) -> Option<Self> {
        let snapshot = Snapshot::of(answers, latest, late)?;
        let totals = problem.totals.iter().enumerate();
        let totals = totals
            .filter(|(_, total)| layout.level_read_by(&total.term) == layout.depth())
            .map(|(number, total)| {
                Some((
                    number,
                    CaseFormula::new(&as_read(&total.term, problem), problem)?,
                ))
            });
        let level = layout.case();
        let is_all_read =
            !level.lines.is_empty() && level.fields.iter().all(|&field| layout.is_read(field));
        Some(Self {
            problem,
            level,
            snapshot,
            totals: totals.collect::<Option<_>>()?,
            early: CaseFormula::new(early, problem).filter(|_| is_all_read),
            rows: Vec::new(),
            lists: vec![Vec::new(); problem.lists.len()],
            ends: Vec::new(),
            size: FEWEST,
        })
    }

    /// Whether the starter wins `case`, which meets the early limits and whose lists are `lists`.
    pub fn answer(&self, case: &State, lists: &[Vec<i64>], totals: &mut FileTotals) -> Option<u8> {
        let rows = Vec::from_iter(words(case));
        let (cases, mut wins) = (
            Cases {
                rows: &rows,
                width: rows.len(),
                lists,
            },
            [0],
        );
        (self.decide(cases, totals, &mut wins) == 1).then_some(wins[0])
    }

    /// Reads and answers up to `most` cases, and shows `write` who wins them. `outer` has the values of the levels
    /// around them. Returns how many it answered.
    pub fn read_and_answer(
        &mut self,
        numbers: &mut NumberStream<'_>,
        outer: &State,
        most: u64,
        totals: &mut FileTotals,
        write: impl Fn(&[u8]),
    ) -> u64 {
        let mut done: u64 = 0;
        while self.early.is_some()
            && let Some((plain, cursor)) = numbers.ahead()
        {
            let wanted = (most - done).min(self.size as u64) as usize;
            self.read(plain, cursor, outer, wanted);
            let cases = Cases {
                rows: &self.rows,
                width: outer.values.len(),
                lists: &self.lists,
            };
            let wins = &mut [0; MOST][..self.ends.len()];
            let within = self
                .early
                .as_ref()
                .map_or(0, |early| early.leading(cases, wins));
            let answered = self.decide(cases, totals, &mut wins[..within]);
            write(&wins[..answered]);
            if let Some(&end) = self.ends[..answered].last() {
                numbers.skip_to(end);
            }
            done += answered as u64;
            if answered < self.size {
                self.size = if answered < self.ends.len() {
                    FEWEST
                } else {
                    self.size
                };
                break;
            }
            self.size = MOST.min(2 * self.size);
        }
        done
    }

    /// As [`Snapshot::decide`], adding the cases that it answers to `totals`.
    fn decide(&self, cases: Cases<'_>, totals: &mut FileTotals, wins: &mut [u8]) -> usize {
        let decided = self.snapshot.decide(cases, wins);
        let terms = self
            .totals
            .iter()
            .map(|(number, term)| (*number, term.values(cases, decided)));
        totals.add_while_within(self.problem, &Vec::from_iter(terms), decided)
    }

    /// Reads up to `most` cases, while each line is just as the layout has it.
    fn read(&mut self, plain: &PlainNumbers, mut cursor: Cursor, outer: &State, most: usize) {
        self.rows.clear();
        self.ends.clear();
        self.lists.iter_mut().for_each(Vec::clear);
        while self.ends.len() < most && self.read_case(plain, &mut cursor, outer).is_some() {
            self.ends.push(cursor);
        }
    }

    #[inline]
    fn read_case(
        &mut self,
        plain: &PlainNumbers,
        cursor: &mut Cursor,
        outer: &State,
    ) -> Option<()> {
        let start = self.rows.len();
        self.rows.extend(words(outer));
        let row = &mut self.rows[start..];
        let length_of =
            |list: usize, row: &[i64]| usize::try_from(row[self.problem.lists[list].length]).ok();
        let mut may_end = self.level.repetition == Repetition::UntilZero;
        for line in &self.level.lines {
            let repeats = match line.fields[0] {
                Field::List(list) if line.is_records => {
                    length_of(list, row).filter(|&length| length > 0)?
                }
                _ => 1,
            };
            for _ in 0..repeats {
                let mut numbers = plain.take_line(cursor)?;
                if std::mem::take(&mut may_end) && numbers[0] == 0 {
                    return None;
                }
                for &field in &line.fields {
                    match field {
                        Field::Number(variable) => row[variable] = *numbers.split_off_first()?,
                        Field::List(list) if line.is_records => {
                            self.lists[list].push(*numbers.split_off_first()?)
                        }
                        Field::List(list) => self.lists[list]
                            .extend_from_slice(numbers.split_off(..length_of(list, row)?)?),
                    }
                }
                numbers.is_empty().then_some(())?;
            }
        }
        Some(())
    }
}

#[inline]
fn words(case: &State) -> impl Iterator<Item = i64> {
    case.values.iter().map(|value| match value {
        Int::Small(word) => *word,
        _ => NO_WORD,
    })
}
