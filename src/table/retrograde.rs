//! A game that can be drawn: everything that can be reached, solved backwards from its ends.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::keys::Key;
use super::turns::Turns;
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::player::{Fate, Player};
use crate::machine::Listed;
use crate::play::{ListGame, Position};

/// Bytes for a position and for a move, with the room that a growing list leaves and needs.
const POSITION_BYTES: usize = 128;
const MOVE_BYTES: usize = 16;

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
    turns: Turns,
    keys: IndexSet<Key, FxBuildHasher>,
    /// For the first of the `keys`, and between questions for all.
    solved: Vec<Solved>,
}

/// The moves from the turns that are not solved yet, which are numbered from 0 here.
#[derive(Default)]
struct Graph {
    /// Their targets, by their numbers among all turns, in the order of their sources.
    targets: Vec<u32>,
    /// For each turn: how many of its moves are not known to lead to a win, and its fate once that is forced.
    open: Vec<(u32, Option<Fate>)>,
}

impl Graph {
    /// The sources of the moves to each new turn, one turn after another, and where each turn's end.
    /// `first` is the number of the first new turn.
    fn sources(&self, first: usize) -> (Vec<u32>, Vec<u32>) {
        let new = |&target: &u32| (target as usize).checked_sub(first);
        let mut ends: Vec<u32> = vec![0; self.open.len()];
        self.targets
            .iter()
            .filter_map(new)
            .for_each(|turn| ends[turn] += 1);
        let mut count: u32 = 0;
        for end in &mut ends {
            (*end, count) = (count, count + *end);
        }
        let (mut sources, mut targets) = (vec![0; count as usize], self.targets.iter());
        for (source, open) in (0..).zip(&self.open) {
            for turn in targets.by_ref().take(open.0 as usize).filter_map(new) {
                sources[ends[turn] as usize] = source;
                ends[turn] += 1;
            }
        }
        (sources, ends)
    }
}

impl Retrograde {
    pub fn new(is_impartial: bool) -> Self {
        Self {
            turns: Turns::new(is_impartial),
            keys: IndexSet::default(),
            solved: Vec::new(),
        }
    }

    pub fn solve(
        &mut self,
        game: &ListGame<'_>,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Solved> {
        if let Some(number) = self
            .keys
            .get_index_of(&self.turns.key(game, position, mover))
        {
            return Ok(self.solved[number]);
        }
        if self.keys.len() * POSITION_BYTES + self.turns.keys.bytes > budget::MEMORY / 2 {
            *self = Self::new(self.turns.is_impartial);
        }
        let first = self.keys.len();
        self.keys.insert(self.turns.key(game, position, mover));
        let graph = (self.explore(game, budget)).inspect_err(|_| self.keys.truncate(first))?;
        self.settle(graph);
        Ok(self.solved[first])
    }

    fn explore(&mut self, game: &ListGame<'_>, budget: &Budget) -> Result<Graph> {
        let mut graph = Graph::default();
        while let Some(&key) = self.keys.get_index(self.solved.len() + graph.open.len()) {
            let before = graph.targets.len();
            let listed = self
                .turns
                .each_move(game, key, budget, |target, _, bytes| {
                    graph.targets.push(self.keys.insert_full(target).0 as u32);
                    let held = self.keys.len() * POSITION_BYTES + graph.targets.len() * MOVE_BYTES;
                    match held + bytes > budget::MEMORY {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    }
                })?;
            let moves = graph.targets.len() - before;
            budget.spend(16 + 4 * moves)?;
            graph.open.push(match listed {
                Listed::Stuck(fate) => (0, Some(fate)),
                Listed::All => (moves as u32, None),
                Listed::Some => return Err(budget::out_of_memory("the search")),
            });
        }
        Ok(graph)
    }

    /// What is never forced to a win or a loss is a draw.
    fn settle(&mut self, graph: Graph) {
        let first = self.solved.len();
        let (sources, ends) = graph.sources(first);
        let Graph { targets, mut open } = graph;
        let mut queue: VecDeque<usize> = (0..open.len())
            .filter(|&turn| open[turn].1.is_some())
            .collect();
        let mut targets = targets.into_iter();
        for (source, turn) in open.iter_mut().enumerate() {
            let own = targets.by_ref().take(turn.0 as usize);
            for earlier in own.filter_map(|target| self.solved.get(target as usize)) {
                queue.extend(is_forced(turn, earlier.fate).then_some(source));
            }
        }
        let drawn = Solved {
            fate: Fate::Draws,
            rank: usize::MAX,
        };
        self.solved.resize(first + open.len(), drawn);
        let mut rank = first;
        while let Some(turn) = queue.pop_front() {
            let fate = open[turn].1.unwrap_or(Fate::Draws);
            self.solved[first + turn] = Solved { fate, rank };
            rank += 1;
            let start = turn.checked_sub(1).map_or(0, |last| ends[last]);
            for &source in &sources[start as usize..ends[turn] as usize] {
                queue
                    .extend(is_forced(&mut open[source as usize], fate).then_some(source as usize));
            }
        }
    }
}

/// Takes in that one move of a turn leaves the opponent this fate, and says whether that settles the turn.
fn is_forced((left, own): &mut (u32, Option<Fate>), fate: Fate) -> bool {
    *left -= u32::from(fate != Fate::Draws);
    let is_forced = own.is_none() && (fate == Fate::Loses || *left == 0);
    if is_forced {
        *own = Some(Fate::of(fate == Fate::Loses));
    }
    is_forced
}
