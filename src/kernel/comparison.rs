//! Settling a claim about some cases by comparing it there with the whole game's rule. Play can leave
//! the positions where those cases start, so no induction could stay inside them.

use std::cell::RefCell;

use super::automaton::Track;
use super::claim::Claim;
use super::expr::Expr;
use super::induction::{Claimed, Refutation, Settled, Solution};
use super::prover::Prover;
use super::relation::SPARE;
use super::theorem::Theorem;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;

/// The tracks that stand for terms about a case's lists.
const UNKNOWNS: std::ops::Range<Track> = SPARE + 1..SPARE + 7;

impl Prover {
    /// The comparison takes in more than the cases that meet `given`: it passes over conditions that
    /// automata cannot express, and lets each term such as `sum(a)` have any value. That keeps a proof
    /// sound, but a refutation is only a suspect until the caller finds a real case for it.
    pub fn compare(
        &self,
        truth: &Theorem<Solution>,
        claimed: Claimed,
        budget: &Budget,
    ) -> Result<Settled<Claimed>> {
        let solution = self.premise(truth);
        let terms = ListTerms::default();
        let formula = terms.as_unknowns(&claimed.formula);
        let given: Vec<Expr> = claimed
            .given
            .conjuncts()
            .into_iter()
            .map(|condition| terms.as_unknowns(condition))
            .collect();
        let rule = solution.claim(claimed.player);
        let others: Vec<&Expr> = given.iter().chain([&formula]).collect();
        let in_frames = self.in_frames([rule], &others, |[rule]| {
            self.least_difference(rule, &formula, given.clone(), budget)
        })?;
        let least = match in_frames {
            Some(least) => least,
            None => self.least_mismatch(rule, &formula, &given, budget)?,
        };
        Ok(match least {
            None => Ok(truth.corollary(claimed)),
            Some(mut values) => {
                values.truncate(self.game().problem.variables.len());
                Err(Refutation {
                    values,
                    claims: solution.claims().clone().map(Some),
                })
            }
        })
    }

    fn least_mismatch(
        &self,
        rule: &Claim,
        formula: &Expr,
        given: &[Expr],
        budget: &Budget,
    ) -> Result<Option<Vec<Int>>> {
        let won = self.legal().and(&self.set(rule, budget)?, budget)?;
        let mut wrong = self
            .legal()
            .and_where(formula, budget)?
            .differs(&won, budget)?;
        for condition in given {
            if wrong.is_empty() {
                break;
            }
            match wrong.and_where(condition, budget) {
                Ok(narrowed) => wrong = narrowed,
                Err(_) => budget.check()?,
            }
        }
        let wrong = wrong.exists(|track| UNKNOWNS.contains(&track), budget)?;
        self.ending()
            .least(&wrong, self.game().problem.variables.len(), budget)
    }
}

/// The terms about lists that have a track so far.
#[derive(Default)]
struct ListTerms(RefCell<Vec<Expr>>);

impl ListTerms {
    /// A copy with a track for each term that reads a list of the case and cannot fail, while tracks last.
    fn as_unknowns(&self, expr: &Expr) -> Expr {
        expr.rewrite(&|node| {
            if !node.takes_lists() {
                return None;
            }
            if !node.reads_list(|_| true) || !node.is_total() {
                return Some(node.clone());
            }
            let mut terms = self.0.borrow_mut();
            let index = terms
                .iter()
                .position(|term| term == node)
                .unwrap_or(terms.len());
            if index == terms.len() {
                terms.push(node.clone());
            }
            Some(
                UNKNOWNS
                    .clone()
                    .nth(index)
                    .map_or_else(|| node.clone(), Expr::Var),
            )
        })
    }
}
