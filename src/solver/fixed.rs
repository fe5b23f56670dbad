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
enum Method {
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
enum Wanted<'a> {
    Any,
    Winning,
    Only(&'a Point),
}

/// Places in [`METHODS`].
const BRIEF_RULE: usize = 1;
const MEDIUM_TABLE: usize = 4;

const METHODS: [Method; 7] = [
    Method::Table {
        cells: 1 << 16,
        steps: BRIEF,
    },
    Method::BriefRule,
    Method::BriefSearch,
    Method::LastMove,
    Method::Table {
        cells: 1 << 25,
        steps: 20 * BRIEF,
    },
    Method::Rule,
    Method::Table {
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
    /// For each method, the least table size at which it failed; zero once a rule was looked for.
    failed_at: [usize; METHODS.len()],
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
            failed_at: [usize::MAX; METHODS.len()],
        }
    }

    pub fn wins(&mut self, position: &Point, mover: Player, budget: &Budget) -> Result<bool> {
        for (index, method) in METHODS.into_iter().enumerate() {
            if let Some(wins) = self.known(position, mover, budget)? {
                return Ok(wins);
            }
            match method {
                Method::Table { steps, .. } => {
                    self.grow_table(index, position, &budget.share(0.7).at_most(steps))
                }
                Method::BriefRule | Method::Rule => self.find_rule(index, budget),
                Method::LastMove => {
                    if let Some(lists) = &mut self.last_move
                        && let Ok(Some(wins)) =
                            lists.wins(&self.game, position, mover, &budget.share(0.5))
                    {
                        return Ok(wins);
                    }
                }
                Method::BriefSearch if self.last_move.as_ref().is_some_and(LastMove::is_begun) => {}
                Method::BriefSearch
                    if self.searches >= MANY_SEARCHES
                        && self.sizes(position, MEDIUM_TABLE).is_some() => {}
                Method::BriefSearch => {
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
        for (method, failed_at) in METHODS.iter().zip(&mut self.failed_at) {
            if matches!(method, Method::BriefRule | Method::Rule) {
                *failed_at = 0;
            }
        }
    }

    /// Looks for a rule for a moment, unless that was done.
    pub fn seek_rule_briefly(&mut self, budget: &Budget) {
        self.find_rule(BRIEF_RULE, budget);
    }

    fn find_rule(&mut self, method: usize, budget: &Budget) {
        if self.rule.is_none() && std::mem::take(&mut self.failed_at[method]) > 0 {
            let budget = match method {
                BRIEF_RULE => budget.share(0.5).at_most(GLANCE),
                _ => budget.share(0.8),
            };
            self.rule = find::solve_for_answers(&self.game, &budget).ok();
        }
    }

    /// Sizes for a table that holds `position`: with room to spare and the old table too, if it can.
    fn sizes(&self, position: &Point, method: usize) -> Option<Vec<usize>> {
        let Method::Table { cells, .. } = METHODS[method] else {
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
                volume <= cells.min(budget::MEMORY * 2) && volume < self.failed_at[method]
            })
        };
        [joined(2), joined(16), exact.clone()]
            .into_iter()
            .find(is_worth_trying)
    }

    /// A table may fail at a position that this one never reaches, so its error is not passed on.
    fn grow_table(&mut self, method: usize, position: &Point, budget: &Budget) {
        if let Some(sizes) = self.sizes(position, method) {
            match Table::build(&self.game, &sizes, budget) {
                Ok(table) => self.table = Some(Arc::new(table)),
                Err(_) => self.failed_at[method] = sizes.iter().product::<usize>() / 4,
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
            Wanted::Winning
        } else {
            Wanted::Any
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
            .candidates(position, mover, Wanted::Only(target), 1, budget)?
            .contains(target))
    }

    /// All the targets if they are few. Otherwise a rule's automata pick `limit` `wanted` ones
    /// for each move.
    fn candidates(
        &mut self,
        position: &Point,
        mover: Player,
        wanted: Wanted<'_>,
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
            Wanted::Any => Claim::Formula(Expr::FALSE),
            Wanted::Winning => rule.solution().claim(mover.opponent()).clone(),
            Wanted::Only(target) => Claim::Formula(!Expr::equal_to(target.values())),
        };
        let targets = targets::targets(&rule.prover, position, mover, &unwanted, limit, budget)?;
        Ok(targets.into_iter().collect())
    }
}
