//! The finder for one unbounded pile: each line of the table ends up repeating.

use super::grid::Grid;
use crate::budget::Budget;
use crate::error::Result;
use crate::expr::{Expr, Op};
use crate::rule::{Case, Rule, phrase};
use crate::table::each_cell;

/// A period can survive doubling the table by chance, so it must repeat this often.
const REPEATS: usize = 3;

/// From `start` on, a sequence repeats every `length` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub start: usize,
    pub length: usize,
}

impl Period {
    /// The earliest start, in the first half, from which the sequence repeats, and its least period.
    pub(super) fn of<T: PartialEq>(sequence: &[T]) -> Option<Self> {
        // Knuth-Morris-Pratt from the far end: `borders[n]` is the longest overlap of the last `n` with themselves.
        let (count, from_end) = (sequence.len(), |index: usize| &sequence[sequence.len() - 1 - index]);
        let mut borders: Vec<u32> = vec![0; count + 1];
        for index in 1..count {
            let mut border = borders[index] as usize;
            while border > 0 && from_end(index) != from_end(border) {
                border = borders[border] as usize;
            }
            borders[index + 1] = border as u32 + u32::from(from_end(index) == from_end(border));
        }
        let tails = (count.div_ceil(2).max(1)..=count)
            .rev()
            .map(|tail| Self { start: count - tail, length: tail - borders[tail] as usize });
        tails.into_iter().find(|period| period.start + REPEATS * period.length <= count)
    }
}

/// A rule with a case for each choice of the other piles, which are bounded.
/// `is_whole` says that the grid holds all of the pile `free` too.
pub(super) fn find(grid: &Grid, free: usize, is_whole: bool, budget: &Budget) -> Result<Option<Rule>> {
    let (length, stride) = (grid.sizes[free], grid.sizes[free + 1..].iter().product::<usize>());
    let mut others = grid.sizes.clone();
    others[free] = 1;
    // Each distinct verdict, with the choices of the other piles that have it.
    let mut groups: Vec<(Expr, Vec<Vec<usize>>)> = Vec::new();
    let found: Result<(), ()> = each_cell(&others, |_, piles| {
        let first = piles.iter().zip(&grid.sizes).fold(0, |cell, (pile, size)| cell * size + pile);
        let line: Vec<_> = grid.cells[first..].iter().step_by(stride).take(length).copied().collect();
        let labels = |start: usize, count: usize| {
            (start..start + count).filter_map(|at| Some((at as i64, line[at]?))).collect::<Vec<_>>()
        };
        let wins = match Period::of(&line) {
            _ if line.iter().all(Option::is_none) => return Ok(()),
            Some(Period { start, length }) => {
                phrase::remainders(&Expr::Var(free), length as i64, &labels(start, length))
            }
            None if is_whole => phrase::values(&Expr::Var(free), &labels(0, length)),
            None => return Err(()),
        };
        match groups.iter_mut().find(|group| group.0 == wins) {
            Some(group) => group.1.push(piles.to_vec()),
            None => groups.push((wins, vec![piles.to_vec()])),
        }
        Ok(())
    });
    if found.is_err() || groups.len() > super::MAX_CASES {
        return Ok(None);
    }
    let commonest = (0..groups.len()).max_by_key(|&index| groups[index].1.len());
    let otherwise = commonest.map_or(Expr::FALSE, |index| groups.remove(index).0);
    let bounded: Vec<usize> = (0..others.len()).filter(|&pile| pile != free).collect();
    let when = |choices: &[Vec<usize>]| match bounded[..] {
        [pile] => {
            phrase::exactly(&Expr::Var(pile), &choices.iter().map(|piles| piles[pile] as i64).collect::<Vec<i64>>())
        }
        _ => Expr::any(
            choices
                .iter()
                .map(|piles| Expr::all(bounded.iter().map(|&pile| Expr::Var(pile).with(Op::Eq, piles[pile])))),
        ),
    };
    let cases = groups.into_iter().map(|(wins, choices)| Case { when: when(&choices), wins }).collect();
    grid.complete(Rule::new(cases, otherwise), |_| true, budget)
}
