//! The moves of a game on single piles.

use std::ops::ControlFlow;

use super::{Play, Position, Setting};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::{Fate, Player};
use crate::kernel::game::{Convention, Game, Point};

impl Game {
    /// Whether `where` holds for these piles, none of which is negative.
    pub(crate) fn is_legal(&self, piles: &[Int], budget: &Budget) -> Result<bool> {
        self.legal
            .holds(piles, budget)
            .map_err(|error| Point::new(piles.iter().cloned()).blame("`where`", error))
    }
}

impl Play for Game {
    type Position = Point;

    fn setting(&self) -> Setting<'_> {
        Setting {
            game: self,
            case: None,
            is_unordered: false,
        }
    }

    fn own_form(position: Position) -> Point {
        position.point()
    }

    fn each_move(
        &self,
        position: &Point,
        mover: Player,
        budget: &Budget,
        visit: &mut dyn FnMut(Point) -> ControlFlow<()>,
    ) -> Result<()> {
        for one in &self.moves[mover] {
            if one.each_target(self, position, budget, visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn last_fate(&self, position: &Point, mover: Player, budget: &Budget) -> Result<Fate> {
        let Convention::WinsIf(conditions) = &self.convention else {
            return Ok(Fate::of(self.is_misere()));
        };
        let wins = conditions[mover].holds(position.values(), budget);
        wins.map(Fate::of)
            .map_err(|error| position.blame("`play`", error))
    }

    fn piles(position: &Point) -> &[Int] {
        position.values()
    }

    fn heap_bytes(position: &Point) -> usize {
        position.values().iter().map(Int::heap_bytes).sum()
    }

    fn explain_cycle(&self, position: &Point, error: Error, budget: &Budget) -> Error {
        let mut stays = |target: Point| match target == *position {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let mut moves = self.moves.iter().flatten();
        let idle = moves.find(|family| {
            let flow = family.each_target(self, position, budget, &mut stays);
            flow.is_ok_and(|flow| flow.is_break())
        });
        match idle {
            Some(idle) => idle.blame_for_idling(position, error),
            None => error,
        }
    }
}
