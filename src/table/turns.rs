//! A game as a search sees it: keys, and the moves between them.

use std::ops::ControlFlow;

use super::keys::{Key, Keys, are_small};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::machine::{Listed, Mover};
use crate::play::{Play, Position};

/// For one game with one choice of its parameters. A key is a position with its mover.
pub(super) struct Turns {
    /// If so, Left is the mover in every key.
    pub is_impartial: bool,
    pub keys: Keys,
    movers: [Option<Mover>; 2],
    words: Vec<i64>,
}

/// Is shown a target, how much its move changes, and the memory that keys take.
pub(super) trait Visit: FnMut(Key, u64, usize) -> ControlFlow<()> {}
impl<F: FnMut(Key, u64, usize) -> ControlFlow<()>> Visit for F {}

fn total(words: &[i64]) -> i64 {
    words
        .iter()
        .fold(0, |total, &word| total.wrapping_add(word))
}

fn words_of<G: Play>(game: &G, position: G::Position, keys: &mut Keys) -> Vec<i64> {
    let numbers = (game.setting().game).words_of(&game.canonical(position).into());
    numbers.iter().map(|number| keys.word_for(number)).collect()
}

impl Turns {
    pub fn new(is_impartial: bool) -> Self {
        Self {
            is_impartial,
            keys: Keys::default(),
            movers: Default::default(),
            words: Vec::new(),
        }
    }

    pub fn kept_as(&self, mover: Player) -> usize {
        if self.is_impartial { 0 } else { mover as usize }
    }

    pub fn key<G: Play>(&mut self, game: &G, position: &G::Position, mover: Player) -> Key {
        let words = words_of(game, position.clone(), &mut self.keys);
        self.keys.key(&words, self.kept_as(mover))
    }

    pub fn position(&mut self, game: &impl Play, key: Key) -> Position {
        self.keys.unpack(key, &mut self.words);
        let numbers: Vec<Int> = self
            .words
            .iter()
            .map(|&word| self.keys.number_for(word))
            .collect();
        game.setting().game.position_from(&numbers)
    }

    /// Shows `visit` each target until it breaks. After a fault of the machine, the walker shows them all again.
    pub fn each_move<G: Play>(
        &mut self,
        game: &G,
        key: Key,
        budget: &Budget,
        mut visit: impl Visit,
    ) -> Result<Listed> {
        let mover = Player::BOTH[key.mover()];
        let (setting, next) = (game.setting(), self.kept_as(mover.opponent()));
        self.keys.unpack(key, &mut self.words);
        let (length, before) = (self.words.len(), total(&self.words));
        let mut show = |words: &[i64], keys: &mut Keys| {
            // Where piles go, their sizes say little of how much play is left.
            let change = match length.saturating_sub(words.len()) {
                0 => total(words).abs_diff(before),
                gone => (gone as u64) << 32,
            };
            visit(keys.key(words, next), change, keys.bytes)
        };
        let mut fits = are_small(&self.words);
        if fits {
            let machine =
                self.movers[key.mover()].get_or_insert_with(|| Mover::new(setting, mover));
            let listed = machine.each_move(&self.words, budget, |words| {
                fits = are_small(words);
                if !fits {
                    return ControlFlow::Break(());
                }
                if setting.is_unordered {
                    setting.game.first_list_in(words).sort_unstable();
                }
                show(words, &mut self.keys)
            })?;
            if let Some(listed) = listed.filter(|_| fits) {
                return Ok(listed);
            }
        }
        let position = G::own_form(self.position(game, key));
        let mut listed: Option<Listed> = None;
        game.each_move(&position, mover, budget, &mut |target| {
            let flow = show(&words_of(game, target, &mut self.keys), &mut self.keys);
            listed = Some(if flow.is_break() {
                Listed::Some
            } else {
                Listed::All
            });
            let _ = budget.spend(32);
            flow
        })?;
        listed.map_or_else(
            || game.last_fate(&position, mover, budget).map(Listed::Stuck),
            Ok,
        )
    }
}
