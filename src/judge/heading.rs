//! Lines of words above the cases, and the order of columns that one may set.

use std::sync::Arc;

use super::decider::BulkDecider;
use super::gaps;

/// Whether `content` begins with a letter, as a title or a header does, and is no case of `piles` numbers.
pub(super) fn is_heading(content: &[u8], piles: usize) -> bool {
    let text = content.strip_prefix(b"\"").unwrap_or(content);
    let starts_with_a_letter = String::from_utf8_lossy(text).starts_with(char::is_alphabetic);
    starts_with_a_letter && !gaps::is_damaged_case(content, piles)
}

/// For each pile, the column that holds it.
#[derive(Clone)]
pub(super) struct PileColumns(Vec<usize>);

impl PileColumns {
    /// The order in `content`, if that names each of the piles and nothing else.
    pub fn named_by(content: &[u8], piles: &[String]) -> Option<Self> {
        let cells = gaps::cells(content);
        let matching = |is_same: fn(&str, &str) -> bool| {
            let column = |pile: &String| cells.iter().position(|cell| is_same(cell, pile));
            let columns: Vec<usize> = piles.iter().map(column).collect::<Option<_>>()?;
            (0..cells.len())
                .all(|column| columns.contains(&column))
                .then_some(Self(columns))
        };
        // Two piles may differ in case alone.
        matching(|cell, pile| cell == pile)
            .or_else(|| matching(|cell, pile| cell.to_lowercase() == pile.to_lowercase()))
            .filter(|_| cells.len() == piles.len())
    }

    pub fn is_in_order(&self) -> bool {
        self.0.is_sorted()
    }

    /// The cells of a row in the order of the piles.
    pub fn arrange<T: Copy>(&self, row: &[T]) -> impl Iterator<Item = T> {
        self.0.iter().map(|&column| row[column])
    }

    /// `bulk`, for rows in this order.
    pub fn before(&self, bulk: Arc<dyn BulkDecider>) -> Arc<dyn BulkDecider> {
        Arc::new(Arranged {
            columns: self.clone(),
            bulk,
        })
    }
}

struct Arranged {
    columns: PileColumns,
    bulk: Arc<dyn BulkDecider>,
}

impl BulkDecider for Arranged {
    fn decide(&self, rows: &[i64], wins: &mut [u8]) -> usize {
        let piles: Vec<i64> = rows
            .chunks(self.columns.0.len())
            .flat_map(|row| self.columns.arrange(row))
            .collect();
        self.bulk.decide(&piles, wins)
    }
}
