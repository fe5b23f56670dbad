//! `oneortwo export package`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Args;

use super::drawing::{Drawing, FILES};
use super::files::failure;
use super::options::whole;
use super::{output, terminal};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::generate::{MAX_FILES, Options};
use crate::judge::Framing;
use crate::program::plan::Export;
use crate::report::package::Package;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The tests of a package")]
pub struct PackageTests {
    /// How many tests there are, the samples among them [default: 20]
    #[arg(long, value_name = "N", value_parser = whole(1..=MAX_FILES), allow_negative_numbers = true)]
    files: Option<u64>,
    #[command(flatten)]
    drawing: Drawing,
}

impl PackageTests {
    pub fn options(&self, framing: Framing) -> Options<'_> {
        Options {
            framing,
            files: Some(self.files.unwrap_or(FILES) as usize),
            ..self.drawing.options()
        }
    }
}

/// The folder, if it is new or empty, and has a name that the format allows.
pub fn new_folder(path: Option<&Path>) -> Result<&Path> {
    let Some(folder) = path.filter(|path| path.as_os_str() != "-") else {
        return Err(Error::input("a package is a folder of files").with_fix("name one with -o DIR"));
    };
    let is_free = match fs::read_dir(folder) {
        Ok(mut entries) => entries.next().is_none(),
        Err(error) if error.kind() == ErrorKind::NotFound => folder.symlink_metadata().is_err(),
        Err(error) => return Err(failure("create", folder, &error)),
    };
    if !is_free {
        let shown = text::printable(&folder.to_string_lossy());
        return Err(
            Error::input(format!("{shown} exists already, so nothing was written"))
                .with_fix("choose a new folder, or an empty one"),
        );
    }
    let whole = std::path::absolute(folder).map_err(|error| failure("create", folder, &error))?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let is_allowed = |own: char| own.is_ascii_lowercase() || own.is_ascii_digit();
    if name.is_empty() || !name.chars().all(is_allowed) {
        let nearest = name
            .to_ascii_lowercase()
            .replace(|own| !is_allowed(own), "");
        let nearest = if nearest.is_empty() {
            "piles"
        } else {
            &nearest
        };
        return Err(Error::input(format!(
            "the folder's name is the problem's short name, and {} has more than small letters and digits",
            text::quote(&*name)
        ))
        .with_fix(format!("call it, say, `{nearest}`")));
    }
    Ok(folder)
}

pub fn write(folder: &Path, export: Export, tests: Options<'_>, budget: &Budget) -> Result<()> {
    let watched = terminal::with_progress(budget.clone(), "making the cases");
    let package = Package::new(export, tests, &watched)?;
    // That clears the bar.
    drop(watched);
    for note in package.notes(&terminal::STYLE) {
        terminal::note(&note);
    }
    let files = package.files(&terminal::STYLE)?;
    let paths: Vec<PathBuf> = files.iter().map(|file| folder.join(&file.path)).collect();
    output::write_all_in(folder, &paths, budget, |index, output| {
        output.write_all(files[index].text.as_bytes())
    })
}
