//! One whole number, as people type it.

use crate::base::error::{Error, Result};
use crate::base::text::{self, quote};

/// The most digits in a pile, leading zeros aside.
pub(crate) const MAX_DIGITS: usize = 1_000_000;

/// Non-breaking and other spaces beyond ASCII.
const WIDE_BLANKS: [&[u8]; 4] = [
    b"\xC2\xA0",
    b"\xE2\x80\xAF",
    b"\xE2\x80\x87",
    b"\xE3\x80\x80",
];

fn leading_blank(text: &[u8]) -> Option<usize> {
    match text.first()? {
        b' ' | b'\t' => Some(1),
        0x80.. => WIDE_BLANKS
            .iter()
            .find(|blank| text.starts_with(blank))
            .map(|blank| blank.len()),
        _ => None,
    }
}

pub(crate) fn starts_a_blank(text: &[u8], at: usize) -> bool {
    leading_blank(&text[at..]).is_some()
}

pub(crate) fn trim(mut text: &[u8]) -> &[u8] {
    while let Some(length) = leading_blank(text) {
        text = &text[length..];
    }
    loop {
        text = match text.last() {
            Some(b' ' | b'\t') => &text[..text.len() - 1],
            Some(0x80..) => match WIDE_BLANKS
                .iter()
                .find_map(|&blank| text.strip_suffix(blank))
            {
                Some(rest) => rest,
                None => return text,
            },
            _ => return text,
        };
    }
}

/// Reads one pile, and returns its digits with no leading zero.
pub(crate) fn pile(cell: &[u8]) -> Result<&[u8]> {
    let cell = match cell {
        [b'"', inside @ .., b'"'] => trim(inside),
        _ => cell,
    };
    let digits = cell.strip_prefix(b"+").unwrap_or(cell);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        text::expect_utf8(cell)?;
        return Err(Error::input(fault(cell)));
    }
    let digits = &digits[digits
        .iter()
        .position(|&digit| digit != b'0')
        .unwrap_or(digits.len() - 1)..];
    if digits.len() > MAX_DIGITS {
        return Err(Error::input(format!(
            "a number of {} digits is past the limit of 1,000,000 digits",
            digits.len()
        )));
    }
    Ok(digits)
}

/// Why `cell` is not a pile.
fn fault(cell: &[u8]) -> String {
    let numeric = |text: &[u8], marks: &[u8]| {
        text.iter().any(u8::is_ascii_digit)
            && text
                .iter()
                .all(|byte| byte.is_ascii_digit() || marks.contains(byte))
    };
    let after_minus = cell
        .strip_prefix(b"-")
        .or_else(|| cell.strip_prefix("−".as_bytes()));
    let cause = if cell.is_empty() {
        return "a cell is empty where a number should be".into();
    } else if cell.contains(&0) {
        "holds a NUL byte; save the input as UTF-8, or as UTF-16 with a byte-order mark"
    } else if after_minus.is_some_and(|rest| numeric(rest, b".,")) {
        "is negative; a pile holds zero or more"
    } else if numeric(cell, b".,/") {
        "is a fraction, or has grouped digits; write a whole number in plain digits"
    } else if cell.starts_with(b"\"") {
        "has no closing quote before the separator; write a whole number in plain digits"
    } else if cell.iter().any(|byte| b"eE^".contains(byte)) && numeric(cell, b"eE^+-.,") {
        "has an exponent; write out all the digits"
    } else {
        "is not a number"
    };
    format!("{} {cause}", quote(cell))
}
