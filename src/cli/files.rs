//! Reading the user's files.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::source::suggest;
use crate::base::text;
use crate::notation::MAX_TEXT;

/// Whether a word is a path rather than the name of a command or of a bundled game.
pub fn is_path(word: &Path) -> bool {
    word.to_string_lossy()
        .contains(['/', '.', std::path::MAIN_SEPARATOR])
}

/// The error for a `word` that is neither one of the `known` names nor a path.
pub fn not_a_path<'a>(kind: &str, word: &Path, known: impl IntoIterator<Item = &'a str>) -> Error {
    let word = word.to_string_lossy();
    let (quoted, as_path) = (text::quote(&*word), text::quote(format!("./{word}")));
    Error::input(format!(
        "unknown {kind} {quoted}; {}",
        suggest(&word, known)
    ))
    .with_fix(format!("for a file of that name, write {as_path}"))
}

pub fn failure(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::io(
        format_args!("{action} {}", text::printable(&path.to_string_lossy())),
        error,
    )
}

pub fn open(path: &Path) -> Result<File> {
    let file = File::open(path).and_then(|file| {
        if file.metadata()?.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            Ok(file)
        }
    });
    file.map_err(|error| failure("read", path, &error))
}

/// A game file's text, or just enough of it to be past the limit.
pub fn read_game(path: &Path) -> Result<String> {
    read_text(path, MAX_TEXT)
}

/// A file's text, or just enough of it to be past `most` bytes.
pub fn read_text(path: &Path, most: usize) -> Result<String> {
    text::read(open(path)?, most).map_err(|error| failure("read", path, &error))
}
