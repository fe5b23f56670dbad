//! Recognising moves that take the same amounts wherever they are played.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::player::Player;
use crate::kernel::expr::{Expr, Op};
use crate::kernel::game::{Convention, Game, MAX_PILES, Move, Values};
use crate::machine::{Listed, Mover};
use crate::play::Play;

/// An amount for each pile.
pub(super) type Vector = [i64; MAX_PILES];

/// Amounts are below this, so that the engines' sums and products cannot overflow.
pub(super) const MAX_AMOUNT: i64 = 1 << 31;

/// The most takes that one family is listed as.
const MAX_TAKES: usize = 1 << 20;

/// A move that takes `base`, or a family that takes `base + i × direction`.
pub(super) struct Take {
    pub base: Vector,
    pub ray: Option<Ray>,
    /// A condition on the position alone.
    pub gate: Expr,
}

/// The values of `i`, whose ends depend on the position alone.
pub(super) struct Ray {
    pub direction: Vector,
    /// Zero if it is constant.
    pub from: Expr,
    pub to: Option<Expr>,
}

pub(super) fn amount(value: &Int) -> Option<i64> {
    value
        .small()
        .filter(|value| value.unsigned_abs() < MAX_AMOUNT as u64)
}

impl Take {
    /// Terms cancel and conditions change places here, so `family` must be one that cannot fail.
    pub fn of(family: &Move) -> Option<Self> {
        let (mut base, mut direction): (Vector, Vector) = Default::default();
        let name = family.ranges.first().map(|range| Expr::Var(range.variable));
        for (pile, result) in family.results.iter().enumerate() {
            let mut taken = (Expr::Var(pile) - result.clone()).linear();
            direction[pile] = amount(
                &name
                    .as_ref()
                    .and_then(|name| taken.terms.remove(name))
                    .unwrap_or_default(),
            )?;
            base[pile] = amount(taken.as_constant()?)?;
        }
        let (on_names, gate): (Vec<&Expr>, Vec<&Expr>) = family
            .condition
            .conjuncts()
            .into_iter()
            .partition(|part| part.mentions(|variable| variable >= family.results.len()));
        let gate = Expr::all(gate.into_iter().cloned());
        let (from, to) = match &family.ranges[..] {
            [] => {
                return Some(Self {
                    base,
                    ray: None,
                    gate,
                });
            }
            [range] if let Values::Span { from, to } = &range.values => (from, to),
            _ => return None,
        };
        let to = to
            .as_ref()
            .filter(|to| !is_implied(to, &base, &direction))
            .cloned();
        let Some(from) = from.as_int() else {
            return on_names.is_empty().then(|| Self {
                base,
                ray: Some(Ray {
                    direction,
                    from: from.clone(),
                    to,
                }),
                gate,
            });
        };
        let (mut first, mut stride) = (amount(from)?, 1);
        if !on_names.is_empty() {
            let residue: i64;
            (stride, residue) = one_residue(&on_names, &name?)?;
            first += (residue - first).rem_euclid(stride);
        }
        for (base, direction) in base.iter_mut().zip(&mut direction) {
            *base = amount(&first.checked_mul(*direction)?.checked_add(*base)?.into())?;
            *direction = amount(&(stride * *direction).into())?;
        }
        let to = to.map(|to| {
            (to - Expr::int(first))
                .with(Op::Div, stride)
                .rewrite(&|_| None)
        });
        Some(Self {
            base,
            ray: Some(Ray {
                direction,
                from: Expr::int(0),
                to,
            }),
            gate,
        })
    }
}

pub(super) fn shrinks(amounts: &Vector) -> bool {
    amounts.iter().all(|&amount| amount >= 0) && *amounts != Vector::default()
}

/// Whether what a family takes does not depend on the piles, going by its form.
pub(super) fn is_the_same_everywhere(family: &Move) -> bool {
    let piles = family.results.len();
    let taken = |pile: usize| Expr::sum(&(Expr::Var(pile) - family.results[pile].clone()).linear());
    let taken: Vec<Expr> = (0..piles).map(taken).collect();
    let ends = family.ranges.iter().flat_map(|range| match &range.values {
        Values::Span { from, to: Some(to) } if runs_out_by(family, range.variable, to) => {
            vec![from]
        }
        _ => range.expressions(),
    });
    let mut parts = taken.iter().chain([&family.condition]).chain(ends);
    !parts.any(|part| part.mentions(|variable| variable < piles))
}

/// The amounts, in increasing order, of a family that cannot fail and takes the same ones wherever
/// they fit, as in `n -= i*i`. Those that fit nowhere in a box of these sizes are left out.
pub(super) fn fixed_takes(
    game: &Game,
    family: &Move,
    sizes: &[usize],
    budget: &Budget,
) -> Result<Option<BTreeSet<Vector>>> {
    if !is_the_same_everywhere(family) {
        return Ok(None);
    }
    // Whatever fits anywhere in the box fits in its far corner.
    let corner: Vec<i64> = sizes
        .iter()
        .map(|size| size.saturating_sub(1) as i64)
        .collect();
    let alone = Game {
        legal: Expr::TRUE,
        convention: Convention::Normal,
        moves: [vec![family.clone()], Vec::new()],
        ..game.clone()
    };
    let mut takes: Vec<Vector> = Vec::new();
    let listed =
        Mover::new(alone.setting(), Player::Left).each_move(&corner, budget, |target| {
            let mut amounts = Vector::default();
            for (pile, after) in target.iter().enumerate() {
                amounts[pile] = corner[pile] - after;
            }
            if !shrinks(&amounts) || takes.len() == MAX_TAKES {
                return ControlFlow::Break(());
            }
            takes.push(amounts);
            ControlFlow::Continue(())
        })?;
    // A fault here may be one that no legal position meets; a sweep will tell.
    Ok(matches!(listed, Some(Listed::All | Listed::Stuck(_))).then(|| takes.into_iter().collect()))
}

/// Whether some pile is negative once the variable `name` is past `to`, as in `n -= p - 1 for p in 2..n + 1`.
fn runs_out_by(family: &Move, name: usize, to: &Expr) -> bool {
    family.results.iter().any(|result| {
        let mut rest = result.linear();
        let slope = rest.terms.remove(&Expr::Var(name)).unwrap_or_default();
        let just_past = rest
            .clone()
            .plus_times(&slope, &to.clone().with(Op::Add, 1).linear());
        let is_line = !rest
            .terms
            .keys()
            .any(|part| part.mentions(|variable| variable == name));
        is_line && slope.is_negative() && just_past.as_constant().is_some_and(Int::is_negative)
    })
}

/// Whether no pile allows more than `to` anyway, as in `x -= i for i in 1..x`.
fn is_implied(to: &Expr, base: &Vector, direction: &Vector) -> bool {
    match to {
        Expr::Var(pile) => base[*pile] >= 0 && direction[*pile] >= 1,
        Expr::Binary(Op::Min, left, right) => {
            is_implied(left, base, direction) && is_implied(right, base, direction)
        }
        _ => false,
    }
}

/// The modulus and the residue, if the conditions say just `name % modulus == residue`.
fn one_residue(conditions: &[&Expr], name: &Expr) -> Option<(i64, i64)> {
    let (remainder, op, value) = match conditions {
        [Expr::Binary(op @ (Op::Eq | Op::Ne), remainder, value)] => {
            (&**remainder, *op, amount(value.as_int()?)?)
        }
        [remainder] => (*remainder, Op::Ne, 0),
        _ => return None,
    };
    let Expr::Binary(Op::Mod, left, modulus) = remainder else {
        return None;
    };
    let modulus = amount(modulus.as_int()?)
        .filter(|&modulus| **left == *name && (0..modulus).contains(&value))?;
    if op == Op::Eq {
        Some((modulus, value))
    } else {
        (modulus == 2).then_some((2, 1 - value))
    }
}
