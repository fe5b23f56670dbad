//! Why a game ends: a weight that every move lowers, and that cannot fall for ever.

use super::automaton::Automaton;
use super::expr::{Expr, Op};
use super::game::{Game, Move};
use super::relation::{MoveRelation, SPARE};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;

/// Puts weights for the piles and parameters of a game to the test that it is given, which returns
/// the flaw in each. Nothing rests on it: only weights that passed are kept.
pub(crate) type WeightGuesser = fn(&Game, WeightTest<'_, '_>) -> Result<()>;
pub(crate) type WeightTest<'t, 'g> = &'t mut dyn FnMut(&[Int]) -> Result<Option<Flaw<'g>>>;

/// Why some weights do not show that a game ends.
pub(crate) enum Flaw<'a> {
    /// A move fails to lower them `from` these piles, though it takes `drop` from each.
    Unlowered {
        family: &'a Move,
        from: Vec<Int>,
        drop: Vec<Int>,
    },
    /// They fall without bound on the legal positions.
    Unbounded,
}

/// Every move lowers `weights · variables`, which is at least `floor` on legal positions.
/// The variables are the piles and then the parameters.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub weights: Vec<Int>,
    pub floor: Int,
    piles: usize,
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
        // No move changes a parameter, so weights that differ only there are lowered alike.
        let mut lowered: Option<Vec<Int>> = None;
        guesser(game, &mut |weights| {
            assert_eq!(weights.len(), game.width());
            if lowered.as_deref() != Some(&weights[..piles]) {
                if let Some(flaw) = unlowered(&weights[..piles], moves, budget)? {
                    return Ok(Some(flaw));
                }
                lowered = Some(weights[..piles].to_vec());
            }
            let Some(floor) = floor(weights, legal, budget)? else {
                return Ok(Some(Flaw::Unbounded));
            };
            ending = Some(Self {
                weights: weights.to_vec(),
                floor,
                piles,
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
            weights: vec![Int::ONE],
            floor: Int::ZERO,
            piles: 1,
        }
    }

    pub fn weight(&self) -> Expr {
        Expr::weighted(self.weights.iter().cloned())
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
        for track in (self.piles..self.weights.len())
            .chain([SPARE])
            .chain(0..self.piles)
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
    weights: &[Int],
    moves: &[&'a MoveRelation],
    budget: &Budget,
) -> Result<Option<Flaw<'a>>> {
    let weight = Expr::weighted(weights.iter().cloned());
    for relation in moves {
        let family = relation.family();
        let fall = Expr::sum(&(weight.clone() - weight.at(&family.results, budget)?).linear());
        if let Some(values) = relation.example(fall.with(Op::Le, 0), budget)? {
            let before = &values[..weights.len()];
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
fn floor(weights: &[Int], legal: &Automaton, budget: &Budget) -> Result<Option<Int>> {
    if !weights.iter().any(Int::is_negative) {
        return Ok(Some(Int::ZERO));
    }
    let falls_below = (Expr::weighted(weights.iter().cloned()) + Expr::Var(SPARE)).with(Op::Lt, 0);
    let depths_passed = legal
        .and_where(&falls_below, budget)?
        .exists(|track| track != SPARE, budget)?;
    Ok(depths_passed.complement().least(SPARE).map(|depth| -&depth))
}

/// The largest value that `track` has in any member of `set`, if there is one. It is never negative.
pub(crate) fn greatest(set: &Automaton, track: usize, budget: &Budget) -> Result<Option<Int>> {
    let weights: Vec<Int> = (0..=track)
        .map(|other| -&Int::from(other == track))
        .collect();
    Ok(floor(&weights, set, budget)?.map(|floor| -&floor))
}
