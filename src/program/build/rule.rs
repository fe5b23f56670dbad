//! The body of `first_wins` for a formula.

use super::builder::Builder;
use crate::base::error::Result;
use crate::kernel::expr::Expr;
use crate::kernel::game::Game;
use crate::kernel::rule::Rule;
use crate::program::tree::{Instruction, Rvalue};

/// A test for each exception and clause.
pub(super) fn write(builder: &mut Builder, game: &Game, rule: &Rule) -> Result<()> {
    let answer = |builder: &mut Builder, wins: &Expr| {
        let wins = builder.lower_condition(&game.on_the_input(wins))?;
        builder.push(Instruction::Return(Rvalue::Truth(wins)));
        Ok(())
    };
    let exceptions = [false, true].map(|wins| (rule.exception_set(wins), Expr::int(wins)));
    let clauses = rule
        .clauses
        .iter()
        .map(|clause| (clause.when.clone(), clause.wins.clone()));
    let mut cases: Vec<(Expr, Expr)> = exceptions.into_iter().chain(clauses).collect();
    let mut otherwise = &rule.otherwise;
    while let Expr::If(parts) = otherwise {
        cases.push((parts[0].clone(), parts[1].clone()));
        otherwise = &parts[2];
    }
    for (when, wins) in &cases {
        if when.as_bool() == Some(true) {
            return answer(builder, wins);
        }
        let when = builder.lower(&game.on_the_input(when))?;
        builder.when(when, |builder| answer(builder, wins))?;
    }
    answer(builder, otherwise)
}
