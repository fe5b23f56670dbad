//! Counting the positions that play reaches from some starts, and the work that a program has with them.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::kernel::game::{Game, State, Sum, written_out};
use crate::play::{ListGame, Play, Position};

/// A program's memory holds no more.
const MAX_POSITIONS: usize = 1_500_000;
const MAX_NUMBERS: usize = 8_000_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub positions: f64,
    pub moves: f64,
    /// In the positions, and in the targets of all the moves.
    pub kept_numbers: f64,
    pub spelt_numbers: f64,
    /// Ours, for going through the moves.
    pub steps: f64,
}

pub(super) struct Census<'a> {
    /// In the general form. In a sum, the game on one pile.
    game: &'a Game,
    seen: FxHashSet<(Position, Player)>,
    numbers: usize,
    waiting: Vec<(Position, Player)>,
    is_impartial: bool,
    ignores_order: bool,
    /// Since it was last taken.
    pub work: Work,
    /// What each pile has been, and the most numbers in a position.
    pub piles: Vec<Interval>,
    pub longest: usize,
}

impl<'a> Census<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            seen: FxHashSet::default(),
            numbers: 0,
            waiting: Vec::new(),
            is_impartial: game.is_impartial(),
            ignores_order: game
                .list
                .as_ref()
                .is_some_and(|rules| game.ignores_order(rules)),
            work: Work::default(),
            piles: vec![Interval::new(0, 1); game.piles.len()],
            longest: 0,
        }
    }

    pub fn forget(&mut self) {
        self.seen.clear();
        self.numbers = 0;
    }

    /// Counts all that follows from one start of `case`.
    pub fn start(
        &mut self,
        case: &State,
        singles: &[Int],
        lists: &[Vec<(Int, Int)>],
        mover: Player,
        budget: &Budget,
    ) -> Result<()> {
        let rules = self
            .game
            .list
            .as_deref()
            .expect("the game is in the general form");
        let lists: Vec<Vec<Int>> = lists
            .iter()
            .cloned()
            .map(written_out)
            .collect::<Result<_>>()?;
        let play = ListGame::new(self.game, rules, case);
        let _ = self.meet(self.game.position_with(singles, &lists), mover);
        self.follow(budget, |census, position, mover| {
            play.each_move(position, mover, budget, &mut |target| {
                census.meet(target, mover.opponent())
            })
        })
    }

    /// The same in `sum`, which has the case's parameters, for piles with these fields.
    pub fn start_a_sum(
        &mut self,
        sum: &Sum,
        fields: &[Vec<(Int, Int)>],
        budget: &Budget,
    ) -> Result<()> {
        let columns: Vec<Vec<Int>> = match fields {
            [only] => vec![only.iter().map(|run| run.0.clone()).collect()],
            _ => fields
                .iter()
                .cloned()
                .map(written_out)
                .collect::<Result<_>>()?,
        };
        for index in 0..columns[0].len() {
            let _ = self.meet(
                Position::flat(columns.iter().map(|column| column[index].clone()).collect()),
                Player::Left,
            );
        }
        self.follow(budget, |census, pile, mover| {
            sum.families().try_for_each(|family| {
                let flow = sum.each_option(family, &pile.point(), budget, &mut |parts| {
                    census.work.moves += 1.0;
                    Ok(parts
                        .iter()
                        .try_for_each(|(part, _)| census.meet(part.clone().into(), mover)))
                });
                flow.map(drop)
            })
        })
    }

    fn follow(
        &mut self,
        budget: &Budget,
        mut expand: impl FnMut(&mut Self, &Position, Player) -> Result<()>,
    ) -> Result<()> {
        while let Some((position, mover)) = self.waiting.pop() {
            let (steps, moves) = (budget.spent(), self.work.moves);
            expand(self, &position, mover)?;
            self.work.steps += (budget.spent() - steps) as f64;
            budget.spend(32 + 16 * (self.work.moves - moves) as usize)?;
            if self.is_full() {
                return Err(Error::undecided(
                    "play reaches more positions than 256 MB hold",
                ));
            }
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.seen.len() > MAX_POSITIONS || self.numbers > MAX_NUMBERS
    }

    fn meet(&mut self, mut position: Position, mover: Player) -> ControlFlow<()> {
        let numbers = position.0.len();
        self.work.moves += 1.0;
        self.work.spelt_numbers += numbers as f64;
        if self.ignores_order {
            let members = self.game.span_of(0, &position);
            position.0[members].sort_unstable();
        }
        let turn = (
            position,
            if self.is_impartial {
                Player::Left
            } else {
                mover
            },
        );
        if !self.seen.contains(&turn) {
            for (pile, bounds) in self.piles.iter_mut().enumerate() {
                for value in self.game.pile_in(pile, &turn.0) {
                    if !bounds.contains(value) {
                        *bounds = bounds
                            .clone()
                            .union(Interval::new(value.clone(), value.clone()));
                    }
                }
            }
            self.work.positions += 1.0;
            self.work.kept_numbers += (numbers + self.game.lists().len() + 1) as f64;
            self.numbers += numbers;
            self.longest = self.longest.max(numbers);
            self.waiting.push(turn.clone());
            self.seen.insert(turn);
        }
        if self.is_full() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
