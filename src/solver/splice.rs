//! What a move leaves, kept as the stretch of piles that it replaces. So a move on a long list needs no copy of it.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use crate::base::int::Int;
use crate::play::Position;

/// Other piles in place of a `span` of a position. Where there are several lists, the span is always the whole.
#[derive(Clone)]
pub(crate) struct Splice {
    pub span: Range<usize>,
    pub piles: Arc<Position>,
}

impl Splice {
    pub fn new(span: Range<usize>, piles: Vec<Int>) -> Self {
        let piles = Position::flat(piles).into();
        Self { span, piles }
    }

    pub fn whole(from: &Position, to: Position) -> Self {
        Self {
            span: 0..from.0.len(),
            piles: to.into(),
        }
    }

    pub fn is_whole(&self, from: &[Int]) -> bool {
        self.span.len() == from.len()
    }

    /// The piles that it leaves of `from`.
    pub fn applied(&self, from: &[Int]) -> Vec<Int> {
        self.within(from, 0..from.len()).concat()
    }

    /// The same as a position.
    pub fn target(&self, from: &Position) -> Arc<Position> {
        match self.is_whole(&from.0) {
            true => Arc::clone(&self.piles),
            false => Position::flat(self.applied(&from.0)).into(),
        }
    }

    /// How many piles it leaves of `from`.
    pub fn length(&self, from: &[Int]) -> usize {
        from.len() - self.span.len() + self.piles.0.len()
    }

    /// What it makes of a `part` of `from` that takes in its span.
    fn within<'a>(&'a self, from: &'a [Int], part: Range<usize>) -> [&'a [Int]; 3] {
        [
            &from[part.start..self.span.start],
            &self.piles.0,
            &from[self.span.end..part.end],
        ]
    }

    /// The order of the lists that the two leave of `from`.
    pub fn compare(&self, other: &Self, from: &[Int]) -> Ordering {
        let start = self.span.start.min(other.span.start);
        let end = match self.length(from) == other.length(from) {
            true => self.span.end.max(other.span.end),
            false => from.len(),
        };
        let [one, other] = [self, other].map(|own| own.within(from, start..end));
        one.into_iter().flatten().cmp(other.into_iter().flatten())
    }
}

/// Gathers splices of one list, up to a limit, of which no two leave the same.
pub(super) struct Distinct<'a> {
    from: &'a [Int],
    limit: usize,
    pub found: Vec<Splice>,
}

impl<'a> Distinct<'a> {
    pub fn new(from: &'a [Int], limit: usize) -> Self {
        Self {
            from,
            limit,
            found: Vec::new(),
        }
    }

    /// How many more it takes.
    pub fn room(&self) -> usize {
        self.limit - self.found.len()
    }

    pub fn add(&mut self, splice: Splice) {
        let is_same = |known: &Splice| known.compare(&splice, self.from).is_eq();
        match self.found.iter().position(is_same) {
            // In a run of equal piles, the later one is quicker to compare with the next.
            Some(known) => self.found[known] = splice,
            None if self.room() > 0 => self.found.push(splice),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::config;

    fn piles(most: usize) -> impl Strategy<Value = Vec<Int>> {
        prop::collection::vec((0..2_i64).prop_map(Int::Small), 0..=most)
    }

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn splices_compare_as_the_lists_that_they_leave(
            from in piles(6),
            parts in [(0..7_usize, 0..3_usize, piles(3)), (0..7_usize, 0..3_usize, piles(3))],
        ) {
            let [one, other] = parts.map(|(start, length, piles)| {
                let span = start.min(from.len())..(start + length).min(from.len());
                let mut left = from.clone();
                left.splice(span.clone(), piles.clone());
                (Splice::new(span, piles), left)
            });
            prop_assert_eq!(&one.0.applied(&from), &one.1);
            prop_assert_eq!(one.0.compare(&other.0, &from), one.1.cmp(&other.1));
        }
    }
}
