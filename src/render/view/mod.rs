//! Data for a front end that draws things itself. Unlike those of [`Json`], these keys
//! may change with any release.

mod diagram;

use std::io::{self, Write};

use serde_json::{Value, json};

use super::words::outcome_meaning;
use super::{FORMATS, Json, Style, Words};
use crate::base::error::{Error, Result};
use crate::base::place::{Excerpt, Origin};
use crate::base::player::Player;
use crate::kernel::game::Game;
use crate::notation::bundled::GAMES;
use crate::play::{Position, form_of_a_case};
use crate::report::derive::{Derived, NoRule};
use crate::report::grundy::GrundyValues;
use crate::report::map::MapWindow;
use crate::report::outline::Outline;
use crate::report::play::{Event, MENU, Match};
use crate::table::Outcome;

/// An error in words, and the stretch that it marks, in UTF-16 units as editors count.
pub fn error(error: &Error, style: &Style) -> Value {
    let units = |text: &str| text.encode_utf16().count();
    let is_of_a_text = |excerpt: &&Excerpt| matches!(excerpt.origin, Origin::Named(_));
    let mark = error.excerpt().filter(is_of_a_text).map(|excerpt| {
        json!({
            "line": excerpt.line,
            "column": units(&excerpt.before),
            "length": units(&excerpt.marked),
            "words": error.clone().unplaced().describe(style.naming),
        })
    });
    json!({
        "isUndecided": error.is_undecided(),
        "words": error.describe(style.naming),
        "mark": mark,
    })
}

/// As [`error`], with the smallest losing cases below it.
pub fn no_rule(report: &NoRule, style: &Style) -> Value {
    let mut value = error(&report.error, style);
    let (reason, cases) = (report.error.describe(style.naming), report.words(style));
    value["words"] = format!("{reason}\n\n{cases}").trim_end().into();
    value
}

/// A report as the command line prints it, both in words and as JSON.
pub fn report(report: &(impl Json + Words), notes: &[Error], style: &Style) -> Value {
    let notes = notes.iter().map(|note| note.describe(style.naming));
    json!({
        "words": report.words(style),
        "json": report.json(style),
        "notes": notes.collect::<Value>(),
    })
}

/// The bundled games, and what can be exported.
pub fn catalogue() -> Value {
    let games = GAMES.iter().map(|game| {
        json!({
            "name": game.name,
            "summary": game.summary,
            "text": game.text,
            "isProblem": Game::bundled(game.name).is_ok_and(|game| game.is_set_as_a_problem()),
        })
    });
    let formats = FORMATS
        .iter()
        .map(|format| json!({"name": format.name, "summary": format.summary}));
    json!({"games": games.collect::<Value>(), "formats": formats.collect::<Value>()})
}

pub fn outline(outline: &Outline) -> Value {
    let game = &outline.game;
    let constants = game.constants.iter();
    json!({
        "words": game.rules_in_words(),
        "piles": game.piles,
        "case": form_of_a_case(game),
        "hasList": game.expect_single_piles("a map").is_err(),
        "players": {"left": game.name(Player::Left), "right": game.name(Player::Right)},
        "layout": game.problem.layout.as_ref().map(|layout| layout.show(&game.problem)),
        "constants": constants.map(|(name, value)| json!([name, value.show(&[])])).collect::<Value>(),
        "parameters": outline.examples,
    })
}

/// The cells are one letter each, the last pile running fastest, with a blank where it is illegal.
pub fn window(window: &MapWindow) -> Value {
    let letter = |cell: &Option<Outcome>| cell.map_or(' ', Outcome::letter);
    let legend = Vec::from_iter(
        Outcome::all_of(&window.game)
            .iter()
            .map(|&outcome| (outcome.letter(), outcome_meaning(&window.game, outcome))),
    );
    json!({"cells": window.cells.iter().map(letter).collect::<String>(), "legend": legend})
}

/// As [`report`], with any automata.
pub fn rule(derived: &Derived, style: &Style) -> Value {
    let mut value = report(derived, derived.omission.as_slice(), style);
    value["drawings"] = diagram::of_rule(derived).into();
    value
}

/// As [`rule`], but the words leave out the values themselves.
pub fn grundy_rule(values: &GrundyValues, style: &Style) -> Value {
    let drawings = values
        .function()
        .and_then(|function| diagram::of_values(&values.game, function));
    json!({
        "words": values.rule_in_words(style),
        "json": values.json(style),
        "notes": [],
        "drawings": Vec::from_iter(drawings),
    })
}

/// What `content` writes.
pub fn bytes(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    content(&mut bytes).map_err(|error| Error::io("write the file", &error))?;
    Ok(bytes)
}

/// A match so far.
pub fn play(play: &Match, events: &[Event], style: &Style) -> Value {
    let events = events.iter().map(|one| event(play, one, style));
    json!({
        "introduction": play.introduction(),
        "events": events.collect::<Value>(),
        "isOver": play.is_over(),
    })
}

fn event(play: &Match, event: &Event, style: &Style) -> Value {
    let game = play.game();
    let piles = |position: &Position| -> Vec<(String, String)> {
        let names = game.pile_names(position);
        names.into_iter().zip(position.piles()).collect()
    };
    match event {
        Event::Turn {
            position,
            moves,
            has_more,
        } => {
            let choice = |(line, to): (&&str, &Position)| json!({"line": line, "words": game.step(position, to)});
            json!({
                "kind": "turn",
                "piles": piles(position),
                "moves": MENU.iter().zip(moves).map(choice).collect::<Value>(),
                "hasMore": has_more,
            })
        }
        Event::Over {
            position,
            stuck,
            winner,
        } => json!({
            "kind": "over",
            "piles": piles(position),
            "words": play.outcome(*stuck, *winner, style),
        }),
        Event::Moved(_) => json!({"kind": "moved", "words": play.narrate(event, style)}),
        _ => json!({"kind": "remark", "words": play.narrate(event, style)}),
    }
}
