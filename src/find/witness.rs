//! Choices of a family's names that are enough to play from a set of positions.
//!
//! SMT solvers often give up on "for all choices". Asking only about these choices is a stronger
//! claim with no quantifier, so a poor choice can make a check fail but never pass.

use super::random;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::int::Int;
use crate::base::linear::Linear;
use crate::kernel::automaton::{Automaton, Track};
use crate::kernel::expr::{Expr, Op, StepFunction, Unary};
use crate::kernel::game::Move;
use crate::kernel::set_of;

const MAX_CANDIDATES: usize = 20_000;
const MAX_CHOICES: usize = 300;
/// The furthest that a candidate lies from a boundary.
const MAX_OFFSET: i64 = 12;
/// Positions that candidates compete on.
const SAMPLES: usize = 24;

/// A family's number, and each of its variables as an expression over the piles.
pub(crate) type Choice = (usize, Vec<Expr>);

/// Choices such that at each position of `open`, one meets its family's goal; `None` if none are found.
pub(crate) fn cover(
    mut open: Automaton,
    goals: &[(&Move, Expr)],
    budget: &Budget,
) -> Result<Option<Vec<Choice>>> {
    let mut candidates: Vec<Choice> = Vec::new();
    for (number, (family, goal)) in goals.iter().enumerate() {
        let variables: Vec<Expr> = (0..family.variables.len()).map(Expr::Var).collect();
        let names: Vec<usize> = family.ranges.iter().map(|range| range.variable).collect();
        let mut found: Vec<Vec<Expr>> = Vec::new();
        choose(goal, &names, &variables, &mut found, budget)?;
        candidates.extend(found.into_iter().map(|values| (number, values)));
    }
    let piles: Vec<Track> = (0..goals.first().map_or(0, |goal| goal.0.results.len())).collect();
    let (mut rng, mut chosen) = (fastrand::Rng::with_seed(0), Vec::<Choice>::new());
    let works = |(number, values): &Choice, position: &[Int]| {
        let variables: Vec<Int> = values
            .iter()
            .map(|value| {
                if value.mentions(|at| at >= piles.len()) {
                    Ok(Int::ZERO)
                } else {
                    value.eval(position, budget)
                }
            })
            .collect::<Result<_>>()?;
        goals[*number].1.holds(&variables, budget)
    };
    while let Some(example) = open.example(piles.len()) {
        let max = example.iter().max().unwrap_or(&Int::ZERO).shift_left(10);
        let mut samples: Vec<Vec<Int>> = Vec::new();
        for _ in 0..SAMPLES {
            samples.extend(random::member(&open, piles.len(), &max, &mut rng, budget)?);
        }
        let mut best: Option<(usize, &Choice)> = None;
        for candidate in &candidates {
            if works(candidate, &example)? {
                let score = samples
                    .iter()
                    .filter(|sample| works(candidate, sample).unwrap_or(false))
                    .count();
                best = best
                    .filter(|best| best.0 >= score)
                    .or(Some((score, candidate)));
            }
        }
        let Some((_, choice)) = best.filter(|_| chosen.len() < MAX_CHOICES) else {
            return Ok(None);
        };
        open = open.without(
            &set_of(&goals[choice.0].1.at(&choice.1, budget)?, budget)?,
            budget,
        )?;
        chosen.push(choice.clone());
    }
    Ok(Some(chosen))
}

/// Fixes the `names` one at a time, in every order, each near a value where a test in `goal` turns.
fn choose(
    goal: &Expr,
    names: &[usize],
    variables: &[Expr],
    found: &mut Vec<Vec<Expr>>,
    budget: &Budget,
) -> Result<()> {
    if names.is_empty() {
        found.push(variables.to_vec());
    }
    for (place, &name) in names.iter().enumerate() {
        let rest = [&names[..place], &names[place + 1..]].concat();
        for value in turning_points(goal, name)
            .into_iter()
            .filter(|value| !value.mentions(|other| names.contains(&other)))
        {
            if found.len() < MAX_CANDIDATES {
                let variables: Vec<Expr> = variables
                    .iter()
                    .map(|variable| variable.substitute(name, &value, budget))
                    .collect::<Result<_>>()?;
                choose(
                    &goal.substitute(name, &value, budget)?,
                    &rest,
                    &variables,
                    found,
                    budget,
                )?;
            }
        }
    }
    Ok(())
}

fn turning_points(goal: &Expr, name: usize) -> Vec<Expr> {
    let (mut roots, mut cycles, mut reach): (Vec<Expr>, Vec<Expr>, i64) =
        (Vec::new(), Vec::new(), 1);
    for node in goal
        .nodes()
        .into_iter()
        .filter(|node| node.mentions(|other| other == name))
    {
        let gaps: Vec<Expr> = match node {
            Expr::In(term, members) => members
                .iter()
                .take(MAX_CHOICES)
                .map(|member| (**term).clone() - Expr::Const(member.clone()))
                .collect(),
            Expr::Binary(op, left, right)
                if op.is_comparison() || matches!(op, Op::Min | Op::Max) =>
            {
                vec![(**left).clone() - (**right).clone()]
            }
            Expr::Binary(Op::Mod | Op::Div, _, modulus) => {
                let modulus = modulus
                    .as_int()
                    .and_then(Int::small)
                    .filter(|modulus| (1..=MAX_OFFSET).contains(modulus));
                reach = num_integer::lcm(reach, modulus.unwrap_or(1)).min(MAX_OFFSET);
                continue;
            }
            _ => continue,
        };
        roots.extend(
            gaps.iter()
                .flat_map(branches)
                .filter_map(|gap| root(&gap, name)),
        );
        // A large modulus has too many offsets, so step straight to the remainders where the test turns.
        if let Some(StepFunction {
            term: Expr::Binary(Op::Mod, term, modulus),
            flips,
            ..
        }) = StepFunction::of(node)
        {
            let turns = flips
                .iter()
                .take(MAX_CHOICES)
                .flat_map(|flip| [flip.clone(), flip + &Int::ONE]);
            cycles.extend(turns.filter_map(|turn| {
                Some(
                    root(&((**term).clone() - Expr::Const(turn)), name)?
                        .op(Op::Mod, (**modulus).clone()),
                )
            }));
        }
    }
    let offsets = (0..=reach).flat_map(|offset| [offset, -offset]);
    let near = offsets.flat_map(|offset| {
        roots
            .iter()
            .map(move |root| Expr::sum(&(root.clone() + Expr::int(offset)).linear()))
    });
    // The first value from each root on with that remainder.
    let from_roots = cycles.iter().flat_map(|cycle| {
        let [residue, modulus] =
            [0, 1].map(|side| cycle.children().nth(side).cloned().unwrap_or(Expr::TRUE));
        roots.iter().map(move |root| {
            root.clone() + (residue.clone() - root.clone()).op(Op::Mod, modulus.clone())
        })
    });
    let mut seen: rustc_hash::FxHashSet<Expr> = Default::default();
    near.chain(from_roots.filter(|_| reach == 1))
        .filter(|value| seen.insert(value.clone()))
        .collect()
}

/// What `expr` can equal, with its outermost `min`, `max` or `abs` gone each way.
fn branches(expr: &Expr) -> Vec<Expr> {
    let ways = |node: &Expr| match node {
        Expr::Unary(Unary::Abs, operand) => {
            Some([(**operand).clone(), (**operand).clone().apply(Unary::Neg)])
        }
        Expr::Binary(Op::Min | Op::Max, left, right) => Some([(**left).clone(), (**right).clone()]),
        _ => None,
    };
    match expr
        .nodes()
        .into_iter()
        .find_map(|node| Some((node, ways(node)?)))
    {
        Some((node, ways)) => ways
            .iter()
            .map(|way| expr.rewrite(&|part| (part == node).then(|| way.clone())))
            .collect(),
        None => vec![expr.clone()],
    }
}

/// The value of `name`, rounded down, at which `expr` is zero, if `expr` is linear in it.
fn root(expr: &Expr, name: usize) -> Option<Expr> {
    let mut rest: Linear<Expr> = expr.linear();
    let factor = rest.terms.remove(&Expr::Var(name))?;
    let numerator = Expr::sum(&rest.times(&if factor.is_positive() { -1 } else { 1 }.into()));
    let root = if factor.abs() == Int::ONE {
        numerator
    } else {
        numerator.with(Op::Div, factor.abs()).rewrite(&|_| None)
    };
    (!root.mentions(|other| other == name)).then_some(root)
}
