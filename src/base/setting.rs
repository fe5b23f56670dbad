//! The things that a user can set. Messages refer to them, and each front end names them.

/// An input of a command, other than the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// How long a search may take.
    TimeLimit,
    /// The condition that narrows a question to some positions.
    Given,
    /// The values that override a game's constants.
    Overrides,
    /// The largest pile of a generated case.
    LargestPile,
    /// How the cases are framed.
    Framing,
    /// Accepting a rule that is only checked.
    Unproved,
    /// A rule of the user's own, to export.
    Rule,
    /// How many cases to write.
    CaseCount,
    /// The framing in which every line is a case.
    LinesFraming,
    /// The side of a map.
    MapSize,
    /// Asking a map for its counts alone.
    MapCounts,
    /// The command that draws a map.
    Map,
    /// A result as data.
    Json,
}

/// What a front end calls each setting.
pub type Naming = fn(Setting) -> &'static str;

impl Setting {
    /// The name for a reader who has no flags or controls.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::TimeLimit => "a longer time limit",
            Self::Given => "the given condition",
            Self::Overrides => "the overrides",
            Self::LargestPile => "the largest pile",
            Self::LinesFraming => "the framing of one case a line",
            Self::Framing => "a framing",
            Self::Unproved => "accepting an unproved rule",
            Self::Rule => "a rule of your own",
            Self::CaseCount => "the count",
            Self::MapSize => "the size",
            Self::MapCounts => "no picture",
            Self::Map => "a map",
            Self::Json => "the JSON",
        }
    }
}
