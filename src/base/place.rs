//! Where an error happened.

use unicode_width::UnicodeWidthStr;

use super::setting::{Naming, Setting};
use super::text;

/// What a text that the user wrote is known as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A file's name, or words such as "the claim".
    Named(String),
    Setting(Setting),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// A whole text, or words for the work at hand.
    Whole(Origin),
    /// A line of cases, counted from 1.
    Line(u64),
    /// An expression, evaluated at a position.
    Evaluation {
        of: Origin,
        at: String,
    },
    Excerpt(Excerpt),
}

/// A stretch of one line of a text, with what stands around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub origin: Origin,
    /// Counted from 1.
    pub line: usize,
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Origin {
    fn describe(&self, naming: Naming) -> String {
        match self {
            Self::Named(name) => text::printable(name),
            Self::Setting(setting) => naming(*setting).into(),
        }
    }
}

impl Place {
    pub fn describe(&self, naming: Naming) -> String {
        match self {
            Self::Whole(origin) => origin.describe(naming),
            Self::Line(number) => format!("line {number}"),
            Self::Evaluation { of, at } => format!("in {} at {at}", of.describe(naming)),
            Self::Excerpt(excerpt) => {
                format!("{}, line {}", excerpt.origin.describe(naming), excerpt.line)
            }
        }
    }
}

impl Excerpt {
    /// The line, with carets under the marked stretch.
    pub fn underlined(&self) -> String {
        /// Characters shown of each of the three parts.
        const SHOWN: usize = 50;
        let show = |part: &str, skip: usize| {
            let shown: String = part.chars().skip(skip).take(SHOWN).collect();
            let dots = |is_cut: bool| if is_cut { "..." } else { "" };
            format!(
                "{}{}{}",
                dots(skip > 0),
                text::printable(&shown.replace('\t', " ")),
                dots(part.chars().count() > skip + SHOWN)
            )
        };
        let column = self.before.chars().count();
        let before = show(&self.before, column.saturating_sub(SHOWN));
        let marked = show(&self.marked, 0);
        let after = show(&self.after, 0);
        let number = self.line.to_string();
        let margin = " ".repeat(number.len());
        let indent = " ".repeat(before.width());
        let carets = "^".repeat(marked.width().max(1));
        format!(" {number} | {before}{marked}{after}\n {margin} | {indent}{carets}")
    }
}

impl From<&str> for Origin {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl From<String> for Origin {
    fn from(name: String) -> Self {
        Self::Named(name)
    }
}

impl From<Setting> for Origin {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting)
    }
}

impl<T: Into<Origin>> From<T> for Place {
    fn from(origin: T) -> Self {
        Self::Whole(origin.into())
    }
}
