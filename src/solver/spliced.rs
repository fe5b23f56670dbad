//! The moves from a position, each as the piles that it replaces.

use super::splice::Splice;
use super::{Engine, Solver};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::play::Position;

impl Solver {
    /// As [`Solver::moves`], but a sum or a rule makes no copy of the list for each. Where there are more than
    /// `limit`, the two may choose different ones.
    pub(crate) fn splices(
        &mut self,
        position: &Position,
        mover: Player,
        winning: bool,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Splice>> {
        let found = match &mut self.engine {
            Engine::Sum(_, sum) if winning => {
                Some(sum.winning_splices(&self.case, &position.0, limit, budget)?)
            }
            Engine::List(_, list) if list.has_a_rule() => {
                let here = self.game.state_at(&self.case, position);
                list.ruled(&here, budget)
                    .filter(|ruled| ruled.knows_the_moves(&here, budget))
                    .map(|ruled| ruled.splices(&here, mover, winning, limit, budget))
                    .transpose()?
            }
            _ => None,
        };
        let Some(mut splices) = found else {
            let targets = self.moves(position, mover, winning, limit, budget)?;
            let whole = |to: Position| Splice::whole(position, to);
            return Ok(targets.into_iter().map(whole).collect());
        };
        splices.sort_by(|one, other| one.compare(other, &position.0));
        Ok(splices)
    }
}
