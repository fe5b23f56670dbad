//! A game's induction, checked on automata. `docs/proofs.md` gives the argument.
//!
//! Only this module can make a [`Proved`], and it trusts nothing about where a claim came from.

use std::sync::Arc;

use super::ending::{self, Ending};
use super::translate::{self, set_of};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::automaton::{Automaton, Query, Track};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move, Position};

/// Tracks from here on are free of piles and of moves' names.
pub(super) const SPARE: Track = 16;
/// With at most this many single moves, the opponent's rule is written as a formula.
const MAX_FORMULA_MOVES: usize = 12;

/// The positions where a player is said to win moving first.
#[derive(Clone, Debug)]
pub(crate) enum Claim {
    Formula(Expr),
    Set(Automaton),
}

impl Claim {
    pub fn holds(&self, position: &Position, budget: &Budget) -> Result<bool> {
        match self {
            Self::Formula(formula) => formula.holds(position.values(), budget),
            Self::Set(set) => Ok(set.contains(position.values())),
        }
    }

    /// The set where it holds, which may take in illegal positions.
    pub fn set(&self, budget: &Budget) -> Result<Automaton> {
        match self {
            Self::Formula(formula) => set_of(formula, budget),
            Self::Set(set) => Ok(set.clone()),
        }
    }

    /// The set where it holds after a move with these results.
    pub fn after(&self, results: &[Expr], budget: &Budget) -> Result<Automaton> {
        match self {
            Self::Formula(formula) => set_of(&formula.at(results), budget),
            Self::Set(set) => translate::set_at(set, results, budget),
        }
    }
}

/// Both players' claims, true at every legal position.
#[derive(Clone, Debug)]
pub(crate) struct Proved {
    claims: [Claim; 2],
}

impl Proved {
    pub fn claim(&self, player: Player) -> &Claim {
        &self.claims[player]
    }
}

/// The least position where a claim is wrong.
#[derive(Debug)]
pub(crate) struct Refutation {
    pub position: Position,
    /// The claims, which are true at every position of less weight.
    pub claims: [Claim; 2],
}

/// A move, and the legal positions and values of its names for which it exists.
pub(crate) struct MoveRelation {
    pub family: Move,
    pub exists: Automaton,
}

/// A game that is known to end, ready to have claims tested.
pub(crate) struct Prover {
    pub game: Game,
    pub legal: Automaton,
    pub ending: Ending,
    pub moves: [Arc<[MoveRelation]>; 2],
    pub impartial: bool,
}

impl Prover {
    pub fn new(game: &Game, budget: &Budget) -> Result<Self> {
        let piles = game.piles.len();
        let legal = legal_set(game, budget)?;
        let relation = |player: Player| -> Result<Arc<[MoveRelation]>> {
            let play = |family: Move| {
                Ok(MoveRelation {
                    exists: legal.and(&set_of(&family.exists(&game.legal), budget)?, budget)?,
                    family,
                })
            };
            game.listed_moves(player).into_iter().map(play).collect()
        };
        let (left, impartial) = (relation(Player::Left)?, game.is_impartial());
        let right = if impartial {
            Arc::clone(&left)
        } else {
            relation(Player::Right)?
        };
        let distinct: Vec<&MoveRelation> = left
            .iter()
            .chain(right.iter().filter(|_| !impartial))
            .collect();
        let ending = Ending::prove(piles, &legal, &distinct, budget)?;
        Ok(Self {
            game: game.clone(),
            legal,
            ending,
            moves: [left, right],
            impartial,
        })
    }

    /// Proves both players' claims, or finds the least position where one is wrong.
    pub fn prove(&self, claims: [Claim; 2], budget: &Budget) -> Result<Result<Proved, Refutation>> {
        let mut broken = self.broken_step(Player::Left, &claims, budget)?;
        let is_one_claim =
            matches!(&claims, [Claim::Formula(left), Claim::Formula(right)] if left == right);
        if !(self.impartial && is_one_claim) {
            broken = broken.or(&self.broken_step(Player::Right, &claims, budget)?, budget)?;
        }
        self.conclude(claims, &broken, budget)
    }

    /// The same for one player's claim. The opponent's is defined so that its own step holds, or in
    /// an impartial game is the same claim, whose step is the same too.
    pub fn prove_one(
        &self,
        player: Player,
        claim: Claim,
        budget: &Budget,
    ) -> Result<Result<Proved, Refutation>> {
        let reply = if self.impartial {
            claim.clone()
        } else {
            self.defined_by(player.opponent(), &claim, budget)?
        };
        let claims = if player == Player::Left {
            [claim, reply]
        } else {
            [reply, claim]
        };
        let broken = self.broken_step(player, &claims, budget)?;
        self.conclude(claims, &broken, budget)
    }

    fn conclude(
        &self,
        claims: [Claim; 2],
        broken: &Automaton,
        budget: &Budget,
    ) -> Result<Result<Proved, Refutation>> {
        Ok(match self.ending.least(broken, budget)? {
            None => Ok(Proved { claims }),
            Some(position) => Err(Refutation { position, claims }),
        })
    }

    /// The legal positions where the player's claim differs from what one move shows.
    pub(super) fn broken_step(
        &self,
        player: Player,
        claims: &[Claim; 2],
        budget: &Budget,
    ) -> Result<Automaton> {
        let claimed = claims[player].set(budget)?.and(&self.legal, budget)?;
        claimed.differs(
            &self.wins_by_a_move(player, &claims[player.opponent()], budget)?,
            budget,
        )
    }

    /// The legal positions where `player` wins, if the opponent's claim is true after each move.
    fn wins_by_a_move(
        &self,
        player: Player,
        opponent: &Claim,
        budget: &Budget,
    ) -> Result<Automaton> {
        let mut wins = Automaton::constant(false);
        for relation in self.moves[player].iter() {
            wins = wins.or(&self.wins_by(relation, opponent, budget)?, budget)?;
        }
        if self.game.misere {
            wins.or(&self.stuck(player, budget)?, budget)
        } else {
            Ok(wins)
        }
    }

    /// The legal positions from which this move can reach one that the opponent's claim leaves out.
    pub fn wins_by(
        &self,
        relation: &MoveRelation,
        opponent: &Claim,
        budget: &Budget,
    ) -> Result<Automaton> {
        let loses = opponent
            .after(&relation.family.results, budget)?
            .complement();
        self.without_names(relation.exists.and(&loses, budget)?, budget)
    }

    /// The legal positions where `player` has no move.
    pub fn stuck(&self, player: Player, budget: &Budget) -> Result<Automaton> {
        self.moves[player]
            .iter()
            .try_fold(self.legal.clone(), |stuck, relation| {
                stuck.and(
                    &self
                        .without_names(relation.exists.clone(), budget)?
                        .complement(),
                    budget,
                )
            })
    }

    pub fn without_names(&self, set: Automaton, budget: &Budget) -> Result<Automaton> {
        set.exists(
            |track| (self.game.piles.len()..SPARE).contains(&track),
            budget,
        )
    }

    /// [`Self::wins_by_a_move`] as a claim. A formula keeps large takes cheap.
    fn defined_by(&self, player: Player, opponent: &Claim, budget: &Budget) -> Result<Claim> {
        let moves = || self.moves[player].iter().map(|relation| &relation.family);
        match opponent {
            Claim::Formula(opponent)
                if moves().len() <= MAX_FORMULA_MOVES && moves().all(Move::is_single) =>
            {
                let exists = |one: &Move| one.exists(&self.game.legal);
                let stuck =
                    Expr::all([Expr::int(self.game.misere), !Expr::any(moves().map(exists))]);
                Ok(Claim::Formula(Expr::any(
                    moves()
                        .map(|one| Expr::all([exists(one), !opponent.at(&one.results)]))
                        .chain([stuck]),
                )))
            }
            _ => self
                .wins_by_a_move(player, opponent, budget)
                .map(Claim::Set),
        }
    }

    /// Up to `limit` targets of each of the player's moves from `position`, however large it is:
    /// those where `wanted` holds and, if it is given, the opponent's claim does not.
    pub fn targets(
        &self,
        position: &Position,
        player: Player,
        wanted: (&Expr, Option<&Claim>),
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        let mut targets: Vec<Position> = Vec::new();
        for MoveRelation { family, exists } in self.moves[player].iter() {
            let changed: Vec<usize> = (0..family.results.len())
                .filter(|&pile| family.results[pile] != Expr::Var(pile))
                .collect();
            let mut pairs = exists.and(&set_of(&wanted.0.at(&family.results), budget)?, budget)?;
            if let Some(opponent) = wanted.1 {
                pairs = pairs.and(
                    &opponent.after(&family.results, budget)?.complement(),
                    budget,
                )?;
            }
            for &pile in &changed {
                pairs = pairs.and(
                    &set_of(
                        &Expr::Var(SPARE + pile).op(Op::Eq, family.results[pile].clone()),
                        budget,
                    )?,
                    budget,
                )?;
            }
            let free: Vec<Track> = changed.iter().map(|pile| SPARE + pile).collect();
            let query = Query {
                fixed: position.values(),
                free: &free,
                max: None,
                limit,
            };
            for values in self
                .without_names(pairs, budget)?
                .members(&query, &mut |_| (), budget)?
            {
                let mut piles = position.values().to_vec();
                changed
                    .iter()
                    .zip(values)
                    .for_each(|(&pile, value)| piles[pile] = value);
                targets.push(Position::new(piles));
            }
        }
        Ok(targets)
    }
}

/// The legal positions.
pub(crate) fn legal_set(game: &Game, budget: &Budget) -> Result<Automaton> {
    let natural = (0..game.piles.len()).map(|pile| Expr::Var(pile).with(Op::Ge, 0));
    set_of(&Expr::all(natural.chain([game.legal.clone()])), budget)
}

/// The largest value that a pile has in any legal position, if there is one.
pub(crate) fn pile_bound(legal: &Automaton, pile: usize, budget: &Budget) -> Result<Option<Int>> {
    let weights: Vec<Int> = (0..=pile).map(|other| -&Int::from(other == pile)).collect();
    Ok(ending::floor(&weights, legal, budget)?.map(|floor| -&floor))
}
