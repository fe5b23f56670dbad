//! All that a problem's package holds: tests, validators, right and wrong solutions, and an editorial.

use super::editorial::Editorial;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::generate::mistakes::{MistakeKind, RightSolution};
use crate::generate::{self, TestSuite};
use crate::judge::input::Input;
use crate::kernel::game::Output;
use crate::program::plan::{Export, Plan};
use crate::program::setter::{self, Validators};
use crate::program::{self, Language};
use crate::solver::Solver;

const MAX_WRONG_SOLUTIONS: usize = 4;

pub struct Package {
    /// The samples come first.
    pub tests: TestSuite,
    pub(crate) samples: usize,
    /// With a limit on every number.
    pub(crate) input: Input,
    /// The limits that the game does not state.
    pub(crate) added_limits: Vec<String>,
    pub(crate) validators: Validators,
    pub(crate) accepted: Vec<(Language, String)>,
    /// The languages that cannot hold a solution, and why.
    pub(crate) left_out: Vec<(Language, Error)>,
    /// What may keep a judge from accepting one of the solutions.
    pub(crate) cautions: Vec<(Language, String)>,
    pub(crate) wrong: Vec<WrongSolution>,
    pub(crate) editorial: Editorial,
}

pub(crate) struct WrongSolution {
    pub kind: MistakeKind,
    /// The index of the first test that it fails.
    pub failed: usize,
    /// In Python.
    pub source: String,
}

impl Package {
    /// `options` say which tests to make, in the framing of `export`. A watcher of the budget is told what share of those is made.
    pub fn new(export: Export, options: generate::Options<'_>, watched: &Budget) -> Result<Self> {
        let budget = &watched.clone().unwatched();
        let (mut accepted, mut left_out) = (Vec::new(), Vec::new());
        for language in Language::ALL {
            match program::program(&export, language) {
                Ok(source) => accepted.push((language, source)),
                Err(error) if language == Language::Python => return Err(error),
                Err(error) => left_out.push((language, error)),
            }
        }
        let cautions_on = |(language, source): &(Language, String)| {
            let notes = program::notes(&export, *language, source);
            Vec::from_iter(notes.into_iter().map(|note| (*language, note)))
        };
        let cautions = accepted.iter().flat_map(cautions_on).collect();
        let options = generate::Options {
            first: export.first,
            // For single piles the tests find the rule again, with the automata that guide them.
            rule: export.known().filter(|_| export.solved().is_none()),
            has_no_rule: match &export.plan {
                Plan::Rule(_) => false,
                // A sum's values may have a formula that is too long for a program.
                Plan::Table(plan) => !plan.holds_values,
                Plan::Runs(_) | Plan::Subsets(_) | Plan::Search(_) => true,
            },
            most_cases: export.most_cases(),
            ..options
        };
        let mut tests = TestSuite::new(&export.game, &options, watched)?;
        let samples = tests.put_samples_first();
        let (input, added_limits) = tests.limited_input()?;
        Ok(Self {
            validators: Validators::new(&export.game, &input)?,
            editorial: Editorial::new(&export, budget)?,
            wrong: wrong_solutions(export, &tests, budget)?,
            tests,
            samples,
            input,
            added_limits,
            accepted,
            left_out,
            cautions,
        })
    }
}

fn wrong_solutions(
    mut export: Export,
    tests: &TestSuite,
    budget: &Budget,
) -> Result<Vec<WrongSolution>> {
    let right = RightSolution {
        game: &export.game,
        first: export.first,
        output: &export.output,
        known: export.known(),
    };
    let mut solver = Solver::new(export.game.clone());
    let mut caught: Vec<(MistakeKind, Output, usize)> = Vec::new();
    for kind in MistakeKind::ALL {
        if caught.len() < MAX_WRONG_SOLUTIONS
            && let Some((output, file)) =
                tests.hardest_to_catch(kind, &right, &mut solver, budget)?
        {
            caught.push((kind, output, file));
        }
    }
    let mut solutions: Vec<WrongSolution> = Vec::new();
    for (kind, output, failed) in caught {
        export.output = output;
        // The package can do without a mistake that no program can be written for.
        if let Ok(source) = setter::wrong_solution(&export)
            && solutions.iter().all(|own| own.source != source)
        {
            solutions.push(WrongSolution {
                kind,
                failed,
                source,
            });
        }
    }
    Ok(solutions)
}
