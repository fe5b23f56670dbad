//! Why a game ends: a weight that every move lowers, and that cannot fall for ever.

use std::ops::Range;

use super::automaton::Automaton;
use super::expr::{Expr, Op, Unary};
use super::game::{Game, Move};
use super::relation::{MoveRelation, SPARE};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Puts weights, as expressions in the piles and parameters of a game, to the test that it is given, which
/// returns the flaw in each. Nothing rests on it: only a weight that passed is kept.
pub(crate) type WeightGuesser = fn(&Game, WeightTest<'_, '_>) -> Result<()>;
pub(crate) type WeightTest<'t, 'g> = &'t mut dyn FnMut(&Expr) -> Result<Option<Flaw<'g>>>;

/// Why a weight does not show that a game ends.
pub(crate) enum Flaw<'a> {
    /// A move fails to lower it `from` these piles, though it takes `drop` from each.
    Unlowered {
        family: &'a Move,
        from: Vec<Int>,
        drop: Vec<Int>,
    },
    /// It falls without bound on the legal positions.
    Unbounded,
}

/// Every move lowers `weight`, which is at least `floor` on legal positions.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    weight: Expr,
    pub floor: Int,
    /// The variables after the piles.
    parameters: Range<usize>,
}

impl Ending {
    /// The last of the guesser's weights that passed the test.
    pub(super) fn prove(
        game: &Game,
        legal: &Automaton,
        moves: &[&MoveRelation],
        guesser: WeightGuesser,
        budget: &Budget,
    ) -> Result<Self> {
        let piles = game.piles.len();
        let mut ending: Option<Self> = None;
        // No move changes a parameter, so weights that differ only in terms without a pile are lowered alike.
        let mut lowered: Option<Expr> = None;
        guesser(game, &mut |weight| {
            assert!(
                weight.is_total() && !weight.has_lists() && weight.variable_count() <= game.width()
            );
            let mut of_piles = weight.linear();
            of_piles
                .terms
                .retain(|term, _| term.mentions(|variable| variable < piles));
            let of_piles = Expr::sum(&of_piles);
            if lowered.as_ref() != Some(&of_piles) {
                if let Some(flaw) = unlowered(&of_piles, piles, moves, budget)? {
                    return Ok(Some(flaw));
                }
                lowered = Some(of_piles);
            }
            let Some(floor) = floor(weight, legal, budget)? else {
                return Ok(Some(Flaw::Unbounded));
            };
            ending = Some(Self {
                weight: weight.clone(),
                floor,
                parameters: piles..game.width(),
            });
            Ok(None)
        })?;
        ending.ok_or_else(Self::not_found)
    }

    pub fn not_found() -> Error {
        Error::undecided("play may never end: no linear weight was found that every move lowers")
    }

    /// For a caller who has shown that a move leaves only smaller piles in place of those that it changes.
    pub(super) fn of_one_pile() -> Self {
        Self {
            weight: Expr::Var(0),
            floor: Int::ZERO,
            parameters: 1..1,
        }
    }

    pub fn weight(&self) -> Expr {
        self.weight.clone()
    }

    /// What each pile counts for in the weight, if that is linear.
    pub fn factors(&self) -> Option<Vec<Int>> {
        let terms = self.weight.linear().terms;
        let factor = |pile: usize| terms.get(&Expr::Var(pile)).cloned().unwrap_or_default();
        let is_linear = terms.keys().all(|term| matches!(term, Expr::Var(_)));
        is_linear.then(|| (0..self.parameters.start).map(factor).collect())
    }

    /// The first `count` tracks of the least member of a set of legal positions: the one with the least
    /// parameters, then the least weight, and then the first in lexicographic order.
    pub fn least(
        &self,
        set: &Automaton,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Int>>> {
        if set.is_empty() {
            return Ok(None);
        }
        let height = self.weight() - Expr::Const(self.floor.clone());
        let mut set = set.clone();
        for track in self
            .parameters
            .clone()
            .chain([SPARE])
            .chain(0..self.parameters.start)
        {
            if track == SPARE {
                set = set.and_where(&height.clone().op(Op::Eq, Expr::Var(SPARE)), budget)?;
            }
            let Some(value) = set.least(track) else {
                return Err(Error::undecided("a position lies below the least weight"));
            };
            set = set.and_where(&Expr::Var(track).with(Op::Eq, value), budget)?;
        }
        set.example(count)
            .map(Some)
            .ok_or_else(|| Error::undecided("the least position was lost"))
    }
}

fn unlowered<'a>(
    weight: &Expr,
    piles: usize,
    moves: &[&'a MoveRelation],
    budget: &Budget,
) -> Result<Option<Flaw<'a>>> {
    for relation in moves {
        let family = relation.family();
        let fall = Expr::sum(&(weight.clone() - weight.at(&family.results, budget)?).linear());
        if let Some(values) = relation.example(fall.with(Op::Le, 0), budget)? {
            let before = &values[..piles];
            let mut drop: Vec<Int> = Vec::new();
            for (pile, result) in before.iter().zip(&family.results) {
                drop.push(pile - &result.eval(&values, budget)?);
            }
            return Ok(Some(Flaw::Unlowered {
                family,
                from: before.to_vec(),
                drop,
            }));
        }
    }
    Ok(None)
}

/// A bound below the weight of every legal position, if there is one.
fn floor(weight: &Expr, legal: &Automaton, budget: &Budget) -> Result<Option<Int>> {
    let sum = weight.linear();
    let is_natural =
        |(term, factor): (&Expr, &Int)| matches!(term, Expr::Var(_)) && !factor.is_negative();
    if sum.terms.iter().all(is_natural) {
        return Ok(Some(sum.constant));
    }
    let falls_below = (weight.clone() + Expr::Var(SPARE)).with(Op::Lt, 0);
    let depths_passed = legal
        .and_where(&falls_below, budget)?
        .exists(|track| track != SPARE, budget)?;
    Ok(depths_passed.complement().least(SPARE).map(|depth| -&depth))
}

/// The largest value that `track` has in any member of `set`, if there is one. It is never negative.
pub(crate) fn greatest(set: &Automaton, track: usize, budget: &Budget) -> Result<Option<Int>> {
    Ok(floor(&Expr::Var(track).apply(Unary::Neg), set, budget)?.map(|floor| -&floor))
}
