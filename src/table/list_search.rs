//! Any game on a list of piles: a depth-first search of what can be reached, on a stack of our own.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::search::endless_play;
use crate::base::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::game::ListPosition;
use crate::play::ListGame;

/// Bytes for a remembered position besides its piles, with the room that a growing map leaves.
const ENTRY_BYTES: usize = 200;

type Node = (ListPosition, Player);

/// A position whose moves are being tried.
struct Frame {
    node: Node,
    untried: Vec<Node>,
    wins: bool,
}

/// Remembers what it has solved, for one game with one choice of its parameters.
#[derive(Default)]
pub(crate) struct ListSearch {
    /// `None` while a position is on the stack.
    known: FxHashMap<Node, Option<bool>>,
    bytes: usize,
    /// Set once play was seen to repeat.
    pub met_cycle: bool,
}

/// Which positions need not be told apart.
#[derive(Clone, Copy)]
struct Symmetry {
    ignores_order: bool,
    is_impartial: bool,
}

impl Symmetry {
    fn node(self, mut position: ListPosition, mover: Player) -> Node {
        if self.ignores_order && !position.members.is_sorted() {
            let mut members = position.members.to_vec();
            members.sort_unstable();
            position.members = members.into();
        }
        (
            position,
            if self.is_impartial {
                Player::Left
            } else {
                mover
            },
        )
    }
}

fn bytes(position: &ListPosition) -> usize {
    let piles = position.singles.iter().chain(position.members.iter());
    ENTRY_BYTES
        + piles
            .map(|pile| size_of::<Int>() + pile.bits() / 8)
            .sum::<usize>()
}

impl ListSearch {
    /// Whether `mover` wins. Every move is followed, so that play that can repeat is always noticed.
    pub fn wins(
        &mut self,
        play: ListGame<'_>,
        position: &ListPosition,
        mover: Player,
        budget: &Budget,
    ) -> Result<bool> {
        if self.bytes > budget::MEMORY / 2 {
            *self = Self::default();
        }
        self.met_cycle = false;
        let symmetry = Symmetry {
            ignores_order: play.game.ignores_order(play.rules),
            is_impartial: play.game.is_impartial(),
        };
        let mut stack: Vec<Frame> = Vec::new();
        let result = self.descend(
            play,
            symmetry,
            symmetry.node(position.clone(), mover),
            &mut stack,
            budget,
        );
        for unfinished in stack {
            self.known.remove(&unfinished.node);
        }
        result
    }

    fn descend(
        &mut self,
        play: ListGame<'_>,
        symmetry: Symmetry,
        mut node: Node,
        stack: &mut Vec<Frame>,
        budget: &Budget,
    ) -> Result<bool> {
        loop {
            let mut solved: Option<bool> = None;
            match self.known.get(&node) {
                Some(Some(wins)) => solved = Some(*wins),
                Some(None) => {
                    self.met_cycle = true;
                    let cycle = stack
                        .iter()
                        .map(|frame| &frame.node)
                        .skip_while(|&earlier| *earlier != node);
                    return Err(endless_play(
                        cycle
                            .chain([&node])
                            .map(|node| play.brief(&node.0))
                            .collect(),
                    ));
                }
                None => stack.push(self.open(play, symmetry, node, budget)?),
            }
            node = loop {
                let Some(frame) = stack.last_mut() else {
                    return Ok(solved == Some(true));
                };
                frame.wins |= solved == Some(false);
                if let Some(target) = frame.untried.pop() {
                    self.bytes -= bytes(&target.0);
                    break target;
                }
                solved = Some(frame.wins);
                self.known
                    .extend(stack.pop().map(|frame| (frame.node, solved)));
            };
        }
    }

    /// Starts on a position: takes in the targets that are solved, and leaves the rest untried.
    fn open(
        &mut self,
        play: ListGame<'_>,
        symmetry: Symmetry,
        node: Node,
        budget: &Budget,
    ) -> Result<Frame> {
        let (position, mover) = &node;
        let mut untried: Vec<Node> = Vec::new();
        let mut wins: Option<bool> = None;
        self.bytes += bytes(position);
        play.each_move(
            position,
            *mover,
            symmetry.ignores_order,
            budget,
            &mut |target| {
                let target = symmetry.node(target, mover.opponent());
                let wins = wins.get_or_insert(false);
                match self.known.get(&target) {
                    Some(Some(opponent_wins)) => *wins |= !opponent_wins,
                    _ => {
                        self.bytes += bytes(&target.0);
                        untried.push(target);
                    }
                }
                if self.bytes > budget::MEMORY {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        if self.bytes > budget::MEMORY {
            return Err(budget::out_of_memory("the search"));
        }
        let wins = wins.map_or_else(|| play.stuck_mover_wins(position, *mover, budget), Ok)?;
        self.known.insert(node.clone(), None);
        Ok(Frame {
            node,
            untried,
            wins,
        })
    }
}
