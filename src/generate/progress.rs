//! Telling a budget's watcher how much of the tests is made.

use std::ops::Range;

use crate::base::budget::Budget;

/// A file of a few long lists takes about as long as so many small cases.
const FILE_WEIGHT: usize = 5000;

pub(super) struct Progress {
    watched: Budget,
    /// The weight of all the files, and the stretch of it that the file being made has.
    whole: usize,
    file: Range<usize>,
    /// A file may be begun again, and what is told never falls.
    told: usize,
}

impl Progress {
    /// For files with these `counts` of cases.
    pub fn new(watched: &Budget, counts: impl Iterator<Item = usize>) -> Self {
        Self {
            watched: watched.clone(),
            whole: counts.map(|count| FILE_WEIGHT + count).sum(),
            file: 0..0,
            told: 0,
        }
    }

    pub fn begin_file(&mut self, count: usize) {
        self.file = self.file.end..self.file.end + FILE_WEIGHT + count;
    }

    /// Says that so many of the file's `count` cases are `made`.
    pub fn tell(&mut self, made: usize, count: usize) {
        let part = self.file.len() as f64 * (made as f64 / count as f64);
        self.told = self.told.max(self.file.start + part as usize);
        self.watched.report(self.told, self.whole);
    }
}
