//! The one error type.

use std::{fmt, io};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in words meant for the user.
#[derive(Clone, Debug)]
pub struct Error(Box<(ErrorKind, String)>);

/// The sorts of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong, or past a stated limit.
    Input,
    /// A read or a write failed.
    Io(io::ErrorKind),
    /// The input is fine, but there is no sure answer within the limits.
    Undecided,
}

impl Error {
    /// The sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Input, message.into())))
    }

    pub(crate) fn undecided(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Undecided, message.into())))
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: impl fmt::Display, error: &io::Error) -> Self {
        Self(Box::new((
            ErrorKind::Io(error.kind()),
            format!("cannot {action}: {error}"),
        )))
    }

    /// Puts the place where it happened before the message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.1 = format!("{place}: {}", self.0.1);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}
