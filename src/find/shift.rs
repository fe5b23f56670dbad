//! A game with parameters that only say where its board ends. Measured from those edges it is a game without
//! them, and the rule of that is a guess for the whole.

use std::sync::Arc;

use super::rule::Rule;
use super::solved::{Solved, proved_by};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::interval::Interval;
use crate::kernel::Prover;
use crate::kernel::expr::{Expr, Op, Unary};
use crate::kernel::game::{Game, Limit, MAX_NAMES, Problem};
use crate::kernel::rule::Clause;

/// A parameter that a pile never passes.
#[derive(Clone, Copy)]
struct Edge {
    parameter: usize,
    is_above: bool,
}

/// The theorem for the positions on the board, if it has an edge and the guess is right.
pub(super) fn solve(prover: &Prover, budget: &Budget) -> Option<Solved> {
    let game = prover.game();
    let invariant = game.has_parameters().then(|| game.invariant(false))?;
    let edges: Vec<Option<Edge>> = (0..game.piles.len())
        .map(|pile| edge(game, pile, &invariant))
        .collect();
    let is_an_edge = |variable: &usize| {
        edges
            .iter()
            .flatten()
            .any(|edge| edge.parameter == *variable)
    };
    let kept: Vec<usize> = (0..game.width()).filter(|own| !is_an_edge(own)).collect();
    (kept.len() < game.width()).then_some(())?;

    let measured = from_the_edges(game, &edges, &kept, budget).ok()?;
    let measured = super::solve(&measured, &budget.share(0.5)).ok()?;
    let distance = |&variable: &usize| match edges.get(variable).copied().flatten() {
        Some(edge) if edge.is_above => Expr::Var(edge.parameter) - Expr::Var(variable),
        Some(edge) => Expr::Var(variable) - Expr::Var(edge.parameter),
        None => Expr::Var(variable),
    };
    let distances: Vec<Expr> = kept.iter().map(distance).collect();
    let rule = |rule: &Rule| {
        let exceptions = [false, true].map(|wins| Clause {
            when: rule.exception_set(wins),
            wins: Expr::int(wins),
        });
        let clauses = [&exceptions[..], &rule.clauses].concat();
        Rule::new(clauses, rule.otherwise.clone())
            .at(&distances, budget)
            .ok()
    };
    let [left, right] = measured.solution().rules()?;
    let rules = [rule(left)?, rule(right)?];
    let assumes = Expr::all([game.usual_assumptions(), invariant]);
    proved_by(
        &Prover::assuming(game, assumes, budget).ok()?,
        rules,
        budget,
    )
    .ok()?
    .ok()
}

fn edge(game: &Game, pile: usize, invariant: &Expr) -> Option<Edge> {
    invariant
        .conjuncts()
        .into_iter()
        .find_map(|condition| match condition {
            Expr::Binary(op @ (Op::Le | Op::Ge), left, right) if **left == Expr::Var(pile) => {
                match **right {
                    Expr::Var(parameter) if parameter >= game.piles.len() => Some(Edge {
                        parameter,
                        is_above: *op == Op::Le,
                    }),
                    _ => None,
                }
            }
            _ => None,
        })
}

/// The game on the `kept` variables with every edge at 0, in which a pile that lies below its edge is negated.
fn from_the_edges(
    game: &Game,
    edges: &[Option<Edge>],
    kept: &[usize],
    budget: &Budget,
) -> Result<Game> {
    let dropped = game.width() - kept.len();
    let signed = |variable: usize, value: Expr| match edges.get(variable) {
        Some(Some(edge)) if edge.is_above => Expr::sum(&value.apply(Unary::Neg).linear()),
        _ => value,
    };
    let value = |variable: usize| match kept.binary_search(&variable) {
        Ok(place) => signed(variable, Expr::Var(place)),
        Err(_) if variable < game.width() => Expr::int(0),
        Err(_) => Expr::Var(variable - dropped),
    };
    let values: Vec<Expr> = (0..game.width() + MAX_NAMES).map(value).collect();
    let put = |expr: &Expr| expr.at(&values, budget);
    let names: Vec<String> = kept
        .iter()
        .map(|&own| game.variables()[own].clone())
        .collect();

    let mut measured = game.clone();
    for family in measured.moves.iter_mut().flatten() {
        *family = family.map(&put)?;
        family.results = kept
            .iter()
            .map(|&own| signed(own, family.results[own].clone()))
            .collect();
        family.variables.splice(..game.width(), names.clone());
        family
            .ranges
            .iter_mut()
            .for_each(|range| range.variable -= dropped);
    }
    measured.legal = put(&game.legal)?;
    measured.convention = game.convention.map(&put)?;
    measured.parameters = names[game.piles.len()..].to_vec();
    let assumes = game.usual_assumptions();
    let mut limits: Vec<Limit> = Vec::new();
    for condition in assumes.conjuncts() {
        if condition.mentions(|_| true) && !condition.mentions(|own| !kept.contains(&own)) {
            limits.push(Limit {
                condition: put(condition)?,
                text: String::new(),
            });
        }
    }
    let bounds = |&variable: &usize| match variable < game.piles.len() {
        true => Interval::at_least(0),
        false => game.problem.bounds[variable].clone(),
    };
    measured.problem = Arc::new(Problem {
        variables: names,
        limits,
        bounds: kept.iter().map(bounds).collect(),
        ..Problem::default()
    });
    Ok(measured)
}
