//! Why a game ends: a weight that every move lowers, and that cannot fall for ever.

use super::relation::{MoveRelation, SPARE};
use super::translate::set_of;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::kernel::automaton::Automaton;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Position, weight};

/// Guesses for one pattern of signs, before the next pattern is tried.
const MAX_GUESSES: usize = 16;

/// Every move lowers `weights · piles`, which is at least `floor` on legal positions.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub weights: Vec<Int>,
    pub floor: Int,
}

impl Ending {
    /// Guesses weights from the moves seen so far, and learns from a move that they fail to lower.
    pub(super) fn prove(
        piles: usize,
        legal: &Automaton,
        moves: &[&MoveRelation],
        budget: &Budget,
    ) -> Result<Self> {
        // Positive weights first: they make the least position the one a person would call smallest.
        let mut patterns: Vec<Vec<i64>> = (0..3_i64.pow(piles as u32))
            .map(|code| {
                (0..piles as u32)
                    .map(|pile| 1 - code / 3_i64.pow(pile) % 3)
                    .collect()
            })
            .collect();
        patterns.sort_by_key(|signs| {
            [-1, 0].map(|sign| signs.iter().filter(|&&other| other == sign).count())
        });
        let mut drops: Vec<Vec<Int>> = Vec::new();
        for signs in patterns {
            for _ in 0..MAX_GUESSES {
                let Some(weights) = guess(&signs, &drops) else {
                    break;
                };
                match unlowered(&weights, moves, budget)? {
                    Some(drop) => drops.push(drop),
                    None if let Some(floor) = floor(&weights, legal, budget)? => {
                        return Ok(Self { weights, floor });
                    }
                    None => break,
                }
            }
        }
        Err(Error::undecided(
            "play may never end: no linear weight was found that every move lowers",
        ))
    }

    pub fn weight(&self) -> Expr {
        Expr::weighted(self.weights.iter().cloned())
    }

    /// The legal position in `set` of least weight, and then the first in lexicographic order.
    pub fn least(&self, set: &Automaton, budget: &Budget) -> Result<Option<Position>> {
        if set.is_empty() {
            return Ok(None);
        }
        let height = self.weight() - Expr::Const(self.floor.clone());
        let mut set = set.and(
            &set_of(&height.op(Op::Eq, Expr::Var(SPARE)), budget)?,
            budget,
        )?;
        let mut values: Vec<Int> = Vec::new();
        for track in [SPARE].into_iter().chain(0..self.weights.len()) {
            let Some(value) = set.least(track) else {
                return Err(Error::undecided("a position lies below the least weight"));
            };
            set = set.and(
                &set_of(&Expr::Var(track).with(Op::Eq, value.clone()), budget)?,
                budget,
            )?;
            values.push(value);
        }
        Ok(Some(Position::new(values.into_iter().skip(1))))
    }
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

/// What some move takes from each pile, if there is a move that does not lower the weight.
fn unlowered(
    weights: &[Int],
    moves: &[&MoveRelation],
    budget: &Budget,
) -> Result<Option<Vec<Int>>> {
    let weight = Expr::weighted(weights.iter().cloned());
    for relation in moves {
        let family = relation.family();
        let drop = Expr::sum(&(weight.clone() - weight.at(&family.results, budget)?).linear());
        if let Some(values) = relation
            .exists()
            .and_where(&drop.with(Op::Le, 0), budget)?
            .example(family.variables.len())
        {
            let taken = family
                .results
                .iter()
                .zip(&values)
                .map(|(result, before)| Ok(before - &result.eval(&values, budget)?));
            return taken.collect::<Result<_>>().map(Some);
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
        .and(&set_of(&falls_below, budget)?, budget)?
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
