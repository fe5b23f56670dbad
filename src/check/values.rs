//! The Grundy function that a finder returns, graded against exact tables.

use super::derive::graded;
use super::known::{Evidence, GrundyFunction, Known, Reach, Scope};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::obstacle::Obstacle;
use crate::find::grundy::{self, Formula, FoundValues};
use crate::find::{Found, Guess};
use crate::kernel::Proof;
use crate::kernel::expr::Expr;
use crate::kernel::game::Sum;
use crate::kernel::grundy::{Function, winning_condition};
use crate::kernel::rule::Rule;
use crate::solver::Solver;
use crate::table::{GrundyTable, each_cell};

/// The table of values has gone further than small cases can, so few of those need be tried.
const REAL_CASE_STEPS: u64 = 20_000_000;

/// What gives the values of `sum`. If it has no parameters, `table` is its own, and is filled on the way.
pub(crate) fn values(sum: &Sum, table: &mut GrundyTable, budget: &Budget) -> Result<Known> {
    grade(sum, find(sum, table, &budget.share(1.0))?, table, budget)
}

/// The same as the rule of a game on a list, which the solver then knows too.
pub(super) fn of_a_sum(sum: &Sum, solver: &mut Solver, budget: &Budget) -> Result<Known> {
    let mut table = GrundyTable::new(sum);
    let found = find(sum, &mut table, budget).map_err(|error| match error.is_undecided() {
        true => error.with_fix("`solve` and `export` can still answer from a table of the values"),
        false => error,
    })?;
    if let Found::Theorem(known) = &found {
        solver.learn_values(*known.clone());
    }
    let known = grade(sum, found, &mut table, &budget.unshared())?;
    if let (Evidence::Checked { obstacle, .. }, Some(rule)) =
        (known.evidence(), known.rule(Default::default()))
        && sum.game().problem.restricts_starts()
    {
        solver.learn_no_rule(obstacle, budget);
        let guess = Guess {
            rule: [rule.clone(), rule.clone()],
            fits_below: None,
            obstacle: obstacle.clone(),
        };
        graded(solver, guess, &budget.unshared().at_most(REAL_CASE_STEPS))?;
    }
    Ok(known)
}

fn find(sum: &Sum, table: &mut GrundyTable, budget: &Budget) -> Result<FoundValues> {
    match sum.heap().width() == 1 && !sum.heap().has_parameters() {
        true => grundy::find_in(table, usize::MAX, budget),
        false => grundy::find(sum, budget),
    }
}

fn grade(sum: &Sum, found: FoundValues, table: &mut GrundyTable, budget: &Budget) -> Result<Known> {
    let Guess {
        rule: Formula { value, recurrence },
        fits_below,
        obstacle,
    } = match found {
        Found::Theorem(known) => {
            return Ok(Known::by_proof(Proof::Values(known.theorem), Scope::All));
        }
        Found::Guess(guess) => *guess,
    };
    let below = fits_below.unwrap_or_default();
    if !agrees(sum, &value, below, table, budget)? {
        let message = "no formula was found that fits the Grundy values within the limits";
        return Err(Error::stopped(Obstacle::NoRule, message));
    }
    let rule: Option<Rule> = winning_condition(sum.game(), &value).map(Rule::from);
    let values = GrundyFunction {
        function: Function::Formula(value),
        recurrence,
    };
    let evidence = Evidence::Checked {
        reach: Reach::of_positions(below),
        obstacle,
    };
    Ok(Known::new(
        [rule.clone(), rule],
        Some(values),
        Scope::All,
        evidence,
    ))
}

/// Whether `formula` gives the values wherever the piles, and the parameters in size, are below `side`.
/// It does not if the limits leave no such parameters.
fn agrees(
    sum: &Sum,
    formula: &Expr,
    side: usize,
    own: &mut GrundyTable,
    budget: &Budget,
) -> Result<bool> {
    let game = sum.game();
    let (piles, limits) = (game.piles.len(), game.lasting_limits());
    let (mut has_compared, mut is_right) = (false, true);
    each_cell(&vec![2 * side; game.parameters.len()], |_, steps| {
        let mut case = game.problem.blank_case();
        for (variable, &step) in (piles..).zip(steps) {
            case.values[variable] = &Int::from(step) - &side.into();
        }
        let is_within =
            |variable: usize| game.problem.bounds[variable].contains(&case.values[variable]);
        if !(piles..game.width()).all(is_within) || !case.holds(&limits, budget)? {
            return Ok(());
        }
        let values = match game.has_parameters() {
            true => {
                GrundyTable::new(&Sum::of(&game.played_in(&case, budget)?)?).below(side, budget)?
            }
            false => own.below(side, budget)?,
        };
        each_cell(&vec![side; piles], |cell, sizes| {
            let Some(value) = values[cell] else {
                return Ok::<(), Error>(());
            };
            sizes
                .iter()
                .zip(&mut case.values)
                .for_each(|(&size, pile)| *pile = size.into());
            has_compared = true;
            is_right &= case.eval(formula, budget)? == i64::from(value).into();
            Ok(())
        })
    })?;
    Ok(has_compared && is_right)
}
