//! Single piles without parameters: by a rule, a table or a search, whichever is cheapest.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::patience::Patience;
use super::{sizes, targets, walk};
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find::{self, Solved};
use crate::kernel::Claim;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Point};
use crate::table::{LastMove, Outcomes, PilesApart, Search, volume};

/// The most steps for listing a position's moves before a rule is asked to pick among them.
const LISTING_STEPS: u64 = 30_000;
/// The steps of a brief search for a rule.
const GLANCE: u64 = 20_000_000;
/// After this many searches, the cases are many and a table is likely to pay.
const MANY_SEARCHES: usize = 256;

/// The most binary digits of a pile whose Grundy value is worked out.
const APART_BITS: usize = 26;

/// The ways to an answer. They take turns with ever more steps, so that none costs much more than the best would.
#[derive(Clone, Copy)]
enum Attempt {
    /// Of at most so many cells, with at most so many steps and this share of the budget. One that cannot be finished is soon given up.
    Table {
        cells: usize,
        steps: u64,
        share: f64,
    },
    /// Where the position has at most so many cells below it.
    Search {
        cells: usize,
        steps: u64,
    },
    /// With steps in proportion to the work so far, and to the table that it would spare.
    BriefRule,
    Rule,
    /// For a game whose second pile only remembers the last move.
    LastMove,
    /// For piles that move apart, with at most so many steps. One failure is the end of it.
    Apart(u64),
}

/// Which targets are asked for.
#[derive(Clone, Copy)]
enum TargetKind<'a> {
    Any,
    Winning,
    Only(&'a Point),
}

/// A place in [`ATTEMPTS`].
const MEDIUM_TABLE: usize = 7;

const fn table(cells: usize, steps: u64, share: f64) -> Attempt {
    Attempt::Table {
        cells,
        steps,
        share,
    }
}

const fn search(cells: usize, steps: u64) -> Attempt {
    Attempt::Search { cells, steps }
}

const ATTEMPTS: [Attempt; 15] = [
    table(1 << 16, 300_000, 0.5),
    search(usize::MAX, 10_000),
    table(1 << 22, 16_000_000, 0.5),
    Attempt::BriefRule,
    Attempt::Apart(250_000_000),
    search(usize::MAX, 300_000),
    Attempt::LastMove,
    table(1 << 26, 250_000_000, 0.5),
    Attempt::BriefRule,
    search(usize::MAX, 20_000_000),
    Attempt::BriefRule,
    table(1 << 28, u64::MAX, 0.7),
    search(1 << 28, 400_000_000),
    Attempt::Rule,
    // A sweep's steps are so quick that more of them fit the time.
    table(usize::MAX, u64::MAX, 3.0),
];

pub(super) struct FixedSolver {
    game: Game,
    pub rule: Option<Solved>,
    pub table: Option<Arc<Outcomes>>,
    search: Search,
    last_move: OnceCell<Option<LastMove>>,
    apart: OnceCell<Option<PilesApart>>,
    searches: usize,
    patience: Patience,
    /// For each attempt, the least table size at which it failed.
    failed_at: [usize; ATTEMPTS.len()],
}

impl FixedSolver {
    pub fn new(game: Game) -> Self {
        Self {
            search: Search::new(game.is_impartial()),
            last_move: OnceCell::new(),
            apart: OnceCell::new(),
            game,
            rule: None,
            table: None,
            searches: 0,
            patience: Patience::default(),
            failed_at: [usize::MAX; ATTEMPTS.len()],
        }
    }

    pub fn wins(&mut self, position: &Point, mover: Player, budget: &Budget) -> Result<bool> {
        for index in 0..ATTEMPTS.len() {
            if let Some(wins) = self.known(position, mover, budget)? {
                return Ok(wins);
            }
            if let Some(wins) = self.attempt(index, position, mover, budget)? {
                return Ok(wins);
            }
        }
        if let Some(wins) = self.known(position, mover, budget)? {
            return Ok(wins);
        }
        let searched = self.search.wins(&self.game, position, mover, budget);
        searched.map_err(|error| walk::out_of_reach(error, position.values()))
    }

    fn attempt(
        &mut self,
        index: usize,
        position: &Point,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let cells = sizes::exact(position)
            .and_then(|sizes| volume(&sizes))
            .unwrap_or(usize::MAX);
        match ATTEMPTS[index] {
            Attempt::Table { steps, share, .. } => {
                self.grow_table(index, position, &budget.for_a_table(share).at_most(steps))
            }
            Attempt::BriefRule => {
                if let Some(steps) = self.patience.due_up_to(cells as u64, GLANCE) {
                    self.find_rule(steps, budget);
                }
            }
            Attempt::Rule => self.seek_rule(u64::MAX, budget),
            Attempt::LastMove => {
                self.last_move.get_or_init(|| LastMove::plan(&self.game));
                if let Some(Some(lists)) = self.last_move.get_mut() {
                    let wins = lists.wins(&self.game, position, mover, &budget.share(0.5));
                    return Ok(wins.unwrap_or_default());
                }
            }
            Attempt::Apart(_)
                if position
                    .values()
                    .iter()
                    .any(|pile| pile.bits() > APART_BITS) => {}
            Attempt::Apart(steps) => {
                self.apart
                    .get_or_init(|| PilesApart::of(&self.game, budget));
                if let Some(apart) = self.apart.get_mut()
                    && let Some(values) = apart
                {
                    let wins = values.wins(position, &budget.for_a_table(0.3).at_most(steps));
                    apart.take_if(|_| wins.is_err());
                    return Ok(wins.ok());
                }
            }
            Attempt::Search { .. }
                if index < MEDIUM_TABLE && self.has_better_than_a_search(position) => {}
            Attempt::Search { cells: most, .. } if cells > most => {}
            Attempt::Search { steps, .. } => {
                self.searches += 1;
                let (before, budget) = (budget.spent(), budget.for_a_table(0.3).at_most(steps));
                let searched = self.search.wins(&self.game, position, mover, &budget);
                self.patience.add_work(budget.spent() - before);
                match searched {
                    Err(error) if error.obstacle().is_some_and(|own| own != Obstacle::Cycle) => {}
                    settled => return settled.map(Some),
                }
            }
        }
        Ok(None)
    }

    fn has_better_than_a_search(&self, position: &Point) -> bool {
        matches!(self.last_move.get(), Some(Some(lists)) if lists.is_begun())
            || matches!(self.apart.get(), Some(Some(_)))
            || (self.searches >= MANY_SEARCHES && self.sizes(position, MEDIUM_TABLE).is_some())
    }

    fn rule_at(&self, position: &Point, budget: &Budget) -> Option<&Solved> {
        self.rule
            .as_ref()
            .filter(|rule| rule.covers(position.values(), budget))
    }

    fn known(&mut self, position: &Point, mover: Player, budget: &Budget) -> Result<Option<bool>> {
        match self.rule_at(position, budget) {
            Some(rule) => rule
                .solution()
                .claim(mover)
                .holds(position.values(), budget)
                .map(Some),
            None => Ok(self
                .table
                .as_ref()
                .and_then(|table| table.get(position.values().iter().map(Int::index)))
                .map(|outcome| outcome.wins(mover))
                .or_else(|| self.search.recall(&self.game, position, mover))),
        }
    }

    pub fn give_up_on_rules(&mut self) {
        self.patience.look_with(u64::MAX);
    }

    /// Looks for a rule for a moment, unless that was done.
    pub fn seek_rule_briefly(&mut self, budget: &Budget) {
        self.seek_rule(GLANCE, budget);
    }

    /// Looks with so many steps, unless that was done.
    fn seek_rule(&mut self, steps: u64, budget: &Budget) {
        if let Some(steps) = self.patience.look_with(steps) {
            self.find_rule(steps, budget);
        }
    }

    fn find_rule(&mut self, steps: u64, budget: &Budget) {
        if self.rule.is_none() {
            let share = if self.patience.is_over() { 0.8 } else { 0.5 };
            self.rule =
                find::solve_for_answers(&self.game, &budget.share(share).at_most(steps)).ok();
        }
    }

    /// Sizes for a table that holds `position`, if `attempt` is worth making.
    fn sizes(&self, position: &Point, attempt: usize) -> Option<Vec<usize>> {
        let Attempt::Table { cells, .. } = ATTEMPTS[attempt] else {
            return None;
        };
        let (old, limits) = (
            self.table.as_deref().map(Outcomes::sizes),
            &self.game.problem.bounds,
        );
        let is_worth_trying = |sizes: &Vec<usize>| {
            volume(sizes).is_some_and(|volume| {
                volume <= cells.min(budget::MEMORY * 2) && volume < self.failed_at[attempt]
            })
        };
        let candidates =
            sizes::candidates(sizes::exact(position)?, old, limits, attempt > MEDIUM_TABLE);
        candidates.into_iter().find(is_worth_trying)
    }

    /// A table may fail at a position that this one never reaches, so its error is not passed on.
    fn grow_table(&mut self, attempt: usize, position: &Point, budget: &Budget) {
        if let Some(sizes) = self.sizes(position, attempt) {
            let piles: Vec<usize> = position.values().iter().filter_map(Int::index).collect();
            let steps = budget.left();
            match Outcomes::around(&self.game, &sizes, &piles, budget) {
                Ok(Some(table)) => self.table = Some(Arc::new(table)),
                Err(error) if error.is_undecided() => {
                    self.failed_at[attempt] = sizes.iter().product::<usize>() / 4;
                    // It would have taken more than it had.
                    self.patience.add_work(steps);
                }
                // More steps would not help.
                _ => self.failed_at = [sizes.iter().product::<usize>() / 4; _],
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
            &budget.at_most(LISTING_STEPS),
        ) {
            return Ok(targets);
        }
        self.seek_rule_briefly(budget);
        let Some(rule) = self.rule_at(position, budget) else {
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
