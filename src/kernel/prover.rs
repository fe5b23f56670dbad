//! A game as automata: its legal positions and its moves, and what one move shows about a claim.

use std::sync::Arc;

use super::automaton::{Automaton, Digits};
use super::claim::Claim;
use super::ending::{Ending, WeightGuesser};
use super::expr::Expr;
use super::frame::Space;
use super::game::Game;
use super::relation::{MoveRelation, legal_set, legal_set_in};
use super::theorem::Theorem;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;

/// A game that is known to end, ready to have claims tested.
#[derive(Clone)]
pub(crate) struct Prover {
    game: Arc<Game>,
    /// A condition that no move breaks. The legal set holds only what meets it.
    assumes: Expr,
    legal: Automaton,
    ending: Ending,
    moves: [Arc<[MoveRelation]>; 2],
}

impl Prover {
    /// A prover whose theorems hold where the parameters meet `assumes`.
    pub fn with_hints(
        game: &Game,
        assumes: Expr,
        guesser: WeightGuesser,
        budget: &Budget,
    ) -> Result<Self> {
        let parameters = game.piles.len()..game.width();
        assert!(!assumes.mentions(|variable| !parameters.contains(&variable)));
        Self::within(game, assumes, guesser, budget)
    }

    /// The same where `assumes` may speak of the piles too. It fails if a move can break that, since an
    /// induction must stay among the positions that it is about.
    pub fn within(
        game: &Game,
        assumes: Expr,
        guesser: WeightGuesser,
        budget: &Budget,
    ) -> Result<Self> {
        expect_covered(game)?;
        let invariant = game.of_the_piles(&assumes);
        assert!(
            assumes.variable_count() <= game.width()
                && invariant.is_total()
                && !invariant.has_lists()
        );
        let legal = legal_set(game, budget)?.and_where(&assumes, budget)?;
        let space = Space::of(game, &assumes);
        for family in game.moves.iter().flatten() {
            space.expect_defined(family, &family.results, budget)?;
        }
        let moves = relations(game, &space, &legal, budget)?;
        let players = if game.is_impartial() { 1 } else { 2 };
        let distinct: Vec<&MoveRelation> =
            moves[..players].iter().flat_map(|own| own.iter()).collect();
        for relation in distinct.iter().filter(|_| invariant != Expr::TRUE) {
            let family = relation.family();
            let is_broken = !invariant.at(&family.results, budget)?;
            if relation.example(is_broken, budget)?.is_some() {
                return Err(Error::undecided(format!(
                    "the move on line {} can break what is assumed of the piles",
                    family.line
                )));
            }
        }
        let ending = Ending::prove(game, &legal, &distinct, guesser, budget)?;
        Ok(Self {
            game: Arc::new(game.clone()),
            assumes,
            legal,
            ending,
            moves,
        })
    }

    /// The same game in other digits. It ends for the same reason, and the two share their theorems.
    pub fn in_digits(&self, digits: Digits, budget: &Budget) -> Result<Self> {
        if digits == self.digits() {
            return Ok(self.clone());
        }
        let legal = legal_set_in(digits, &self.game, budget)?.and_where(&self.assumes, budget)?;
        let moves = relations(&self.game, &self.space(), &legal, budget)?;
        Ok(Self {
            legal,
            moves,
            ..self.clone()
        })
    }

    pub fn digits(&self) -> Digits {
        self.legal.digits()
    }

    /// The set where `claim` holds, in this prover's digits. It may take in illegal positions.
    pub fn set(&self, claim: &Claim, budget: &Budget) -> Result<Automaton> {
        claim.in_digits(self.digits(), budget)?.set(budget)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The legal positions, for formulas about them.
    pub fn space(&self) -> Space {
        Space::of(&self.game, &self.assumes)
    }

    pub fn assumes(&self) -> &Expr {
        &self.assumes
    }

    pub fn legal(&self) -> &Automaton {
        &self.legal
    }

    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    pub fn moves(&self, player: Player) -> &[MoveRelation] {
        &self.moves[player]
    }

    pub(super) fn theorem<S>(&self, statement: S) -> Theorem<S> {
        Theorem::new(
            Arc::clone(&self.game),
            self.assumes.clone(),
            self.ending.clone(),
            statement,
        )
    }

    /// The statement of a theorem that this prover made. One about another game is of no use here.
    pub(super) fn premise<'a, S>(&self, theorem: &'a Theorem<S>) -> &'a S {
        assert!(std::ptr::eq(theorem.game(), self.game()));
        theorem.statement()
    }

    /// The legal positions where `player` wins, if the opponent's claim is true after each move.
    pub(super) fn wins_by_a_move(
        &self,
        player: Player,
        opponent: &Claim,
        budget: &Budget,
    ) -> Result<Automaton> {
        let opponent = opponent.in_digits(self.digits(), budget)?;
        let mut wins = Automaton::constant(false);
        for relation in self.moves(player) {
            wins = wins.or(&relation.leaving(&opponent, budget)?, budget)?;
        }
        let when_stuck = self.game.wins_when_stuck(player);
        if when_stuck == Expr::FALSE {
            return Ok(wins);
        }
        let wins_at_once = self.stuck(player, budget)?.and_where(&when_stuck, budget)?;
        wins.or(&wins_at_once, budget)
    }

    /// The legal positions where `player` has no move.
    pub fn stuck(&self, player: Player, budget: &Budget) -> Result<Automaton> {
        without_a_move(&self.legal, self.moves(player), budget)
    }

    /// The legal positions of an impartial game on one pile, and those without a move. Its play need not end.
    pub fn stuck_in(game: &Game, assumes: Expr, budget: &Budget) -> Result<[Automaton; 2]> {
        expect_covered(game)?;
        let legal = legal_set(game, budget)?.and_where(&assumes, budget)?;
        let space = Space::of(game, &assumes);
        for family in game.moves.iter().flatten() {
            space.expect_defined(family, &family.results, budget)?;
        }
        let [moves, _] = relations(game, &space, &legal, budget)?;
        let stuck = without_a_move(&legal, &moves, budget)?;
        Ok([legal, stuck])
    }
}

/// Each player's moves, in the digits of `legal`.
fn relations(
    game: &Game,
    space: &Space,
    legal: &Automaton,
    budget: &Budget,
) -> Result<[Arc<[MoveRelation]>; 2]> {
    let of = |player: Player| -> Result<Arc<[MoveRelation]>> {
        let moves = game.listed_moves(player).into_iter();
        moves
            .map(|family| MoveRelation::new(family.with_powers_named(), game, space, legal, budget))
            .collect()
    };
    let left = of(Player::Left)?;
    let right = if game.is_impartial() {
        Arc::clone(&left)
    } else {
        of(Player::Right)?
    };
    Ok([left, right])
}

fn expect_covered(game: &Game) -> Result<()> {
    if game.list.is_some() {
        return Err(Error::undecided(
            "the induction on single piles does not cover a list",
        ));
    }
    if !game.has_few_parameters() {
        return Err(Error::undecided(
            "no proof covers more than three parameters",
        ));
    }
    if game.list_parameter().is_some() {
        return Err(Error::undecided("no proof covers a list as a parameter"));
    }
    if !game.problem.signed.is_empty() {
        return Err(Error::undecided(
            "no proof covers a parameter that may be negative",
        ));
    }
    Ok(())
}

fn without_a_move(legal: &Automaton, moves: &[MoveRelation], budget: &Budget) -> Result<Automaton> {
    let mut stuck = legal.clone();
    for relation in moves {
        let playable = relation.without_names(relation.exists()?.clone(), budget)?;
        stuck = stuck.without(&playable, budget)?;
    }
    Ok(stuck)
}
