//! Settling a claimed rule: by proof if possible, and otherwise against the exact table.

mod table;
pub(crate) mod verdict;

use super::Conclusion;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::place::Origin;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Position};
use crate::kernel::{Claimed, Prover, Refutation, Theorem};
use crate::solver::targets::targets;

/// The share of the time that proofs may take before the table has its turn.
const PROOF_SHARE: f64 = 0.75;

pub struct Check {
    pub(crate) game: Game,
    pub(crate) first: Player,
    /// Whether the claim was made of some positions only.
    pub(crate) is_restricted: bool,
    pub(crate) finding: Finding,
}

pub(crate) enum Finding {
    Theorem(Theorem<Claimed>),
    Mistake(Mistake),
    /// The claim matches every position with all piles below `below`, and `obstacle` kept it from a proof.
    Agreement {
        below: usize,
        obstacle: Error,
    },
}

/// The smallest position found where a claim is wrong.
pub(crate) struct Mistake {
    pub position: Position,
    pub winner: Player,
    pub winning_move: Option<Position>,
}

impl Check {
    /// Settles `claim`, which should be true where `first` wins moving first, on the positions that meet `given`.
    pub fn new(
        game: &Game,
        first: Player,
        claim: &str,
        given: Option<&str>,
        budget: &Budget,
    ) -> Result<Self> {
        let question = Question {
            game,
            first,
            claim: game.expression("claim", claim)?,
            given: game.expression(Setting::Given, given.unwrap_or("True"))?,
        };
        Ok(Self {
            game: game.clone(),
            first,
            is_restricted: given.is_some(),
            finding: question.settle(budget)?,
        })
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.finding {
            Finding::Theorem(_) => Conclusion::Settled,
            Finding::Mistake(_) => Conclusion::Refuted,
            Finding::Agreement { .. } => Conclusion::Undecided,
        }
    }
}

struct Question<'a> {
    game: &'a Game,
    first: Player,
    claim: Expr,
    given: Expr,
}

impl Question<'_> {
    fn settle(&self, budget: &Budget) -> Result<Finding> {
        let mut weights = vec![Int::ONE; self.game.piles.len()];
        let share = budget.share(PROOF_SHARE);
        let proof = Prover::new(self.game, &share).and_then(|prover| {
            weights.clone_from(&prover.ending().weights);
            self.by_proof(&prover, &share)
        });
        match proof {
            Err(obstacle) if obstacle.is_undecided() => self.by_table(&weights, obstacle, budget),
            settled => settled,
        }
    }

    fn by_proof(&self, prover: &Prover, budget: &Budget) -> Result<Finding> {
        if prover.legal().is_empty() {
            return Err(Error::input("there is no legal position"));
        }
        let region = prover.legal().and_where(&self.given, budget);
        if region.as_ref().is_ok_and(|region| region.is_empty()) {
            return Err(Error::input("no legal position meets the condition").at(Setting::Given));
        }
        let refutation = match prover.prove_claim(self.first, &self.claim, budget)? {
            Ok(theorem) => return Ok(Finding::Theorem(theorem)),
            Err(refutation) => refutation,
        };
        if self.holds(
            &self.given,
            Setting::Given,
            &Position::new(refutation.values.clone()),
            budget,
        )? {
            return self.refuted_by(prover, refutation, budget);
        }
        region?;
        let solved = find::solve(self.game, budget).map_err(|error| {
            error.at("a claim about some positions needs the whole game's rule")
        })?;
        let claimed = Claimed {
            player: self.first,
            formula: self.claim.clone(),
            given: self.given.clone(),
        };
        match solved.prover.compare(&solved.theorem, claimed, budget)? {
            Ok(theorem) => Ok(Finding::Theorem(theorem)),
            Err(refutation) => self.refuted_by(prover, refutation, budget),
        }
    }

    fn refuted_by(
        &self,
        prover: &Prover,
        refutation: Refutation,
        budget: &Budget,
    ) -> Result<Finding> {
        let opponent = &refutation.claims[self.first.opponent()];
        let winning_moves =
            |from: &Position| targets(prover, from, self.first, opponent, 1, budget);
        self.mistake(
            Position::new(refutation.values.clone()),
            winning_moves,
            budget,
        )
    }

    /// The finding for a position where the claim is wrong.
    fn mistake(
        &self,
        position: Position,
        winning_moves: impl FnOnce(&Position) -> Result<Vec<Position>>,
        budget: &Budget,
    ) -> Result<Finding> {
        let wins = !self.holds(&self.claim, "the claim", &position, budget)?;
        let winning = if wins {
            winning_moves(&position)?
        } else {
            Vec::new()
        };
        Ok(Finding::Mistake(Mistake {
            position,
            winner: self.first.winner(wins),
            winning_move: winning.into_iter().next(),
        }))
    }

    fn holds(
        &self,
        expr: &Expr,
        origin: impl Into<Origin>,
        position: &Position,
        budget: &Budget,
    ) -> Result<bool> {
        expr.holds(position.values(), budget)
            .map_err(|error| position.blame(origin, error))
    }
}
