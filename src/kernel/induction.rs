//! Proving who wins, by induction on the weight that every move lowers.

use super::automaton::Automaton;
use super::claim::Claim;
use super::expr::Expr;

use super::prover::Prover;
use super::rule::Rule;
use super::theorem::Theorem;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;

/// With at most this many single moves, the opponent's rule is written as a formula.
const MAX_FORMULA_MOVES: usize = 12;

/// Who wins every legal position, whoever starts.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// What the claims were made from, unless they are automata.
    rules: Option<[Rule; 2]>,
    claims: [Claim; 2],
}

impl Solution {
    pub fn of_rules(rules: [Rule; 2]) -> Self {
        let claims = rules.each_ref().map(|rule| Claim::Formula(rule.formula()));
        Self {
            rules: Some(rules),
            claims,
        }
    }

    pub fn of_sets(sets: [Automaton; 2]) -> Self {
        Self {
            rules: None,
            claims: sets.map(Claim::Set),
        }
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

    /// The states of the larger automaton, if the claims are automata.
    pub fn states(&self) -> Option<usize> {
        match &self.claims {
            [Claim::Set(left), Claim::Set(right)] => Some(left.states().max(right.states())),
            _ => None,
        }
    }
}

/// In the cases that start at a legal position and meet `given`, `player` wins moving first just where `formula` holds.
#[derive(Clone, Debug)]
pub(crate) struct Claimed {
    pub player: Player,
    pub formula: Expr,
    pub given: Expr,
}

/// The least position where a claim is wrong.
#[derive(Debug)]
pub(crate) struct Refutation {
    /// The piles, the parameters, and after a comparison the other numbers of a case.
    pub values: Vec<Int>,
    /// Both players' claims, which are true at every position that this one has a move to.
    pub claims: [Claim; 2],
}

/// The end of an attempt at a proof that was not undecided.
pub(crate) type Settled<S> = Result<Theorem<S>, Refutation>;

impl Prover {
    /// Proves both players' claims, or finds the least position where one is wrong.
    pub fn prove(&self, solution: Solution, budget: &Budget) -> Result<Settled<Solution>> {
        let claims = &solution.claims;
        let mut broken = self.broken_step(Player::Left, claims, budget)?;
        let is_one_claim =
            matches!(claims, [Claim::Formula(left), Claim::Formula(right)] if left == right);
        if !(is_one_claim && self.game().is_impartial()) {
            broken = broken.or(&self.broken_step(Player::Right, claims, budget)?, budget)?;
        }
        Ok(
            match self.ending().least(&broken, self.game().width(), budget)? {
                None => Ok(self.theorem(solution)),
                Some(values) => Err(Refutation {
                    values,
                    claims: solution.claims,
                }),
            },
        )
    }

    /// The same for one player's claim. The opponent's is defined so that its own step holds, or in
    /// an impartial game is the same claim, whose step is the same too.
    pub fn prove_claim(
        &self,
        player: Player,
        formula: &Expr,
        budget: &Budget,
    ) -> Result<Settled<Claimed>> {
        let claim = Claim::Formula(formula.clone());
        let reply = if self.game().is_impartial() {
            claim.clone()
        } else {
            self.defined_by(player.opponent(), formula, budget)?
        };
        let claims = match player {
            Player::Left => [claim, reply],
            Player::Right => [reply, claim],
        };
        let broken = self.broken_step(player, &claims, budget)?;
        Ok(
            match self.ending().least(&broken, self.game().width(), budget)? {
                None => Ok(self.theorem(Claimed {
                    player,
                    formula: formula.clone(),
                    given: Expr::TRUE,
                })),
                Some(values) => Err(Refutation { values, claims }),
            },
        )
    }

    /// The legal positions where the player's claim differs from what one move shows.
    pub(super) fn broken_step(
        &self,
        player: Player,
        claims: &[Claim; 2],
        budget: &Budget,
    ) -> Result<Automaton> {
        let claimed = claims[player].set(budget)?.and(self.legal(), budget)?;
        let shown = self.wins_by_a_move(player, &claims[player.opponent()], budget)?;
        claimed.differs(&shown, budget)
    }

    /// [`Self::wins_by_a_move`] as a claim. A formula keeps large takes cheap.
    fn defined_by(&self, player: Player, opponent: &Expr, budget: &Budget) -> Result<Claim> {
        let moves = self.moves(player);
        if moves.len() > MAX_FORMULA_MOVES || moves.iter().any(|one| !one.family().is_single()) {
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
