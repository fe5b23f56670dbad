//! Looking for Nim in disguise: an xor of piles, each perhaps shifted and divided, that is the
//! same at most losses. Welter's game on three piles is lost where `(a + 1) ^ (b + 1) ^ (c + 1)` is 0.

use super::random;
use super::rule::cost;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::automaton::{Automaton, Digits};
use crate::kernel::expr::{Expr, Op};
use crate::table::each_cell;

const SAMPLES: usize = 32;
/// So many samples may lie in regions with a rule of their own.
const MAX_STRAYS: usize = 6;
const LARGEST_SAMPLE: i64 = (1 << 24) - 1;

/// `(pile + shift) // divisor`.
#[derive(Clone, Copy)]
struct Part {
    shift: i64,
    divisor: i64,
}

impl Part {
    fn of(self, pile: usize) -> Expr {
        let shifted = Expr::sum(&(Expr::Var(pile) + Expr::int(self.shift)).linear());
        if self.divisor == 1 {
            shifted
        } else {
            shifted.with(Op::Div, self.divisor)
        }
    }
}

/// The simplest such xor of the `free` piles, among so many piles in all.
pub(super) fn find(
    losses: &Automaton,
    piles: usize,
    free: &[usize],
    budget: &Budget,
) -> Result<Option<Expr>> {
    if free.len() < 2 || losses.digits() != Digits::BINARY {
        return Ok(None);
    }
    let mut rng = fastrand::Rng::with_seed(0);
    let mut samples: Vec<Vec<i64>> = Vec::new();
    for _ in 0..SAMPLES {
        let loss = random::member(losses, piles, &LARGEST_SAMPLE.into(), &mut rng, budget)?;
        samples
            .extend(loss.map(|loss| free.iter().filter_map(|&pile| loss[pile].small()).collect()));
    }
    if samples.is_empty() {
        return Ok(None);
    }
    let (max_shift, max_divisor) = if free.len() < 4 { (6, 4) } else { (3, 2) };
    let parts: Vec<Part> = (1..=max_divisor)
        .flat_map(|divisor| (-max_shift..=max_shift).map(move |shift| Part { shift, divisor }))
        .collect();
    let mut found: Vec<Expr> = Vec::new();
    each_cell(&vec![parts.len(); free.len()], |_, choices| -> Result<()> {
        budget.spend(4)?;
        let xor = |sample: &Vec<i64>| {
            let values = sample
                .iter()
                .zip(choices)
                .map(|(pile, &part)| (pile + parts[part].shift).div_euclid(parts[part].divisor));
            values.fold(0, |total, value| total ^ value)
        };
        // A stray spoils two neighbouring pairs.
        let mut changes = samples
            .windows(2)
            .filter(|pair| xor(&pair[0]) != xor(&pair[1]));
        if changes.nth(2 * MAX_STRAYS).is_none() {
            let terms = free
                .iter()
                .zip(choices)
                .map(|(&pile, &part)| parts[part].of(pile));
            found.extend(terms.reduce(|total, term| total.op(Op::BitXor, term)));
        }
        Ok(())
    })?;
    Ok(found.into_iter().min_by_key(cost))
}
