//! Finding a real case that starts at a given position.

use fastrand::Rng;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::random::below;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Game, State};
use crate::kernel::set_of;

/// The longest list that is made, and the changes to the lists that are tried.
const MAX_LENGTH: usize = 1 << 18;
const TRIES: usize = 4000;
const STEPS: u64 = 100_000_000;

/// A case within the limits whose variables have these values where there are any, if one is found.
pub(crate) fn realise(
    game: &Game,
    values: &[Option<Int>],
    budget: &Budget,
) -> Result<Option<State>> {
    let search = || {
        let budget = budget.at_most(STEPS);
        let mut case = game.problem.blank_case();
        case.values = with_other_numbers(game, values, &budget)?;
        fill_lists(game, &mut case, &budget)?;
        game.problem.complete(&mut case, &budget).ok()?;
        let is_kept = |(wanted, value): (&Option<Int>, &Int)| {
            wanted.as_ref().is_none_or(|wanted| wanted == value)
        };
        values.iter().zip(&case.values).all(is_kept).then_some(case)
    };
    let case = search();
    budget.check().map(|()| case)
}

/// Values for all the variables that meet what automata can express of the limits.
fn with_other_numbers(game: &Game, values: &[Option<Int>], budget: &Budget) -> Option<Vec<Int>> {
    let count = game.problem.variables.len();
    let given = |variable: usize| values.get(variable).cloned().flatten();
    let known: Vec<Expr> = (0..count)
        .map(|variable| given(variable).map_or(Expr::Var(variable), Expr::Const))
        .collect();
    let mut others = set_of(&Expr::TRUE, budget).ok()?;
    for condition in game.problem.region(game.width()) {
        if let Ok(narrowed) = others.and_where(&condition.at(&known, budget).ok()?, budget) {
            others = narrowed;
        }
    }
    // A file with no case in it would show nothing.
    for variable in (0..count).filter(|&variable| given(variable).is_none()) {
        let positive = others
            .and_where(&Expr::Var(variable).with(Op::Ge, 1), budget)
            .ok()?;
        if !positive.is_empty() {
            others = positive;
        }
    }
    let example = others.example(count)?.into_iter().enumerate();
    Some(
        example
            .map(|(variable, value)| given(variable).unwrap_or(value))
            .collect(),
    )
}

/// Climbs from the plainest lists towards some that give the case's own start.
fn fill_lists(game: &Game, case: &mut State, budget: &Budget) -> Option<()> {
    let lists = &game.problem.lists;
    for (list, members) in lists.iter().zip(&mut case.lists) {
        let length = case.values[list.length]
            .index()
            .filter(|&length| length <= MAX_LENGTH)?;
        let plainest = if list.bounds.contains(&Int::ZERO) {
            Int::ZERO
        } else {
            list.bounds.low.clone()?
        };
        *members = list
            .fixed
            .clone()
            .unwrap_or_else(|| vec![plainest; length].into());
    }
    let open: Vec<usize> = (0..lists.len())
        .filter(|&index| lists[index].fixed.is_none() && !case.lists[index].is_empty())
        .collect();
    let mut rng = Rng::with_seed(0);
    let mut pick = |count: usize| below(&mut rng, count);
    let mut gap = distance(game, case, budget)?;
    for _ in 0..TRIES {
        if gap.is_zero() || open.is_empty() {
            break;
        }
        let index = open[pick(open.len())];
        let mut members = case.lists[index].to_vec();
        let from = pick(members.len());
        let count = 1 + (pick(members.len() - from) >> pick(18));
        let steps = [
            Int::ONE,
            2.into(),
            gap.clone(),
            gap.div_floor(&count.into()),
            gap.shift_right(pick(8)),
        ];
        let step = &steps[pick(steps.len())] * &[1, 1, -1][pick(3)].into();
        let changed = &mut members[from..from + count];
        changed
            .iter_mut()
            .for_each(|member| *member = &*member + &step);
        if !changed
            .iter()
            .all(|member| lists[index].bounds.contains(member))
        {
            continue;
        }
        let before = std::mem::replace(&mut case.lists[index], members.into());
        match distance(game, case, budget) {
            Some(after) if after <= gap => gap = after,
            _ => case.lists[index] = before,
        }
    }
    Some(())
}

/// How far the lists are from giving the case's start, and from meeting the limits.
fn distance(game: &Game, case: &State, budget: &Budget) -> Option<Int> {
    let mut total = Int::ZERO;
    for (pile, value) in &game.problem.start {
        total = &total + &(&case.eval(value, budget).ok()? - &case.values[*pile]).abs();
    }
    for limit in &game.problem.limits {
        total = &total + &Int::from(!case.holds(&limit.condition, budget).ok()?);
    }
    Some(total)
}
