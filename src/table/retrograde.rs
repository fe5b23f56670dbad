//! A game that can be drawn: everything that can be reached, solved backwards from its ends.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::player::{Fate, Player};
use crate::play::{ListGame, Play, Position};

/// Bytes for a position beside its piles, and for a move, with the room that a growing list leaves and needs.
const POSITION_BYTES: usize = 3 * size_of::<(Position, Player)>() + 64;
const MOVE_BYTES: usize = 24;

/// A position that is solved.
#[derive(Clone, Copy)]
pub(crate) struct Solved {
    pub fate: Fate,
    /// How many were solved before it. A win has a move to an earlier loss, and a loss has moves only to
    /// earlier wins, so a winner who always moves to an earlier position ends the game.
    pub rank: usize,
}

/// Remembers what it has solved, for one game with one choice of its parameters.
pub(crate) struct Retrograde {
    /// If so, every position is kept under Left.
    is_impartial: bool,
    turns: IndexSet<(Position, Player), FxBuildHasher>,
    /// For the first of the `turns`, and between questions for all.
    solved: Vec<Solved>,
    bytes: usize,
}

/// The moves from the turns that are not solved yet, which are numbered from 0 here.
#[derive(Default)]
struct Graph {
    /// Each as its target, by its number among all turns, and its source.
    moves: Vec<(u32, u32)>,
    /// For each turn: how many of its moves are not known to lead to a win, and its fate once that is forced.
    open: Vec<(u32, Option<Fate>)>,
}

impl Retrograde {
    pub fn new(is_impartial: bool) -> Self {
        Self {
            is_impartial,
            turns: IndexSet::default(),
            solved: Vec::new(),
            bytes: 0,
        }
    }

    pub fn solve(
        &mut self,
        game: &ListGame<'_>,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Solved> {
        let turn = self.turn(game, position.clone(), mover);
        if let Some(number) = self.turns.get_index_of(&turn) {
            return Ok(self.solved[number]);
        }
        if self.bytes > budget::MEMORY / 2 {
            *self = Self::new(self.is_impartial);
        }
        let (first, bytes) = (self.turns.len(), self.bytes);
        self.turns.insert(turn);
        let graph = self.explore(game, budget).inspect_err(|_| {
            self.turns.truncate(first);
            self.bytes = bytes;
        })?;
        self.settle(graph);
        Ok(self.solved[first])
    }

    fn turn(&self, game: &ListGame<'_>, position: Position, mover: Player) -> (Position, Player) {
        (
            game.canonical(position),
            if self.is_impartial {
                Player::Left
            } else {
                mover
            },
        )
    }

    fn explore(&mut self, game: &ListGame<'_>, budget: &Budget) -> Result<Graph> {
        let mut graph = Graph::default();
        while let Some((position, mover)) = self
            .turns
            .get_index(self.solved.len() + graph.open.len())
            .cloned()
        {
            let (source, before) = (graph.open.len() as u32, graph.moves.len());
            let mut is_full = false;
            game.each_move(&position, mover, budget, &mut |target| {
                let bytes = POSITION_BYTES + ListGame::heap_bytes(&target);
                let (number, is_new) =
                    self.turns
                        .insert_full(self.turn(game, target, mover.opponent()));
                self.bytes += usize::from(is_new) * bytes;
                graph.moves.push((number as u32, source));
                is_full = self.bytes + graph.moves.len() * MOVE_BYTES > budget::MEMORY;
                if is_full {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            if is_full {
                return Err(budget::out_of_memory("the search"));
            }
            let moves = graph.moves.len() - before;
            budget.spend(16 * (moves + 1))?;
            let fate = (moves == 0).then(|| game.last_fate(&position, mover, budget));
            graph.open.push((moves as u32, fate.transpose()?));
        }
        Ok(graph)
    }

    /// What is never forced to a win or a loss is a draw.
    fn settle(
        &mut self,
        Graph {
            mut moves,
            mut open,
        }: Graph,
    ) {
        let first = self.solved.len();
        moves.sort_unstable();
        self.solved.resize(
            first + open.len(),
            Solved {
                fate: Fate::Draws,
                rank: usize::MAX,
            },
        );
        let mut earlier: Vec<usize> = moves
            .iter()
            .map(|one| one.0 as usize)
            .take_while(|&target| target < first)
            .collect();
        earlier.dedup();
        let ends = (0..open.len()).filter(|&turn| open[turn].1.is_some());
        let mut queue: VecDeque<usize> = earlier
            .into_iter()
            .chain(ends.map(|turn| first + turn))
            .collect();
        let mut rank = first;
        while let Some(target) = queue.pop_front() {
            if let Some(fate) = target.checked_sub(first).and_then(|turn| open[turn].1) {
                self.solved[target] = Solved { fate, rank };
                rank += 1;
            }
            let fate = self.solved[target].fate;
            let start = moves.partition_point(|one| (one.0 as usize) < target);
            for &(_, source) in moves[start..]
                .iter()
                .take_while(|one| one.0 as usize == target && fate != Fate::Draws)
            {
                let (left, own) = &mut open[source as usize];
                *left -= 1;
                if own.is_none() && (fate == Fate::Loses || *left == 0) {
                    *own = Some(Fate::of(fate == Fate::Loses));
                    queue.push_back(first + source as usize);
                }
            }
        }
    }
}
