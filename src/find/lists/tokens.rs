//! The rule of a list that counts tokens, from the Grundy values of one token.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::find::grundy;
use crate::kernel::Theorem;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Game, ListMove, ListRules, Selection, Split, Sum};
use crate::kernel::lists::{LENGTH, ListRule, Order, Tokens};

/// The work that may go into the values of a token.
const STEPS: u64 = 60_000_000;

pub(super) fn solve(game: &Game, budget: &Budget) -> Option<Theorem<ListRule>> {
    let falling = |order: Order| Tokens::of(game, order, game.usual_assumptions(), budget).ok();
    let tokens = falling(Order::FromTheFirst).or_else(|| falling(Order::FromTheLast))?;
    let sum = as_piles(game, &tokens, budget).ok()?;
    let found = grundy::find(&sum, &budget.share(0.5).at_most(STEPS)).ok()?;
    tokens.prove(found.readable_formula()?, budget).ok()?
}

/// The sum with a pile for each token, on the guess that the cells behind a token do not matter to it.
fn as_piles(game: &Game, tokens: &Tokens, budget: &Budget) -> Result<Sum> {
    let length = Expr::Var(0).with(Op::Add, 1);
    let put = |expr: &Expr| expr.substitute(LENGTH, &length, budget);
    let mut moves: Vec<ListMove> = Vec::new();
    for Split { family, parts } in tokens.moves() {
        let mut family = family.map(&put)?;
        let parts: Vec<Expr> = parts
            .expressions()
            .into_iter()
            .map(put)
            .collect::<Result<_>>()?;
        let selection = match &parts[..] {
            [only] => {
                family.results[0] = only.clone();
                Selection::Any
            }
            _ => Selection::Split(List::Items(parts)),
        };
        moves.push(ListMove::new(family, selection));
    }
    let rules = ListRules {
        lists: game.lists().to_vec(),
        moves: [moves.clone(), moves],
        ..ListRules::default()
    };
    Sum::of(&Game {
        list: Some(Arc::new(rules)),
        ..game.clone()
    })
}
