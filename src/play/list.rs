//! The positions that the moves of a game in the general form lead to.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::walk::{Choice, Site};
use super::{Play, Position, Setting};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::{Fate, Player};
use crate::base::text::plural;
use crate::kernel::expr::{Expr, List, Scope};
use crate::kernel::game::{
    Convention, Game, ListChange, ListMove, ListRules, Selection, State, written_out,
};

type Visit<'a> = &'a mut dyn FnMut(Position) -> ControlFlow<()>;

/// A game in the general form, with the parameters of one case.
#[derive(Clone, Copy)]
pub(crate) struct ListGame<'a> {
    pub game: &'a Game,
    pub rules: &'a ListRules,
    pub case: &'a State,
    /// Whether first lists that differ only in order are taken as one. Of equal neighbours only the first few are then changed.
    pub is_unordered: bool,
}

impl<'a> ListGame<'a> {
    pub fn new(game: &'a Game, rules: &'a ListRules, case: &'a State) -> Self {
        Self {
            game,
            rules,
            case,
            is_unordered: false,
        }
    }

    fn holds(
        &self,
        condition: &Expr,
        key: &str,
        position: &Position,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(holds) = condition.as_bool() {
            return Ok(holds);
        }
        let here = self.game.state_at(self.case, position);
        here.holds(condition, budget)
            .map_err(|error| error.in_evaluation(key, &|| position.brief()))
    }

    pub fn is_legal(&self, position: &Position, budget: &Budget) -> Result<bool> {
        Ok(self.game.negative_pile(position).is_none()
            && self.holds(&self.game.legal, "`where`", position, budget)?)
    }

    /// What the first `end` that holds at `position`, where the names have the values `here`, makes of `mover`.
    fn ended(
        &self,
        here: &State,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<Fate>> {
        for end in &self.rules.ends {
            let holds = here.holds(&end.condition, budget);
            if holds.map_err(|error| error.in_evaluation("`end`", &|| position.brief()))? {
                return Ok(Some(end.result.fate(mover)));
            }
        }
        Ok(None)
    }
}

impl Play for ListGame<'_> {
    type Position = Position;

    fn setting(&self) -> Setting<'_> {
        Setting {
            game: self.game,
            case: Some(self.case),
            is_unordered: self.is_unordered,
        }
    }

    fn own_form(position: Position) -> Position {
        position
    }

    fn each_move(
        &self,
        position: &Position,
        mover: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let here = self.game.state_at(self.case, position);
        if self.ended(&here, position, mover, budget)?.is_some() {
            return Ok(());
        }
        let mut turn = Turn {
            play: *self,
            position,
            here,
            budget,
        };
        for one in &self.rules.moves[mover] {
            let flow = match &one.selection {
                Selection::Any | Selection::Split(_) => turn.one_member(one, visit)?,
                Selection::Some | Selection::Every => turn.several_members(one, visit)?,
                Selection::Indices(changes) => turn.by_index(one, changes, visit)?,
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn last_fate(&self, position: &Position, mover: Player, budget: &Budget) -> Result<Fate> {
        if !self.rules.ends.is_empty()
            && let Some(fate) = self.ended(
                &self.game.state_at(self.case, position),
                position,
                mover,
                budget,
            )?
        {
            return Ok(fate);
        }
        if self.game.convention == Convention::Draw {
            return Ok(Fate::Draws);
        }
        self.holds(
            &self.game.wins_when_stuck(mover),
            "`play`",
            position,
            budget,
        )
        .map(Fate::of)
    }

    fn canonical(&self, mut position: Position) -> Position {
        if self.is_unordered {
            let members = self.game.span_of(0, &position);
            position.0[members].sort_unstable();
        }
        position
    }

    fn piles(position: &Position) -> &[Int] {
        &position.0
    }

    fn heap_bytes(position: &Position) -> usize {
        let piles = position.0.iter();
        16 + piles
            .map(|pile| size_of::<Int>() + pile.heap_bytes())
            .sum::<usize>()
    }
}

/// The moves from one position.
struct Turn<'a> {
    play: ListGame<'a>,
    position: &'a Position,
    /// With the member in view.
    here: State,
    budget: &'a Budget,
}

/// The piles after a move.
#[derive(Clone)]
struct Target<'a> {
    singles: Vec<Int>,
    lists: Vec<Cow<'a, [Int]>>,
}

impl<'a> Turn<'a> {
    fn members(&self, number: usize) -> &'a [Int] {
        self.play.game.members(number, self.position)
    }

    fn look_at(&mut self, index: usize) {
        for field in 0..self.play.rules.fields() {
            self.here.values[self.play.game.singles() + field] = self.members(field)[index].clone();
        }
    }

    /// Shows `play` each choice of the move's names, with all that it leaves but for its selection.
    fn each_choice(
        &self,
        one: &ListMove,
        mut play: impl FnMut(&Chosen<'_>, Target<'a>) -> Result<Choice>,
    ) -> Result<ControlFlow<()>> {
        let game = self.play.game;
        let site = Site {
            values: &self.here.values[..game.width()],
            lists: &self.here.lists,
            brief: &|| self.position.brief(),
        };
        one.base.each_choice(site, self.budget, |scope| {
            let chosen = Chosen {
                scope,
                budget: self.budget,
                blame: &|error| one.base.blame(site, error),
            };
            let results = one.base.results[..game.singles()].iter();
            let mut target = Target {
                singles: results
                    .map(|result| chosen.eval(result))
                    .collect::<Result<_>>()?,
                lists: (0..game.lists().len())
                    .map(|number| self.members(number).into())
                    .collect(),
            };
            for (number, change) in &one.rewrites {
                let list = &mut target.lists[*number];
                match change {
                    ListChange::Whole(whole) => *list = chosen.members(whole)?.into(),
                    ListChange::Indices(changes) if chosen.store(changes, list)? => {}
                    ListChange::Indices(_) => return Ok(Choice::NoMove),
                }
            }
            play(&chosen, target)
        })
    }

    /// Shows `visit` the position that `one` leaves, if it is legal.
    fn offer(&self, one: &ListMove, mut target: Target<'_>, visit: Visit<'_>) -> Result<Choice> {
        let members: usize = target.lists.iter().map(|list| list.len()).sum();
        self.budget.spend(1 + members)?;
        self.expect_lengths(&target)
            .map_err(|error| one.base.blame_at(&|| self.position.brief(), error))?;
        let target = match (&target.singles[..], &mut target.lists[..]) {
            ([], [only]) => Position::flat(std::mem::take(only).into_owned()),
            (singles, lists) => self.play.game.position_with(singles, lists),
        };
        Ok(if self.play.is_legal(&target, self.budget)? {
            visit(target).into()
        } else {
            Choice::NoMove
        })
    }

    fn expect_lengths(&self, target: &Target<'_>) -> Result<()> {
        let game = self.play.game;
        let name = |number: usize| &game.piles[game.singles() + number];
        for (number, list) in game.lists().iter().enumerate() {
            let length = target.lists[number].len();
            if length != target.lists[list.first_field].len() {
                let fields = format!("`{}` and `{}`", name(list.first_field), name(number));
                return Err(
                    Error::input(format!("the fields {fields} get different lengths"))
                        .with_fix("assign all the fields, or replace `any` pile by parts"),
                );
            }
            if list.is_rigid && length != self.members(number).len() {
                let message = format!(
                    "the list's length changes, so `{}` has no one value",
                    list.length
                );
                return Err(Error::input(message).with_fix(format!(
                    "`len({})` is the length at the position in view",
                    name(number)
                )));
            }
        }
        Ok(())
    }

    fn repeats_its_neighbour(&self, index: usize) -> bool {
        self.play.is_unordered && index > 0 && self.members(0)[index] == self.members(0)[index - 1]
    }

    /// The results of the fields of the member in view.
    fn results<'m>(&self, one: &'m ListMove) -> &'m [Expr] {
        &one.base.results[self.play.game.singles()..][..self.play.rules.fields()]
    }

    fn one_member(&mut self, one: &ListMove, visit: Visit<'_>) -> Result<ControlFlow<()>> {
        let results = self.results(one);
        for index in 0..self.members(0).len() {
            if self.repeats_its_neighbour(index) {
                continue;
            }
            self.look_at(index);
            let flow = self.each_choice(one, |chosen, mut target| {
                if let Selection::Split(parts) = &one.selection {
                    for (list, parts) in target
                        .lists
                        .iter_mut()
                        .zip(chosen.parts(parts, results.len())?)
                    {
                        *list = [&list[..index], &parts, &list[index + 1..]].concat().into();
                    }
                } else {
                    for (list, result) in target.lists.iter_mut().zip(results) {
                        list.to_mut()[index] = chosen.eval(result)?;
                    }
                }
                self.offer(one, target, visit)
            })?;
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn several_members(&mut self, one: &ListMove, visit: Visit<'_>) -> Result<ControlFlow<()>> {
        /// What one choice of the names leaves: the other piles, and each member that can change, with its results.
        type Outcome<'a> = (Target<'a>, BTreeMap<usize, Vec<Int>>);
        let (length, lists) = (self.members(0).len(), self.play.game.lists());
        let mut by_choice: BTreeMap<Vec<Int>, Outcome<'_>> = BTreeMap::new();
        for index in 0..length {
            self.look_at(index);
            let _ = self.each_choice(one, |chosen, target| {
                self.budget.spend(64)?;
                let results = self.results(one).iter().map(|result| chosen.eval(result));
                let results: Vec<Int> = results.collect::<Result<_>>()?;
                let is_too_low = |(pile, value): (usize, &Int)| {
                    value.is_negative() && !self.play.game.is_signed(pile)
                };
                if results
                    .iter()
                    .zip(lists)
                    .any(|(result, list)| result.is_negative() && !list.is_signed)
                    || target.singles.iter().enumerate().any(is_too_low)
                {
                    return Ok(Choice::NoMove);
                }
                let names = one
                    .base
                    .ranges
                    .iter()
                    .map(|range| chosen.eval(&Expr::Var(range.variable)));
                let outcome = by_choice
                    .entry(names.collect::<Result<_>>()?)
                    .or_insert((target, BTreeMap::new()));
                outcome.1.insert(index, results);
                Ok(Choice::Move)
            })?;
        }
        for (rest, results) in by_choice.into_values() {
            let indices: Vec<usize> = results.keys().copied().collect();
            let mut is_changed = vec![true; indices.len()];
            let mut goes_on = one.selection == Selection::Some || indices.len() == length;
            while goes_on {
                let mut target = rest.clone();
                for ((index, fields), _) in results.iter().zip(&is_changed).filter(|pair| *pair.1) {
                    for (list, result) in target.lists.iter_mut().zip(fields) {
                        list.to_mut()[*index] = result.clone();
                    }
                }
                if matches!(self.offer(one, target, visit)?, Choice::Enough) {
                    return Ok(ControlFlow::Break(()));
                }
                goes_on =
                    one.selection == Selection::Some && self.next_subset(&indices, &mut is_changed);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Counts down in binary, and returns false on reaching the empty set. A member that repeats its
    /// neighbour is changed only along with that neighbour.
    fn next_subset(&self, indices: &[usize], is_changed: &mut [bool]) -> bool {
        let Some(last) = is_changed.iter().rposition(|&changed| changed) else {
            return false;
        };
        is_changed[last] = false;
        for at in last + 1..is_changed.len() {
            is_changed[at] = is_changed[at - 1] || !self.repeats_its_neighbour(indices[at]);
        }
        is_changed.contains(&true)
    }

    fn by_index(
        &self,
        one: &ListMove,
        changes: &[[Expr; 2]],
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        self.each_choice(one, |chosen, mut target| {
            if !changes.is_empty() && !chosen.store(changes, &mut target.lists[0])? {
                return Ok(Choice::NoMove);
            }
            self.offer(one, target, visit)
        })
    }
}

/// One choice of a move's names.
pub(super) struct Chosen<'a> {
    pub scope: &'a Scope<'a>,
    pub budget: &'a Budget,
    pub blame: &'a dyn Fn(Error) -> Error,
}

impl Chosen<'_> {
    fn eval(&self, expr: &Expr) -> Result<Int> {
        expr.eval_in(self.scope, self.budget).map_err(self.blame)
    }

    fn members(&self, list: &List) -> Result<Vec<Int>> {
        written_out(list.runs(self.scope, self.budget).map_err(self.blame)?)
    }

    /// The parts of a pile with so many `fields`, each with how many times in a row.
    pub fn records(&self, parts: &List, fields: usize) -> Result<Vec<(Vec<Int>, Int)>> {
        let rows = parts.rows(self.scope, self.budget).map_err(self.blame)?;
        match rows.iter().find(|row| row.0.len() != fields) {
            Some((row, _)) => {
                let message = format!(
                    "a part has {}, and a pile has {fields} fields",
                    plural(row.len(), "number")
                );
                Err((self.blame)(Error::input(message)))
            }
            None => Ok(rows),
        }
    }

    /// The same as one list for each field.
    fn parts(&self, parts: &List, fields: usize) -> Result<Vec<Vec<Int>>> {
        if fields == 1 {
            return Ok(vec![self.members(parts)?]);
        }
        let rows = self.records(parts, fields)?;
        let column = |field: usize| {
            rows.iter()
                .map(|(row, count)| (row[field].clone(), count.clone()))
                .collect()
        };
        (0..fields).map(column).map(written_out).collect()
    }

    /// Makes `changes` to `list`. There is no move if two have one index.
    fn store(&self, changes: &[[Expr; 2]], list: &mut Cow<'_, [Int]>) -> Result<bool> {
        let length = list.len();
        let mut indices: Vec<usize> = Vec::new();
        for [index, _] in changes {
            let index = self.eval(index)?;
            let outside = || {
                Error::input(format!(
                    "the index {index} is outside a list of length {length}"
                ))
            };
            indices.push(
                index
                    .index()
                    .filter(|&index| index < length)
                    .ok_or_else(|| (self.blame)(outside()))?,
            );
        }
        if (1..indices.len()).any(|at| indices[..at].contains(&indices[at])) {
            return Ok(false);
        }
        for (index, [_, value]) in indices.into_iter().zip(changes) {
            list.to_mut()[index] = self.eval(value)?;
        }
        Ok(true)
    }
}
