//! A game as a contest sets it: the judge's input, its limits, and where play starts.
//!
//! The numbers of a case are variables: first the piles, then the parameters, then the rest of the input.

use std::sync::Arc;

use super::OutputLine;
use super::layout::{Field, Layout};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::kernel::expr::Expr;

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub variables: Vec<String>,
    pub lists: Vec<InputList>,
    /// Missing without the key `input`.
    pub layout: Option<Layout>,
    /// One comparison each, where they can be split so.
    pub limits: Vec<Limit>,
    pub totals: Vec<Total>,
    /// The piles that the input does not hold, in the order in which they are worked out.
    pub start: Vec<(usize, Expr)>,
    /// Empty for the verdict alone.
    pub output: Vec<OutputLine>,
    /// The piles that no case has a value for, since each question of the output gives them one.
    pub open: Vec<usize>,
    /// For each variable, an interval that holds its value in every case. Only that of a signed pile may lack a lower end.
    /// It is inferred outside the kernel, which only carries it.
    pub bounds: Vec<Interval>,
    /// The parameters that may be negative, since the limits give them a negative lower end.
    pub signed: Vec<Field>,
    /// The other numbers and lists of the input that may be negative.
    pub signed_others: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(crate) struct InputList {
    pub name: String,
    /// The variable that holds its length.
    pub length: usize,
    /// Whether play depends on it.
    pub is_parameter: bool,
    /// Its members, if the user fixed them.
    pub fixed: Option<Arc<[Int]>>,
    /// Holds every member in every case.
    pub bounds: Interval,
}

#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub condition: Expr,
    /// The whole chain that it is part of, as it was written.
    pub text: String,
}

/// The sum of `term` over a file is at most `most`. It is added once for each round of the innermost level that it reads.
#[derive(Clone, Debug)]
pub(crate) struct Total {
    pub term: Expr,
    pub most: Int,
    pub text: String,
}

impl Problem {
    /// Whether a number, or each member of a list, is zero or more by definition: the reader refuses any other input.
    pub fn is_natural(&self, field: Field) -> bool {
        !self.signed.contains(&field) && !self.signed_others.contains(&field)
    }

    /// The variables that say how many cases, or groups of them, there are.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.layout.iter().flat_map(Layout::counts)
    }

    /// What gives a length or a count its value, if the file does not hold it.
    pub fn formula(&self, variable: usize) -> Option<&Expr> {
        self.layout.as_ref()?.formula(variable)
    }

    /// Whether `variable` is the length of a list, or a part of the formula for one.
    pub fn sets_a_length(&self, variable: usize) -> bool {
        let reads_it = |formula: &Expr| formula.mentions(|own| own == variable);
        let mut lengths = self.lists.iter().map(|list| list.length);
        lengths.any(|length| length == variable || self.formula(length).is_some_and(reads_it))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    pub fn field(&self, name: &str) -> Option<Field> {
        let list = self.lists.iter().position(|list| list.name == name);
        let number = self.variables.iter().position(|own| own == name);
        list.map(Field::List).or(number.map(Field::Number))
    }

    pub fn is_worked_out(&self, variable: usize) -> bool {
        self.start.iter().any(|start| start.0 == variable)
    }
}
