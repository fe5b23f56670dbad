//! What is known of a box of numbers, and of where play can get to, against listing them all.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::reachable::{CellOrder, Reachable};
use super::*;
use crate::base::int::Int;
use crate::base::interval::Interval;
use crate::base::linear::dot;
use crate::base::testing::config;
use crate::bounds::facts::Facts;
use crate::kernel::expr::Op;
use crate::kernel::game::Point;
use crate::notation::testing::{expression, game};
use crate::table::tests::{Naive, positions};

/// Two linear expressions, joined in a way that need not be linear and may fail.
fn any_expression() -> impl Strategy<Value = Expr> {
    use Op::*;
    let op = proptest::sample::select(&[Add, Mul, Div, Mod, BitAnd, BitOr, Shr, Lt][..]);
    (expression(2, 2), op, expression(2, 1)).prop_map(|(a, op, b)| a.op(op, b))
}

/// Sorts positions as a table's cells are filled.
fn rank(order: &CellOrder, position: &Point) -> Vec<Int> {
    let piles = position.values();
    match order {
        CellOrder::Total(weights) => vec![dot(weights, piles)],
        CellOrder::Nested(axes) => axes
            .iter()
            .map(|&(pile, is_falling)| {
                if is_falling {
                    -&piles[pile]
                } else {
                    piles[pile].clone()
                }
            })
            .collect(),
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn facts_hold_at_every_point_that_meets_them(
        condition in expression(2, 2),
        term in any_expression(),
        lows in vec(-5..5_i64, 2),
    ) {
        let budget = Budget::default();
        let mut facts = Facts::new(&[], &budget);
        for (variable, &low) in lows.iter().enumerate() {
            facts = facts.within(&Expr::Var(variable), &Interval::new(low, low + 6)).unwrap();
        }
        let facts = facts.with(&condition).unwrap();
        let is_safe = facts.is_safe(&term).unwrap();
        let range = facts.range(&term).unwrap();
        let simpler = facts.simplify(&term).unwrap();
        for cell in 0..49 {
            let point = [lows[0] + cell / 7, lows[1] + cell % 7].map(Int::from);
            if !condition.holds(&point, &budget).unwrap() {
                continue;
            }
            let Ok(value) = term.eval(&point, &budget) else {
                prop_assert!(!is_safe, "{point:?}");
                continue;
            };
            if is_safe {
                prop_assert!(range.as_ref().is_some_and(|range| range.contains(&value)), "{point:?}");
                prop_assert_eq!(simpler.holds(&point, &budget).unwrap(), !value.is_zero());
            }
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_table_holds_all_that_play_reaches_in_an_order_that_works(text in game(2, true)) {
        let game: Game = format!("{text}limits: x <= 6, y <= 5").parse().unwrap();
        let budget = Budget::default();
        let input = Input::new(&game, Framing::Count);
        let reachable = Reachable::new(&game, &input.variables, &[], &budget).unwrap();
        let order = reachable.order().unwrap();
        let naive = Naive(&game, Default::default());
        let mut open = positions(&game, &[7, 6]);
        let mut seen: BTreeSet<Point> = open.iter().cloned().collect();
        while let Some(position) = open.pop() {
            prop_assert!(reachable.piles.iter().zip(position.values()).all(|(bounds, pile)| bounds.contains(pile)));
            prop_assert!(reachable.cap.holds(position.values(), &budget).unwrap());
            for target in Player::BOTH.into_iter().flat_map(|player| naive.targets(&position, player)) {
                prop_assert!(rank(&order, &target) < rank(&order, &position));
                open.extend(seen.insert(target.clone()).then_some(target));
            }
        }
    }
}
