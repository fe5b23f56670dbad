//! Any game: a depth-first search on a stack of our own, which stops at a position's first winning move.

use std::ops::ControlFlow;

use hashbrown::HashTable;

use super::descent::{self, Descent, Race};
use super::keys::Key;
use super::pace::Pace;
use super::turns::Turns;
use super::{Outcome, Table, each_cell};
use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::{Fate, Player};
use crate::kernel::game::{Game, Point, brief};
use crate::machine::Listed;
use crate::play::Play;

/// The notes on a key that is remembered.
const OPEN: u8 = 1;
const LOST: u8 = 2;
const WON: u8 = 3;
/// The unsolved targets that are first taken from a position. Each time that they do not win, four times as many follow.
const FIRST_BATCH: usize = 64;
/// Bytes for a position that is remembered, and for one on a stack, with the room that growth leaves and needs.
const KNOWN_BYTES: usize = 40;
const STACKED_BYTES: usize = 48;

/// A position whose moves are being tried.
struct Open {
    key: Key,
    /// How many waiting positions belong to those that were opened earlier.
    base: usize,
    /// How many targets to take next; none, if all have been.
    batch: usize,
}

/// Remembers what it has solved, for one game with one choice of its parameters.
pub(crate) struct Search {
    by_keys: KeySearch,
    race: Race,
}

struct KeySearch {
    turns: Turns,
    known: HashTable<Key>,
    /// A line of play.
    stack: Vec<Open>,
    /// Each with how much its move changes. The greatest change is tried first, since it is likely to leave least to search.
    waiting: Vec<(Key, u64)>,
}

#[inline]
fn note(known: &HashTable<Key>, key: Key) -> Option<u8> {
    let found = known.find(key.hash(), |own| own.noted(0) == key);
    found.map(|own| own.note())
}

/// The mover and the piles, if the game has no lists.
fn cell_of<G: Play>(game: &G, position: &G::Position, mover: usize) -> Option<Vec<i64>> {
    game.setting().game.lists().is_empty().then_some(())?;
    let piles = G::piles(position).iter().map(Int::small);
    [Some(mover as i64)].into_iter().chain(piles).collect()
}

impl Search {
    pub fn new(is_impartial: bool) -> Self {
        Self {
            by_keys: KeySearch::new(is_impartial),
            race: Race::default(),
        }
    }

    /// Whether `mover` wins. An error or a cycle is missed if a winning move is found before it.
    pub fn wins<G: Play>(
        &mut self,
        game: &G,
        position: &G::Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let (is_impartial, kept) = (
            self.by_keys.turns.is_impartial,
            self.by_keys.turns.kept_as(mover),
        );
        let mut by_keys = |budget: &Budget| self.by_keys.wins(game, position, mover, budget);
        let Some(cell) = cell_of(game, position, kept) else {
            return by_keys(budget);
        };
        let descent = || Descent::of_outcomes(game.setting(), is_impartial);
        let result = |budget: &Budget| {
            Ok(if by_keys(budget)? {
                descent::WON
            } else {
                descent::LOST
            })
        };
        Ok(self.race.run(&cell, descent, result, budget)? == descent::WON)
    }

    /// The answer, if an earlier search passed through this position.
    pub fn recall<G: Play>(
        &mut self,
        game: &G,
        position: &G::Position,
        mover: Player,
    ) -> Option<bool> {
        let KeySearch { turns, known, .. } = &mut self.by_keys;
        let cell = cell_of(game, position, turns.kept_as(mover));
        if let Some(result) = cell.and_then(|cell| self.race.recall(&cell)) {
            return Some(result == descent::WON);
        }
        let key = (!known.is_empty()).then(|| turns.key(game, position, mover))?;
        note(known, key).map(|note| note == WON)
    }
}

impl KeySearch {
    fn new(is_impartial: bool) -> Self {
        Self {
            turns: Turns::new(is_impartial),
            known: HashTable::new(),
            stack: Vec::new(),
            waiting: Vec::new(),
        }
    }

    fn wins<G: Play>(
        &mut self,
        game: &G,
        position: &G::Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        if self.known.len() * KNOWN_BYTES + self.turns.keys.bytes > budget::MEMORY / 2 {
            *self = Self::new(self.turns.is_impartial);
        }
        let root = self.turns.key(game, position, mover);
        let result = self.descend(game, root, budget);
        for Open { key, .. } in self.stack.drain(..) {
            if let Ok(entry) = self.known.find_entry(key.hash(), |own| own.noted(0) == key) {
                entry.remove();
            }
        }
        self.waiting.clear();
        result
    }

    fn descend(&mut self, game: &impl Play, root: Key, budget: &Budget) -> Result<bool> {
        let mut key = root;
        loop {
            // Whether the latest position is won, if that is known.
            let mut is_won = match note(&self.known, key) {
                Some(OPEN) => return Err(self.cycle(game, key, budget)),
                Some(note) => Some(note == WON),
                None => {
                    (self.known).insert_unique(key.hash(), key.noted(OPEN), |own| own.hash());
                    self.stack.push(Open {
                        key,
                        base: self.waiting.len(),
                        batch: FIRST_BATCH,
                    });
                    None
                }
            };
            key = loop {
                let Some(open) = self.stack.last() else {
                    return Ok(is_won == Some(true));
                };
                let verdict = match is_won.take() {
                    Some(false) => Some(true),
                    _ if let Some((target, _)) = self.waiting[open.base..].last().copied() => {
                        self.waiting.pop();
                        break target;
                    }
                    _ if open.batch == 0 => Some(false),
                    _ => self.take_targets(game, budget)?,
                };
                if let Some(wins) = verdict {
                    self.close(wins);
                    is_won = verdict;
                }
            };
        }
    }

    fn close(&mut self, wins: bool) {
        if let Some(Open { key, base, .. }) = self.stack.pop()
            && let Some(own) = self.known.find_mut(key.hash(), |own| own.noted(0) == key)
        {
            *own = key.noted(if wins { WON } else { LOST });
            self.waiting.truncate(base);
        }
    }

    /// Leaves the next unsolved targets of the latest position waiting, unless it is seen at once who wins.
    fn take_targets(&mut self, game: &impl Play, budget: &Budget) -> Result<Option<bool>> {
        let held = self.known.len() * KNOWN_BYTES + self.stack.len() * STACKED_BYTES;
        let Some(open) = self.stack.last_mut() else {
            return Ok(None);
        };
        let (mut wins, mut is_full) = (false, false);
        let listed = self
            .turns
            .each_move(game, open.key, budget, |target, change, bytes| {
                match note(&self.known, target) {
                    Some(WON) => return ControlFlow::Continue(()),
                    Some(LOST) => wins = true,
                    // A position on the line of play is left until nothing else wins.
                    Some(_) => self.waiting.push((target, 0)),
                    None => self.waiting.push((target, change.saturating_add(1))),
                }
                is_full = held + bytes + self.waiting.len() * STACKED_BYTES > budget::MEMORY;
                match wins || is_full || self.waiting.len() - open.base >= open.batch {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            })?;
        if is_full {
            return Err(budget::out_of_memory("the search"));
        }
        open.batch = match listed {
            _ if wins => return Ok(Some(true)),
            Listed::Stuck(fate) => return Ok(Some(fate == Fate::Wins)),
            Listed::All => 0,
            Listed::Some => 4 * open.batch,
        };
        let targets = &mut self.waiting[open.base..];
        targets.reverse();
        targets.sort_by_key(|target| target.1);
        budget.spend(16 + 2 * targets.len()).map(|()| None)
    }

    fn cycle<G: Play>(&mut self, game: &G, repeated: Key, budget: &Budget) -> Error {
        let line = self.stack.iter().map(|open| open.key);
        let line = line.skip_while(|&key| key != repeated).chain([repeated]);
        let path = line.map(|key| brief(&self.turns.position(game, key).0));
        let error = endless_play(path.collect());
        game.explain_cycle(
            &G::own_form(self.turns.position(game, repeated)),
            error,
            budget,
        )
    }
}

/// The error for a line of play that ends where it began.
pub(super) fn endless_play(mut path: Vec<String>) -> Error {
    const SHOWN: usize = 12;
    if path.len() > SHOWN {
        path.splice(SHOWN - 2..path.len() - 1, ["...".into()]);
    }
    let message = format!("play can repeat, so it need not end: {}", path.join(" -> "));
    Error::stopped(Obstacle::Cycle, message).with_fix(
        "to count endless play as a draw, give that a third name, as in `players: Alice, Bob, Draw`",
    )
}

pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let mut search = Search::new(game.is_impartial());
    let mut pace = Pace::new(table.cells(), 32.0, budget)?;
    each_cell(&table.sizes.clone(), |cell, piles| -> Result<()> {
        budget.spend(32)?;
        pace.keep(cell, budget)?;
        let position = Point::of(piles);
        if game.is_legal(position.values(), budget)? {
            let mut wins = |mover: Player| search.wins(game, &position, mover, budget);
            table.record(
                cell,
                Outcome::new([wins(Player::Left)?, wins(Player::Right)?]),
            );
        }
        Ok(())
    })?;
    Ok(true)
}
