//! That play never meets an expression without a value. The sets of a proof cannot show it: they leave out
//! whatever does not decide a move, and in frames a division by zero gives 0.

use super::expr::Expr;
use super::frame::Space;
use super::game::Move;
use super::prover::Prover;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;

impl Space {
    /// Fails unless `family` can be followed from every position, in the order in which play evaluates it.
    /// `leaves` are the piles that it leaves.
    pub(super) fn expect_defined<'a>(
        &self,
        family: &'a Move,
        leaves: impl IntoIterator<Item = &'a Expr>,
        budget: &Budget,
    ) -> Result<()> {
        let may_fail = || {
            Error::undecided(format!(
                "the move on line {} can fail, as by dividing by zero",
                family.line
            ))
        };
        let mut known: Vec<Expr> = Vec::new();
        for range in &family.ranges {
            for end in range
                .expressions()
                .into_iter()
                .filter(|end| !end.is_total())
            {
                let reads_the_position = end.mentions(|variable| variable < family.results.len());
                match end.failure() {
                    Ok(failure) if self.may_hold(failure.clone(), &known, budget)? => {
                        return Err(may_fail());
                    }
                    Err(outside) if reads_the_position => return Err(outside),
                    _ => {}
                }
            }
            known.extend(range.contains().conjuncts().into_iter().cloned());
        }
        // What has no formula for its failure has no set either, unless it is written out to a constant.
        let expect = |expr: &Expr, known: &[Expr]| match expr.failure() {
            Ok(failure) if self.may_hold(failure.clone(), known, budget)? => Err(may_fail()),
            _ => Ok(()),
        };
        for condition in family.condition.conjuncts() {
            expect(condition, &known)?;
            known.push(condition.clone());
        }
        leaves.into_iter().try_for_each(|pile| expect(pile, &known))
    }

    /// Whether `failure` holds anywhere that `known` does. The later conditions are often not needed, and not linear.
    fn may_hold(&self, failure: Expr, known: &[Expr], budget: &Budget) -> Result<bool> {
        let mut conditions = vec![failure];
        let mut rest = known.iter();
        while conditions[0] != Expr::FALSE
            && self
                .example(Expr::all(conditions.clone()).into(), 0, budget)?
                .is_some()
        {
            match rest.next() {
                Some(condition) => conditions.push(condition.clone()),
                None => return Ok(true),
            }
        }
        Ok(false)
    }
}

impl Prover {
    /// Fails unless `play` has a value wherever a player has no move.
    pub(super) fn expect_a_winner(&self, budget: &Budget) -> Result<()> {
        let failure = self.game().wins_when_stuck(Player::Left).failure()?;
        for player in Player::BOTH.into_iter().filter(|_| failure != Expr::FALSE) {
            let fails_when_stuck = (!self.has_a_move(player, budget)?).and(failure.clone());
            if self.space().example(fails_when_stuck, 0, budget)?.is_some() {
                return Err(Error::undecided(
                    "`play` can fail, as by dividing by zero, where a game ends",
                ));
            }
        }
        Ok(())
    }
}
