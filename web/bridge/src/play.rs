//! A match. A request holds all of it, so that a worker can be stopped and another carry on.

use std::cell::Cell;

use oneortwo::render::view;
use oneortwo::report::StartingPosition;
use oneortwo::report::play::{Event, Match};
use oneortwo::{Player, Result};
use serde::Deserialize;
use serde_json::Value;

use crate::options::{GameOptions, STYLE, Side, filled};

#[derive(Deserialize)]
pub struct Play {
    #[serde(flatten)]
    opening: Opening,
    /// What the user has said so far, as it would be typed.
    lines: Vec<String>,
}

#[derive(Deserialize, PartialEq)]
struct Opening {
    game: GameOptions,
    /// If it is blank, the library chooses.
    position: String,
    #[serde(with = "Side")]
    you: Player,
}

struct Played {
    request: Play,
    play: Match,
    events: Vec<Event>,
}

thread_local! {
    /// Saves finding the rule again for each move.
    static LAST: Cell<Option<Played>> = const { Cell::new(None) };
}

impl Play {
    pub fn run(self) -> Result<Value> {
        let (mut play, mut events, done) = match LAST.take() {
            Some(last) if self.continues(&last.request) => {
                (last.play, last.events, last.request.lines.len())
            }
            _ => {
                let mut play = self.opening.start()?;
                let events = play.advance()?;
                (play, events, 0)
            }
        };
        for line in &self.lines[done..] {
            if !play.is_over() {
                events.extend(play.respond(line)?);
            }
        }
        let shown = view::play(&play, &events, &STYLE);
        LAST.set(Some(Played {
            request: self,
            play,
            events,
        }));
        Ok(shown)
    }

    fn continues(&self, earlier: &Self) -> bool {
        self.opening == earlier.opening && self.lines.starts_with(&earlier.lines)
    }
}

impl Opening {
    fn start(&self) -> Result<Match> {
        let game = self.game.load()?;
        let start = filled(&self.position)
            .map(|text| StartingPosition::read(&game, text, &self.game.budget()))
            .transpose()?;
        Match::open(
            &game,
            start,
            self.game.first,
            self.you,
            self.game.time_limit(),
        )
    }
}
