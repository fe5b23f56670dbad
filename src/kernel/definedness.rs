//! That play never meets an expression without a value. The sets of a proof cannot show it: they leave out
//! whatever does not decide a move, and in frames a division by zero gives 0.

use super::expr::{Expr, Fold};
use super::frame::Space;
use super::game::{Move, Range, Values};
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
        let mut reached = Move {
            ranges: Vec::new(),
            condition: Expr::TRUE,
            ..family.clone()
        };
        for range in &family.ranges {
            if let Values::List(list) = &range.values {
                let whole = Expr::Fold(Fold::Len, Box::new(list.clone()));
                self.expect_a_value(&whole, &reached, budget)?;
            } else {
                for end in range.expressions() {
                    self.expect_a_value(end, &reached, budget)?;
                }
            }
            reached.ranges.push(range.clone());
        }
        for condition in family.condition.conjuncts() {
            self.expect_a_value(condition, &reached, budget)?;
            reached.condition = Expr::all([reached.condition, condition.clone()]);
        }
        let mut leaves = leaves.into_iter();
        leaves.try_for_each(|pile| self.expect_a_value(pile, &reached, budget))
    }

    /// Fails unless `expr` has a value wherever the ranges and the condition of `reached` are met.
    fn expect_a_value(&self, expr: &Expr, reached: &Move, budget: &Budget) -> Result<()> {
        /// As many choices as any proof writes out.
        const MAX_LISTED: usize = 1024;
        if expr.is_total() {
            return Ok(());
        }
        let whole = Move {
            results: vec![expr.clone()],
            ..reached.clone()
        };
        // A power or a prime has no formula for its failure, but may be gone once the names are written out.
        let choices = match expr.failure() {
            Ok(_) => vec![whole],
            Err(_) => whole.written_out(MAX_LISTED, budget)?,
        };
        for choice in choices {
            let choice = match choice.results[0].failure() {
                Ok(_) => choice,
                Err(_) => choice.with_powers_named(),
            };
            let left = &choice.results[0];
            if left.is_total() {
                continue;
            }
            let ranges = choice.ranges.iter().map(Range::contains);
            let known = Expr::all(ranges.chain([choice.condition.clone()]));
            if self.may_hold(left.failure()?, &known.conjuncts(), budget)? {
                return Err(Error::undecided(format!(
                    "the move on line {} can fail, as by dividing by zero",
                    reached.line
                )));
            }
        }
        Ok(())
    }

    /// Whether `failure` holds anywhere that `known` does. The later conditions are often not needed, and not linear.
    fn may_hold(&self, failure: Expr, known: &[&Expr], budget: &Budget) -> Result<bool> {
        let mut conditions = vec![failure];
        let mut rest = known.iter();
        while conditions[0] != Expr::FALSE
            && self
                .example(Expr::all(conditions.clone()).into(), 0, budget)?
                .is_some()
        {
            match rest.next() {
                Some(&condition) => conditions.push(condition.clone()),
                None => return Ok(true),
            }
        }
        Ok(false)
    }
}

impl Prover {
    /// Fails unless `play` has a value wherever a player has no move.
    pub(super) fn expect_a_winner(&self, budget: &Budget) -> Result<()> {
        for player in Player::BOTH {
            let failure = self.game().wins_when_stuck(player).failure()?;
            if failure == Expr::FALSE {
                continue;
            }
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

#[cfg(test)]
mod tests {
    use crate::base::budget::Budget;
    use crate::base::error::Result;
    use crate::kernel::Prover;
    use crate::kernel::game::Game;
    use crate::kernel::lists::ListProver;

    fn accepted(text: &str) -> Result<()> {
        let game: Game = text.parse().unwrap();
        let budget = Budget::of_steps(60_000_000);
        match game.list {
            Some(_) => ListProver::new(&game, &budget).map(drop),
            None => Prover::new(&game, &budget).map(drop),
        }
    }

    #[test]
    fn a_failure_counts_even_where_its_value_is_not_used() {
        for text in [
            "piles: x; both: x -= 1 for j in {0, 1}, l in {2**(j - 1)}",
            "piles: x; both: x -= 1; both: x -= 2 if 2**(x - 3) > 0 and False",
            "piles: x; both: x -= 1; both: x -= j for j in 0..3 if isqrt(j - 1) > 5",
            "piles: a[n]; both: any = [] * 2**(any - 3); play: misere",
            "piles: a[n]; both: any = [] * (1 << (any - 3))",
            "piles: a[n]; where: all(x < 5 for x in a); both: some -= 1; both: any = 5 if 6 // any > 2**any",
            "piles: a[n]; both: some -= j for j in 1..2, l in {2**(j - 2)} if j == 1",
            "piles: a[n]; both: some -= 1; both: any -= j for j in range(1, 3, any) if False",
        ] {
            let error = accepted(text).expect_err(text);
            assert!(error.is_undecided(), "{text}: {error}");
        }
    }

    #[test]
    fn powers_and_primes_of_chosen_names_have_values() {
        for text in [
            "piles: x; both: x -= 4**i for i in 0..",
            "piles: x; both: x -= 2**i for i in 0.. if 2**i != x - 1",
            "piles: x; both: x -= 3**j for j in 0..4",
            "piles: x; both: x -= 3**(j - 1) for j in 0..4 if j > 0",
            "piles: x; both: x -= j for j in 1..9 if prime(j)",
            "piles: x; both: x -= l for j in {1, 2}, l in {2**(j - 1)}",
            "piles: x; both: x -= j for j in 1..3 if j == 1 or x % 3**j == 0",
            "piles: a[n]; both: some -= 2**j for j in 0..1",
        ] {
            accepted(text).expect(text);
        }
    }
}
