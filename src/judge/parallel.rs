//! A large file on several threads. Each reads a block and scans the whole lines inside it; the
//! reader then takes the blocks in order, so errors and line numbers are as on one thread.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::buffer::Buffer;
use super::reader::LineReader;
use super::scan::{LineForm, Scanned, Scanner};
use crate::base::error::{Error, Result};
use crate::base::text;

/// Fills a buffer from an offset in the input, and returns less than its length only at the end.
pub(super) type ReadAt<'a> = &'a (dyn Fn(&mut [u8], u64) -> io::Result<usize> + Sync);

/// Below this many bytes, starting a thread costs more than it saves.
const LARGE: u64 = 2 << 20;
/// More threads than this only wait for each other's output.
const MAX_THREADS: usize = 8;

/// Where the text of `file` starts and how many threads to use, if more than one would help.
pub(super) fn plan(mut file: &File) -> Option<(u64, usize)> {
    file.metadata()
        .ok()
        .filter(|metadata| metadata.is_file() && metadata.len() >= LARGE)?;
    let offset = file.stream_position().ok()?;
    let mut start = [0];
    read_at(file, &mut start, offset).ok()?;
    let threads = std::thread::available_parallelism()
        .ok()?
        .get()
        .min(MAX_THREADS);
    (threads > 1 && text::needs_no_decoding(&start)).then_some((offset, threads))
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
}

impl InputBlock {
    fn new(size: usize) -> Self {
        Self {
            bytes: Buffer::new(size),
            length: Ok(0),
            start: 0,
            scanned: Scanned::default(),
            verdicts: Vec::new(),
        }
    }

    fn scan(&mut self, scanner: &mut Scanner, form: Option<&LineForm>) {
        let bytes = &self.bytes[..*self.length.as_ref().unwrap_or(&0)];
        self.start = text::line_end(bytes).map_or(bytes.len(), |(_, next)| next);
        self.verdicts.clear();
        self.scanned = form
            .map(|form| scanner.scan(&bytes[self.start..], form, u64::MAX, &mut self.verdicts))
            .unwrap_or_default();
    }

    /// Gives the block to `reader`, and returns whether it was the last.
    fn hand_over(&self, reader: &mut LineReader<'_>) -> Result<bool> {
        let length = *self
            .length
            .as_ref()
            .map_err(|error| Error::io("read the cases", error))?;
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

struct SharedProgress<'r, 'a> {
    reader: &'r mut LineReader<'a>,
    /// The numbers of the next block to read and the next to hand over.
    next_read: u64,
    next_in_order: u64,
    waiting: BTreeMap<u64, InputBlock>,
    /// A fixed pool, which bounds both memory and how far a thread can run ahead.
    free: Vec<InputBlock>,
    result: Option<Result<()>>,
}

/// Feeds the whole input to `reader`.
pub(super) fn feed(
    reader: &mut LineReader<'_>,
    read_at: ReadAt<'_>,
    threads: usize,
    block_size: usize,
) -> Result<()> {
    let free = (0..2 * threads)
        .map(|_| InputBlock::new(block_size))
        .collect();
    let shared = Mutex::new(SharedProgress {
        reader,
        next_read: 0,
        next_in_order: 0,
        waiting: BTreeMap::new(),
        free,
        result: None,
    });
    let freed = Condvar::new();
    let work = || {
        let mut scanner = Scanner::new();
        let mut state = lock(&shared);
        while state.result.is_none() {
            let Some(mut block) = state.free.pop() else {
                state = freed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let (number, form) = (state.next_read, state.reader.form.clone());
            state.next_read += 1;
            drop(state);
            block.length = read_at(&mut block.bytes, number * block_size as u64);
            block.scan(&mut scanner, form.as_ref());
            state = lock(&shared);
            let starved = state.free.is_empty();
            state.waiting.insert(number, block);
            state.hand_over_in_order();
            if starved {
                freed.notify_all();
            }
        }
        freed.notify_all();
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start only costs speed.
            std::thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
    lock(&shared).result.take().unwrap_or(Ok(()))
}

impl SharedProgress<'_, '_> {
    fn hand_over_in_order(&mut self) {
        while self.result.is_none()
            && let Some(block) = self.waiting.remove(&self.next_in_order)
        {
            self.result = match block.hand_over(self.reader) {
                Ok(false) => None,
                ended => Some(ended.map(drop)),
            };
            self.next_in_order += 1;
            self.free.push(block);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
