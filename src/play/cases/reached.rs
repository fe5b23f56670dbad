//! Positions that play reaches, as cases.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::game::{Game, Limit, State};
use crate::play::{Position, has_start};

impl Game {
    /// `case` with the piles of `position`, and with their lengths.
    pub(crate) fn moved_to(&self, case: &State, position: &Position) -> State {
        let mut moved = self.state_at(case, position);
        for list in self.lists().iter().filter(|list| list.start.is_none()) {
            moved.values[self.problem.lists[list.id].length] = moved.lists[list.id].len().into();
        }
        moved
    }

    /// The valid case that starts at `position` and is otherwise like `case`, if there is one.
    pub(crate) fn case_at(
        &self,
        case: &State,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let mut moved = self.moved_to(case, position);
        let mut lists = self.problem.lists.iter().zip(&moved.lists);
        // Two lists of the input may share a length, which play changes for only one.
        let is_valid = lists
            .all(|(list, members)| moved.values[list.length] == members.len().into())
            && self.complete_case(&mut moved, budget)?
            && (!has_start(self) || self.start_of(&moved, budget)? == *position);
        Ok(is_valid.then_some(moved))
    }

    /// The game with every position for a case, under the usual assumptions on its parameters.
    pub(crate) fn started_anywhere(&self) -> Option<Self> {
        if self.starts_a_list() || self.has_signed_piles() {
            return None;
        }
        let mut problem = (*self.problem).clone();
        problem.limits = vec![Limit {
            condition: self.usual_assumptions(),
            text: String::new(),
        }];
        (problem.layout, problem.start, problem.open) = Default::default();
        problem.bounds[..self.singles()].fill(Interval::at_least(0));
        for list in self.lists() {
            let list = &mut problem.lists[list.id];
            list.bounds = Interval::at_least(0);
            problem.bounds[list.length] = Interval::at_least(i64::from(self.starts_with_members()));
        }
        Some(Self {
            problem: Arc::new(problem),
            ..self.clone()
        })
    }
}
