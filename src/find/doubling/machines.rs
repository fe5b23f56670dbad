//! The loop's turn for automata: learning one in each system of digits, and reading formulas off it.

use super::proving::{PROOF_STEPS, Trial};
use super::{Best, Doubling, attempt, is_sparse};
use crate::base::error::Result;
use crate::find::rule::Rule;
use crate::find::shorten::Goal;
use crate::find::{learn, xor};
use crate::kernel::Solution;
use crate::kernel::automaton::{Automaton, Digits, Machine};
use crate::table::Table;

/// A wrong machine with no more states than this is soon refuted.
const SMALL_MACHINE: usize = 16;

impl Doubling<'_> {
    /// Learns an automaton and keeps it if it is proved. Returns formulas for it, if short ones turn up.
    pub(super) fn automata(
        &mut self,
        table: &Table,
        side: usize,
        digits: Digits,
    ) -> Result<Option<[Rule; 2]>> {
        let learnt = learn::find(table, side, digits, self.budget);
        let Ok(Some(machines)) = attempt(learnt, self.budget)? else {
            return Ok(None);
        };
        let is_small = machines.iter().all(|own| own.states() <= SMALL_MACHINE);
        let is_confirmed = self.unconfirmed.contains(&machines);
        self.unconfirmed.retain(|own| own[0].digits() != digits);
        // Random positions seldom meet a rare loss, so only the next table can vouch for a large machine.
        if !is_small && !is_confirmed && is_sparse(table) && !self.other_digits.is_empty() {
            self.unconfirmed.push(machines);
            return Ok(None);
        }
        // In other digits, the learner has compared the machines with the whole table.
        let is_likely = is_small && digits != Digits::BINARY;
        if !is_likely && !learn::is_plausible(self.game, &machines, side, self.budget)? {
            return Ok(None);
        }
        match self.prove_machines(machines, side)? {
            // Without a proof, nothing so far has compared the formulas with the whole table.
            Some(rules) if self.found.is_some() || self.matches(&rules, table)? => Ok(Some(rules)),
            _ => Ok(None),
        }
    }

    /// With no table to come, the smallest machine that awaits one has its turn.
    pub(super) fn try_unconfirmed(&mut self) -> Result<()> {
        let smallest = self.unconfirmed.drain(..).min_by_key(|own| own[0].states());
        let side = self.searched_below;
        if self.found.is_none()
            && let Some(machines) = smallest
            && learn::is_plausible(self.game, &machines, side, self.budget)?
            && let Some(rules) = self.prove_machines(machines, side)?
        {
            self.prove_rules(rules, side)?;
        }
        Ok(())
    }

    /// Keeps the machines if they are proved, and looks for formulas unless they are refuted.
    fn prove_machines(&mut self, machines: [Machine; 2], side: usize) -> Result<Option<[Rule; 2]>> {
        let digits = machines[0].digits();
        let solution = Solution::of_machines(machines, &self.budget.at_most(PROOF_STEPS));
        let Ok(solution) = attempt(solution, self.budget)? else {
            return Ok(None);
        };
        let claims = solution.claims().clone();
        let care = match self.prove(solution, PROOF_STEPS)? {
            Trial::Proved(solved) => {
                let legal = solved.prover.legal().clone();
                self.found = Some(Best { solved, side });
                Some(legal)
            }
            Trial::Unknown if self.prover.is_none() => self.legal.clone(),
            _ => None,
        };
        // A rule in metallic digits is all but never linear, and the search would be slow.
        let may_be_linear = matches!(digits, Digits::Base(_)) && !self.settles_for(digits);
        match care {
            Some(care) if may_be_linear => {
                self.for_both(|player| self.formula_for(&claims[player].set(self.budget)?, &care))
            }
            _ => Ok(None),
        }
    }

    /// A short rule that holds just on `wins`, within `care`.
    fn formula_for(&self, wins: &Automaton, care: &Automaton) -> Result<Option<Rule>> {
        let goal = Goal {
            care,
            wins,
            bounds: &self.bounds,
            hint: None,
            has_exceptions: false,
        };
        if let Some(rule) = goal.shorten(usize::MAX, self.budget)? {
            return Ok(Some(rule));
        }
        let losses = care.without(wins, self.budget)?;
        let Some(xor) = xor::find(&losses, care, self.bounds.len(), &self.free, self.budget)?
        else {
            return Ok(None);
        };
        let hinted = Goal {
            hint: Some(&xor),
            ..goal
        };
        hinted.shorten(usize::MAX, self.budget)
    }
}
