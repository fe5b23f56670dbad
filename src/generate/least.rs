//! How small a case can be, where conditions such as `n*k >= 1e5` say more than the ends of its numbers.

use super::draw::{Drawer, MAX_STEPS, Size, own_lengths};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Layout, State};

const TRIES: usize = 2000;

/// Estimates from a sample of cases without their lists. They are 0 where it tells nothing.
pub(super) struct Least {
    sample: Vec<State>,
    /// In all the lists that a case brings.
    pub members: usize,
}

impl Least {
    pub fn new(mut drawer: Drawer<'_>, layout: &Layout) -> Self {
        let problem = drawer.problem;
        let mut numbers: Vec<Field> = layout.fields().collect();
        numbers.retain(|field| matches!(field, Field::Number(_)));
        let mut draw = |size: Size| {
            let mut case = problem.blank_case();
            drawer.draw(&mut case, &[], &numbers, &[], size)?;
            drawer.allows(&case, &numbers).then_some(case)
        };
        let sizes = [Size::Any, Size::Large].into_iter().cycle().take(TRIES);
        let sample: Vec<State> = match draw(Size::Least) {
            Some(least) => [least].into_iter().chain(draw(Size::Greatest)).collect(),
            None => sizes.filter_map(draw).collect(),
        };
        let members = |case: &State| -> Option<usize> {
            own_lengths(problem, layout)
                .map(|length| case.values[length].index())
                .sum()
        };
        Self {
            members: sample.iter().filter_map(members).min().unwrap_or(0),
            sample,
        }
    }

    /// About the least that a case adds to the total of `term`.
    pub fn of(&self, term: &Expr) -> Int {
        let sample = self.sample.iter().filter(|_| !term.reads_list(|_| true));
        let values = sample.filter_map(|case| case.eval(term, &Budget::of_steps(MAX_STEPS)).ok());
        values.min().unwrap_or_default().max(Int::ZERO)
    }
}
