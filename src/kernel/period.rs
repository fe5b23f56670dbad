//! Proving how the outcomes of a game on one pile repeat.

use super::automaton::Automaton;
use super::claim::Claim;
use super::ending::greatest;
use super::expr::{Expr, Op};
use super::induction::Solution;
use super::prover::Prover;
use super::theorem::Theorem;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;

/// From `start` on, piles that differ by `length` are both illegal or have the same outcome.
/// No shorter length does that from any start, and this length does it from no earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub start: usize,
    pub length: usize,
}

impl Prover {
    /// The least period, if `multiple` is a multiple of it and the legal piles never run out.
    pub fn prove_period(
        &self,
        truth: &Theorem<Solution>,
        multiple: usize,
        budget: &Budget,
    ) -> Result<Option<Theorem<Period>>> {
        let solution = self.premise(truth);
        if self.game().width() != 1 || multiple == 0 || *self.assumes() != Expr::TRUE {
            return Ok(None);
        }
        let changes = self.changes_after(solution, multiple, budget)?;
        let start = if changes.is_empty() {
            Some(0)
        } else {
            greatest(&changes, 0, budget)?.and_then(|last| last.index()?.checked_add(1))
        };
        let Some(start) = start else { return Ok(None) };
        let tail = self
            .legal()
            .and_where(&Expr::Var(0).with(Op::Ge, start), budget)?;
        if tail.is_empty() {
            return Ok(None);
        }
        // The least period divides every other, and starts where they do. So one round of the
        // known period shows whether a divisor of it is a period too.
        let outcome = |pile: Int| -> Result<Option<[bool; 2]>> {
            let pile = [pile];
            let wins = |player: Player| solution.claim(player).holds(&pile, budget);
            if !self.legal().contains(&pile) {
                return Ok(None);
            }
            Ok(Some([wins(Player::Left)?, wins(Player::Right)?]))
        };
        let repeats_within = |length: usize, shorter: usize| -> Result<bool> {
            for step in 0..length - shorter {
                budget.spend(8)?;
                let pile = &Int::from(start) + &step.into();
                if outcome(&pile + &shorter.into())? != outcome(pile)? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let mut length = multiple;
        for factor in Int::from(multiple).prime_factors(budget)? {
            if repeats_within(length, length / factor as usize)? {
                length /= factor as usize;
            }
        }
        Ok(Some(truth.corollary(Period { start, length })))
    }

    /// The piles that differ from the pile `length` larger, in being legal or in their outcome.
    fn changes_after(
        &self,
        solution: &Solution,
        length: usize,
        budget: &Budget,
    ) -> Result<Automaton> {
        let later = [Expr::Var(0) + Expr::int(length)];
        let changes = |claim: &Claim| {
            let claim = claim.in_digits(self.digits(), budget)?;
            claim
                .set(budget)?
                .differs(&claim.after(&later, budget)?, budget)
        };
        let mut all = changes(&Claim::Formula(self.game().legal.clone()))?;
        let players = if self.game().is_impartial() { 1 } else { 2 };
        for &player in &Player::BOTH[..players] {
            all = all.or(
                &changes(solution.claim(player))?.and(self.legal(), budget)?,
                budget,
            )?;
        }
        all.and_where(&Expr::Var(0).with(Op::Ge, 0), budget)
    }
}
