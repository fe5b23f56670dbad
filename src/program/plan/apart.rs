//! Single piles that move apart from each other, which makes them a sum with one table of values.

use super::asks::with_free_piles;
use super::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move, Sum};

/// The moves of one pile and what `where` asks of it, with that pile as variable 0.
#[derive(Clone, Default)]
struct Kind {
    moves: Vec<Move>,
    legal: Vec<Expr>,
}

impl Kind {
    fn is_like(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Move, &Move)| {
            (&one.ranges, &one.condition, &one.results)
                == (&other.ranges, &other.condition, &other.results)
        };
        self.legal == other.legal
            && self.moves.len() == other.moves.len()
            && self.moves.iter().zip(&other.moves).all(is_same)
    }
}

impl TablePlan {
    /// There is none unless each move and each part of `where` is about one pile.
    pub(super) fn of_piles_apart(
        game: &Game,
        input: &Input,
        budget: &Budget,
    ) -> Option<Result<Self>> {
        let piles = game.piles.len();
        (piles > 1 && Sum::of(game).is_ok()).then_some(())?;
        let mut distinct: Vec<Kind> = Vec::new();
        let number = |kind: Kind| {
            distinct
                .iter()
                .position(|own| own.is_like(&kind))
                .unwrap_or_else(|| {
                    distinct.push(kind);
                    distinct.len() - 1
                })
        };
        let kinds: Vec<usize> = of_each_pile(game)?.into_iter().map(number).collect();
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

fn of_each_pile(game: &Game) -> Option<Vec<Kind>> {
    let piles = game.piles.len();
    let as_the_first = |expr: &Expr| {
        expr.rewrite(&|node| {
            matches!(node, Expr::Var(pile) if *pile < piles).then_some(Expr::Var(0))
        })
    };
    let reads_another =
        |expr: &Expr, pile: usize| expr.mentions(|other| other < piles && other != pile);
    let mut kinds = vec![Kind::default(); piles];
    for family in &game.moves[0] {
        let mut changed = (0..piles).filter(|&pile| family.results[pile] != Expr::Var(pile));
        let pile = changed.next().filter(|_| changed.next().is_none())?;
        let cutoffs = family
            .ranges
            .iter()
            .filter_map(|range| range.cutoff.as_ref());
        let mut parts = family
            .ranges
            .iter()
            .flat_map(|range| range.expressions())
            .chain(cutoffs)
            .chain([&family.condition, &family.results[pile]]);
        (!parts.any(|part| reads_another(part, pile))).then_some(())?;
        let mut own = family.map(&|expr| Ok(as_the_first(expr))).ok()?;
        own.results = (0..family.results.len()).map(Expr::Var).collect();
        own.results[0] = as_the_first(&family.results[pile]);
        kinds[pile].moves.push(own);
    }
    for part in game.legal.conjuncts() {
        let pile = (0..piles).find(|&pile| !reads_another(part, pile))?;
        kinds[pile].legal.push(as_the_first(part));
    }
    Some(kinds)
}

/// The game in which pile 0 moves as one of the kind that pile 1 gives.
fn heap(game: &Game, kinds: &[Kind], budget: &Budget) -> Result<Game> {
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
