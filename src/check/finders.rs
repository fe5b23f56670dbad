//! What the finders for each shape of game return, graded as a user's claim would be.

use super::known::{Evidence, Known, Scope};
use super::offer::learn;
use super::question::{FORESIGHT, Hints, Question};
use super::{step, values};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::obstacle::Obstacle;
use crate::base::player::Player;
use crate::find::guess::Examples;
use crate::find::{self, Found, Guess, lists};
use crate::kernel::Proof;
use crate::kernel::expr::Expr;
use crate::kernel::game::{Game, Shape, Sum};
use crate::kernel::rule::Rule;
use crate::play::cases::SmallCases;
use crate::solver::Solver;
use crate::table::GrundyTable;

/// Where a guess must then face real cases, the share of the steps for finding it.
const FINDING_SHARE: f64 = 0.6;
/// The steps for comparing a guess with exact answers, where that cannot verify it.
const GRADING_STEPS: u64 = 100_000_000;

/// The rule of the solver's game, which the solver then knows too. Finding none is an undecided error.
pub(super) fn find_rule(solver: &mut Solver, budget: &Budget) -> Result<Known> {
    let game = &solver.game().clone();
    match game.shape() {
        Shape::Piles => of_piles(game, solver, budget),
        Shape::Sum(sum) => of_a_sum(sum, solver, budget),
        Shape::List => match Sum::of(game) {
            Ok(sum) => of_a_sum(&sum, solver, budget).map_err(|error| match error.obstacle() {
                // The values are sought for all small fields, and an error of the game may lie where no case leads.
                None if game.problem.restricts_starts() => Error::stopped(
                    Obstacle::NoRule,
                    format!("no rule was found for all piles, since {}", error),
                ),
                _ => error,
            }),
            Err(_) => of_a_list(game, solver, budget),
        },
    }
}

/// A claim that is the rule of all single piles, with the induction for both players. It can then be written
/// up like a rule that was derived. Any other stays as it is.
pub(crate) fn with_whole_induction(known: Known, solver: &mut Solver, budget: &Budget) -> Known {
    let solved = match known.proof() {
        Some(Proof::Claim(theorem))
            if known.scope() == Scope::All
                && solver.game().list.is_none()
                && solver.game().is_impartial() =>
        {
            let rules = Player::BOTH.map(|_| theorem.statement().formula.clone().into());
            find::confirm(solver.game(), rules, budget).ok().flatten()
        }
        _ => None,
    };
    solved.map_or(known, |solved| learn(solver, solved))
}

fn of_piles(game: &Game, solver: &mut Solver, budget: &Budget) -> Result<Known> {
    let share = if game.is_set_as_a_problem() {
        FINDING_SHARE
    } else {
        0.9
    };
    let guess = match find::find(game, &budget.share(share)) {
        Ok(Found::Theorem(solved)) => return Ok(learn(solver, *solved)),
        Ok(Found::Guess(guess)) => Ok(*guess),
        Err(error) => Err(error),
    };
    solver.learn_no_rule(
        guess
            .as_ref()
            .map_or_else(|error| error, |guess| &guess.obstacle),
        budget,
    );
    // Even an error of the game may lie where no case leads.
    if !game.problem.limits.is_empty() {
        let shortened = guess
            .iter()
            .map(|guess| find::shortened_to_limits(game, guess.rule.clone(), budget));
        let fitted = std::iter::once_with(|| find::fit_to_limits(game, budget)).flatten();
        if let Some(known) = shortened
            .chain(fitted)
            .find_map(|rules| verified(solver, rules, budget))
        {
            return Ok(known);
        }
    }
    graded(solver, guess?, budget)
}

fn of_a_list(game: &Game, solver: &mut Solver, budget: &Budget) -> Result<Known> {
    let found = lists::find(game, &budget.share(FINDING_SHARE));
    match found.inspect_err(|error| solver.learn_no_rule(error, budget))? {
        Found::Theorem(theorem) => {
            solver.learn_list_rule(*theorem.clone(), budget);
            Ok(Known::by_proof(Proof::List(*theorem), Scope::All))
        }
        Found::Guess(guess) => {
            solver.learn_no_rule(&guess.obstacle, budget);
            graded(solver, *guess, budget)
        }
    }
}

/// The rule that the Grundy values give, which the solver then knows too.
fn of_a_sum(sum: &Sum, solver: &mut Solver, budget: &Budget) -> Result<Known> {
    /// The table of values has gone further than small cases can, so few of those need be tried.
    const REAL_CASE_STEPS: u64 = 20_000_000;
    let mut table = GrundyTable::new(sum);
    // Only a longer table can show the period of splits, and no short rule does without one.
    let share = if sum.octal_code().is_some() {
        1.0
    } else {
        FINDING_SHARE
    };
    let found = values::find(sum, &mut table, &budget.share(share))?;
    if let Found::Theorem(known) = &found {
        solver.learn_values(*known.clone());
    }
    let known = values::grade(sum, found, &mut table, &budget.unshared())?;
    if let (Evidence::Checked { obstacle, .. }, Some(rule)) =
        (known.evidence(), known.rule(Default::default()))
        && sum.game().problem.restricts_starts()
    {
        solver.learn_no_rule(obstacle, budget);
        let guess = Guess {
            rule: [rule.clone(), rule.clone()],
            fits_below: None,
            samples: Vec::new(),
            obstacle: obstacle.clone(),
        };
        graded(solver, guess, &budget.unshared().at_most(REAL_CASE_STEPS))?;
    }
    Ok(known)
}

/// The rules, if the limits allow few enough cases and they are right in each.
fn verified(solver: &mut Solver, rules: [Rule; 2], budget: &Budget) -> Option<Known> {
    let verify = |question: &Question<'_>, solver: &mut Solver, budget: &Budget| {
        let none = || Error::stopped(Obstacle::NoRule, "the rule is not verified");
        SmallCases::new(question.game, &[&question.claim])
            .whole_side()
            .ok_or_else(none)?;
        let evidence = question
            .by_cases(solver, none(), &Hints::default(), budget)?
            .ok();
        evidence
            .filter(|own| matches!(own, Evidence::Verified { .. }))
            .ok_or_else(none)
    };
    for_both(solver, rules, verify, budget).ok()
}

/// A guess counts for what exact answers say of it. One that is wrong somewhere, or meets no case, is no rule.
fn graded(solver: &mut Solver, guess: Guess<[Rule; 2]>, budget: &Budget) -> Result<Known> {
    let mut examples = Examples::new(solver.game().telling_fields());
    (guess.samples.iter()).for_each(|case| examples.add(case.clone(), 0));
    let hints = Hints {
        examples: Some(&examples),
        // Without a word from the finder, all the small cases may have had a part.
        fitted_below: Some(match guess.fits_below {
            Some(side) => side / FORESIGHT,
            None if guess.samples.is_empty() => usize::MAX,
            None => 0,
        }),
        effort: Some(GRADING_STEPS),
        failed_steps: Vec::from_iter(step::failure(
            solver.game(),
            &guess.rule,
            &budget.share(0.2),
        )),
        last_side: guess.fits_below,
        ..Hints::default()
    };
    let grade = |question: &Question<'_>, solver: &mut Solver, budget: &Budget| {
        let graded = question.without_proof(solver, guess.obstacle.clone(), &hints, budget)?;
        graded.map_err(|mistake| {
            let place = mistake.position.brief();
            let message = format!(
                "no rule was found: the one that fits the small positions is wrong at {place}"
            );
            Error::stopped(Obstacle::NoRule, message)
        })
    };
    for_both(solver, guess.rule, grade, budget)
}

/// The rules with the weaker of what `grade` makes of each.
fn for_both(
    solver: &mut Solver,
    rules: [Rule; 2],
    grade: impl Fn(&Question<'_>, &mut Solver, &Budget) -> Result<Evidence>,
    budget: &Budget,
) -> Result<Known> {
    let game = &solver.game().clone();
    let mut of = |first: Player, budget: &Budget| {
        let claim = rules[first].formula();
        grade(
            &Question {
                game,
                first,
                claim,
                given: Expr::TRUE,
                may_take_all_the_time: false,
            },
            solver,
            budget,
        )
    };
    let evidence = match game.is_impartial() && rules[0] == rules[1] {
        true => of(Player::Left, budget)?,
        false => of(Player::Left, &budget.share(0.5))?.weaker(of(Player::Right, budget)?),
    };
    Ok(Known::new(
        rules.map(Some),
        None,
        Scope::new(game, false),
        evidence,
    ))
}
