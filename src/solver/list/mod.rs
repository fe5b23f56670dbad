//! The winner and the winning moves of a game on a list of piles, from the best source there is.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::Piles;
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::{Case, Game, ListGame, ListPosition, ListRules};
use crate::table::ListSearch;

pub(crate) struct ListSolver {
    game: Game,
    rules: Arc<ListRules>,
    /// The latest case. Only its parameters matter.
    case: Case,
    pub time_limit: Duration,
    search: ListSearch,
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
        })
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
    pub fn enter(&mut self, case: &Case) {
        let numbers = self.game.piles.len()..self.game.width();
        let same_list = |list: usize| case.lists[list] == self.case.lists[list];
        if case.values[numbers.clone()] != self.case.values[numbers]
            || !self.game.list_parameter().is_none_or(same_list)
        {
            self.search = ListSearch::default();
            self.case = case.clone();
        }
    }

    /// Whether `first` wins a case that is complete and within the limits. An illegal start is an error.
    pub fn wins_case(&mut self, case: &Case, first: Player, budget: &Budget) -> Result<bool> {
        self.enter(case);
        let position = self.game.list_position_of(&self.rules, case, budget)?;
        self.expect_legal(&position, budget)?;
        self.wins(&position, first, budget)
    }

    pub fn wins(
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
        let mut found: Vec<ListPosition> = Vec::new();
        if self.wins(position, mover, budget)? {
            for target in self.walk(position, mover, usize::MAX, budget)? {
                if found.len() < limit && !self.wins(&target, mover.opponent(), budget)? {
                    found.push(target);
                }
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
