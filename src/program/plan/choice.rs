//! Choosing a program's means: a sure rule, else a table, runs of values or a search, and last a guess that the user accepts.

use super::runs::RunsPlan;
use super::search::{SearchPlan, expect_no_fault};
use super::subsets::SubsetsPlan;
use super::table::TablePlan;
use super::value_machine::ValueMachine;
use super::{Options, Plan, asks};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::base::setting::Setting;
use crate::check::{Known, RuleSearch};
use crate::judge::input::Input;
use crate::kernel::game::{Game, Output, Shape, Sum};
use crate::solver::Solver;

pub(super) fn best_plan(
    solver: &mut Solver,
    input: &Input,
    options: Options,
    budget: &Budget,
) -> Result<Plan> {
    let game = &solver.game().clone();
    let output = &game.output(&game.names, options.first);
    let has_limits = !game.problem.limits.is_empty();
    // A sum's values may be a long table or an automaton, and the code that fills a table reads better.
    let is_readable = |known: &Known| {
        known
            .values()
            .is_none_or(|values| values.readable_formula().is_some())
    };
    let is_walkable =
        |known: &Known| ValueMachine::of(known).is_some_and(|own| own.finishers().is_ok());
    let is_sure = |known: &Known| {
        !known.is_a_guess() && (known.rule(options.first).is_some() || is_walkable(known))
    };
    let usable = |derived: Result<Known>| {
        let is_plain = !has_limits && game.list.is_none();
        let known = derived.map_err(|error| match is_plain && error.is_undecided() {
            true => error.at("this needs a proved rule"),
            false => error,
        })?;
        asks::expect_to_answer(&known, game, output, options.first).map(|()| known)
    };
    // Where no rule could be proved, the steps are better spent on measuring a search, or saved if one stands by.
    let subsets = SubsetsPlan::of(game, input, output, budget);
    let is_put_off = match subsets {
        Some(_) => game.plain_list().is_err(),
        None => !options.accepts_unproved && !may_be_proved(game),
    };
    let mut search = RuleSearch::default();
    let found = match (!is_put_off).then(|| usable(search.briefly(solver, budget))) {
        Some(Ok(known)) if !known.is_a_guess() && is_readable(&known) => {
            return Ok(Plan::Rule(Box::new(known)));
        }
        found => found,
    };
    let no_table = match table(game, input, output, budget) {
        Ok(table) => return Ok(Plan::Table(Box::new(table))),
        Err(error) => error,
    };
    match found {
        Some(Ok(known)) if is_sure(&known) => return Ok(Plan::Rule(Box::new(known))),
        Some(Err(error)) if error.obstacle() == Some(Obstacle::Cycle) && !has_limits => {
            return Err(error);
        }
        _ => {}
    }
    if let Some(runs) = runs(game, input, output, budget) {
        return Ok(Plan::Runs(Box::new(runs)));
    }
    if let Some(subsets) = subsets {
        expect_no_fault(game, input, (output, options.first), budget)?;
        return Ok(Plan::Subsets(Box::new(subsets)));
    }
    let found = (!is_put_off).then(|| usable(search.whole(solver, budget)));
    let stands_by = match found {
        Some(Ok(known)) if is_sure(&known) => return Ok(Plan::Rule(Box::new(known))),
        Some(Ok(_)) => options.accepts_unproved,
        _ => false,
    };
    // A guess that stands by must not be lost to the time limit.
    let share = stands_by.then(|| budget.share(1.0));
    let measuring = share.as_ref().unwrap_or(budget);
    let no_search = match SearchPlan::new(game, input, output, options.first, measuring) {
        Ok(search) => return Ok(Plan::Search(Box::new(search))),
        Err(error) if error.obstacle().is_none_or(|own| own == Obstacle::Cycle) => {
            return Err(error);
        }
        Err(error) => error,
    };
    let too_large = |no_rule: &str| match game.shape() {
        Shape::List => no_search
            .clone()
            .at(format!("{no_rule}, and no search will do")),
        _ => no_table
            .clone()
            .reworded(|own| format!("{own}; and {}", no_search.message()))
            .at(format!("{no_rule}, and no table will do")),
    };
    match usable(search.whole(solver, budget)) {
        Ok(known) if known.rule(options.first).is_none() => {
            Err(too_large("the Grundy values have no formula"))
        }
        Ok(known) if options.accepts_unproved || !known.is_a_guess() => {
            Ok(Plan::Rule(Box::new(known)))
        }
        Ok(guess) => Err(guess.offered_after(too_large("no proof was found"), game, options.first)),
        Err(error) if !error.is_undecided() || (!has_limits && game.list.is_none()) => Err(error),
        Err(_) => Err(too_large("no rule was found")
            .with_setting(Setting::Rule, "{} takes a rule of your own")),
    }
}

/// No value of a sum can be proved if a move leaves any number of parts.
fn may_be_proved(game: &Game) -> bool {
    match game.shape() {
        Shape::Sum(sum) => sum
            .splits()
            .iter()
            .all(|split| split.listed_parts().is_ok()),
        _ => true,
    }
}

fn table(game: &Game, input: &Input, output: &Output, budget: &Budget) -> Result<TablePlan> {
    let (game, input) = &asks::for_a_table(game, input, output);
    match game.shape() {
        Shape::Piles => match TablePlan::of_piles_apart(game, input, budget) {
            Some(Ok(apart)) => Ok(apart),
            _ => TablePlan::new(game, input, budget),
        },
        Shape::Sum(sum) => TablePlan::of_values(sum, input, budget),
        Shape::List => match Sum::of(game) {
            Ok(sum) if game.has_few_parameters() => TablePlan::of_values(&sum, input, budget),
            _ => Err(Error::undecided("no table holds such a game")),
        },
    }
}

fn runs(game: &Game, input: &Input, output: &Output, budget: &Budget) -> Option<RunsPlan> {
    let (game, input) = &asks::for_a_table(game, input, output);
    match game.shape() {
        Shape::Sum(sum) => RunsPlan::new(sum, input, budget).ok(),
        Shape::Piles | Shape::List => None,
    }
}
