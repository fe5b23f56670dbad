//! The order in which a claim meets proofs and exact answers.

use super::known::{Evidence, Measure};
use super::mistake::Mistake;
use super::probes::Probed;
use super::question::{Graded, Hints, Question};
use super::step::StepTest;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::game::Shape;
use crate::solver::Solver;

/// The share of the steps that proofs may take before exact answers have their turn.
const PROOF_SHARE: f64 = 0.75;
/// The share of the rest for small positions. They would take it all, and leave none for far ones.
const NEAR_SHARE: f64 = 0.85;
/// The share of the rest for random cases. The first that is out of reach takes all that they have.
const PROBE_SHARE: f64 = 0.1;
/// Once a claim is known to be wrong, the work that may go into a smaller case of that.
const SHRINKING_STEPS: u64 = 20_000_000;

impl Question<'_> {
    pub fn settle(&self, solver: &mut Solver, budget: &Budget) -> Result<Graded> {
        let (mut hints, for_proofs) = (Hints::default(), &budget.share(PROOF_SHARE));
        let attempt = match self.game.shape() {
            Shape::Piles => self.by_induction(solver, &mut hints, for_proofs),
            Shape::Sum(sum) => self.by_values(sum, solver, &mut hints, for_proofs),
            Shape::List => self.by_list_rule(solver, &mut hints, for_proofs),
        };
        match attempt {
            Err(obstacle) if obstacle.is_undecided() && self.game.list.is_none() => {
                let near = self.without_proof(solver, obstacle, &hints, &budget.share(NEAR_SHARE));
                self.or_far(near, solver, budget)
            }
            Err(obstacle) if obstacle.is_undecided() => {
                self.without_proof(solver, obstacle, &hints, budget)
            }
            Ok(Err(mistake)) if self.game.list.is_some() => {
                Ok(Err(self.shrunk(mistake, solver, budget)))
            }
            settled => settled,
        }
    }

    /// What exact answers say: those of a table, or else those of the lists where a step may fail, of random
    /// cases if the input has lists, and of all the small cases.
    pub fn without_proof(
        &self,
        solver: &mut Solver,
        obstacle: Error,
        hints: &Hints,
        budget: &Budget,
    ) -> Result<Graded> {
        if self
            .game
            .problem
            .open
            .iter()
            .any(|&pile| pile >= self.game.singles())
        {
            return Err(obstacle.reworded(|reason| {
                format!("{reason}, and no case has a list of piles to try the claim on")
            }));
        }
        if !self.game.is_set_as_a_problem() {
            return self.by_table(solver, hints, obstacle, budget);
        }
        let steps = self.try_steps(&hints.failed_steps, solver, &budget.share(0.3));
        let has_lists = !self.game.lists().is_empty() || !self.game.problem.lists.is_empty();
        let probed = match &steps {
            StepTest::Wrong(case) => Some(Probed::Wrong(case.clone())),
            _ => has_lists.then(|| self.probe(solver, &budget.share(PROBE_SHARE))),
        };
        if let Some(Probed::Wrong(case)) = probed {
            let mistake = self.wrong_in(case, solver, budget)?;
            return Ok(Err(self.shrunk(mistake, solver, budget)));
        }
        match (self.by_cases(solver, obstacle, budget)?, steps, probed) {
            (Ok(Evidence::Checked { .. }), StepTest::Fail(position), _) => {
                Err(Error::undecided(format!(
                    "the induction step fails at {position}, so the claim is wrong there or one move later, but no search reaches so far"
                )))
            }
            // Piles that were taken in turn may be none that a list of the input gives.
            (Ok(Evidence::Checked { reach, obstacle }), _, Some(Probed::Right { cases: 0 }))
                if reach.of == Measure::CasesAndPiles =>
            {
                Err(obstacle
                    .reworded(|reason| format!("{reason}, and no real case is within reach")))
            }
            (graded, ..) => Ok(graded),
        }
    }

    /// The least mistake, if that is among the small cases, and else this one.
    fn shrunk(&self, mistake: Box<Mistake>, solver: &mut Solver, budget: &Budget) -> Box<Mistake> {
        let briefly = Self {
            claim: self.claim.clone(),
            given: self.given.clone(),
            may_take_all_the_time: false,
            ..*self
        };
        match briefly.by_cases(
            solver,
            Error::undecided(""),
            &budget.at_most(SHRINKING_STEPS),
        ) {
            Ok(Err(smaller)) => smaller,
            _ => mistake,
        }
    }
}
