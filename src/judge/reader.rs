//! The input in order: headings, the count, line numbers, errors and the end.

use std::io::Write;
use std::sync::Arc;

use super::MAX_COUNT;
use super::decider::Decider;
use super::heading::{self, PileColumns};
use super::scan::{LineForm, Scanned, Scanner};
use super::verdicts::VerdictLines;
use crate::base::decimal;
use crate::base::error::{Error, Result};
use crate::base::place::Place;
use crate::base::setting::Setting;
use crate::base::text::{self, plural, quote};
use crate::judge::line::{self, LineNumbers, Separator};
use crate::kernel::game::Game;

/// The longest line, in bytes: four piles of a million digits, and as much again.
pub(super) const MAX_LINE: usize = 8_000_000;

/// Skipped headings after this many get no note each.
const MAX_NOTES: u64 = 5;

/// How the input says where its cases end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// A first line that holds one number is the count; otherwise as `Lines`.
    #[default]
    Detect,
    /// The first line is the number of cases.
    Count,
    /// Cases run to the end of the input.
    Lines,
    /// Cases run to a line of zeros, and nothing after it is read.
    Zeros,
}

impl Framing {
    /// Refuses a framing for a game that states its own input.
    pub(crate) fn expect_to_suit(self, game: &Game) -> Result<()> {
        if self == Self::Detect || game.problem.layout.is_none() {
            return Ok(());
        }
        Err(Error::input("the game's `input` says how its cases come")
            .with_setting(Setting::Framing, "leave out {}"))
    }
}

/// What a [`LineReader`] is told at the start.
pub(super) struct Setup<'a> {
    pub piles: Vec<String>,
    pub framing: Framing,
    pub verdicts: Arc<VerdictLines>,
    pub decider: Box<dyn Decider>,
    /// Whether someone is typing, and so should not have to end the input after the last case.
    pub interactive: bool,
    pub note: Box<dyn FnMut(&str) + Send + 'a>,
    pub output: &'a mut (dyn Write + Send),
}

pub(super) struct LineReader<'a> {
    setup: Setup<'a>,
    /// Known once the first case is read.
    pub form: Option<LineForm>,
    /// Set when the rest of the input does not matter.
    pub finished: bool,
    /// The count, and its line.
    count: Option<(u64, u64)>,
    lines: u64,
    cases: u64,
    headings: u64,
    /// Set by a heading that has the piles out of order.
    columns: Option<PileColumns>,
    unfinished_line: Vec<u8>,
    after_cr: bool,
    unwritten: Vec<u8>,
    scanner: Scanner,
}

impl<'a> LineReader<'a> {
    pub fn new(setup: Setup<'a>) -> Self {
        Self {
            setup,
            form: None,
            finished: false,
            count: None,
            lines: 0,
            cases: 0,
            headings: 0,
            columns: None,
            unfinished_line: Vec::new(),
            after_cr: false,
            unwritten: Vec::new(),
            scanner: Scanner::new(),
        }
    }

    /// Takes the next bytes of the input, cut anywhere.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Result<()> {
        let Some(&last) = bytes.last() else {
            return Ok(());
        };
        if std::mem::replace(&mut self.after_cr, last == b'\r') {
            bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
        }
        while !self.finished {
            if let Some(form) = self
                .form
                .as_ref()
                .filter(|_| self.unfinished_line.is_empty())
            {
                let scanned = self
                    .scanner
                    .scan(bytes, form, self.room(), &mut self.unwritten);
                self.advance(scanned);
                bytes = &bytes[scanned.bytes..];
            }
            let line_end = text::line_end(bytes);
            self.unfinished_line
                .extend_from_slice(&bytes[..line_end.map_or(bytes.len(), |(end, _)| end)]);
            if self.unfinished_line.len() > MAX_LINE && !self.finished {
                let error = Error::input("the line is past the limit of 8,000,000 bytes");
                return Err(error.at(Place::Line(self.lines + 1)));
            }
            let Some((_, next)) = line_end.filter(|_| !self.finished) else {
                break;
            };
            self.end_line()?;
            bytes = &bytes[next..];
        }
        Ok(())
    }

    /// Takes `lines`, which come next and which another thread has `scanned` into `verdicts`.
    #[cfg(unix)]
    pub fn feed_scanned(&mut self, lines: &[u8], scanned: Scanned, verdicts: &[u8]) -> Result<()> {
        if self.finished || scanned.bytes == 0 || scanned.cases > self.room() {
            return self.feed(lines);
        }
        // Two writes cost less than a copy.
        self.flush()?;
        super::write_verdicts(self.setup.output, verdicts)?;
        self.advance(scanned);
        self.after_cr = lines[scanned.bytes - 1] == b'\r';
        self.feed(&lines[scanned.bytes..])
    }

    /// Checks that the input may end here.
    pub fn finish(&mut self) -> Result<()> {
        if !self.finished && !self.unfinished_line.is_empty() {
            self.end_line()?;
        }
        match self.count {
            Some((count, line)) if self.cases < count => {
                let error = Error::input(format!(
                    "the input ends after {}, but the count on line {line} is {count}",
                    plural(self.cases, "case")
                ));
                Err(self.with_one_pile_hint(error).at(Place::Line(self.lines)))
            }
            None if self.cases == 0 && !self.finished => {
                Err(Error::input("no input: expected a count or a case")
                    .at(Place::Line(self.lines.max(1))))
            }
            _ => {
                if self.setup.framing == Framing::Zeros && !self.finished {
                    (self.setup.note)("the input ended without its line of zeros");
                }
                Ok(())
            }
        }
    }

    /// Writes the verdicts so far.
    pub fn flush(&mut self) -> Result<()> {
        super::flush_verdicts(self.setup.output, &mut self.unwritten)
    }

    /// How many more cases the count allows.
    fn room(&self) -> u64 {
        self.count.map_or(u64::MAX, |(count, _)| count - self.cases)
    }

    fn advance(&mut self, scanned: Scanned) {
        self.lines += scanned.lines;
        self.cases += scanned.cases;
        self.finished |= self.setup.interactive && self.room() == 0;
    }

    fn end_line(&mut self) -> Result<()> {
        let mut line = std::mem::take(&mut self.unfinished_line);
        let number = self.lines + 1;
        let cases = self
            .read(line::content(&line, self.setup.piles.len()), number)
            .map_err(|error| error.at(Place::Line(number)))?;
        self.advance(Scanned {
            bytes: line.len(),
            lines: 1,
            cases,
        });
        line.clear();
        self.unfinished_line = line;
        Ok(())
    }

    /// Reads the content of line `number`, and returns how many cases it held.
    fn read(&mut self, content: &[u8], number: u64) -> Result<u64> {
        if content.is_empty() {
            return Ok(0);
        }
        text::expect_utf8(content)?;
        if self.form.is_none() && self.skips(content, number) {
            return Ok(0);
        }
        let separator = self
            .form
            .as_ref()
            .map_or_else(|| Separator::of(content), |form| form.separator);
        let numbers = line::numbers(content, separator)?;
        let is_first = self.form.is_none() && self.count.is_none();
        match self.setup.framing {
            Framing::Zeros if numbers.all_zero() && numbers.count == self.setup.piles.len() => {
                self.finished = true
            }
            Framing::Count if is_first => self.count = Some((count(&numbers)?, number)),
            Framing::Detect if is_first && numbers.count == 1 => {
                let count = count(&numbers).map_err(|error| self.with_one_pile_hint(error))?;
                self.count = Some((count, number));
            }
            _ => return self.answer(&numbers, separator).map(|()| 1),
        }
        Ok(0)
    }

    /// Whether this line, above the first case, is a heading.
    fn skips(&mut self, content: &[u8], number: u64) -> bool {
        let named = PileColumns::named_by(content, &self.setup.piles);
        if let Some(columns) = named.clone().filter(|columns| !columns.is_in_order()) {
            (self.setup.note)(&format!(
                "line {number}: the columns are in the order of the heading {}",
                quote(content)
            ));
            self.columns = Some(columns);
            return true;
        }
        // Under a count, a line with a number in it is more likely a mistyped case.
        let mistyped = self.count.is_some()
            && content
                .split(|byte| b" \t,;".contains(byte))
                .any(|cell| decimal::pile(cell).is_ok());
        if named.is_some() {
            self.columns = None;
        } else if !heading::is_heading(content, self.setup.piles.len())
            || mistyped
            || content.contains(&0)
        {
            return false;
        }
        self.headings += 1;
        if self.headings <= MAX_NOTES {
            (self.setup.note)(&format!(
                "line {number}: skipped the heading {}",
                quote(content)
            ));
        } else if self.headings == MAX_NOTES + 1 {
            (self.setup.note)(&format!("line {number}: skipping further headings"));
        }
        true
    }

    fn answer(&mut self, numbers: &LineNumbers<'_>, separator: Separator) -> Result<()> {
        let piles = self.setup.piles.len();
        if numbers.count != piles {
            let amount = if numbers.count < piles { "few" } else { "many" };
            return Err(Error::input(format!(
                "too {amount} numbers: expected {piles}, found {}",
                numbers.count
            )));
        }
        if let Some((count, line)) = self.count.filter(|_| self.room() == 0) {
            return Err(self.with_one_pile_hint(Error::input(format!(
                "more cases than the count of {count} on line {line}"
            ))));
        }
        let (decider, verdicts) = (&mut self.setup.decider, &self.setup.verdicts);
        let bulk = match &self.columns {
            None => {
                decider.answer(numbers.digits(), verdicts, &mut self.unwritten)?;
                decider.bulk()
            }
            Some(columns) => {
                let piles: Vec<&[u8]> = columns.arrange(numbers.digits()).collect();
                decider.answer(&piles, verdicts, &mut self.unwritten)?;
                columns.before(decider.bulk())
            }
        };
        if let Some(note) = decider.take_note() {
            (self.setup.note)(&note);
        }
        self.form = Some(LineForm {
            piles,
            separator,
            ends_at_zeros: self.setup.framing == Framing::Zeros,
            bulk,
            verdicts: Arc::clone(&self.setup.verdicts),
        });
        Ok(())
    }

    /// With one pile, a first case looks just like a count.
    fn with_one_pile_hint(&self, error: Error) -> Error {
        if self.setup.piles.len() == 1 && self.setup.framing == Framing::Detect {
            error.with_setting(Setting::LinesFraming, "if the first line is a case, use {}")
        } else {
            error
        }
    }
}

fn count(numbers: &LineNumbers<'_>) -> Result<u64> {
    let [digits] = numbers.digits() else {
        return Err(Error::input(format!(
            "expected the count of cases, found {} numbers",
            numbers.count
        )));
    };
    let count: Option<u64> = String::from_utf8_lossy(digits).parse().ok();
    count.filter(|&count| count <= MAX_COUNT).ok_or_else(|| {
        Error::input(format!(
            "the count {} is past the limit of 10^12 cases",
            quote(digits)
        ))
    })
}
