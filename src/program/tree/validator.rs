//! An input validator in no language yet: what a file must hold, to the last blank.

use std::ops::Range;

use super::Program;
use crate::base::interval::Interval;

pub(in crate::program) struct Validator {
    /// Its `main` declares what is read and holds the code between the reads, in one row. The steps say how that is laid out.
    pub program: Program,
    /// After these the file must end.
    pub steps: Vec<Step>,
}

/// Lengths and counts are variables, and the ends of a range are finite.
pub(in crate::program) enum Step {
    /// Declares a variable, and reads it.
    Number(usize, Interval),
    /// Declares an array, and reads so many members with a blank between each two.
    List {
        array: usize,
        length: usize,
        range: Interval,
    },
    /// Reads one more member of an array.
    Member(usize, Interval),
    /// A blank, unless the lengths of one of these groups are all zero.
    Blank(Vec<Vec<usize>>),
    LineEnd,
    /// These instructions of `main`.
    Code(Range<usize>),
    Times(usize, Vec<Step>),
    /// Once at least.
    UntilEnd(Vec<Step>),
    /// Until this line comes, which is read too.
    UntilLine(String, Vec<Step>),
}

impl Step {
    /// The condition of a [`Step::Blank`], where `and` joins two.
    pub fn blank_condition(groups: &[Vec<usize>], program: &Program, and: &str) -> String {
        let has_members = |lengths: &Vec<usize>| {
            let names = lengths.iter().map(|&length| &program.names[length][..]);
            format!("{} > 0", Vec::from_iter(names).join(" + "))
        };
        Vec::from_iter(groups.iter().map(has_members)).join(and)
    }
}
