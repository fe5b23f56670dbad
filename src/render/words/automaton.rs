//! An automaton in words, and as a table.

use super::{description, unmarked};
use crate::base::int::Int;
use crate::base::text;
use crate::kernel::automaton::Digits;
use crate::report::diagram::{Diagram, DiagramState, Edge};
use crate::report::guide::AutomatonGuide;

/// A table with more states, or more labels to write, is no longer read.
const MAX_STATES: usize = 24;
const MAX_LABELS: usize = 160;

/// The rule of one player: in words if it has any and else as a table, and its first losses.
pub fn lines(guide: &AutomatonGuide) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    if guide.description.is_none() {
        lines.extend(walk(&guide.diagram));
    }
    for theorem in guide.description.iter().chain(&guide.at_the_start) {
        let start = description::start(theorem, &unmarked);
        let start = start.map_or(String::new(), |start| format!("{start}: "));
        lines.push(start + &description::verdict(theorem, &unmarked));
        let exceptions = description::exceptions(theorem, &unmarked);
        lines.extend(exceptions.iter().map(|own| format!("Exception: {own}")));
    }
    if let Some((heading, rows)) = losses(guide) {
        lines.push(heading);
        lines.extend(indented(rows));
    }
    lines
}

/// How to follow a rule's automaton to the verdict.
pub fn walk(diagram: &Diagram) -> Vec<String> {
    let (lead, rows) = table(diagram, ["loses", "wins"]);
    lead.into_iter().chain(indented(rows)).collect()
}

fn indented(rows: Vec<String>) -> impl Iterator<Item = String> {
    rows.into_iter().map(|row| format!("  {row}"))
}

/// Sentences on how to use the automaton, and a row for each state unless it is too large.
/// `verdicts` are the words for a state that does not accept, and for one that does.
pub fn table(diagram: &Diagram, verdicts: [&str; 2]) -> (Vec<String>, Vec<String>) {
    let mut lead = vec![reading_order(diagram)];
    let written = |node: &DiagramState| {
        let edges = node.edges.iter().filter(|&edge| Some(edge) != usual(node));
        edges.map(|edge| edge.labels.len()).sum::<usize>()
    };
    let states = &diagram.states;
    if states.len() > MAX_STATES || states.iter().map(written).sum::<usize>() > MAX_LABELS {
        lead.push(format!(
            "An automaton decides by those digits. Its {} states are too many to list; `export dot` draws them.",
            states.len()
        ));
        return (lead, Vec::new());
    }
    lead.push("Start in state A and follow the digits; the last state decides:".into());
    let width = verdicts[0].len().max(verdicts[1].len());
    let row = |node: &DiagramState| {
        let mut steps: Vec<String> = Vec::new();
        for edge in node.edges.iter().filter(|&edge| Some(edge) != usual(node)) {
            let labels: Vec<String> = edge.labels.iter().map(|own| label(diagram, own)).collect();
            steps.push(format!("{} -> {}", labels.join(" "), states[edge.to].name));
        }
        let others = if steps.is_empty() { "all" } else { "else" };
        steps.extend(usual(node).map(|edge| format!("{others} -> {}", states[edge.to].name)));
        let verdict = verdicts[usize::from(node.accepts)];
        format!("{}  {verdict:width$}  {}", node.name, steps.join(", "))
    };
    (lead, states.iter().map(row).collect())
}

/// The edge with the most labels, if it has too many to be worth listing.
fn usual(node: &DiagramState) -> Option<&Edge> {
    let widest = node.edges.iter().max_by_key(|edge| edge.labels.len());
    widest.filter(|edge| edge.labels.len() > 1)
}

/// A heading and a row for each of the first losses, if there are any.
pub fn losses(guide: &AutomatonGuide) -> Option<(String, Vec<String>)> {
    let (diagram, losses) = (&guide.diagram, &guide.losses);
    let digits = match &guide.description {
        Some(theorem) => description::spoken_digits(theorem.statement()),
        None => diagram.digits,
    };
    let position = |values: &Vec<Int>| description::position(&diagram.numbers, values);
    let width = losses
        .positions
        .iter()
        .map(|own| position(own).len())
        .max()?;
    let spellings = losses.positions.iter().flat_map(|own| spelt(digits, own));
    let longest = spellings.map(|spelling| spelling.len()).max()?;
    let row = |values: &Vec<Int>| {
        let columns = spelt(digits, values).into_iter();
        let columns: String = columns.map(|own| format!("  {own:>longest$}")).collect();
        format!("{:width$}  {columns}", position(values))
    };
    let which = if losses.have_moves {
        " that have a move"
    } else {
        ""
    };
    let heading = format!("The first losing positions{which}, in {}:", system(digits));
    Some((heading, losses.positions.iter().map(row).collect()))
}

/// The digits of some numbers, padded to one length.
pub fn spelt(digits: Digits, values: &[Int]) -> Vec<String> {
    let spellings: Vec<Vec<u8>> = values.iter().map(|value| digits.of(value)).collect();
    let length = spellings.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let padded = |mut spelling: Vec<u8>| {
        spelling.resize(length, 0);
        in_a_row(digits, spelling.into_iter().rev())
    };
    spellings.into_iter().map(padded).collect()
}

/// As in "write n in ...", with the places of Fibonacci digits, on which people differ.
pub fn system(digits: Digits) -> String {
    match digits {
        Digits::FIBONACCI => format!("{} (worth 1, 2, 3, 5, ...)", digits.in_words()),
        _ => digits.in_words(),
    }
}

/// What the automaton reads, as a sentence.
pub fn reading_order(diagram: &Diagram) -> String {
    let together = if diagram.numbers.len() > 1 {
        ", padded to one length, and read a digit of each at a time"
    } else {
        ", and read it"
    };
    format!(
        "Write {} in {}{together} from the left.",
        text::list(diagram.numbers.iter().cloned(), "and"),
        system(diagram.digits)
    )
}

/// Digits in a row. Where one can take two characters, colons part them.
pub fn in_a_row(system: Digits, digits: impl Iterator<Item = u8>) -> String {
    let digits: Vec<String> = digits.map(|digit| digit.to_string()).collect();
    digits.join(if system.radix() > 10 { ":" } else { "" })
}

/// A digit of each number.
pub fn label(diagram: &Diagram, digits: &[u8]) -> String {
    in_a_row(diagram.digits, digits.iter().copied())
}
