//! The theorem of Guy and Smith: values that repeat for long enough repeat for ever.

use super::heaps::HeapValues;

impl HeapValues {
    /// How many heaps show that the values have this period from max(`start`, 1) on, if those so far do.
    ///
    /// With t the largest take and s = max(start, 1), let g(n + p) = g(n) for s <= n < 2s + p + t. A later
    /// heap n + p and the heap n then have the same options: the larger part of a split of the first is
    /// at least s + p, and can lose p; that of the second is at least s, and can gain it. Without
    /// splits, s <= n < s + t is enough. It says nothing where the parts must differ.
    pub(super) fn witnesses(&self, start: usize, period: usize) -> Option<usize> {
        let takes = self.takes();
        let count = self.values().len();
        if !(1..=count).contains(&period)
            || start > count
            || takes.to_two.iter().any(|split| split.must_differ)
        {
            return None;
        }
        let splitting = takes.to_two.iter().map(|split| &split.taken);
        let amounts = splitting.chain(&takes.to_none).chain(&takes.to_one);
        let from = start.max(1);
        let for_splits = if takes.to_two.is_empty() {
            0
        } else {
            from + period
        };
        let end = from + amounts.max().unwrap_or(&0) + for_splits;
        let values = self.values().get(..end + period)?;
        (values[from..end] == values[from + period..]).then_some(values.len())
    }
}
