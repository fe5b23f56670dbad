//! Cases in, verdicts out, at about the speed of reading.

mod answers;
mod buffer;
mod decider;
mod fields;
mod gaps;
mod heading;
pub(crate) mod input;
mod layout;
mod limits;
mod line;
mod numbers;
#[cfg(unix)]
mod parallel;
mod reader;

mod scan;
mod shape;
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
use self::numbers::NumberStream;
pub use self::reader::Framing;
use self::reader::{LineReader, Setup};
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
            note: Box::new(|_| ()),
        }
    }

    /// Sets who starts; the default is Left.
    pub fn first(self, first: Player) -> Self {
        Self { first, ..self }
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
        if let Some(solver) = &self.solver {
            self.framing.expect_to_suit(solver.game())?;
        }
        let mut input = text::decode(input).map_err(unreadable)?;
        if self.has_layout() {
            return self.follow_layout(input, output);
        }
        self.drive(output, |reader| {
            let mut block = Buffer::new(BLOCK);
            while !reader.finished {
                match input.read(&mut block) {
                    Ok(0) => break,
                    Ok(length) => reader.feed(&block[..length])?,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Err(error) => return Err(unreadable(error)),
                }
                reader.flush()?;
            }
            Ok(())
        })
    }

    /// As [`run`](Self::run), from the file's current offset, and on several threads if it is large.
    pub fn run_file(self, input: &File, output: impl Write + Send) -> Result<()> {
        #[cfg(unix)]
        if let Some((start, threads)) = parallel::plan(input).filter(|_| !self.has_layout()) {
            let read_at =
                |buffer: &mut [u8], offset: u64| parallel::read_at(input, buffer, start + offset);
            return self.drive(output, |reader| {
                parallel::feed(reader, &read_at, threads, BLOCK)
            });
        }
        self.run(input, output)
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
            self.solver.take().map(|solver| Answers {
                solver,
                first,
                output,
            }),
        )
    }

    fn follow_layout(mut self, input: impl Read, mut output: impl Write) -> Result<()> {
        let (verdicts, Some(mut answers)) = self.answers() else {
            return Ok(());
        };
        let (game, time_limit) = (
            answers.solver.game().clone(),
            answers.solver.budget().limit(),
        );
        let Some(layout) = &game.problem.layout else {
            return Ok(());
        };
        let unwritten: RefCell<Vec<u8>> = RefCell::default();
        let mut flush = || write_verdicts(&mut output, &mut unwritten.borrow_mut());
        let reader = layout::LayoutReader::new(
            &game.problem,
            layout,
            NumberStream::new(input, &mut flush),
            &mut *self.note,
        );
        let result = reader.each_case(self.interactive, time_limit, &mut |case, budget| {
            answers.append(case, &verdicts, &mut unwritten.borrow_mut(), budget)
        });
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

fn write_verdicts(output: &mut dyn Write, unwritten: &mut Vec<u8>) -> Result<()> {
    let written = output.write_all(unwritten).and_then(|()| output.flush());
    unwritten.clear();
    written.map_err(|error| Error::io("write the verdicts", &error))
}

fn unreadable(error: io::Error) -> Error {
    Error::io("read the cases", &error)
}
