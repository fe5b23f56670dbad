//! The kinds of game that are played and proved in different ways.

use super::{Game, Sum};

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// One to four single piles.
    Piles,
    /// A list whose piles are played apart, so that their Grundy values decide it.
    Sum(Sum),
    /// Any other list, perhaps with single piles beside it.
    List,
}

impl Game {
    pub(crate) fn shape(&self) -> Shape {
        match self.list {
            None => Shape::Piles,
            Some(_) => Sum::of(self).map_or(Shape::List, Shape::Sum),
        }
    }
}
