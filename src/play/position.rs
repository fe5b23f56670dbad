//! The piles of any game.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::{Game, Point, State, brief, written_out};

/// The number of stones in each pile, of any size, in the order of the key `piles`. A list gives all its members.
/// [`Game::position`] makes one.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position(
    pub(crate) Vec<Int>,
    /// Where each list starts and ends, if there are several. An empty slice would do, but is slow to compare.
    Option<Box<[[usize; 2]]>>,
);

impl Position {
    /// In a game with at most one list.
    pub(crate) fn flat(piles: Vec<Int>) -> Self {
        Self(piles, None)
    }

    /// As many other piles, in lists of the same lengths.
    pub(crate) fn with_piles(&self, piles: Vec<Int>) -> Self {
        Self(piles, self.1.clone())
    }

    fn spans(&self) -> &[[usize; 2]] {
        self.1.as_deref().unwrap_or_default()
    }

    /// Each pile in decimal.
    pub fn piles(&self) -> Vec<String> {
        self.0.iter().map(Int::to_string).collect()
    }

    /// The position for a message.
    pub(crate) fn brief(&self) -> String {
        const SHOWN: usize = 20;
        match self.0.len() <= SHOWN && self.0.iter().all(|pile| pile.small().is_some()) {
            true => self.to_string(),
            false => brief(&self.0),
        }
    }

    /// The same, in a game on single piles.
    pub(crate) fn point(&self) -> Point {
        Point::new(self.0.iter().cloned())
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self::flat(point.values().to_vec())
    }
}

/// Several lists each have their brackets.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.piles();
        for &[start, end] in self.spans().iter().rev() {
            let list = format!("[{}]", words[start..end].join(", "));
            words.splice(start..end, [list]);
        }
        write!(formatter, "({})", words.join(", "))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Game {
    /// Where the list with this number stands in `position`.
    pub(crate) fn span_of(&self, number: usize, position: &Position) -> Range<usize> {
        if let Some(&[start, end]) = position.spans().get(number) {
            return start..end;
        }
        let place = self.lists()[number].place;
        place..position.0.len() + place - self.singles()
    }

    pub(crate) fn members<'a>(&self, number: usize, position: &'a Position) -> &'a [Int] {
        &position.0[self.span_of(number, position)]
    }

    /// What `position` holds for one of the game's `piles`: one number, or a list's members.
    pub(crate) fn pile_in<'a>(&self, pile: usize, position: &'a Position) -> &'a [Int] {
        if let Some(number) = pile.checked_sub(self.singles()) {
            return self.members(number, position);
        }
        let before = self
            .lists()
            .iter()
            .take_while(|list| list.place <= pile)
            .count();
        let members: usize = (0..before)
            .map(|number| self.span_of(number, position).len())
            .sum();
        std::slice::from_ref(&position.0[pile + members])
    }

    pub(crate) fn position_with(&self, singles: &[Int], lists: &[impl AsRef<[Int]>]) -> Position {
        let members: usize = lists.iter().map(|list| list.as_ref().len()).sum();
        let mut piles: Vec<Int> = Vec::with_capacity(singles.len() + members);
        let mut spans: Vec<[usize; 2]> = Vec::new();
        let mut placed: usize = 0;
        for (list, members) in self.lists().iter().zip(lists) {
            piles.extend_from_slice(&singles[placed..list.place]);
            placed = list.place;
            spans.extend(
                (lists.len() > 1).then(|| [piles.len(), piles.len() + members.as_ref().len()]),
            );
            piles.extend_from_slice(members.as_ref());
        }
        piles.extend_from_slice(&singles[placed..]);
        Position(piles, (!spans.is_empty()).then(|| spans.into()))
    }

    /// A position as the machine has it: the single piles, the lengths of all the lists but the last, and the lists.
    pub(crate) fn words_of(&self, position: &Position) -> Vec<Int> {
        let lists = (0..self.lists().len()).map(|number| self.members(number, position));
        let singles = (0..self.singles()).map(|pile| self.pile_in(pile, position)[0].clone());
        let lengths = lists.clone().map(|list| list.len().into());
        singles
            .chain(lengths.take(self.lists().len().saturating_sub(1)))
            .chain(lists.flatten().cloned())
            .collect()
    }

    /// The position that has these words.
    pub(crate) fn position_from(&self, words: &[Int]) -> Position {
        let (singles, rest) = words.split_at(self.singles());
        let (lengths, mut members) = rest.split_at(self.lists().len().saturating_sub(1));
        let list = |number: usize| {
            let length = lengths.get(number).and_then(Int::index);
            members
                .split_off(..length.unwrap_or(members.len()))
                .unwrap_or_default()
        };
        self.position_with(singles, &Vec::from_iter((0..self.lists().len()).map(list)))
    }

    /// The members of the first list among a position's words.
    pub(crate) fn first_list_in<'a>(&self, words: &'a mut [i64]) -> &'a mut [i64] {
        let (lengths, members) = words[self.singles()..].split_at_mut(self.lists().len() - 1);
        let length = lengths
            .first()
            .map_or(members.len(), |&length| length as usize);
        &mut members[..length]
    }

    /// The members that the list with this number has where `case` starts.
    pub(crate) fn starting_members(
        &self,
        number: usize,
        case: &State,
        budget: &Budget,
    ) -> Result<Vec<Int>> {
        let list = &self.lists()[number];
        match list.start {
            Some(_) => written_out(list.starting_runs(case, budget)?),
            None => Ok(case.lists[list.id].to_vec()),
        }
    }

    /// Where a case starts.
    pub(crate) fn start_of(&self, case: &State, budget: &Budget) -> Result<Position> {
        let lists =
            (0..self.lists().len()).map(|number| self.starting_members(number, case, budget));
        let lists: Vec<Vec<Int>> = lists.collect::<Result<_>>()?;
        Ok(self.position_with(&case.values[..self.singles()], &lists))
    }

    /// `case` as it stands at `position`, so that it can evaluate anything about that position.
    pub(crate) fn state_at(&self, case: &State, position: &Position) -> State {
        let mut state = case.clone();
        for pile in 0..self.singles() {
            state.values[pile] = self.pile_in(pile, position)[0].clone();
        }
        for (number, list) in self.lists().iter().enumerate() {
            state
                .lists
                .resize(state.lists.len().max(list.id + 1), Default::default());
            state.lists[list.id] = self.members(number, position).into();
        }
        state
    }

    /// Whether two cases make the same game.
    pub(crate) fn has_same_parameters(&self, one: &State, other: &State) -> bool {
        let numbers = self.piles.len()..self.width();
        one.values[numbers.clone()] == other.values[numbers]
            && self.list_parameters().all(|list| {
                Arc::ptr_eq(&one.lists[list], &other.lists[list])
                    || one.lists[list] == other.lists[list]
            })
    }
}
