//! The fast readers' one idea: a line that differs from an accepted line only in its digits
//! is a good line too. So CRLF, tabs and quoted cells are as quick as a clean file.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::digits::{SHORT_DIGITS, leading_number, word};
use crate::kernel::game::MAX_PILES;

/// The most bytes read at a time; their numbers stay in the first-level cache.
pub(super) const WINDOW: usize = 4096;
/// Room for the numbers of a window, and for the vector reader to overshoot.
pub(super) const CAPACITY: usize = WINDOW / 2 + 64;

/// The bytes between two numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub bytes: u64,
    pub mask: u64,
    pub length: usize,
}

impl Gap {
    fn new(first: &[u8], second: &[u8]) -> Option<Self> {
        let length = first.len() + second.len();
        let bytes = first
            .iter()
            .chain(second)
            .rev()
            .fold(0, |word: u64, &byte| word << 8 | u64::from(byte));
        (1..=8).contains(&length).then(|| Self {
            bytes,
            mask: u64::MAX >> (64 - 8 * length),
            length,
        })
    }
}

/// Everything on a line but its digits.
pub(super) struct LineShape<'a> {
    /// What stands before the first number.
    pub lead: &'a [u8],
    /// What follows each number. The last gap runs over the line end and the next line's lead.
    pub gaps: [Gap; MAX_PILES],
    pub piles: usize,
    /// The digits of the longest number on the line, as a guide to those on the next.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub longest: usize,
}

/// The numbers of a run of lines.
pub(super) struct LineRun {
    pub lines: usize,
    pub values: [i64; CAPACITY],
    /// Where each number ends, counted from the start of the run's first number.
    pub ends: [u32; CAPACITY],
}

impl LineRun {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            lines: 0,
            values: [0; CAPACITY],
            ends: [0; CAPACITY],
        })
    }
}

impl<'a> LineShape<'a> {
    /// The shape of `line`, an accepted case with its line end, unless it has none worth learning.
    pub fn of(line: &'a [u8], piles: usize) -> Option<Self> {
        let mut pieces = line
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .peekable();
        // Comparing with an empty slice that points nowhere is slow on some processors.
        let lead = pieces
            .next_if(|piece| !piece[0].is_ascii_digit())
            .unwrap_or(&line[..0]);
        let mut gaps = [Gap::default(); MAX_PILES];
        let mut longest: usize = 0;
        for (pile, gap) in gaps[..piles].iter_mut().enumerate() {
            longest = longest.max(pieces.next()?.len());
            *gap = Gap::new(pieces.next()?, if pile + 1 == piles { lead } else { b"" })?;
        }
        // More pieces mean digits in a comment.
        pieces.next().is_none().then_some(Self {
            lead,
            gaps,
            piles,
            longest,
        })
    }

    /// Reads lines of this shape from about `window` bytes of `text`, starting with the line at
    /// `start`. It may stop at any line; the caller goes on from there.
    pub fn read(&self, text: &[u8], start: usize, window: usize, run: &mut LineRun) {
        run.lines = 0;
        if !text[start..].starts_with(self.lead) {
            return;
        }
        let first = start + self.lead.len();
        #[cfg(target_arch = "x86_64")]
        if avx2::read(self, text, first, window, run) {
            return;
        }
        self.read_portably(&text[first..], window, run);
    }

    /// The length in bytes of the first `lines` lines of `run`.
    pub fn length(&self, run: &LineRun, lines: usize) -> usize {
        lines.checked_sub(1).map_or(0, |last| {
            run.ends[(last + 1) * self.piles - 1] as usize + self.gaps[self.piles - 1].length
        })
    }

    /// The reader for any processor: eight digits at a time in a 64-bit word.
    pub fn read_portably(&self, text: &[u8], window: usize, run: &mut LineRun) {
        let (mut at, mut count): (usize, usize) = (0, 0);
        while at < window {
            for gap in &self.gaps[..self.piles] {
                let Some(bytes) = text[at..].first_chunk() else {
                    return;
                };
                let (value, digits) = leading_number(bytes);
                if !(1..=SHORT_DIGITS).contains(&digits)
                    || word(&bytes[digits..]) & gap.mask != gap.bytes
                {
                    return;
                }
                run.values[count] = value as i64;
                run.ends[count] = (at + digits) as u32;
                count += 1;
                at += digits + gap.length;
            }
            run.lines += 1;
        }
    }
}
