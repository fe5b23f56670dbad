//! The one rule that is written down rather than derived: who wins ONEORTWO.
//! `docs/oneortwo.md` proves it.

use std::cmp::Ordering;

/// Whether the mover wins. `lead` is the pile that the mover may take two from, less the other;
/// beyond ±2 only its sign matters.
#[inline(always)]
fn mover_wins(lead: i64, smaller_is_odd: bool) -> bool {
    (lead >= 2) | ((lead >= -1) & smaller_is_odd)
}

/// Whether the mover wins, where `own` is the pile that the mover may take two from.
#[inline(always)]
pub(crate) fn wins(own: i64, other: i64) -> bool {
    mover_wins(own - other, own.min(other) & 1 == 1)
}

/// The same for piles in decimal digits with no leading zero, in time linear in their length.
pub(crate) fn wins_in_decimal(own: &[u8], other: &[u8]) -> bool {
    let order = own.len().cmp(&other.len()).then_with(|| own.cmp(other));
    let (smaller, larger) = if order == Ordering::Less {
        (own, other)
    } else {
        (other, own)
    };
    let distance = if order == Ordering::Equal || is_successor(smaller, larger) {
        1
    } else {
        2
    };
    mover_wins(
        order as i64 * distance,
        smaller.last().is_some_and(|digit| digit & 1 == 1),
    )
}

/// Whether `larger` is `smaller` plus one.
fn is_successor(smaller: &[u8], larger: &[u8]) -> bool {
    let nines = smaller
        .iter()
        .rev()
        .take_while(|&&digit| digit == b'9')
        .count();
    let (raised, kept) = smaller[..smaller.len() - nines]
        .split_last()
        .unwrap_or((&b'0', &[]));
    larger.len() == kept.len() + 1 + nines
        && larger.starts_with(kept)
        && larger[kept.len()] == raised + 1
        && larger[kept.len() + 1..].iter().all(|&digit| digit == b'0')
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    #[test]
    fn matches_a_brute_force_for_both_starting_players() {
        const SIZE: usize = 130;
        let takes = [[(1, 1), (2, 0)], [(1, 1), (0, 2)]];
        let mut table = vec![[[false; 2]; SIZE]; SIZE];
        for (x, y) in (0..SIZE).flat_map(|x| (0..SIZE).map(move |y| (x, y))) {
            for (side, (own, other)) in [(x, y), (y, x)].into_iter().enumerate() {
                let brute = takes[side]
                    .iter()
                    .any(|&(a, b)| x >= a && y >= b && !table[x - a][y - b][1 - side]);
                table[x][y][side] = brute;
                assert_eq!(wins(own as i64, other as i64), brute);
                assert_eq!(
                    wins_in_decimal(own.to_string().as_bytes(), other.to_string().as_bytes()),
                    brute
                );
            }
        }
    }

    #[test]
    fn holds_around_word_sizes_and_carries() {
        let centres = [
            (2, 32),
            (2, 63),
            (2, 64),
            (2, 128),
            (10, 18),
            (10, 19),
            (10, 50),
        ];
        let piles: Vec<BigInt> = centres
            .iter()
            .flat_map(|&(base, power)| {
                (-3..=3).map(move |step| BigInt::from(base).pow(power) + step)
            })
            .collect();
        for (x, y) in piles.iter().flat_map(|x| piles.iter().map(move |y| (x, y))) {
            let expected = *x >= y + 2 || (x + 2 > *y && x.min(y).bit(0));
            assert_eq!(
                wins_in_decimal(x.to_string().as_bytes(), y.to_string().as_bytes()),
                expected,
                "{x} {y}"
            );
        }
    }
}
