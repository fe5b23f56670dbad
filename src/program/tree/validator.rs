//! An input validator in no language yet: what a file must hold, to the last blank.

use std::ops::Range;

use super::{Program, Slot, Usage};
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

impl Validator {
    /// Whether anything reads `variable` once it has its value.
    pub fn uses(&self, variable: usize) -> bool {
        let counts = |step: &&Step| matches!(step, Step::Times(count, _) if *count == variable);
        Usage::of(Slot::Number(variable), &self.program.main) != Usage::Unused
            || self.all_steps().iter().any(counts)
    }

    /// Those at every depth.
    pub fn all_steps(&self) -> Vec<&Step> {
        let mut all = Vec::from_iter(&self.steps);
        let mut next: usize = 0;
        while let Some(&step) = all.get(next) {
            if let Step::Times(_, round) | Step::UntilEnd(round) | Step::UntilLine(_, round) = step
            {
                all.extend(round);
            }
            next += 1;
        }
        all
    }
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
