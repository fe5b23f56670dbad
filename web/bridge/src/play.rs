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
    /// What the user has done so far.
    actions: Vec<Action>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Action {
    /// A move of the menu, by its letter.
    Choose(String),
    /// A move as it was typed.
    Try(String),
    Hint,
    Undo,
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
                (last.play, last.events, last.request.actions.len())
            }
            _ => {
                let mut play = self.opening.start()?;
                let events = play.advance()?;
                (play, events, 0)
            }
        };
        for action in &self.actions[done..] {
            match action {
                Action::Undo => {
                    let event = play.undo()?;
                    if matches!(event, Event::Turn { .. }) {
                        forget_last_move(&mut events, self.opening.you);
                    }
                    events.push(event);
                }
                _ if play.is_over() => {}
                Action::Choose(letter) => events.extend(play.respond(letter)?),
                Action::Try(typed) => events.extend(play.attempt(typed)?),
                Action::Hint => events.extend(play.respond("hint")?),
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
        self.opening == earlier.opening && self.actions.starts_with(&earlier.actions)
    }
}

/// Drops the last move of `player`, and all that came of it.
fn forget_last_move(events: &mut Vec<Event>, player: Player) {
    let is_theirs = |event: &Event| matches!(event, Event::Moved(ply) if ply.mover == player);
    events.truncate(events.iter().rposition(is_theirs).unwrap_or(events.len()));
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
