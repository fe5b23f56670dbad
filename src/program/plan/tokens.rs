//! A list that counts tokens, or that is a row of coins to turn over, as the sum that has a pile for each token or head.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Game, ListMove, ListRules, Output, Selection, Split};
pub(crate) use crate::kernel::lists::LENGTH;
use crate::kernel::lists::{Order, Tokens};

/// For telling whether a game is of this kind.
const STEPS: u64 = 20_000_000;

/// A token's pile is how many cells it has ahead. Its moves may read the [`LENGTH`] of the list.
#[derive(Clone)]
pub(crate) struct TokenSum {
    order: Order,
    moves: Vec<Split>,
}

impl TokenSum {
    /// There is none if `output` asks about other lists, whose lengths may differ within a case.
    pub(super) fn of(game: &Game, input: &Input, output: &Output, budget: &Budget) -> Option<Self> {
        if !game.problem.signed.is_empty() || output.asks().any(|ask| !ask.replaced.is_empty()) {
            return None;
        }
        let budget = budget.at_most(STEPS);
        let turned = coins_as_tokens(game, input);
        let game = turned.as_ref().unwrap_or(game);
        let falling = |order: Order| {
            let tokens = Tokens::of(game, order, game.usual_assumptions(), &budget).ok()?;
            Some(Self {
                order,
                moves: tokens.moves().to_vec(),
            })
        };
        falling(Order::FromTheFirst).or_else(|| falling(Order::FromTheLast))
    }

    /// The pile of a token in the cell `index`.
    pub fn pile(&self, index: Expr, length: Expr) -> Expr {
        match self.order {
            Order::FromTheFirst => length.with(Op::Sub, 1) - index,
            Order::FromTheLast => index,
        }
    }

    /// The game on such piles, where the list of `game` has this length.
    pub(super) fn game(&self, game: &Game, length: &Expr, budget: &Budget) -> Result<Game> {
        let put = |expr: &Expr| expr.substitute(LENGTH, length, budget);
        let mut moves: Vec<ListMove> = Vec::new();
        for Split { family, parts } in &self.moves {
            let parts = parts
                .expressions()
                .into_iter()
                .map(put)
                .collect::<Result<_>>()?;
            moves.push(ListMove::new(
                family.map(&put)?,
                Selection::Split(List::Items(parts)),
            ));
        }
        let rules = ListRules {
            lists: game.lists().to_vec(),
            moves: [moves.clone(), moves],
            ..ListRules::default()
        };
        Ok(Game {
            list: Some(Arc::new(rules)),
            ..game.clone()
        })
    }
}

/// The game with a token for each head, if each move turns over one head and some other coins. To turn a coin is as good
/// as to put a token there, since two in one cell cancel.
fn coins_as_tokens(game: &Game, input: &Input) -> Option<Game> {
    let list = game.plain_list().ok()?;
    let coins = list.start.clone().unwrap_or_else(|| game.whole_list(0));
    let sides = Interval::new(0, 1);
    (input.bounds().of_list(&coins).members.union(sides.clone()) == sides).then_some(())?;
    let mut rules = ListRules::clone(game.list.as_ref()?);
    for one in rules.moves.iter_mut().flatten() {
        let Selection::Indices(changes) = &mut one.selection else {
            return None;
        };
        for [index, result] in changes {
            let coin = Expr::Item(Box::new(game.whole_list(0)), Box::new(index.clone()));
            let with = |op: Op, number: i64| coin.clone().with(op, number);
            let heads = [
                with(Op::Eq, 1),
                with(Op::Ne, 0),
                with(Op::Gt, 0),
                coin.clone(),
            ];
            let (asked, others): (Vec<&Expr>, Vec<&Expr>) = one
                .base
                .condition
                .conjuncts()
                .into_iter()
                .partition(|test| heads.contains(test));
            let is_turned = [
                Expr::int(1) - coin.clone(),
                with(Op::BitXor, 1),
                !coin.clone(),
            ]
            .contains(result);
            *result = match asked.is_empty() {
                _ if *result == with(Op::Sub, 1) => with(Op::Sub, 1),
                false if is_turned || *result == Expr::int(0) => with(Op::Sub, 1),
                true if is_turned => with(Op::Add, 1),
                _ => return None,
            };
            one.base.condition = Expr::all(others.into_iter().cloned().collect::<Vec<Expr>>());
        }
    }
    Some(Game {
        list: Some(Arc::new(rules)),
        ..game.clone()
    })
}
