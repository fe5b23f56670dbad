//! What several requests share, and what the page calls its controls.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::time::Duration;

use oneortwo::render::{Setting, Style, view};
use oneortwo::report::{Budget, typed};
use oneortwo::{Error, Framing, Game, Player, Result, Solver};
use serde::Deserialize;
use serde_json::Value;

use crate::host;

/// The page turns the terminal's code for bold into its own.
pub const STYLE: Style = Style {
    emphasis: anstyle::Style::new().bold(),
    naming: control,
};

/// Why a request has no value, as the page takes it.
pub struct Failure(pub Value);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(view::error(&error, &STYLE))
    }
}

#[derive(Clone, Deserialize, PartialEq)]
pub struct GameOptions {
    text: String,
    /// Each is `NAME=VALUE`.
    set: Vec<String>,
    #[serde(with = "Side")]
    pub first: Player,
    seconds: u32,
}

#[derive(Deserialize)]
#[serde(remote = "Player", rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

#[derive(Deserialize)]
#[serde(remote = "Framing", rename_all = "lowercase")]
pub enum FramingName {
    Detect,
    Count,
    Lines,
    Zeros,
}

impl GameOptions {
    pub fn load(&self) -> Result<Game> {
        typed::game(&self.text, &self.set)
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    pub fn budget(&self) -> Budget {
        Budget::new(self.time_limit())
    }

    /// A budget that tells the page of each hundredth of a table.
    pub fn watched_budget(&self) -> Budget {
        let told = Cell::new(0.0_f64);
        self.budget().watched(move |share| {
            if (share - told.get()).abs() >= 0.01 {
                told.set(share);
                host::progress(share);
            }
        })
    }

    pub fn solver(&self) -> Result<Solver> {
        Ok(Solver::new(self.load()?).time_limit(self.time_limit()))
    }
}

/// A field's text, unless it was left blank.
pub fn filled(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.trim().is_empty())
}

/// The number in the field `name`, unless it was left blank.
pub fn whole(
    game: &Game,
    name: &str,
    text: &str,
    range: RangeInclusive<u64>,
) -> Result<Option<u64>> {
    filled(text)
        .map(|text| typed::whole(game, name, text, range))
        .transpose()
}

/// The same for a count of things, from 1 to `most`.
pub fn count(game: &Game, name: &str, text: &str, most: u64) -> Result<Option<usize>> {
    Ok(whole(game, name, text, 1..=most)?.map(|count| count as usize))
}

pub fn control(setting: Setting) -> &'static str {
    match setting {
        Setting::TimeLimit => "“Time limit”",
        Setting::Given => "“Only where”",
        Setting::Overrides => "“Values”",
        Setting::LargestPile => "“Largest number”",
        Setting::LinesFraming => "the layout “One case a line”",
        Setting::Framing => "“Layout”",
        Setting::Unproved => "“Accept an unproved rule”",
        Setting::Rule => "“Your own rule”",
        Setting::CaseCount => "“Cases in a file”",
        Setting::MapSize => "“Piles below”",
        Setting::MapCounts => "“Counts only”",
        Setting::Map => "the map",
        Setting::Json => "“Copy JSON”",
        _ => setting.plain_name(),
    }
}
