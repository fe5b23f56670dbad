//! Memory to read into.

use std::ops::{Deref, DerefMut};

pub(super) const PAGE: usize = 4096;

/// Bytes that start on a page boundary. On AMD's Zen 3 the kernel copies into an allocator's
/// usual offset, 16 bytes past one, at under a third of the speed.
pub(super) struct Buffer {
    bytes: Vec<u8>,
    start: usize,
}

impl Buffer {
    pub fn new(size: usize) -> Self {
        let mut bytes: Vec<u8> = vec![0; size + PAGE];
        let start = bytes.as_ptr().addr().wrapping_neg() % PAGE;
        bytes.truncate(start + size);
        Self { bytes, start }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}
