//! A guess for a game whose parameters may be negative, from a rule for each choice of their signs.

use super::rule::Rule;
use super::{Found, Solved, find};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{Field, Game};
use crate::kernel::rule::Clause;

/// No table stands behind the guess, so it counts only for what real cases say of it.
pub(super) fn guess(game: &Game, obstacle: Error, budget: &Budget) -> Result<Found<Solved>> {
    let Some(&Field::Number(parameter)) = game.problem.signed.first() else {
        return Err(obstacle);
    };
    let rules_where = |is_negative: bool, budget: &Budget| match find(
        &game.with_sign(parameter, is_negative, budget)?,
        budget,
    )? {
        Found::Theorem(solved) => solved
            .solution()
            .rules()
            .cloned()
            .ok_or_else(|| obstacle.clone()),
        Found::Guess(guess) => Ok(guess.rule),
    };
    let (natural, mirrored) = (
        rules_where(false, &budget.share(0.5))?,
        rules_where(true, budget)?,
    );
    let [negated, size] = [Unary::Neg, Unary::Abs].map(|unary| Expr::Var(parameter).apply(unary));
    let rule = |player: Player| -> Result<Rule> {
        let formula = natural[player].formula();
        if natural[player] == mirrored[player] {
            return Ok(formula.substitute(parameter, &size, budget)?.into());
        }
        let when_negative = Clause {
            when: Expr::Var(parameter).with(Op::Lt, 0),
            wins: mirrored[player]
                .formula()
                .substitute(parameter, &negated, budget)?,
        };
        Ok(Rule {
            clauses: vec![when_negative],
            ..formula.into()
        })
    };
    Ok(Found::guess(
        [rule(Player::Left)?, rule(Player::Right)?],
        None,
        obstacle,
    ))
}
