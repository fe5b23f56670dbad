//! What becomes of a fit: the kernel has the first say, and then exact answers do.

use super::known::{Evidence, GrundyFunction, Known, Scope};
use super::question::{Hints, Question};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find::guess::{Examples, Fit, Sought};
use crate::find::{self, Solved};
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Shape, State, Sum};
use crate::kernel::grundy::{Function, MexProver, winning_condition};
use crate::kernel::lists::ListProver;
use crate::kernel::rule::Rule;
use crate::kernel::{Proof, Prover};
use crate::solver::Solver;

/// The steps for one attempt at a proof, and for setting a prover up.
const PROOF_STEPS: u64 = 60_000_000;
const PROVER_STEPS: u64 = 10_000_000;
/// A rule that costs no more than this needs only a few new cases. Beyond it they double with every few units.
const FREE_COST: u8 = 8;
const LEAST_TRIED: f64 = 12.0;
const DOUBLING: f64 = 3.5;

pub(super) struct Offer<'a> {
    pub fit: &'a Fit,
    pub sought: Sought,
    pub first: Player,
    pub examples: &'a Examples,
    /// For values: it was fitted to the piles below this.
    pub fitted_below: usize,
    /// How many of the examples had no part in finding it.
    pub foretold: u64,
    pub takes_unproved: bool,
}

pub(super) enum Rejection {
    WrongIn(State),
    /// It is wrong somewhere, or cannot be tried.
    Doubt,
    /// Too few new cases speak for it.
    Thin,
}

/// The steps for comparing `fit` with exact answers. A longer rule gets more.
pub(super) fn effort(fit: &Fit) -> u64 {
    20_000_000 + 4_000_000 * u64::from(fit.cost)
}

/// Whether the kernel can take the game at all.
pub(super) fn has_a_prover(game: &Game, budget: &Budget) -> bool {
    let budget = &budget.at_most(PROVER_STEPS);
    match game.shape() {
        Shape::Piles => Prover::new(game, budget).is_ok(),
        Shape::Sum(sum) => MexProver::new(sum, budget).is_ok(),
        Shape::List => ListProver::new(game, budget).is_ok(),
    }
}

fn only_of_starts() -> Error {
    let message =
        "the rule is right only where a case starts, and a proof needs that of every position";
    Error::stopped(Obstacle::NoRule, message)
}

/// What `solved` shows, which the solver then knows too.
pub(super) fn learn(solver: &mut Solver, solved: Solved) -> Known {
    let proof = Proof::Piles(Box::new(solved.theorem.clone()));
    solver.learn_solution(solved);
    Known::by_proof(proof, Scope::All)
}

/// The theorem that these are the rules of all positions, which the solver then knows too.
fn of_all_positions(
    rules: [Rule; 2],
    hints: &mut Hints<'_>,
    solver: &mut Solver,
    budget: &Budget,
) -> Result<Known> {
    let game = &solver.game().clone();
    if game.list.is_none() {
        let solved = find::confirm(game, rules, budget)?.ok_or_else(only_of_starts)?;
        return Ok(learn(solver, solved));
    }
    match ListProver::new(game, budget)?.prove(game.with_ends_first(rules), budget)? {
        Ok(theorem) => {
            solver.learn_list_rule(theorem.clone(), budget);
            Ok(Known::by_proof(Proof::List(theorem), Scope::All))
        }
        Err(suspect) => {
            hints.failed_steps.push(suspect);
            Err(only_of_starts())
        }
    }
}

/// What is known of both players, from what is known of each.
pub(super) fn of_both(left: Known, right: Known, solver: &mut Solver, budget: &Budget) -> Known {
    let Some((one, other)) = left.rule(Player::Left).zip(right.rule(Player::Right)) else {
        return left;
    };
    let rules = [one.clone(), other.clone()];
    let budget = &budget.at_most(PROOF_STEPS);
    match of_all_positions(rules.clone(), &mut Hints::default(), solver, budget) {
        Ok(known) => known,
        // A proof is of one rule, and is worth more than a guess at the other.
        Err(_) if left.proof().is_some() => left,
        Err(_) => {
            let evidence = left.evidence().clone().weaker(right.evidence().clone());
            Known::new(
                rules.map(Some),
                None,
                Scope::new(solver.game(), false),
                evidence,
            )
        }
    }
}

impl Offer<'_> {
    pub fn graded(&self, solver: &mut Solver, budget: &Budget) -> Result<Known, Rejection> {
        let game = &solver.game().clone();
        let rule: Rule = match self.sought {
            Sought::Wins => self.fit.rule(),
            Sought::Values => {
                let wins = winning_condition(game, &self.fit.formula()).ok_or(Rejection::Doubt)?;
                game.on_the_input(&wins).into()
            }
        };
        let question = Question {
            game,
            first: self.first,
            claim: rule.formula(),
            given: Expr::TRUE,
            may_take_all_the_time: false,
        };
        let mut hints = Hints {
            examples: Some(self.examples).filter(|_| self.sought == Sought::Wins),
            fitted_below: Some(match self.sought {
                Sought::Wins => 0,
                Sought::Values => self.fitted_below,
            }),
            effort: Some(effort(self.fit)),
            ..Hints::default()
        };
        let for_proofs = &budget.unshared().at_most(PROOF_STEPS);
        let obstacle = match self.by_the_kernel(&question, &rule, &mut hints, solver, for_proofs) {
            Ok(settled) => return settled,
            Err(obstacle) if self.takes_unproved => obstacle,
            Err(_) => return Err(Rejection::Doubt),
        };
        let for_cases = &budget.unshared().share(0.8);
        let evidence = question.without_proof(solver, obstacle, &hints, for_cases);
        let mut evidence = evidence
            .map_err(|_| Rejection::Doubt)?
            .map_err(|own| Rejection::WrongIn(own.case))?;
        let needed =
            LEAST_TRIED * (f64::from(self.fit.cost.saturating_sub(FREE_COST)) / DOUBLING).exp2();
        if let Evidence::Checked { reach, .. } = &mut evidence {
            reach.tried += self.foretold;
            if ((reach.tried + reach.steps) as f64) < needed {
                return Err(Rejection::Thin);
            }
        }
        let rules = Player::BOTH
            .map(|own| (own == self.first || game.is_impartial()).then(|| rule.clone()));
        let values = (self.sought == Sought::Values).then(|| GrundyFunction {
            function: Function::Formula(self.fit.formula()),
            recurrence: None,
        });
        Ok(Known::new(rules, values, Scope::new(game, false), evidence))
    }

    /// What the kernel says of the rule, or else why it says nothing.
    fn by_the_kernel(
        &self,
        question: &Question<'_>,
        rule: &Rule,
        hints: &mut Hints<'_>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Result<Known, Rejection>> {
        let game = question.game;
        if self.sought == Sought::Values {
            let prover = MexProver::new(&Sum::of(game)?, budget)?;
            let known = prover.prove(Function::Formula(self.fit.formula()), budget)?;
            return match known {
                Ok(known) => {
                    solver.learn_values(known.clone());
                    Ok(Ok(Known::by_proof(
                        Proof::Values(known.theorem),
                        Scope::All,
                    )))
                }
                Err(pile) if starts_with(game, &pile) => Ok(Err(Rejection::Doubt)),
                Err(_) => Err(only_of_starts()),
            };
        }
        let is_about_play = game.list.is_some() || question.is_about_play(&question.claim);
        let obstacle = match game.is_impartial() && is_about_play {
            true => match of_all_positions([rule.clone(), rule.clone()], hints, solver, budget) {
                Ok(known) => return Ok(Ok(known)),
                Err(obstacle) => obstacle,
            },
            false if game.list.is_some() => {
                ListProver::new(game, budget).err().unwrap_or_else(|| {
                    Error::stopped(
                        Obstacle::NoRule,
                        "a proof needs both players' rules for every position",
                    )
                })
            }
            false => only_of_starts(),
        };
        if game.list.is_some() || obstacle.obstacle() != Some(Obstacle::NoRule) {
            return Err(obstacle);
        }
        // The kernel may yet show a case where it is wrong, or prove it of the starts by the whole game's rule.
        Prover::new(game, budget)?;
        Ok(
            match question
                .by_induction(solver, hints, budget)
                .map_err(|_| obstacle)?
            {
                Ok(evidence) => Ok(Known::new(
                    [None, None],
                    None,
                    Scope::new(game, false),
                    evidence,
                )),
                Err(mistake) => Err(Rejection::WrongIn(mistake.case)),
            },
        )
    }
}

/// Whether the limits let a case have this pile and these parameters, going by the ends of each.
fn starts_with(game: &Game, values: &[Int]) -> bool {
    let problem = &game.problem;
    let bounds = |variable: usize| match game.lists().get(variable) {
        Some(list) => problem
            .lists
            .get(list.id)
            .filter(|_| list.start.is_none())
            .map(|own| &own.bounds),
        None => problem.bounds.get(variable),
    };
    (values.iter().enumerate())
        .all(|(variable, value)| bounds(variable).is_some_and(|own| own.contains(value)))
}
