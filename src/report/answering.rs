//! Which rule a judge may answer from, and when.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::player::Player;
use crate::check::{self, Known};
use crate::judge::{CaseRule, Judge, Reserve};
use crate::kernel::game::Game;
use crate::program::plan::asks;
use crate::solver::Solver;

/// `judge`, answering from the user's `own` rule, which was accepted. Without one, it turns to the derived rule where the
/// solver fails. It is to be told who starts first.
pub fn with_rules<'a>(
    judge: Judge<'a>,
    own: Option<&Known>,
    accepts_unproved: bool,
) -> Result<Judge<'a>> {
    let (Some(solver), first, _) = judge.setting() else {
        return Ok(judge);
    };
    let Some(own) = own else {
        let find = move |solver: &mut Solver, failure: Error, budget: &Budget| {
            derived(solver, first, accepts_unproved, failure, budget)
        };
        return Ok(judge.with_reserve(Reserve {
            is_patient: !accepts_unproved,
            find: Box::new(find),
        }));
    };
    let game = solver.game();
    let rule = case_rule(own, game, first)?;
    // A rule finds winning moves only by trying each, and the solver often has a better way.
    Ok(match game.output(&game.names, first).leaves_the_start() {
        true => judge.with_reserve(Reserve {
            is_patient: false,
            find: Box::new(|_, _, _| Ok(Some(rule))),
        }),
        false => judge.by_rule(rule),
    })
}

/// The derived rule, if it may answer what ended in `failure`.
fn derived(
    solver: &mut Solver,
    first: Player,
    accepts_unproved: bool,
    failure: Error,
    budget: &Budget,
) -> Result<Option<CaseRule>> {
    let game = &solver.game().clone();
    let usable = check::derive(solver, budget)
        .and_then(|known| Ok((case_rule(&known, game, first)?, known)));
    match usable {
        Ok((_, guess)) if guess.is_a_guess() && !accepts_unproved => {
            Err(guess.offered_after(failure, game, first))
        }
        // It then knows how to find winning moves too.
        _ if accepts_unproved && solver.has_a_general_rule() => Ok(None),
        Ok((rule, _)) => Ok(Some(rule)),
        // The solver has had only a part of its time.
        Err(_) if accepts_unproved => Ok(None),
        Err(_) => Err(failure),
    }
}

/// It is an error if `known` does not say all that the output asks.
fn case_rule(known: &Known, game: &Game, first: Player) -> Result<CaseRule> {
    let output = game.output(&game.names, first);
    asks::expect_to_answer(known, game, &output, first)?;
    let wins = Player::BOTH.map(|mover| Some(asks::rule_of(known, game, mover)?.formula()));
    let mut movers = asks::movers(&output, first).into_iter().chain([first]);
    if movers.any(|mover| wins[mover].is_none()) {
        return Err(Error::undecided("the rule is no formula"));
    }
    let shown = known
        .in_a_message(game, first)
        .filter(|_| known.is_a_guess());
    let note = shown.map(|rule| {
        format!("from here on, the answers rest on an unproved rule, and may be wrong: {rule}")
    });
    Ok(CaseRule::new(game, wins, note))
}
