//! One claim about one player, and the order in which it meets proofs and exact answers.

use super::known::{Evidence, Measure};
use super::mistake::Mistake;
use super::probes::Probed;
use super::step::Steps;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Origin;
use crate::base::player::Player;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Shape, State};
use crate::kernel::lists::Suspect;
use crate::play::Position;
use crate::solver::Solver;

/// The share of the steps that proofs may take before exact answers have their turn.
const PROOF_SHARE: f64 = 0.75;
/// The share of the rest for small positions. They would take it all, and leave none for far ones.
const NEAR_SHARE: f64 = 0.85;
/// Once a claim is known to be wrong, the work that may go into a smaller case of that.
const SHRINKING_STEPS: u64 = 20_000_000;

/// The evidence for a claim, or a case where it is wrong.
pub(super) type Graded = Result<Evidence, Box<Mistake>>;

pub(super) struct Question<'a> {
    pub game: &'a Game,
    pub first: Player,
    pub claim: Expr,
    pub given: Expr,
    /// Whether going through all the cases may pass the shares of steps, since nothing follows.
    pub may_take_all_the_time: bool,
}

/// What a failed attempt at a proof tells the exact answers.
#[derive(Default)]
pub(super) struct Hints {
    /// Of each pile, by which a mistake is the least.
    pub weights: Option<Vec<Int>>,
    /// Lists where the claim's step fails, or may.
    pub failed_steps: Vec<Suspect>,
    /// The side of the last table that is worth filling.
    pub last_side: Option<usize>,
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

    /// What exact answers say: those of a table, or else those of the lists where a step may fail, of random
    /// cases if the input has lists, and of all the small cases.
    pub fn without_proof(
        &self,
        solver: &mut Solver,
        obstacle: Error,
        hints: &Hints,
        budget: &Budget,
    ) -> Result<Graded> {
        if !self.game.is_set_as_a_problem() {
            return self.by_table(solver, hints, obstacle, budget);
        }
        let steps = self.try_steps(&hints.failed_steps, solver, &budget.share(0.3));
        let has_lists = self.game.list.is_some() || !self.game.problem.lists.is_empty();
        let probed = match &steps {
            Steps::Wrong(case) => Some(Probed::Wrong(case.clone())),
            _ => has_lists.then(|| self.probe(solver, &budget.share(0.2))),
        };
        if let Some(Probed::Wrong(case)) = probed {
            let mistake = self.wrong_in(case, solver, budget)?;
            return Ok(Err(self.shrunk(mistake, solver, budget)));
        }
        match (self.by_cases(solver, obstacle, budget)?, steps, probed) {
            (Ok(Evidence::Checked { .. }), Steps::Fail(position), _) => {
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

    /// The mistake in a case that `solver` has shown the claim to be wrong in.
    pub fn wrong_in(
        &self,
        case: State,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Box<Mistake>> {
        let winning_move = || Ok(solver.winning_from(&case, self.first, 1, budget)?.pop());
        self.mistake(case.clone(), winning_move, budget)
    }

    /// The mistake in a case where the claim is wrong.
    pub fn mistake(
        &self,
        case: State,
        winning_move: impl FnOnce() -> Result<Option<Position>>,
        budget: &Budget,
    ) -> Result<Box<Mistake>> {
        // The mistake is known, so the end of a share must not lose it.
        let budget = &budget.unshared();
        let wins = !self.holds(&self.claim, "the claim", &case, budget)?;
        let winning_move = wins.then(winning_move).and_then(Result::ok);
        Ok(Box::new(Mistake {
            position: self.game.start_of(&case, budget)?,
            case,
            winner: self.first.winner(wins),
            wins_when_stuck: winning_move == Some(None),
            winning_move: winning_move.flatten(),
            is_drawn: false,
        }))
    }

    pub fn holds(
        &self,
        expr: &Expr,
        origin: impl Into<Origin>,
        case: &State,
        budget: &Budget,
    ) -> Result<bool> {
        let holds = match &self.game.list {
            Some(list) if list.start.is_some() => case.holds(&self.game.on_the_input(expr), budget),
            _ => case.holds(expr, budget),
        };
        holds.or_else(|error| {
            let start = self.game.start_of(case, budget)?;
            let parameters = self
                .game
                .parameters
                .iter()
                .zip(&case.values[self.game.piles.len()..]);
            let parameters: String = parameters
                .map(|(name, value)| format!(", {name} = {value}"))
                .collect();
            Err(error.in_evaluation(origin, &|| start.brief() + &parameters))
        })
    }
}
