//! A rule as a person reads it, and what it means: a few clauses, tried in order, and some exceptions.

use std::collections::BTreeMap;

use super::expr::{Expr, Op};
use crate::base::int::Int;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clause {
    pub when: Expr,
    pub wins: Expr,
}

/// Where one player wins moving first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    /// The first clause that applies decides.
    pub clauses: Vec<Clause>,
    pub otherwise: Expr,
    /// Positions that lose, and positions that win, whatever the clauses say.
    pub exceptions: [Vec<Vec<usize>>; 2],
}

impl From<Expr> for Rule {
    fn from(wins: Expr) -> Self {
        Self {
            clauses: Vec::new(),
            otherwise: wins,
            exceptions: Default::default(),
        }
    }
}

impl Rule {
    /// The clauses as one condition, without the exceptions.
    pub fn body(&self) -> Expr {
        let mut body = self.otherwise.clone();
        for Clause { when, wins } in self.clauses.iter().rev().cloned() {
            body = when.choose(wins, body);
        }
        body
    }

    /// The whole rule as one condition.
    pub fn formula(&self) -> Expr {
        let [loses, wins] = [false, true].map(|wins| self.exception_set(wins));
        Expr::any([wins, Expr::all([!loses, self.body()])])
    }

    /// True at just the exceptions that win, or at those that lose.
    pub fn exception_set(&self, wins: bool) -> Expr {
        let positions = &self.exceptions[usize::from(wins)];
        let piles = positions.first().map_or(0, Vec::len);
        let groupings = (0..piles).rev().map(|pile| in_lines(positions, pile));
        let length = |set: &Expr| {
            let weight = |node: &Expr| match node {
                Expr::In(_, members) => 1 + members.len(),
                _ => 1,
            };
            set.nodes().into_iter().map(weight).sum::<usize>()
        };
        groupings.min_by_key(length).unwrap_or(Expr::FALSE)
    }
}

/// True at just these positions. Lines along the pile `free` that have the same members share a condition.
fn in_lines(positions: &[Vec<usize>], free: usize) -> Expr {
    let mut lines: BTreeMap<Vec<usize>, Vec<i64>> = BTreeMap::new();
    for piles in positions {
        let mut line = piles.clone();
        let value = std::mem::take(&mut line[free]);
        lines.entry(line).or_default().push(value as i64);
    }
    // A block has a list of values for each pile. Those of a pile beside `free` are joined.
    let mut blocks: Vec<Vec<Vec<i64>>> = Vec::new();
    let mut places: BTreeMap<Vec<Vec<i64>>, usize> = BTreeMap::new();
    for (line, values) in lines {
        let mut block: Vec<Vec<i64>> = line.iter().map(|&value| vec![value as i64]).collect();
        block[free] = values;
        let beside = (free + 1) % block.len();
        let own = std::mem::take(&mut block[beside]);
        let place = *places.entry(block.clone()).or_insert(blocks.len());
        if place == blocks.len() {
            blocks.push(block);
        }
        blocks[place][beside].extend(own);
    }
    Expr::any(blocks.iter().map(|block| {
        let piles = block.iter().enumerate();
        Expr::all(piles.map(|(pile, values)| exactly(&Expr::Var(pile), values)))
    }))
}

/// True at just these values of a term that is never negative. It is shortest if they are in order.
pub(crate) fn exactly(term: &Expr, values: &[i64]) -> Expr {
    let mut parts: Vec<Expr> = Vec::new();
    let mut members: Vec<Int> = Vec::new();
    for run in values.chunk_by(|a, b| a + 1 == *b) {
        let above_bottom = Expr::int(run[0]).op(Op::Le, term.clone());
        let below_top = term.clone().with(Op::Le, run[run.len() - 1]);
        match run.len() {
            2.. if run[0] == 0 && (run.len() == values.len() || run.len() > 3) => {
                parts.push(below_top)
            }
            5.. => parts.push(Expr::all([above_bottom, below_top])),
            _ => members.extend(run.iter().map(|&value| Int::from(value))),
        }
    }
    if !members.is_empty() {
        parts.push(term.clone().among(members));
    }
    Expr::any(parts)
}
