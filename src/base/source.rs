//! A text that a user wrote, and errors that point into it.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::base::error::Error;
use crate::base::text;

/// Byte offsets into a [`Source`].
pub(crate) type Span = Range<usize>;

/// A text whose lines end in LF, and what messages call it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    /// An error that shows the line of `span` with carets under it. `help` may be empty.
    pub fn mistake(&self, span: Span, message: &str, help: &str) -> Error {
        /// Characters shown on each side of the place.
        const CONTEXT: usize = 50;
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = self.text[span.start..]
            .find('\n')
            .map_or(self.text.len(), |at| span.start + at);
        let split = span.end.clamp(span.start, end);
        let number = (self.text[..start].matches('\n').count() + 1).to_string();
        let show = |part: &str, skip: usize| {
            let shown: String = part.chars().skip(skip).take(CONTEXT).collect();
            let (before, after) = (skip > 0, part.chars().count() > skip + CONTEXT);
            let dots = |cut: bool| if cut { "..." } else { "" };
            format!(
                "{}{}{}",
                dots(before),
                text::printable(&shown.replace('\t', " ")),
                dots(after)
            )
        };
        let column = self.text[start..span.start].chars().count();
        let before = show(
            &self.text[start..span.start],
            column.saturating_sub(CONTEXT),
        );
        let (place, after) = (
            show(&self.text[span.start..split], 0),
            show(&self.text[split..end], 0),
        );
        let (margin, indent, carets) = (
            " ".repeat(number.len()),
            " ".repeat(before.width()),
            "^".repeat(place.width().max(1)),
        );
        let help = if help.is_empty() {
            String::new()
        } else {
            format!("\nhelp: {help}")
        };
        Error::input(format!(
            "{}, line {number}: {message}\n {number} | {before}{place}{after}\n {margin} | {indent}{carets}{help}",
            text::printable(self.name)
        ))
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
