//! The general form of a game: lists of piles, single piles beside them, and ends.
//!
//! The game's `piles` are the single piles and then the lists' names. As a variable, such a name
//! stands for the member that a move is looking at, so the moves are ordinary [`Move`]s, each with a
//! [`Selection`] that says which members it changes. The whole list is the list number `id`.

use std::sync::Arc;

use super::{End, EndResult, Game, Move, Range, State, Values};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Generator, Label, List, Op, Scope, TermRef};

/// The most piles in a position that is written out.
pub(crate) const MAX_MEMBERS: usize = 1 << 24;

#[derive(Clone, Debug, Default)]
pub(crate) struct ListRules {
    /// In the order of `piles`. There are none where it is for some other reason that no table holds the game.
    pub lists: Vec<PileList>,
    /// The single piles that may be negative.
    pub signed: Vec<usize>,
    pub moves: [Vec<ListMove>; 2],
    pub ends: Vec<End>,
    pub has_draws: bool,
    /// The digits of the octal code that the moves were made from, the one before the point first.
    pub octal: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub(crate) struct PileList {
    /// Its number among a case's lists; or past them, if `start` works it out.
    pub id: usize,
    /// Its length as `piles` has it: a name or a number.
    pub length: String,
    /// Whether play reads that name, which then must keep its value.
    pub is_rigid: bool,
    pub is_signed: bool,
    pub start: Option<List>,
    /// How many single piles stand before it in a position.
    pub place: usize,
    /// The number of the list that holds the first field of the same piles. Without fields, its own.
    pub first_field: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListMove {
    pub base: Move,
    /// Of the members of the first list, and of its other fields.
    pub selection: Selection,
    /// What else becomes of lists, each by its place in [`ListRules::lists`].
    pub rewrites: Vec<(usize, ListChange)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ListChange {
    Whole(List),
    /// As in [`Selection::Indices`].
    Indices(Vec<[Expr; 2]>),
}

impl From<Move> for ListMove {
    /// A move of single piles alone.
    fn from(base: Move) -> Self {
        Self::new(base, Selection::Indices(Vec::new()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Selection {
    /// One member becomes its result.
    Any,
    /// One member is replaced by these parts. With fields, each part is a list of them.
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
    pub fn new(base: Move, selection: Selection) -> Self {
        Self {
            base,
            selection,
            rewrites: Vec::new(),
        }
    }

    /// Every number and list that stands directly in it.
    pub fn terms(&self) -> Vec<TermRef<'_>> {
        let base = &self.base;
        let mut numbers: Vec<&Expr> = base.results.iter().chain([&base.condition]).collect();
        let mut lists: Vec<&List> = Vec::new();
        for range in &base.ranges {
            match &range.values {
                Values::List(list) => lists.push(list),
                _ => numbers.extend(range.expressions()),
            }
        }
        match &self.selection {
            Selection::Split(parts) => lists.push(parts),
            Selection::Indices(changes) => numbers.extend(changes.iter().flatten()),
            _ => {}
        }
        for (_, change) in &self.rewrites {
            match change {
                ListChange::Whole(list) => lists.push(list),
                ListChange::Indices(changes) => numbers.extend(changes.iter().flatten()),
            }
        }
        numbers
            .into_iter()
            .map(TermRef::Number)
            .chain(lists.into_iter().map(TermRef::List))
            .collect()
    }

    /// The expressions of its base and its selection.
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
        self.terms().into_iter().any(|term| match term {
            TermRef::Number(expr) => expr.reads_list(|index| index == id),
            TermRef::List(list) => list.reads_list(|index| index == id),
        })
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
                moves.push(Self::new(
                    Move {
                        condition,
                        ..plain.clone()
                    },
                    Selection::Split(List::Items(Vec::new())),
                ));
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
                moves.push(Self::new(base, Selection::Any));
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
                moves.push(Self::new(base, Selection::Split(parts)));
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
                .map(|one| (one.base.meaning(), &one.selection, &one.rewrites));
            all.collect::<std::collections::BTreeSet<_>>()
        };
        meanings(Player::Left) == meanings(Player::Right)
    }

    /// How many lists hold the fields of the piles that a selection picks from.
    pub fn fields(&self) -> usize {
        self.lists
            .iter()
            .filter(|list| list.first_field == 0)
            .count()
    }
}

impl PileList {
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
        match runs
            .iter()
            .find(|run| run.0.is_negative() && !self.is_signed)
        {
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
    /// The lists of piles.
    pub(crate) fn lists(&self) -> &[PileList] {
        self.list.as_ref().map_or(&[], |rules| &rules.lists)
    }

    /// How many piles are no list.
    pub(crate) fn singles(&self) -> usize {
        self.piles.len() - self.lists().len()
    }

    /// The variable that stands for one member of the first list, or for the one pile of a sum's heap.
    pub(crate) fn member(&self) -> usize {
        self.piles.len() - self.lists().len().max(1)
    }

    /// The game's `piles`, in the order in which it declares them.
    pub(crate) fn declared_order(&self) -> Vec<usize> {
        let mut piles: Vec<usize> = (0..self.singles()).collect();
        for (number, list) in self.lists().iter().enumerate() {
            piles.insert(list.place + number, self.singles() + number);
        }
        piles
    }

    /// The list of piles with this number, as an expression.
    pub(crate) fn whole_list(&self, number: usize) -> List {
        let name = self.piles[self.singles() + number].as_str();
        List::Var(self.lists()[number].id, Label(name.into()))
    }

    /// Whether a single pile, or the members of a list, may be negative.
    pub(crate) fn is_signed(&self, pile: usize) -> bool {
        self.list
            .as_ref()
            .is_some_and(|rules| match pile.checked_sub(self.singles()) {
                Some(number) => rules.lists[number].is_signed,
                None => rules.signed.contains(&pile),
            })
    }

    pub(crate) fn has_signed_piles(&self) -> bool {
        (0..self.piles.len()).any(|pile| self.is_signed(pile))
    }

    /// The game's one list, if it has nothing else that the provers and finders for lists cannot take.
    pub(crate) fn plain_list(&self) -> Result<&PileList> {
        let mut moves = self
            .list
            .iter()
            .flat_map(|rules| rules.moves.iter().flatten());
        let obstacle = match self.lists() {
            _ if self.has_draws()
                || self.ends().iter().any(|end| end.result == EndResult::Draw) =>
            {
                "a game that can be drawn"
            }
            _ if self.has_signed_piles() => "piles that may be negative",
            _ if !self.has_few_parameters() => "more than three parameters, or two that are lists",
            [] => "more than four single piles",
            _ if moves.any(|one| matches!(one.rewrites[..], [(_, ListChange::Whole(_)), ..])) => {
                "a move that assigns a whole list"
            }
            [only] => return Ok(only),
            _ => "several lists of piles, or piles with fields",
        };
        Err(Error::stopped(
            Obstacle::Outside,
            format!("no proof covers {obstacle}"),
        ))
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
        let is_free = |name: &String| {
            !self.problem.has_name(name)
                && !self.constants.contains_key(name)
                && self.definitions.iter().all(|own| own.name != *name)
        };
        Label(names.find(is_free).unwrap_or_default().into())
    }
}
