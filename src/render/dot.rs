//! A rule's automaton, for Graphviz.

use super::words::automaton::{label, reading_order};
use crate::base::player::Player;
use crate::base::text;
use crate::kernel::game::Game;
use crate::report::diagram::Diagram;

/// `diagram` is of the wins of `first`, or in a game on a list, of the Grundy values.
pub(super) fn dot(diagram: &Diagram, game: &Game, first: Player) -> String {
    let (accepted, refused) = if game.list.is_some() {
        let right = format!("the second number is {}", diagram.numbers[1]);
        (right, "the second number is wrong".into())
    } else {
        let starter = game.name(first);
        let verdict = |verb: &str| format!("{starter}, moving first, {verb}");
        (verdict("wins"), verdict("loses"))
    };
    let mut caption = vec![
        reading_order(diagram),
        format!("If that ends in a double circle, {accepted}."),
    ];
    if let Some(sink) = diagram.sink() {
        let accepts = diagram.states[sink].accepts;
        let verdict = if accepts { accepted } else { refused };
        caption.push(format!("If some digits have no arrow, {verdict}."));
    }
    caption.extend((diagram.assumes.iter()).map(|own| format!("This holds as long as {own}.")));
    graph(diagram, &caption)
}

fn graph(diagram: &Diagram, caption: &[String]) -> String {
    /// The most labels of an arrow that share a line.
    const IN_A_LINE: usize = 4;
    let sink = diagram.sink();
    let mut text = format!(
        "digraph rule {{\n  label = {};\n  rankdir = LR;\n  node [shape = circle];\n  start [shape = point];\n  start -> A;\n",
        quoted(caption)
    );
    for (state, node) in diagram.states.iter().enumerate() {
        if Some(state) == sink {
            continue;
        }
        // A name such as EDGE or NODE is a keyword without its quotes.
        let name = &node.name;
        let shape = if node.accepts {
            "doublecircle"
        } else {
            "circle"
        };
        text += &format!("  \"{name}\" [shape = {shape}];\n");
        for edge in node.edges.iter().filter(|edge| Some(edge.to) != sink) {
            let labels: Vec<String> = edge.labels.iter().map(|own| label(diagram, own)).collect();
            let lines: Vec<String> = labels
                .chunks(IN_A_LINE)
                .map(|line| line.join(" "))
                .collect();
            let target = &diagram.states[edge.to].name;
            text += &format!(
                "  \"{name}\" -> \"{target}\" [label = {}];\n",
                quoted(&lines)
            );
        }
    }
    text + "}\n"
}

/// Lines that stay text. Graphviz gives a meaning to a backslash, and to an entity such as `&lt;`.
fn quoted(lines: &[String]) -> String {
    let escaped = |line: &String| {
        text::printable(line)
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    };
    let lines: Vec<String> = lines.iter().map(escaped).collect();
    format!("\"{}\"", lines.join("\\n"))
}
