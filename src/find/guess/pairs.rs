//! A comparison of two terms that decides some rows. It reaches twice as far as one term does.

use rustc_hash::FxHashMap;

use super::conditions::{Condition, Question};
use super::rows::Rows;
use super::terms::{TermId, Terms};
use crate::base::budget::Budget;
use crate::kernel::expr::Op;

/// So many won rows, and as many lost ones, are looked at before all are.
const GLANCED: usize = 8;
/// The most terms that are tried as equal to one.
const MAX_ALIKE: usize = 24;
/// The comparisons that are kept, and how much more than the cheapest they may cost. A dearer one may read better.
const MAX_FOUND: usize = 8;
const SLACK: u8 = 5;
/// The cost of comparing.
const COMPARISON: u8 = 3;

/// A term with its values in a few lost rows and a few won ones.
type Glance = (TermId, [[i32; GLANCED]; 2]);

/// A comparison of the two terms that holds in their won rows and fails in their lost ones.
#[inline]
fn parting(
    [our_lost, our_won]: &[[i32; GLANCED]; 2],
    [their_lost, their_won]: &[[i32; GLANCED]; 2],
) -> Option<Op> {
    // The signs of differences, in every row and in any, which the compiler works out for many rows at once.
    let ([mut greater, mut less], [mut not_at_most, mut not_at_least]) = ([-1_i32; 2], [0_i32; 2]);
    for at in 0..GLANCED {
        let (won, lost) = (
            our_won[at].wrapping_sub(their_won[at]),
            our_lost[at].wrapping_sub(their_lost[at]),
        );
        greater &= won.wrapping_neg() & !lost.wrapping_neg();
        less &= won & !lost;
        not_at_most |= won.wrapping_neg() | !lost.wrapping_neg();
        not_at_least |= won | !lost;
    }
    match [greater, less, !not_at_least, !not_at_most] {
        [i32::MIN..0, ..] => Some(Op::Gt),
        [_, i32::MIN..0, ..] => Some(Op::Lt),
        [.., i32::MIN..0, _] => Some(Op::Ge),
        [.., i32::MIN..0] => Some(Op::Le),
        _ => None,
    }
}

/// The cheapest comparisons below the cost `bound` that hold in just the `won` ones of `rows`, as far as the budget goes.
pub(super) fn deciding(
    terms: &Terms<'_>,
    rows: Rows,
    won: Rows,
    mut bound: u8,
    budget: &Budget,
) -> Vec<Condition> {
    let [lost_rows, won_rows] = [rows & !won, rows & won].map(|own| Vec::from_iter(own.members()));
    let glanced = [lost_rows, won_rows].map(|own| {
        std::array::from_fn::<_, GLANCED, _>(|at| {
            own.get(at % own.len().max(1)).copied().unwrap_or(0)
        })
    });
    let glances: Vec<Glance> = (terms.numbers())
        .take_while(|&id| terms[id].cost + COMPARISON < bound)
        .map(|id| (id, glanced.map(|own| own.map(|row| terms.values(id)[row]))))
        .collect();
    let _ = budget.spend(20 * glances.len());
    let mut best: Vec<Condition> = Vec::new();
    let mut try_out = |one: TermId, op: Op, other: TermId, bound: &mut u8| {
        let cost = terms[one].cost + terms[other].cost + COMPARISON;
        let holds = |row: usize| op.holds(&terms.values(one)[row], &terms.values(other)[row]);
        if cost < *bound && rows.members().all(|row| holds(row) == won.has(row)) {
            let (rows, question) = (Rows::at(holds), Question::Between(one, op, other));
            best.insert(
                best.partition_point(|own| own.cost <= cost),
                Condition {
                    rows,
                    cost,
                    question,
                },
            );
            best.truncate(MAX_FOUND);
            let dearest = best.get(MAX_FOUND - 1).map_or(u8::MAX, |own| own.cost);
            *bound = dearest.min(cost + SLACK).min(*bound);
        }
    };
    for (side, op) in [Op::Ne, Op::Eq].into_iter().enumerate() {
        let mut alike: FxHashMap<[i32; GLANCED], Vec<&Glance>> = FxHashMap::default();
        for glance in &glances {
            let earlier = alike.entry(glance.1[side]).or_default();
            for other in earlier.iter() {
                if (0..GLANCED).all(|at| glance.1[1 - side][at] != other.1[1 - side][at]) {
                    try_out(other.0, op, glance.0, &mut bound);
                }
            }
            if earlier.len() < MAX_ALIKE {
                earlier.push(glance);
            }
        }
    }
    // By the cost of the cheaper term, so that the budget runs out on the least likely pairs.
    for (at, (one, ours)) in glances.iter().enumerate() {
        let room = bound.saturating_sub(terms[*one].cost + COMPARISON);
        let others = &glances[at..glances
            .partition_point(|own| terms[own.0].cost < room)
            .max(at)];
        if budget.spend(others.len() / 2).is_err() {
            break;
        }
        for (other, theirs) in others {
            let Some(op) = parting(ours, theirs) else {
                continue;
            };
            // The glance may have missed the rows where the two are equal.
            let or_not_equal = match op {
                Op::Gt => Op::Ge,
                Op::Lt => Op::Le,
                op => op,
            };
            let _ = budget.spend(20);
            try_out(*one, op, *other, &mut bound);
            try_out(*one, or_not_equal, *other, &mut bound);
        }
    }
    best
}
