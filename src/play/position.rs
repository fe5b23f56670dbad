//! The piles of any game.

use std::fmt;
use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::{Game, ListRules, Point, State, brief, written_out};

/// The number of stones in each pile, of any size, in the order of the key `piles`. A list gives all its members.
/// [`Game::position`] makes one.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position(pub(crate) Vec<Int>);

impl Position {
    /// Each pile in decimal.
    pub fn piles(&self) -> Vec<String> {
        self.0.iter().map(Int::to_string).collect()
    }

    /// The position for a message.
    pub(crate) fn brief(&self) -> String {
        brief(&self.0)
    }

    /// The same, in a game on single piles.
    pub(crate) fn point(&self) -> Point {
        Point::new(self.0.iter().cloned())
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self(point.values().to_vec())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({})", self.piles().join(", "))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl ListRules {
    /// The list's members in a position that has so many `singles` beside them.
    pub(crate) fn members<'a>(&self, singles: usize, position: &'a Position) -> &'a [Int] {
        &position.0[self.place..position.0.len() - (singles - self.place)]
    }

    pub(crate) fn position(&self, singles: &[Int], members: &[Int]) -> Position {
        let (before, after) = singles.split_at(self.place);
        Position([before, members, after].concat())
    }
}

impl Game {
    /// Where a case starts.
    pub(crate) fn start_of(&self, case: &State, budget: &Budget) -> Result<Position> {
        let Some(list) = &self.list else {
            return Ok(Position(case.values[..self.piles.len()].to_vec()));
        };
        let singles = &case.values[..self.member()];
        Ok(match list.start {
            Some(_) => list.position(singles, &written_out(list.starting_runs(case, budget)?)?),
            None => list.position(singles, &case.lists[list.id]),
        })
    }

    /// `case` as it stands at `position`, so that it can evaluate anything about that position.
    pub(crate) fn state_at(&self, case: &State, position: &Position) -> State {
        let mut state = case.clone();
        let Some(list) = &self.list else {
            state.values[..position.0.len()].clone_from_slice(&position.0);
            return state;
        };
        let (singles, members) = (self.member(), list.members(self.member(), position));
        state.values[..list.place].clone_from_slice(&position.0[..list.place]);
        state.values[list.place..singles]
            .clone_from_slice(&position.0[list.place + members.len()..]);
        state
            .lists
            .resize(state.lists.len().max(list.id + 1), Default::default());
        state.lists[list.id] = members.into();
        state
    }

    /// Whether two cases make the same game.
    pub(crate) fn has_same_parameters(&self, one: &State, other: &State) -> bool {
        let numbers = self.piles.len()..self.width();
        one.values[numbers.clone()] == other.values[numbers]
            && self.list_parameter().is_none_or(|list| {
                Arc::ptr_eq(&one.lists[list], &other.lists[list])
                    || one.lists[list] == other.lists[list]
            })
    }
}
