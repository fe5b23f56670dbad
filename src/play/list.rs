//! The positions that the moves of a game on a list lead to.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::walk::{Choice, Site};
use super::{Play, Position};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Scope};
use crate::kernel::game::{Game, ListMove, ListRules, Selection, State, written_out};

type Visit<'a> = &'a mut dyn FnMut(Position) -> ControlFlow<()>;

/// A game on a list, with the parameters of one case.
#[derive(Clone, Copy)]
pub(crate) struct ListGame<'a> {
    pub game: &'a Game,
    pub rules: &'a ListRules,
    pub case: &'a State,
    /// Whether lists that differ only in order are taken as one. Of equal neighbours only the first few are then changed.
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

    pub fn members<'b>(&self, position: &'b Position) -> &'b [Int] {
        self.rules.members(self.game.member(), position)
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
        Ok(!position.0.iter().any(Int::is_negative)
            && self.holds(&self.game.legal, "`where`", position, budget)?)
    }
}

impl Play for ListGame<'_> {
    type Position = Position;

    fn each_move(
        &self,
        position: &Position,
        mover: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let here = self.game.state_at(self.case, position);
        let mut turn = Turn {
            play: *self,
            position,
            members: self.members(position),
            values: here.values[..self.game.width()].to_vec(),
            lists: &here.lists,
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

    fn stuck_mover_wins(
        &self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        self.holds(
            &self.game.wins_when_stuck(mover),
            "`play`",
            position,
            budget,
        )
    }

    fn canonical(&self, mut position: Position) -> Position {
        if self.is_unordered {
            let length = self.members(&position).len();
            position.0[self.rules.place..][..length].sort_unstable();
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
    members: &'a [Int],
    /// Of the single piles, the member in view and the parameters.
    values: Vec<Int>,
    lists: &'a [Arc<[Int]>],

    budget: &'a Budget,
}

impl Turn<'_> {
    /// Shows `play` each choice of the move's names, with the single piles that it leaves.
    fn each_choice(
        &self,
        one: &ListMove,
        mut play: impl FnMut(&Chosen<'_>, Vec<Int>) -> Result<Choice>,
    ) -> Result<ControlFlow<()>> {
        let site = Site {
            values: &self.values,
            lists: self.lists,
            brief: &|| self.position.brief(),
        };
        one.base.each_choice(site, self.budget, |scope| {
            let chosen = Chosen {
                scope,
                budget: self.budget,
                blame: &|error| one.base.blame(site, error),
            };
            let results = one.base.results[..self.play.game.member()].iter();
            let singles: Vec<Int> = results
                .map(|result| chosen.eval(result))
                .collect::<Result<_>>()?;
            play(&chosen, singles)
        })
    }

    /// Shows `visit` the position with these piles, if it is legal.
    fn offer(&self, singles: Vec<Int>, members: Vec<Int>, visit: Visit<'_>) -> Result<Choice> {
        self.budget.spend(1 + members.len())?;
        let target = match singles.is_empty() {
            true => Position(members),
            false => self.play.rules.position(&singles, &members),
        };
        Ok(if self.play.is_legal(&target, self.budget)? {
            visit(target).into()
        } else {
            Choice::NoMove
        })
    }

    fn repeats_its_neighbour(&self, index: usize) -> bool {
        self.play.is_unordered && index > 0 && self.members[index] == self.members[index - 1]
    }

    fn one_member(&mut self, one: &ListMove, visit: Visit<'_>) -> Result<ControlFlow<()>> {
        let members = self.members;
        let member = self.play.game.member();
        for index in 0..members.len() {
            if self.repeats_its_neighbour(index) {
                continue;
            }
            self.values[member] = members[index].clone();
            let flow = self.each_choice(one, |chosen, singles| {
                let parts = match &one.selection {
                    Selection::Split(parts) => written_out(
                        parts
                            .runs(chosen.scope, self.budget)
                            .map_err(chosen.blame)?,
                    )?,
                    _ => vec![chosen.eval(&one.base.results[member])?],
                };
                self.offer(
                    singles,
                    [&members[..index], &parts, &members[index + 1..]].concat(),
                    visit,
                )
            })?;
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn several_members(&mut self, one: &ListMove, visit: Visit<'_>) -> Result<ControlFlow<()>> {
        /// What one choice of the names leaves: the single piles, and each member that can change, with its result.
        type Outcome = (Vec<Int>, BTreeMap<usize, Int>);
        let members = self.members;
        let member = self.play.game.member();
        let mut by_choice: BTreeMap<Vec<Int>, Outcome> = BTreeMap::new();
        for (index, pile) in members.iter().enumerate() {
            self.values[member] = pile.clone();
            let _ = self.each_choice(one, |chosen, singles| {
                self.budget.spend(64)?;
                let result = chosen.eval(&one.base.results[member])?;
                if result.is_negative() || singles.iter().any(Int::is_negative) {
                    return Ok(Choice::NoMove);
                }
                let names = one
                    .base
                    .ranges
                    .iter()
                    .map(|range| chosen.eval(&Expr::Var(range.variable)));
                let outcome = by_choice
                    .entry(names.collect::<Result<_>>()?)
                    .or_insert((singles, BTreeMap::new()));
                outcome.1.insert(index, result);
                Ok(Choice::Move)
            })?;
        }
        for (singles, results) in by_choice.into_values() {
            let results: Vec<(usize, Int)> = results.into_iter().collect();
            let mut is_changed = vec![true; results.len()];
            let mut goes_on = one.selection == Selection::Some || results.len() == members.len();
            while goes_on {
                let mut changed = members.to_vec();
                for ((index, result), _) in results.iter().zip(&is_changed).filter(|pair| *pair.1) {
                    changed[*index] = result.clone();
                }
                if matches!(self.offer(singles.clone(), changed, visit)?, Choice::Enough) {
                    return Ok(ControlFlow::Break(()));
                }
                goes_on =
                    one.selection == Selection::Some && self.next_subset(&results, &mut is_changed);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Counts down in binary, and returns false on reaching the empty set. A member that repeats its
    /// neighbour is changed only along with that neighbour.
    fn next_subset(&self, results: &[(usize, Int)], is_changed: &mut [bool]) -> bool {
        let Some(last) = is_changed.iter().rposition(|&changed| changed) else {
            return false;
        };
        is_changed[last] = false;
        for at in last + 1..is_changed.len() {
            is_changed[at] = is_changed[at - 1] || !self.repeats_its_neighbour(results[at].0);
        }
        is_changed.contains(&true)
    }

    fn by_index(
        &self,
        one: &ListMove,
        changes: &[[Expr; 2]],
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        let length = self.members.len();
        self.each_choice(one, |chosen, singles| {
            let mut indices: Vec<usize> = Vec::new();
            for [index, _] in changes {
                let index = chosen.eval(index)?;
                let outside = || {
                    Error::input(format!(
                        "the index {index} is outside a list of length {length}"
                    ))
                };
                indices.push(
                    index
                        .index()
                        .filter(|&index| index < length)
                        .ok_or_else(|| (chosen.blame)(outside()))?,
                );
            }
            if (1..indices.len()).any(|at| indices[..at].contains(&indices[at])) {
                return Ok(Choice::NoMove);
            }
            let mut members = self.members.to_vec();
            for (index, [_, value]) in indices.into_iter().zip(changes) {
                members[index] = chosen.eval(value)?;
            }
            self.offer(singles, members, visit)
        })
    }
}

/// One choice of a move's names.
struct Chosen<'a> {
    scope: &'a Scope<'a>,
    budget: &'a Budget,
    blame: &'a dyn Fn(Error) -> Error,
}

impl Chosen<'_> {
    fn eval(&self, expr: &Expr) -> Result<Int> {
        expr.eval_in(self.scope, self.budget).map_err(self.blame)
    }
}
