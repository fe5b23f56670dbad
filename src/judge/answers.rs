//! The answer to one whole case.

use std::sync::Arc;

use super::rule::{CaseRule, Reserve};
use super::verdicts::VerdictLines;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::kernel::game::{Output, State};
use crate::solver::Solver;

/// Where the reserve is not patient: the share of a case's steps that the solver may have at once, and the steps
/// that each case adds to what is left of those.
const EXACT_SHARE: f64 = 0.1;
const STEPS_OF_A_CASE: u64 = 200_000;

pub(super) struct Answers {
    pub solver: Solver,
    pub first: Player,
    /// Missing if one of two verdicts is all that is printed.
    pub output: Option<Output>,
    /// Once there is one, it answers every case.
    pub rule: Option<CaseRule>,
    pub reserve: Option<Reserve>,
    /// The steps that the solver has taken beyond those that the cases add.
    overdrawn: u64,
}

impl Answers {
    pub fn new(solver: Solver, first: Player, output: Option<Output>) -> Self {
        Self {
            solver,
            first,
            output,
            rule: None,
            reserve: None,
            overdrawn: 0,
        }
    }

    /// The same answers, for another thread.
    pub fn helper(&self) -> Self {
        Self::new(self.solver.helper(), self.first, self.output.clone())
    }

    /// Whether cases may be so dear, and be given so long, that other threads can help.
    pub fn could_use_help(&self) -> bool {
        self.rule.is_none()
            && !self.solver.has_a_general_rule()
            && self.reserve.as_ref().is_none_or(|own| own.is_patient)
    }

    /// What the user must be told, once, of the latest answer and those to come.
    pub fn take_note(&mut self) -> Option<String> {
        self.rule.as_mut()?.note.take()
    }

    pub fn append(
        &mut self,
        case: &State,
        verdicts: &VerdictLines,
        unwritten: &mut Vec<u8>,
        budget: &Budget,
    ) -> Result<()> {
        let appended = if self.reserve.as_ref().is_some_and(|own| !own.is_patient) {
            let steps = budget
                .share(EXACT_SHARE)
                .left()
                .saturating_sub(self.overdrawn);
            let (brief, before) = (budget.at_most(steps + STEPS_OF_A_CASE), budget.spent());
            let appended = self.append_as_it_is(case, verdicts, unwritten, &brief);
            self.overdrawn =
                (self.overdrawn + budget.spent() - before).saturating_sub(STEPS_OF_A_CASE);
            appended
        } else {
            self.append_as_it_is(case, verdicts, unwritten, budget)
        };
        match appended {
            Err(failure)
                if failure.obstacle().is_some_and(|own| own != Obstacle::Cycle)
                    && let Some(reserve) = self.reserve.take() =>
            {
                // The old one remembers what it gave up on.
                self.solver = self.solver.afresh();
                self.rule = (reserve.find)(&mut self.solver, failure, &budget.renewed())?;
                self.append_as_it_is(case, verdicts, unwritten, &budget.renewed())
            }
            appended => appended,
        }
    }

    fn append_as_it_is(
        &mut self,
        case: &State,
        verdicts: &VerdictLines,
        unwritten: &mut Vec<u8>,
        budget: &Budget,
    ) -> Result<()> {
        let (solver, first) = (&mut self.solver, self.first);
        let Some(output) = &self.output else {
            let wins = match &self.rule {
                None => solver.wins_case(case, first, budget)?,
                Some(rule) => {
                    solver.game().expect_legal_start(case, budget)?;
                    rule.wins(solver.game(), case, None, first, budget)?
                }
            };
            verdicts.write(&[wins.into()], unwritten);
            return Ok(());
        };
        let lines = match &self.rule {
            None => solver.answer(output, case, first, None, budget)?,
            Some(rule) => {
                let game = Arc::clone(solver.shared_game());
                let wins =
                    |position: Option<&_>, mover| rule.wins(&game, case, position, mover, budget);
                solver.answer_by(&wins, output, case, first, budget)?
            }
        };
        unwritten.extend(lines.bytes());
        Ok(())
    }
}
