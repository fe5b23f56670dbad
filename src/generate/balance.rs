//! Making a lost list out of a won one, since a random list almost never has an xor of 0.

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::base::random::{below, up_to};
use crate::kernel::expr::List;
use crate::kernel::game::{Field, Game, State};
use crate::play::cases::Sampler;
use crate::solver::Solver;

/// The members that are tried in place of each of a list, and in all.
const TRIES_EACH: usize = 8;
const TRIES: usize = 400;

/// `case` with a few members changed so that the xor is less, and if possible 0. The game must be a sum whose
/// piles come one by one from a list among `own`.
pub(super) fn balanced(
    game: &Game,
    solver: &mut Solver,
    sampler: &mut Sampler<'_>,
    own: &[Field],
    case: &State,
    budget: &Budget,
) -> Option<State> {
    let rules = game.plain_list().ok()?;
    let list = match rules.start.as_ref().map(List::origin) {
        None => rules.id,
        Some(List::Var(list, _)) => *list,
        Some(_) => return None,
    };
    let mut members = case.lists[list].to_vec();
    if members.is_empty()
        || !own.contains(&Field::List(list))
        || game.problem.lists[list].is_parameter
    {
        return None;
    }
    let bounds: Interval = sampler.members[list].clone();
    let low = bounds.low.clone()?;
    let top = members.iter().max()?.clone();
    let mut xor = solver.xor_of_case(case, budget).ok()??;
    let mut alone = case.clone();
    let mut value = |solver: &mut Solver, member: &Int| {
        alone.lists[list] = [member.clone()].into();
        solver.xor_of_case(&alone, budget).ok().flatten()
    };
    for attempt in 0..TRIES.min(TRIES_EACH * members.len()) {
        if xor.is_zero() {
            break;
        }
        let index = below(&mut sampler.rng, members.len());
        let old = &members[index];
        let others = &xor ^ &value(solver, old)?;
        let mut slip = || Int::from(below(&mut sampler.rng, 5) as i64 - 2);
        let new = match attempt % 4 {
            // As in Nim and the games that are nearly Nim.
            0 => &others + &slip(),
            1 => old + &slip(),
            2 if rules.start.is_none() => solver
                .smaller_worth(old, &others, budget)
                .unwrap_or_else(|| others.clone()),
            _ => &low + &up_to(&mut sampler.rng, &(&top - &low)),
        };
        if bounds.contains(&new)
            && let Some(less) = value(solver, &new)
                .map(|value| &others ^ &value)
                .filter(|less| *less < xor)
        {
            (members[index], xor) = (new, less);
        }
    }
    let mut balanced = case.clone();
    balanced.lists[list] = members.into();
    Some(balanced)
}

/// `case` after a winning move of the opponent of `first`, if that keeps the list within its limits.
/// The game must have a proved rule over a list among `own`.
pub(super) fn after_a_win(
    solver: &mut Solver,
    first: Player,
    sampler: &Sampler<'_>,
    own: &[Field],
    case: &State,
    budget: &Budget,
) -> Option<State> {
    let rules = solver.game().plain_list().ok()?;
    let list = rules.start.is_none().then_some(rules.id)?;
    if !own.contains(&Field::List(list)) || !solver.has_a_list_rule() {
        return None;
    }
    let is_within = |piles: &Vec<Int>| {
        piles.len() == case.lists[list].len()
            && piles
                .iter()
                .all(|pile| sampler.members[list].contains(pile))
    };
    let target = solver
        .winning_from(case, first.opponent(), 1, budget)
        .ok()?
        .pop()
        .map(|target| target.0);
    let mut lost = case.clone();
    lost.lists[list] = target.filter(is_within)?.into();
    Some(lost)
}
