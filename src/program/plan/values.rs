//! The plan of a program that fills a table of Grundy values, for a sum whose piles are small.

use super::loops::MoveLoops;
use super::reachable::Reachable;
use super::table::TablePlan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::judge::input::Input;
use crate::kernel::expr::{Expr, Label, List, Op};
use crate::kernel::game::{Game, Move, Part, Sum};

/// A family of moves, its whole condition but for the ranges, and what it leaves.
struct HeapMove {
    family: Move,
    exists: Expr,
    parts: Vec<Part>,
}

impl TablePlan {
    pub(super) fn of_values(sum: &Sum, input: &Input, budget: &Budget) -> Result<Self> {
        let mut variables = input.variables.clone();
        variables[0] = starting_piles(sum.game(), input);
        if !input.problem.output.is_empty() {
            variables[0] = variables[0].clone().union(input.variables[0].clone());
        }
        Self::of_a_heap(sum, &variables, input, budget)
    }

    /// `variables` bound the piles whose values are asked for, and the parameters.
    pub(super) fn of_a_heap(
        sum: &Sum,
        variables: &[Interval],
        input: &Input,
        budget: &Budget,
    ) -> Result<Self> {
        let families = families(sum, budget)?;
        let game = to_each_part(sum, &families);
        let reachable = Reachable::new(&game, variables, &input.lists, budget)?;
        let mut plan = Self {
            holds_values: true,
            ..Self::plain(&game, input, &reachable)?
        };
        plan.expect_room(&game)?;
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
                .into_iter()
                .flat_map(|part| part.variables.into_iter().chain([part.count]))
                .collect();
            plan.moves[0].extend(
                MoveLoops::new(&family, &exists, &positions)?
                    .map(|nest| MoveLoops { target, ..nest }),
            );
        }
        Self::quickest(
            plan.with_loop_bounds().alternatives(&game, input, budget)?,
            &game,
        )
    }
}

fn starting_piles(game: &Game, input: &Input) -> Interval {
    let piles = game.lists().iter().map(|list| {
        list.start
            .clone()
            .unwrap_or(List::Var(list.id, Label("".into())))
    });
    piles.fold(Interval::at_least(0), |bounds, piles| {
        bounds.intersection(input.bounds().of_list(&piles).members)
    })
}

fn families(sum: &Sum, budget: &Budget) -> Result<Vec<HeapMove>> {
    let legal = &sum.heap().legal;
    let in_range = |family: &Move| Move {
        ranges: Vec::new(),
        ..family.clone()
    };
    let mut families: Vec<HeapMove> = Vec::new();
    for family in &sum.heap().moves[0] {
        families.push(HeapMove {
            family: family.clone(),
            exists: in_range(family).exists(legal, budget)?,
            parts: vec![Part::left_by(family)],
        });
    }
    for split in sum.splits() {
        let mut bare = split.clone();
        bare.family = in_range(&split.family);
        families.push(HeapMove {
            family: split.family.clone(),
            exists: bare.exists(legal, budget)?,
            parts: split.listed_parts()?,
        });
    }
    Ok(families)
}

/// The game on one pile in which a move leads to any one of its parts. It reaches the same piles, in the same order.
fn to_each_part(sum: &Sum, families: &[HeapMove]) -> Game {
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
