//! An automaton as JSON. `docs/digits.md` lists the keys.

use serde::Serialize;

use crate::base::player::Player;
use crate::report::derive::Derived;
use crate::report::diagram::{Diagram, DiagramState, Edge};

/// A larger automaton would bury the rest of the object, and is left to `export dot`.
pub(super) const MAX_STATES: usize = 200;

#[derive(Serialize)]
pub(super) struct Automaton {
    states: usize,
    digits: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagrams: Option<Diagrams>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Diagrams {
    Rules { left: Drawing, right: Drawing },
    Values { values: Drawing },
}

#[derive(Serialize)]
struct Drawing {
    numbers: Vec<String>,
    states: Vec<DrawnState>,
}

#[derive(Serialize)]
struct DrawnState {
    name: String,
    accepts: bool,
    edges: Vec<Arrow>,
}

#[derive(Serialize)]
struct Arrow {
    to: usize,
    labels: Vec<Vec<u8>>,
}

impl Automaton {
    /// The rule of `derived`, if it is an automaton.
    pub fn of(derived: &Derived) -> Option<Self> {
        if let Some(values) = derived.known.values() {
            let diagram = Diagram::of_values(&derived.game, values)?;
            return Some(Self {
                states: diagram.states.len(),
                digits: diagram.digits(),
                diagrams: (diagram.states.len() <= MAX_STATES).then(|| Diagrams::Values {
                    values: diagram.into(),
                }),
            });
        }
        let solution = derived.known.solution()?.statement();
        let states = solution.states()?;
        let diagrams = || {
            Some(Diagrams::Rules {
                left: derived.diagram(Player::Left)?.into(),
                right: derived.diagram(Player::Right)?.into(),
            })
        };
        Some(Self {
            states,
            digits: solution.digits().to_string(),
            diagrams: (states <= MAX_STATES).then(diagrams).flatten(),
        })
    }
}

impl From<Diagram> for Drawing {
    fn from(diagram: Diagram) -> Self {
        let arrow = |Edge { to, labels }| Arrow { to, labels };
        let state = |node: DiagramState| DrawnState {
            name: node.name,
            accepts: node.accepts,
            edges: node.edges.into_iter().map(arrow).collect(),
        };
        Self {
            numbers: diagram.numbers,
            states: diagram.states.into_iter().map(state).collect(),
        }
    }
}
