//! Single piles without parameters: by a rule, a table or a search, whichever is cheapest.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{targets, walk};
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find::{self, Solved};
use crate::kernel::Claim;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Point};
use crate::table::{LastMove, Search, Table, volume};

/// Steps that take some tens of milliseconds.
const BRIEF: u64 = 3_000_000;
/// The steps of a brief search for a rule.
const GLANCE: u64 = 20_000_000;
/// After this many searches, the cases are many and a table is likely to pay.
const MANY_SEARCHES: usize = 256;

/// The ways to an answer. They are tried cheapest first, so that small cases never wait for a rule.
#[derive(Clone, Copy)]
enum Attempt {
    /// A table of at most so many cells and steps.
    Table {
        cells: usize,
        steps: u64,
    },
    BriefRule,
    BriefSearch,
    /// For a game whose second pile only remembers the last move.
    LastMove,
    Rule,
}

/// Which targets are asked for.
#[derive(Clone, Copy)]
enum TargetKind<'a> {
    Any,
    Winning,
    Only(&'a Point),
}

/// Places in [`ATTEMPTS`].
const BRIEF_RULE: usize = 1;
const MEDIUM_TABLE: usize = 4;

const ATTEMPTS: [Attempt; 7] = [
    Attempt::Table {
        cells: 1 << 16,
        steps: BRIEF,
    },
    Attempt::BriefRule,
    Attempt::BriefSearch,
    Attempt::LastMove,
    Attempt::Table {
        cells: 1 << 25,
        steps: 20 * BRIEF,
    },
    Attempt::Rule,
    Attempt::Table {
        cells: usize::MAX,
        steps: u64::MAX,
    },
];

pub(super) struct FixedSolver {
    game: Game,
    pub rule: Option<Solved>,
    pub table: Option<Arc<Table>>,
    search: Search<Point>,
    last_move: Option<LastMove>,
    searches: usize,
    /// For each attempt, the least table size at which it failed; zero once a rule was looked for.
    failed_at: [usize; ATTEMPTS.len()],
}

impl FixedSolver {
    pub fn new(game: Game) -> Self {
        Self {
            search: Search::new(game.is_impartial()),
            last_move: LastMove::plan(&game),
            game,
            rule: None,
            table: None,
            searches: 0,
            failed_at: [usize::MAX; ATTEMPTS.len()],
        }
    }

    pub fn wins(&mut self, position: &Point, mover: Player, budget: &Budget) -> Result<bool> {
        for (index, attempt) in ATTEMPTS.into_iter().enumerate() {
            if let Some(wins) = self.known(position, mover, budget)? {
                return Ok(wins);
            }
            match attempt {
                Attempt::Table { steps, .. } => {
                    self.grow_table(index, position, &budget.share(0.7).at_most(steps))
                }
                Attempt::BriefRule | Attempt::Rule => self.find_rule(index, budget),
                Attempt::LastMove => {
                    if let Some(lists) = &mut self.last_move
                        && let Ok(Some(wins)) =
                            lists.wins(&self.game, position, mover, &budget.share(0.5))
                    {
                        return Ok(wins);
                    }
                }
                Attempt::BriefSearch if self.last_move.as_ref().is_some_and(LastMove::is_begun) => {
                }
                Attempt::BriefSearch
                    if self.searches >= MANY_SEARCHES
                        && self.sizes(position, MEDIUM_TABLE).is_some() => {}
                Attempt::BriefSearch => {
                    self.searches += 1;
                    match self
                        .search
                        .wins(&self.game, position, mover, &budget.at_most(BRIEF))
                    {
                        Err(error)
                            if error.obstacle().is_some_and(|own| own != Obstacle::Cycle) => {}
                        settled => return settled,
                    }
                }
            }
        }
        if let Some(wins) = self.known(position, mover, budget)? {
            return Ok(wins);
        }
        let searched = self.search.wins(&self.game, position, mover, budget);
        searched.map_err(|error| walk::out_of_reach(error, position.values()))
    }

    fn known(&self, position: &Point, mover: Player, budget: &Budget) -> Result<Option<bool>> {
        match &self.rule {
            Some(rule) => rule
                .solution()
                .claim(mover)
                .holds(position.values(), budget)
                .map(Some),
            None => Ok(self
                .table
                .as_ref()
                .and_then(|table| table.get(position))
                .map(|outcome| outcome.wins(mover))
                .or_else(|| self.search.recall(position, mover))),
        }
    }

    pub fn give_up_on_rules(&mut self) {
        for (attempt, failed_at) in ATTEMPTS.iter().zip(&mut self.failed_at) {
            if matches!(attempt, Attempt::BriefRule | Attempt::Rule) {
                *failed_at = 0;
            }
        }
    }

    /// Looks for a rule for a moment, unless that was done.
    pub fn seek_rule_briefly(&mut self, budget: &Budget) {
        self.find_rule(BRIEF_RULE, budget);
    }

    fn find_rule(&mut self, attempt: usize, budget: &Budget) {
        if self.rule.is_none() && std::mem::take(&mut self.failed_at[attempt]) > 0 {
            let budget = match attempt {
                BRIEF_RULE => budget.share(0.5).at_most(GLANCE),
                _ => budget.share(0.8),
            };
            self.rule = find::solve_for_answers(&self.game, &budget).ok();
        }
    }

    /// Sizes for a table that holds `position`: with room to spare and the old table too, if it can.
    fn sizes(&self, position: &Point, attempt: usize) -> Option<Vec<usize>> {
        let Attempt::Table { cells, .. } = ATTEMPTS[attempt] else {
            return None;
        };
        let exact: Vec<usize> = position
            .values()
            .iter()
            .map(|pile| {
                pile.index()
                    .filter(|&pile| pile < 1 << 31)
                    .map(|pile| pile + 1)
            })
            .collect::<Option<_>>()?;
        let old = self.table.as_ref().map_or(&exact, |table| &table.sizes);
        let joined = |spare: usize| {
            exact
                .iter()
                .zip(old)
                .map(|(&size, &old)| if size > old { size + size / spare } else { old })
                .collect()
        };
        let is_worth_trying = |sizes: &Vec<usize>| {
            volume(sizes).is_some_and(|volume| {
                volume <= cells.min(budget::MEMORY * 2) && volume < self.failed_at[attempt]
            })
        };
        [joined(2), joined(16), exact.clone()]
            .into_iter()
            .find(is_worth_trying)
    }

    /// A table may fail at a position that this one never reaches, so its error is not passed on.
    fn grow_table(&mut self, attempt: usize, position: &Point, budget: &Budget) {
        if let Some(sizes) = self.sizes(position, attempt) {
            match Table::build(&self.game, &sizes, budget) {
                Ok(table) => self.table = Some(Arc::new(table)),
                Err(_) => self.failed_at[attempt] = sizes.iter().product::<usize>() / 4,
            }
        }
    }

    /// Up to `limit` distinct targets of `mover`, in increasing order; only those that win if `winning`.
    pub fn moves(
        &mut self,
        position: &Point,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Point>> {
        let wanted = if winning {
            TargetKind::Winning
        } else {
            TargetKind::Any
        };
        let mut found: Vec<Point> = Vec::new();
        for target in self.candidates(position, mover, wanted, limit, budget)? {
            if found.len() < limit && !(winning && self.wins(&target, mover.opponent(), budget)?) {
                found.push(target);
            }
        }
        Ok(found)
    }

    /// Whether `mover` can move from `position` to `target`.
    pub fn is_move(
        &mut self,
        position: &Point,
        mover: Player,
        target: &Point,
        budget: &Budget,
    ) -> Result<bool> {
        Ok(self
            .candidates(position, mover, TargetKind::Only(target), 1, budget)?
            .contains(target))
    }

    /// All the targets if they are few. Otherwise a rule's automata pick `limit` `wanted` ones
    /// for each move.
    fn candidates(
        &mut self,
        position: &Point,
        mover: Player,
        wanted: TargetKind<'_>,
        limit: usize,
        budget: &Budget,
    ) -> Result<BTreeSet<Point>> {
        if let Ok(targets) = walk::targets(
            &self.game,
            position,
            mover,
            usize::MAX,
            &budget.at_most(BRIEF / 100),
        ) {
            return Ok(targets);
        }
        self.seek_rule_briefly(budget);
        let Some(rule) = &self.rule else {
            return walk::targets(&self.game, position, mover, usize::MAX, budget);
        };
        let unwanted = match wanted {
            TargetKind::Any => Claim::Formula(Expr::FALSE),
            TargetKind::Winning => rule.solution().claim(mover.opponent()).clone(),
            TargetKind::Only(target) => Claim::Formula(!Expr::equal_to(target.values())),
        };
        let targets = targets::targets(&rule.prover, position, mover, &unwanted, limit, budget)?;
        Ok(targets.into_iter().collect())
    }
}
