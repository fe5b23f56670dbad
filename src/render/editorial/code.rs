//! The program, and how its work grows.

use super::markdown::fenced;
use crate::base::text;
use crate::program::Language;
use crate::report::editorial::{Editorial, Work};

impl Editorial {
    pub(super) fn code(&self) -> String {
        let (name, mark, why) = match self.language {
            Language::Python => (
                "python",
                "# ",
                "The numbers are too large for C++, so this is in Python.",
            ),
            _ => ("cpp", "// ", ""),
        };
        // Of the comment at its top, the rest of the editorial says all but the first line.
        let mut lines = self.program.split_inclusive('\n');
        let first = lines.next().into_iter();
        let source: String = first
            .chain(lines.skip_while(|line| line.starts_with(mark)))
            .collect();
        match format!("{} {why}", self.work()).trim() {
            "" => fenced(name, &source),
            lead => format!("{lead}\n\n{}", fenced(name, &source)),
        }
    }

    fn work(&self) -> String {
        let entries = |count: f64, noun: &str| match count {
            ..1e4 => text::plural(count.ceil(), noun),
            _ => format!("about {} {noun}s", round(count)),
        };
        match self.work {
            Work::Constant => "Each case takes constant time.".into(),
            Work::Digits => "Each case takes time in proportion to the digits of its piles.".into(),
            Work::Linear => "The time is linear in the length of the input.".into(),
            Work::Table {
                cells,
                is_filled_once,
            } => format!(
                "At the limits the table holds {}. It is filled {}.",
                entries(cells, "value"),
                match is_filled_once {
                    true => "once",
                    false => "again only when a case needs another",
                }
            ),
            Work::Search { positions } => format!(
                "On large cases the search was seen to keep {}.",
                entries(positions, "position")
            ),
            Work::Other => String::new(),
        }
    }
}

/// A large count to its first two digits: "250,000", "1.2 million".
fn round(count: f64) -> String {
    let unit = 10_f64.powi(count.log10() as i32 - 1);
    match (count / unit).round() * unit {
        count @ ..1e6 => format!("{},000", count / 1e3),
        count => format!("{} million", count / 1e6),
    }
}
