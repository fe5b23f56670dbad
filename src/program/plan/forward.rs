//! The plan in which each loss marks the positions that can move to it.

use super::loops::MoveLoops;
use super::reachable::Reachable;
use super::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::player::Player;
use crate::bounds::cutoff;
use crate::bounds::facts::Facts;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Convention, Game, Move, Range, Values};

impl TablePlan {
    /// Where every move takes amounts that do not depend on the piles, each loss can mark the positions
    /// above it as won. That is far less work when losses are rare.
    pub(super) fn forward(
        &self,
        game: &Game,
        reachable: &Reachable<'_>,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let only_shrinks = (0..game.piles.len())
            .map(|pile| reachable.always(pile, Op::Le))
            .collect::<Result<Vec<bool>>>()?;
        if game.convention != Convention::Normal
            || only_shrinks.contains(&false)
            || self.weights.is_some()
        {
            return Ok(None);
        }
        let mut facts: Facts<'_> = reachable.positions()?;
        let mut tops: Vec<Expr> = vec![Expr::FALSE; game.piles.len()];
        for axis in &self.axes {
            let top = Expr::Var(axis.top_variable);
            facts = facts
                .within(&top, &self.variables[axis.variable])?
                .with(&Expr::Var(axis.variable).op(Op::Le, top.clone()))?;
            tops[axis.variable] = top;
        }
        let mut plan = Self {
            marks_forward: true,
            ..self.clone()
        };
        for (player, moves) in Player::BOTH.into_iter().zip(&mut plan.moves) {
            moves.clear();
            for family in &game.moves[player] {
                let Some((reversed, exists)) = reversed(game, family, &tops, reachable, budget)?
                else {
                    return Ok(None);
                };
                moves.extend(MoveLoops::new(&reversed, &exists, &facts)?);
            }
        }
        Ok(Some(plan.with_loop_bounds()))
    }
}

/// The family read backwards, from where it leads to where it starts, with its whole condition.
fn reversed(
    game: &Game,
    family: &Move,
    tops: &[Expr],
    reachable: &Reachable<'_>,
    budget: &Budget,
) -> Result<Option<(Move, Expr)>> {
    let piles = game.piles.len();
    let reads_a_pile = |expr: &Expr| expr.mentions(|variable| variable < piles);
    let amounts: Vec<Expr> = (0..piles)
        .map(|pile| Expr::sum(&(Expr::Var(pile) - family.results[pile].clone()).linear()))
        .collect();
    if amounts.iter().any(reads_a_pile) {
        return Ok(None);
    }
    let source = |pile: usize| Expr::sum(&(Expr::Var(pile) + amounts[pile].clone()).linear());
    let sources: Vec<Expr> = (0..piles).map(source).collect();
    let mut conditions: Vec<Expr> = Vec::new();
    let mut ranges: Vec<Range> = Vec::new();
    for range in &family.ranges {
        let values = match &range.values {
            _ if !range.expressions().into_iter().any(reads_a_pile) => range.values.clone(),
            Values::Span { from, .. } if !reads_a_pile(from) => {
                conditions.push(range.contains());
                Values::Span {
                    from: from.clone(),
                    to: None,
                }
            }
            _ => return Ok(None),
        };
        ranges.push(Range {
            variable: range.variable,
            values,
            cutoff: None,
        });
    }
    // A range can stop once the room above some pile is used up, as it did once a pile was.
    let room = |pile: usize| {
        Expr::Const(reachable.piles[pile].high.clone().unwrap_or_default()) - sources[pile].clone()
    };
    let in_room = Move {
        ranges: ranges.clone(),
        condition: Expr::TRUE,
        results: (0..piles)
            .map(room)
            .chain(family.results[piles..].iter().cloned())
            .collect(),
        ..family.clone()
    };
    for (index, range) in ranges.iter_mut().enumerate() {
        range.cutoff = cutoff::find(&in_room, &[], index, &Expr::TRUE, &game.problem.signed)
            .map(|cutoff| cutoff.condition);
    }
    let on_axes = (0..piles).flat_map(|pile| {
        [
            Expr::Var(pile).op(Op::Le, sources[pile].clone()),
            sources[pile].clone().op(Op::Le, tops[pile].clone()),
        ]
    });
    let at_source = Expr::all(
        [game.legal.clone()]
            .into_iter()
            .chain(conditions)
            .chain([family.condition.clone()]),
    )
    .at(&sources, budget)?;
    let exists = Expr::all(on_axes.chain([at_source]));
    Ok(Some((
        Move {
            ranges,
            results: sources,
            ..family.clone()
        },
        exists,
    )))
}
