//! Games on a list of piles.
//!
//! The game's `piles` are the single piles and then the list's name. As a variable, that name
//! stands for the member that a move is looking at, so the moves are ordinary [`Move`]s, each with a
//! [`Selection`] that says which members it changes. The whole list is the list number `id`.

use std::sync::Arc;

use super::{Game, Move, Range, State, Values};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Generator, Label, List, Op, Scope};

/// The most piles in a position that is written out.
pub(crate) const MAX_MEMBERS: usize = 1 << 24;

#[derive(Clone, Debug)]
pub(crate) struct ListRules {
    /// Its number among a case's lists; or one past them, if `start` works it out.
    pub id: usize,
    /// What its length is called.
    pub length: String,
    pub start: Option<List>,
    /// How many single piles stand before it in a position.
    pub place: usize,
    pub moves: [Vec<ListMove>; 2],
    /// The digits of the octal code that the moves were made from, the one before the point first.
    pub octal: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListMove {
    pub base: Move,
    pub selection: Selection,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Selection {
    /// One member becomes its result.
    Any,
    /// One member is replaced by these parts.
    Split(List),
    /// Each of a non-empty choice of members becomes its result. Neither the ranges nor the single
    /// piles' results read the member.
    Some,
    /// The same for all the members, of which there is at least one.
    Every,
    /// The members at these indices, perhaps none, get these values. Nothing reads the member.
    Indices(Vec<[Expr; 2]>),
}

impl ListMove {
    /// Every expression in it.
    pub fn expressions(&self) -> Vec<&Expr> {
        let own = match &self.selection {
            Selection::Split(parts) => parts.expressions(),
            Selection::Indices(changes) => changes.iter().flatten().collect(),
            _ => Vec::new(),
        };
        self.base.expressions().chain(own).collect()
    }

    /// Whether it looks at the list number `id` as a whole.
    pub fn reads_list(&self, id: usize) -> bool {
        let is_it = |list: &List| list.reads_list(|index| index == id);
        self.base
            .ranges
            .iter()
            .any(|range| matches!(&range.values, Values::List(list) if is_it(list)))
            || matches!(&self.selection, Selection::Split(parts) if is_it(parts))
            || self
                .expressions()
                .iter()
                .any(|expr| expr.reads_list(|index| index == id))
    }

    /// The moves of an octal code: digit k says whether taking k may leave no heap (1), one (2) or two (4).
    /// `variables` are the names of the member and the parameters.
    /// No heap is written as an empty one, unless the game `sees_empty_piles`.
    pub fn of_octal(
        digits: &[u8],
        variables: &[String],
        sees_empty_piles: bool,
        line: usize,
    ) -> Vec<Self> {
        let plain = Move {
            variables: variables.to_vec(),
            ranges: Vec::new(),
            condition: Expr::TRUE,
            results: (0..variables.len()).map(Expr::Var).collect(),
            line,
        };
        let mut moves: Vec<Self> = Vec::new();
        for (taken, digit) in digits.iter().enumerate() {
            let rest = if taken == 0 {
                Expr::Var(0)
            } else {
                Expr::Var(0).with(Op::Sub, taken)
            };
            if digit & 1 != 0 && sees_empty_piles {
                let condition = Expr::Var(0).with(Op::Eq, taken);
                moves.push(Self {
                    base: Move {
                        condition,
                        ..plain.clone()
                    },
                    selection: Selection::Split(List::Items(Vec::new())),
                });
            }
            let in_place = digit & if sees_empty_piles { 2 } else { 3 };
            if in_place != 0 {
                let mut base = plain.clone();
                base.results[0] = rest.clone();
                base.condition = match in_place {
                    1 => Expr::Var(0).with(Op::Eq, taken),
                    2 => Expr::Var(0).with(Op::Gt, taken),
                    _ => Expr::TRUE,
                };
                moves.push(Self {
                    base,
                    selection: Selection::Any,
                });
            }
            if digit & 4 != 0 {
                let mut base = plain.clone();
                let variable = variables.len();
                base.variables.push(
                    if variables.contains(&"i".into()) {
                        "_part"
                    } else {
                        "i"
                    }
                    .into(),
                );
                let values = Values::Span {
                    from: Expr::int(1),
                    to: Some(rest.clone().with(Op::Div, 2)),
                };
                base.ranges.push(Range {
                    variable,
                    values,
                    cutoff: None,
                });
                let parts = List::Items(vec![Expr::Var(variable), rest - Expr::Var(variable)]);
                moves.push(Self {
                    base,
                    selection: Selection::Split(parts),
                });
            }
        }
        moves
    }
}

impl ListRules {
    pub fn changes_length(&self) -> bool {
        self.moves
            .iter()
            .flatten()
            .any(|one| matches!(one.selection, Selection::Split(_)))
    }

    pub fn has_same_moves(&self) -> bool {
        let meanings = |player: Player| {
            let all = self.moves[player]
                .iter()
                .map(|one| (one.base.meaning(), &one.selection));
            all.collect::<std::collections::BTreeSet<_>>()
        };
        meanings(Player::Left) == meanings(Player::Right)
    }

    /// The list that `case` starts from, as an expression that `case` can evaluate.
    pub fn starting(&self, case: &State) -> List {
        self.start
            .clone()
            .unwrap_or_else(|| List::Values(Arc::clone(&case.lists[self.id])))
    }

    /// The starting piles as sizes, each with how many piles in a row have it.
    pub fn starting_runs(&self, case: &State, budget: &Budget) -> Result<Vec<(Int, Int)>> {
        let runs = self
            .starting(case)
            .runs(&Scope::new(&case.values, &case.lists), budget);
        let runs = runs.map_err(|error| error.at("in the start of the list"))?;
        match runs.iter().find(|run| run.0.is_negative()) {
            Some((size, _)) => Err(Error::input(format!(
                "a pile would start at {size}, below zero"
            ))),
            None => Ok(runs),
        }
    }
}

/// Runs of equal sizes as one pile each.
pub(crate) fn written_out(runs: Vec<(Int, Int)>) -> Result<Vec<Int>> {
    let mut members: Vec<Int> = Vec::new();
    for (size, count) in runs {
        let Some(count) = count
            .index()
            .filter(|&count| count <= MAX_MEMBERS - members.len())
        else {
            return Err(Error::stopped(
                Obstacle::Memory,
                "written out, a position would pass the limit of 2^24 piles",
            ));
        };
        members.extend(std::iter::repeat_n(size, count));
    }
    Ok(members)
}

impl Game {
    /// The variable that stands for one member of the list, which is also the number of single piles.
    pub(crate) fn member(&self) -> usize {
        self.piles.len() - 1
    }

    /// `term for x in piles`, where `term` is written of the member.
    pub(crate) fn over_members(&self, term: &Expr, piles: List) -> List {
        /// No text nests generators so deep, so a formula within cannot capture it.
        const BINDER: usize = 1 << 16;
        let member = Expr::Var(self.member());
        if *term == member {
            return piles;
        }
        List::Generator(Box::new(Generator {
            element: term.rewrite(&|node| (*node == member).then_some(Expr::Bound(BINDER))),
            binder: BINDER,
            name: self.unused_name(["x", "pile"]),
            source: piles,
            condition: Expr::TRUE,
        }))
    }

    /// One of the `wishes` that the game leaves free, or else the first with a number.
    pub(crate) fn unused_name(&self, wishes: [&str; 2]) -> Label {
        let numbered = (1..).map(|number| format!("{}{number}", wishes[0]));
        let mut names = wishes.map(String::from).into_iter().chain(numbered);
        let is_free =
            |name: &String| !self.problem.has_name(name) && !self.constants.contains_key(name);
        Label(names.find(is_free).unwrap_or_default().into())
    }
}
