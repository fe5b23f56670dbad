//! The moves of a game on a list, as changes to members that look at no other, or only at their neighbours.

use std::sync::Arc;

use super::change::{Change, outside};
use super::window::{Order, Window};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Convention, Game, ListRules, Move, Selection, Split, on_each_member};

/// The most moves that one short family is written out to.
const MAX_LISTED: usize = 64;

/// How many members change in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    One,
    Some,
    Every,
}

/// Unless only one member changes, there is just one change, and it has one part and no names.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub reach: Reach,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub(crate) struct ListMoves {
    /// The number of the list.
    pub list: usize,
    /// One member alone, in normal play, with the moves that leave one member and use no index.
    pub heap: Game,
    pub(super) splits: Vec<Split>,
    /// For each player. The first has all the changes of one member.
    pub actions: [Vec<Action>; 2],
    /// For the moves by index, if there are any.
    pub window: Option<Window>,
}

impl ListMoves {
    /// Where moves go by index, the member in view is the one that comes first in `order`.
    pub fn of(game: &Game, order: Order, budget: &Budget) -> Result<Self> {
        let rules: Arc<ListRules> = game.list.clone().ok_or_else(|| outside("there is none"))?;
        let id = game.plain_list()?.id;
        if game.member() > 0 {
            return Err(outside("a single pile stands beside it"));
        }
        let legal = on_each_member(&game.legal, id)
            .ok_or_else(|| outside("`where` is not a condition on each pile"))?;
        let mut moves = Self {
            list: id,
            heap: Game {
                list: None,
                legal,
                convention: Convention::Normal,
                moves: Default::default(),
                ..game.clone()
            },
            splits: Vec::new(),
            actions: Default::default(),
            window: None,
        };
        for player in Player::BOTH {
            let mut of_one: Vec<Change> = Vec::new();
            for one in &rules.moves[player] {
                match &one.selection {
                    Selection::Indices(changes) => {
                        let window = moves.window.get_or_insert_with(|| Window::new(order));
                        of_one.push(window.add(&one.base, changes, id, &moves.heap, budget)?);
                    }
                    _ if one.reads_list(id) => {
                        return Err(outside("a move looks at other piles"));
                    }
                    Selection::Any => of_one.extend(moves.add(player, &one.base, budget)?),
                    Selection::Split(parts) => {
                        let split = Split {
                            family: one.base.clone(),
                            parts: parts.clone(),
                        };
                        of_one.push(moves.add_split(split, budget)?);
                    }
                    Selection::Some => moves.add_each(player, &one.base, Reach::Some, budget)?,
                    Selection::Every => moves.add_each(player, &one.base, Reach::Every, budget)?,
                }
            }
            let of_one = Action {
                reach: Reach::One,
                changes: of_one,
            };
            moves.actions[player as usize].insert(0, of_one);
        }
        Ok(moves)
    }

    /// Whether a move can change any choice of the members.
    pub fn has_choices(&self) -> bool {
        let mut actions = self.actions.iter().flatten();
        actions.any(|action| action.reach == Reach::Some)
    }

    /// Gives `family` to the heap, and returns its changes.
    fn add(&mut self, player: Player, family: &Move, budget: &Budget) -> Result<Vec<Change>> {
        self.heap.moves[player as usize].push(family.clone());
        let change = |one: Move| {
            let one = one.with_powers_named();
            Ok(Change {
                names: one.names(),
                exists: one.exists(&self.heap.legal, budget)?,
                parts: vec![one.results[0].clone()],
                neighbours: Vec::new(),
            })
        };
        let listed = family.written_out(MAX_LISTED, budget)?;
        listed.into_iter().map(change).collect()
    }

    /// The names are chosen once for all the members, so each choice is an action of its own.
    fn add_each(
        &mut self,
        player: Player,
        family: &Move,
        reach: Reach,
        budget: &Budget,
    ) -> Result<()> {
        for change in self.add(player, family, budget)? {
            if !change.names.is_empty() {
                return Err(outside(
                    "several piles change by an amount that has more than a few values",
                ));
            }
            self.actions[player as usize].push(Action {
                reach,
                changes: vec![change],
            });
        }
        Ok(())
    }

    fn add_split(&mut self, split: Split, budget: &Budget) -> Result<Change> {
        let parts = split.listed_parts()?;
        if parts.iter().any(|part| part.count != Expr::int(1)) {
            return Err(outside("a part is repeated, unless the game is a sum"));
        }
        let change = Change {
            names: split.family.names(),
            exists: split.exists(&self.heap.legal, budget)?,
            parts: parts.iter().map(|part| part.variables[0].clone()).collect(),
            neighbours: Vec::new(),
        };
        self.splits.push(split);
        Ok(change)
    }
}
