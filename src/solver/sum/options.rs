//! The options of one pile of a sum, however large it is.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::values::Values;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, List, Op};
use crate::kernel::frame::Space;
use crate::kernel::game::Point;
use crate::kernel::grundy::{Grundy, KnownValues, Method, Options};
use crate::kernel::{Prover, SPARE};
use crate::play::Family;
use crate::solver::targets::targets_in_frames;

/// Where a proof can name the options instead, a family is walked only if it has at most so many.
const FEW: usize = 1 << 10;

/// What a move leaves: piles, each with how many times in a row.
pub(in crate::solver) type Runs = Vec<(Int, Int)>;

impl Values {
    /// Up to `limit` distinct options of `pile` that have this value.
    pub fn options_worth(
        &mut self,
        pile: &Int,
        wanted: &Int,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Runs>> {
        let statement = self.known.as_ref().map(|known| known.theorem.statement());
        // Where each pile is its own value, as in Nim, the mex makes each smaller pile an option, and play could not end if a larger one were.
        if statement.is_some_and(|own| own.function.formula() == Some(&Expr::Var(0)))
            && self.sum.splits().is_empty()
        {
            return Ok(Vec::from_iter(
                (wanted < pile && limit > 0).then(|| vec![(wanted.clone(), Int::ONE)]),
            ));
        }
        let patience = match statement {
            Some(Grundy {
                method: Method::MexStep,
                ..
            }) => FEW,
            // The splits of an octal game repeat as its values do.
            Some(Grundy {
                recurrence: Some(round),
                ..
            }) => round.start + round.period + 1,
            _ => usize::MAX,
        };
        let is_periodic = statement.is_some_and(|own| own.method != Method::MexStep);
        let (found, is_complete) = self.walk(pile, wanted, limit, patience, budget)?;
        match &self.known {
            Some(known) if !is_complete && !is_periodic => {
                self.by_proof(known, pile, wanted, limit, budget)
            }
            _ => Ok(found),
        }
    }

    /// Leaves a family after `patience` options in a row of other values, and says whether it left none.
    fn walk(
        &mut self,
        pile: &Int,
        wanted: &Int,
        limit: usize,
        patience: usize,
        budget: &Budget,
    ) -> Result<(Vec<Runs>, bool)> {
        let sum = Arc::clone(&self.sum);
        let mut found: Vec<Runs> = Vec::new();
        let mut is_complete = true;
        for family in sum.families() {
            let mut misses: usize = 0;
            let _ = sum.each_option(family, &Point::new([pile.clone()]), budget, &mut |parts| {
                let runs = parts.iter().map(|(part, count)| (&part.values()[0], count));
                misses += 1;
                if self.of_runs(runs.clone(), budget)? == *wanted {
                    let runs: Runs = runs
                        .map(|(part, count)| (part.clone(), count.clone()))
                        .collect();
                    if found.len() < limit && !found.contains(&runs) {
                        misses = 0;
                        found.push(runs);
                    }
                }
                Ok(if found.len() == limit || misses > patience {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
            is_complete &= misses <= patience;
        }
        let is_enough = is_complete || found.len() == limit;
        Ok((found, is_enough))
    }

    fn by_proof(
        &self,
        known: &KnownValues,
        pile: &Int,
        wanted: &Int,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Runs>> {
        let pile = std::slice::from_ref(pile);
        match (&known.options, known.theorem.statement().function.formula()) {
            (Some(options), _) => from_sets(options, pile, wanted, limit, budget),
            (None, Some(formula)) => {
                let heap = self.sum.heap();
                let prover = Prover::assuming(heap, heap.usual_assumptions(), budget)?;
                let unwanted = formula.clone().with(Op::Ne, wanted.clone());
                let targets =
                    targets_in_frames(&prover, pile, Player::Left, &unwanted, limit, budget)?;
                Ok(targets
                    .iter()
                    .take(limit)
                    .map(|target| vec![(target.values()[0].clone(), Int::ONE)])
                    .collect())
            }
            (None, None) => unreachable!("only a formula is shown in frames"),
        }
    }

    /// Whether a move replaces `pile` by these legal piles.
    pub fn has_option(&self, pile: &Int, parts: &[Int], budget: &Budget) -> Result<bool> {
        for family in self.sum.families() {
            let is_found = match solves_for(family, pile, parts, &budget.share(0.5)) {
                Some(is_found) => is_found,
                None => self.walks_to(family, pile, parts, budget)?,
            };
            if is_found {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn walks_to(
        &self,
        family: Family<'_>,
        pile: &Int,
        parts: &[Int],
        budget: &Budget,
    ) -> Result<bool> {
        let mut is_found = false;
        let _ = self
            .sum
            .each_option(family, &Point::new([pile.clone()]), budget, &mut |runs| {
                let left = runs.iter().flat_map(|(part, count)| {
                    std::iter::repeat_n(&part.values()[0], count.index().unwrap_or(usize::MAX))
                });
                is_found = left.eq(parts);
                Ok(if is_found {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
        Ok(is_found)
    }
}

fn from_sets(
    options: &Options,
    pile: &[Int],
    wanted: &Int,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Runs>> {
    let mut found: Vec<Runs> = Vec::new();
    for (parts, mut choices) in options.leading_to(pile, wanted, budget)? {
        while let Some(choice) = choices.example(SPARE).filter(|_| found.len() < limit) {
            let mut runs: Runs = Vec::new();
            let mut same: Vec<Expr> = Vec::new();
            for part in parts {
                let (size, count) = (
                    part.variables[0].eval(&choice, budget)?,
                    part.count.eval(&choice, budget)?,
                );
                same.push(part.variables[0].clone().with(Op::Eq, size.clone()));
                same.push(part.count.clone().with(Op::Eq, count.clone()).folded());
                runs.extend(count.is_positive().then_some((size, count)));
            }
            choices = choices.and_where(&!Expr::all(same), budget)?;
            if !found.contains(&runs) {
                found.push(runs);
            }
        }
    }
    Ok(found)
}

/// Whether some values of the family's names leave `parts`, if automata can tell.
fn solves_for(
    (one, split): Family<'_>,
    pile: &Int,
    parts: &[Int],
    budget: &Budget,
) -> Option<bool> {
    let sizes = match split {
        None => &one.results,
        Some(List::Items(sizes)) => sizes,
        Some(_) => return None,
    };
    if sizes.len() != parts.len() {
        return Some(false);
    }
    let same = sizes
        .iter()
        .zip(parts)
        .map(|(size, part)| size.clone().with(Op::Eq, part.clone()));
    let wanted = Expr::all(same.chain([one.exists(&Expr::TRUE, budget).ok()?]));
    let wanted = wanted.at(&[Expr::Const(pile.clone())], budget).ok()?;
    let space = Space {
        parameters: 0..0,
        domain: Expr::TRUE,
    };
    Some(space.example(wanted.into(), 0, budget).ok()?.is_some())
}
