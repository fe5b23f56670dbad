//! Any game's decider: a solver, whose rule or table then answers in bulk.

use super::answers::Answers;
use super::verdicts::VerdictLines;
use std::sync::Arc;

use super::decider::{BulkDecider, Decider};
use super::formula::Cases;
use super::limits::{self, FileTotals};
use super::snapshot::Snapshot;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::game::State;

pub(super) struct SolverDecider {
    answers: Answers,
    snapshot: Arc<LineSnapshot>,
    totals: FileTotals,
}

impl SolverDecider {
    pub fn new(answers: Answers) -> Self {
        Self {
            snapshot: Arc::new(LineSnapshot::of(&answers)),
            totals: FileTotals::new(&answers.solver.game().problem),
            answers,
        }
    }
}

impl Decider for SolverDecider {
    fn answer(
        &mut self,
        piles: &[&[u8]],
        verdicts: &VerdictLines,
        output: &mut Vec<u8>,
    ) -> Result<()> {
        let version = |Answers { solver, rule, .. }: &Answers| {
            (
                rule.is_some(),
                solver.solution().is_some(),
                solver.table().map(|table| table.sizes().to_vec()),
            )
        };
        let (before, budget) = (version(&self.answers), self.answers.solver.budget());
        self.answers.solver.game().expect_piles(piles.len())?;
        let problem = &self.answers.solver.game().problem;
        let case = State {
            values: piles
                .iter()
                .map(|digits| Int::from_digits(digits))
                .collect(),
            lists: Vec::new(),
        };
        self.answers
            .solver
            .game()
            .expect_legal_start(&case, &budget)?;
        for limit in &problem.limits {
            limit
                .expect(&case, &budget)
                .map_err(|error| limits::with_values(error, limit, problem, &case, &[]))?;
        }
        self.totals.add(problem, 0, &case, &budget)?;
        self.answers.append(&case, verdicts, output, &budget)?;
        if version(&self.answers) != before {
            self.snapshot = Arc::new(LineSnapshot::of(&self.answers));
        }
        Ok(())
    }

    fn bulk(&self) -> Arc<dyn BulkDecider> {
        self.snapshot.clone()
    }

    fn take_note(&mut self) -> Option<String> {
        self.answers.take_note()
    }
}

struct LineSnapshot {
    piles: usize,
    snapshot: Option<Snapshot>,
}

impl LineSnapshot {
    fn of(answers: &Answers) -> Self {
        let problem = &answers.solver.game().problem;
        Self {
            piles: answers.solver.game().piles.len(),
            // A total needs the cases in order.
            snapshot: Snapshot::of(answers, &problem.blank_case(), &problem.limits)
                .filter(|_| problem.totals.is_empty()),
        }
    }
}

impl BulkDecider for LineSnapshot {
    fn decide(&self, piles: &[i64], wins: &mut [u8]) -> usize {
        let cases = Cases {
            rows: piles,
            width: self.piles,
            lists: &[],
        };
        self.snapshot
            .as_ref()
            .map_or(0, |snapshot| snapshot.decide(cases, wins))
    }
}
