//! Putting guesses to the kernel, in the digits that each calls for.

use super::{Doubling, Found, Guess, attempt};
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::Solved;
use crate::find::rule::Rule;
use crate::find::shorten::Goal;
use crate::kernel::automaton::Digits;
use crate::kernel::{Solution, set_of};

pub(super) const PROOF_STEPS: u64 = 400_000_000;
const COMPARISON_STEPS: u64 = 30_000_000;

pub(super) enum Trial {
    Proved(Box<Solved>),
    Refuted,
    Unknown,
}

impl Doubling<'_> {
    pub(super) fn prove(&mut self, solution: Solution) -> Result<Trial> {
        let Some(binary) = &self.prover else {
            return Ok(Trial::Unknown);
        };
        let budget = self.budget.at_most(PROOF_STEPS);
        let digits = solution.digits();
        let prover = match &self.found {
            Some(found) if found.solved.prover.digits() == digits => &found.solved.prover,
            _ => binary,
        };
        let trial = prover.in_digits(digits, &budget).and_then(|prover| {
            Ok(match prover.prove(solution, &budget)? {
                Ok(theorem) => Trial::Proved(Box::new(Solved {
                    theorem,
                    prover,
                    bounds: self.bounds.clone(),
                })),
                Err(_) => Trial::Refuted,
            })
        });
        Ok(attempt(trial, self.budget)?.unwrap_or_else(|error| {
            self.obstacle = Some(error);
            Trial::Unknown
        }))
    }

    /// Files the rules as found, as refuted or as a guess.
    pub(super) fn prove_rules(&mut self, rules: [Rule; 2], side: usize) -> Result<()> {
        if self.refuted.as_ref() == Some(&rules) || self.contradicts_other_digits(&rules) {
            return Ok(());
        }
        match self.prove(Solution::of_rules(rules.clone()))? {
            Trial::Proved(solved) => {
                let solved = self.polished(&rules).unwrap_or(solved);
                self.found = Some(Found { solved, side });
            }
            Trial::Refuted => self.refuted = Some(rules),
            Trial::Unknown => {
                self.guess = Some(Guess {
                    rules,
                    found_at: side,
                    matches_below: side,
                })
            }
        }
        Ok(())
    }

    /// Whether a theorem in other digits is quickly seen to differ from `rules`, which in binary
    /// can take long to refute.
    fn contradicts_other_digits(&self, rules: &[Rule; 2]) -> bool {
        let Some(Found { solved, .. }) = &self.found else {
            return false;
        };
        let budget = self.budget.at_most(COMPARISON_STEPS);
        let wrong = || {
            let legal = solved.prover.legal();
            let claimed = legal.and_where(&rules[Player::Left].formula(), &budget)?;
            claimed.differs(&solved.positions(Player::Left, true, &budget)?, &budget)
        };
        solved.prover.digits() != Digits::BINARY && wrong().is_ok_and(|wrong| !wrong.is_empty())
    }

    /// Rules with the same meaning that are easier to read, if there are any.
    pub(super) fn shorter(&self, rules: &[Rule; 2]) -> Option<[Rule; 2]> {
        let care = self.legal.as_ref()?;
        let shorten = |player: Player| {
            let rule = &rules[player];
            let goal = Goal {
                care,
                wins: &set_of(&rule.formula(), self.budget)?,
                bounds: &self.bounds,
                hint: Some(&rule.body()),
                has_exceptions: rule.reach().is_some(),
            };
            Ok(goal
                .shorten(rule.cost(), self.budget)?
                .or_else(|| Some(rule.clone())))
        };
        self.for_both(shorten)
            .ok()?
            .filter(|shorter| shorter != rules)
    }

    /// Shorter rules with a proof of their own.
    fn polished(&mut self, rules: &[Rule; 2]) -> Option<Box<Solved>> {
        let shorter = Solution::of_rules(self.shorter(rules)?);
        match self.prove(shorter) {
            Ok(Trial::Proved(solved)) => Some(solved),
            _ => None,
        }
    }
}
