//! Why work stopped short of an answer.

/// What stood in the way of an [`Undecided`](crate::ErrorKind::Undecided) result. Each has its own way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The time limit ran out.
    Time,
    /// A part of the work took more steps than it may.
    Steps,
    /// A table or a search would take too much memory.
    Memory,
    /// Play can repeat.
    Cycle,
    /// The game or the claim is outside what the method covers.
    Outside,
    /// No rule was found.
    NoRule,
}
