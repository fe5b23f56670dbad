//! Guessing the weight that every move lowers.

use super::weight;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Move, Point};
use crate::kernel::{Ending, Flaw, WeightTest};

/// Guesses for one pattern of signs, before the next pattern is tried.
const MAX_GUESSES: usize = 16;

/// Guesses a linear weight, or else one in which a pile that rises counts by the room that it has left.
pub(crate) fn guess_weights(game: &Game, test: WeightTest<'_, '_>) -> Result<()> {
    let bottomless = linear(game, test)?;
    let rooms = if bottomless.is_empty() {
        Vec::new()
    } else {
        game.rooms()
    };
    for factors in bottomless {
        let term = |(pile, factor): (usize, &Int)| {
            let measure = match factor.is_negative() {
                true => rooms[pile].clone()?,
                false => Expr::Var(pile),
            };
            Some(measure.linear().times(&factor.abs()))
        };
        let terms: Option<Vec<Linear<Expr>>> = factors.iter().enumerate().map(term).collect();
        if let Some(sum) =
            terms.and_then(|terms| terms.into_iter().reduce(|sum, term| sum.plus(&term)))
            && test(&Expr::sum(&sum))?.is_none()
        {
            break;
        }
    }
    Ok(())
}

/// Guesses factors for the piles from the moves seen so far, and learns from a move that they fail to lower.
/// If none pass, it returns those that failed only for want of a floor.
fn linear(game: &Game, test: WeightTest<'_, '_>) -> Result<Vec<Vec<Int>>> {
    let mut drops: Vec<Vec<Int>> = Vec::new();
    let mut bottomless: Vec<Vec<Int>> = Vec::new();
    for signs in sign_patterns(game.piles.len()) {
        for _ in 0..MAX_GUESSES {
            let Some(of_piles) = guess(&signs, &drops) else {
                break;
            };
            match with_parameters(&of_piles, game.parameters.len(), test)? {
                None => return Ok(Vec::new()),
                Some(Flaw::Unbounded) => {
                    bottomless.push(of_piles);
                    break;
                }
                Some(Flaw::Unlowered { family, from, drop }) => {
                    if drop.iter().all(Int::is_zero) {
                        return Err(family.blame_for_idling(&Point::new(from), Ending::not_found()));
                    }
                    drops.push(drop);
                }
            }
        }
    }
    Ok(bottomless)
}

/// A pile that grows may be kept in check by a parameter, which then needs a weight too.
fn with_parameters<'g>(
    of_piles: &[Int],
    parameters: usize,
    test: WeightTest<'_, 'g>,
) -> Result<Option<Flaw<'g>>> {
    let total = of_piles
        .iter()
        .fold(Int::ZERO, |total, weight| &total + &weight.abs());
    let factors: &[i64] = if parameters == 0 { &[0] } else { &[0, 1, 16] };
    for &factor in factors {
        let all = [of_piles, &vec![&total * &factor.into(); parameters]].concat();
        match test(&Expr::weighted(all))? {
            Some(Flaw::Unbounded) => {}
            verdict => return Ok(verdict),
        }
    }
    Ok(Some(Flaw::Unbounded))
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

impl Move {
    /// Adds to an error about endless play that this move changes nothing at `position`.
    pub fn blame_for_idling(&self, position: &Point, error: Error) -> Error {
        error.reworded(|message| format!("{message}; the move on line {} changes nothing at {}, and is a move all the same unless an `if` rules it out", self.line, position.brief()))
    }
}
