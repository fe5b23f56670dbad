//! Where `explain` and `play` begin: a position, or the start of a case.

use std::sync::Arc;

use super::Position;
use super::fields::{is_list, name, open_fields};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::{Field, Game, State};

/// The piles that play begins with, and the case that they come from if there is one.
pub struct StartingPosition {
    pub(crate) piles: Position,
    /// The case that starts here. It is empty if a position was given.
    pub(crate) case: Vec<CaseEntry>,
    /// Holds the values of any parameters that the game leaves open.
    pub(crate) parameters: Option<State>,
}

/// One name of a case, with its value.
pub(crate) struct CaseEntry {
    pub name: String,
    pub numbers: Arc<[Int]>,
    pub is_list: bool,
}

impl From<Position> for StartingPosition {
    fn from(piles: Position) -> Self {
        Self {
            piles,
            case: Vec::new(),
            parameters: None,
        }
    }
}

impl StartingPosition {
    /// The start of a complete case.
    pub(crate) fn of_case(game: &Game, case: State, budget: &Budget) -> Result<Self> {
        let entry = |field: Field| CaseEntry {
            name: name(game, field).into(),
            numbers: match field {
                Field::Number(variable) => case.values[variable..=variable].into(),
                Field::List(list) => Arc::clone(&case.lists[list]),
            },
            is_list: is_list(&field),
        };
        Ok(Self {
            piles: game.start_of(&case, budget)?,
            case: open_fields(game).into_iter().map(entry).collect(),
            parameters: game.has_parameters().then_some(case),
        })
    }

    /// Whether it brings parameters, so that its solver serves no other start.
    pub fn has_parameters(&self) -> bool {
        self.parameters.is_some()
    }
}
