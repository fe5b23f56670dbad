//! The kinds of game that are played and proved in different ways.

use std::fmt;
use std::sync::OnceLock;

use super::{Game, Sum};

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// One to four single piles.
    Piles,
    /// A list whose piles are played apart, so that their Grundy values decide it.
    Sum(Sum),
    /// Any other game. That may still be a [`Sum`], if its piles have fields or its parameters are many.
    List,
}

/// A game's shape, once it has been asked for. A copy starts empty, since a game is mostly copied to be changed.
#[derive(Default)]
pub(crate) struct ShapeCache(OnceLock<Shape>);

impl Clone for ShapeCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for ShapeCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl Game {
    /// It is worked out once, so from then on only a copy of the game may be changed.
    pub(crate) fn shape(&self) -> &Shape {
        self.shape.0.get_or_init(|| match self.list {
            None => Shape::Piles,
            Some(_) => self
                .plain_list()
                .and_then(|_| Sum::of(self))
                .map_or(Shape::List, Shape::Sum),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::game::Convention;

    #[test]
    fn a_game_made_from_another_has_its_own_shape() {
        let nim: Game = "piles: a[n]; both: any -= 1..".parse().unwrap();
        let Shape::Sum(sum) = nim.shape() else {
            panic!("Nim is a sum")
        };
        assert!(std::ptr::eq(nim.shape(), nim.shape()));
        assert!(matches!(sum.heap().shape(), Shape::Piles));
        let misere = Game {
            convention: Convention::Misere,
            ..nim.clone()
        };
        assert!(matches!(misere.shape(), Shape::List));
    }
}
