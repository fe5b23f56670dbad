//! Reading and writing the user's files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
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
    let mut bytes: Vec<u8> = Vec::new();
    let read = text::decode(open(path)?)
        .and_then(|input| input.take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| failure("read", path, &error))?;
    Ok(text::from_bytes(&bytes))
}

/// Writes to the file at `path`, or to standard output without one or for `-`.
pub fn write(
    path: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let buffered = |output: &mut dyn Write| {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        content(&mut output).and_then(|()| output.flush())
    };
    match path.filter(|path| path.as_os_str() != "-") {
        None => buffered(&mut io::stdout().lock())
            .map_err(|error| Error::io("write the output", &error)),
        Some(path) => replace(path, buffered).map_err(|error| failure("write", path, &error)),
    }
}

/// Writes beside the file and then renames, so that a failure leaves the old file whole.
fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // This asks for the right to write, and changes nothing.
        let mut file = File::options().write(true).open(path)?;
        if !old.is_file() {
            return content(&mut file);
        }
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::metadata(folder)?;
    // Named so that one left by a killed process explains itself.
    let prefix = format!(
        "{}.",
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .take(50)
            .collect::<String>()
    );
    let mut new = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    content(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(&path).map(drop).map_err(|failed| failed.error)
}
