//! How large to make a table that must hold one more position.

use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::game::Point;
use crate::table::volume;

/// The least box that holds `position`, unless no table could.
pub(super) fn exact(position: &Point) -> Option<Vec<usize>> {
    let size = |pile: &Int| Some(pile.index().filter(|&pile| pile < 1 << 31)? + 1);
    position.values().iter().map(size).collect()
}

/// Boxes that hold `exact`, the best first. A second table is a sign of many cases, so it has room to spare
/// and holds the `old` one too. With less, tables would be made again and again: that is for a last resort.
pub(super) fn candidates(
    exact: Vec<usize>,
    old: Option<&[usize]>,
    limits: &[Interval],
    is_last_resort: bool,
) -> Vec<Vec<usize>> {
    let Some(old) = old else {
        return vec![exact];
    };
    let with_room = |quarters: usize| -> Vec<usize> {
        let grown = |pile: usize| {
            let both = exact[pile].max(old[pile]);
            let spare =
                |quarters: usize| both.saturating_add(both.div_ceil(4).saturating_mul(quarters));
            match limits[pile].high.as_ref().and_then(Int::index) {
                // Cases tend to reach a limit.
                Some(limit) => spare(quarters).min(limit.saturating_add(1)).max(both),
                None if both > old[pile] => spare(quarters.min(2)),
                None => both,
            }
        };
        (0..exact.len()).map(grown).collect()
    };
    let mut boxes = vec![with_room(4)];
    if is_last_resort {
        boxes.extend([with_room(1), with_room(0)]);
    }
    let is_far_from_the_old =
        volume(&with_room(0)).is_none_or(|both| Some(both / 4) > volume(&exact));
    boxes.extend((is_last_resort || is_far_from_the_old).then_some(exact));
    boxes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_grows_in_long_strides_up_to_its_limits() {
        let limits = [Interval::new(0, 1000), Interval::at_least(0)];
        let first = |exact: [usize; 2], old: [usize; 2]| {
            candidates(exact.into(), Some(&old), &limits, false)
        };
        assert_eq!(first([101, 40], [100, 80]), [[205, 80]]);
        assert_eq!(first([600, 100], [500, 80]), [[1001, 150]]);
        assert_eq!(first([1, 5000], [900, 1]), [[1001, 7500], [1, 5000]]);
    }
}
