//! How small a case can be, where conditions such as `n*k >= 1e5` say more than the ends of its numbers.

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Field, Layout, Level, State};
use crate::play::cases::{MAX_STEPS, Magnitude, Sampler};

const TRIES: usize = 2000;

/// Estimates from a sample of cases without their lists. They are 0 where it tells nothing.
pub(super) struct LeastCase {
    sample: Vec<State>,
    /// For each level, in all the lists that a round of it brings.
    pub members: Vec<usize>,
}

impl LeastCase {
    pub fn new(mut sampler: Sampler<'_>, layout: &Layout) -> Self {
        let problem = sampler.problem;
        let mut numbers: Vec<Field> = layout.fields().collect();
        numbers.retain(|field| matches!(field, Field::Number(_)));
        let mut draw = |size: Magnitude| {
            let mut case = problem.blank_case();
            sampler.draw(&mut case, &[], &numbers, &[], size)?;
            sampler.allows(&case, &numbers).then_some(case)
        };
        let sizes = [Magnitude::Any, Magnitude::Large]
            .into_iter()
            .cycle()
            .take(TRIES);
        let sample: Vec<State> = match draw(Magnitude::Least) {
            Some(least) => [least]
                .into_iter()
                .chain(draw(Magnitude::Greatest))
                .collect(),
            None => sizes.filter_map(draw).collect(),
        };
        let members = |level: &Level| {
            let in_case = |case: &State| -> Option<usize> {
                level
                    .lists()
                    .map(|list| case.values[problem.lists[list].length].index())
                    .sum()
            };
            sample.iter().filter_map(in_case).min().unwrap_or(0)
        };
        Self {
            members: layout.levels.iter().map(members).collect(),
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
