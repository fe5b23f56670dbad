//! One formula for how much to take from a lone pile, such as `n % (k + 1)`.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::solved::Solved;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::Values;
use crate::kernel::{Advice, Claim, When};

const SAMPLES: usize = 200;

/// Advice that leaves a loss at some sample positions, the plainest first. It may be no legal move.
pub(super) fn candidates(solved: &Solved, player: Player, budget: &Budget) -> Result<Vec<Advice>> {
    let game = solved.game();
    let claims = solved.solution().claims();
    let (1, Claim::Formula(replies)) = (game.piles.len(), &claims[player.opponent()]) else {
        return Ok(Vec::new());
    };
    let won = won_samples(solved, &claims[player], budget)?;
    let mut advice: Vec<Advice> = Vec::new();
    for amount in amounts(solved, player, replies) {
        let mut results = game.here();
        results[0] = Expr::Var(0) - amount;
        let after = replies.at(&results, budget)?;
        let leaves_a_loss = |values: &Vec<Int>| after.holds(values, budget).is_ok_and(|wins| !wins);
        if !won.is_empty() && won.iter().all(leaves_a_loss) {
            advice.push(Advice {
                results,
                when: When::Holds(Expr::TRUE),
            });
        }
    }
    Ok(advice)
}

/// The moves' own amounts, and the pile's distance above some remainder, perhaps capped by one of them.
fn amounts(solved: &Solved, player: Player, replies: &Expr) -> Vec<Expr> {
    let width = solved.game().width();
    let mut ends: Vec<Expr> = Vec::new();
    for family in &solved.game().moves[player] {
        ends.push(Expr::sum(
            &(Expr::Var(0) - family.results[0].clone()).linear(),
        ));
        let spans = family
            .ranges
            .iter()
            .filter(|range| matches!(range.values, Values::Span { .. }));
        ends.extend(spans.flat_map(|range| range.expressions()).cloned());
    }
    ends.retain(|end| !end.mentions(|variable| variable >= width));
    ends.truncate(8);
    let mut shifts: Vec<Expr> = [0, 1, -1, 2].map(Expr::int).into();
    shifts.extend(
        ends.iter()
            .flat_map(|end| [end.clone(), end.clone().with(Op::Sub, 1)]),
    );
    let mut amounts = ends.clone();
    for shift in shifts {
        let shifted = Expr::sum(&(Expr::Var(0) - shift).linear());
        let modulus = |node: &Expr| match node {
            Expr::Binary(Op::Mod, pile, modulus) if **pile == Expr::Var(0) => {
                Some((**modulus).clone())
            }
            _ => None,
        };
        for modulus in replies.nodes().into_iter().filter_map(modulus) {
            let distance = shifted.clone().op(Op::Mod, modulus);
            amounts.push(distance.clone());
            amounts.extend(
                ends.iter()
                    .rev()
                    .map(|end| distance.clone().op(Op::Min, end.clone())),
            );
        }
        amounts.push(shifted);
    }
    let mut seen: BTreeSet<Expr> = BTreeSet::new();
    amounts.retain(|amount| seen.insert(amount.clone()));
    amounts
}

/// Won positions with a large pile and small parameters.
fn won_samples(solved: &Solved, claim: &Claim, budget: &Budget) -> Result<Vec<Vec<Int>>> {
    let game = solved.game();
    let mut rng = Rng::with_seed(0);
    let mut won: Vec<Vec<Int>> = Vec::new();
    for _ in 0..SAMPLES {
        let mut values = vec![Int::from(rng.i64(1 << 50..1 << 62))];
        let least = game.problem.bounds[1..game.width()]
            .iter()
            .map(|bounds| bounds.low.clone().unwrap_or_default());
        values.extend(least.map(|least| &least + &rng.i64(0..20).into()));
        if solved.prover.legal().contains(&values) && claim.holds(&values, budget)? {
            won.push(values);
        }
    }
    Ok(won)
}
