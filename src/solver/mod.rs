//! The winner and the winning moves, from the best source there is: a proved rule, a table or a search.

mod cases;
pub(crate) mod closed_form;
mod list;
pub(crate) mod oracle;
pub(crate) mod targets;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::cases::CaseSolver;
pub(crate) use self::list::ListSolver;
pub use self::oracle::{Oracle, Piles};
use crate::base::budget::{self, Budget};
use crate::base::error::{ErrorKind, Result};
use crate::base::player::Player;
use crate::find::{self, Solved};
use crate::kernel::Claim;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Point};
use crate::table::{LastMove, Search, Table, volume};

/// Steps that take some tens of milliseconds.
const BRIEF: u64 = 3_000_000;
/// The steps of a glance for a rule.
const GLANCE: u64 = 20_000_000;
/// After this many searches, the cases are many and a table is likely to pay.
const MANY_SEARCHES: usize = 256;
/// The most targets of one position that are listed one by one.
const MAX_TARGETS: usize = budget::MEMORY / 4 / size_of::<Point>();

/// Ways to an answer. They are tried cheapest first, so that small cases never wait for a rule.
#[derive(Clone, Copy)]
enum Way {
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

/// Places in [`WAYS`].
const BRIEF_RULE: usize = 1;
const MEDIUM_TABLE: usize = 4;

const WAYS: [Way; 7] = [
    Way::Table {
        cells: 1 << 16,
        steps: BRIEF,
    },
    Way::BriefRule,
    Way::BriefSearch,
    Way::LastMove,
    Way::Table {
        cells: 1 << 25,
        steps: 20 * BRIEF,
    },
    Way::Rule,
    Way::Table {
        cells: usize::MAX,
        steps: u64::MAX,
    },
];

/// Answers questions about one game, exactly or not at all, and keeps what it works out.
///
/// ```
/// use oneortwo::{Game, Player, Solver};
///
/// let game = Game::bundled("nim")?;
/// let position = game.position([1, 2, 10_u128.pow(30)])?;
/// let mut solver = Solver::new(game);
/// assert_eq!(solver.winner(&position, Player::Left)?, Player::Left);
/// assert_eq!(solver.winning_moves(&position, Player::Left, 5)?[0].piles(), ["1", "2", "3"]);
/// # Ok::<(), oneortwo::Error>(())
/// ```
pub struct Solver {
    pub(crate) game: Game,
    pub(crate) time_limit: Duration,
    pub(crate) rule: Option<Solved>,
    pub(crate) table: Option<Arc<Table>>,
    search: Search,
    last_move: Option<LastMove>,
    searches: usize,
    /// For each way, the least table size at which it failed; zero once a rule was looked for.
    failed_at: [usize; WAYS.len()],
}

impl Solver {
    /// A solver with a time limit of ten seconds for each question.
    pub fn new(game: Game) -> Self {
        let (time_limit, failed_at) = (budget::DEFAULT_TIME, [usize::MAX; WAYS.len()]);
        Self {
            search: Search::new(&game),
            last_move: game
                .expect_fixed()
                .ok()
                .and_then(|()| LastMove::plan(&game)),
            game,
            time_limit,
            rule: None,
            table: None,
            searches: 0,
            failed_at,
        }
    }

    /// Sets how long one question may take before it is undecided.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Who wins `position` when `mover` is to move.
    pub fn winner(&mut self, position: &Point, mover: Player) -> Result<Player> {
        let budget = Budget::new(self.time_limit);
        self.game.expect_legal(position, &budget)?;
        self.wins(position, mover, &budget)
            .map(|wins| mover.winner(wins))
    }

    /// Up to `limit` distinct positions that `mover` can move to and win, in increasing order.
    pub fn winning_moves(
        &mut self,
        position: &Point,
        mover: Player,
        limit: usize,
    ) -> Result<Vec<Point>> {
        let budget = Budget::new(self.time_limit);
        self.game.expect_legal(position, &budget)?;
        self.moves(position, mover, true, limit, &budget)
    }

    pub(crate) fn wins(
        &mut self,
        position: &Point,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        for (index, way) in WAYS.into_iter().enumerate() {
            if let Some(wins) = self.known(position, mover, budget)? {
                return Ok(wins);
            }
            match way {
                Way::Table { steps, .. } => {
                    self.grow_table(index, position, &budget.share(0.7).at_most(steps))
                }
                Way::BriefRule | Way::Rule => self.find_rule(index, budget),
                Way::LastMove => {
                    if let Some(lists) = &mut self.last_move
                        && let Ok(Some(wins)) =
                            lists.wins(&self.game, position, mover, &budget.share(0.5))
                    {
                        return Ok(wins);
                    }
                }
                Way::BriefSearch if self.last_move.as_ref().is_some_and(LastMove::is_begun) => {}
                Way::BriefSearch
                    if self.searches >= MANY_SEARCHES
                        && self.sizes(position, MEDIUM_TABLE).is_some() => {}
                Way::BriefSearch => {
                    self.searches += 1;
                    match self
                        .search
                        .wins(&self.game, position, mover, &budget.at_most(BRIEF))
                    {
                        Err(error)
                            if error.kind() == ErrorKind::Undecided && !self.search.met_cycle => {}
                        settled => return settled,
                    }
                }
            }
        }
        if let Some(wins) = self.known(position, mover, budget)? {
            return Ok(wins);
        }
        let searched = self.search.wins(&self.game, position, mover, budget);
        searched.map_err(|error| match error.kind() {
            ErrorKind::Undecided if !self.search.met_cycle => error.at(format!(
                "{} is out of reach without a proved rule",
                position.brief()
            )),
            _ => error,
        })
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

    fn give_up_on_rules(&mut self) {
        for (way, failed_at) in WAYS.iter().zip(&mut self.failed_at) {
            if matches!(way, Way::BriefRule | Way::Rule) {
                *failed_at = 0;
            }
        }
    }

    /// Looks for a rule for a moment, unless that was done.
    pub(crate) fn glance_for_rule(&mut self, budget: &Budget) {
        self.find_rule(BRIEF_RULE, budget);
    }

    fn find_rule(&mut self, way: usize, budget: &Budget) {
        if self.rule.is_none() && std::mem::take(&mut self.failed_at[way]) > 0 {
            let budget = match way {
                BRIEF_RULE => budget.share(0.5).at_most(GLANCE),
                _ => budget.share(0.8),
            };
            self.rule = find::solve_for_answers(&self.game, &budget).ok();
        }
    }

    /// Sizes for a table that holds `position`: with room to spare and the old table too, if it can.
    fn sizes(&self, position: &Point, way: usize) -> Option<Vec<usize>> {
        let Way::Table { cells, .. } = WAYS[way] else {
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
                volume <= cells.min(budget::MEMORY * 2) && volume < self.failed_at[way]
            })
        };
        [joined(2), joined(16), exact.clone()]
            .into_iter()
            .find(is_worth_trying)
    }

    /// A table may fail at a position that this one never reaches, so its error is not passed on.
    fn grow_table(&mut self, way: usize, position: &Point, budget: &Budget) {
        if let Some(sizes) = self.sizes(position, way) {
            match Table::build(&self.game, &sizes, budget) {
                Ok(table) => self.table = Some(Arc::new(table)),
                Err(_) => self.failed_at[way] = sizes.iter().product::<usize>() / 4,
            }
        }
    }

    /// Up to `limit` distinct targets of `mover`, in increasing order; only those that win if `winning`.
    pub(crate) fn moves(
        &mut self,
        position: &Point,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Point>> {
        // This also settles that play from here ends, and fills the table once for all the targets.
        if winning && !self.wins(position, mover, budget)? {
            return Ok(Vec::new());
        }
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
    pub(crate) fn is_move(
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
        if let Ok(targets) = self.walk(position, mover, &budget.at_most(BRIEF / 100)) {
            return Ok(targets);
        }
        self.glance_for_rule(budget);
        let Some(rule) = &self.rule else {
            return self.walk(position, mover, budget);
        };
        let unwanted = match wanted {
            Wanted::Any => Claim::Formula(Expr::FALSE),
            Wanted::Winning => rule.solution().claim(mover.opponent()).clone(),
            Wanted::Only(target) => Claim::Formula(!Expr::equal_to(target.values())),
        };
        let targets = targets::targets(&rule.prover, position, mover, &unwanted, limit, budget)?;
        Ok(targets.into_iter().collect())
    }

    fn walk(&self, position: &Point, mover: Player, budget: &Budget) -> Result<BTreeSet<Point>> {
        let mut targets: BTreeSet<Point> = BTreeSet::new();
        self.game
            .each_move(position, mover, budget, &mut |target| {
                targets.insert(target);
                if targets.len() < MAX_TARGETS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
        if targets.len() < MAX_TARGETS {
            Ok(targets)
        } else {
            Err(budget::out_of_memory("listing the moves"))
        }
    }
}
