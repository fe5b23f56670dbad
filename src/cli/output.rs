//! Writing the user's files, so that a failure, a signal or the time limit leaves each whole or as it was.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::files::failure;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};

/// The longest chain of links that is followed, as in Linux.
const MAX_LINKS: usize = 40;

/// Writes to the file at `path`, or to standard output without one or for `-`.
/// What cannot be taken back is written to its end once begun, at the pace of its reader.
pub fn write(
    path: Option<&Path>,
    budget: &Budget,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    budget.check()?;
    let buffered = buffered(content);
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
        return buffered(&mut io::stdout().lock())
            .map_err(|error| Error::io("write the output", &error));
    };
    let written = destination(path).and_then(|destination| match destination {
        Destination::Descriptor(1) => buffered(&mut io::stdout().lock()),
        Destination::Descriptor(2) => buffered(&mut io::stderr().lock()),
        Destination::Descriptor(_) | Destination::Device => {
            buffered(&mut File::options().append(true).open(path)?)
        }
        Destination::File(target) => holding_signals(|| replace(&target, budget, buffered)),
    });
    written.map_err(|error| failure("write", path, &error))
}

/// Writes all of these new files in `folder` or in folders within it, or leaves neither any of them nor a folder that it made.
/// `content` is told the index of the file.
pub fn write_all_in(
    folder: &Path,
    paths: &[PathBuf],
    budget: &Budget,
    content: impl Fn(usize, &mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let ancestors = paths.iter().flat_map(|path| path.ancestors().skip(1));
    let is_new = |own: &&Path| !own.as_os_str().is_empty() && !own.exists();
    // Each comes before those within it.
    let new_folders: BTreeSet<&Path> = ancestors.filter(is_new).collect();
    let result = holding_signals(|| {
        let mut written: usize = 0;
        let made = new_folders.iter().rev().try_for_each(|new| {
            fs::create_dir_all(new).map_err(|error| failure("create", folder, &error))
        });
        let result = made.and_then(|()| {
            paths.iter().try_for_each(|path| {
                replace(path, budget, buffered(|output| content(written, output)))
                    .map_err(|error| failure("write", path, &error))?;
                written += 1;
                Ok(())
            })
        });
        if result.is_err() {
            // The first failure is the one to tell.
            for path in &paths[..written] {
                fs::remove_file(path).ok();
            }
            for folder in new_folders.iter().rev() {
                fs::remove_dir(folder).ok();
            }
        }
        result.map_err(io::Error::other)
    });
    result.map_err(|error| failure("write", folder, &error))
}

fn buffered(
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> impl FnOnce(&mut dyn Write) -> io::Result<()> {
    |output| {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        content(&mut output).and_then(|()| output.flush())
    }
}

enum Destination {
    /// One that is open already, by a name such as `/dev/stdout` or `/dev/fd/3`.
    Descriptor(u32),
    /// A pipe, a terminal, or anything else that is no plain file.
    Device,
    /// The end of any links, which need not exist.
    File(PathBuf),
}

fn destination(path: &Path) -> io::Result<Destination> {
    let descriptors = fs::canonicalize("/dev/fd").ok();
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        let number = path
            .file_name()
            .and_then(|name| name.to_str()?.parse().ok());
        if let Some(number) = number.filter(|_| Some(&folder) == descriptors.as_ref()) {
            return Ok(Destination::Descriptor(number));
        }
        // Another process's descriptors are links too, but no names to replace.
        if folder.starts_with("/proc") {
            return Ok(Destination::Device);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) if path.exists() && !path.is_file() => return Ok(Destination::Device),
            Err(_) => return Ok(Destination::File(path)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Writes beside the file and then renames.
fn replace(
    path: &Path,
    budget: &Budget,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.is_some() {
        // This asks for the right to write, and changes nothing.
        File::options().write(true).open(path)?;
    }
    // Named so that one left by a killed process explains itself.
    let name: String = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .chars()
        .take(50)
        .collect();
    let mut new = tempfile::Builder::new()
        .prefix(&format!("{name}."))
        .suffix(".partial")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    content(&mut UntilStopped {
        file: new.as_file_mut(),
        budget,
    })?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failed| failed.error)
}

struct Signals {
    /// While this is set, a signal ends the process at once.
    are_fatal: Arc<AtomicBool>,
    /// The number of one that came, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        are_fatal: Arc::new(true.into()),
        pending: Arc::default(),
    };
    for signal in [SIGINT, SIGTERM] {
        // Without a handler, the worst is a partial file.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&signals.are_fatal))
            .and_then(|_| {
                signal_hook::flag::register_usize(
                    signal,
                    Arc::clone(&signals.pending),
                    signal as usize,
                )
            })
            .ok();
    }
    signals
});

/// Lets `work` clear up before Ctrl-C ends the process.
fn holding_signals(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    SIGNALS.are_fatal.store(false, Ordering::SeqCst);
    let result = work();
    SIGNALS.are_fatal.store(true, Ordering::SeqCst);
    match SIGNALS.pending.load(Ordering::SeqCst) {
        0 => result,
        signal => signal_hook::low_level::emulate_default_handler(signal as i32),
    }
}

/// A file that refuses more once a signal is pending or the budget is used up.
struct UntilStopped<'a> {
    file: &'a mut File,
    budget: &'a Budget,
}

impl Write for UntilStopped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget
            .spend(bytes.len())
            .and_then(|()| self.budget.check())
            .map_err(io::Error::other)?;
        match SIGNALS.pending.load(Ordering::SeqCst) {
            0 => self.file.write(bytes),
            _ => Err(io::Error::other("stopped by a signal")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_that_ends_among_the_files_leaves_only_what_was_there() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("new/tests");
        let paths = ["1", "a/b/2", "a/3"].map(|name| folder.join(name));
        let write = |steps: u64| {
            write_all_in(&folder, &paths, &Budget::of_steps(steps), |_, output| {
                output.write_all(&[b'1'; 100])
            })
        };
        assert!(write(250).unwrap_err().is_undecided());
        assert_eq!(fs::read_dir(&root).unwrap().count(), 0);
        write(300).unwrap();
        assert_eq!(paths.iter().filter(|path| path.is_file()).count(), 3);
    }
}
