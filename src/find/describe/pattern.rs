//! A pattern of digits for a machine that reads one number, by taking out its states one by one.

use std::collections::{BTreeMap, BTreeSet};

use crate::kernel::automaton::{Machine, StateId};
use crate::kernel::digits::description::Pattern;

/// In characters. A longer pattern is harder to read than the machine.
const MAX_LENGTH: usize = 36;
const MAX_STATES: usize = 16;

const EMPTY: Pattern = Pattern::Row(Vec::new());

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PatternNode {
    Start,
    /// A state, and whether a greedy spelling has a 0 next.
    StateId(StateId, u8),
    End,
}

/// The digits that lead from one node to another.
#[derive(Default)]
struct Graph(BTreeMap<[PatternNode; 2], Pattern>);

/// A short pattern for the positive numbers that the machine accepts, or for those that it does not.
pub(super) fn of(machine: &Machine, accepts: bool) -> Option<Pattern> {
    if machine.numbers() > 1 || machine.letters() > 10 || machine.states() > MAX_STATES {
        return None;
    }
    // Spellings that are not greedy may go either way, and neither choice is always the shorter.
    let patterns = [false, true].map(|is_greedy| Graph::new(machine, accepts, is_greedy).pattern());
    patterns.into_iter().flatten().min_by_key(length)
}

/// About how many characters it takes.
pub(super) fn length(pattern: &Pattern) -> usize {
    match pattern {
        Pattern::Digit(digits) if digits.len() == 1 => 1,
        Pattern::Digit(digits) => 2 + digits.len().min(3),
        Pattern::Row(parts) => parts.iter().map(length).sum(),
        Pattern::Either(parts) => 1 + parts.len() + parts.iter().map(length).sum::<usize>(),
        Pattern::Repeated(part) => length(part) + if length(part) > 1 { 3 } else { 1 },
    }
}

impl Graph {
    fn new(machine: &Machine, accepts: bool, is_greedy: bool) -> Self {
        let mut graph = Self::default();
        let mut seen = BTreeSet::from([PatternNode::Start]);
        let mut pending = vec![PatternNode::Start];
        while let Some(from) = pending.pop() {
            let (state, resting, least_digit) = match from {
                PatternNode::StateId(state, resting) => (state, resting, 0),
                _ => (0, 0, 1),
            };
            if from != PatternNode::Start && machine.accepts(state) == accepts {
                graph.add([from, PatternNode::End], EMPTY);
            }
            for digit in least_digit..machine.letters() {
                let Some(resting) = machine.digits().resting_after(resting, digit) else {
                    continue;
                };
                let to =
                    PatternNode::StateId(machine.step(state, digit), resting * u8::from(is_greedy));
                graph.add([from, to], Pattern::Digit([digit as u8].into()));
                if seen.insert(to) {
                    pending.push(to);
                }
            }
        }
        graph
    }

    fn add(&mut self, ends: [PatternNode; 2], pattern: Pattern) {
        let joined = match self.0.remove(&ends) {
            Some(known) => either(known, pattern),
            None => pattern,
        };
        self.0.insert(ends, joined);
    }

    /// The edges between `node` and the others: those that leave it for side 0, and enter it for side 1.
    fn edges(&self, node: PatternNode, side: usize) -> Vec<(PatternNode, Pattern)> {
        let edges = self.0.iter();
        edges
            .filter(|(ends, _)| ends[side] == node && ends[1 - side] != node)
            .map(|(ends, pattern)| (ends[1 - side], pattern.clone()))
            .collect()
    }

    /// Takes out first the state with the fewest paths through it.
    fn pattern(mut self) -> Option<Pattern> {
        loop {
            let states = self.0.keys().flatten().copied();
            let paths = |&node: &PatternNode| self.edges(node, 0).len() * self.edges(node, 1).len();
            let is_state = |node: &PatternNode| matches!(node, PatternNode::StateId(..));
            let Some(node) = states.filter(is_state).min_by_key(paths) else {
                return self.0.remove(&[PatternNode::Start, PatternNode::End]);
            };
            let around = self.0.remove(&[node; 2]).map(Box::new);
            let around = around.map_or(EMPTY, Pattern::Repeated);
            for (from, before) in self.edges(node, 1) {
                for (to, after) in self.edges(node, 0) {
                    let path = [&before, &around, &after].map(parts).concat();
                    self.add([from, to], row(path));
                }
            }
            self.0.retain(|ends, _| !ends.contains(&node));
            if self.0.values().any(|pattern| length(pattern) > MAX_LENGTH) {
                return None;
            }
        }
    }
}

fn parts(pattern: &Pattern) -> Vec<Pattern> {
    match pattern {
        Pattern::Row(parts) => parts.clone(),
        _ => vec![pattern.clone()],
    }
}

fn row(mut parts: Vec<Pattern>) -> Pattern {
    match parts.len() {
        1 => parts.remove(0),
        _ => Pattern::Row(parts),
    }
}

/// With what the two share at either end taken outside.
fn either(one: Pattern, other: Pattern) -> Pattern {
    let (ours, theirs) = (parts(&one), parts(&other));
    let is_same = |(a, b): &(&Pattern, &Pattern)| a == b;
    let head = ours.iter().zip(&theirs).take_while(is_same).count();
    let backwards = ours[head..].iter().rev().zip(theirs[head..].iter().rev());
    let tail = backwards.take_while(is_same).count();
    let middle = |parts: &[Pattern]| row(parts[head..parts.len() - tail].to_vec());
    let choice = match (middle(&ours), middle(&theirs)) {
        (Pattern::Digit(a), Pattern::Digit(b)) => Pattern::Digit(&a | &b),
        (Pattern::Either(known), new) | (new, Pattern::Either(known)) => {
            Pattern::Either([known, vec![new]].concat())
        }
        (a, b) => Pattern::Either(vec![a, b]),
    };
    row([&ours[..head], &[choice], &ours[ours.len() - tail..]].concat())
}
