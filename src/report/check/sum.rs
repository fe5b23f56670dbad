//! Settling a claim about a list of piles: against the Grundy values if the game is a sum, and by small cases.

use super::realise::realise;
use super::{Finding, PROOF_SHARE, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::find::grundy;
use crate::kernel::Claimed;
use crate::kernel::expr::Expr;
use crate::kernel::game::Case;
use crate::kernel::grundy::{Function, KnownValues, MexProver, value_in};
use crate::kernel::lists::Suspect;
use crate::report::derive::as_a_sum;
use crate::solver::CaseSolver;

/// Once a claim is known to be wrong, the work that may go into a smaller case of that.
const SHRINKING_STEPS: u64 = 20_000_000;

impl Question<'_> {
    pub(super) fn on_a_list(&self, budget: &Budget) -> Result<Finding> {
        let mut solver = CaseSolver::new(self.game.clone(), budget.limit());
        match self.by_values(&mut solver, &budget.share(PROOF_SHARE)) {
            Ok(mistake @ Finding::Mistake(_)) => Ok(self.shrunk(mistake, &mut solver, budget)),
            Err(obstacle) if obstacle.is_undecided() => {
                match self.probe(&mut solver, &budget.share(0.2)) {
                    Some(mistake) => Ok(self.shrunk(mistake, &mut solver, budget)),
                    None => self.by_cases(&mut solver, obstacle, budget),
                }
            }
            settled => settled,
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

    fn by_values(&self, solver: &mut CaseSolver, budget: &Budget) -> Result<Finding> {
        let known = self.values(budget);
        solver
            .list
            .iter_mut()
            .for_each(|list| list.learn(known.as_ref().ok().cloned()));
        let theorem = known?.theorem;
        let compare = |given: Expr, budget: &Budget| {
            theorem.compare(
                Claimed {
                    player: self.first,
                    formula: self.claim.clone(),
                    given,
                    through: None,
                },
                budget,
            )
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
    fn values(&self, budget: &Budget) -> Result<KnownValues> {
        let sum = as_a_sum(self.game)?;
        let own = |formula: Expr| {
            let budget = budget.share(0.3);
            MexProver::new(&sum, &budget)
                .ok()?
                .prove(Function::Formula(formula), &budget)
                .ok()?
                .ok()
        };
        if let Some(known) = value_in(self.game, &self.claim).and_then(own) {
            return Ok(known);
        }
        match grundy::find(&sum, &budget.share(0.6))? {
            grundy::Finding::Theorem(known) => Ok(known),
            grundy::Finding::Conjecture(guess) => Err(guess.obstacle),
        }
    }

    fn real_case(&self, suspect: Suspect, budget: &Budget) -> Result<Option<Case>> {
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
