//! The one error type: a kind, a message, a place and a help, put into words only when shown.

use std::{fmt, io};

use super::obstacle::Obstacle;
use super::place::{Excerpt, Origin, Place};
use super::setting::{Naming, Setting};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. It displays in words meant for the user.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    /// There is one just if the kind is undecided.
    obstacle: Option<Obstacle>,
    message: String,
    /// From the outermost to the innermost.
    place: Vec<Place>,
    help: Vec<Help>,
}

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

/// What the user can do about an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Help {
    /// What to write instead.
    Fix(String),
    /// A setting to use, in a phrase with `{}` for its name.
    Use(Setting, &'static str),
}

impl Error {
    /// The sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Why there is no sure answer, if the error is [`Undecided`](ErrorKind::Undecided).
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.0.obstacle
    }

    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            obstacle: None,
            message,
            place: Vec::new(),
            help: Vec::new(),
        }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn stopped(obstacle: Obstacle, message: impl Into<String>) -> Self {
        let mut error = Self::new(ErrorKind::Undecided, message.into());
        error.0.obstacle = Some(obstacle);
        error
    }

    /// For what the method at hand does not cover.
    pub(crate) fn undecided(message: impl Into<String>) -> Self {
        Self::stopped(Obstacle::Outside, message)
    }

    /// `action` completes "cannot ...". An error of ours that a writer passed on stays as it was.
    pub(crate) fn io(action: impl fmt::Display, error: &io::Error) -> Self {
        if let Some(own) = error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<Self>())
        {
            return own.clone();
        }
        let message = format!("cannot {action}: {error}");
        Self::new(ErrorKind::Io(error.kind()), message)
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.kind() == ErrorKind::Undecided
    }

    /// Adds where it happened, outside the places so far.
    pub(crate) fn at(mut self, place: impl Into<Place>) -> Self {
        self.0.place.insert(0, place.into());
        self
    }

    /// The stretch of a text that it points to.
    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.place.iter().find_map(|place| match place {
            Place::Excerpt(excerpt) => Some(excerpt),
            _ => None,
        })
    }

    /// The line of the cases that it points to.
    pub(crate) fn line(&self) -> Option<u64> {
        self.0.place.iter().find_map(|place| match place {
            Place::Line(number) => Some(*number),
            _ => None,
        })
    }

    /// The same error, for showing at the very place where it happened.
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.place.clear();
        self
    }

    /// Says that an expression of `origin` failed at a position. Running out of time is no fault of that.
    pub(crate) fn in_evaluation(
        self,
        origin: impl Into<Origin>,
        position: &dyn Fn() -> String,
    ) -> Self {
        if self.kind() != ErrorKind::Input {
            return self;
        }
        self.at(Place::Evaluation {
            of: origin.into(),
            at: position(),
        })
    }

    /// Adds what to write instead. An empty fix adds nothing.
    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        let fix: String = fix.into();
        if !fix.is_empty() {
            self.0.help.push(Help::Fix(fix));
        }
        self
    }

    /// Adds a setting to use, in a `phrase` with `{}` for its name.
    pub(crate) fn with_setting(mut self, setting: Setting, phrase: &'static str) -> Self {
        self.0.help.push(Help::Use(setting, phrase));
        self
    }

    /// The same error with another message, made from this one's.
    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    /// The same error as what cut short a search that found `nothing`. The method did cover the game, then.
    pub(crate) fn after_finding(mut self, nothing: &str) -> Self {
        if self.0.obstacle == Some(Obstacle::Outside) {
            self.0.obstacle = Some(Obstacle::NoRule);
        }
        self.reworded(|reason| format!("{nothing}, and {reason}"))
    }

    /// The error in words, with the settings named as a front end names them.
    #[doc(hidden)]
    pub fn describe(&self, naming: Naming) -> String {
        let mut text = String::new();
        for place in &self.0.place {
            text += &format!("{}: ", place.describe(naming));
        }
        text += &self.0.message;
        for help in &self.0.help {
            if let Help::Use(setting, phrase) = help {
                text += &format!("; {}", phrase.replace("{}", naming(*setting)));
            }
        }
        for place in &self.0.place {
            if let Place::Excerpt(excerpt) = place {
                text += &format!("\n{}", excerpt.underlined());
            }
        }
        for help in &self.0.help {
            if let Help::Fix(fix) = help {
                text += &format!("\nhelp: {fix}");
            }
        }
        text
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.describe(Setting::plain_name))
    }
}

impl std::error::Error for Error {}
