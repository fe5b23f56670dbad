//! Cases in, verdicts out, at about the speed of reading.

#[cfg(unix)]
mod ahead;
mod answers;
mod buffer;
mod bulk;
mod decider;
mod digits;
mod fields;
mod formula;
mod gaps;
mod heading;
mod held;
pub(crate) mod input;
mod layout;
#[cfg(all(test, unix))]
mod layout_tests;
mod limits;
mod line;
mod numbers;
mod outbox;
#[cfg(unix)]
mod parallel;
mod plain;
mod reader;
mod rule;
mod scan;
mod shape;
mod snapshot;
mod solving;
#[cfg(test)]
mod tests;
mod verdicts;

use self::answers::Answers;
use crate::kernel::game::Output;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;

use self::buffer::Buffer;
use self::decider::ClosedForm;
use self::layout::LayoutReader;
use self::numbers::{NextBlock, NumberBlock, NumberStream};
use self::outbox::Outbox;
pub use self::reader::Framing;
use self::reader::{LineReader, Setup};
pub(crate) use self::rule::{CaseRule, Reserve};
use self::solving::SolverDecider;
use self::verdicts::VerdictLines;
use crate::base::error::{Error, Result};
use crate::base::player::{Names, Player};
use crate::base::text;
use crate::solver::Solver;

/// Bytes read at a time: few system calls, yet a block stays in the second-level cache.
const BLOCK: usize = 1 << 17;

/// The most cases that a count may announce, and the most numbers in a list.
pub(crate) const MAX_COUNT: u64 = 1_000_000_000_000;
pub(crate) const MAX_LENGTH: usize = 10_000_000;

/// Reads cases and writes each one's winner on a line.
///
/// ```
/// let mut verdicts = Vec::new();
/// oneortwo::Judge::oneortwo().run("3\n1 1\n2 2\n5 2\n".as_bytes(), &mut verdicts)?;
/// assert_eq!(verdicts, b"Chef\nChefina\nChef\n");
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub struct Judge<'a> {
    /// Missing for the closed form.
    solver: Option<Solver>,
    names: Names,
    first: Player,
    framing: Framing,
    interactive: bool,
    rule: Option<CaseRule>,
    reserve: Option<Reserve>,
    note: Box<dyn FnMut(&str) + Send + 'a>,
}

impl<'a> Judge<'a> {
    /// The judge for ONEORTWO, which answers from the closed form.
    pub fn oneortwo() -> Self {
        Self::with(
            None,
            Names::new("Chef", "Chefina").expect("the names are valid"),
        )
    }

    /// The judge for the solver's game.
    pub fn new(solver: Solver) -> Self {
        let names = solver.game().names.clone();
        Self::with(Some(solver), names)
    }

    fn with(solver: Option<Solver>, names: Names) -> Self {
        Self {
            solver,
            names,
            first: Player::Left,
            framing: Framing::Detect,
            interactive: false,
            rule: None,
            reserve: None,
            note: Box::new(|_| ()),
        }
    }

    /// Sets who starts; the default is Left.
    pub fn first(self, first: Player) -> Self {
        Self { first, ..self }
    }

    /// The solver, unless it is the closed form's judge, and who starts, and the framing.
    pub(crate) fn setting(&self) -> (Option<&Solver>, Player, Framing) {
        (self.solver.as_ref(), self.first, self.framing)
    }

    /// Takes every answer from `rule`.
    pub(crate) fn by_rule(self, rule: CaseRule) -> Self {
        Self {
            rule: Some(rule),
            reserve: None,
            ..self
        }
    }

    pub(crate) fn with_reserve(self, reserve: Reserve) -> Self {
        Self {
            rule: None,
            reserve: Some(reserve),
            ..self
        }
    }

    /// Sets how the input says where its cases end.
    pub fn framing(self, framing: Framing) -> Self {
        Self { framing, ..self }
    }

    /// Sets who hears of harmless oddities, such as a skipped header line.
    pub fn on_note(self, note: impl FnMut(&str) + Send + 'a) -> Self {
        Self {
            note: Box::new(note),
            ..self
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn interactive(self, interactive: bool) -> Self {
        Self {
            interactive,
            ..self
        }
    }

    /// Answers each line as it arrives. On an error, the verdicts before it are written first.
    pub fn run(self, input: impl Read, output: impl Write + Send) -> Result<()> {
        self.expect_framing_to_suit()?;
        let mut input = text::decode(input).map_err(|error| unreadable(&error))?;
        let mut read = |buffer: &mut [u8]| loop {
            match input.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        };
        if self.has_layout() {
            return self.follow_layout(
                NumberBlock::new(BLOCK),
                &mut |block| block.fill(&mut read),
                output,
            );
        }
        self.drive(output, |reader| {
            let mut block = Buffer::new(BLOCK);
            while !reader.finished {
                match read(&mut block).map_err(|error| unreadable(&error))? {
                    0 => break,
                    length => reader.feed(&block[..length])?,
                }
                reader.flush()?;
            }
            Ok(())
        })
    }

    /// As [`run`](Self::run), from the file's current offset, and on several threads if it is large.
    pub fn run_file(self, input: &File, output: impl Write + Send) -> Result<()> {
        #[cfg(unix)]
        if let Some((start, threads)) = parallel::plan(input) {
            let read_at =
                |buffer: &mut [u8], offset: u64| parallel::read_at(input, buffer, start + offset);
            return self.run_in_parallel(&read_at, threads, BLOCK, output);
        }
        self.run(input, output)
    }

    #[cfg(unix)]
    fn run_in_parallel(
        self,
        read_at: parallel::ReadAt<'_>,
        threads: usize,
        block_size: usize,
        output: impl Write + Send,
    ) -> Result<()> {
        self.expect_framing_to_suit()?;
        if self.has_layout() {
            return parallel::with_numbers(read_at, threads, block_size, |block, next_block| {
                self.follow_layout(block, next_block, output)
            });
        }
        self.drive(output, |reader| {
            parallel::feed(reader, read_at, threads, block_size)
        })
    }

    fn expect_framing_to_suit(&self) -> Result<()> {
        let mut games = self.solver.iter().map(Solver::game);
        games.try_for_each(|game| self.framing.expect_to_suit(game))
    }

    /// The two verdicts, and what answers a game that is not the closed form's.
    fn answers(&mut self) -> (VerdictLines, Option<Answers>) {
        let first = self.first;
        let output = self
            .solver
            .as_ref()
            .map(|solver| solver.game().output(&self.names, first));
        let verdicts = output.as_ref().and_then(Output::verdicts);
        let output = output.filter(|_| verdicts.is_none());
        let [wins, loses] = verdicts
            .unwrap_or_else(|| [first, first.opponent()].map(|player| self.names[player].into()));
        (
            VerdictLines::new(&wins, &loses),
            self.solver.take().map(|solver| {
                let mut answers = Answers::new(solver, first, output);
                (answers.rule, answers.reserve) = (self.rule.take(), self.reserve.take());
                answers
            }),
        )
    }

    fn follow_layout(
        mut self,
        block: NumberBlock,
        next_block: NextBlock<'_>,
        mut output: impl Write,
    ) -> Result<()> {
        let (verdicts, Some(answers)) = self.answers() else {
            return Ok(());
        };
        let problem = Arc::clone(&answers.solver.game().problem);
        let Some(layout) = &problem.layout else {
            return Ok(());
        };
        let outbox = RefCell::new(Outbox::new(answers, verdicts));
        let mut flush = || outbox.borrow_mut().flush(&mut output);
        let numbers = NumberStream::new(block, next_block, &mut flush);
        let result = LayoutReader::new(&problem, layout, numbers, &mut *self.note, &outbox)
            .answer_all(self.interactive);
        flush().and(result)
    }

    fn has_layout(&self) -> bool {
        self.solver
            .as_ref()
            .is_some_and(|solver| solver.game().problem.layout.is_some())
    }

    fn drive(
        mut self,
        mut output: impl Write + Send,
        feed: impl FnOnce(&mut LineReader<'_>) -> Result<()>,
    ) -> Result<()> {
        let (verdicts, answers) = self.answers();
        let mut reader = LineReader::new(Setup {
            piles: answers.as_ref().map_or_else(
                || vec!["x".into(), "y".into()],
                |answers| answers.solver.game().piles.clone(),
            ),
            framing: self.framing,
            verdicts: Arc::new(verdicts),
            decider: match answers {
                Some(answers) => Box::new(SolverDecider::new(answers)),
                None => Box::new(ClosedForm(self.first)),
            },
            interactive: self.interactive,
            note: self.note,
            output: &mut output,
        });
        let result = feed(&mut reader).and_then(|()| reader.finish());
        reader.flush().and(result)
    }
}

fn write_verdicts(output: &mut dyn Write, verdicts: &[u8]) -> Result<()> {
    let written = output.write_all(verdicts).and_then(|()| output.flush());
    written.map_err(|error| Error::io("write the verdicts", &error))
}

fn flush_verdicts(output: &mut dyn Write, unwritten: &mut Vec<u8>) -> Result<()> {
    let written = write_verdicts(output, unwritten);
    unwritten.clear();
    written
}

fn unreadable(error: &io::Error) -> Error {
    Error::io("read the cases", error)
}
