//! Lists as JSON that differ from one long list in a few piles. Its text is made once, and copied for each.

use std::io::{self, Write};
use std::ops::Range;
use std::rc::Rc;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::digits::with_digits;
use crate::base::int::Int;
use crate::check::NamedValue;

/// Compact JSON, in which bytes are text that is JSON already.
pub(super) struct Verbatim;

impl Formatter for Verbatim {
    fn write_byte_array<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        text: &[u8],
    ) -> io::Result<()> {
        writer.write_all(text)
    }
}

/// Some members of a list as JSON, with commas between them.
struct Members<'a>(&'a [u8]);

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

pub(super) struct ListText {
    /// Each member, and a comma.
    text: Vec<u8>,
    /// Where each starts, and then the end.
    starts: Vec<usize>,
}

impl ListText {
    pub fn new(members: &[Int]) -> Rc<Self> {
        let mut text: Vec<u8> = Vec::new();
        let mut starts: Vec<usize> = Vec::with_capacity(members.len() + 1);
        for member in members {
            starts.push(text.len());
            text.push(b'"');
            with_digits(member, |digits| text.extend_from_slice(digits.as_bytes()));
            text.extend_from_slice(b"\",");
        }
        starts.push(text.len());
        Rc::new(Self { text, starts })
    }

    fn members(&self, span: Range<usize>) -> Option<Members<'_>> {
        let text = &self.text[self.starts[span.start]..self.starts[span.end]];
        text.strip_suffix(b",").map(Members)
    }
}

/// A list with `piles` in place of a `span` of it.
pub(super) struct Spliced<'a> {
    pub list: Rc<ListText>,
    pub span: Range<usize>,
    pub piles: &'a [Int],
}

impl Serialize for Spliced<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        if let Some(before) = self.list.members(0..self.span.start) {
            list.serialize_element(&before)?;
        }
        for pile in self.piles {
            list.serialize_element(&NamedValue::Number(pile))?;
        }
        if let Some(after) = self.list.members(self.span.end..self.list.starts.len() - 1) {
            list.serialize_element(&after)?;
        }
        list.end()
    }
}
