//! One table of Grundy values for single piles that move apart from each other.

use super::asks::with_free_piles;
use super::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move, Sum};
use crate::play::PileKind;

impl TablePlan {
    /// There is none unless the piles move apart.
    pub(super) fn of_piles_apart(
        game: &Game,
        input: &Input,
        budget: &Budget,
    ) -> Option<Result<Self>> {
        let piles = game.piles.len();
        let (distinct, kinds) = game.kinds_of_piles()?;
        let mut variables = input.variables.clone();
        variables[0] = variables[..piles].iter().cloned().reduce(Interval::union)?;
        variables[1..piles].fill(Interval::new(0, 0));
        variables[1] = Interval::new(0, distinct.len() - 1);
        let plan = || {
            let mut plan = Self::of_a_heap(
                &Sum::of(&heap(game, &distinct, budget)?)?,
                &variables,
                input,
                budget,
            )?;
            let is_idle = |variable: usize| (distinct.len().min(2)..piles).contains(&variable);
            if plan.weights.is_none() {
                plan.axes.retain(|axis| !is_idle(axis.variable));
            }
            Ok(Self { kinds, ..plan })
        };
        Some(plan())
    }
}

/// The game in which pile 0 moves as one of the kind that pile 1 gives.
fn heap(game: &Game, kinds: &[PileKind], budget: &Budget) -> Result<Game> {
    let (mut moves, mut legal): (Vec<Move>, Vec<Expr>) = Default::default();
    for (number, kind) in kinds.iter().enumerate() {
        let is_it = if kinds.len() > 1 {
            Expr::Var(1).with(Op::Eq, number)
        } else {
            Expr::TRUE
        };
        let own = Expr::all(kind.legal.clone());
        for family in &kind.moves {
            // Said outright, it bounds a pile that grows.
            let stays_legal = if kinds.len() > 1 && own.is_total() {
                own.at(&family.results, budget)?
            } else {
                Expr::TRUE
            };
            moves.push(Move {
                condition: Expr::all([is_it.clone(), family.condition.clone(), stays_legal]),
                ..family.clone()
            });
        }
        legal.push(Expr::any([!is_it, own]));
    }
    Ok(Game {
        legal: Expr::all(legal),
        moves: [moves.clone(), moves],
        ..with_free_piles(game.clone())
    })
}
