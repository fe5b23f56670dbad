//! Why a game ends: a weight that every move lowers, and that cannot fall for ever.

use super::relation::{MoveRelation, SPARE};

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, Move, Point, weight};

/// Guesses for one pattern of signs, before the next pattern is tried.
const MAX_GUESSES: usize = 16;

/// Every move lowers `weights · variables`, which is at least `floor` on legal positions.
/// The variables are the piles and then the parameters.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub weights: Vec<Int>,
    pub floor: Int,
    piles: usize,
}

impl Ending {
    /// Guesses weights from the moves seen so far, and learns from a move that they fail to lower.
    pub(super) fn prove(
        game: &Game,
        legal: &Automaton,
        moves: &[&MoveRelation],
        budget: &Budget,
    ) -> Result<Self> {
        let piles = game.piles.len();
        let endless = Error::undecided(
            "play may never end: no linear weight was found that every move lowers",
        );
        let mut drops: Vec<Vec<Int>> = Vec::new();
        for signs in sign_patterns(piles) {
            for _ in 0..MAX_GUESSES {
                let Some(weights) = guess(&signs, &drops) else {
                    break;
                };
                let Some(Unlowered { family, from, drop }) = unlowered(&weights, moves, budget)?
                else {
                    match Self::bounded_below(weights, game.parameters.len(), legal, budget)? {
                        Some(ending) => return Ok(ending),
                        None => break,
                    }
                };
                if drop.iter().all(Int::is_zero) {
                    return Err(family.blame_for_idling(&from, endless));
                }
                drops.push(drop);
            }
        }
        Err(endless)
    }

    /// For a caller who has shown that a move leaves only smaller piles in place of those that it changes.
    pub(super) fn of_one_pile() -> Self {
        Self {
            weights: vec![Int::ONE],
            floor: Int::ZERO,
            piles: 1,
        }
    }

    /// A pile that grows may be kept in check by a parameter, which then needs a weight too.
    fn bounded_below(
        of_piles: Vec<Int>,
        parameters: usize,
        legal: &Automaton,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let piles = of_piles.len();
        let total = of_piles
            .iter()
            .fold(Int::ZERO, |total, weight| &total + &weight.abs());
        let factors: &[i64] = if parameters == 0 { &[0] } else { &[0, 1, 16] };
        for &factor in factors {
            let weights = [of_piles.clone(), vec![&total * &factor.into(); parameters]].concat();
            if let Some(floor) = floor(&weights, legal, budget)? {
                return Ok(Some(Self {
                    weights,
                    floor,
                    piles,
                }));
            }
        }
        Ok(None)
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

/// Each way to give the piles signs. Positive ones come first: they make the least position the one
/// a person would call smallest.
fn sign_patterns(piles: usize) -> Vec<Vec<i64>> {
    let pattern = |code: i64| {
        (0..piles as u32)
            .map(|pile| 1 - code / 3_i64.pow(pile) % 3)
            .collect()
    };
    let mut patterns: Vec<Vec<i64>> = (0..3_i64.pow(piles as u32)).map(pattern).collect();
    patterns.sort_by_key(|signs| {
        [-1, 0].map(|sign| signs.iter().filter(|&&other| other == sign).count())
    });
    patterns
}

/// Weights with these signs that lower all of `drops`.
fn guess(signs: &[i64], drops: &[Vec<Int>]) -> Option<Vec<Int>> {
    let used: Vec<usize> = (0..signs.len()).filter(|&pile| signs[pile] != 0).collect();
    let signed = |drop: &Vec<Int>| {
        used.iter()
            .map(|&pile| &drop[pile] * &signs[pile].into())
            .collect()
    };
    let mut sizes = weight::positive(
        used.len(),
        &drops.iter().map(signed).collect::<Vec<Vec<Int>>>(),
    )?
    .into_iter();
    signs
        .iter()
        .map(|&sign| {
            if sign == 0 {
                Some(Int::ZERO)
            } else {
                Some(&sizes.next()? * &sign.into())
            }
        })
        .collect()
}

/// A move that does not lower a weight, and what it takes from each pile.
struct Unlowered<'a> {
    family: &'a Move,
    from: Point,
    drop: Vec<Int>,
}

fn unlowered<'a>(
    weights: &[Int],
    moves: &[&'a MoveRelation],
    budget: &Budget,
) -> Result<Option<Unlowered<'a>>> {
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
            return Ok(Some(Unlowered {
                family,
                from: Point::new(before.iter().cloned()),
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
