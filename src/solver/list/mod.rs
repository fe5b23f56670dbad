//! A list that is no sum: by a proved rule over it, or else by a search.

mod ruled;
mod subsets;
#[cfg(test)]
mod tests;
mod winning;

use self::ruled::RuleSolver;
use super::walk;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find;
use crate::kernel::Theorem;
use crate::kernel::game::{Game, ListRules, State};
use crate::kernel::lists::ListRule;
use crate::play::{ListGame, Position};
use crate::table::Search;

/// A search of so many steps is tried before a rule is looked for.
const BRIEF_SEARCH: u64 = 2_000_000;
/// After so many searches, a rule is worth a brief search of so many steps.
const MANY_SEARCHES: usize = 200;
const GLANCE: u64 = 60_000_000;

/// How hard a rule was looked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    None,
    Brief,
    Full,
}

pub(super) struct ListSolver {
    is_impartial: bool,
    ignores_order: bool,
    /// For the latest parameters.
    search: Search<Position>,
    ruled: Option<RuleSolver>,
    effort: Effort,
    searches: usize,
}

impl ListSolver {
    pub fn new(game: &Game, rules: &ListRules) -> Self {
        Self {
            is_impartial: game.is_impartial(),
            ignores_order: game.ignores_order(rules),
            search: Search::new(game.is_impartial()),
            ruled: None,
            // No rule is to be had of any other game.
            effort: if game.plain_list().is_ok() {
                Effort::None
            } else {
                Effort::Full
            },
            searches: 0,
        }
    }

    /// The next case has other parameters.
    pub fn forget(&mut self) {
        self.search = Search::new(self.is_impartial);
    }

    /// Spares it the search for the rule.
    pub fn learn(&mut self, theorem: Option<Theorem<ListRule>>, budget: &Budget) {
        self.effort = Effort::Full;
        self.ruled = theorem.and_then(|theorem| RuleSolver::new(theorem, budget).ok());
    }

    /// The proved rule that decides `position`, if one is known or found in a moment.
    pub fn rule_at(
        &mut self,
        play: ListGame<'_>,
        position: &Position,
        budget: &Budget,
    ) -> Option<&Theorem<ListRule>> {
        self.look_for_rule(play.game, Effort::Brief, budget);
        Some(&self.ruled_at(play, position, budget)?.0.theorem)
    }

    fn look_for_rule(&mut self, game: &Game, effort: Effort, budget: &Budget) {
        if self.ruled.is_some() || self.effort >= effort {
            return;
        }
        let share = match effort {
            Effort::Full => budget.share(0.6),
            _ => budget.share(0.5).at_most(GLANCE),
        };
        self.learn(find::lists::solve(game, &share).ok(), budget);
        self.effort = effort;
    }

    /// The rule's solver, if it speaks of `here`.
    pub fn ruled(&self, here: &State, budget: &Budget) -> Option<&RuleSolver> {
        self.ruled
            .as_ref()
            .filter(|ruled| ruled.covers(here, budget))
    }

    /// The same for a position, with the state there.
    fn ruled_at(
        &self,
        play: ListGame<'_>,
        position: &Position,
        budget: &Budget,
    ) -> Option<(&RuleSolver, State)> {
        self.ruled.as_ref()?;
        let here = play.game.state_at(play.case, position);
        Some((self.ruled(&here, budget)?, here))
    }

    pub fn has_a_rule(&self) -> bool {
        self.ruled.is_some()
    }

    pub fn wins(
        &mut self,
        play: ListGame<'_>,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let play = ListGame {
            is_unordered: self.ignores_order,
            ..play
        };
        self.searches += 1;
        if self.searches > MANY_SEARCHES {
            self.look_for_rule(play.game, Effort::Brief, budget);
        }
        if self.ruled.is_none() && self.effort < Effort::Full {
            match self
                .search
                .wins(&play, position, mover, &budget.at_most(BRIEF_SEARCH))
            {
                Err(error) if error.obstacle().is_some_and(|own| own != Obstacle::Cycle) => {
                    self.look_for_rule(play.game, Effort::Full, budget)
                }
                settled => return settled,
            }
        }
        if let Some((ruled, here)) = self.ruled_at(play, position, budget) {
            return ruled.wins(&here, mover, budget);
        }
        let searched = self.search.wins(&play, position, mover, budget);
        searched.map_err(|error| walk::out_of_reach(error, &position.0))
    }

    /// Up to `limit` distinct targets that win, from a position that `mover` wins.
    pub fn winning_moves(
        &mut self,
        play: ListGame<'_>,
        position: &Position,
        mover: Player,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        if let Some((ruled, here)) = self.ruled_at(play, position, budget) {
            let lists = ruled.winning_moves(&here, mover, limit, budget)?;
            return Ok(lists.into_iter().map(Position::flat).collect());
        }
        let mut found: Vec<Position> = Vec::new();
        for target in walk::targets(&play, position, mover, usize::MAX, budget)? {
            if found.len() < limit && !self.wins(play, &target, mover.opponent(), budget)? {
                found.push(target);
            }
        }
        Ok(found)
    }

    pub fn is_move(
        &self,
        play: ListGame<'_>,
        from: &Position,
        mover: Player,
        to: &Position,
        budget: &Budget,
    ) -> Result<bool> {
        match self.ruled_at(play, from, budget) {
            Some((ruled, here)) => ruled.is_move(&here, mover, &to.0, budget),
            None => walk::is_move(&play, from, mover, to, budget),
        }
    }
}
