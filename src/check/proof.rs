//! Settling a claim in the kernel: by induction, or else against the whole game's rule.

use super::known::Evidence;
use super::mistake::Mistake;
use super::question::{Graded, Hints, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::setting::Setting;
use crate::find::digits_for;
use crate::kernel::automaton::{Automaton, Digits};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Point, State};
use crate::kernel::{Claim, Claimed, Prover, Refutation};
use crate::play::Position;
use crate::play::cases::realise;
use crate::solver::Solver;

use crate::solver::targets::{targets, targets_in_frames};

impl Question<'_> {
    pub(super) fn by_induction(
        &self,
        solver: &mut Solver,
        hints: &mut Hints<'_>,
        budget: &Budget,
    ) -> Result<Graded> {
        let game = self.game;
        let all_limits = game.lasting_limits();
        let has_more_limits = all_limits != game.usual_assumptions();
        let with_all_limits = || Prover::assuming(game, all_limits.clone(), budget);
        let prover = match Prover::new(game, budget) {
            Err(error) if has_more_limits => with_all_limits().map_err(|_| error)?,
            prover => prover?,
        };
        hints.weights = Some(prover.ending().weights[..game.piles.len()].to_vec());
        self.expect_a_position(&prover, budget)?;
        if self.is_about_play(&self.claim) {
            let digits = digits_for(&self.claim);
            let prover = prover.in_digits(digits, budget)?;
            let mut settled = prover.prove_claim(self.first, &self.claim, budget)?;
            if let Err(refutation) = &settled
                && !all_limits.holds(&refutation.values, budget).unwrap_or(true)
            {
                settled = with_all_limits()?.in_digits(digits, budget)?.prove_claim(
                    self.first,
                    &self.claim,
                    budget,
                )?;
            }
            match settled {
                Ok(theorem) => return Ok(Ok(Evidence::of_claim(theorem))),
                Err(refutation) => {
                    if let Some(case) = self.case_at(&refutation.values, &budget.unshared())? {
                        return self.refuted(&prover, case, &refutation, budget).map(Err);
                    }
                }
            }
        }
        self.by_comparison(solver, budget)
    }

    /// Whether `expr` reads only the piles and the parameters.
    pub(super) fn is_about_play(&self, expr: &Expr) -> bool {
        !expr.mentions(|variable| variable >= self.game.width()) && !expr.reads_list(|_| true)
    }

    /// A claim about nothing would be proved, which nobody means.
    fn expect_a_position(&self, prover: &Prover, budget: &Budget) -> Result<()> {
        if prover.legal().is_empty() {
            return Err(Error::input("there is no legal position"));
        }
        let mut region = prover.legal().clone();
        let is_empty = |region: &mut Automaton, conditions: Vec<&Expr>| {
            for condition in conditions {
                if let Ok(narrowed) = region.and_where(condition, budget) {
                    *region = narrowed;
                }
            }
            region.is_empty()
        };
        if is_empty(&mut region, self.region().conjuncts()) {
            return Err(Error::input(
                "no case within the limits starts from a legal position",
            ));
        }
        if is_empty(&mut region, self.given.conjuncts()) {
            return Err(Error::input("no legal position meets the condition").at(Setting::Given));
        }
        Ok(())
    }

    /// Where a case can start, less what is said of numbers that bear on neither play nor the claim.
    pub(super) fn region(&self) -> Expr {
        let all = self.game.problem.region(self.game.width());
        let count = self.game.problem.variables.len();
        let mentions = |expr: &Expr, variable: usize| expr.mentions(|other| other == variable);
        let mut bears: Vec<bool> = (0..count)
            .map(|variable| {
                variable < self.game.width()
                    || mentions(&self.claim, variable)
                    || mentions(&self.given, variable)
            })
            .collect();
        for _ in 0..count {
            for condition in &all {
                if condition.mentions(|variable| bears[variable]) {
                    (0..count)
                        .for_each(|variable| bears[variable] |= mentions(condition, variable));
                }
            }
        }
        Expr::all(all.into_iter().filter(|condition| {
            condition.mentions(|variable| bears[variable]) || condition.has_lists()
        }))
    }

    fn by_comparison(&self, solver: &mut Solver, budget: &Budget) -> Result<Graded> {
        let solved = solver.find_solution(budget).map_err(|error| {
            error.at("a claim about some positions needs the whole game's rule")
        })?;
        let claimed = Claimed {
            player: self.first,
            formula: self.claim.clone(),
            given: Expr::all([self.region(), self.given.clone()]),
            route: None,
        };
        // A formula can be read in the digits that the claim's square roots call for.
        let digits = match digits_for(&self.claim) {
            digits @ Digits::Metallic(_) if solved.solution().rules().is_some() => digits,
            _ => solved.prover.digits(),
        };
        let prover = solved.prover.in_digits(digits, budget)?;
        let suspect = match prover.compare(&solved.theorem, claimed.clone(), budget)? {
            Ok(theorem) => return Ok(Ok(Evidence::of_claim(theorem))),
            Err(suspect) => suspect,
        };
        let is_settled = |variable: usize| {
            variable < self.game.width()
                || [&claimed.formula, &claimed.given]
                    .iter()
                    .any(|expr| expr.mentions(|other| other == variable))
        };
        let values: Vec<Option<Int>> = suspect
            .values
            .iter()
            .enumerate()
            .map(|(variable, value)| is_settled(variable).then(|| value.clone()))
            .collect();
        if let Some(case) = self.given_case(&values, budget)?
            && self.holds(&self.claim, "the claim", &case, budget)?
                != solved
                    .solution()
                    .claim(self.first)
                    .holds(&case.values, budget)?
        {
            return self
                .refuted(&solved.prover, case, &suspect, budget)
                .map(Err);
        }
        Err(Error::undecided(format!(
            "the claim fails at {}, and automata cannot tell whether it is made there",
            Point::new(suspect.values[..self.game.piles.len()].iter().cloned()).brief()
        )))
    }

    /// A case that starts at these piles and parameters and that the claim is about, if one is found.
    pub(super) fn case_at(&self, values: &[Int], budget: &Budget) -> Result<Option<State>> {
        self.given_case(
            &values
                .iter()
                .cloned()
                .map(Some)
                .collect::<Vec<Option<Int>>>(),
            budget,
        )
    }

    fn given_case(&self, values: &[Option<Int>], budget: &Budget) -> Result<Option<State>> {
        let Some(case) = realise(self.game, values, budget)? else {
            return Ok(None);
        };
        Ok(self
            .holds(&self.given, Setting::Given, &case, budget)?
            .then_some(case))
    }

    pub(super) fn refuted(
        &self,
        prover: &Prover,
        case: State,
        refutation: &Refutation,
        budget: &Budget,
    ) -> Result<Box<Mistake>> {
        let opponent = refutation.claims[self.first.opponent()].as_ref();
        let position = self.game.position_of(&case);
        if let Some(opponent) = opponent
            && !self.game.has_parameters()
        {
            return self.mistake(
                case,
                || targets(prover, &position, self.first, opponent, 1, budget).map(first_of),
                budget,
            );
        }
        let fixed = self.game.fixed(&case, &budget.unshared())?;
        let values = case.values[..self.game.width()].to_vec();
        let winning_moves = || match opponent {
            Some(Claim::Formula(formula)) if !prover.units([formula]).is_empty() => {
                targets_in_frames(prover, &values, self.first, formula, 1, budget)
            }
            Some(opponent) => {
                let piles = fixed.piles.len();
                let parameters = values[piles..].iter().cloned().map(Expr::Const);
                let values: Vec<Expr> = (0..piles).map(Expr::Var).chain(parameters).collect();
                let opponent = match opponent {
                    Claim::Formula(formula) => Claim::Formula(formula.at(&values, budget)?),
                    set => Claim::Set(set.after(&values, budget)?),
                };
                targets(
                    &Prover::new(&fixed, budget)?.in_digits(prover.digits(), budget)?,
                    &position,
                    self.first,
                    &opponent,
                    1,
                    budget,
                )
            }
            None => {
                let found = Solver::new(fixed.clone()).moves(
                    &position.clone().into(),
                    self.first,
                    true,
                    1,
                    &budget.share(0.2),
                )?;
                Ok(found.iter().map(Position::point).collect())
            }
        };
        self.mistake(case, || winning_moves().map(first_of), budget)
    }
}

fn first_of(targets: Vec<Point>) -> Option<Position> {
    targets.into_iter().next().map(Position::from)
}
