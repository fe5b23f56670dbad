//! Proving that a list of advice always picks a winning move.

use super::{Proved, Prover, set_of};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::Expr;

/// Play the player's single move number `index` if it exists and `when` holds. Without `when`, play
/// it if the rule says that the opponent then loses.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub index: usize,
    pub when: Option<Expr>,
}

/// From every won position that has a move, the first advice that applies leaves a lost one.
pub(crate) struct Strategy(Vec<Advice>);

impl Strategy {
    pub fn advice(&self) -> &[Advice] {
        &self.0
    }
}

impl Prover {
    /// The positions where `advice` applies.
    pub fn advised(
        &self,
        player: Player,
        advice: &Advice,
        proved: &Proved,
        budget: &Budget,
    ) -> Result<Automaton> {
        let relation = &self.moves[player][advice.index];
        match &advice.when {
            Some(when) => relation.exists.and(&set_of(when, budget)?, budget),
            None => self.wins_by(relation, proved.claim(player.opponent()), budget),
        }
    }

    pub fn prove_strategy(
        &self,
        player: Player,
        advice: Vec<Advice>,
        proved: &Proved,
        budget: &Budget,
    ) -> Result<Option<Strategy>> {
        let mut open = proved
            .claim(player)
            .set(budget)?
            .and(&self.legal, budget)?
            .without(&self.stuck(player, budget)?, budget)?;
        for one in &advice {
            let relation = &self.moves[player][one.index];
            let chosen = open.and(&self.advised(player, one, proved, budget)?, budget)?;
            if !relation.family.is_single()
                || !chosen
                    .without(
                        &self.wins_by(relation, proved.claim(player.opponent()), budget)?,
                        budget,
                    )?
                    .is_empty()
            {
                return Ok(None);
            }
            open = open.without(&chosen, budget)?;
        }
        Ok(open.is_empty().then_some(Strategy(advice)))
    }
}
