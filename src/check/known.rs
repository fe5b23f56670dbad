//! A rule, what it is a rule of, and how sure it is.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::base::setting::Setting;
use crate::find::grundy::is_readable;
use crate::find::rule::cost;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, State};
use crate::kernel::grundy::{Function, Recurrence};
use crate::kernel::rule::Rule;
use crate::kernel::{Claimed, Proof, Solution, Theorem};

/// What is known of who wins a game. Only `check` can make one, and a proved rule is the theorem's own.
#[derive(Clone, Debug)]
pub struct Known {
    /// Where each player wins moving first. A claim speaks of one player, and an automaton has no formula.
    rules: [Option<Rule>; 2],
    values: Option<GrundyFunction>,
    scope: Scope,
    evidence: Evidence,
}

/// What gives the Grundy value of one pile.
#[derive(Clone, Debug)]
pub(crate) struct GrundyFunction {
    pub function: Function,
    pub recurrence: Option<Recurrence>,
}

/// What a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Every legal position.
    All,
    /// The positions where a case can start.
    Starts,
    /// Those of either that meet the user's condition.
    Given { of_starts: bool },
}

#[derive(Clone, Debug)]
pub(crate) enum Evidence {
    Proved(Box<Proof>),
    /// The rule is right in every case that the limits allow, of which so many were told apart.
    Verified {
        cases: u64,
    },
    /// It is right within `reach`, and `obstacle` kept it from a proof.
    Checked {
        reach: Coverage,
        obstacle: Error,
    },
}

/// How far a rule was compared with exact answers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coverage {
    /// What `below` bounds.
    pub of: Measure,
    pub below: usize,
    /// The most members of a list.
    pub length: Option<usize>,
    /// How many real cases, there and beyond, were compared and had no part in finding the rule.
    pub tried: u64,
    /// At how many larger positions it agreed with its own verdicts one move on.
    pub steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// The piles and parameters of every legal position.
    Positions,
    /// The size of each number of a case.
    Cases,
    /// The same, and the piles that the case starts from.
    CasesAndPiles,
}

impl Coverage {
    /// That of a table.
    pub(super) fn of_positions(below: usize, tried: u64) -> Self {
        Self {
            of: Measure::Positions,
            below,
            length: None,
            tried,
            steps: 0,
        }
    }

    /// Whether `case` is among the small ones that were all compared.
    pub(super) fn takes_in(&self, case: &State) -> bool {
        let is_short = |list: &Arc<[Int]>| self.length.is_none_or(|most| list.len() <= most);
        self.of != Measure::CasesAndPiles
            && case.is_below(self.below)
            && case.lists.iter().all(is_short)
    }
}

impl Scope {
    pub(super) fn new(game: &Game, is_given: bool) -> Self {
        match (is_given, game.problem.restricts_starts()) {
            (true, of_starts) => Self::Given { of_starts },
            (false, true) => Self::Starts,
            (false, false) => Self::All,
        }
    }

    pub fn is_of_starts(self) -> bool {
        matches!(self, Self::Starts | Self::Given { of_starts: true })
    }
}

impl Evidence {
    pub(super) fn of_claim(theorem: Theorem<Claimed>) -> Self {
        Self::Proved(Box::new(Proof::Claim(theorem)))
    }

    /// What can be said of two rules together.
    pub(super) fn weaker(self, other: Self) -> Self {
        match (self, other) {
            (
                Self::Checked {
                    reach: one,
                    obstacle,
                },
                Self::Checked { reach: other, .. },
            ) => {
                let (below, length) = (one.below.min(other.below), one.length.min(other.length));
                Self::Checked {
                    reach: Coverage {
                        below,
                        length,
                        tried: one.tried.min(other.tried),
                        steps: one.steps.min(other.steps),
                        ..one
                    },
                    obstacle,
                }
            }
            (checked @ Self::Checked { .. }, _) | (_, checked @ Self::Checked { .. }) => checked,
            (verified @ Self::Verified { .. }, _) | (_, verified) => verified,
        }
    }
}

impl GrundyFunction {
    /// The formula, unless there is none or it holds a long table.
    pub fn readable_formula(&self) -> Option<&Expr> {
        self.function
            .formula()
            .filter(|formula| is_readable(formula))
    }
}

impl Known {
    /// `asked` is the scope of the question. The proof may speak of more.
    pub(super) fn by_proof(proof: Proof, asked: Scope) -> Self {
        let values = match &proof {
            Proof::Values(theorem) => Some(GrundyFunction {
                function: theorem.statement().function.clone(),
                recurrence: theorem.statement().recurrence,
            }),
            _ => None,
        };
        Self {
            rules: Player::BOTH.map(|player| proof.rule(player)),
            values,
            scope: proof.given().map_or(Scope::All, |_| asked),
            evidence: Evidence::Proved(Box::new(proof)),
        }
    }

    /// Rules with what exact answers, or else a proof of just those rules, have shown.
    pub(super) fn new(
        rules: [Option<Rule>; 2],
        values: Option<GrundyFunction>,
        scope: Scope,
        evidence: Evidence,
    ) -> Self {
        match evidence {
            Evidence::Proved(proof) => Self::by_proof(*proof, scope),
            evidence => Self {
                rules,
                values,
                scope,
                evidence,
            },
        }
    }

    pub(crate) fn rule(&self, player: Player) -> Option<&Rule> {
        self.rules[player].as_ref()
    }

    /// The definitions that the rules call and the game lacks, as lines of a game file.
    pub(crate) fn definitions(&self, game: &Game) -> Vec<String> {
        let formulas = self.rules.iter().flatten().map(Rule::formula);
        let mut lines: Vec<String> = formulas
            .flat_map(|formula| formula.new_definitions(game))
            .collect();
        lines.dedup();
        lines
    }

    /// The Grundy values, if those are what was derived.
    pub(crate) fn values(&self) -> Option<&GrundyFunction> {
        self.values.as_ref()
    }

    pub(crate) fn scope(&self) -> Scope {
        self.scope
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub(crate) fn proof(&self) -> Option<&Proof> {
        match &self.evidence {
            Evidence::Proved(proof) => Some(proof),
            _ => None,
        }
    }

    /// The theorem on every position of single piles, if that is the proof.
    pub(crate) fn solution(&self) -> Option<&Theorem<Solution>> {
        match self.proof()? {
            Proof::Piles(theorem) => Some(theorem),
            _ => None,
        }
    }

    /// How hard the first player's rule is to read, or else the formula of the values.
    pub(super) fn reading_cost(&self) -> usize {
        /// An automaton of a few states is put into words, which read better than most formulas.
        const STATE: usize = 4;
        let states = || self.solution()?.statement().states();
        match &self.values {
            Some(values) => values.readable_formula().map(cost),
            None => (self.rule(Player::Left).map(Rule::cost)).or_else(|| Some(STATE * states()?)),
        }
        .unwrap_or(usize::MAX)
    }

    /// Whether the rule may be wrong in a case within the limits.
    pub fn is_a_guess(&self) -> bool {
        matches!(self.evidence, Evidence::Checked { .. })
    }

    /// A user's rule, if it may give answers.
    pub fn accepted(self, accepts_unproved: bool) -> Result<Self> {
        match &self.evidence {
            Evidence::Checked { obstacle, .. } if !accepts_unproved => {
                let error = obstacle
                    .clone()
                    .at("no mistake was found in the rule, but there is no proof");
                Err(error.with_setting(Setting::Unproved, "{} writes it all the same"))
            }
            _ => Ok(self),
        }
    }
}
