//! Answering a stretch of ordinary lines. It depends on nothing before the stretch, so threads
//! can do it side by side.

use std::sync::Arc;

use super::decider::BulkDecider;
use super::digits::SHORT_DIGITS;
use super::shape::{CAPACITY, LineRun, LineShape, WINDOW};
use super::verdicts::VerdictLines;
use crate::base::text;
use crate::judge::line::{self, Separator};

/// What the first case settles for the rest of the input.
#[derive(Clone)]
pub(super) struct LineForm {
    pub piles: usize,
    pub separator: Separator,
    pub ends_at_zeros: bool,
    pub bulk: Arc<dyn BulkDecider>,
    pub verdicts: Arc<VerdictLines>,
}

/// How far a scan got.
#[derive(Clone, Copy, Default)]
pub(super) struct Scanned {
    pub bytes: usize,
    pub lines: u64,
    pub cases: u64,
}

/// Working memory for scans.
pub(super) struct Scanner {
    run: Box<LineRun>,
    wins: Box<[u8; CAPACITY]>,
}

impl Scanner {
    pub fn new() -> Self {
        Self {
            run: LineRun::new(),
            wins: Box::new([0; CAPACITY]),
        }
    }

    /// Answers at most `limit` cases from the whole lines in `text`. It stops before a line that
    /// is wrong, ends the input, or cannot be answered in bulk.
    pub fn scan(
        &mut self,
        text: &[u8],
        form: &LineForm,
        limit: u64,
        output: &mut Vec<u8>,
    ) -> Scanned {
        let mut done = Scanned::default();
        while let Some((end, next)) = text::line_end(&text[done.bytes..]) {
            let line = &text[done.bytes..][..next];
            let Ok(numbers) =
                line::numbers(line::content(&line[..end], form.piles), form.separator)
            else {
                break;
            };
            if numbers.count == 0 {
                done.bytes += next;
                done.lines += 1;
                continue;
            }
            if numbers.count != form.piles
                || numbers
                    .digits()
                    .iter()
                    .any(|digits| digits.len() > SHORT_DIGITS)
            {
                break;
            }
            for (value, digits) in self.run.values.iter_mut().zip(numbers.digits()) {
                *value = digits
                    .iter()
                    .fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
            }
            if self.answer(1, form, limit, &mut done, output) == 0 {
                break;
            }
            done.bytes += next;
            let Some(shape) = LineShape::of(line, form.piles) else {
                continue;
            };
            // A small first window keeps the cost low where the shape changes on every line.
            let mut window: usize = 128;
            loop {
                shape.read(text, done.bytes, window, &mut self.run);
                let answered = self.answer(self.run.lines, form, limit, &mut done, output);
                done.bytes += shape.length(&self.run, answered);
                if answered == 0 || answered < self.run.lines {
                    break;
                }
                window = WINDOW.min(4 * window);
            }
            // A shape that ends in CR may have stopped inside a CRLF.
            done.bytes += usize::from(text[done.bytes - 1..].starts_with(b"\r\n"));
        }
        done
    }

    /// Answers as many as it may of the first `cases` cases of the run, and returns how many.
    fn answer(
        &mut self,
        cases: usize,
        form: &LineForm,
        limit: u64,
        done: &mut Scanned,
        output: &mut Vec<u8>,
    ) -> usize {
        let mut cases = (limit - done.cases).min(cases as u64) as usize;
        if form.ends_at_zeros {
            let rows = self.run.values.chunks(form.piles).take(cases);
            cases = rows
                .take_while(|piles| piles.iter().any(|&pile| pile != 0))
                .count();
        }
        let answered = form.bulk.decide(
            &self.run.values[..cases * form.piles],
            &mut self.wins[..cases],
        );
        form.verdicts.write(&self.wins[..answered], output);
        done.lines += answered as u64;
        done.cases += answered as u64;
        answered
    }
}
