//! What holds for any text that is read: its size, its line ends and the time that it may take.

use std::time::Duration;

use super::lex::Cursor;
use super::parse::Parser;
use super::vocabulary::Vocabulary;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::place::Origin;
use crate::base::source::Source;

/// The longest game or claim, in bytes.
pub(crate) const MAX_TEXT: usize = 1 << 20;
/// How long the constants of one text may take to work out.
pub(super) const PARSE_TIME: Duration = Duration::from_secs(2);

/// The text with LF line ends.
pub(super) fn clean(origin: &Origin, text: &str) -> Result<String> {
    if text.len() > MAX_TEXT {
        return Err(Error::input("the text is past the limit of 1 MiB").at(origin.clone()));
    }
    Ok(text.trim_end().replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads a text that is one thing, such as a claim.
pub(super) fn whole<T>(
    origin: &Origin,
    text: &str,
    vocabulary: &Vocabulary,
    read: impl FnOnce(&mut Parser<'_, '_>) -> Result<T>,
) -> Result<T> {
    let text = &clean(origin, text)?;
    let budget = Budget::new(PARSE_TIME);
    let mut parser = Parser::new(
        Cursor::new(Source { origin, text }, 0..text.len())?,
        vocabulary,
        &budget,
    );
    let thing = read(&mut parser)?;
    parser.cursor.expect("")?;
    Ok(thing)
}
