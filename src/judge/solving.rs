//! Any game's decider: a solver, whose rule or table then answers in bulk.

use super::answers::Answers;
use super::verdicts::VerdictLines;
use std::sync::Arc;

use super::decider::{BulkDecider, Decider};
use super::limits::{self, FileTotals};
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::Claim;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{MAX_PILES, State};
use crate::solver::Solver;
use crate::table::{Batch, Table};

pub(super) struct SolverDecider {
    answers: Answers,
    snapshot: Arc<Snapshot>,
    totals: FileTotals,
}

/// A copy of what the solver knew, for other threads.
struct Snapshot {
    piles: usize,
    first: Player,
    /// Missing if every position is legal and within the limits.
    legal: Option<Batch>,
    source: AnswerSource,
}

enum AnswerSource {
    Nothing,
    Table(Arc<Table>),
    Formula(Batch),
    Set(Automaton),
}

impl SolverDecider {
    pub fn new(answers: Answers) -> Self {
        Self {
            snapshot: Arc::new(Snapshot::of(&answers)),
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
        let version = |solver: &Solver| {
            (
                solver.solution().is_some(),
                solver.table().map(|table| table.sizes.clone()),
            )
        };
        let (before, budget) = (version(&self.answers.solver), self.answers.solver.budget());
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
        if version(&self.answers.solver) != before {
            self.snapshot = Arc::new(Snapshot::of(&self.answers));
        }
        Ok(())
    }

    fn bulk(&self) -> Arc<dyn BulkDecider> {
        self.snapshot.clone()
    }
}

impl Snapshot {
    fn of(
        Answers {
            solver,
            first,
            output,
        }: &Answers,
    ) -> Self {
        let first = *first;
        let piles = solver.game().piles.len();
        let from_rule = solver.solution().and_then(|found| {
            match (found.solution().claim(first), found.solution().rules()) {
                (Claim::Set(set), _) => Some(AnswerSource::Set(set.clone())),
                // Exceptions lie near the origin, so most batches can pass them all by.
                (Claim::Formula(formula), Some(rules))
                    if let Some(reach) = rules[first].reach() =>
                {
                    let is_near =
                        Expr::all((0..piles).map(|pile| Expr::Var(pile).with(Op::Le, reach)));
                    Batch::new(
                        &Expr::If(Box::new([is_near, formula.clone(), rules[first].body()])),
                        piles,
                    )
                    .map(AnswerSource::Formula)
                }
                (Claim::Formula(formula), _) => {
                    Batch::new(formula, piles).map(AnswerSource::Formula)
                }
            }
        });
        let source = from_rule.or_else(|| solver.table().cloned().map(AnswerSource::Table));
        let problem = &solver.game().problem;
        let limits = problem.limits.iter().map(|limit| limit.condition.clone());
        let allowed = Expr::all(limits.chain([solver.game().legal.clone()]));
        let legal = (allowed != Expr::TRUE).then(|| Batch::new(&allowed, piles));
        let source = source
            // A total needs the cases in order.
            .filter(|_| {
                !matches!(legal, Some(None)) && problem.totals.is_empty() && output.is_none()
            })
            .unwrap_or(AnswerSource::Nothing);
        Self {
            piles,
            first,
            legal: legal.flatten(),
            source,
        }
    }

    /// Evaluates `batch` on the cases up to the first that is too large for it, and counts them.
    fn eval(&self, batch: &Batch, piles: &[i64], holds: &mut [u8]) -> usize {
        let all_fit = piles.iter().fold(0, |any, pile| any | (batch.max - pile)) >= 0;
        let cases = if all_fit {
            holds.len()
        } else {
            piles.iter().take_while(|&&pile| pile <= batch.max).count() / self.piles
        };
        batch.eval(&piles[..cases * self.piles], &mut holds[..cases]);
        cases
    }
}

impl BulkDecider for Snapshot {
    fn decide(&self, piles: &[i64], wins: &mut [u8]) -> usize {
        let mut cases = wins.len();
        if let Some(legal) = &self.legal {
            cases = self.eval(legal, piles, wins);
            cases = memchr::memchr(0, &wins[..cases]).unwrap_or(cases);
        }
        let (piles, wins) = (&piles[..cases * self.piles], &mut wins[..cases]);
        let mut one_by_one = |decide: &dyn Fn(&[i64]) -> Option<bool>| {
            piles
                .chunks(self.piles)
                .zip(wins.iter_mut())
                .map_while(|(case, wins)| decide(case).map(|decided| *wins = decided.into()))
                .count()
        };
        match &self.source {
            AnswerSource::Nothing => 0,
            AnswerSource::Formula(formula) => self.eval(formula, piles, wins),
            AnswerSource::Table(table) => one_by_one(&|case| {
                Some(
                    table
                        .at(table.cell(case.iter().map(|&pile| pile.try_into().ok()))?)
                        .wins(self.first),
                )
            }),
            AnswerSource::Set(set) => one_by_one(&|case| {
                let values: [Int; MAX_PILES] =
                    std::array::from_fn(|pile| case.get(pile).copied().unwrap_or(0).into());
                Some(set.contains(&values))
            }),
        }
    }
}
