//! Which moves may end in an error, such as a division by zero.
//!
//! [`Move::each_target`] defines which errors exist. The fast engines reorder conditions, cancel
//! terms and skip work, which could invent an error or lose one, so they take only the moves that
//! are sure not to fail. A number too large to hold is a limit of ours, and does not count.

use super::conditions::{is_sure, list_precondition, precondition};
use super::inequality::lower_bound;
use super::intervals::Bounds;
use crate::base::interval::Interval;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, List};
use crate::kernel::game::{Convention, Game, Move, Values};

/// A player's moves, by what an engine may do with them.
pub(crate) struct Moves {
    /// These cannot fail. Short families are written out.
    pub safe: Vec<Move>,
    /// These are as the game has them, and must be followed by [`Move::each_target`].
    pub fallible: Vec<Move>,
}

impl Moves {
    pub fn of(game: &Game, player: Player) -> Self {
        let moves = game.moves[player].iter().cloned();
        let (fallible, safe) = moves.partition(|family| move_can_fail(game, family));
        let mut safe_game = game.clone();
        safe_game.moves[player as usize] = safe;
        Self {
            safe: safe_game.listed_moves(player),
            fallible,
        }
    }

    /// The player's moves, if neither they nor `where` can fail, and play is normal or misère.
    pub fn all_safe(game: &Game, player: Player) -> Option<Vec<Move>> {
        let piles = vec![Interval::at_least(0); game.piles.len()];
        if can_fail(&game.legal, &piles) || matches!(game.convention, Convention::WinsIf(_)) {
            return None;
        }
        let moves = Self::of(game, player);
        moves.fallible.is_empty().then_some(moves.safe)
    }
}

/// Contains the values of the piles and of the move's names, wherever the position is legal.
pub(crate) fn variable_bounds(game: &Game, family: &Move) -> Vec<Interval> {
    let mut variables = vec![Interval::at_least(0); game.piles.len()];
    assume(&game.legal, &mut variables);
    variables.resize(family.variables.len(), Interval::default());
    for range in &family.ranges {
        variables[range.variable] = match &range.values {
            Values::Span { from, to } => Interval {
                low: from.bounds(&variables).low,
                high: to.as_ref().and_then(|to| to.bounds(&variables).high),
            },
            Values::List(list) => Bounds::new(&variables, &[]).of_list(list).members,
            Values::Set(members) => {
                let bounds = members.iter().map(|member| member.bounds(&variables));
                bounds.reduce(Interval::union).unwrap_or_default()
            }
        };
    }
    variables
}

pub(crate) fn move_can_fail(game: &Game, family: &Move) -> bool {
    let mut variables = variable_bounds(game, family);
    if family
        .ranges
        .iter()
        .any(|range| matches!(&range.values, Values::List(list) if any_can_fail(&list.lists(), &variables)))
    {
        return true;
    }
    let ends = family.ranges.iter().flat_map(|range| range.expressions());
    if ends
        .chain([&family.condition])
        .any(|part| can_fail(part, &variables))
    {
        return true;
    }
    assume(&family.condition, &mut variables);
    family
        .results
        .iter()
        .any(|result| can_fail(result, &variables))
}

/// False only if `expr` has a value whenever its variables are in their intervals.
pub(crate) fn can_fail(expr: &Expr, variables: &[Interval]) -> bool {
    if let Expr::And(parts) = expr {
        // A part is reached only where those before it hold.
        let mut variables = variables.to_vec();
        for part in parts {
            if can_fail(part, &variables) {
                return true;
            }
            assume(part, &mut variables);
        }
        return false;
    }
    !is_sure(&precondition(expr), &Bounds::new(variables, &[]))
        || any_can_fail(&expr.lists(), variables)
        || expr.children().any(|child| can_fail(child, variables))
}

/// Whether going through one of `lists` can fail, even if none of their expressions does.
fn any_can_fail(lists: &[&List], variables: &[Interval]) -> bool {
    let bounds = Bounds::new(variables, &[]);
    !lists
        .iter()
        .all(|list| is_sure(&list_precondition(list), &bounds))
}

/// Raises the least values of natural variables to what `condition` states.
fn assume(condition: &Expr, variables: &mut [Interval]) {
    for (variable, low) in condition.conjuncts().into_iter().filter_map(lower_bound) {
        let known = &mut variables[variable];
        if known.never_below(0) {
            known.low = known.low.take().max(Some(low));
        }
    }
}
