//! Deciding whether a game on a list is a sum: one game played on each pile, with a move in any one.
//! Only then does the xor of the piles' Grundy values say who wins (Sprague and Grundy).

use super::{Convention, Game, Move, Selection};
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Fold, List};

/// The game on one pile of a sum. The pile is variable 0, and the parameters follow.
#[derive(Clone, Debug)]
pub(crate) struct Sum {
    heap: Game,
    splits: Vec<Split>,
}

/// A move that replaces the pile by `parts`, if none is negative and each is a legal pile.
#[derive(Clone, Debug)]
pub(crate) struct Split {
    pub family: Move,
    pub parts: List,
}

impl Sum {
    /// The error says why the game is no sum.
    pub fn of(game: &Game) -> Result<Self> {
        let refuse = |reason: &str| {
            Err(Error::undecided(format!(
                "the game is not a sum, since {reason}"
            )))
        };
        let Some(list) = &game.list else {
            return refuse("it has no list of piles");
        };
        if game.convention != Convention::Normal {
            return refuse("play is not normal");
        }
        if !game.is_impartial() {
            return refuse("the players have different moves");
        }
        if game.member() > 0 {
            return refuse("a single pile stands beside the list");
        }
        let Some(legal) = on_each_member(&game.legal, list.id) else {
            return refuse("`where` is not a condition on each pile");
        };
        let mut moves: Vec<Move> = Vec::new();
        let mut splits: Vec<Split> = Vec::new();
        for one in &list.moves[Player::Left] {
            match &one.selection {
                Selection::Any | Selection::Split(_) if one.reads_list(list.id) => {
                    return refuse("a move looks at other piles");
                }
                Selection::Any => moves.push(one.base.clone()),
                Selection::Split(parts) => splits.push(Split {
                    family: one.base.clone(),
                    parts: parts.clone(),
                }),
                _ => return refuse("a move is not on `any` one pile"),
            }
        }
        let heap = Game {
            list: None,
            legal,
            moves: [moves.clone(), moves],
            ..game.clone()
        };
        Ok(Self { heap, splits })
    }

    /// One pile with the moves that leave one pile. It keeps the whole game's parameters and limits.
    /// Unless there are no splits, it is not the whole game on that pile.
    pub fn heap(&self) -> &Game {
        &self.heap
    }

    pub fn splits(&self) -> &[Split] {
        &self.splits
    }
}

/// What `condition` asks of one pile, if it asks only that of each member of the list number `id`.
fn on_each_member(condition: &Expr, id: usize) -> Option<Expr> {
    let reads_the_list = |expr: &Expr| expr.reads_list(|index| index == id);
    let of_one = |part: &Expr| {
        if !reads_the_list(part) {
            return Some(part.clone());
        }
        let Expr::Fold(Fold::All, list) = part else {
            return None;
        };
        let List::Generator(each) = &**list else {
            return None;
        };
        let whole = Expr::If(Box::new([
            each.condition.clone(),
            each.element.clone(),
            Expr::TRUE,
        ]))
        .folded();
        // A generator within could bind the same number.
        if !matches!(each.source, List::Var(index, _) if index == id) || whole.has_lists() {
            return None;
        }
        Some(whole.rewrite(&|node| (*node == Expr::Bound(each.binder)).then_some(Expr::Var(0))))
    };
    condition
        .conjuncts()
        .into_iter()
        .map(of_one)
        .collect::<Option<Vec<Expr>>>()
        .map(Expr::all)
}
