//! Moves by index whose members stand at fixed distances from one another, as on a staircase.

use std::cell::RefCell;

use super::change::{Change, outside};
use super::members::length_of;
use super::{INDEX, LENGTH, MAX_NEIGHBOURS, NEIGHBOURS};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Game, Move, Range};

/// A dictionary order on the lists of one length. No list can fall in it for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    FromTheLast,
    FromTheFirst,
}

/// The neighbours of the member in view that any move by index reads or changes.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub order: Order,
    /// How far after that member each stands. None is 0.
    pub offsets: Vec<i64>,
    /// Each is true where the move on its line would reach outside the list.
    strays: Vec<(usize, Expr)>,
    /// Each is true where a move would not lower the member in view.
    rises: Vec<Expr>,
}

/// True where the list has a member `offset` places after the one in view.
pub(super) fn is_present(offset: i64) -> Expr {
    let index = Expr::Var(INDEX).with(Op::Add, offset);
    Expr::all([
        index.clone().with(Op::Ge, 0),
        index.op(Op::Lt, Expr::Var(LENGTH)),
    ])
}

/// How far `index` is after `origin`, if that is a constant by their form.
fn offset(index: &Expr, origin: &Expr) -> Option<i64> {
    /// Small enough for any sum of two.
    const MAX_OFFSET: i64 = 1 << 32;
    let distance = (index.clone() - origin.clone()).linear();
    let distance = distance.as_constant()?.small()?;
    (index.is_total() && (-MAX_OFFSET..MAX_OFFSET).contains(&distance)).then_some(distance)
}

impl Window {
    pub(super) fn new(order: Order) -> Self {
        Self {
            order,
            offsets: Vec::new(),
            strays: Vec::new(),
            rises: Vec::new(),
        }
    }

    /// Takes in the move `family` that makes these `changes` to the list number `list`.
    pub(super) fn add(
        &mut self,
        family: &Move,
        changes: &[[Expr; 2]],
        list: usize,
        heap: &Game,
        budget: &Budget,
    ) -> Result<Change> {
        let focus = self.focus(changes).ok_or_else(far_apart)?;
        let mut reading = MoveOnTracks {
            list,
            focus,
            window: self,
            line: family.line,
            known: Vec::new(),
        };
        let is_in_view = Expr::Var(INDEX).op(Op::Eq, reading.evaluate(focus)?);
        reading.known.push(is_in_view);
        // In the order in which play evaluates them, since each may keep the next inside the list.
        let ranges = family.ranges.iter().map(Range::contains);
        for condition in ranges.chain(family.condition.conjuncts().into_iter().cloned()) {
            let condition = reading.evaluate(&condition)?;
            reading.known.push(condition);
        }
        let mut results: Vec<(Expr, Expr)> = Vec::new();
        for [index, result] in changes {
            let member = reading.member(offset(index, focus).ok_or_else(far_apart)?)?;
            if results.iter().any(|earlier| earlier.0 == member) {
                return Err(far_apart());
            }
            results.push((member, reading.evaluate(result)?));
        }

        let mut conditions = reading.known;
        let mut change = Change {
            names: family.names(),
            exists: Expr::TRUE,
            parts: Vec::new(),
            neighbours: Vec::new(),
        };
        for (member, result) in results {
            conditions.push(result.clone().with(Op::Ge, 0));
            conditions.push(heap.legal.substitute(0, &result, budget)?);
            match member {
                Expr::Var(own) if own != 0 => change.neighbours.push((own - NEIGHBOURS, result)),
                _ => change.parts.push(result),
            }
        }
        change.exists = Expr::all(conditions);
        let rises = change.parts[0].clone().op(Op::Ge, Expr::Var(0));
        self.rises.push(Expr::all([change.exists.clone(), rises]));
        Ok(change)
    }

    /// The index that comes first in the order, of those that change.
    fn focus<'a>(&self, changes: &'a [[Expr; 2]]) -> Option<&'a Expr> {
        let origin = &changes.first()?[0];
        let mut indices: Vec<(i64, &Expr)> = Vec::new();
        for [index, _] in changes {
            indices.push((offset(index, origin)?, index));
        }
        let first = match self.order {
            Order::FromTheLast => indices.into_iter().max(),
            Order::FromTheFirst => indices.into_iter().min(),
        };
        first.map(|(_, index)| index)
    }

    /// Fails unless every move stays inside the list and lowers it in the order. `numbers` holds the
    /// parameters and the length.
    pub(super) fn expect_to_end(&self, numbers: &Automaton, budget: &Budget) -> Result<()> {
        let members = (NEIGHBOURS..NEIGHBOURS + self.offsets.len()).chain([0]);
        let are_natural = Expr::all(members.map(|member| Expr::Var(member).with(Op::Ge, 0)));
        let known = numbers.and_where(&are_natural, budget)?;
        for (line, strays) in &self.strays {
            if !known.and_where(strays, budget)?.is_empty() {
                return Err(Error::undecided(format!(
                    "the move on line {line} may use an index outside the list"
                )));
            }
        }
        for rises in &self.rises {
            if !known.and_where(rises, budget)?.is_empty() {
                return Err(no_order());
            }
        }
        Ok(())
    }
}

pub(super) fn no_order() -> Error {
    Error::undecided(
        "play may never end: neither the first nor the last pile that a move changes always falls",
    )
}

fn far_apart() -> Error {
    outside("a move is not on up to four piles at fixed distances")
}

/// Puts the expressions of one move on tracks.
struct MoveOnTracks<'a> {
    list: usize,
    /// The index of the member in view.
    focus: &'a Expr,
    window: &'a mut Window,
    line: usize,
    /// What holds by the time that play comes to the next expression.
    known: Vec<Expr>,
}

impl MoveOnTracks<'_> {
    fn evaluate(&mut self, expr: &Expr) -> Result<Expr> {
        let (list, focus) = (self.list, self.focus);
        let reading = RefCell::new(self);
        let on_tracks = expr.rewrite(&|node| match node {
            Expr::Item(own, index) if matches!(**own, List::Var(own, _) if own == list) => {
                reading.borrow_mut().member(offset(index, focus)?).ok()
            }
            _ => (length_of(node) == Some(list)).then_some(Expr::Var(LENGTH)),
        });
        if on_tracks.has_lists() {
            return Err(far_apart());
        }
        if !on_tracks.is_total() {
            return Err(outside("a move by index divides by an unknown"));
        }
        Ok(on_tracks)
    }

    /// The variable of the member that stands `offset` places after the one in view.
    fn member(&mut self, offset: i64) -> Result<Expr> {
        let strays = self.known.iter().cloned().chain([!is_present(offset)]);
        self.window.strays.push((self.line, Expr::all(strays)));
        if offset == 0 {
            return Ok(Expr::Var(0));
        }
        let offsets = &mut self.window.offsets;
        let number = offsets.iter().position(|&own| own == offset);
        let number = number.unwrap_or(offsets.len());
        if number == MAX_NEIGHBOURS {
            return Err(far_apart());
        }
        if number == offsets.len() {
            offsets.push(offset);
        }
        Ok(Expr::Var(NEIGHBOURS + number))
    }
}
