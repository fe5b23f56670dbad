//! Random games and expressions that shrink.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::base::int::Int;
use crate::kernel::expr::{Expr, Op, Unary};

const PILES: [&str; 4] = ["x", "y", "z", "w"];

/// In these, `A` and `B` stand for any piles.
const CONDITIONS: &[&str] = &["A >= 1", "A <= B + 3", "(A + B) % 5 != 2", "A <= 3"];
const FAMILIES: &[&str] = &[
    "1..",
    "2..",
    "1..3",
    "1..70",
    "1.. if i % 2 == 1",
    "1.. if i % 3 != 0",
    "1..A",
    "A // 3 + 1..B // 2",
    "{1, A % 3 + 1}",
    "1.. if A % 2 == 0",
    "1.. if A > i + 1",
];

/// Sometimes, if `wild`, one of `texts` with piles put in.
fn extra(
    texts: &'static [&str],
    piles: usize,
    wild: bool,
) -> impl Strategy<Value = Option<String>> {
    let filled = (select(texts), 0..piles, 0..piles)
        .prop_map(|(text, a, b)| text.replace('A', PILES[a]).replace('B', PILES[b]));
    proptest::option::weighted(0.4, filled).prop_map(move |text| text.filter(|_| wild))
}

/// A move that lowers the piles, taken in their order.
fn one_move(piles: usize, wild: bool) -> impl Strategy<Value = String> {
    let takes = (vec(0..3_i64, piles), 0..piles, 1..4_i64, 0..12_i64).prop_map(
        move |(mut takes, pile, take, growth): (Vec<i64>, _, _, i64)| {
            takes[pile] = take;
            if wild && piles > 1 && growth >= 10 {
                takes[0] = take.min(2);
                takes[1] = 9 - growth;
            }
            takes
        },
    );
    (takes, extra(FAMILIES, piles, wild)).prop_map(|(takes, family)| {
        let factor = if family.is_some() { "*i" } else { "" };
        let change = |(name, take)| format!("{name} -= {take}{factor}");
        let changes: Vec<String> = PILES.iter().zip(takes).map(change).collect();
        let range = family.map(|family| format!(" for i in {family}"));
        changes.join(", ") + &range.unwrap_or_default()
    })
}

/// The text of a game of takes and, if `wild`, of families, conditions and growing piles too. It ends.
pub(crate) fn game(piles: usize, wild: bool) -> impl Strategy<Value = String> {
    let play = select(
        &[
            "normal",
            "normal",
            "misere",
            "normal",
            "misere",
            "left wins if x % 2 == 0",
        ][..],
    );
    let moves = vec(one_move(piles, wild), 2..=5);
    (play, extra(CONDITIONS, piles, wild), moves).prop_map(move |(play, legal, moves)| {
        let mut text = format!("piles: {}\nplay: {play}\n", PILES[..piles].join(", "));
        text.extend(legal.map(|legal| format!("where: {legal}\n")));
        for (key, one) in ["left", "right", "both", "left", "right"].iter().zip(moves) {
            text += &format!("{key}: {one}\n");
        }
        text
    })
}

/// An expression that the prover can read, over this many variables.
pub(crate) fn expression(variables: usize, depth: u32) -> impl Strategy<Value = Expr> {
    use Op::*;
    let leaf = prop_oneof![
        2 => (0..variables).prop_map(Expr::Var),
        1 => (-9..10_i64).prop_map(Expr::int),
    ];
    leaf.prop_recursive(depth, 64, 2, |part| {
        let join = |ops: &'static [Op]| {
            (part.clone(), select(ops), part.clone()).prop_map(|(a, op, b)| a.op(op, b))
        };
        let with = |ops: &'static [Op], constants: &'static [i64]| {
            (part.clone(), select(ops), select(constants)).prop_map(|(a, op, b)| a.with(op, b))
        };
        // The notation refuses `x == y or 3` and `x == (1 | 2)`, where a choice is likely meant.
        let condition = part.clone().prop_map(|part| {
            let is_number = !part.mentions(|_| true) || matches!(part, Expr::Var(_));
            if is_number {
                part.apply(Unary::Abs)
            } else {
                part
            }
        });
        let unary = select(&[Unary::Neg, Unary::Not, Unary::Abs][..]);
        prop_oneof![
            3 => join(&[Add, Sub, Sub, Min, Max]),
            2 => join(&[Eq, Ne, Lt, Le, Gt, Ge]),
            1 => join(&[BitAnd, BitOr, BitXor]).prop_map(Expr::folded),
            2 => with(&[Mul, Div, Mod, Mod], &[1, 2, 3, 4, 5, -1, -3]),
            1 => with(&[Shl, Shr], &[0, 1, 2]),
            1 => (part.clone(), unary).prop_map(|(a, unary)| a.apply(unary)),
            1 => (part.clone(), vec(-4..9_i64, 0..4))
                .prop_map(|(a, members)| a.among(members.into_iter().map(Int::from))),
            1 => vec(condition.clone(), 2).prop_map(Expr::And),
            1 => vec(condition, 3).prop_map(Expr::Or),
            1 => [part.clone(), part.clone(), part].prop_map(|parts| Expr::If(Box::new(parts))),
        ]
    })
}
