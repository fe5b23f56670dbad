//! Proving that a list of advice always picks a winning move.

use super::automaton::Automaton;
use super::expr::{Expr, Op};
use super::induction::Solution;
use super::prover::Prover;
use super::theorem::Theorem;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;

/// Leave the piles at `results`, if any move allows that and `when` is met.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub results: Vec<Expr>,
    pub when: When,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Holds(Expr),
    /// The solution calls the position left a loss for the opponent.
    LeavesALoss,
}

/// From every position that `player` wins and can move from, some advice applies, and the first
/// that does leaves a lost position.
#[derive(Clone, Debug)]
pub(crate) struct Strategy {
    pub player: Player,
    pub advice: Vec<Advice>,
}

impl Prover {
    /// The legal positions from which some move of `player` leaves the piles at `results`.
    /// A reader who is told "take one" does not ask which line of the game allows it.
    pub fn can_leave(
        &self,
        player: Player,
        results: &[Expr],
        budget: &Budget,
    ) -> Result<Automaton> {
        let mut positions = Automaton::constant(false);
        for relation in self.moves(player) {
            let gaps = results
                .iter()
                .zip(relation.results())
                .map(|(wanted, result)| Expr::sum(&wanted.linear().minus(&result.linear())));
            let is_same = Expr::all(gaps.map(|gap| gap.with(Op::Eq, 0).folded()));
            budget.spend(16 + is_same.size())?;
            if is_same != Expr::FALSE {
                let same = relation.exists()?.and_where(&is_same, budget)?;
                positions = positions.or(&relation.without_names(same, budget)?, budget)?;
            }
        }
        Ok(positions)
    }

    pub fn prove_strategy(
        &self,
        truth: &Theorem<Solution>,
        strategy: Strategy,
        budget: &Budget,
    ) -> Result<Option<Theorem<Strategy>>> {
        let solution = self.premise(truth);
        let player = strategy.player;
        let width = self.game().width();
        let is_stray = |expr: &Expr| expr.mentions(|variable| variable >= width);
        let mut terms: Vec<&Expr> = Vec::new();
        for Advice { results, when } in &strategy.advice {
            terms.extend(results);
            if let When::Holds(condition) = when {
                terms.push(condition);
            }
            if results.len() != width {
                return Ok(None);
            }
        }
        if terms.iter().copied().any(is_stray) {
            return Ok(None);
        }
        let flaw = self.in_frames(solution.claims().each_ref(), &terms, |claims| {
            self.space()
                .example(self.ill_advised(&strategy, claims, budget)?, 0, budget)
        })?;
        if let Some(flaw) = flaw {
            return Ok(flaw.is_none().then(|| truth.corollary(strategy)));
        }
        let won = self
            .set(solution.claim(player), budget)?
            .and(self.legal(), budget)?;
        let opponent = solution
            .claim(player.opponent())
            .in_digits(self.digits(), budget)?;
        // The positions that no advice so far applies to.
        let mut open = won.without(&self.stuck(player, budget)?, budget)?;
        for Advice { results, when } in &strategy.advice {
            let playable = open.and(&self.can_leave(player, results, budget)?, budget)?;
            let throws_away = opponent.after(results, budget)?;
            let chosen = match when {
                When::Holds(condition) => playable.and_where(condition, budget)?,
                When::LeavesALoss => playable.without(&throws_away, budget)?,
            };
            if !chosen.and(&throws_away, budget)?.is_empty() {
                return Ok(None);
            }
            open = open.without(&chosen, budget)?;
        }
        Ok(open.is_empty().then(|| truth.corollary(strategy)))
    }
}
