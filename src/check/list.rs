//! Settling a claim about a list of piles: against the Grundy values or a proved rule, and else by small cases.

use super::known::Evidence;
use super::question::{Graded, Hints, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::find::{grundy, lists, value_in};
use crate::kernel::expr::Expr;
use crate::kernel::game::{State, Sum};
use crate::kernel::grundy::{Function, KnownValues, MexProver};
use crate::kernel::lists::{ListProver, Suspect};
use crate::kernel::{Claimed, Theorem};
use crate::play::cases::realise;
use crate::solver::Solver;

/// Proves a claim from a theorem on the whole game, or finds a list where the two may differ.
type Comparison<'a> = &'a dyn Fn(Claimed, &Budget) -> Result<Result<Theorem<Claimed>, Suspect>>;

impl Question<'_> {
    pub(super) fn by_values(
        &self,
        sum: &Sum,
        solver: &mut Solver,
        hints: &mut Hints<'_>,
        budget: &Budget,
    ) -> Result<Graded> {
        let known = self
            .values(sum, hints, budget)
            .inspect_err(|error| solver.learn_no_rule(error, budget))?;
        let theorem = known.theorem.clone();
        solver.learn_values(known);
        let comparison = |claimed: Claimed, budget: &Budget| theorem.compare(claimed, budget);
        self.by_theorem(&comparison, solver, budget)
    }

    /// The claim itself has the first try, since the finder may not think of it.
    pub(super) fn by_list_rule(
        &self,
        solver: &mut Solver,
        hints: &mut Hints<'_>,
        budget: &Budget,
    ) -> Result<Graded> {
        self.game.plain_list()?;
        let own = self.game.is_impartial().then(|| {
            let budget = budget.share(0.4);
            let rules = [self.claim.clone().into(), self.claim.clone().into()];
            ListProver::new(self.game, &budget)?.prove(rules, &budget)
        });
        let obstacle = match own {
            Some(Ok(Ok(theorem))) => {
                return Ok(Ok(Evidence::of_claim(theorem.claimed(self.first))));
            }
            Some(Ok(Err(suspect))) => {
                hints.failed_steps.push(suspect);
                Some(Error::undecided(
                    "the claim is not the rule of every list, and no other rule was found",
                ))
            }
            Some(Err(obstacle)) => Some(obstacle).filter(Error::is_undecided),
            None => None,
        };
        let found = lists::solve(self.game, &budget.share(0.7));
        match &found {
            Ok(theorem) => solver.learn_list_rule(theorem.clone(), budget),
            Err(error) => solver.learn_no_rule(error, budget),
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
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Graded> {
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
            return Ok(Ok(Evidence::of_claim(general)));
        }
        let suspect = match compare(starts, budget)? {
            Ok(theorem) => return Ok(Ok(Evidence::of_claim(theorem))),
            Err(suspect) => suspect,
        };
        // A suspect must not be lost for want of steps.
        let budget = &budget.unshared();
        match self.real_case(suspect, budget)? {
            Some(case) if self.is_wrong(&case, solver, budget)? == Some(true) => {
                self.wrong_in(case, solver, budget).map(Err)
            }
            _ => Err(Error::undecided(
                "the claim fails for some list, and automata cannot tell whether it is made of that one",
            )),
        }
    }

    fn is_about_the_count(&self, condition: &Expr) -> bool {
        let reads = |expr: &Expr, count: usize| expr.mentions(|variable| variable == count);
        let mut counts = self.game.problem.counts();
        counts.any(|count| reads(condition, count) && !reads(&self.claim, count))
    }

    /// The claim's own values have the first try, since the finder may not think of them.
    fn values(&self, sum: &Sum, hints: &mut Hints<'_>, budget: &Budget) -> Result<KnownValues> {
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
            Some(Err(values)) if let [list] = self.game.lists() => {
                let pairs = (0..PARTNERS).map(|other| vec![other.into(), values[0].clone()]);
                let lists = std::iter::once(vec![values[0].clone()]).chain(pairs);
                hints.failed_steps.extend(lists.map(|members| Suspect {
                    values: values.clone(),
                    list: Some((list.id, members)),
                }));
            }
            _ => {}
        }
        grundy::find(sum, &budget.share(0.6))?.into_theorem()
    }

    pub(super) fn real_case(&self, suspect: Suspect, budget: &Budget) -> Result<Option<State>> {
        let problem = &self.game.problem;
        let starts = self
            .game
            .lists()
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
        let is_valid = self.game.complete_case(&mut case, budget).unwrap_or(false);
        Ok(is_valid.then_some(case))
    }
}
