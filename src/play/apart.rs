//! Single piles that move apart from each other, which makes them a sum.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Convention, Game, MAX_NAMES, Move, Sum};

/// The moves of one pile and what `where` asks of it, with that pile as variable 0.
#[derive(Clone, Default)]
pub(crate) struct PileKind {
    pub moves: Vec<Move>,
    pub legal: Vec<Expr>,
}

impl PileKind {
    fn is_like(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Move, &Move)| {
            (&one.ranges, &one.condition, &one.results)
                == (&other.ranges, &other.condition, &other.results)
        };
        self.legal == other.legal
            && self.moves.len() == other.moves.len()
            && self.moves.iter().zip(&other.moves).all(is_same)
    }

    /// The game on one such pile of `game`, which has no parameters.
    pub fn alone(&self, game: &Game, budget: &Budget) -> Result<Game> {
        let others = 1..game.piles.len();
        let mut values = vec![Expr::Var(0); game.piles.len()];
        values.extend((1..=MAX_NAMES).map(Expr::Var));
        let narrowed = |family: &Move| {
            let mut own = family.map(&|expr| expr.at(&values, budget))?;
            own.variables.drain(others.clone());
            own.results.truncate(1);
            (own.ranges.iter_mut()).for_each(|range| range.variable -= others.len());
            Ok(own)
        };
        let moves: Vec<Move> = self.moves.iter().map(narrowed).collect::<Result<_>>()?;
        let (pile, legal) = (game.piles[..1].to_vec(), Expr::all(self.legal.clone()));
        Ok(Game::bare(
            pile,
            game,
            legal,
            Convention::Normal,
            [moves.clone(), moves],
        ))
    }
}

impl Game {
    /// The different kinds of its single piles, and the number of each pile's kind. There are none unless the game is a sum of those
    /// piles: each move and each part of `where` is about one of them.
    pub(crate) fn kinds_of_piles(&self) -> Option<(Vec<PileKind>, Vec<usize>)> {
        (self.list.is_none() && self.piles.len() > 1 && Sum::of(self).is_ok()).then_some(())?;
        let mut distinct: Vec<PileKind> = Vec::new();
        let number = |kind: PileKind| {
            distinct
                .iter()
                .position(|own| own.is_like(&kind))
                .unwrap_or_else(|| {
                    distinct.push(kind);
                    distinct.len() - 1
                })
        };
        let kinds: Vec<usize> = of_each_pile(self)?.into_iter().map(number).collect();
        Some((distinct, kinds))
    }
}

fn of_each_pile(game: &Game) -> Option<Vec<PileKind>> {
    let piles = game.piles.len();
    let as_the_first = |expr: &Expr| {
        expr.rewrite(&|node| {
            matches!(node, Expr::Var(pile) if *pile < piles).then_some(Expr::Var(0))
        })
    };
    let reads_another =
        |expr: &Expr, pile: usize| expr.mentions(|other| other < piles && other != pile);
    let mut kinds = vec![PileKind::default(); piles];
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
