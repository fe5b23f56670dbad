//! The plain numbers of a block of text, found before it is known what they mean, and so on any thread.
//!
//! A plain number is natural, fits a word, and has only ASCII blanks and line ends since the number before it.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::ops::Range;

use super::digits::{SHORT_DIGITS, leading_number};
use super::shape::WINDOW;

pub(super) struct PlainNumbers {
    /// For each run of digits. The value means nothing if a stop that is no line end comes before it or lies in it.
    values: Vec<i64>,
    ends: Vec<u32>,
    count: usize,
    /// Each [`Stop`] in order. The last is the end of the text.
    stops: Vec<u32>,
    stop_count: usize,
    /// Whether the vector reader has met a number that takes two lanes.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_long_numbers: bool,
}

/// A line end, or something odd: any other byte that is no digit or blank, or a number that is too long.
/// It is the count of the runs of digits before it, and then two bits for its kind.
#[derive(Clone, Copy, PartialEq)]
struct Stop(u32);

impl Stop {
    const ODD: u32 = 2;
    /// It follows a digit at once, so those digits are no number.
    const TOUCHES: u32 = 1;

    #[inline]
    fn line_end(runs: usize) -> Self {
        Self((runs as u32) << 2)
    }

    fn odd(runs: usize, touches: bool) -> Self {
        Self(Self::line_end(runs).0 | Self::ODD | if touches { Self::TOUCHES } else { 0 })
    }

    #[inline]
    fn is_odd(self) -> bool {
        self.0 & Self::ODD != 0
    }

    #[inline]
    fn runs(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    fn numbers(self) -> usize {
        self.runs() - (self.0 & Self::TOUCHES) as usize
    }
}

/// The place just after a number.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// The next number, and the next stop.
    number: usize,
    stop: usize,
    /// The line ends that it has passed since the latest seek.
    pub lines: u64,
}

impl PlainNumbers {
    /// Room for a text of `size` bytes.
    pub fn new(size: usize) -> Self {
        // The vector reader overshoots.
        let room = size / 2 + 32;
        let mut plain = Self {
            values: vec![0; room],
            ends: vec![0; room],
            count: 0,
            stops: vec![0; 2 * room],
            stop_count: 0,
            has_long_numbers: false,
        };
        plain.read(&[], 0);
        plain
    }

    /// Reads `text` from `first` on. The vector reader wants 32 bytes before that.
    pub fn read(&mut self, text: &[u8], first: usize) {
        self.count = 0;
        self.stop_count = 0;
        self.has_long_numbers = false;
        let mut start = first;
        while start < text.len() {
            let left = text.len() - start;
            let window = start
                ..start
                    + if left < 64 {
                        left
                    } else {
                        WINDOW.min(left / 64 * 64)
                    };
            start = window.end;
            #[cfg(target_arch = "x86_64")]
            if avx2::read(self, text, first, window.clone()) {
                continue;
            }
            self.read_portably(text, first, window);
        }
        self.add(Stop::odd(self.count, false));
    }

    fn add(&mut self, stop: Stop) {
        self.stops[self.stop_count] = stop.0;
        self.stop_count += 1;
    }

    /// Adds the stops within `window`, and the numbers that a byte within it ends.
    fn read_portably(&mut self, text: &[u8], first: usize, window: Range<usize>) {
        let is_digit = |byte: &&u8| byte.is_ascii_digit();
        let mut at = window.start
            - text[first..window.start]
                .iter()
                .rev()
                .take_while(is_digit)
                .count();
        while at < window.end {
            let (value, digits) = match text[at..].first_chunk().map(leading_number) {
                Some(short @ (_, ..=SHORT_DIGITS)) => short,
                _ => {
                    let digits = text[at..window.end].iter().take_while(is_digit);
                    let short = digits.clone().take(SHORT_DIGITS);
                    (
                        short.fold(0, |value, digit| value * 10 + u64::from(digit - b'0')),
                        digits.count(),
                    )
                }
            };
            at += digits;
            if at >= window.end {
                return;
            }
            if digits > SHORT_DIGITS {
                self.add(Stop::odd(self.count, false));
            }
            if digits > 0 {
                self.values[self.count] = value as i64;
                self.ends[self.count] = at as u32;
                self.count += 1;
            }
            match text[at] {
                b' ' | b'\t' => {}
                b'\n' if text[..at].ends_with(b"\r") => {}
                b'\n' | b'\r' => self.add(Stop::line_end(self.count)),
                _ => self.add(Stop::odd(self.count, digits > 0)),
            }
            at += 1;
        }
    }

    /// Moves `cursor` on to the byte `at`, and returns whether a number ends there.
    #[inline]
    pub fn seek(&self, cursor: &mut Cursor, at: usize) -> bool {
        while cursor.number < self.count && self.ends[cursor.number] as usize <= at {
            cursor.number += 1;
        }
        while Stop(self.stops[cursor.stop]).runs() < cursor.number {
            cursor.stop += 1;
        }
        cursor.lines = 0;
        cursor.number > 0 && self.offset(*cursor) == at
    }

    #[inline]
    pub fn offset(&self, cursor: Cursor) -> usize {
        self.ends[cursor.number - 1] as usize
    }

    /// Takes up to `most` of the plain numbers that follow on the same line.
    #[inline]
    pub fn take(&self, cursor: &mut Cursor, most: usize) -> &[i64] {
        let start = cursor.number;
        cursor.number += most.min(
            Stop(self.stops[cursor.stop])
                .numbers()
                .saturating_sub(start),
        );
        &self.values[start..cursor.number]
    }

    /// Takes up to `most` of the next lines, if this one is at its end, while each is `width` plain numbers.
    #[inline]
    pub fn take_records(&self, cursor: &mut Cursor, width: usize, most: usize) -> &[i64] {
        let start = cursor.number;
        let stops = self.stops[cursor.stop..self.stop_count].iter().enumerate();
        let line_ends = stops.take_while(|&(line, &stop)| {
            line <= most && Stop(stop) == Stop::line_end(start + line * width)
        });
        let lines = line_ends.count().saturating_sub(1);
        cursor.number += lines * width;
        cursor.stop += lines;
        cursor.lines += lines as u64;
        &self.values[start..cursor.number]
    }

    /// Takes the next line that is not blank, if this one is at its end and that one is all plain numbers.
    /// Otherwise the cursor is of no more use.
    #[inline]
    pub fn take_line(&self, cursor: &mut Cursor) -> Option<&[i64]> {
        let first_stop = cursor.stop;
        loop {
            let stop = Stop(self.stops[cursor.stop]);
            if stop.is_odd() {
                return None;
            }
            if stop.runs() > cursor.number {
                return (cursor.stop > first_stop).then(|| self.take(cursor, usize::MAX));
            }
            cursor.lines += 1;
            cursor.stop += 1;
        }
    }
}
