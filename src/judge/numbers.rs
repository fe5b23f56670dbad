//! An input as a stream of numbers, whatever its line breaks.
//!
//! Plain numbers between ASCII blanks are read in place, or taken many at a time from those that were found
//! with the block. At anything else, the rest of that line goes through the same checks as a line of cases,
//! and its cells wait in a queue.

use std::collections::VecDeque;
use std::io;

use super::buffer::{Buffer, PAGE};
use super::digits::SHORT_DIGITS;
use super::line::{self, Separator};
use super::plain::{Cursor, PlainNumbers};
use super::{gaps, unreadable};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Place;
use crate::base::{decimal, text};

/// The most bytes in the rest of a line, once it holds more than plain numbers.
const MAX_ODD_LINE: usize = 1 << 26;

/// A piece of the input, with its plain numbers.
pub(super) struct NumberBlock {
    /// The text starts a page in, which leaves room for the start of a number that the block before it cut.
    bytes: Buffer,
    length: io::Result<usize>,
    plain: PlainNumbers,
}

impl NumberBlock {
    pub fn new(size: usize) -> Self {
        Self {
            bytes: Buffer::new(PAGE + size),
            length: Ok(0),
            plain: PlainNumbers::new(size),
        }
    }

    /// Takes the text that `read` puts in a buffer, which is none at the end of the input.
    pub fn fill(&mut self, read: impl FnOnce(&mut [u8]) -> io::Result<usize>) {
        self.length = read(&mut self.bytes[PAGE..]);
        let end = PAGE + self.length.as_ref().unwrap_or(&0);
        self.plain.read(&self.bytes[..end], PAGE);
    }

    #[cfg(unix)]
    pub fn is_full(&self) -> bool {
        self.length
            .as_ref()
            .is_ok_and(|length| PAGE + length == self.bytes.len())
    }
}

/// Turns a block into the next one of the input.
pub(super) type NextBlock<'a> = &'a mut dyn FnMut(&mut NumberBlock);

pub(super) struct NumberStream<'a> {
    next_block: NextBlock<'a>,
    /// Called before each read, which may wait for someone who waits for the verdicts.
    before_waiting: &'a mut dyn FnMut() -> Result<()>,
    block: NumberBlock,
    /// Among the block's plain numbers, at `start` or before it.
    cursor: Cursor,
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
}

impl<'a> NumberStream<'a> {
    /// `block` has no text yet.
    pub fn new(
        block: NumberBlock,
        next_block: NextBlock<'a>,
        before_waiting: &'a mut dyn FnMut() -> Result<()>,
    ) -> Self {
        Self {
            next_block,
            before_waiting,
            block,
            cursor: Cursor::default(),
            start: 0,
            end: 0,
            is_exhausted: false,
            after_cr: false,
            current_line: 1,
            line: 0,
            queue: VecDeque::new(),
            has_columns: false,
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

    /// The plain numbers that were found ahead, and the place among them, if that is just after the latest number.
    #[inline]
    pub fn ahead(&mut self) -> Option<(&PlainNumbers, Cursor)> {
        let plain = &self.block.plain;
        (self.queue.is_empty() && plain.seek(&mut self.cursor, self.start))
            .then_some((plain, self.cursor))
    }

    /// Goes on after the numbers that were taken with the cursor of [`ahead`](Self::ahead).
    #[inline]
    pub fn skip_to(&mut self, cursor: Cursor) {
        self.cursor = cursor;
        self.start = self.block.plain.offset(cursor);
        if cursor.lines > 0 {
            self.current_line += cursor.lines;
            self.line = self.current_line;
        }
    }

    /// Adds to `words` up to `most` plain numbers that follow on this line, and returns how many. It
    /// may stop anywhere, and leaves what it does not read to [`next`](Self::next).
    pub fn run(&mut self, most: usize, words: &mut Vec<i64>) -> usize {
        let Some((plain, mut cursor)) = self.ahead() else {
            return 0;
        };
        let numbers = plain.take(&mut cursor, most);
        words.extend_from_slice(numbers);
        let count = numbers.len();
        self.skip_to(cursor);
        count
    }

    /// The same for up to `most` of the next lines, while each holds `width` plain numbers.
    pub fn records(&mut self, width: usize, most: usize, words: &mut Vec<i64>) -> usize {
        let Some((plain, mut cursor)) = self.ahead() else {
            return 0;
        };
        words.extend_from_slice(plain.take_records(&mut cursor, width, most));
        self.skip_to(cursor);
        cursor.lines as usize
    }

    /// Whether nothing but blanks and comments is left.
    pub fn is_over(&mut self) -> Result<bool> {
        while self.queue.is_empty() && self.skip_blanks()? {
            if self.block.bytes[self.start].is_ascii_digit() {
                return Ok(false);
            }
            self.queue_line(1)?;
        }
        Ok(self.queue.is_empty())
    }

    /// Reads more after what is unread, which is at most a short number, and returns whether there was any.
    fn refill(&mut self) -> Result<bool> {
        (self.before_waiting)()?;
        if self.is_exhausted {
            return Ok(false);
        }
        let unread = self.block.bytes[self.start..self.end].to_vec();
        (self.next_block)(&mut self.block);
        let length = *self.block.length.as_ref().map_err(unreadable)?;
        (self.start, self.end) = (PAGE - unread.len(), PAGE + length);
        self.block.bytes[self.start..PAGE].copy_from_slice(&unread);
        self.cursor = Cursor::default();
        self.is_exhausted = length == 0;
        Ok(length > 0)
    }

    /// Returns whether anything follows them.
    fn skip_blanks(&mut self) -> Result<bool> {
        while self.start < self.end || self.refill()? {
            let byte = self.block.bytes[self.start];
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
            let text = &self.block.bytes[self.start..self.end];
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
            let text = &self.block.bytes[self.start..self.end];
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
