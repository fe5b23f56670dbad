//! The order in which a claim meets proofs and exact answers.

use super::known::{Coverage, Evidence, Measure};
use super::mistake::Mistake;
use super::drawn::Drawn;
use super::walk::Walked;
use super::question::{Graded, Hints, Question};
use super::step::StepTest;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::kernel::game::{Shape, State};
use crate::solver::Solver;

/// The share of the steps that proofs may take before exact answers have their turn.
const PROOF_SHARE: f64 = 0.75;
/// The share of the rest for small positions. They would take it all, and leave none for far ones.
const NEAR_SHARE: f64 = 0.85;
/// The shares of the effort for the lists where a step fails, for random cases, and for the step test.
const STEPS_SHARE: f64 = 0.3;
const DRAWN_SHARE: f64 = 0.25;
const WALK_SHARE: f64 = 0.25;
/// Once a claim is known to be wrong, the work that may go into a smaller case of that.
const SHRINKING_STEPS: u64 = 20_000_000;

fn step_fails(position: &str) -> Error {
    Error::undecided(format!(
        "the induction step fails at {position}, so the claim is wrong there or one move later, but no search reaches so far"
    ))
}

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

    /// What exact answers say: those of the lists where a step may fail, of all the small cases, and of random larger
    /// ones. Beyond their reach it takes the step test.
    pub fn without_proof(
        &self,
        solver: &mut Solver,
        obstacle: Error,
        hints: &Hints<'_>,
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
        let steps = self.try_steps(&hints.failed_steps, solver, &hints.for_checking(budget, STEPS_SHARE));
        if let StepTest::Wrong(case) = steps {
            let mistake = self.wrong_in(case, solver, budget)?;
            return Ok(Err(self.shrunk(mistake, solver, budget)));
        }
        let near = match self.game.is_set_as_a_problem() {
            true => self.by_cases(solver, obstacle, hints, budget)?,
            false => self.by_table(solver, hints, obstacle, budget)?,
        };
        match (near, steps) {
            (Ok(Evidence::Checked { reach, obstacle }), steps) => {
                let beyond = self.beyond(reach, obstacle, hints, solver, &budget.unshared())?;
                match (beyond, steps) {
                    (Ok(_), StepTest::Fail(position)) => Err(step_fails(&position)),
                    (beyond, _) => Ok(beyond),
                }
            }
            (settled, _) => Ok(settled),
        }
    }

    /// What becomes of a claim that is right within `reach`, further out.
    fn beyond(
        &self,
        mut reach: Coverage,
        obstacle: Error,
        hints: &Hints<'_>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Graded> {
        let drawn_mistake = |case: State, solver: &mut Solver| {
            let mistake = self.wrong_in(case, solver, budget)?;
            Ok(Err(Box::new(Mistake { is_drawn: true, ..*mistake })))
        };
        match self.try_drawn(reach, hints, solver, &hints.for_checking(budget, DRAWN_SHARE)) {
            Drawn::Wrong(case) => return drawn_mistake(case, solver),
            // Piles that were taken in turn may be none that a list of the input gives.
            Drawn::Right { cases: 0, .. } if reach.of == Measure::CasesAndPiles => {
                return Err(obstacle.reworded(|reason| format!("{reason}, and no real case is within reach")));
            }
            Drawn::Right { new, .. } => reach.tried += new,
        }
        let is_known = |case: &State| reach.takes_in(case) || hints.had_a_part(case);
        let is_a_guess = hints.fitted_below.is_some();
        match self.walk(is_a_guess, is_known, solver, &hints.for_checking(budget, WALK_SHARE)) {
            Walked::Holds(steps) => Ok(Ok(Evidence::Checked { reach: Coverage { steps, ..reach }, obstacle })),
            Walked::Fails(case, targets) => {
                let (position, briefly) = (self.game.start_of(&case, budget)?, hints.for_checking(budget, DRAWN_SHARE));
                let mut suspects = targets.into_iter().chain([case]);
                match suspects.find(|own| matches!(self.is_wrong(own, solver, &briefly), Ok(Some(true)))) {
                    Some(case) => drawn_mistake(case, solver),
                    None => Err(step_fails(&position.brief())),
                }
            }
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
            Error::undecided(""), &Hints::default(), &budget.at_most(SHRINKING_STEPS),
        ) {
            Ok(Err(smaller)) => smaller,
            _ => mistake,
        }
    }
}
