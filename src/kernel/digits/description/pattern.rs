//! Regular expressions over one number's digits.

use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Pattern {
    /// Any one of these digits.
    Digit(BTreeSet<u8>),
    /// These in turn, or nothing if there are none.
    Row(Vec<Pattern>),
    Either(Vec<Pattern>),
    /// Any number of times, none included.
    Repeated(Box<Pattern>),
}

impl Pattern {
    pub fn may_be_empty(&self) -> bool {
        match self {
            Self::Digit(_) => false,
            Self::Row(parts) => parts.iter().all(Self::may_be_empty),
            Self::Either(parts) => parts.iter().any(Self::may_be_empty),
            Self::Repeated(_) => true,
        }
    }

    /// The rows that can be left of `row` once it has matched `digit` (Antimirov's derivatives).
    /// Each is what follows one digit of the pattern, so they are finitely many.
    pub(super) fn after(row: &[Self], digit: u8) -> Vec<Vec<Self>> {
        let Some((first, rest)) = row.split_first() else {
            return Vec::new();
        };
        let alone = |part: &Self| Self::after(std::slice::from_ref(part), digit);
        let (mut rows, tail) = match first {
            Self::Digit(digits) if digits.contains(&digit) => (vec![Vec::new()], rest),
            Self::Digit(_) => (Vec::new(), rest),
            Self::Row(parts) => (Self::after(parts, digit), rest),
            Self::Either(parts) => (parts.iter().flat_map(alone).collect(), rest),
            Self::Repeated(part) => (alone(part), row),
        };
        for left in &mut rows {
            left.extend_from_slice(tail);
        }
        if first.may_be_empty() {
            rows.extend(Self::after(rest, digit));
        }
        rows
    }
}
