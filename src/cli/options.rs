//! Options that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::files;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::{Names, Player};
use crate::base::setting::Setting;
use crate::base::source::Source;
use crate::judge::Framing;
use crate::kernel::game::Game;
use crate::notation::{self, bundled};
use crate::solver::Solver;

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// A bundled game, or a game file (a path has a / or a . in it) [default: oneortwo]
    #[arg(short, long, value_name = "NAME_OR_FILE", conflicts_with = "rules")]
    game: Option<PathBuf>,
    /// The game file's text, inline
    #[arg(short = 'e', long, value_name = "TEXT")]
    rules: Option<String>,
    /// Override a const, or give a parameter a value
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The players' names, which are also the verdicts
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    players: Option<String>,
    /// Who starts: left, right or a player's name [default: left]
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// Bound on the run, or in solve and play on each case or move; running out gives exit 3, never a guess
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// A whole number within `range`, which may be written as in `2e5`.
pub fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let exact = || u64::try_from(notation::number(text)?.big().as_ref()).ok();
        let value = text
            .parse()
            .ok()
            .or_else(exact)
            .filter(|value| range.contains(value));
        value.ok_or_else(|| {
            format!(
                "expected a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

impl GameOptions {
    pub fn is_default(&self) -> bool {
        self.rules.is_none()
            && self
                .game
                .as_ref()
                .is_none_or(|name| name.as_os_str() == bundled::DEFAULT)
    }

    /// The game, and who starts.
    pub fn load(&self) -> Result<(Game, Player)> {
        let path = self.game.clone().unwrap_or_else(|| bundled::DEFAULT.into());
        let (name, text) = match &self.rules {
            Some(text) => ("--rules".into(), text.clone()),
            None if files::is_path(&path) => (path.to_string_lossy(), files::read_game(&path)?),
            None => {
                let unknown = |_| {
                    files::not_a_path("game", &path, bundled::GAMES.iter().map(|game| game.name))
                };
                (
                    path.to_string_lossy(),
                    bundled::text(&path.to_string_lossy())
                        .map_err(unknown)?
                        .into(),
                )
            }
        };
        let mut game = Game::read(
            Source {
                origin: &name.as_ref().into(),
                text: &text,
            },
            &self.set,
        )?;
        if let Some(players) = &self.players {
            game.names = renamed(&game.names, players).map_err(|error| error.at("--players"))?;
        }
        let first = self
            .first
            .as_ref()
            .map_or(Ok(Player::Left), |word| game.names.find(word))
            .map_err(|error| error.at("--first"))?;
        Ok((game, first))
    }

    /// As [`load`](Self::load), for a command that reads the judge's input.
    pub fn load_for_any_case(&self) -> Result<(Game, Player)> {
        let (game, first) = self.load()?;
        for (name, _) in self.set.iter().filter_map(|text| text.split_once('=')) {
            if game.problem.has_name(name.trim()) {
                let message = format!("each case brings its own `{}`", name.trim());
                return Err(Error::input(message)
                    .at(Setting::Overrides)
                    .with_fix("to fix it for good, move it from `input` to `const`"));
            }
        }
        Ok((game, first))
    }

    /// Whether `--first` was given.
    pub fn names_a_starter(&self) -> bool {
        self.first.is_some()
    }

    pub fn budget(&self) -> Budget {
        Budget::new(self.time_limit)
    }

    pub fn solver(&self, game: &Game) -> Solver {
        Solver::new(game.clone()).time_limit(self.time_limit)
    }
}

#[derive(Args)]
pub struct Input {
    /// How the cases are framed [default: count; when reading, lines if the first line is a case]
    #[arg(long, value_name = "FRAMING")]
    input: Option<FramingName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FramingName {
    /// A count, then that many cases
    Count,
    /// Cases until the end of the file
    Lines,
    /// Cases until a line of zeros
    Zeros,
}

impl Input {
    pub fn framing(&self) -> Framing {
        match self.input {
            None => Framing::Detect,
            Some(FramingName::Count) => Framing::Count,
            Some(FramingName::Lines) => Framing::Lines,
            Some(FramingName::Zeros) => Framing::Zeros,
        }
    }
}

/// What the command line calls a setting.
pub fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::TimeLimit => "--time-limit",
        Setting::Given => "--given",
        Setting::Overrides => "--set",
        Setting::LargestPile => "--max",
        Setting::LinesFraming => "`--input lines`",
        Setting::Framing => "--input",
        Setting::Unproved => "--unproved",
        Setting::Rule => "--rule",
        Setting::CaseCount => "--count",
        Setting::MapSize => "--size",
        Setting::MapCounts | Setting::Json => "--json",
        Setting::Map => "`oneortwo map`",
    }
}

/// Whether there are draws is one of the game's rules, so new names neither add nor drop them.
fn renamed(own: &Names, players: &str) -> Result<Names> {
    let names = Names::parse(players)?;
    match (own.draw(), names.draw()) {
        (Some(draw), None) => names.with_draw(draw),
        (None, Some(_)) => Err(
            Error::input("expected two names, since the game has no draws")
                .with_fix("a third name in the game's own `players` allows them"),
        ),
        _ => Ok(names),
    }
}
