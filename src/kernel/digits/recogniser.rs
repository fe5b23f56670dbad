//! Proving that an automaton says what a rule does.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::kernel::automaton::Machine;
use crate::kernel::induction::Solution;
use crate::kernel::prover::Prover;
use crate::kernel::theorem::Theorem;

impl Prover {
    /// The theorem that `machine` accepts just the legal positions that `player` wins moving first, if it does.
    pub fn prove_machine(
        &self,
        truth: &Theorem<Solution>,
        player: Player,
        machine: Machine,
        budget: &Budget,
    ) -> Result<Option<Theorem<(Player, Machine)>>> {
        let claim = self.premise(truth).claim(player);
        let won = self.set(claim, budget)?.and(self.legal(), budget)?;
        let is_right = machine.set(budget)?.differs(&won, budget)?.is_empty();
        Ok(is_right.then(|| truth.corollary((player, machine))))
    }
}
