//! Putting guesses to the kernel, in the digits that each calls for.

use super::{Aim, Best, Candidate, Doubling, attempt};
use crate::base::error::Result;
use crate::base::player::Player;
use crate::find::rule::Rule;
use crate::find::shorten::Goal;
use crate::find::{Solved, digits_for, patches};
use crate::kernel::automaton::Digits;
use crate::kernel::{Solution, set_of};

pub(super) const PROOF_STEPS: u64 = 400_000_000;
/// Where moves scale a pile, a wrong formula can fit a table and take very long to refute. So it
/// gets this much at first, and the rest once it has matched a table so many times larger.
const BRIEF_STEPS: u64 = 20_000_000;
const SURVIVAL: usize = 64;
const COMPARISON_STEPS: u64 = 30_000_000;

pub(super) enum Trial {
    Proved(Box<Solved>),
    Refuted,
    Unknown,
}

fn has_root(rules: &[Rule; 2]) -> bool {
    let mut digits = rules.iter().map(|rule| digits_for(&rule.body()));
    digits.any(|digits| digits != Digits::BINARY)
}

impl Doubling<'_> {
    pub(super) fn prove(&mut self, solution: Solution, steps: u64) -> Result<Trial> {
        let Some(binary) = &self.prover else {
            return Ok(Trial::Unknown);
        };
        let budget = self.budget.at_most(steps);
        let digits = solution.digits();
        let prover = match &self.found {
            Some(found) if found.solved.prover.digits() == digits => &found.solved.prover,
            _ => binary,
        };
        let trial = prover.in_digits(digits, &budget).and_then(|prover| {
            Ok(match prover.prove(solution, &budget)? {
                Ok(theorem) => {
                    let mut solved = Solved::new(theorem, prover);
                    solved.bounds.clone_from(&self.bounds);
                    Trial::Proved(Box::new(solved))
                }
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
        // A wrong root is soon seen to contradict a theorem, if there is one.
        let is_brief = !self.other_digits.is_empty() && (!has_root(&rules) || self.found.is_none());
        let guess = Candidate {
            rules,
            found_at: side,
            matches_below: side,
            awaits_proof: is_brief,
        };
        self.file(guess, if is_brief { BRIEF_STEPS } else { PROOF_STEPS })
    }

    /// Gives a guess that has had only a brief trial a full one, once it has lasted or if no table is to come.
    pub(super) fn retry_guess(&mut self, is_last_chance: bool) -> Result<()> {
        let has_lasted = |guess: &Candidate| {
            let growth = guess.matches_below / guess.found_at;
            growth.saturating_pow(self.free.len() as u32) >= SURVIVAL
        };
        let is_due =
            |guess: &mut Candidate| guess.awaits_proof && (is_last_chance || has_lasted(guess));
        match self.guess.take_if(is_due) {
            Some(guess) => self.file(
                Candidate {
                    awaits_proof: false,
                    ..guess
                },
                PROOF_STEPS,
            ),
            None => Ok(()),
        }
    }

    fn file(&mut self, guess: Candidate, steps: u64) -> Result<()> {
        let (rules, side) = (guess.rules.clone(), guess.found_at);
        if self.refuted.as_ref() == Some(&rules) || self.contradicts_other_digits(&rules) {
            return Ok(());
        }
        // It stays a guess if the time runs out.
        self.guess = Some(guess);
        match self.prove(Solution::of_rules(rules.clone()), steps)? {
            Trial::Proved(solved) => {
                let solved = self.polished(&rules).unwrap_or(solved);
                self.found = Some(Best { solved, side });
            }
            Trial::Refuted => self.refuted = Some(rules),
            Trial::Unknown => return Ok(()),
        }
        self.guess = None;
        Ok(())
    }

    /// Whether a theorem in other digits is quickly seen to differ from `rules`, which in binary
    /// can take long to refute.
    fn contradicts_other_digits(&self, rules: &[Rule; 2]) -> bool {
        let Some(Best { solved, .. }) = &self.found else {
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
        let shorter = self.shorter(rules);
        let patched = self.patched(shorter.as_ref().unwrap_or(rules));
        let mut candidates = patched.into_iter().chain(shorter);
        candidates.find_map(
            |rules| match self.prove(Solution::of_rules(rules), PROOF_STEPS) {
                Ok(Trial::Proved(solved)) => Some(solved),
                _ => None,
            },
        )
    }

    /// The rules with fewer exceptions, if they have many and somebody is to read them.
    fn patched(&self, rules: &[Rule; 2]) -> Option<[Rule; 2]> {
        let legal = self.legal.as_ref().filter(|_| self.aim == Aim::Reading)?;
        let patched = |player: Player| {
            let patched = patches::patched(&rules[player], legal, self.budget)?;
            Ok(patched.or_else(|| Some(rules[player].clone())))
        };
        self.for_both(patched).ok()?.filter(|own| own != rules)
    }
}
