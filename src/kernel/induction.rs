//! Proving who wins, by induction on the weight that every move lowers.

use super::automaton::{Automaton, Digits, Machine};
use super::claim::Claim;
use super::expr::Expr;
use super::formula::Formula;
use super::grundy::Method;
use super::lists::Argument;
use super::prover::Prover;
use super::rule::Rule;
use super::theorem::Theorem;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;

/// With at most this many single moves, the opponent's rule is written as a formula.
const MAX_FORMULA_MOVES: usize = 12;

/// Who wins every legal position, whoever starts.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// The claims were made from one of these two.
    rules: Option<[Rule; 2]>,
    machines: Option<[Machine; 2]>,
    claims: [Claim; 2],
}

impl Solution {
    pub fn of_rules(rules: [Rule; 2]) -> Self {
        let claims = rules.each_ref().map(|rule| Claim::Formula(rule.formula()));
        Self {
            rules: Some(rules),
            machines: None,
            claims,
        }
    }

    pub fn of_machines(machines: [Machine; 2], budget: &Budget) -> Result<Self> {
        let left = machines[0].set(budget)?;
        let right = if machines[0] == machines[1] {
            left.clone()
        } else {
            machines[1].set(budget)?
        };
        Ok(Self {
            rules: None,
            machines: Some(machines),
            claims: [left, right].map(Claim::Set),
        })
    }

    pub fn machines(&self) -> Option<&[Machine; 2]> {
        self.machines.as_ref()
    }

    pub fn rules(&self) -> Option<&[Rule; 2]> {
        self.rules.as_ref()
    }

    pub fn claim(&self, player: Player) -> &Claim {
        &self.claims[player]
    }

    pub fn claims(&self) -> &[Claim; 2] {
        &self.claims
    }
}

/// In the cases that start at a legal position and meet `given`, `player` wins moving first just where `formula` holds.
#[derive(Clone, Debug)]
pub(crate) struct Claimed {
    pub player: Player,
    pub formula: Expr,
    pub given: Expr,
    pub route: Option<Route>,
}

/// What a claim about a list of piles rests on, and how that was shown.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    /// The Grundy values of a sum.
    Values(Method),
    /// A rule for both players.
    Rule(Argument),
}

/// The least position where a claim is wrong, or has no value.
#[derive(Debug)]
pub(crate) struct Refutation {
    /// The piles, the parameters, and after a comparison the other numbers of a case.
    pub values: Vec<Int>,
    /// Both players' claims, which are true at every position that this one has a move to.
    /// An opponent's that was defined in frames is missing.
    pub claims: [Option<Claim>; 2],
}

/// The end of an attempt at a proof that was not undecided.
pub(crate) type Settled<S> = Result<Theorem<S>, Refutation>;

impl Prover {
    /// Proves both players' claims, or finds the least position where one is wrong.
    pub fn prove(&self, solution: Solution, budget: &Budget) -> Result<Settled<Solution>> {
        let claims = &solution.claims;
        for formula in claims.iter().filter_map(Claim::formula) {
            self.expect_about_play(formula)?;
        }
        let width = self.game().width();
        let is_one_step = claims[0] == claims[1] && self.game().is_impartial();
        let players = &Player::BOTH[..if is_one_step { 1 } else { 2 }];
        let in_frames = self.in_frames(claims.each_ref(), &[], |claims| {
            let broken = |&player: &Player| {
                self.broken(
                    player,
                    claims[player],
                    Some(claims[player.opponent()]),
                    budget,
                )
            };
            self.least_where(
                Formula::Any(players.iter().map(broken).collect::<Result<_>>()?),
                width,
                budget,
            )
        })?;
        let least = match in_frames {
            Some(least) => least,
            None => {
                let mut broken = self.broken_step(Player::Left, claims, budget)?;
                if !is_one_step {
                    broken =
                        broken.or(&self.broken_step(Player::Right, claims, budget)?, budget)?;
                }
                self.ending().least(&broken, width, budget)?
            }
        };
        Ok(match least {
            None => Ok(self.theorem(solution)),
            Some(values) => Err(Refutation {
                values,
                claims: solution.claims.map(Some),
            }),
        })
    }

    /// The same for one player's claim. The opponent's is defined so that its own step holds, or in
    /// an impartial game is the same claim, whose step is the same too.
    pub fn prove_claim(
        &self,
        player: Player,
        formula: &Expr,
        budget: &Budget,
    ) -> Result<Settled<Claimed>> {
        self.expect_about_play(formula)?;
        let claim = Claim::Formula(formula.clone());
        let width = self.game().width();
        let ordered = |own: Claim, reply: Option<Claim>| match player {
            Player::Left => [Some(own), reply],
            Player::Right => [reply, Some(own)],
        };
        let mut reply = self.game().is_impartial().then(|| claim.clone());
        let in_frames = self.in_frames([&claim], &[], |_| {
            let opponent = reply.as_ref().and_then(Claim::formula);
            self.least_where(
                self.broken(player, formula, opponent, budget)?,
                width,
                budget,
            )
        })?;
        let least = match in_frames {
            Some(least) => least,
            None => {
                let opponent = match &reply {
                    Some(reply) => reply,
                    None => reply.insert(self.defined_by(player.opponent(), formula, budget)?),
                };
                let mut claims = [claim.clone(), opponent.clone()];
                claims.rotate_left(usize::from(player == Player::Right));
                self.ending()
                    .least(&self.broken_step(player, &claims, budget)?, width, budget)?
            }
        };
        Ok(match least {
            None => Ok(self.theorem(Claimed {
                player,
                formula: formula.clone(),
                given: Expr::TRUE,
                route: None,
            })),
            Some(values) => Err(Refutation {
                values,
                claims: ordered(claim, reply),
            }),
        })
    }

    /// The other numbers of a case share their places with the names of moves, which a step would take them for.
    fn expect_about_play(&self, formula: &Expr) -> Result<()> {
        if formula.mentions(|variable| variable >= self.game().width()) {
            return Err(Error::undecided(
                "the rule reads a number that play does not depend on",
            ));
        }
        Ok(())
    }

    /// The legal positions where the player's claim differs from what one move shows.
    pub(super) fn broken_step(
        &self,
        player: Player,
        claims: &[Claim; 2],
        budget: &Budget,
    ) -> Result<Automaton> {
        let own = claims[player].in_digits(self.digits(), budget)?;
        let claimed = own.set(budget)?.and(self.legal(), budget)?;
        let opponent = if claims[0] == claims[1] {
            &own
        } else {
            &claims[player.opponent()]
        };
        let shown = self.wins_by_a_move(player, opponent, budget)?;
        claimed.differs(&shown, budget)
    }

    /// [`Self::wins_by_a_move`] as a claim. A formula keeps large takes cheap.
    fn defined_by(&self, player: Player, opponent: &Expr, budget: &Budget) -> Result<Claim> {
        let moves = self.moves(player);
        let is_short =
            moves.len() <= MAX_FORMULA_MOVES && moves.iter().all(|one| one.family().is_single());
        if !is_short || self.digits() != Digits::BINARY {
            let wins = self.wins_by_a_move(player, &Claim::Formula(opponent.clone()), budget)?;
            return Ok(Claim::Set(wins));
        }
        let mut ways: Vec<Expr> = Vec::new();
        let mut at_once: Vec<Expr> = vec![self.game().wins_when_stuck(player)];
        for one in moves {
            let exists = one.family().exists(&self.game().legal, budget)?;
            let leaves_a_loss = !opponent.at(&one.family().results, budget)?;
            ways.push(Expr::all([exists.clone(), leaves_a_loss]));
            at_once.push(!exists);
        }
        ways.push(Expr::all(at_once));
        Ok(Claim::Formula(Expr::any(ways)))
    }
}
