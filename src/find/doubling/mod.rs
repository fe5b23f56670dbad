//! The loop: guess from a table, try to prove the guess, and otherwise double the table.

mod machines;
mod proving;

use super::grid::Grid;
use super::{Found, Solved, beatty, learn, period, sectors};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::forecast::Forecast;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find::rule::Rule;
use crate::kernel::automaton::{Automaton, Digits, Machine};
use crate::kernel::game::Game;
use crate::kernel::{self, Prover};
use crate::table::{Outcome, Table, volume};

/// By the number of unbounded piles: the first and the last side of the table.
const SIDES: [(usize, usize); 5] = [(64, 1 << 23), (64, 1 << 23), (32, 2048), (8, 512), (4, 64)];
/// The most cells for the learner. The formula finders take a byte a cell, and so get fewer.
const MAX_CELLS: usize = 1 << 27;
const MAX_FORMULA_CELLS: usize = 1 << 23;
const MAX_CELLS_IN_OTHER_DIGITS: usize = 1 << 24;
/// A pile with more values than this is treated as unbounded.
const MAX_BOUND: usize = 128;
/// Limits in steps, which unlike limits in time end the same way on every run.
const TABLE_STEPS: u64 = 150_000_000;
/// The last side and the steps where no proof can follow.
const UNPROVABLE: (usize, u64) = (1 << 20, 80_000_000);
/// Doublings that formulas get before an automaton is tried, and after one is proved.
const FORMULA_LEAD: usize = 2;
const FORMULA_GRACE: usize = 4;

/// Rules that match the latest table and are not proved.
struct Candidate {
    rules: [Rule; 2],
    found_at: usize,
    matches_below: usize,
    /// Whether the kernel has had only a brief look at them.
    awaits_proof: bool,
}

/// The best proved result so far.
struct Best {
    solved: Box<Solved>,
    side: usize,
}

/// What the caller wants of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// A formula if there is one, for people to read.
    Reading,
    /// Only winners, so an automaton in other digits will do. A binary one often hides a formula,
    /// which answers faster.
    Answers,
}

pub(super) struct Doubling<'a> {
    game: &'a Game,
    budget: &'a Budget,
    legal: Option<Automaton>,
    prover: Option<Prover>,
    /// For each pile, its size if `where` keeps it small.
    bounds: Vec<Option<usize>>,
    free: Vec<usize>,
    other_digits: Vec<Digits>,
    aim: Aim,
    guess: Option<Candidate>,
    /// The latest rules to be refuted, which a larger table may suggest again.
    refuted: Option<[Rule; 2]>,
    /// Machines that fit one table, and wait for the next.
    unconfirmed: Vec<[Machine; 2]>,
    found: Option<Best>,
    /// Why there is no proof, as far as is known.
    obstacle: Option<Error>,
    searched_below: usize,
}

/// An undecided result is one more thing tried, unless the whole budget is gone.
fn attempt<T>(result: Result<T>, budget: &Budget) -> Result<Result<T>> {
    match result {
        Err(error) if !error.is_undecided() => Err(error),
        Err(error) => budget.check().map(|()| Err(error)),
        Ok(value) => Ok(Ok(value)),
    }
}

/// Whether a line of the table has only a few positions that somebody loses.
fn is_sparse(table: &Table) -> bool {
    let losses = table.counts.total() - table.counts.of(Outcome::new([true; 2]));
    let longest = table.sizes.iter().max().unwrap_or(&1);
    // A lone line is so long that a few for each doubling add up.
    losses <= 4 * (table.cells() / longest).max(32) as u64
}

impl<'a> Doubling<'a> {
    pub fn new(
        game: &'a Game,
        prover: Result<Prover>,
        aim: Aim,
        budget: &'a Budget,
    ) -> Result<Self> {
        let (prover, obstacle) = attempt(prover, budget)?
            .map_or_else(|error| (None, Some(error)), |prover| (Some(prover), None));
        let legal = prover
            .as_ref()
            .map(|prover| prover.legal().clone())
            .or_else(|| kernel::legal_set(game, budget).ok());
        if legal.as_ref().is_some_and(Automaton::is_empty) {
            return Err(Error::input("the game has no legal position"));
        }
        let bound = |pile: usize| {
            let legal = legal
                .as_ref()
                .filter(|_| game.legal.mentions(|variable| variable == pile))?;
            Some(
                kernel::greatest(legal, pile, budget)
                    .ok()??
                    .index()
                    .filter(|&bound| bound < MAX_BOUND)?
                    + 1,
            )
        };
        let bounds: Vec<Option<usize>> = (0..game.piles.len()).map(bound).collect();
        let free = (0..bounds.len())
            .filter(|&pile| bounds[pile].is_none())
            .collect();
        let other_digits = match prover {
            Some(_) => learn::worth_trying(game),
            None => Vec::new(),
        };
        Ok(Self {
            game,
            budget,
            legal,
            prover,
            bounds,
            free,
            other_digits,
            aim,
            guess: None,
            refuted: None,
            unconfirmed: Vec::new(),
            found: None,
            obstacle,
            searched_below: 0,
        })
    }

    pub fn run(mut self) -> Result<Found<Solved>> {
        match self.climb() {
            Err(error) if !error.is_undecided() => return Err(error),
            // A game that cannot be proved at all is the better reason, once there is a table to speak of.
            Err(error) if self.prover.is_some() || self.searched_below == 0 => {
                self.obstacle = Some(error)
            }
            _ => {}
        }
        if let Some(found) = self.found.take() {
            return Ok(Found::Theorem(found.solved));
        }
        let nothing = format!(
            "no rule was found in the table of piles below {}",
            self.searched_below
        );
        let Some(obstacle) = self.obstacle.take() else {
            return Err(Error::stopped(Obstacle::NoRule, nothing));
        };
        // A guess counts for something only once it has foretold much more than it was fitted to.
        let foresight = if self.free.len() <= 1 { 8 } else { 4 };
        match self.guess.take() {
            Some(guess) if guess.matches_below >= foresight * guess.found_at => {
                let rules = self.shorter(&guess.rules).unwrap_or(guess.rules);
                Ok(Found::guess(rules, Some(guess.matches_below), obstacle))
            }
            _ if self.searched_below == 0 => Err(obstacle),
            _ => Err(obstacle.after_finding(&nothing)),
        }
    }

    /// Whether a formula finder suits the game.
    fn has_formulas(&self) -> bool {
        self.free.len() <= 1 || self.bounds.len() == 2
    }

    /// Whether an automaton in these digits is all that the caller needs.
    fn settles_for(&self, digits: Digits) -> bool {
        self.aim == Aim::Answers && digits != Digits::BINARY
    }

    /// Whether a table of this side is unlikely to improve on what is proved.
    fn is_content(&self, side: usize) -> bool {
        self.found.as_ref().is_some_and(|found| {
            found.solved.solution().rules().is_some()
                || !self.has_formulas()
                || self.settles_for(found.solved.prover.digits())
                || side > found.side << FORMULA_GRACE
        })
    }

    /// Doubles the table until a formula is proved or the table is too much work.
    fn climb(&mut self) -> Result<()> {
        let (first, last) = SIDES[self.free.len()];
        let first = first.max(
            self.bounds
                .iter()
                .flatten()
                .max()
                .map_or(0, |size| size.next_power_of_two()),
        );
        let (last, steps) = if self.prover.is_some() {
            (last, TABLE_STEPS)
        } else {
            (last.min(UNPROVABLE.0), UNPROVABLE.1)
        };
        let max_cells = if self.has_formulas() {
            MAX_FORMULA_CELLS
        } else {
            MAX_CELLS
        };
        let mut forecast = Forecast::default();
        for side in std::iter::successors(Some(first), |side| Some(2 * side)) {
            let sizes: Vec<usize> = self
                .bounds
                .iter()
                .map(|bound| bound.unwrap_or(side))
                .collect();
            let (cells, for_table) = (
                sizes.iter().map(|&size| size as f64).product(),
                self.budget.at_most(steps),
            );
            if self.is_content(side)
                || forecast.rules_out(cells, &Budget::of_steps(steps))
                || (side > first
                    && (side > last || volume(&sizes).is_none_or(|cells| cells > max_cells)))
            {
                break;
            }
            let build = || Table::build(self.game, &sizes, &for_table);
            match attempt(forecast.measure(cells, &for_table, build), self.budget)? {
                Ok(table) => {
                    self.searched_below = side;
                    if table.counts.total() == 0 && self.prover.is_some() {
                        self.obstacle =
                            Some(Error::undecided("the first tables held no legal position"));
                        continue;
                    }
                    self.study(&table, side, side >= first << FORMULA_LEAD)?;
                }
                Err(error) if side == first => return Err(error),
                Err(_) => break,
            }
        }
        self.try_unconfirmed()?;
        self.retry_guess(true)
    }

    fn study(&mut self, table: &Table, side: usize, formulas_had_their_lead: bool) -> Result<()> {
        if let Some(guess) = &self.guess
            && self.matches(&guess.rules, table)?
        {
            self.guess
                .iter_mut()
                .for_each(|guess| guess.matches_below = side);
            return self.retry_guess(false);
        }
        self.guess = None;
        let mut rules = if self.has_formulas() {
            self.formulas(table)?
        } else {
            None
        };
        let mut systems: Vec<Digits> = Vec::new();
        if formulas_had_their_lead || !self.has_formulas() {
            systems.push(Digits::BINARY);
        }
        if table.cells() <= MAX_CELLS_IN_OTHER_DIGITS {
            systems.extend(&self.other_digits);
        }
        for digits in systems {
            if rules.is_none() && self.found.is_none() {
                rules = self.automata(table, side, digits)?;
            }
        }
        if rules.is_none() && !self.is_content(side) {
            rules = self.rays(table)?;
        }
        rules.map_or(Ok(()), |rules| self.prove_rules(rules, side))
    }

    fn matches(&self, rules: &[Rule; 2], table: &Table) -> Result<bool> {
        let matches = |player: Player| {
            Grid::new(self.game, table, player, self.budget)?.matches(&rules[player], self.budget)
        };
        Ok(matches(Player::Left)? && (self.game.is_impartial() || matches(Player::Right)?))
    }

    /// One rule for each player, or the same for both in an impartial game.
    fn for_both(&self, find: impl Fn(Player) -> Result<Option<Rule>>) -> Result<Option<[Rule; 2]>> {
        let Some(left) = find(Player::Left)? else {
            return Ok(None);
        };
        let right = if self.game.is_impartial() {
            Some(left.clone())
        } else {
            find(Player::Right)?
        };
        Ok(right.map(|right| [left, right]))
    }

    fn formulas(&self, table: &Table) -> Result<Option<[Rule; 2]>> {
        self.for_both(|player| {
            let grid = Grid::new(self.game, table, player, self.budget)?;
            match self.free[..] {
                [] => period::find(
                    &grid,
                    (0..grid.sizes.len())
                        .max_by_key(|&pile| grid.sizes[pile])
                        .unwrap_or(0),
                    true,
                    self.budget,
                ),
                [free] => period::find(&grid, free, false, self.budget),
                _ => sectors::find(&grid, self.budget),
            }
        })
    }

    /// Formulas with a square root, for two piles.
    fn rays(&self, table: &Table) -> Result<Option<[Rule; 2]>> {
        if self.bounds != [None; 2] || !is_sparse(table) {
            return Ok(None);
        }
        self.for_both(|player| {
            let grid = Grid::new(self.game, table, player, self.budget)?;
            beatty::find(&grid, self.budget)
        })
    }
}
