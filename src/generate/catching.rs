//! Which mistakes the tests catch, and which tests are the samples.

use super::mistakes::{MistakeKind, RightSolution};
use super::{TestFile, TestSuite};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::kernel::game::Output;
use crate::solver::Solver;

/// The steps for running one mistake on the tests. So few also keep its program quick up to the test that it fails.
const STEPS: u64 = 1 << 21;
const MAX_SAMPLES: usize = 3;
/// The most numbers in a sample, but for the first.
const MAX_SAMPLE_NUMBERS: usize = 60;

impl TestSuite {
    /// How many of the first files are samples, once small ones that show each verdict are moved there.
    pub(crate) fn put_samples_first(&mut self) -> usize {
        let is_small = |file: &TestFile| {
            let members = file.cases.iter().flat_map(|case| &case.lists);
            let numbers = file.cases.iter().map(|case| case.values.len());
            let printed: usize = file.lines.iter().map(String::len).sum();
            numbers.chain(members.map(|list| list.len())).sum::<usize>() + printed / 2
                <= MAX_SAMPLE_NUMBERS
        };
        let mut samples: usize = 1;
        // The last file stays secret.
        for next in 1..self.files.len().saturating_sub(1) {
            let shown = Vec::from_iter(self.files[..samples].iter().flat_map(|file| &file.wins));
            let file = &self.files[next];
            let adds = shown.len() == 1 || file.wins.iter().any(|wins| !shown.contains(&wins));
            if samples < MAX_SAMPLES && adds && is_small(file) {
                self.files[samples..=next].rotate_right(1);
                samples += 1;
            }
        }
        samples
    }

    /// The mistake of this `kind` that passes the most files before it fails one, with that file's index.
    /// Up to there it prints an answer to every case.
    pub(crate) fn hardest_to_catch(
        &self,
        kind: MistakeKind,
        right: &RightSolution<'_>,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Option<(Output, usize)>> {
        let mut hardest: Option<(Output, usize)> = None;
        for output in right.mistaken(kind) {
            // One that has no value somewhere, or takes too long, is passed over.
            let failed = self.first_failed(&output, solver, &budget.at_most(STEPS));
            budget.check()?;
            if let Ok(Some(file)) = failed
                && hardest.as_ref().is_none_or(|own| own.1 < file)
            {
                hardest = Some((output, file));
            }
        }
        Ok(hardest)
    }

    fn first_failed(
        &self,
        output: &Output,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let verdicts = self.game.output(&self.game.names, self.first).verdicts();
        for (index, file) in self.files.iter().enumerate() {
            let printed = file
                .cases
                .iter()
                .map(|case| solver.answer(output, case, self.first, None, budget));
            let printed = printed.collect::<Result<String>>()?;
            let answers: Vec<&String> = match &verdicts {
                Some(verdicts) => {
                    Vec::from_iter(file.wins.iter().map(|&wins| &verdicts[usize::from(!wins)]))
                }
                None => file.lines.iter().collect(),
            };
            // A judge compares words.
            let words = answers
                .iter()
                .flat_map(|lines| lines.split_ascii_whitespace());
            if !words.eq(printed.split_ascii_whitespace()) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
