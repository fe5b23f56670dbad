//! UTF-16 read as UTF-8. A general decoder would bring the tables of every other encoding, which
//! are a tenth of the page's size.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

/// Half a pair or half a unit is read as U+FFFD.
pub(super) struct Reader<R> {
    input: R,
    is_big_endian: bool,
    /// The start of a character whose end has not come.
    waiting: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(input: R, is_big_endian: bool) -> Self {
        Self {
            input,
            is_big_endian,
            waiting: Vec::new(),
            decoded: VecDeque::new(),
        }
    }

    /// Decodes what one read of the input gives, and says whether more may come.
    fn advance(&mut self) -> io::Result<bool> {
        let chunk = self.input.fill_buf()?;
        let length = chunk.len();
        self.waiting.extend(chunk);
        self.input.consume(length);

        let unit = |&bytes: &[u8; 2]| match self.is_big_endian {
            true => u16::from_be_bytes(bytes),
            false => u16::from_le_bytes(bytes),
        };
        let mut units: Vec<u16> = self.waiting.as_chunks().0.iter().map(unit).collect();
        units.pop_if(|last| (0xD800..0xDC00).contains(last));
        self.waiting.drain(..2 * units.len());
        if length == 0 && !self.waiting.is_empty() {
            self.waiting.clear();
            units.push(0xFFFD);
        }
        self.decoded = String::from_utf16_lossy(&units).into_bytes().into();
        Ok(length > 0)
    }
}

impl<R: BufRead> Read for Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && self.advance()? {}
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_survive_any_cut_and_broken_ends_are_marked() {
        for (bytes, expected) in [
            (&b"\0a\xD8\x3D\xDE\x00\0b"[..], "a😀b"),
            (b"\0a\xD8\x3D\0b", "a\u{fffd}b"),
            (b"\0a\xD8\x3D", "a\u{fffd}"),
            (b"\0a\0", "a\u{fffd}"),
        ] {
            for step in 1..=bytes.len() {
                let reader = Reader::new(io::BufReader::with_capacity(step, bytes), true);
                assert_eq!(io::read_to_string(reader).unwrap(), expected);
            }
        }
    }
}
