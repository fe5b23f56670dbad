//! A list that is no sum: by a proved rule over it, or else by a search.

mod ruled;
mod subsets;
#[cfg(test)]
mod tests;
mod winning;

use self::ruled::RuleSolver;
use super::patience::Patience;
use super::walk;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find;
use crate::kernel::Theorem;
use crate::kernel::game::{Game, ListRules, State};
use crate::kernel::lists::ListRule;
use crate::play::{ListGame, Position};
use crate::table::Search;

/// A search of so many steps is tried before a rule is looked for.
const BRIEF_SEARCH: u64 = 300_000;
/// About the steps that it takes to start one.
const SET_UP: u64 = 500;
/// The steps of a brief look for a rule.
const GLANCE: u64 = 60_000_000;
/// A search is not expected to get through more than two to this power of positions.
const MAX_POSITION_BITS: f64 = 26.0;

pub(super) struct ListSolver {
    is_impartial: bool,
    ignores_order: bool,
    /// For the latest parameters.
    search: Search,
    ruled: Option<RuleSolver>,
    patience: Patience,
}

impl ListSolver {
    pub fn new(game: &Game, rules: &ListRules) -> Self {
        let mut patience = Patience::default();
        // No rule is to be had of any other game.
        if game.plain_list().is_err() {
            patience.look_with(u64::MAX);
        }
        Self {
            is_impartial: game.is_impartial(),
            ignores_order: game.ignores_order(rules),
            search: Search::new(game.is_impartial()),
            ruled: None,
            patience,
        }
    }

    /// The next case has other parameters.
    pub fn forget(&mut self) {
        self.search = Search::new(self.is_impartial);
    }

    /// Spares it the search for the rule.
    pub fn learn(&mut self, theorem: Option<Theorem<ListRule>>, budget: &Budget) {
        self.patience.look_with(u64::MAX);
        self.ruled = theorem.and_then(|theorem| RuleSolver::new(theorem, budget).ok());
    }

    /// The proved rule that decides `position`, if one is known or found in a moment.
    pub fn rule_at(
        &mut self,
        play: ListGame<'_>,
        position: &Position,
        budget: &Budget,
    ) -> Option<&Theorem<ListRule>> {
        let steps = self.patience.look_with(GLANCE);
        self.look_for_rule(play.game, steps, budget);
        Some(&self.ruled_at(play, position, budget)?.0.theorem)
    }

    fn look_for_rule(&mut self, game: &Game, steps: Option<u64>, budget: &Budget) {
        if let Some(steps) = steps
            && let Ok(theorem) = find::lists::solve(game, &budget.share(0.6).at_most(steps))
        {
            self.learn(Some(theorem), budget);
        }
    }

    /// Whether a search is likely to be hopeless, going by how many lists have no larger members.
    fn is_vast(&self, position: &Position) -> bool {
        let size = |pile: &Int| {
            pile.small()
                .map_or(f64::MAX, |pile| pile.unsigned_abs() as f64 + 1.0)
        };
        let in_order: f64 = position.0.iter().map(|pile| size(pile).log2()).sum();
        let largest = position.0.iter().map(size).fold(1.0, f64::max);
        let in_any_order =
            (1..=position.0.len()).map(|count| ((largest + count as f64) / count as f64).log2());
        in_order > MAX_POSITION_BITS
            && (!self.ignores_order || in_any_order.sum::<f64>() > MAX_POSITION_BITS)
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
        let mut steps = BRIEF_SEARCH;
        while !self.patience.is_over() {
            let before = budget.spent();
            let searched = (self.search).wins(&play, position, mover, &budget.at_most(steps));
            self.patience.add_work(SET_UP + budget.spent() - before);
            let is_hopeless = match searched.as_ref().map_err(Error::obstacle) {
                Err(Some(Obstacle::Steps)) => budget.left() < 2 * steps || self.is_vast(position),
                Err(Some(Obstacle::Cycle) | None) => return searched,
                Err(_) => true,
                Ok(_) => false,
            };
            let look = self.patience.due(if is_hopeless { u64::MAX } else { 0 });
            self.look_for_rule(play.game, look, budget);
            if searched.is_ok() {
                return searched;
            }
            steps = self.patience.until_due();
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
        if let Some((ruled, here)) = self.ruled_at(play, position, budget)
            && ruled.knows_the_moves(&here, budget)
        {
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
            Some((ruled, here)) if ruled.knows_the_moves(&here, budget) => {
                ruled.is_move(&here, mover, &to.0, budget)
            }
            _ => walk::is_move(&play, from, mover, to, budget),
        }
    }
}
