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
struct ScaledPile {
    shift: i64,
    divisor: i64,
}

impl ScaledPile {
    fn of(self, pile: usize) -> Expr {
        let shifted = Expr::sum(&(Expr::Var(pile) + Expr::int(self.shift)).linear());
        if self.divisor == 1 {
            shifted
        } else {
            shifted.with(Op::Div, self.divisor)
        }
    }
}

/// The steadiest, and then the simplest, such xor of the `free` piles, among so many piles in all.
pub(super) fn find(
    losses: &Automaton,
    legal: &Automaton,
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
    // A pile that `where` keeps from 0 is likely to count from its least value.
    let parts_of = |&pile: &usize| {
        let least = legal.least(pile).and_then(|least| least.small());
        let mut shifts: Vec<i64> = (-max_shift..=max_shift).collect();
        shifts.extend(
            least
                .map(|least| -least)
                .filter(|&shift| shift < -max_shift),
        );
        let divided =
            |&shift: &i64| (1..=max_divisor).map(move |divisor| ScaledPile { shift, divisor });
        shifts.iter().flat_map(divided).collect()
    };
    let parts: Vec<Vec<ScaledPile>> = free.iter().map(parts_of).collect();
    let counts: Vec<usize> = parts.iter().map(Vec::len).collect();
    let mut found: Vec<(usize, Expr)> = Vec::new();
    each_cell(&counts, |_, choices| -> Result<()> {
        budget.spend(4)?;
        let chosen = || parts.iter().zip(choices).map(|(own, &at)| own[at]);
        let xor = |sample: &Vec<i64>| {
            let values = chosen().zip(sample);
            values.fold(0, |total, (part, pile)| {
                total ^ (pile + part.shift).div_euclid(part.divisor)
            })
        };
        // A stray spoils two neighbouring pairs.
        let changes = samples
            .windows(2)
            .filter(|pair| xor(&pair[0]) != xor(&pair[1]));
        let changes = changes.take(2 * MAX_STRAYS + 1).count();
        if changes <= 2 * MAX_STRAYS {
            let terms = chosen().zip(free).map(|(part, &pile)| part.of(pile));
            let xor = terms.reduce(|total, term| total.op(Op::BitXor, term));
            found.extend(xor.map(|xor| (changes, xor)));
        }
        Ok(())
    })?;
    let best = found
        .into_iter()
        .min_by_key(|(changes, xor)| (*changes, cost(xor)));
    Ok(best.map(|best| best.1))
}
