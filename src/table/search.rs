//! Any game: a depth-first search of what can be reached, on a stack of our own.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{Outcome, Table, each_cell};
use crate::base::budget::{self, Budget};
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::game::{Game, Point};

/// Bytes for a remembered position, with the room that a growing map leaves and needs.
const ENTRY_BYTES: usize = 280;
/// The same for a position that waits on the stack.
const WAITING_BYTES: usize = 3 * size_of::<Point>();

type Node = (Point, Player);

/// A position whose moves are being tried.
struct Frame {
    node: Node,
    /// How many waiting positions belong to earlier frames.
    base: usize,
    wins: bool,
}

/// Remembers what it has solved, for one game.
pub(crate) struct Search {
    /// If so, every position is kept under Left.
    impartial: bool,
    /// `None` while a position is on the stack.
    known: FxHashMap<Node, Option<bool>>,
    /// Bytes in the digits of large piles.
    digit_bytes: usize,
    /// Set once play was seen to repeat.
    pub met_cycle: bool,
}

fn digit_bytes(position: &Point) -> usize {
    position
        .values()
        .iter()
        .filter(|pile| pile.small().is_none())
        .map(|pile| 80 + pile.bits() / 8)
        .sum()
}

impl Search {
    pub fn new(game: &Game) -> Self {
        Self {
            impartial: game.is_impartial(),
            known: FxHashMap::default(),
            digit_bytes: 0,
            met_cycle: false,
        }
    }

    /// Whether `mover` wins. Every move is followed, so that play that can repeat is always noticed.
    pub fn wins(
        &mut self,
        game: &Game,
        position: &Point,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        if self.bytes() > budget::MEMORY / 2 {
            *self = Self::new(game);
        }
        self.solve(game, position, mover, budget)
    }

    /// The answer, if an earlier search passed through this position.
    pub fn recall(&self, position: &Point, mover: Player) -> Option<bool> {
        *self.known.get(&self.node(position, mover))?
    }

    fn node(&self, position: &Point, mover: Player) -> Node {
        (
            position.clone(),
            if self.impartial { Player::Left } else { mover },
        )
    }

    fn bytes(&self) -> usize {
        self.known.len() * ENTRY_BYTES + self.digit_bytes
    }

    fn solve(
        &mut self,
        game: &Game,
        position: &Point,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let mut stack: Vec<Frame> = Vec::new();
        self.met_cycle = false;
        let result = self.descend(game, self.node(position, mover), &mut stack, budget);
        for unfinished in stack {
            self.known.remove(&unfinished.node);
        }
        result
    }

    fn descend(
        &mut self,
        game: &Game,
        root: Node,
        stack: &mut Vec<Frame>,
        budget: &Budget,
    ) -> Result<bool> {
        let impartial = self.impartial;
        let next = |mover: Player| if impartial { mover } else { mover.opponent() };
        let mut waiting: Vec<Point> = Vec::new();
        let mut node = root;
        loop {
            let mut solved = match self.known.get(&node) {
                Some(Some(wins)) => Some(*wins),
                Some(None) => {
                    self.met_cycle = true;
                    return Err(cycle(game, stack, &node, budget));
                }
                None => {
                    let frame = self.open(game, node, next, &mut waiting, stack.len(), budget)?;
                    stack.push(frame);
                    None
                }
            };
            node = loop {
                let Some(frame) = stack.last_mut() else {
                    return Ok(solved == Some(true));
                };
                frame.wins |= solved == Some(false);
                if let Some(target) = (waiting.len() > frame.base)
                    .then(|| waiting.pop())
                    .flatten()
                {
                    break (target, next(frame.node.1));
                }
                solved = Some(frame.wins);
                self.known
                    .extend(stack.pop().map(|frame| (frame.node, solved)));
            };
        }
    }

    /// Starts on a position: takes in the targets that are solved, and leaves the rest waiting.
    fn open(
        &mut self,
        game: &Game,
        node: Node,
        next: impl Fn(Player) -> Player,
        waiting: &mut Vec<Point>,
        depth: usize,
        budget: &Budget,
    ) -> Result<Frame> {
        let (base, mut wins, mut can_move, mut is_full, mut looked_up) =
            (waiting.len(), false, false, false, 1);
        game.each_move(&node.0, node.1, budget, &mut |target| {
            let target = (target, next(node.1));
            (can_move, looked_up) = (true, looked_up + 1);
            match self.known.get(&target) {
                Some(Some(opponent_wins)) => wins |= !opponent_wins,
                _ => {
                    self.digit_bytes += digit_bytes(&target.0);
                    waiting.push(target.0);
                }
            }
            is_full = self.bytes() + (waiting.len() + depth) * WAITING_BYTES > budget::MEMORY;
            if is_full {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if is_full {
            return Err(budget::out_of_memory("the search"));
        }
        budget.spend(8 * looked_up)?;
        if !can_move {
            wins = game.stuck_mover_wins(&node.0, node.1, budget)?;
        }
        self.known.insert(node.clone(), None);
        Ok(Frame { node, base, wins })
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
    )
}

fn cycle(game: &Game, stack: &[Frame], repeated: &Node, budget: &Budget) -> Error {
    let frames = stack.iter().skip_while(|frame| frame.node != *repeated);
    let path: Vec<String> = frames
        .map(|frame| &frame.node.0)
        .chain([&repeated.0])
        .map(Point::brief)
        .collect();
    let error = endless_play(path);
    let position = &repeated.0;
    let mut stays = |target: Point| {
        if target == *position {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut moves = game.moves.iter().flatten();
    match moves.find(|family| {
        family
            .each_target(game, position, budget, &mut stays)
            .is_ok_and(|flow| flow.is_break())
    }) {
        Some(idle) => idle.blame_for_idling(position, error),
        None => error,
    }
}

pub(super) fn fill(game: &Game, table: &mut Table, budget: &Budget) -> Result<bool> {
    let mut search = Search::new(game);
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
