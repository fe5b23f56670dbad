//! The finder for one unbounded pile: each line of the table ends up repeating.

use super::grid::{Cell, Grid};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::find::rule::{Clause, Rule, phrase};
use crate::kernel::expr::{Expr, Op};
use crate::kernel::rule::exactly;
use crate::table::each_cell;

/// A period can survive doubling the table by chance, so it must repeat this often.
const REPEATS: usize = 3;

/// From `start` on, a sequence repeats every `length` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repetition {
    pub start: usize,
    pub length: usize,
}

impl Repetition {
    /// The earliest start, in the first half, from which the sequence repeats, and its least period.
    pub(super) fn of<T: PartialEq>(sequence: &[T]) -> Option<Self> {
        // Knuth-Morris-Pratt from the far end: `borders[n]` is the longest overlap of the last `n` with themselves.
        let (count, from_end) = (sequence.len(), |index: usize| {
            &sequence[sequence.len() - 1 - index]
        });
        let mut borders: Vec<u32> = vec![0; count + 1];
        for index in 1..count {
            let mut border = borders[index] as usize;
            while border > 0 && from_end(index) != from_end(border) {
                border = borders[border] as usize;
            }
            borders[index + 1] = border as u32 + u32::from(from_end(index) == from_end(border));
        }
        let tails = (count.div_ceil(2).max(1)..=count).rev().map(|tail| Self {
            start: count - tail,
            length: tail - borders[tail] as usize,
        });
        tails
            .into_iter()
            .find(|period| period.start + REPEATS * period.length <= count)
    }
}

/// The rule for one line: its repeating tail, and before that any long stretches that repeat in their own way.
fn describe(line: &[Cell], pile: usize, is_whole: bool) -> Option<Rule> {
    /// A shorter stretch is left to the exceptions.
    const SHORTEST: usize = 24;
    const MAX_STRETCHES: usize = 4;
    let labels = |start: usize, count: usize| {
        (start..start + count)
            .filter_map(|at| Some((at as i64, line[at]?)))
            .collect::<Vec<(i64, bool)>>()
    };
    let (mut clauses, mut end): (Vec<Clause>, usize) = (Vec::new(), line.len());
    while let Some(Repetition { start, length }) = Repetition::of(&line[..end])
        .filter(|_| clauses.is_empty() || (end >= SHORTEST && clauses.len() < MAX_STRETCHES))
    {
        let labels = labels(start, length);
        if !labels.is_empty() {
            clauses.push(Clause {
                when: Expr::Var(pile).with(Op::Le, end - 1),
                wins: phrase::remainders(&Expr::Var(pile), length as i64, &labels),
            });
        }
        end = start;
    }
    clauses.reverse();
    match clauses.pop() {
        Some(tail) => Some(Rule::new(clauses, tail.wins)),
        None => (is_whole || end < line.len())
            .then(|| Rule::new(clauses, phrase::values(&Expr::Var(pile), &labels(0, end)))),
    }
}

/// A rule with a clause for each choice of the other piles, which are bounded.
/// `is_whole` says that the grid holds all of the pile `free` too.
pub(super) fn find(
    grid: &Grid,
    free: usize,
    is_whole: bool,
    budget: &Budget,
) -> Result<Option<Rule>> {
    let (length, stride) = (
        grid.sizes[free],
        grid.sizes[free + 1..].iter().product::<usize>(),
    );
    let mut others = grid.sizes.clone();
    others[free] = 1;
    // Each distinct verdict, with the choices of the other piles that have it.
    let mut groups: Vec<(Rule, Vec<Vec<usize>>)> = Vec::new();
    let found: Result<(), ()> = each_cell(&others, |_, piles| {
        let first = piles
            .iter()
            .zip(&grid.sizes)
            .fold(0, |cell, (pile, size)| cell * size + pile);
        let line: Vec<Cell> = grid.cells[first..]
            .iter()
            .step_by(stride)
            .take(length)
            .copied()
            .collect();
        if line.iter().all(Option::is_none) {
            return Ok(());
        }
        let wins = describe(&line, free, is_whole).ok_or(())?;
        match groups.iter_mut().find(|group| group.0 == wins) {
            Some(group) => group.1.push(piles.to_vec()),
            None => groups.push((wins, vec![piles.to_vec()])),
        }
        Ok(())
    });
    if found.is_err() || groups.len() > super::MAX_CLAUSES {
        return Ok(None);
    }
    let commonest = (0..groups.len()).max_by_key(|&index| groups[index].1.len());
    let Some((usual, _)) = commonest.map(|index| groups.remove(index)) else {
        return Ok(None);
    };
    let bounded: Vec<usize> = (0..others.len()).filter(|&pile| pile != free).collect();
    let when = |choices: &[Vec<usize>]| match bounded[..] {
        [pile] => exactly(
            &Expr::Var(pile),
            &choices
                .iter()
                .map(|piles| piles[pile] as i64)
                .collect::<Vec<i64>>(),
        ),
        _ => Expr::any(choices.iter().map(|piles| {
            Expr::all(
                bounded
                    .iter()
                    .map(|&pile| Expr::Var(pile).with(Op::Eq, piles[pile])),
            )
        })),
    };
    let clauses = groups.into_iter().map(|(line, choices)| Clause {
        when: when(&choices),
        wins: line.body(),
    });
    grid.complete(
        Rule::new(clauses.chain(usual.clauses).collect(), usual.otherwise),
        |_| true,
        budget,
    )
}
