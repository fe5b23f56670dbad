//! Data for a front end that draws things itself. Unlike those of [`Json`], these keys
//! may change with any release.

mod diagram;

use std::io::{self, Write};
use std::ops::Range;

use serde_json::{Value, json};

use super::words::{outcome_meaning, rule};
use super::{FORMATS, Json, Style, Words};
use crate::base::error::{Error, Result};
use crate::base::place::{Excerpt, Origin};
use crate::base::player::Player;
use crate::check::NamedValue;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;
use crate::notation::bundled::GAMES;
use crate::play::{Position, form_of_a_case};
use crate::report::case_list::CaseList;
use crate::report::check::Check;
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
    "line": error.line(),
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
        let read = Game::bundled(game.name);
        json!({
            "name": game.name,
            "summary": game.summary,
            "text": game.text,
            "isProblem": read.as_ref().is_ok_and(Game::is_set_as_a_problem),
        "words": read.as_ref().map(Game::rules_in_words).unwrap_or_default(),
        })
    });
    let formats = FORMATS
        .iter()
        .map(|format| json!({"name": format.name, "summary": format.summary}));
    json!({"games": games.collect::<Value>(), "formats": formats.collect::<Value>()})
}

pub fn outline(outline: &Outline) -> Value {
    let game = &outline.game;
    let constant = |(name, span): &(String, Range<usize>)| {
        let value = game.constants.get(name).map(|value| value.show(&[]));
        json!({"name": name, "value": value, "from": span.start, "to": span.end})
    };
    json!({
        "words": game.rules_in_words(),
        "piles": game.piles,
        "case": form_of_a_case(game),
        "hasList": game.expect_single_piles("a map").is_err(),
        "players": {"left": game.name(Player::Left), "right": game.name(Player::Right)},
        "layout": game.problem.layout.as_ref().map(|layout| layout.show(&game.problem)),
        "constants": outline.constants.iter().map(constant).collect::<Value>(),
    "splits": game.splits_piles(),
        "hasDraws": game.has_draws(),
    "hasOutput": game.output(&game.names, Player::Left).verdicts().is_none(),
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

/// As [`report`], and also in its parts, with any automata.
pub fn rule(derived: &Derived, style: &Style) -> Value {
    let mut value = report(derived, derived.omission.as_slice(), style);
    let tables = derived
        .players
        .iter()
        .map(|&player| table(derived, player, style));
    value["tables"] = tables.collect();
    value["grounds"] = derived.grounds(style).into();
    value["drawings"] = diagram::of_rule(derived).into();
    value
}

/// One player's rule: a condition and a verdict for each case, and the lines that follow them.
fn table(derived: &Derived, player: Player, style: &Style) -> Value {
    let names = &derived.game.problem.variables;
    let show = |expr: &Expr| expr.show(names);
    let is_readable = |own: &&Rule| {
        let values = derived.known.values();
        values.is_none_or(|values| values.readable_formula().is_some())
            && rule::lines(own, names).is_ok()
    };
    let mut cases: Vec<Value> = Vec::new();
    if let Some(own) = derived.known.rule(player).filter(is_readable) {
        for index in 0..=own.clauses.len() {
            cases.push(json!([
                rule::label(own, index, &show),
                rule::verdict(own, index, &show)
            ]));
        }
    }
    let rest = derived.lines_for(player, style).split_off(cases.len());
    json!({"heading": derived.heading(player), "cases": cases, "rest": rest})
}

/// As [`report`], with the value of each name where the claim is wrong.
pub fn check(check: &Check, style: &Style) -> Value {
    let mut value = report(check, &[], style);
    if let Err(mistake) = &check.outcome {
        let game = &check.game;
        let mut named = NamedValue::of_piles(game, &mistake.position);
        for variable in game.piles.len()..game.width() {
            named.push((
                &game.variables()[variable],
                NamedValue::Number(&mistake.case.values[variable]),
            ));
        }
        let pairs = |named: Vec<(&str, NamedValue<'_>)>| -> Value {
            named
                .iter()
                .map(|(name, value)| json!([name, value.to_string()]))
                .collect()
        };
        value["mistake"] = json!({"position": pairs(named), "input": pairs(mistake.input(game))});
    }
    value
}

/// The cases themselves, and their words.
pub fn small_cases(list: &CaseList, style: &Style) -> Value {
    let mut value = list.view();
    value["words"] = list.words(style).into();
    value
}

/// The first values, as far as a plot has room: one row for one pile, or else a square of the last two piles.
pub fn grundy_rows(values: &GrundyValues) -> Value {
    let (rows, length) = match values.game.piles.len() {
        1 => (1, 2000),
        _ => (values.side.min(32), 32),
    };
    let rows = values.values.chunks(values.side).take(rows);
    rows.map(|row| json!(row[..row.len().min(length)]))
        .collect()
}

/// What gives all the values. The words leave out the values themselves.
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
        Event::Moved(ply) => {
            json!({"kind": "moved", "isYours": ply.mover == play.you, "words": play.narrate(event, style)})
        }
        _ => json!({"kind": "remark", "words": play.narrate(event, style)}),
    }
}
