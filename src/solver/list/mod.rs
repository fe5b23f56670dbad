//! The winner and the winning moves of a game on a list of piles, from the best source there is.

mod options;
mod ruled;
#[cfg(test)]
mod ruled_tests;
mod sum;
#[cfg(test)]
mod tests;
mod values;
mod view;
mod winning;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use self::ruled::RuleSolver;
use self::sum::SumSolver;
use super::Piles;
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::find;
use crate::kernel::Theorem;
use crate::kernel::game::{Game, ListPosition, ListRules, State, Sum};
use crate::kernel::grundy::KnownValues;
use crate::kernel::lists::ListRule;
use crate::play::ListGame;
use crate::table::ListSearch;

/// A search of so many steps is tried before a rule is looked for.
const BRIEF_SEARCH: u64 = 2_000_000;
/// After so many searches, a rule is worth a glance.
const MANY_SEARCHES: usize = 200;
const GLANCE: u64 = 60_000_000;

/// How hard a rule over the list was looked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    None,
    Glance,
    Full,
}

pub(crate) struct ListSolver {
    game: Game,
    rules: Arc<ListRules>,
    /// The latest case. Only its parameters matter.
    case: State,
    pub time_limit: Duration,
    search: ListSearch,
    /// Answers in place of the search, if the game is a sum.
    sum: Option<SumSolver>,
    /// Does so for any other game, once its rule is proved.
    ruled: Option<RuleSolver>,
    effort: Effort,
    searches: usize,
}

impl ListSolver {
    /// A solver, if the game has a list of piles.
    pub fn new(game: &Game, time_limit: Duration) -> Option<Self> {
        Some(Self {
            rules: game.list.clone()?,
            game: game.clone(),
            case: game.problem.blank_case(),
            time_limit,
            search: ListSearch::default(),
            sum: Sum::of(game).ok().map(SumSolver::new),
            ruled: None,
            effort: Effort::None,
            searches: 0,
        })
    }

    /// Spares it the search for a sum's rule.
    pub fn learn(&mut self, known: Option<KnownValues>) {
        if let Some(sum) = &mut self.sum {
            sum.general = Some(known);
        }
    }

    /// Spares it the search for the rule of a game that is no sum.
    pub fn learn_rule(&mut self, theorem: Option<Theorem<ListRule>>, budget: &Budget) {
        self.effort = Effort::Full;
        self.ruled = theorem.and_then(|theorem| RuleSolver::new(theorem, budget).ok());
    }

    /// The proved rule that decides `position`, if one is known or found in a moment.
    pub fn rule_at(
        &mut self,
        position: &ListPosition,
        budget: &Budget,
    ) -> Option<&Theorem<ListRule>> {
        self.look_for_rule(Effort::Glance, budget);
        let (ruled, _) = self.ruled_at(position, budget)?;
        Some(&ruled.theorem)
    }

    fn look_for_rule(&mut self, effort: Effort, budget: &Budget) {
        if self.sum.is_some() || self.ruled.is_some() || self.effort >= effort {
            return;
        }
        let share = match effort {
            Effort::Full => budget.share(0.6),
            _ => budget.share(0.5).at_most(GLANCE),
        };
        let theorem = find::lists::solve(&self.game, &share);
        self.learn_rule(theorem.ok(), budget);
        self.effort = effort;
    }

    /// The rule's solver, if it speaks of `position`, and the case as it stands there.
    fn ruled_at(&self, position: &ListPosition, budget: &Budget) -> Option<(&RuleSolver, State)> {
        let ruled = self.ruled.as_ref()?;
        let here = self.play().at(position);
        ruled.covers(&here, budget).then_some((ruled, here))
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn play(&self) -> ListGame<'_> {
        ListGame {
            game: &self.game,
            rules: &self.rules,
            case: &self.case,
        }
    }

    pub fn position(&self, piles: &Piles) -> ListPosition {
        self.rules.position(self.game.member(), &piles.0)
    }

    pub fn piles(&self, position: &ListPosition) -> Piles {
        Piles(self.rules.flat(position))
    }

    pub fn expect_legal(&self, position: &ListPosition, budget: &Budget) -> Result<()> {
        if self.play().is_legal(position, budget)? {
            return Ok(());
        }
        Err(self.game.illegal(&self.play().brief(position)))
    }

    /// Takes the parameters of `case` for the questions that follow.
    pub fn enter(&mut self, case: &State) {
        let numbers = self.game.piles.len()..self.game.width();
        let same_list = |list: usize| case.lists[list] == self.case.lists[list];
        if case.values[numbers.clone()] != self.case.values[numbers]
            || !self.game.list_parameter().is_none_or(same_list)
        {
            self.search = ListSearch::default();
            self.sum.iter_mut().for_each(SumSolver::forget);
            self.case = case.clone();
        }
    }

    /// Whether `first` wins a case that is complete and within the limits. An illegal start is an error.
    pub fn wins_case(&mut self, case: &State, first: Player, budget: &Budget) -> Result<bool> {
        if let Some(xor) = self.xor_of_case(case, budget)? {
            return Ok(!xor.is_zero());
        }
        let position = self.game.list_position_of(&self.rules, case, budget)?;
        self.expect_legal(&position, budget)?;
        self.wins(&position, first, budget)
    }

    /// The xor of the starting piles' Grundy values, if the game is a sum and there are piles, all legal.
    /// It takes the case's parameters for the questions that follow.
    pub fn xor_of_case(&mut self, case: &State, budget: &Budget) -> Result<Option<Int>> {
        self.enter(case);
        let Some(sum) = &mut self.sum else {
            return Ok(None);
        };
        if self.rules.start.is_none() {
            let piles = &case.lists[self.rules.id];
            let is_plain = !piles.is_empty() && sum.are_legal(case, &piles[..], budget);
            return is_plain.then(|| sum.xor(case, piles, budget)).transpose();
        }
        let runs = self.rules.starting_runs(case, budget)?;
        let is_plain =
            !runs.is_empty() && sum.are_legal(case, runs.iter().map(|run| &run.0), budget);
        is_plain
            .then(|| sum.xor_of_runs(case, runs, budget))
            .transpose()
    }

    /// In a sum, one pile of a smaller value that a move leaves of `pile`, if that is soon found.
    pub fn smaller_worth(&mut self, pile: &Int, wanted: &Int, budget: &Budget) -> Option<Int> {
        const STEPS: u64 = 50_000_000;
        let budget = budget.at_most(STEPS);
        let values = self.sum.as_mut()?.values(&self.case, &budget).ok()?;
        values
            .value(pile, &budget)
            .ok()
            .filter(|value| wanted < value)?;
        match &values.options_worth(pile, wanted, 1, &budget).ok()?.pop()?[..] {
            [(part, count)] if *count == Int::ONE => Some(part.clone()),
            _ => None,
        }
    }

    /// A list that a winning move leaves of the start of `case`, if a known rule over the list gives one.
    pub fn move_by_rule(
        &mut self,
        case: &State,
        mover: Player,
        budget: &Budget,
    ) -> Option<Vec<Int>> {
        self.ruled.as_ref()?;
        self.enter(case);
        let position = self.game.list_position_of(&self.rules, case, budget).ok()?;
        let (ruled, here) = self.ruled_at(&position, budget)?;
        ruled.winning_moves(&here, mover, 1, budget).ok()?.pop()
    }

    /// Each pile's Grundy value, if the game is a sum, and the rule that gave them if one did.
    pub fn values(
        &mut self,
        position: &ListPosition,
        budget: &Budget,
    ) -> Result<Option<(Vec<Int>, Option<KnownValues>)>> {
        let Some(sum) = &mut self.sum else {
            return Ok(None);
        };
        let values = sum.values(&self.case, budget)?;
        let each: Result<Vec<Int>> = position
            .members
            .iter()
            .map(|pile| values.value(pile, budget))
            .collect();
        Ok(Some((each?, values.known.clone())))
    }

    pub fn wins(
        &mut self,
        position: &ListPosition,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(sum) = &mut self.sum {
            return Ok(!sum.xor(&self.case, &position.members, budget)?.is_zero());
        }
        self.searches += 1;
        if self.searches > MANY_SEARCHES {
            self.look_for_rule(Effort::Glance, budget);
        }
        if self.ruled.is_none() && self.effort < Effort::Full {
            match self.searched(position, mover, &budget.at_most(BRIEF_SEARCH)) {
                Err(error) if error.is_undecided() && !self.search.met_cycle => {
                    self.look_for_rule(Effort::Full, budget)
                }
                settled => return settled,
            }
        }
        match self.ruled_at(position, budget) {
            Some((ruled, here)) => ruled.wins(&here, mover, budget),
            None => self.searched(position, mover, budget),
        }
    }

    fn searched(
        &mut self,
        position: &ListPosition,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let play = ListGame {
            game: &self.game,
            rules: &self.rules,
            case: &self.case,
        };
        self.search
            .wins(play, position, mover, budget)
            .map_err(|error| {
                if error.is_undecided() && !self.search.met_cycle {
                    error.at(format!(
                        "{} is out of reach without a proved rule",
                        play.brief(position)
                    ))
                } else {
                    error
                }
            })
    }

    /// Up to `limit` distinct targets of `mover`; only those that win if `winning`.
    pub fn moves(
        &mut self,
        position: &ListPosition,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<ListPosition>> {
        if !winning {
            return Ok(self
                .walk(position, mover, limit, budget)?
                .into_iter()
                .collect());
        }
        if !self.wins(position, mover, budget)? {
            return Ok(Vec::new());
        }
        let lists = if let Some(sum) = &mut self.sum {
            sum.winning_moves(&self.case, &position.members, limit, budget)?
        } else if let Some((ruled, here)) = self.ruled_at(position, budget) {
            ruled.winning_moves(&here, mover, limit, budget)?
        } else {
            return self.searched_moves(position, mover, limit, budget);
        };
        let position = |piles: &Vec<Int>| self.rules.position(0, piles);
        Ok(lists.iter().map(position).collect())
    }

    /// Up to `limit` winning targets, by trying each move.
    fn searched_moves(
        &mut self,
        position: &ListPosition,
        mover: Player,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<ListPosition>> {
        let mut found: Vec<ListPosition> = Vec::new();
        for target in self.walk(position, mover, usize::MAX, budget)? {
            if found.len() < limit && !self.wins(&target, mover.opponent(), budget)? {
                found.push(target);
            }
        }
        Ok(found)
    }

    pub fn is_move(
        &mut self,
        from: &ListPosition,
        mover: Player,
        to: &ListPosition,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(sum) = &mut self.sum {
            return sum.is_move(&self.case, &from.members, &to.members, budget);
        }
        if let Some((ruled, here)) = self.ruled_at(from, budget) {
            return ruled.is_move(&here, mover, &to.members, budget);
        }
        let mut is_found = false;
        self.play()
            .each_move(from, mover, false, budget, &mut |target| {
                is_found = target == *to;
                if is_found {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        Ok(is_found)
    }

    /// The first `limit` distinct targets that the moves give.
    fn walk(
        &self,
        position: &ListPosition,
        mover: Player,
        limit: usize,
        budget: &Budget,
    ) -> Result<BTreeSet<ListPosition>> {
        let room = budget::MEMORY / 4 / (100 + size_of::<Int>() * position.members.len());
        let mut targets: BTreeSet<ListPosition> = BTreeSet::new();
        self.play()
            .each_move(position, mover, false, budget, &mut |target| {
                targets.insert(target);
                if targets.len() < limit.min(room) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
        if targets.len() < room || limit <= room {
            Ok(targets)
        } else {
            Err(budget::out_of_memory("listing the moves"))
        }
    }
}
