//! Finding where a sequence repeats.

/// Each period with the least start from which `items` have it, as `(start, period)`. This is the
/// Z algorithm, run from the end: `matched[p]` counts the last items that equal those p before them.
pub(crate) fn repeats<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (usize, usize)> + use<T> {
    let count = items.len();
    let from_end = |index: usize| &items[count - 1 - index];
    let mut matched: Vec<u32> = vec![0; count / 2 + 1];
    let mut furthest = 0..0;
    for period in 1..matched.len() {
        let mut length = if furthest.contains(&period) {
            (matched[period - furthest.start] as usize).min(furthest.end - period)
        } else {
            0
        };
        while period + length < count && from_end(length) == from_end(period + length) {
            length += 1;
        }
        matched[period] = length as u32;
        if period + length > furthest.end {
            furthest = period..period + length;
        }
    }
    matched
        .into_iter()
        .enumerate()
        .skip(1)
        .map(move |(period, length)| (count - period - length as usize, period))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::config;

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn each_start_is_the_least(items in prop::collection::vec(0..2_u8, 0..40)) {
            for (start, period) in repeats(&items) {
                let last_break = (0..items.len() - period).rfind(|&at| items[at] != items[at + period]);
                prop_assert_eq!(start, last_break.map_or(0, |at| at + 1));
            }
        }
    }
}
