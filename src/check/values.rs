//! The Grundy function that a finder returns, graded against exact tables.

use super::guess::guess_values;
use super::known::{Coverage, Evidence, GrundyFunction, Known, Scope};
use super::question::FORESIGHT;
use crate::base::budget::Budget;
use crate::base::cells::each_cell;
use crate::base::error::{Error, Result};
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::obstacle::Obstacle;
use crate::find::grundy::{self, FoundValues, ValueFormula};
use crate::find::{Found, Guess};
use crate::kernel::Proof;
use crate::kernel::expr::Expr;
use crate::kernel::game::Sum;
use crate::kernel::grundy::{Function, winning_condition};
use crate::kernel::rule::Rule;
use crate::table::GrundyTable;

/// What gives the values of `sum`. If it has no parameters, `table` is its own, and is filled on the way.
pub(crate) fn values(sum: &Sum, table: &mut GrundyTable, budget: &Budget) -> Result<Known> {
    let budget = &budget.share(1.0);
    let found =
        find(sum, table, budget).and_then(|found| grade(sum, found, table, &budget.unshared()));
    found.or_else(|error| match error.is_undecided() {
        true => guess_values(sum.game(), &budget.unshared().share(1.0)).ok_or(error),
        false => Err(error),
    })
}

pub(super) fn find(sum: &Sum, table: &mut GrundyTable, budget: &Budget) -> Result<FoundValues> {
    match sum.heap().width() == 1 && !sum.heap().has_parameters() {
        true => grundy::find_in(table, usize::MAX, budget),
        false => grundy::find(sum, budget),
    }
}

pub(super) fn grade(
    sum: &Sum,
    found: FoundValues,
    table: &mut GrundyTable,
    budget: &Budget,
) -> Result<Known> {
    let Guess {
        rule: ValueFormula { value, recurrence },
        fits_below,
        obstacle,
        ..
    } = match found {
        Found::Theorem(known) => {
            return Ok(Known::by_proof(Proof::Values(known.theorem), Scope::All));
        }
        Found::Guess(guess) => *guess,
    };
    let below = fits_below.unwrap_or_default();
    let Some(compared) = agreements(sum, &value, below, table, budget)? else {
        let message = "no formula was found that fits the Grundy values within the limits";
        return Err(Error::stopped(Obstacle::NoRule, message));
    };
    let rule: Option<Rule> = winning_condition(sum.game(), &value).map(Rule::from);
    let values = GrundyFunction {
        function: Function::Formula(value),
        recurrence,
    };
    let evidence = Evidence::Checked {
        reach: Coverage::of_positions(below, compared),
        obstacle,
    };
    Ok(Known::new(
        [rule.clone(), rule],
        Some(values),
        Scope::All,
        evidence,
    ))
}

/// If `formula` gives the values wherever the piles, and the parameters in size, are below `side`: how many
/// of those piles lie beyond what it was fitted to. It does not if the limits leave no such parameters.
fn agreements(
    sum: &Sum,
    formula: &Expr,
    side: usize,
    own: &mut GrundyTable,
    budget: &Budget,
) -> Result<Option<u64>> {
    let game = sum.game();
    let piles = game.piles.len();
    let within = |bounds: &Interval| {
        let side = Int::from(side);
        Interval::new(-&side, &side - &Int::ONE).intersection(bounds.clone())
    };
    let (mut has_compared, mut is_right, mut new) = (false, true, 0);
    for mut case in game.parameter_choices(within, &game.lasting_limits(), budget)? {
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
            new += u64::from(sizes.iter().any(|&size| size >= side / FORESIGHT));
            is_right &= case.eval(formula, budget)? == i64::from(value).into();
            Ok(())
        })?;
    }
    Ok((has_compared && is_right).then_some(new))
}
