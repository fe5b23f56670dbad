//! What one move does to the member in view.

use crate::base::error::Error;
use crate::kernel::expr::Expr;

/// One way in which the member in view can change.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub names: Vec<usize>,
    /// True, over the member, its neighbours, the parameters and the names, where it can.
    pub exists: Expr,
    /// The members that take its place.
    pub parts: Vec<Expr>,
    /// The number of each neighbour that changes with it, and what that becomes.
    pub neighbours: Vec<(usize, Expr)>,
}

impl Change {
    /// The parts, and what the neighbours become.
    pub fn results(&self) -> impl Iterator<Item = &Expr> {
        let neighbours = self.neighbours.iter().map(|neighbour| &neighbour.1);
        self.parts.iter().chain(neighbours)
    }
}

pub(super) fn outside(reason: &str) -> Error {
    Error::undecided(format!("the prover cannot take a list where {reason}"))
}
