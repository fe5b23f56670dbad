//! Any game: a depth-first search of what can be reached, on a stack of our own.

use std::hash::Hash;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{Outcome, Table, each_cell};
use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::game::{Game, Point, brief};
use crate::play::Play;

/// A position whose moves are being tried.
struct Open<P> {
    turn: (P, Player),
    /// How many waiting positions belong to those that were opened earlier.
    base: usize,
    wins: bool,
}

/// Remembers what it has solved, for one game with one choice of its parameters.
pub(crate) struct Search<P> {
    /// If so, every position is kept under Left.
    is_impartial: bool,
    /// `None` while a position is on the stack.
    known: FxHashMap<(P, Player), Option<bool>>,
    /// What the positions hold beyond their own size.
    heap_bytes: usize,
}

impl<P: Clone + Eq + Hash> Search<P> {
    /// Bytes for a position that is remembered or waits, with the room that a growing map or stack leaves and needs.
    const ENTRY_BYTES: usize = 7 * size_of::<(P, Player, bool)>() / 2;

    pub fn new(is_impartial: bool) -> Self {
        Self {
            is_impartial,
            known: FxHashMap::default(),
            heap_bytes: 0,
        }
    }

    /// Whether `mover` wins. Every move is followed, so that play that can repeat is always noticed.
    pub fn wins<G: Play<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        if self.bytes() > budget::MEMORY / 2 {
            *self = Self::new(self.is_impartial);
        }
        self.solve(game, position, mover, budget)
    }

    /// The answer, if an earlier search passed through this position.
    pub fn recall(&self, position: &P, mover: Player) -> Option<bool> {
        *self.known.get(&(position.clone(), self.kept_as(mover)))?
    }

    fn kept_as(&self, mover: Player) -> Player {
        if self.is_impartial {
            Player::Left
        } else {
            mover
        }
    }

    fn bytes(&self) -> usize {
        self.known.len() * Self::ENTRY_BYTES + self.heap_bytes
    }

    fn solve<G: Play<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let mut stack: Vec<Open<P>> = Vec::new();
        let root = (game.canonical(position.clone()), self.kept_as(mover));
        let result = self.descend(game, root, &mut stack, budget);
        for unfinished in stack {
            self.known.remove(&unfinished.turn);
        }
        result
    }

    fn descend<G: Play<Position = P>>(
        &mut self,
        game: &G,
        mut turn: (P, Player),
        stack: &mut Vec<Open<P>>,
        budget: &Budget,
    ) -> Result<bool> {
        let mut waiting: Vec<P> = Vec::new();
        loop {
            let mut solved = match self.known.get(&turn) {
                Some(Some(wins)) => Some(*wins),
                Some(None) => return Err(cycle(game, stack, &turn, budget)),
                None => {
                    let open = self.open(game, turn, &mut waiting, stack.len(), budget)?;
                    stack.push(open);
                    None
                }
            };
            turn = loop {
                let Some(open) = stack.last_mut() else {
                    return Ok(solved == Some(true));
                };
                open.wins |= solved == Some(false);
                if let Some(target) = (waiting.len() > open.base).then(|| waiting.pop()).flatten() {
                    self.heap_bytes -= G::heap_bytes(&target);
                    break (target, self.kept_as(open.turn.1.opponent()));
                }
                solved = Some(open.wins);
                self.known
                    .extend(stack.pop().map(|open| (open.turn, solved)));
            };
        }
    }

    /// Starts on a position: takes in the targets that are solved, and leaves the rest waiting.
    fn open<G: Play<Position = P>>(
        &mut self,
        game: &G,
        turn: (P, Player),
        waiting: &mut Vec<P>,
        depth: usize,
        budget: &Budget,
    ) -> Result<Open<P>> {
        let (position, mover) = &turn;
        let (base, next) = (waiting.len(), self.kept_as(mover.opponent()));
        let (mut wins, mut is_full, mut targets) = (false, false, 0);
        self.heap_bytes += G::heap_bytes(position);
        game.each_move(position, *mover, budget, &mut |target| {
            let target = (game.canonical(target), next);
            targets += 1;
            match self.known.get(&target) {
                Some(Some(opponent_wins)) => wins |= !opponent_wins,
                _ => {
                    self.heap_bytes += G::heap_bytes(&target.0);
                    waiting.push(target.0);
                }
            }
            is_full = self.bytes() + (waiting.len() + depth) * Self::ENTRY_BYTES > budget::MEMORY;
            if is_full {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if is_full {
            return Err(budget::out_of_memory("the search"));
        }
        budget.spend(8 * (targets + 1))?;
        if targets == 0 {
            wins = game.stuck_mover_wins(position, *mover, budget)?;
        }
        self.known.insert(turn.clone(), None);
        Ok(Open { turn, base, wins })
    }
}

/// The error for a line of play that ends where it began.
pub(super) fn endless_play(mut path: Vec<String>) -> Error {
    const SHOWN: usize = 12;
    if path.len() > SHOWN {
        path.splice(SHOWN - 2..path.len() - 1, ["...".into()]);
    }
    Error::stopped(
        Obstacle::Cycle,
        format!("play can repeat, so it need not end: {}", path.join(" -> ")),
).with_fix("to count endless play as a draw, give that a third name, as in `players: Alice, Bob, Draw`")
}

fn cycle<G: Play>(
    game: &G,
    stack: &[Open<G::Position>],
    repeated: &(G::Position, Player),
    budget: &Budget,
) -> Error {
    let line = stack
        .iter()
        .map(|open| &open.turn)
        .skip_while(|&turn| turn != repeated);
    let path = line.chain([repeated]).map(|turn| brief(G::piles(&turn.0)));
    game.explain_cycle(&repeated.0, endless_play(path.collect()), budget)
}

pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let mut search = Search::new(game.is_impartial());
    let cells = table.cells();
    each_cell(&table.sizes.clone(), |cell, piles| -> Result<()> {
        budget.spend(8)?;
        budget.report(cell, cells);
        let position = Point::of(piles);
        if game.is_legal(position.values(), budget)? {
            let mut wins = |mover: Player| search.solve(game, &position, mover, budget);
            table.record(
                cell,
                Outcome::new([wins(Player::Left)?, wins(Player::Right)?]),
            );
        }
        Ok(())
    })?;
    Ok(true)
}
