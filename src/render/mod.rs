//! Reports as words, JSON, pictures and write-ups.

mod case_list;
mod digits;
mod dot;
mod editorial;
mod format;
mod json;
mod json_diagram;
mod json_grundy;
mod json_lists;
mod package;
pub mod picture;
mod statement;

#[cfg(test)]
mod tests;
pub mod view;
pub mod words;

pub use self::format::{FORMATS, Format};
pub use self::json::Json;
pub use self::package::PackageFile;

pub use self::words::Words;
pub use crate::base::setting::{Naming, Setting};

/// What a front end decides about the words that it shows.
#[derive(Clone, Copy)]
pub struct Style {
    /// What marks a result's key words.
    pub emphasis: anstyle::Style,
    pub naming: Naming,
}

impl Style {
    /// No marks, and no names of flags.
    pub const PLAIN: Self = Self {
        emphasis: anstyle::Style::new(),
        naming: Setting::plain_name,
    };

    fn stress(&self, text: &str) -> String {
        format!("{0}{text}{0:#}", self.emphasis)
    }
}
