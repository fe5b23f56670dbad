//! Settling a claim about a list of piles: against the Grundy values or a proved rule, and else by small cases.

use super::probes::Probed;
use super::realise::realise;
use super::step::Steps;
use super::{Finding, Measure, PROOF_SHARE, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::find::value_in;
use crate::find::{grundy, lists};
use crate::kernel::expr::Expr;
use crate::kernel::game::{State, Sum};
use crate::kernel::grundy::{Function, KnownValues, MexProver};
use crate::kernel::lists::{ListProver, Suspect};
use crate::kernel::{Claimed, Theorem};
use crate::solver::CaseSolver;

/// Once a claim is known to be wrong, the work that may go into a smaller case of that.
const SHRINKING_STEPS: u64 = 20_000_000;

/// Proves a claim from a theorem on the whole game, or finds a list where the two may differ.
type Comparison<'a> = &'a dyn Fn(Claimed, &Budget) -> Result<Result<Theorem<Claimed>, Suspect>>;

impl Question<'_> {
    pub(super) fn on_a_list(&self, budget: &Budget) -> Result<Finding> {
        let mut solver = CaseSolver::new(self.game.clone(), budget.limit());
        let for_proofs = budget.share(PROOF_SHARE);
        let mut failed_steps: Vec<Suspect> = Vec::new();
        let found = match Sum::of(self.game) {
            Ok(sum) => self.by_values(&sum, &mut solver, &mut failed_steps, &for_proofs),
            Err(_) => self.by_rule(&mut solver, &mut failed_steps, &for_proofs),
        };
        match found {
            Ok(mistake @ Finding::Mistake(_)) => Ok(self.shrunk(mistake, &mut solver, budget)),
            Err(obstacle) if obstacle.is_undecided() => {
                self.without_proof(&mut solver, obstacle, &failed_steps, budget)
            }
            settled => settled,
        }
    }

    /// The lists where a step may fail, then random cases if the input has lists, and then all the small cases.
    pub(super) fn without_proof(
        &self,
        solver: &mut CaseSolver,
        obstacle: Error,
        failed_steps: &[Suspect],
        budget: &Budget,
    ) -> Result<Finding> {
        let steps = self.try_steps(failed_steps, solver, &budget.share(0.3));
        let has_lists = self.game.list.is_some() || !self.game.problem.lists.is_empty();
        let probed = match &steps {
            Steps::Wrong(case) => Some(Probed::Wrong(case.clone())),
            _ => has_lists.then(|| self.probe(solver, &budget.share(0.2))),
        };
        if let Some(Probed::Wrong(case)) = probed {
            let mistake = self.wrong_in(case, solver, budget)?;
            return Ok(self.shrunk(mistake, solver, budget));
        }
        match (self.by_cases(solver, obstacle, budget)?, steps, probed) {
            (Finding::Agreement { .. }, Steps::Fail(position), _) => {
                Err(Error::undecided(format!(
                    "the induction step fails at {position}, so the claim is wrong there or one move later, but no search reaches so far"
                )))
            }
            // Piles that were taken in turn may be none that a list of the input gives.
            (Finding::Agreement { reach, obstacle }, _, Some(Probed::Right { cases: 0 }))
                if reach.of == Measure::CasesAndPiles =>
            {
                Err(obstacle
                    .reworded(|reason| format!("{reason}, and no real case is within reach")))
            }
            (finding, ..) => Ok(finding),
        }
    }

    /// The least mistake, if that is among the small cases, and else this one.
    fn shrunk(&self, mistake: Finding, solver: &mut CaseSolver, budget: &Budget) -> Finding {
        match self.by_cases(
            solver,
            Error::undecided(""),
            &budget.at_most(SHRINKING_STEPS),
        ) {
            Ok(smaller @ Finding::Mistake(_)) => smaller,
            _ => mistake,
        }
    }

    fn by_values(
        &self,
        sum: &Sum,
        solver: &mut CaseSolver,
        failed_steps: &mut Vec<Suspect>,
        budget: &Budget,
    ) -> Result<Finding> {
        let known = self.values(sum, failed_steps, budget);
        if let Some(list) = &mut solver.list {
            list.learn(known.as_ref().ok().cloned());
        }
        let theorem = known?.theorem;
        let comparison = |claimed: Claimed, budget: &Budget| theorem.compare(claimed, budget);
        self.by_theorem(&comparison, solver, budget)
    }

    /// The claim itself has the first try, since the finder may not think of it.
    fn by_rule(
        &self,
        solver: &mut CaseSolver,
        failed_steps: &mut Vec<Suspect>,
        budget: &Budget,
    ) -> Result<Finding> {
        let own = self.game.is_impartial().then(|| {
            let budget = budget.share(0.4);
            let rules = [self.claim.clone().into(), self.claim.clone().into()];
            ListProver::new(self.game, &budget)?.prove(rules, &budget)
        });
        let obstacle = match own {
            Some(Ok(Ok(theorem))) => return Ok(Finding::Theorem(theorem.claimed(self.first))),
            Some(Ok(Err(suspect))) => {
                failed_steps.push(suspect);
                Some(Error::undecided(
                    "the claim is not the rule of every list, and no other rule was found",
                ))
            }
            Some(Err(obstacle)) => Some(obstacle).filter(Error::is_undecided),
            None => None,
        };
        let found = lists::solve(self.game, &budget.share(0.7));
        if let Some(list) = &mut solver.list {
            list.learn_rule(found.as_ref().ok().cloned(), budget);
        }
        // An error of the game may lie where no case leads, and the cases will show it if not.
        let theorem = found
            .map_err(|error| obstacle.unwrap_or_else(|| Error::undecided(error.to_string())))?;
        let comparison = |claimed: Claimed, budget: &Budget| theorem.compare(claimed, budget);
        self.by_theorem(&comparison, solver, budget)
    }

    fn by_theorem(
        &self,
        comparison: Comparison<'_>,
        solver: &mut CaseSolver,
        budget: &Budget,
    ) -> Result<Finding> {
        let compare = |given: Expr, budget: &Budget| {
            let claimed = Claimed {
                player: self.first,
                formula: self.claim.clone(),
                given,
                route: None,
            };
            comparison(claimed, budget)
        };
        let region = self.game.problem.region(self.game.width());
        let starts = Expr::all(
            region
                .into_iter()
                .filter(|condition| !self.is_about_the_count(condition))
                .chain([self.given.clone()]),
        );
        if starts != Expr::TRUE
            && let Ok(Ok(general)) = compare(Expr::TRUE, &budget.share(0.3))
        {
            return Ok(Finding::Theorem(general));
        }
        let suspect = match compare(starts, budget)? {
            Ok(theorem) => return Ok(Finding::Theorem(theorem)),
            Err(suspect) => suspect,
        };
        // A suspect must not be lost for want of steps.
        let budget = &budget.unshared();
        match self.real_case(suspect, budget)? {
            Some(case) if self.is_wrong(&case, solver, budget)? == Some(true) => {
                self.wrong_in(case, solver, budget)
            }
            _ => Err(Error::undecided(
                "the claim fails for some list, and automata cannot tell whether it is made of that one",
            )),
        }
    }

    fn is_about_the_count(&self, condition: &Expr) -> bool {
        let count = self.game.problem.count();
        condition.mentions(|variable| Some(variable) == count)
            && !self.claim.mentions(|variable| Some(variable) == count)
    }

    /// The claim's own values have the first try, since the finder may not think of them.
    fn values(
        &self,
        sum: &Sum,
        failed_steps: &mut Vec<Suspect>,
        budget: &Budget,
    ) -> Result<KnownValues> {
        /// The piles that are tried beside one with a wrong value.
        const PARTNERS: usize = 200;
        let own = |formula: Expr| {
            let budget = budget.share(0.3);
            MexProver::new(sum, &budget)
                .ok()?
                .prove(Function::Formula(formula), &budget)
                .ok()
        };
        match value_in(self.game, &self.claim).and_then(own) {
            Some(Ok(known)) => return Ok(known),
            Some(Err(values)) if let Some(list) = &self.game.list => {
                let pairs = (0..PARTNERS).map(|other| vec![other.into(), values[0].clone()]);
                let lists = std::iter::once(vec![values[0].clone()]).chain(pairs);
                failed_steps.extend(lists.map(|members| Suspect {
                    values: values.clone(),
                    list: Some((list.id, members)),
                }));
            }
            _ => {}
        }
        match grundy::find(sum, &budget.share(0.6))? {
            grundy::Finding::Theorem(known) => Ok(known),
            grundy::Finding::Conjecture(guess) => Err(guess.obstacle),
        }
    }

    pub(super) fn real_case(&self, suspect: Suspect, budget: &Budget) -> Result<Option<State>> {
        let problem = &self.game.problem;
        let starts = self
            .game
            .list
            .iter()
            .flat_map(|list| &list.start)
            .flat_map(|start| start.expressions());
        let readers: Vec<&Expr> = starts.chain([&self.claim, &self.given]).collect();
        let is_read = |variable: usize| {
            variable < self.game.width()
                || readers
                    .iter()
                    .any(|expr| expr.mentions(|other| other == variable))
        };
        let values = suspect.values.into_iter().enumerate();
        let mut values: Vec<Option<Int>> = values
            .map(|(variable, value)| (variable > 0 && is_read(variable)).then_some(value))
            .collect();
        values.resize(problem.variables.len(), None);
        let list = suspect.list.filter(|(list, _)| *list < problem.lists.len());
        if let Some((list, members)) = &list {
            values[problem.lists[*list].length] = Some(members.len().into());
        }
        let Some(mut case) = realise(self.game, &values, budget)? else {
            return Ok(None);
        };
        if let Some((list, members)) = list {
            case.lists[list] = members.into();
        }
        let is_valid = problem
            .complete(&mut case, budget)
            .and_then(|()| self.game.expect_legal_case(&case, budget));
        Ok(is_valid.ok().map(|()| case))
    }
}
