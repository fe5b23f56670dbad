//! The plan of a program that fills a table of Grundy values, for a sum whose piles are small.

use super::loops::MoveLoops;
use super::reachable::Reachable;
use super::running;
use super::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::game::{Game, Move, Part, Split, Sum, Values};

/// A family of moves, its whole condition but for the ranges, and what it leaves.
pub(super) struct HeapMove {
    pub family: Move,
    pub exists: Expr,
    pub parts: Vec<Part>,
}

impl TablePlan {
    pub(super) fn of_values(sum: &Sum, input: &Input, budget: &Budget) -> Result<Self> {
        Self::of_a_heap(sum, &asked_piles(sum, input), input, budget)
    }

    /// `variables` bound the piles whose values are asked for, and the parameters.
    pub(super) fn of_a_heap(
        sum: &Sum,
        variables: &[Interval],
        input: &Input,
        budget: &Budget,
    ) -> Result<Self> {
        let families = families(sum, &sum.heap().moves[0], budget)?;
        let game = to_each_part(sum, &families);
        let reachable = Reachable::new(&game, variables, &input.lists, budget)?;
        Self::with_or_without(running::bounding_pile(&game), |bound| {
            let plain = Self::plain(&game, input, &reachable, bound)?;
            let plan = plain.holding_values(&families, &reachable)?;
            plan.expect_room(&game)?;
            Self::quickest(plan.alternatives(&game, input, budget)?, &game)
        })
    }

    fn holding_values(self, families: &[HeapMove], reachable: &Reachable<'_>) -> Result<Self> {
        let mut plan = Self {
            holds_values: true,
            ..self
        };
        plan.axes
            .iter_mut()
            .for_each(|axis| axis.follows_case = false);
        plan.moves[0].clear();
        let positions = reachable.positions()?;
        for HeapMove {
            family,
            exists,
            parts,
        } in families
        {
            let target = parts
                .iter()
                .flat_map(|part| part.variables.iter().chain([&part.count]))
                .cloned()
                .collect();
            plan.moves[0].extend(
                MoveLoops::new(family, exists, &positions)?
                    .map(|nest| MoveLoops { target, ..nest }),
            );
        }
        let plan = plan.with_loop_bounds();
        if plan.is_running {
            plan.running(reachable)
        } else {
            Ok(plan)
        }
    }
}

/// The bounds of a case's numbers, in which a pile's, or those of its fields, hold each pile whose value is asked for.
pub(super) fn asked_piles(sum: &Sum, input: &Input) -> Vec<Interval> {
    let (game, mut variables) = (sum.game(), input.variables.clone());
    for (field, list) in game.lists().iter().enumerate() {
        let piles = list.start.clone().unwrap_or_else(|| game.whole_list(field));
        variables[field] = input
            .bounds()
            .of_list(&piles)
            .members
            .intersection(Interval::at_least(0));
        if !input.problem.output.is_empty() {
            variables[field] = variables[field]
                .clone()
                .union(input.variables[field].clone());
        }
    }
    variables
}

/// The sum's splits, and these `moves` that leave one pile.
pub(super) fn families(sum: &Sum, moves: &[Move], budget: &Budget) -> Result<Vec<HeapMove>> {
    let legal = &sum.heap().legal;
    let in_range = |family: &Move| Move {
        ranges: Vec::new(),
        ..family.clone()
    };
    let mut families: Vec<HeapMove> = Vec::new();
    for family in moves {
        families.push(HeapMove {
            family: family.clone(),
            exists: in_range(family).exists(legal, budget)?,
            parts: vec![Part::left_by(family)],
        });
    }
    for split in sum.splits() {
        let mut bare = split.clone();
        bare.family = in_range(&split.family);
        let (exists, parts) = match parts_with_fields(split, sum.heap().piles.len()) {
            Some(parts) => {
                let mut conditions = vec![bare.family.exists(&Expr::TRUE, budget)?];
                for Part { variables, .. } in &parts {
                    let fields = &variables[..sum.heap().piles.len()];
                    conditions.extend(fields.iter().map(|field| field.clone().with(Op::Ge, 0)));
                    conditions.push(legal.at(variables, budget)?);
                }
                (Expr::all(conditions), parts)
            }
            None => (bare.exists(legal, budget)?, split.listed_parts()?),
        };
        families.push(HeapMove {
            family: split.family.clone(),
            exists,
            parts,
        });
    }
    Ok(families)
}

/// The parts, if each is written out as so many `fields`.
fn parts_with_fields(split: &Split, fields: usize) -> Option<Vec<Part>> {
    let List::Rows { rows, .. } = &split.parts else {
        return None;
    };
    let part = |row: &List| match Values::of(row.clone()) {
        Values::Set(own) if own.len() == fields => Some(Part {
            variables: [&own, &split.family.results[fields..]].concat(),
            count: Expr::int(1),
        }),
        _ => None,
    };
    rows.iter().map(part).collect()
}

/// The game on one pile in which a move leads to any one of its parts. It reaches the same piles, in the same order.
pub(super) fn to_each_part(sum: &Sum, families: &[HeapMove]) -> Game {
    let mut moves: Vec<Move> = Vec::new();
    for HeapMove {
        family,
        exists,
        parts,
    } in families
    {
        moves.extend(parts.iter().map(|part| Move {
            condition: Expr::all([exists.clone(), part.count.clone().with(Op::Gt, 0).folded()]),
            results: part.variables.clone(),
            ..family.clone()
        }));
    }
    Game {
        moves: [moves.clone(), moves],
        ..sum.heap().clone()
    }
}
