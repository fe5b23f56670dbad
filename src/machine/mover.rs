//! The moves from any position that fits machine words.

use std::ops::ControlFlow;

use super::builder::{ANY, Builder};
use super::choices::Manner;
use super::code::{Ending, Test};
use super::routine::{Number, Routine};
use super::scene::Scene;
use super::turn::{Place, Turn};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::{Fate, Player};
use crate::kernel::expr::Op;
use crate::kernel::game::{Game, ListMove};
use crate::play::Setting;

/// In the order of their numbers.
const FATES: [Fate; 3] = [Fate::Wins, Fate::Loses, Fate::Draws];
/// In place of a fate.
const HAS_MOVED: i64 = 3;

/// One player's moves. A position is its [words](Game::words_of).
pub(crate) struct Mover {
    routine: Routine,
    fate: Number,
    singles: usize,
    target: Vec<i64>,
}

/// What came of going through the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    /// There is none, and this becomes of the mover.
    Stuck(Fate),
    All,
    /// The caller wanted no more.
    Some,
}

impl Game {
    /// A player's moves, in the general form.
    pub(crate) fn general_moves(&self, player: Player) -> Vec<ListMove> {
        match &self.list {
            Some(rules) => rules.moves[player].clone(),
            None => self.moves[player]
                .iter()
                .cloned()
                .map(ListMove::from)
                .collect(),
        }
    }
}

impl Mover {
    pub fn new(setting: Setting<'_>, mover: Player) -> Self {
        let (game, mut builder) = (setting.game, Builder::new());
        let (fate, place) = (
            builder.kept([0, HAS_MOVED]),
            given_place(&mut builder, game),
        );
        let parameters = Scene::of_setting(&mut builder, setting);
        let turn = Turn {
            game,
            scene: parameters.at(game, &place),
            place: &place,
            manner: Manner::FromBothEnds,
            is_unordered: setting.is_unordered,
        };
        builder.block(|builder, over| {
            turn.test_ends(builder, mover, fate, over);
            builder.set_to(fate, 0);
            for one in game.general_moves(mover) {
                turn.each_target(builder, &one, &mut |builder, target| {
                    builder.set_to(fate, HAS_MOVED);
                    (target.singles.iter().chain(&target.lists))
                        .for_each(|&word| builder.push(word));
                    builder.offer();
                });
            }
            builder.jump_on(fate, Test::Unequal, over);
            turn.settle_stuck(builder, mover, fate);
        });
        Self {
            routine: builder.finish(),
            fate,
            singles: game.singles(),
            target: Vec::new(),
        }
    }

    /// Shows `visit` each target, some perhaps twice, until it breaks. There is no result after a fault.
    pub fn each_move(
        &mut self,
        position: &[i64],
        budget: &Budget,
        mut visit: impl FnMut(&mut [i64]) -> ControlFlow<()>,
    ) -> Result<Option<Listed>> {
        let (singles, target) = (self.singles, &mut self.target);
        let ending = self.routine.run_on(position, budget, &mut |words, heap| {
            let (singles, lists) = words.split_at(singles);
            target.clear();
            target.extend_from_slice(singles);
            let lengths = lists.iter().map(|&list| heap.members(list).len() as i64);
            target.extend(lengths.take(lists.len().saturating_sub(1)));
            (lists.iter()).for_each(|&list| target.extend_from_slice(heap.members(list)));
            visit(target)
        })?;
        let fate = FATES.get(self.routine.get(self.fate) as usize);
        Ok(match ending {
            Ending::Done => Some(fate.map_or(Listed::All, |&fate| Listed::Stuck(fate))),
            Ending::Paused => Some(Listed::Some),
            Ending::Fault => None,
        })
    }
}

/// The position whose words a run is given.
fn given_place(builder: &mut Builder, game: &Game) -> Place {
    let (words, lengths) = (builder.given(), game.lists().len().saturating_sub(1));
    let mut singles = builder.first_members(words, game.singles() + lengths);
    let mut start = builder.literal(singles.len() as i64);
    let mut lengths = singles.split_off(game.singles()).into_iter();
    for (pile, value) in singles.iter_mut().enumerate() {
        *value = value.within(if game.is_signed(pile) {
            ANY
        } else {
            [0, i64::MAX]
        });
    }
    let list = |_| {
        let end = match lengths.next() {
            Some(length) => builder.apply(start, Op::Add, length),
            None => builder.open(words)[1],
        };
        builder.part(words, std::mem::replace(&mut start, end), end)
    };
    Place {
        singles,
        lists: game.lists().iter().map(list).collect(),
    }
}
