//! The first members of a set of positions.

use super::listing::Query;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::kernel::automaton::{Automaton, Track};

/// Members with longer numbers than this are passed over.
const MAX_BITS: usize = 64;

/// Up to `count` members of `set` on so many first tracks, in order of their largest value.
pub(crate) fn first(
    set: &Automaton,
    tracks: usize,
    count: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Int>>> {
    let tracks: Vec<Track> = (0..tracks).collect();
    let up_to = |max: &Int| {
        let query = Query {
            fixed: &[],
            free: &tracks,
            max: Some(max),
            limit: count,
        };
        set.members(&query, &mut |_| (), budget)
    };
    let mut enough = up_to(&Int::ONE.shift_left(MAX_BITS))?;
    // All the members with values below `low`, which are too few.
    let (mut low, mut all_below) = (Int::ZERO, Vec::new());
    while enough.len() == count
        && let Some(high) = enough.iter().flatten().max().filter(|&high| *high > low)
    {
        let middle = (&(&low + high) - &Int::ONE).shift_right(1);
        match up_to(&middle)? {
            found if found.len() == count => enough = found,
            found => (low, all_below) = (&middle + &Int::ONE, found),
        }
    }
    enough.extend(all_below);
    enough.sort_by_cached_key(|values| (values.iter().max().cloned(), values.clone()));
    enough.dedup();
    enough.truncate(count);
    Ok(enough)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::automaton::Digits;
    use crate::kernel::expr::{Expr, Op};
    use crate::kernel::set_in;

    #[test]
    fn no_smaller_member_is_left_out() {
        let budget = Budget::default();
        let [x, y] = [0, 1].map(Expr::Var);
        let is_member = (x + y.with(Op::Mul, 3)).with(Op::Mod, 11).with(Op::Eq, 7);
        let pairs = (0..30_i64).flat_map(|x| (0..30).map(move |y| [x, y]));
        let mut sizes: Vec<Int> = pairs
            .filter(|[x, y]| (x + 3 * y) % 11 == 7)
            .map(|[x, y]| x.max(y).into())
            .collect();
        sizes.sort();
        for digits in [Digits::BINARY, Digits::Base(3), Digits::FIBONACCI] {
            let set = set_in(digits, &is_member, &budget).unwrap();
            for count in 0..20 {
                let found = first(&set, 2, count, &budget).unwrap();
                assert!(found.iter().all(|values| set.contains(values)));
                let largest = found.into_iter().filter_map(|own| own.into_iter().max());
                assert_eq!(largest.collect::<Vec<Int>>(), sizes[..count]);
            }
        }
    }
}
