//! An input as a stream of numbers, whatever its line breaks.
//!
//! Plain numbers between ASCII blanks are read in place. At anything else, the rest of that line
//! goes through the same checks as a line of cases, and its cells wait in a queue.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::buffer::Buffer;
use super::line::{self, Separator};
use super::shape::{LineRun, LineShape, SHORT_DIGITS, WINDOW};
use super::{BLOCK, gaps, unreadable};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Place;
use crate::base::{decimal, text};
use crate::kernel::game::MAX_PILES;

/// The most bytes in the rest of a line, once it holds more than plain numbers.
const MAX_ODD_LINE: usize = 1 << 26;

pub(super) struct NumberStream<'a> {
    input: Box<dyn Read + 'a>,
    /// Called before each read, which may wait for someone who waits for the verdicts.
    before_waiting: &'a mut dyn FnMut() -> Result<()>,
    block: Buffer,
    /// The part of the block that is not read yet.
    start: usize,
    end: usize,
    is_exhausted: bool,
    after_cr: bool,
    /// The line at `start`.
    current_line: u64,
    /// The line of the latest number, or 0.
    pub line: u64,
    queue: VecDeque<Result<Int>>,
    /// Whether commas or semicolons part the queue's cells.
    has_columns: bool,
    run: Box<LineRun>,
}

impl<'a> NumberStream<'a> {
    pub fn new(input: impl Read + 'a, before_waiting: &'a mut dyn FnMut() -> Result<()>) -> Self {
        Self {
            input: Box::new(input),
            before_waiting,
            block: Buffer::new(BLOCK),
            start: 0,
            end: 0,
            is_exhausted: false,
            after_cr: false,
            current_line: 1,
            line: 0,
            queue: VecDeque::new(),
            has_columns: false,
            run: LineRun::new(),
        }
    }

    /// The next number. `wanted` is how many its line should hold, which tells comments from error cells.
    pub fn next(&mut self, wanted: usize) -> Result<Option<Int>> {
        loop {
            if let Some(cell) = self.queue.pop_front() {
                self.line = self.current_line;
                return cell
                    .map(Some)
                    .map_err(|error| error.at(Place::Line(self.line)));
            }
            if !self.skip_blanks()? {
                return Ok(None);
            }
            if let Some(value) = self.plain_number()? {
                self.line = self.current_line;
                return Ok(Some(value.into()));
            }
            self.queue_line(wanted)?;
        }
    }

    /// Whether the latest number's line has further cells between commas, which may be grouped digits.
    pub fn has_spare_columns(&self) -> bool {
        self.has_columns && !self.queue.is_empty()
    }

    /// Adds to `words` up to `most` natural numbers that follow on this line, each after one space. It
    /// may stop anywhere, and leaves what it does not read to [`next`](Self::next).
    pub fn run(&mut self, most: usize, words: &mut Vec<i64>) {
        // To the fast readers, such a row is lines of one number that end in a space.
        let Some(shape) = LineShape::of(b"0 ", 1).filter(|_| self.queue.is_empty()) else {
            return;
        };
        let (text, full) = (&self.block[..self.end], words.len() + most);
        while words.len() < full && text.get(self.start) == Some(&b' ') {
            let wanted = full - words.len();
            // A number takes two bytes at least, so the window stays within the list.
            shape.read(text, self.start + 1, WINDOW.min(2 * wanted), &mut self.run);
            let count = self.run.lines.min(wanted);
            if count == 0 {
                break;
            }
            words.extend_from_slice(&self.run.values[..count]);
            self.start += shape.length(&self.run, count);
        }
    }

    /// Adds to `words` up to `most` of the next lines, while they hold `width` natural numbers with one space
    /// between them. It may stop anywhere, and returns how many it read.
    pub fn records(&mut self, width: usize, most: usize, words: &mut Vec<i64>) -> usize {
        let text = &self.block[..self.end];
        let is_next = |ending: &&str| text[self.start..].starts_with(ending.as_bytes());
        let ending = ["\n", "\r\n"].into_iter().find(is_next);
        let Some(ending) = ending.filter(|_| self.queue.is_empty() && width <= MAX_PILES) else {
            return 0;
        };
        let line = vec!["0"; width].join(" ") + ending;
        let Some(shape) = LineShape::of(line.as_bytes(), width) else {
            return 0;
        };
        let mut read: usize = 0;
        while read < most {
            shape.read(text, self.start + ending.len(), WINDOW, &mut self.run);
            let count = self.run.lines.min(most - read);
            if count == 0 {
                break;
            }
            words.extend_from_slice(&self.run.values[..count * width]);
            self.start += shape.length(&self.run, count);
            read += count;
        }
        self.current_line += read as u64;
        self.line += read as u64;
        read
    }

    /// Whether nothing but blanks and comments is left.
    pub fn is_over(&mut self) -> Result<bool> {
        while self.queue.is_empty() && self.skip_blanks()? {
            if self.block[self.start].is_ascii_digit() {
                return Ok(false);
            }
            self.queue_line(1)?;
        }
        Ok(self.queue.is_empty())
    }

    /// Reads more after what is unread, and returns whether there was any.
    fn refill(&mut self) -> Result<bool> {
        self.block.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        (self.before_waiting)()?;
        while !self.is_exhausted {
            match self.input.read(&mut self.block[self.end..]) {
                Ok(0) => self.is_exhausted = true,
                Ok(length) => {
                    self.end += length;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(unreadable(error)),
            }
        }
        Ok(false)
    }

    /// Returns whether anything follows them.
    fn skip_blanks(&mut self) -> Result<bool> {
        while self.start < self.end || self.refill()? {
            let byte = self.block[self.start];
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            if !byte.is_ascii_whitespace() {
                return Ok(true);
            }
            self.current_line += u64::from(byte == b'\r' || (byte == b'\n' && !after_cr));
            self.start += 1;
        }
        Ok(false)
    }

    /// Reads a short number that a blank or the end follows, or else nothing.
    fn plain_number(&mut self) -> Result<Option<i64>> {
        loop {
            let text = &self.block[self.start..self.end];
            let sign = usize::from(text[0] == b'-');
            let digits = text[sign..]
                .iter()
                .take(SHORT_DIGITS)
                .take_while(|byte| byte.is_ascii_digit());
            let length = sign + digits.clone().count();
            match text.get(length) {
                None if !self.is_exhausted => drop(self.refill()?),
                Some(next) if !next.is_ascii_whitespace() => return Ok(None),
                _ if length == sign => return Ok(None),
                _ => {
                    let size =
                        digits.fold(0, |size: i64, digit| size * 10 + i64::from(digit - b'0'));
                    self.start += length;
                    return Ok(Some(if sign == 1 { -size } else { size }));
                }
            }
        }
    }

    fn queue_line(&mut self, wanted: usize) -> Result<()> {
        let mut rest: Vec<u8> = Vec::new();
        loop {
            let text = &self.block[self.start..self.end];
            let line_end = text::line_end(text).map(|(end, _)| end);
            let length = line_end.unwrap_or(text.len());
            rest.extend_from_slice(&text[..length]);
            self.start += length;
            if rest.len() > MAX_ODD_LINE {
                let error =
                    Error::input("a line with more than plain numbers is past the limit of 64 MiB");
                return Err(error.at(Place::Line(self.current_line)));
            }
            if line_end.is_some() || !self.refill()? {
                break;
            }
        }
        let is_whole = self.line != self.current_line;
        let content = line::content(&rest, if is_whole { wanted } else { 0 });
        let separator = if is_whole {
            Separator::of(content)
        } else {
            Separator::Blank
        };
        self.has_columns = separator != Separator::Blank;
        let mut unread = Some(content).filter(|content| !content.is_empty());
        while let Some(text) = unread {
            let cell: &[u8];
            (cell, unread) = separator.split(text);
            let number = signed(cell);
            unread = unread.filter(|_| number.is_ok());
            self.queue.push_back(number);
        }
        Ok(())
    }
}

fn signed(cell: &[u8]) -> Result<Int> {
    let bare = cell
        .strip_prefix(b"\"")
        .and_then(|cell| cell.strip_suffix(b"\""))
        .unwrap_or(cell);
    let after_minus = bare
        .strip_prefix(b"-")
        .or_else(|| bare.strip_prefix("−".as_bytes()));
    match after_minus.filter(|size| size.first().is_some_and(u8::is_ascii_digit)) {
        Some(size) => Ok(-&Int::from_digits(decimal::pile(size)?)),
        None => decimal::pile(cell)
            .map(Int::from_digits)
            .map_err(|error| gaps::explain(cell, error)),
    }
}
