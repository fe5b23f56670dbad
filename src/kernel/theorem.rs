//! What has been proved. Nothing outside the kernel can make or change a [`Theorem`].

use std::ops::Deref;
use std::sync::Arc;

use super::ending::Ending;
use super::expr::Expr;
use super::game::Game;

/// A `statement` that is true of a game, for all sizes.
///
/// The statement is the very thing that the user is shown: a [`Solution`](super::Solution), a
/// [`Claimed`](super::Claimed) rule, a [`Period`](super::Period) or a [`Strategy`](super::Strategy).
#[derive(Clone, Debug)]
pub(crate) struct Theorem<S> {
    grounds: Grounds,
    statement: S,
}

/// What every theorem has, whatever it states.
#[derive(Clone, Debug)]
pub(crate) struct Grounds {
    game: Arc<Game>,
    assumes: Expr,
    ending: Ending,
}

impl<S> Theorem<S> {
    pub(super) fn new(game: Arc<Game>, assumes: Expr, ending: Ending, statement: S) -> Self {
        Self {
            grounds: Grounds {
                game,
                assumes,
                ending,
            },
            statement,
        }
    }

    /// Another statement about the same game, which the caller has shown to follow.
    pub(super) fn corollary<T>(&self, statement: T) -> Theorem<T> {
        Theorem {
            grounds: self.grounds.clone(),
            statement,
        }
    }

    /// The same assumptions and ending for a game on a list, of which this one's game is one pile.
    pub(super) fn about<T>(&self, game: &Arc<Game>, statement: T) -> Theorem<T> {
        let mut theorem = self.corollary(statement);
        theorem.grounds.game = Arc::clone(game);
        theorem
    }

    pub fn statement(&self) -> &S {
        &self.statement
    }
}

impl<S> Deref for Theorem<S> {
    type Target = Grounds;

    fn deref(&self) -> &Grounds {
        &self.grounds
    }
}

impl Grounds {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The condition under which it holds. No move breaks it.
    pub fn assumes(&self) -> &Expr {
        &self.assumes
    }

    /// What that asks of single piles. Of a position that does not meet it, the theorem says nothing.
    pub fn invariant(&self) -> Expr {
        self.game.of_the_piles(&self.assumes)
    }

    /// Why the game ends, which every induction needs.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The word for a theorem. It is written nowhere else, so it takes one to say it.
    pub fn status(&self) -> &'static str {
        "proved"
    }
}
