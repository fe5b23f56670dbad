//! Automata for a front end to draw, each with the words that go beside it.

use serde_json::{Value, json};

use crate::base::player::Player;
use crate::check::GrundyFunction;
use crate::kernel::game::Game;
use crate::render::json_diagram::MAX_STATES;
use crate::render::words::automaton::{label, reading_order};
use crate::report::derive::Derived;
use crate::report::diagram::{Diagram, DiagramState, Edge};

/// One for each player whose rule is an automaton, or that of a sum's values.
pub(super) fn of_rule(derived: &Derived) -> Vec<Value> {
    let game = &derived.game;
    if let Some(values) = derived.known.values() {
        return of_values(game, values).into_iter().collect();
    }
    let states = derived
        .known
        .solution()
        .and_then(|theorem| theorem.statement().states());
    if states.is_none_or(|states| states > MAX_STATES) {
        return Vec::new();
    }
    let of_player = |&player: &Player| {
        let name = if game.is_impartial() {
            "the player to move".into()
        } else {
            format!("{} moving first", game.name(player))
        };
        let title = format!("The automaton for {name}");
        let meaning = format!("Then {name} wins just if the last state accepts.");
        Some(drawing(&derived.diagram(player)?, &title, &meaning))
    };
    derived.players.iter().filter_map(of_player).collect()
}

pub(super) fn of_values(game: &Game, values: &GrundyFunction) -> Option<Value> {
    let diagram = Diagram::of_values(game, values)?;
    let meaning = "The last state accepts just if the second number is right for the first.";
    (diagram.states.len() <= MAX_STATES)
        .then(|| drawing(&diagram, "The automaton for the values", meaning))
}

fn drawing(diagram: &Diagram, title: &str, meaning: &str) -> Value {
    let edge = |edge: &Edge| {
        let labels = edge.labels.iter().map(|digits| label(diagram, digits));
        json!({"to": edge.to, "labels": labels.collect::<Value>()})
    };
    let state = |node: &DiagramState| {
        let edges: Value = node.edges.iter().map(edge).collect();
        json!({"name": node.name, "accepts": node.accepts, "edges": edges})
    };
    json!({
        "title": title,
        "caption": format!("{} {meaning}", reading_order(diagram)),
        "states": diagram.states.iter().map(state).collect::<Value>(),
        "sink": diagram.sink(),
    })
}
