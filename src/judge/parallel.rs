//! A large file on several threads. Each reads a block and does what needs nothing before it: it answers the whole
//! lines inside, or for a layout finds the plain numbers. The reader then takes the blocks in order, so errors and
//! line numbers are as on one thread.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::sync::{Mutex, PoisonError};

use super::ahead::Ahead;
use super::buffer::Buffer;
use super::numbers::{NextBlock, NumberBlock};
use super::reader::LineReader;
use super::scan::{LineForm, Scanned, Scanner};
use super::unreadable;
use crate::base::error::Result;
use crate::base::text;

/// Fills a buffer from an offset in the input, and returns less than its length only at the end.
pub(super) type ReadAt<'a> = &'a (dyn Fn(&mut [u8], u64) -> io::Result<usize> + Sync);

/// Below this many bytes, starting a thread costs more than it saves.
const LARGE: u64 = 2 << 20;
/// More threads than this only wait for each other's output.
const MAX_THREADS: usize = 8;
/// The blocks that each thread may be ahead, to keep it busy while the reader works on a long list or writes.
const LEAD: usize = 4;

/// Where the text of `file` starts and how many threads to use, if more than one would help.
pub(super) fn plan(mut file: &File) -> Option<(u64, usize)> {
    file.metadata()
        .ok()
        .filter(|metadata| metadata.is_file() && metadata.len() >= LARGE)?;
    let offset = file.stream_position().ok()?;
    let mut start = [0; 3];
    read_at(file, &mut start, offset).ok()?;
    let mark = text::utf8_start(&start)? as u64;
    let threads = std::thread::available_parallelism()
        .ok()?
        .get()
        .min(MAX_THREADS);
    (threads > 1).then_some((offset + mark, threads))
}

/// A [`ReadAt`] for a file.
pub(super) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    let mut filled: usize = 0;
    while filled < buffer.len() {
        match file.read_at(&mut buffer[filled..], offset + filled as u64) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

struct InputBlock {
    bytes: Buffer,
    length: io::Result<usize>,
    /// Where the first line that starts in this block does.
    start: usize,
    scanned: Scanned,
    verdicts: Vec<u8>,
    scanner: Scanner,
}

impl InputBlock {
    fn new(size: usize) -> Self {
        Self {
            bytes: Buffer::new(size),
            length: Ok(0),
            start: 0,
            scanned: Scanned::default(),
            verdicts: Vec::new(),
            scanner: Scanner::new(),
        }
    }

    fn scan(&mut self, form: Option<&LineForm>) {
        let bytes = &self.bytes[..*self.length.as_ref().unwrap_or(&0)];
        self.start = text::line_end(bytes).map_or(bytes.len(), |(_, next)| next);
        self.verdicts.clear();
        self.scanned = form
            .map(|form| {
                self.scanner
                    .scan(&bytes[self.start..], form, u64::MAX, &mut self.verdicts)
            })
            .unwrap_or_default();
    }

    /// Gives the block to `reader`, and returns whether it was the last.
    fn hand_over(&self, reader: &mut LineReader<'_>) -> Result<bool> {
        let length = *self.length.as_ref().map_err(unreadable)?;
        reader.feed(&self.bytes[..self.start])?;
        reader.feed_scanned(
            &self.bytes[self.start..length],
            self.scanned,
            &self.verdicts,
        )?;
        reader.flush()?;
        Ok(length < self.bytes.len() || reader.finished)
    }
}

/// Feeds the whole input to `reader`.
pub(super) fn feed(
    reader: &mut LineReader<'_>,
    read_at: ReadAt<'_>,
    threads: usize,
    block_size: usize,
) -> Result<()> {
    let shared_form: Mutex<Option<LineForm>> = Mutex::default();
    let latest_form = || shared_form.lock().unwrap_or_else(PoisonError::into_inner);
    let new = || InputBlock::new(block_size);
    let fill = |block: &mut InputBlock, number: u64| {
        block.length = read_at(&mut block.bytes, number * block_size as u64);
        let form = latest_form().clone();
        block.scan(form.as_ref());
    };
    let ahead = Ahead::new(&new, &fill, LEAD * threads);
    ahead.while_filling(threads, || {
        let mut block = new();
        loop {
            ahead.advance(&mut block);
            if block.hand_over(reader)? {
                return Ok(());
            }
            latest_form().clone_from(&reader.form);
        }
    })
}

/// Lends `work` the blocks of the input, with one that is empty to start from.
pub(super) fn with_numbers<T>(
    read_at: ReadAt<'_>,
    threads: usize,
    block_size: usize,
    work: impl FnOnce(NumberBlock, NextBlock<'_>) -> T,
) -> T {
    let new = || NumberBlock::new(block_size);
    let fill = |block: &mut NumberBlock, number: u64| {
        block.fill(|buffer| read_at(buffer, number * block_size as u64))
    };
    let ahead = Ahead::new(&new, &fill, LEAD * threads);
    let mut has_ended = false;
    ahead.while_filling(threads, || {
        work(new(), &mut |block| {
            // If the file has grown since a short block, the next one does not follow it.
            if has_ended {
                return block.fill(|_| Ok(0));
            }
            ahead.advance(block);
            has_ended = !block.is_full();
        })
    })
}
