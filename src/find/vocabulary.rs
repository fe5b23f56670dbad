//! The terms that short rules are made of.

use num_integer::Integer;

use crate::base::int::Int;
use crate::find::rule::cost;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::table::{Batch, each_cell};

/// The most terms taken over from a hint.
const MAX_HINTED: usize = 30;

pub(super) struct Term {
    pub expr: Expr,
    pub cost: usize,
    pub batch: Batch,
    /// Whether a clause may be "this term is at most something", or "at least".
    pub splits: [bool; 2],
    /// Whether a clause may be about its remainder.
    pub cycles: bool,
    /// Whether it weighs some piles against others.
    pub is_difference: bool,
}

impl Term {
    /// Over so many variables, unless it cannot be worked out in bulk.
    pub fn new(expr: Expr, variables: usize, splits: [bool; 2], cycles: bool) -> Option<Self> {
        Some(Self {
            is_difference: matches!(expr, Expr::Binary(Op::Sub, ..)),
            cost: cost(&expr),
            batch: Batch::new(&expr, variables)?,
            expr,
            splits,
            cycles,
        })
    }
}

pub(super) struct Vocabulary {
    /// Cheapest first.
    pub terms: Vec<Term>,
    pub moduli: Vec<i64>,
    /// The largest constant in the hint.
    pub scale: usize,
}

impl Vocabulary {
    pub fn new(piles: usize, hint: Option<&Expr>) -> Self {
        let mut vocabulary = Self {
            terms: Vec::new(),
            moduli: vec![2, 3, 4],
            scale: 0,
        };
        let mut add = |expr: Expr, splits: [bool; 2], cycles: bool| match vocabulary
            .terms
            .iter_mut()
            .find(|term| term.expr == expr)
        {
            Some(term) => term.splits = [0, 1].map(|side| term.splits[side] || splits[side]),
            None => vocabulary
                .terms
                .extend(Term::new(expr, piles, splits, cycles)),
        };
        let (low, both, neither) = ([true, false], [true, true], [false, false]);
        let largest: i64 = if piles <= 3 { 2 } else { 1 };
        let Ok(()) = each_cell::<std::convert::Infallible>(
            &vec![2 * largest as usize + 1; piles],
            |_, codes| {
                let factors: Vec<i64> = codes.iter().map(|&code| largest - code as i64).collect();
                if factors > vec![0; piles]
                    && factors.iter().fold(0, |common, factor| factor.gcd(&common)) == 1
                {
                    let (is_plain, is_sum) = (
                        factors.iter().all(|factor| factor.abs() <= 1),
                        factors.iter().all(|&factor| factor >= 0),
                    );
                    let splits = match (is_plain, is_sum) {
                        // A hint names the boundaries that matter; without one, most may.
                        (true, _) | (_, false) if hint.is_none() => both,
                        (true, true) => low,
                        (true, false) => both,
                        (false, _) => neither,
                    };
                    add(
                        Expr::weighted(factors.into_iter().map(Int::from)),
                        splits,
                        is_plain && is_sum,
                    );
                }
                Ok(())
            },
        );
        // An xor would cost a linear rule its SMT export, and its readers some patience.
        let has_xor = |hint: &Expr| {
            hint.nodes()
                .iter()
                .any(|node| matches!(node, Expr::Binary(Op::BitXor, ..)))
        };
        let joins: &[Op] = if hint.is_none_or(has_xor) {
            &[Op::Min, Op::Max, Op::BitXor]
        } else {
            &[Op::Min, Op::Max]
        };
        for subset in (1_usize..1 << piles).filter(|subset| subset.count_ones() >= 2) {
            let members: Vec<Expr> = (0..piles)
                .filter(|pile| subset >> pile & 1 == 1)
                .map(Expr::Var)
                .collect();
            for &op in joins {
                let joined = members[1..]
                    .iter()
                    .cloned()
                    .fold(members[0].clone(), |a, b| a.op(op, b));
                add(
                    joined,
                    if op == Op::BitXor {
                        neither
                    } else {
                        [true, hint.is_none()]
                    },
                    op != Op::BitXor && members.len() == piles,
                );
            }
            if let [a, b] = &members[..] {
                add((a.clone() - b.clone()).apply(Unary::Abs), both, false);
                // Races, where a pile is worth so many moves.
                let part = |pile: &Expr, (extra, size): (i64, i64)| match (extra, size) {
                    (_, 1) => pile.clone(),
                    (0, _) => pile.clone().with(Op::Div, size),
                    _ => pile.clone().with(Op::Add, extra).with(Op::Div, size),
                };
                let parts: &[(i64, i64)] = if piles == 2 {
                    &[(0, 1), (0, 2), (1, 2), (0, 3), (0, 4)]
                } else {
                    &[(0, 1), (0, 2)]
                };
                for (&first, &second) in parts
                    .iter()
                    .flat_map(|first| parts.iter().map(move |second| (first, second)))
                {
                    add(part(a, first) - part(b, second), neither, false);
                }
            }
        }
        let mut moduli: Vec<i64> = Vec::new();
        let mut hinted: usize = 0;
        for node in hint.map_or_else(Vec::new, Expr::nodes) {
            match node {
                Expr::Const(value) => {
                    vocabulary.scale = vocabulary
                        .scale
                        .max(value.small().unwrap_or(0).clamp(0, 1 << 20) as usize)
                }
                _ if hinted == MAX_HINTED => {}
                Expr::Binary(Op::BitXor, ..) => add(node.clone(), neither, false),
                Expr::Binary(Op::Mod, term, modulus) => {
                    add((**term).clone(), neither, false);
                    moduli.extend(
                        modulus
                            .as_int()
                            .and_then(Int::small)
                            .filter(|&modulus| modulus <= 12),
                    );
                    hinted += usize::from(!matches!(**term, Expr::Var(_)));
                }
                Expr::Binary(op, left, right)
                    if op.is_comparison()
                        && right.as_int().is_none()
                        && left.as_int().is_none() =>
                {
                    let mut difference = left.linear().minus(&right.linear());
                    difference.constant = Int::ZERO;
                    add(Expr::sum(&difference), both, false);
                }
                _ => {}
            }
        }
        vocabulary.moduli.extend(moduli);
        vocabulary.moduli.sort_unstable();
        vocabulary.moduli.dedup();
        vocabulary.terms.sort_by_cached_key(|term| {
            (
                term.cost,
                term.expr.show(&["a", "b", "c", "d"].map(String::from)),
            )
        });
        vocabulary
    }
}
