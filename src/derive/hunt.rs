//! The loop: guess from a table, try to prove the guess, and otherwise double the table.

use super::grid::Grid;
use super::period::{self, Period};
use super::shorten::Goal;
use super::{Derivation, Standing, learn, sectors};
use crate::automaton::Automaton;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Position};
use crate::player::Player;
use crate::proof::{self, Claim, Proved, Prover, set_of};
use crate::rule::Rule;
use crate::table::{Table, volume};

/// By the number of unbounded piles: the first and the last side of the table.
const SIDES: [(usize, usize); 5] = [(64, 1 << 23), (64, 1 << 23), (32, 2048), (8, 512), (4, 64)];
const MAX_CELLS: usize = 1 << 27;
/// A pile with more values than this is treated as unbounded.
const MAX_BOUND: usize = 128;
/// Limits in steps, which unlike limits in time end the same way on every run.
const TABLE_STEPS: u64 = 150_000_000;
const UNPROVABLE_TABLE_STEPS: u64 = 80_000_000;
const PROOF_STEPS: u64 = 400_000_000;
/// Doublings that formulas get before an automaton is tried, and after one is proved.
const FORMULA_LEAD: usize = 2;
const FORMULA_GRACE: usize = 4;

/// Rules that match the latest table and are not proved.
struct Guess {
    rules: [Rule; 2],
    found_at: usize,
    matches_below: usize,
}

pub(super) struct Hunt<'a> {
    game: &'a Game,
    budget: &'a Budget,
    legal: Option<Automaton>,
    prover: Option<Prover>,
    bounds: Vec<Option<usize>>,
    players: &'static [Player],
    guess: Option<Guess>,
    /// A proved automaton, kept while a formula is still looked for, and the side it came from.
    fallback: Option<(Proved, usize)>,
    /// Why there is no proof, as far as is known.
    obstacle: Option<Error>,
    /// A table that misses the latest counterexample would give the same wrong guess again.
    counterexample: usize,
    searched_below: usize,
}

/// An undecided result is one more thing tried, unless the whole budget is gone.
fn attempt<T>(result: Result<T>, budget: &Budget) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind() != ErrorKind::Undecided => Err(error),
        Err(error) => budget.check().map(|()| Err(error)),
        Ok(value) => Ok(Ok(value)),
    }
}

impl<'a> Hunt<'a> {
    pub fn new(game: &'a Game, prover: Result<Prover>, budget: &'a Budget) -> Result<Self> {
        let (prover, obstacle) =
            attempt(prover, budget)?.map_or_else(|error| (None, Some(error)), |prover| (Some(prover), None));
        let legal = prover.as_ref().map(|prover| prover.legal.clone()).or_else(|| proof::legal_set(game, budget).ok());
        let bound = |pile: usize| {
            let legal = legal.as_ref().filter(|_| game.legal.mentions(|variable| variable == pile))?;
            Some(proof::pile_bound(legal, pile, budget).ok()??.index().filter(|&bound| bound < MAX_BOUND)? + 1)
        };
        let bounds = (0..game.piles.len()).map(bound).collect();
        let players = if game.is_impartial() { &Player::BOTH[..1] } else { &Player::BOTH[..] };
        Ok(Self {
            game,
            budget,
            legal,
            prover,
            bounds,
            players,
            guess: None,
            fallback: None,
            obstacle,
            counterexample: 0,
            searched_below: 0,
        })
    }

    pub fn run(mut self) -> Result<Derivation> {
        let found = match self.climb() {
            Err(error) if error.kind() == ErrorKind::Undecided => {
                self.obstacle =
                    Some(match self.obstacle.take().filter(|_| self.prover.is_none() && self.searched_below > 0) {
                        Some(obstacle) => obstacle,
                        None => error,
                    });
                None
            }
            found => found?,
        };
        let Self { game, bounds, prover, fallback, guess, obstacle, searched_below, .. } = self;
        let found = found.or_else(|| fallback.map(|(proved, _)| (proved, None, None)));
        if let (Some((proved, rules, period)), Some(prover)) = (found, prover) {
            return Ok(Derivation {
                game: game.clone(),
                rules,
                period,
                bounds,
                standing: Standing::Proved(Box::new(prover), proved),
            });
        }
        // A guess counts for something only once it has foretold much more than it was fitted to.
        let foresight = if bounds.iter().filter(|bound| bound.is_none()).count() <= 1 { 8 } else { 4 };
        let guess = guess.filter(|guess| guess.matches_below >= foresight * guess.found_at);
        match (guess, obstacle) {
            (Some(Guess { rules, matches_below, .. }), Some(obstacle)) => {
                let standing = Standing::Checked { below: matches_below, reason: obstacle.to_string() };
                Ok(Derivation { game: game.clone(), rules: Some(rules), period: None, bounds, standing })
            }
            (_, Some(obstacle)) if searched_below == 0 => Err(obstacle),
            (_, obstacle) => {
                let also = obstacle.map_or_else(String::new, |obstacle| format!(", and {obstacle}"));
                Err(Error::undecided(format!("no rule was found in the table of piles below {searched_below}{also}")))
            }
        }
    }

    fn free(&self) -> Vec<usize> {
        (0..self.bounds.len()).filter(|&pile| self.bounds[pile].is_none()).collect()
    }

    /// Doubles the table until a rule is proved or the table is too much work.
    fn climb(&mut self) -> Result<Option<(Proved, Option<[Rule; 2]>, Option<Period>)>> {
        let free = self.free().len();
        let has_formulas = free <= 1 || self.bounds.len() == 2;
        let (first, last) = SIDES[free];
        let first = first.max(self.bounds.iter().flatten().max().map_or(0, |size| size.next_power_of_two()));
        let last = if self.prover.is_some() { last } else { last.min(1 << 20) };
        let steps = if self.prover.is_some() { TABLE_STEPS } else { UNPROVABLE_TABLE_STEPS };
        for side in std::iter::successors(Some(first), |side| Some(2 * side)).take_while(|&side| side <= last) {
            let sizes: Vec<usize> = self.bounds.iter().map(|bound| bound.unwrap_or(side)).collect();
            let max_cells = if has_formulas { MAX_CELLS / 16 } else { MAX_CELLS };
            let has_waited =
                self.fallback.as_ref().is_some_and(|fallback| !has_formulas || side > fallback.1 << FORMULA_GRACE);
            if has_waited || (side > first && volume(&sizes).is_none_or(|cells| cells > max_cells)) {
                break;
            }
            if side <= self.counterexample.min(last / 2) && !has_formulas {
                continue;
            }
            let table = match attempt(Table::build(self.game, &sizes, &self.budget.at_most(steps)), self.budget)? {
                Ok(table) => table,
                Err(error) if side == first => return Err(error),
                Err(_) => break,
            };
            self.searched_below = side;
            let mut rules: Option<[Rule; 2]> = None;
            if !self.guess_survives(&table, side)? {
                rules = if has_formulas { self.formulas(&table)? } else { None };
            }
            let from_period = rules.is_some() && sizes.len() == 1;
            if rules.is_none()
                && self.guess.is_none()
                && self.fallback.is_none()
                && (!has_formulas || side >= first << FORMULA_LEAD)
            {
                rules = self.automata(&table, side)?;
            }
            let Some(rules) = rules else { continue };
            match self.prove(rules.each_ref().map(|rule| Claim::Formula(rule.formula())))? {
                Some(Some(proved)) => {
                    let period = from_period
                        .then(|| Period::of(&(0..table.cells()).map(|cell| table.at(cell)).collect::<Vec<_>>()))
                        .flatten();
                    let (proved, rules) = self.polish(proved, rules)?;
                    return Ok(Some((proved, Some(rules), period)));
                }
                Some(None) => {}
                None => self.guess = Some(Guess { rules, found_at: side, matches_below: side }),
            }
        }
        if let Some(guess) = self.guess.take() {
            let rules = self.shorten(guess.rules.clone()).unwrap_or(guess.rules);
            self.guess = Some(Guess { rules, ..guess });
        }
        Ok(None)
    }

    /// Whether there is a guess that matches this table too. One that does not is dropped.
    fn guess_survives(&mut self, table: &Table, side: usize) -> Result<bool> {
        let Some(guess) = &self.guess else { return Ok(false) };
        for &player in self.players {
            if !Grid::new(self.game, table, player, self.budget)?.matches(&guess.rules[player], self.budget)? {
                self.guess = None;
                return Ok(false);
            }
        }
        self.guess.iter_mut().for_each(|guess| guess.matches_below = side);
        Ok(true)
    }

    /// One rule for each player, or the same for both in an impartial game.
    fn for_both(&self, mut find: impl FnMut(Player) -> Result<Option<Rule>>) -> Result<Option<[Rule; 2]>> {
        let Some(left) = find(Player::Left)? else { return Ok(None) };
        let right = if self.players.len() == 1 { Some(left.clone()) } else { find(Player::Right)? };
        Ok(right.map(|right| [left, right]))
    }

    fn formulas(&self, table: &Table) -> Result<Option<[Rule; 2]>> {
        self.for_both(|player| {
            let grid = Grid::new(self.game, table, player, self.budget)?;
            match self.free()[..] {
                [] => period::find(
                    &grid,
                    (0..grid.sizes.len()).max_by_key(|&pile| grid.sizes[pile]).unwrap_or(0),
                    true,
                    self.budget,
                ),
                [free] => period::find(&grid, free, false, self.budget),
                _ => sectors::find(&grid, self.budget),
            }
        })
    }

    /// Learns an automaton and keeps it if it is proved. Returns formulas for it, if short ones turn up.
    fn automata(&mut self, table: &Table, side: usize) -> Result<Option<[Rule; 2]>> {
        let Ok(Some(sets)) = attempt(learn::find(table, side, self.budget), self.budget)? else { return Ok(None) };
        if !learn::is_plausible(self.game, &sets, side, self.budget)? {
            return Ok(None);
        }
        match self.prove(sets.clone().map(Claim::Set))? {
            Some(Some(proved)) => self.fallback = Some((proved, side)),
            None if self.prover.is_none() => {}
            _ => return Ok(None),
        }
        let Some(care) = &self.legal else { return Ok(None) };
        let rules = self.for_both(|player| {
            Goal { care, wins: &sets[player], bounds: &self.bounds, hint: None }.shorten(usize::MAX, self.budget)
        })?;
        // The learner does not check its own work against the table.
        for &player in self.players.iter().filter(|_| self.prover.is_none()) {
            if let Some(rules) = &rules
                && !Grid::new(self.game, table, player, self.budget)?.matches(&rules[player], self.budget)?
            {
                return Ok(None);
            }
        }
        Ok(rules)
    }

    /// The proof, `Some(None)` if the claims are false, or `None` if that cannot be told.
    fn prove(&mut self, claims: [Claim; 2]) -> Result<Option<Option<Proved>>> {
        let Some(prover) = &self.prover else { return Ok(None) };
        Ok(match attempt(prover.prove(claims, &self.budget.at_most(PROOF_STEPS)), self.budget)? {
            Ok(Ok(proved)) => Some(Some(proved)),
            Ok(Err(refutation)) => {
                self.counterexample = self.counterexample.max(largest_pile(&refutation.position));
                Some(None)
            }
            Err(error) => {
                self.obstacle = Some(error);
                None
            }
        })
    }

    fn shorten(&self, rules: [Rule; 2]) -> Result<[Rule; 2]> {
        let Some(care) = &self.legal else { return Ok(rules) };
        let shortened = self.for_both(|player| {
            let formula = rules[player].formula();
            let goal = Goal {
                care,
                wins: &set_of(&formula, self.budget)?,
                bounds: &self.bounds,
                hint: Some(&rules[player].body()),
            };
            Ok(goal.shorten(rules[player].cost(), self.budget)?.or_else(|| Some(rules[player].clone())))
        });
        Ok(shortened?.unwrap_or(rules))
    }

    /// Shorter rules if some are found, with a proof of their own.
    fn polish(&mut self, proved: Proved, rules: [Rule; 2]) -> Result<(Proved, [Rule; 2])> {
        let shorter = self.shorten(rules.clone()).ok().filter(|shorter| *shorter != rules);
        let proof = shorter
            .as_ref()
            .and_then(|shorter| self.prove(shorter.each_ref().map(|rule| Claim::Formula(rule.formula()))).ok()??);
        Ok(proof.zip(shorter).unwrap_or((proved, rules)))
    }
}

fn largest_pile(position: &Position) -> usize {
    position.values().iter().map(|pile| pile.index().unwrap_or(usize::MAX)).max().unwrap_or(0)
}
