//! What the prover shows, stated as formulas, for games and claims that are linear only in frames.

use super::Unit;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::claim::Claim;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::formula::Formula;
use crate::kernel::game::{Game, MAX_NAMES, Move};
use crate::kernel::prover::Prover;
use crate::kernel::strategy::{Advice, Strategy, When};

/// A formula about the position with these piles and parameters.
pub(crate) type At<'a> = &'a dyn Fn(&[Expr]) -> Result<Formula>;

fn anywhere(_: &[Expr]) -> Result<Formula> {
    Ok(Expr::TRUE.into())
}

impl Game {
    /// Each pile and parameter as it stands.
    pub(crate) fn here(&self) -> Vec<Expr> {
        (0..self.width()).map(Expr::Var).collect()
    }
}

impl Move {
    /// True where this move leads from `from` to a position that meets `target`. Its names are
    /// numbered from `first` on.
    fn leads(
        &self,
        game: &Game,
        from: &[Expr],
        first: usize,
        target: At<'_>,
        budget: &Budget,
    ) -> Result<Formula> {
        let values: Vec<Expr> = from
            .iter()
            .cloned()
            .chain((first..first + MAX_NAMES).map(Expr::Var))
            .collect();
        let results: Vec<Expr> = self
            .results
            .iter()
            .map(|result| result.at(&values, budget))
            .collect::<Result<_>>()?;
        let names = self
            .ranges
            .iter()
            .map(|range| first + range.variable - game.width());
        Ok(Formula::Exists {
            names: names.collect(),
            such_that: self.exists(&game.legal, budget)?.at(&values, budget)?,
            body: Box::new(target(&results)?),
        })
    }
}

impl Prover {
    /// True where some move of `player` leads from `from` to a position that meets `target`.
    /// Neither may mention a variable beyond the game's.
    pub fn some_move(
        &self,
        player: Player,
        from: &[Expr],
        target: At<'_>,
        budget: &Budget,
    ) -> Result<Formula> {
        self.some_move_named(player, from, self.game().width(), target, budget)
    }

    fn some_move_named(
        &self,
        player: Player,
        from: &[Expr],
        first: usize,
        target: At<'_>,
        budget: &Budget,
    ) -> Result<Formula> {
        let moves = self.moves(player).iter();
        let ways = moves.map(|relation| {
            relation
                .family()
                .leads(self.game(), from, first, target, budget)
        });
        Ok(Formula::Any(ways.collect::<Result<_>>()?))
    }

    pub fn has_a_move(&self, player: Player, budget: &Budget) -> Result<Formula> {
        self.some_move(player, &self.game().here(), &anywhere, budget)
    }

    /// True where `player` wins at `from`, if `opponent` says where the other wins after a move.
    fn shown(
        &self,
        player: Player,
        from: &[Expr],
        first_name: usize,
        opponent: At<'_>,
        budget: &Budget,
    ) -> Result<Formula> {
        let by_a_move =
            self.some_move_named(player, from, first_name, &|to| Ok(!opponent(to)?), budget)?;
        let when_stuck = self.game().wins_when_stuck(player);
        if when_stuck == Expr::FALSE {
            return Ok(by_a_move);
        }
        let is_stuck = !self.some_move_named(player, from, first_name, &anywhere, budget)?;
        Ok(by_a_move.or(is_stuck.and(when_stuck.at(from, budget)?)))
    }

    /// True where the player's claim has no value, or differs from what one move shows. Without a
    /// claim of its own, the opponent's is defined so that its step holds.
    pub fn broken(
        &self,
        player: Player,
        claim: &Expr,
        opponent: Option<&Expr>,
        budget: &Budget,
    ) -> Result<Formula> {
        let width = self.game().width();
        let at = |claim: &Expr, position: &[Expr]| claim.at(position, budget).map(Formula::from);
        let reply = |position: &[Expr]| match opponent {
            Some(opponent) => at(opponent, position),
            None => self.shown(
                player.opponent(),
                position,
                width + MAX_NAMES,
                &|to| at(claim, to),
                budget,
            ),
        };
        let shown = self.shown(player, &self.game().here(), width, &reply, budget)?;
        self.expect_a_winner(budget)?;
        Ok(shown.differs(claim.clone()).or(claim.failure()?))
    }

    /// True at a won position where the first advice that applies has no value or throws the win
    /// away, or where there is a move and no advice.
    pub fn ill_advised(
        &self,
        strategy: &Strategy,
        claims: [&Expr; 2],
        budget: &Budget,
    ) -> Result<Formula> {
        let player = strategy.player;
        let here = self.game().here();
        let mut wrong = self.has_a_move(player, budget)?;
        for Advice { results, when } in strategy.advice.iter().rev() {
            let is_same = |to: &[Expr]| {
                let gap = |(wanted, result): (&Expr, &Expr)| {
                    Expr::sum(&wanted.linear().minus(&result.linear()))
                        .with(Op::Eq, 0)
                        .folded()
                };
                Ok(Expr::all(results.iter().zip(to).map(gap)).into())
            };
            let playable = self.some_move(player, &here, &is_same, budget)?;
            let throws_away = claims[player.opponent()].at(results, budget)?;
            let in_results = Expr::any(
                results
                    .iter()
                    .map(Expr::failure)
                    .collect::<Result<Vec<Expr>>>()?,
            );
            let (condition, failure) = match when {
                When::Holds(condition) => (
                    condition.clone(),
                    Expr::any([
                        condition.failure()?,
                        Expr::all([condition.clone(), in_results]),
                    ]),
                ),
                When::LeavesALoss => (!throws_away.clone(), in_results),
            };
            let applies = Formula::from(condition).and(playable);
            wrong = Formula::Any(vec![
                failure.into(),
                applies.clone().and(throws_away),
                (!applies).and(wrong),
            ]);
        }
        Ok(Formula::from(claims[player].clone()).and(wrong))
    }

    /// The units that keep these conditions and the game from being linear.
    pub fn units<'a>(&'a self, conditions: impl IntoIterator<Item = &'a Expr>) -> Vec<Unit> {
        let moves = Player::BOTH
            .into_iter()
            .flat_map(|player| self.moves(player));
        let unbuilt = moves.filter(|relation| relation.exists().is_err());
        let of_moves = unbuilt.flat_map(|relation| relation.family().expressions());
        let of_ending = self.game().convention.conditions();
        Unit::all_in(
            conditions.into_iter().chain(of_moves).chain(of_ending),
            &self.space().parameters,
        )
    }

    /// What `attempt` makes of claims that call for frames. A division by a constant is linear even
    /// without them, only costly, so if it gets nowhere then the caller's own way is still open.
    pub(in crate::kernel) fn in_frames<T, const N: usize>(
        &self,
        claims: [&Claim; N],
        others: &[&Expr],
        attempt: impl FnOnce([&Expr; N]) -> Result<T>,
    ) -> Result<Option<T>> {
        let formulas: Option<Vec<&Expr>> = claims.iter().map(|claim| claim.formula()).collect();
        let Some(formulas) = formulas.and_then(|formulas| <[&Expr; N]>::try_from(formulas).ok())
        else {
            return Ok(None);
        };
        let units = self.units(formulas.into_iter().chain(others.iter().copied()));
        if units.is_empty() {
            return Ok(None);
        }
        match attempt(formulas) {
            Err(_) if units.iter().all(|unit| unit.as_constant().is_some()) => Ok(None),
            result => result.map(Some),
        }
    }

    /// The first `count` variables of the least legal position where `wrong` holds.
    pub(in crate::kernel) fn least_where(
        &self,
        wrong: Formula,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Int>>> {
        match self.ending().factors() {
            Some(factors) => self.space().least(wrong, &factors, count, budget),
            None if self.space().example(wrong, 0, budget)?.is_none() => Ok(None),
            None => Err(Error::undecided(
                "the rule is wrong somewhere, and only a linear weight shows where",
            )),
        }
    }

    /// The least legal position that meets what can be expressed of `given`, and where `claim` has no
    /// value or differs from `rule`. A condition is taken in only once a suspect breaks it, since most
    /// are upper limits that few claims need and that frames express only in part.
    pub(in crate::kernel) fn least_difference(
        &self,
        rule: &Expr,
        claim: &Expr,
        mut given: Vec<Expr>,
        budget: &Budget,
    ) -> Result<Option<Vec<Int>>> {
        let count = given
            .iter()
            .chain([claim])
            .map(Expr::variable_count)
            .fold(self.game().problem.variables.len(), usize::max);
        let mut wrong = Formula::from(rule.clone())
            .differs(claim.clone())
            .or(claim.failure()?);
        let mut least = self.least_where(wrong.clone(), count, budget)?;
        given.retain(|condition| !condition.reads_list(|_| true));
        while let Some(suspect) = &least
            && let Some(broken) = given
                .iter()
                .position(|condition| condition.holds(suspect, budget).is_ok_and(|holds| !holds))
        {
            let condition = given.remove(broken);
            let narrowed = condition
                .failure()
                .map(|failure| Formula::from(Expr::any([condition, failure])).and(wrong.clone()));
            match narrowed.and_then(|narrowed| {
                Ok((self.least_where(narrowed.clone(), count, budget)?, narrowed))
            }) {
                Ok(better) => (least, wrong) = better,
                Err(_) => budget.check()?,
            }
        }
        Ok(least)
    }
}
