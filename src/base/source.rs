//! A text that a user wrote, and errors that point into it.

use std::ops::Range;

use crate::base::error::{Error, Result};
use crate::base::place::{Excerpt, Origin, Place};
use crate::base::text;

/// Byte offsets into a [`Source`].
pub(crate) type Span = Range<usize>;

/// A text whose lines end in LF, and what messages call it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub origin: &'a Origin,
    pub text: &'a str,
}

impl Source<'_> {
    /// An error that shows the line of `span` with carets under it. `help` may be empty.
    pub fn mistake(&self, span: Span, message: &str, help: &str) -> Error {
        let line_start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[span.start..]
            .find('\n')
            .map_or(self.text.len(), |at| span.start + at);
        let marked_end = span.end.clamp(span.start, line_end);
        let excerpt = Excerpt {
            origin: self.origin.clone(),
            line: self.text[..line_start].matches('\n').count() + 1,
            before: self.text[line_start..span.start].into(),
            marked: self.text[span.start..marked_end].into(),
            after: self.text[marked_end..line_end].into(),
        };
        Error::input(message)
            .at(Place::Excerpt(excerpt))
            .with_fix(help)
    }

    /// Refuses what decoding left of a byte that is not UTF-8.
    pub fn expect_utf8(&self, span: Span) -> Result<()> {
        let Some((at, stray)) = self.text[span.clone()]
            .match_indices(char::REPLACEMENT_CHARACTER)
            .next()
        else {
            return Ok(());
        };
        let start = span.start + at;
        Err(self.mistake(start..start + stray.len(), text::NOT_UTF8, ""))
    }
}

/// "did you mean ...?" for the nearest of `known`, if one is near; and all of them otherwise.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 60;
    let known: Vec<&str> = known
        .into_iter()
        .filter(|name| name.len() <= LONGEST)
        .collect();
    let word: String = word.to_lowercase().chars().take(LONGEST).collect();
    let distance = |name: &str| strsim::osa_distance(&word, &name.to_lowercase());
    match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= word.len().max(name.len()).div_ceil(3) => {
            format!("did you mean `{name}`?")
        }
        Some(_) => format!("use one of: {}", known[..known.len().min(40)].join(", ")),
        None => "there are none to choose from".into(),
    }
}
